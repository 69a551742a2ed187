//! The profile of the documents in a store.

use hashbrown::HashMap;

use super::infer::{self, Sample};
use super::profile::{Field, Numbers, Profile, Step, usual};
use super::store::{Form, Leaf, ROOT, Store, Tally};
use super::tape::Token;
use crate::Kind;
use crate::numeral::{Evidence, Notation, Reading};

/// An object is a map, and its keys share one field, if it has this many keys and each is rare.
const MAP_KEYS: usize = 256;

pub(crate) fn survey(store: &Store, decimal: Option<Notation>) -> Profile {
    let (mut fields, field_of_path) = fields(store);
    let mut values = vec![Vec::new(); fields.len()];
    for (leaf, &count) in (0..).zip(&store.leaf_counts).filter(|(_, count)| **count > 0) {
        let field = field_of_path[store.path(Token::Leaf(leaf)) as usize];
        values[field].push((store.leaf(leaf), u64::from(count)));
    }
    let mut pooled = vec![false; fields.len()];
    for (index, field) in fields.iter().enumerate() {
        pooled[index] = field.step == Step::AnyKey || pooled[field.parent];
        if pooled[index] {
            merge_equal(&mut values[index]);
        }
    }
    let evidence: Vec<Evidence> = values.iter().map(|values| evidence(store, values)).collect();
    let hint = decimal.or_else(|| Evidence::shared_notation(&evidence));
    let described = fields.iter_mut().zip(values).zip(&evidence);
    let unless_ids: Vec<Kind> = described
        .map(|((field, values), evidence)| describe(field, values, evidence, hint))
        .collect();
    // Ids stand back for the other fields; where nothing else tells records apart, they are the data.
    let varies = |field: &Field| field.distinct > 1 || field.present < fields[0].present;
    if fields.iter().all(|field| field.kind == Kind::Id || !varies(field)) {
        for (field, kind) in fields.iter_mut().zip(unless_ids) {
            if field.kind == Kind::Id && kind != Kind::Category {
                field.kind = kind;
            }
        }
    }
    let symbols = store.tallies.iter().map(|tally| tally.items + tally.lists).sum::<u64>();
    Profile::new(fields[0].present as usize, symbols as usize, 1, fields)
}

/// Sets what a field's values show, and returns the kind that it has unless it is an id.
fn describe(
    field: &mut Field,
    mut values: Vec<(Leaf, u64)>,
    evidence: &Evidence,
    hint: Option<Notation>,
) -> Kind {
    field.distinct = values.len() as u64;
    let reading = evidence.reading(hint);
    let numeric = reading != Ok(Reading::Text);
    values.retain(|(leaf, _)| !leaf.is_missing(numeric));

    let (notation, doubt) = match evidence.notation(hint) {
        Ok(notation) => (notation, None),
        Err(ambiguous) => (Notation::default(), Some(ambiguous.to_string())),
    };
    let numbers = values.iter().filter_map(|(leaf, count)| Some((leaf.number(notation)?, *count)));
    let mut numbers: Vec<(f64, u64)> = numbers.collect();
    numbers.sort_unstable_by(|first, second| first.0.total_cmp(&second.0));
    field.numbers = range(&numbers).map(|range| Numbers { range, notation, doubt });

    let sample = Sample {
        key: field.step.key(),
        values: &values,
        numbers: if numeric { &numbers } else { &[] },
        codes: reading == Ok(Reading::Codes),
        listed: field.list_length.is_some(),
    };
    let guess = infer::guess(&sample);
    if field.kind != Kind::Histogram {
        field.kind = guess.kind;
    }
    field.remark = infer::remark(field.kind, &sample, notation);
    guess.unless_id
}

