//! What a field's single values show: its numbers, its times and its kind.

use termdist_io::time::{DateOrder, Moment, TimeParser};

use super::infer::Sample;
use super::keys;
use super::leaf::{Form, Leaf};
use super::profile::{Field, Numbers, Times};
use crate::Kind;
use crate::numeral::{Evidence, Notation, Reading};

/// Each distinct value, and how often it occurs.
pub(super) type Values<'a> = Vec<(Leaf<'a>, u64)>;

/// A field is tried for times on this many values before all are read.
const TRIED: usize = 32;

/// Adds what the values show of their numbers to `evidence`. A word or two among a majority of
/// numbers, such as `absent` or `5+`, do not speak against them.
pub(super) fn gather(mut evidence: Evidence, values: &Values) -> Evidence {
    let is_word =
        |leaf: &Leaf| !leaf.is_missing(true) && leaf.number(Notation::default()).is_none();
    let words: Values = values.iter().filter(|(leaf, _)| is_word(leaf)).take(3).copied().collect();
    let filled = values.iter().filter(|(leaf, _)| !leaf.is_missing(true));
    let are_strays = words.len() < 3 && 3 * count(&words) <= count(filled);
    for (leaf, count) in values.iter().filter(|value| !(are_strays && words.contains(value))) {
        // JSON's fractions have one reading, so they show only that the field has fractions.
        let is_fraction = leaf.form == Form::Number && leaf.text.contains(['.', 'e', 'E']);
        let cell = if is_fraction { "0.5" } else { leaf.text.trim() };
        // Enough repeats for a few frequent numbers to outvote the words.
        (0..*count.min(&16)).for_each(|_| evidence.observe(cell));
    }
    evidence
}

/// Sets what a field's values show, and returns the kind that it has unless it is an id.
pub(super) fn describe(
    field: &mut Field,
    mut values: Values,
    evidence: &Evidence,
    hint: Option<Notation>,
) -> Kind {
    field.distinct = values.len() as u64;
    let reading = evidence.reading(hint);
    let is_numeric = reading != Ok(Reading::Text);
    values.retain(|(leaf, _)| !leaf.is_missing(is_numeric));
    field.only_blanks = field.distinct > 0 && values.is_empty();

    let (notation, doubt) = match evidence.notation(hint) {
        Ok(notation) => (notation, None),
        Err(ambiguous) => (Notation::default(), Some(ambiguous.to_string())),
    };
    let numbers =
        sorted(values.iter().filter_map(|(leaf, count)| Some((leaf.number(notation)?, *count))));
    field.numbers = range(&numbers).map(|range| Numbers { range, notation, doubt });
    let dates = Dates::of(&values);
    field.times = dates.as_ref().map(|dates| Times { range: dates.range, order: dates.order });
    field.two_values = count(&values) <= 2 && (field.numbers.is_some() || field.times.is_some());

    let sample = Sample {
        hint: field.step.key().and_then(keys::hint),
        values: &values,
        numbers: if is_numeric { &numbers } else { &[] },
        codes: reading == Ok(Reading::Codes),
        times: dates.is_some(),
        listed: field.list_length.is_some(),
    };
    if field.kind == Kind::Histogram {
        return field.kind;
    }
    let kind = sample.kind();
    field.kind = if sample.is_id() { Kind::Id } else { kind };
    let are_instants = dates.as_ref().is_none_or(|dates| dates.are_instants);
    field.stamps =
        field.kind == Kind::Time && are_instants && sample.hardly_repeats() && !sample.listed;
    field.remark = match field.kind {
        Kind::Number => stray(&values, |leaf| leaf.number(notation).is_some(), "number"),
        Kind::Time => dates.and_then(|dates| dates.remark),
        Kind::Category => sample
            .near_equal_categories()
            .map(|[one, other]| format!("`{one}` and `{other}` count as different categories")),
        _ => None,
    };
    kind
}

fn stray(values: &Values, mut fits: impl FnMut(&Leaf) -> bool, kind: &str) -> Option<String> {
    let stray = values.iter().find(|(leaf, _)| !fits(leaf))?.0.text;
    Some(format!("`{stray}` is not a {kind}, so it differs in full from each that is"))
}

