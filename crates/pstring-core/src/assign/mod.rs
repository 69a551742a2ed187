//! The schema that collects the most weight from a table of symbol pairs.

mod bins;
mod blocks;
mod tally;

pub(crate) use blocks::anneal_blocks;
pub(crate) use tally::{Vote, tally};

use crate::alphabet::distinct;
use crate::grouping::Grouping;
use crate::limits::{LEFT, Limits, RIGHT, ordered};
use crate::{Rules, Schema, Symbol, work};

/// Up to 512 symbols a side in dispute take a fraction of a second.
pub(crate) const EXACT_SIZE: u64 = 1 << 27;

/// The schema whose matching pairs weigh the most, from `(left, right, weight)` entries.
///
/// Repeated pairs add up. Pairs that weigh nothing or less, that the rules exclude, or that match
/// already count for nothing. Time and memory follow the number of entries, not the alphabets.
///
/// If either pi is 1 this is an assignment problem, and the answer is the best one unless more than
/// some 500 symbols a side are left in dispute; the heaviest pairs then go first. With both above
/// 1 it is NP-hard, and the answer is one that neither side can improve alone.
///
/// ```
/// use pstring_core::{Rules, best_schema};
///
/// let counts = [(0, 10, 9.0), (0, 11, 7.0), (1, 10, 8.0)];
/// let schema = best_schema(counts, &Rules::default());
/// assert!(schema.pairs().eq([(&0, &11), (&1, &10)]));
/// ```
pub fn best_schema(
    weights: impl IntoIterator<Item = (Symbol, Symbol, f64)>,
    rules: &Rules,
) -> Schema {
    let mut entries: Vec<_> = weights.into_iter().filter(|entry| entry.2.is_finite()).collect();
    entries.sort_by_key(|&(a, b, _)| (a, b));
    entries.dedup_by(|next, kept| {
        let repeated = (next.0, next.1) == (kept.0, kept.1);
        kept.2 += if repeated { next.2 } else { 0.0 };
        repeated
    });
    entries.retain(|(a, b, weight)| *weight > 0.0 && rules.allows(a, b) && !rules.holds(a, b));
    let left = distinct(entries.iter().map(|entry| entry.0));
    let right = distinct(entries.iter().map(|entry| entry.1));
    let heaviest = entries.iter().fold(0.0, |heaviest, entry| entry.2.max(heaviest));
    // A power of two keeps the ties of whole counts.
    let shift = 24 - libm::frexp(heaviest).1;
    let rank = |symbols: &[Symbol], symbol| symbols.partition_point(|it| *it < symbol) as Symbol;
    let vote = |(a, b, weight)| Vote {
        left: rank(&left, a),
        right: rank(&right, b),
        weight: (libm::scalbn(weight, shift) as i32).max(1),
    };
    let limits = Limits::new(rules, &left, &right);
    let votes = entries.into_iter().map(vote).collect();
    assign(&limits, votes, &mut Effort::up_to(EXACT_SIZE)).grouping.to_schema(&left, &right)
}

pub(crate) struct Effort {
    /// The largest problem that is worth the Hungarian method: smaller side squared, times larger.
    exact_size: u64,
    /// The work done so far.
    pub work: u64,
}

impl Effort {
    pub fn up_to(exact_size: u64) -> Self {
        Self { exact_size, work: 0 }
    }
}

pub(crate) struct Assignment {
    pub grouping: Grouping,
    /// Whether no grouping collects more.
    pub is_best: bool,
}

/// The grouping that collects the most from `votes`, in which no pair is repeated.
pub(crate) fn assign(limits: &Limits, mut votes: Vec<Vote>, effort: &mut Effort) -> Assignment {
    let plain = limits.is_plain();
    votes.retain(|vote| vote.weight > 0 && (plain || limits.is_open(vote.left, vote.right)));
    let mut grouping = Grouping::apart(limits.sizes);
    if limits.leaves_no_choice() {
        return Assignment { grouping, is_best: true };
    }
    if let Some(single) = [RIGHT, LEFT].into_iter().find(|side| limits.pi[*side] == 1) {
        let side = 1 - single;
        if side == RIGHT {
            votes.iter_mut().for_each(|vote| std::mem::swap(&mut vote.left, &mut vote.right));
        }
        let sizes = [limits.sizes[side], limits.sizes[single]];
        let filled = bins::fill(votes, sizes, limits.pi[side], effort);
        for (item, bin) in filled.pairs {
            grouping.side_mut(side)[item as usize] = grouping.side(single)[bin as usize];
        }
        return Assignment { grouping, is_best: filled.is_best };
    }
    effort.work += work::greedy(votes.len());
    votes.sort_by_key(|vote| -vote.weight);
    grouping = Grouping::joining(limits, votes.iter().map(|vote| (vote.left, vote.right)));
    let missed = |grouping: &Grouping| -> i64 {
        let missed = votes.iter().filter(|vote| !grouping.joins(vote.left, vote.right));
        missed.map(|vote| i64::from(vote.weight)).sum()
    };
    let mut least_missed = missed(&grouping);
    while least_missed > 0 {
        let moved = regroup(limits, &grouping, LEFT, &votes, effort);
        let moved = regroup(limits, &moved, RIGHT, &votes, effort);
        match missed(&moved) {
            less if less < least_missed => (grouping, least_missed) = (moved, less),
            _ => break,
        }
    }
    Assignment { grouping, is_best: least_missed == 0 }
}

/// Keeps the other side's blocks, and deals the symbols of `side` out to them afresh.
fn regroup(
    limits: &Limits,
    grouping: &Grouping,
    side: usize,
    votes: &[Vote],
    effort: &mut Effort,
) -> Grouping {
    let other = 1 - side;
    let blocks = grouping.groups();
    effort.work += work::regroup(blocks.len(), votes.len());
    let sizes = [limits.sizes[side], blocks.len()];
    let for_block = |vote: &Vote| {
        let (own, partner) = ordered(side, vote.left, vote.right);
        Vote { left: own, right: grouping.side(other)[partner as usize], weight: vote.weight }
    };
    let mut votes = tally(sizes, votes.len(), votes.iter().map(for_block));
    if !limits.forbidden.is_empty() {
        votes.retain(|vote| {
            let mut partners = blocks[vote.right as usize][other].iter();
            !partners
                .any(|&it| matches!(ordered(side, vote.left, it), (a, b) if limits.forbids(a, b)))
        });
    }
    let mut moved = grouping.clone();
    let unused = (0..).zip(&blocks).filter(|(_, block)| block[other].is_empty());
    for (label, (unused, _)) in moved.side_mut(side).iter_mut().zip(unused) {
        *label = unused;
    }
    for (item, bin) in bins::fill(votes, sizes, limits.pi[side], effort).pairs {
        moved.side_mut(side)[item as usize] = bin;
    }
    moved
}
