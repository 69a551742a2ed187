//! Why two records match: their values side by side, each with what it counts for.

use std::f64::consts::LN_2;
use std::fmt;

use super::compare::{Comparer, Level, equal_words};
use super::corpus::Record;
use super::counterparts::MOST_PARTNERS;
use super::fields::Rows;
use super::matcher::Matcher;
use super::model::Model;

/// How two values stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Agreement {
    /// The same words, apart from case, accents, punctuation and order.
    Equal,
    /// The same but for typing errors, or one says more than the other.
    Similar,
    /// Some words in common, and each has others.
    Partial,
    /// Nothing in common.
    Different,
    /// Only one of the records has such a value.
    Missing,
}

impl fmt::Display for Agreement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Equal => "equal",
            Self::Similar => "similar",
            Self::Partial => "partial",
            Self::Different => "different",
            Self::Missing => "missing",
        })
    }
}

/// A record's text in one field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The field's dotted path.
    pub field: String,
    /// As it was written. The items of a list are joined by semicolons.
    pub text: String,
}

/// One value of each of two records, and what they say about the match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// The left record's value, unless it has none.
    pub left: Option<Entry>,
    /// The right record's.
    pub right: Option<Entry>,
    /// How they stand.
    pub agreement: Agreement,
    /// Their evidence for the match, or if negative against it. Each bit doubles the odds.
    pub bits: f64,
}

impl Reason {
    /// Of an explanation, the values that agree and those that disagree, each strongest first.
    pub fn for_and_against(reasons: &[Self]) -> [Vec<&Self>; 2] {
        let compared = reasons.iter().filter(|reason| reason.agreement != Agreement::Missing);
        let (agree, mut disagree): (Vec<_>, Vec<_>) =
            compared.partition(|reason| match reason.agreement {
                Agreement::Partial => reason.bits > 0.0,
                agreement => agreement != Agreement::Different,
            });
        disagree.reverse();
        [agree, disagree]
    }
}

/// The reasons for two records, strongest first. `rows` are their rows in `tables`.
pub(super) fn explain(
    matcher: Matcher,
    model: &Model,
    records: [Record; 2],
    tables: &[Rows; 2],
    rows: [usize; 2],
) -> Vec<Reason> {
    let mut comparer = Comparer::default();
    let outcomes = comparer.compare(records, matcher.counterparts);
    let pattern = model.pattern(matcher, outcomes);
    let terms = <[_; 2]>::from(pattern.terms.split_at(outcomes[0].len()));
    let texts = [0, 1].map(|side| tables[side].cells(rows[side]));
    let mut is_told = outcomes.map(|outcomes| vec![false; outcomes.len()]);
    let mut reasons = Vec::new();
    for cells in pairings(matcher, records) {
        let present = || (0..2).filter_map(|side| Some((side, cells[side]?)));
        let untold = Vec::from_iter(present().filter(|&(side, cell)| !is_told[side][cell]));
        let levels = Vec::from_iter(untold.iter().map(|&(side, cell)| outcomes[side][cell].level));
        let (Some(&least), Some(&most)) = (levels.iter().min(), levels.iter().max()) else {
            continue;
        };
        let entry = |side: usize| {
            let field = records[side].cells[cells[side]?].field;
            let at = texts[side].binary_search_by_key(&field, |cell| cell.0).ok()?;
            let field = matcher.sides[side].fields[field as usize].name.clone();
            Some(Entry { field, text: texts[side][at].1.to_owned() })
        };
        let sizes = Vec::from_iter(untold.iter().map(|&(side, cell)| &records[side].cells[cell]));
        let is_whole = matches!(sizes[..], [left, right] if left.words == right.words || left.key == right.key);
        let agreement = match most {
            _ if cells.contains(&None) => Agreement::Missing,
            _ if least == Level::Equal && is_whole => Agreement::Equal,
            Level::Equal | Level::Near => Agreement::Similar,
            Level::Most | Level::Half | Level::Little => Agreement::Partial,
            Level::Different | Level::Blank => Agreement::Different,
        };
        let nats: f32 = untold.iter().map(|&(side, cell)| model.log_odds(&terms[side][cell])).sum();
        reasons.push(Reason {
            left: entry(0),
            right: entry(1),
            agreement,
            bits: f64::from(nats) / LN_2,
        });
        untold.into_iter().for_each(|(side, cell)| is_told[side][cell] = true);
    }
    reasons.sort_by(|first, second| second.bits.total_cmp(&first.bits));
    reasons
}

/// The cells to show side by side, the most alike first, and then each cell alone.
fn pairings(matcher: Matcher, records: [Record; 2]) -> Vec<[Option<usize>; 2]> {
    let mut shared = hashbrown::HashMap::new();
    for (left, cell) in records[0].cells.iter().enumerate() {
        let rights = matcher.counterparts.of(0, cell.field).iter();
        shared.extend(rights.filter_map(|&field| Some(([left, records[1].find(field)?], 0.01))));
    }
    for (left, rights) in equal_words(records) {
        let word = &records[0].words[left];
        for right in rights.take(MOST_PARTNERS).map(|right| &records[1].words[right]) {
            let cells = [word.cell as usize, right.cell as usize];
            let share =
                word.information / records[0].cell(word).total.max(records[1].cell(right).total);
            if shared.contains_key(&cells) || (word.span.len() > 2 && share > 0.3) {
                *shared.entry(cells).or_default() += share;
            }
        }
    }
    let mut shared = Vec::from_iter(shared);
    shared.sort_by(|first, second| second.1.total_cmp(&first.1).then(first.0.cmp(&second.0)));
    let pairs = shared.into_iter().map(|(cells, _)| cells.map(Some));
    let lefts = (0..records[0].cells.len()).map(|cell| [Some(cell), None]);
    pairs.chain(lefts).chain((0..records[1].cells.len()).map(|cell| [None, Some(cell)])).collect()
}