/// A field's values, read as dates and times in one order of day, month and year.
struct Dates {
    order: DateOrder,
    /// How many distinct values are times.
    read: usize,
    range: (f64, f64),
    /// Whether they have both a day and a time of day.
    are_instants: bool,
    remark: Option<String>,
}

impl Dates {
    /// The order that reads most values, if that is nine tenths. Of two that read as many, the one
    /// that keeps them closer together.
    fn of(values: &Values) -> Option<Dates> {
        let tried = values.iter().step_by(values.len() / TRIED + 1);
        let moments = |order| {
            let mut parser = TimeParser::new(order);
            (
                order,
                tried.clone().map(|(leaf, _)| parser.parse(leaf.text.trim())).collect::<Vec<_>>(),
            )
        };
        let mut orders = [DateOrder::Dmy, DateOrder::Mdy, DateOrder::Ymd].map(moments).to_vec();
        if orders.iter().all(|order| order.1 == orders[0].1) {
            orders.truncate(1);
        }
        orders.retain(|(_, moments)| moments.iter().flatten().count() * 2 > moments.len());
        let mut readings: Vec<Dates> =
            orders.iter().filter_map(|(order, _)| Dates::read(values, *order)).collect();
        let span = |dates: &Dates| dates.range.1 - dates.range.0;
        readings.sort_by(|a, b| b.read.cmp(&a.read).then(span(a).total_cmp(&span(b))));
        let has_rival = readings.get(1).is_some_and(|rival| rival.read == readings[0].read);
        let mut best =
            readings.into_iter().next().filter(|best| best.read * 10 >= values.len() * 9)?;
        if has_rival {
            let first = ["day", "month", "year"][best.order as usize];
            best.remark = Some(format!(
                "the dates do not show their order, and are read with the {first} first"
            ));
        }
        Some(best)
    }

    fn read(values: &Values, order: DateOrder) -> Option<Dates> {
        let (mut parser, mut are_instants) = (TimeParser::new(order), false);
        let seconds = sorted(values.iter().filter_map(|(leaf, count)| {
            let moment: Moment = parser.parse(leaf.text.trim())?;
            // Midnight is how a program writes a plain date.
            are_instants |=
                moment.day.is_some() && moment.seconds.is_some_and(|seconds| seconds != 0.0);
            Some((moment.unix_time(), *count))
        }));
        let is_time = |leaf: &Leaf| parser.parse(leaf.text.trim()).is_some();
        let remark =
            (seconds.len() < values.len()).then(|| stray(values, is_time, "time")).flatten();
        Some(Dates { order, read: seconds.len(), range: range(&seconds)?, are_instants, remark })
    }
}

fn count<'a>(values: impl IntoIterator<Item = &'a (Leaf<'a>, u64)>) -> u64 {
    values.into_iter().map(|(_, count)| count).sum()
}

fn sorted(numbers: impl Iterator<Item = (f64, u64)>) -> Vec<(f64, u64)> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable_by(|first, second| first.0.total_cmp(&second.0));
    numbers
}

/// The range of sorted numbers with their counts, less those so far out that they would flatten
/// all other differences.
fn range(numbers: &[(f64, u64)]) -> Option<(f64, f64)> {
    let total: u64 = numbers.iter().map(|(_, count)| count).sum();
    let at_rank = |rank: u64| {
        let mut seen = 0;
        let reached = |(_, count): &&(f64, u64)| {
            seen += count;
            seen > rank
        };
        numbers.iter().find(reached).map(|(number, _)| *number)
    };
    let (low, high) = (at_rank(total / 20)?, at_rank(total - 1 - total / 20)?);
    let reach = if high > low { 3.0 * (high - low) } else { f64::INFINITY };
    let mut near =
        numbers.iter().map(|pair| pair.0).filter(|n| (low - reach..=high + reach).contains(n));
    Some((near.clone().next()?, near.next_back()?))
}
