//! Which symbols belong together, judged without knowing which strings do.
//!
//! Renaming and reordering leave each symbol's habits alone: the lengths of its strings, its places
//! in them, and how soon it repeats. Once some symbols are matched, the company that a symbol keeps
//! is a habit too, so a few right guesses spread to the rest.

use std::cmp::Reverse;

use super::votes::{Weight, surprise};
use crate::{Rules, Schema, Symbol};

/// Only the most frequent symbols of a side get a profile.
const MOST_SYMBOLS: usize = 128;
/// Each kind of habit has this many counters.
const CELLS: usize = 256;
const KINDS: usize = 9;
/// The most members of a set that count as company.
const MOST_COMPANY: usize = 64;

pub(super) struct Profiles<'a> {
    sides: [Side<'a>; 2],
    is_ordered: bool,
}

struct Side<'a> {
    strings: &'a [&'a [Symbol]],
    /// The symbols that get a profile, the most frequent first.
    frequent: Vec<Symbol>,
    /// For each symbol, its index among those.
    rank: Vec<Option<usize>>,
}

impl<'a> Profiles<'a> {
    pub fn new(sides: [&'a [&'a [Symbol]]; 2], alphabet_len: usize, is_ordered: bool) -> Self {
        Self { sides: sides.map(|strings| Side::new(strings, alphabet_len)), is_ordered }
    }

    /// The free symbols of the two sides, paired by their rank in frequency.
    pub fn by_frequency(&self, rules: &Rules) -> Vec<Weight> {
        let [left, right] = self
            .sides
            .each_ref()
            .map(|side| side.frequent.iter().filter(|it| !rules.is_constant(it)));
        left.zip(right).map(|(a, b)| (*a, *b, 1.0)).collect()
    }

    /// How alike each two profiles are, taking the matches of `schema` and `rules` as given.
    pub fn likeness(&self, schema: &Schema, rules: &Rules) -> Vec<Weight> {
        let [left, right] = &self.sides;
        let mut labels = [vec![None; left.rank.len()], vec![None; right.rank.len()]];
        let held = left.frequent.iter().filter_map(|a| {
            Some([
                vec![*a],
                vec![
                    *rules
                        .held_with(a)
                        .find(|b| right.rank.get(**b as usize).is_some_and(Option::is_some))?,
                ],
            ])
        });
        let blocks = schema.blocks().iter().map(|block| [block.left.clone(), block.right.clone()]);
        for (label, members) in (0..CELLS).zip(held.chain(blocks)) {
            for (labels, members) in labels.iter_mut().zip(members) {
                members
                    .into_iter()
                    .for_each(|symbol| _ = labels[symbol as usize].get_or_insert(label));
            }
        }
        let rows = left.profiles(&labels[0], self.is_ordered);
        let columns = right.profiles(&labels[1], self.is_ordered);
        let used: Vec<usize> =
            (0..KINDS * CELLS).filter(|cell| rows.iter().any(|row| row[*cell] != 0.0)).collect();
        let mut weights = Vec::new();
        for (a, row) in left.frequent.iter().zip(&rows) {
            for (b, column) in right.frequent.iter().zip(&columns) {
                weights.push((*a, *b, used.iter().map(|cell| row[*cell] * column[*cell]).sum()));
            }
        }
        weights
    }
}

impl<'a> Side<'a> {
    fn new(strings: &'a [&'a [Symbol]], alphabet_len: usize) -> Self {
        let mut counts = vec![0usize; alphabet_len];
        strings.iter().copied().flatten().for_each(|symbol| counts[*symbol as usize] += 1);
        let mut frequent: Vec<Symbol> =
            (0..alphabet_len as Symbol).filter(|it| counts[*it as usize] > 0).collect();
        frequent.sort_by_key(|symbol| Reverse(counts[*symbol as usize]));
        frequent.truncate(MOST_SYMBOLS);
        let mut rank = vec![None; alphabet_len];
        frequent.iter().enumerate().for_each(|(index, it)| rank[*it as usize] = Some(index));
        Self { strings, frequent, rank }
    }

    /// For each frequent symbol, how its habits depart from those of all, scaled to length 1.
    fn profiles(&self, labels: &[Option<usize>], is_ordered: bool) -> Vec<Vec<f64>> {
        let mut rows = vec![vec![0.0; KINDS * CELLS]; self.frequent.len()];
        let mut occurrences = vec![0.0; rows.len()];
        for string in self.strings {
            let label = |at: usize| labels[*string.get(at)? as usize];
            for (at, symbol) in string.iter().enumerate() {
                let Some(rank) = self.rank[*symbol as usize] else { continue };
                occurrences[rank] += 1.0;
                let mut count =
                    |kind: usize, cell: usize| rows[rank][kind * CELLS + cell % CELLS] += 1.0;
                count(0, coarse(string.len()));
                if !is_ordered {
                    let others = (0..string.len().min(MOST_COMPANY)).filter(|other| *other != at);
                    others.filter_map(label).for_each(|label| count(1, label));
                    continue;
                }
                count(1, coarse(at));
                count(2, coarse(string.len() - 1 - at));
                count(3, 8 * coarse(string.len()) + 8 * at / string.len());
                let repeat = string[..at].iter().rev().take(8).position(|it| it == symbol);
                repeat.into_iter().for_each(|gap| count(4, gap));
                for (kind, offset) in (5..KINDS).zip([-2, -1, 1, 2]) {
                    at.checked_add_signed(offset)
                        .and_then(label)
                        .into_iter()
                        .for_each(|it| count(kind, it));
                }
            }
        }
        let all: f64 = occurrences.iter().sum();
        let shares: Vec<f64> = (0..KINDS * CELLS)
            .map(|cell| rows.iter().map(|row| row[cell]).sum::<f64>() / all)
            .collect();
        for (row, occurrences) in rows.iter_mut().zip(occurrences) {
            row.iter_mut()
                .zip(&shares)
                .for_each(|(count, share)| *count = surprise(*count, occurrences * share));
            let length = row.iter().map(|it| it * it).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
            row.iter_mut().for_each(|it| *it /= length);
        }
        rows
    }
}

/// Small numbers as they are, and larger ones in steps that keep up with the drift of gaps.
fn coarse(number: usize) -> usize {
    number.min((12 * number).isqrt())
}
