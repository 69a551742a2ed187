//! What the user is told beside a result.

use std::collections::BTreeMap;

use super::matcher::Matcher;
use super::model::Verdict;
use super::{DOUBTFUL, shown};

/// Fewer records than this say little about how their duplicates differ.
const FEW_RECORDS: usize = 100;

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Notes on what was left out at `cut`, given the `verdicts` of the pairs that were.
pub(super) fn on_refusals(
    matcher: Matcher,
    verdicts: impl Iterator<Item = Verdict>,
    cut: f64,
) -> Vec<String> {
    let (mut doubtful, mut parted) = (0, BTreeMap::new());
    for verdict in verdicts.filter(|verdict| shown(verdict.score) < cut) {
        doubtful += usize::from(shown(verdict.score) >= DOUBTFUL);
        if let Some((side, field)) = verdict.vetoed_by {
            *parted.entry(&matcher.sides[side].fields[field as usize].name).or_default() += 1;
        }
    }
    let mut notes = Vec::new();
    if !matcher.sides.iter().all(|side| side.fields.iter().any(|field| field.identifies)) {
        notes.push("no field tells one record from the rest, as a name or an address would, so there is little to match by".to_owned());
    } else if matcher.sizes().iter().all(|&size| size < FEW_RECORDS) {
        notes.push(
            "with so few records the scores are rough; --explain shows what they rest on"
                .to_owned(),
        );
    }
    if doubtful > 0 {
        let pairs = counted(doubtful, "doubtful pair");
        notes.push(format!(
            "left apart: {pairs} with a score of {DOUBTFUL} or more; a lower --min-score joins them"
        ));
    }
    if let Some((field, count)) = parted.into_iter().max_by_key(|&(_, count)| count) {
        let pairs = counted(count, "pair");
        notes.push(format!(
            "left apart: {pairs} alike but for `{field}`, on which such pairs seldom agree; --ignore it if it does not tell things apart"
        ));
    }
    notes
}
