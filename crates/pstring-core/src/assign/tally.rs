//! Adds up weights by pair of symbols.

use crate::Symbol;

/// How much speaks for matching two symbols.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vote {
    pub left: Symbol,
    pub right: Symbol,
    pub weight: i32,
}

impl Vote {
    pub fn one(left: Symbol, right: Symbol) -> Self {
        Self { left, right, weight: 1 }
    }
}

/// The total of each pair among some `expected` votes, in order of the pairs.
pub(crate) fn tally(
    [lefts, rights]: [usize; 2],
    expected: usize,
    votes: impl Iterator<Item = Vote>,
) -> Vec<Vote> {
    if lefts.saturating_mul(rights) > 8 * expected {
        let mut votes: Vec<_> = votes.collect();
        votes.sort_unstable_by_key(|vote| u64::from(vote.left) << 32 | u64::from(vote.right));
        votes.dedup_by(|next, kept| {
            let repeated = (next.left, next.right) == (kept.left, kept.right);
            kept.weight = kept.weight.saturating_add(if repeated { next.weight } else { 0 });
            repeated
        });
        return votes;
    }
    let mut table = vec![0i32; lefts * rights];
    votes.for_each(|vote| {
        let total = &mut table[vote.left as usize * rights + vote.right as usize];
        *total = total.saturating_add(vote.weight);
    });
    let mut totals = Vec::with_capacity(expected.min(table.len()));
    for (row, left) in table.chunks(rights.max(1)).zip(0..) {
        let cells = row.iter().zip(0..).filter(|(weight, _)| **weight != 0);
        totals.extend(cells.map(|(&weight, right)| Vote { left, right, weight }));
    }
    totals
}