/// The fields with their counts, and the field of each of the store's paths.
fn fields(store: &Store) -> (Vec<Field>, Vec<usize>) {
    let mut children = vec![Vec::new(); store.tallies.len()];
    for (path, _) in (0..).zip(&store.tallies).skip(1).filter(|(_, tally)| tally.occurrences > 0) {
        children[store.step(path).0 as usize].push(path);
    }
    let (mut fields, mut field_of_path) = (Vec::new(), vec![0; store.tallies.len()]);
    let mut pending = vec![(0, Step::Root, vec![ROOT])];
    while let Some((parent, step, paths)) = pending.pop() {
        let index = fields.len();
        paths.iter().for_each(|&path| field_of_path[path as usize] = index);
        let field = counted(store, parent, step, &paths);
        let below: Vec<u32> =
            paths.iter().flat_map(|&path| &children[path as usize]).copied().collect();
        let groups = by_step(store, &below, field.objects);
        pending.extend(groups.into_iter().rev().map(|(step, paths)| (index, step, paths)));
        fields.push(field);
    }
    (fields, field_of_path)
}

fn counted(store: &Store, parent: usize, step: Step, paths: &[u32]) -> Field {
    let sum = |count: fn(&Tally) -> u64| -> u64 {
        paths.iter().map(|&path| count(&store.tallies[path as usize])).sum()
    };
    let (occurrences, lists) = (sum(|tally| tally.occurrences), sum(|tally| tally.lists));
    let list_length = (lists > 0).then(|| usual(sum(|tally| tally.items), occurrences));
    let histogram = sum(|tally| tally.distributions) * 10 > lists * 9
        || lists > 0 && step.key().is_some_and(infer::names_histogram);
    Field {
        parent,
        step,
        kind: if histogram { Kind::Histogram } else { Kind::Category },
        present: sum(|tally| tally.records).min(store.tallies[ROOT as usize].records),
        occurrences,
        objects: sum(|tally| tally.objects),
        own_text: sum(|tally| tally.own_texts) > 0,
        list_length,
        ..Field::default()
    }
}

/// Groups the paths below one field, which held `objects` objects, in order of first appearance.
fn by_step(store: &Store, paths: &[u32], objects: u64) -> Vec<(Step, Vec<u32>)> {
    let group = |step_of: &dyn Fn(&str) -> Step| {
        let (mut groups, mut index) = (Vec::<(Step, Vec<u32>)>::new(), HashMap::new());
        for &path in paths {
            let step = store.step(path).1.map_or(Step::NestedList, step_of);
            let at = *index.entry(step).or_insert_with_key(|step| {
                groups.push((step.clone(), Vec::new()));
                groups.len() - 1
            });
            groups[at].1.push(path);
        }
        groups
    };
    let keyed = group(&|key| Step::Key(key.to_owned()));
    let uses = |paths: &[u32]| -> u64 {
        paths.iter().map(|&path| store.tallies[path as usize].occurrences).sum()
    };
    let is_rare = |paths: &[u32]| uses(paths) <= (objects / 20).max(2);
    if keyed.len() < MAP_KEYS || keyed.iter().filter(|(_, paths)| is_rare(paths)).count() < MAP_KEYS
    {
        return keyed;
    }
    // A few regular keys may stand among the ids.
    let regular: hashbrown::HashSet<&str> = keyed
        .iter()
        .filter(|(_, paths)| !is_rare(paths))
        .filter_map(|(step, _)| step.key())
        .collect();
    group(&|key| if regular.contains(key) { Step::Key(key.to_owned()) } else { Step::AnyKey })
}

fn merge_equal(values: &mut Vec<(Leaf, u64)>) {
    values.sort_unstable();
    values.dedup_by(|next, kept| {
        let equal = next.0 == kept.0;
        kept.1 += if equal { next.1 } else { 0 };
        equal
    });
}

fn evidence(store: &Store, values: &[(Leaf, u64)]) -> Evidence {
    let mut evidence = store.evidence.clone();
    for (leaf, count) in values {
        // JSON's fractions have one reading, so they show only that the field has fractions.
        let is_fraction = leaf.form == Form::Number && leaf.text.contains(['.', 'e', 'E']);
        let cell = if is_fraction { "0.5" } else { leaf.text };
        // Enough repeats for a few frequent numbers to outvote a stray word.
        (0..*count.min(&16)).for_each(|_| evidence.observe(cell));
    }
    evidence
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
    let (least, greatest) = (near.clone().next()?, near.next_back()?);
    // Two values always span their own range, which would make any difference the greatest.
    Some(if total <= 2 { (least.min(0.0), greatest.max(0.0)) } else { (least, greatest) })
}
