//! What strings that are paired say about which symbols belong together.

use hashbrown::HashMap;
use rayon::prelude::*;

use crate::alphabet::distinct;
use crate::{Builtin, Matches, Symbol, align, overlap};

/// A left symbol, a right symbol, and how much speaks for matching them.
pub(super) type Weight = (Symbol, Symbol, f64);
pub(super) type Pair<'a> = [&'a [Symbol]; 2];

/// The most votes that are counted, which bounds the memory on large alphabets.
const MOST_VOTES: usize = 1 << 23;

/// The symbols that share a column when each pair is aligned under `matches`.
pub(super) fn aligned(metric: Builtin, pairs: &[Pair], matches: &Matches) -> Vec<Weight> {
    let alignment = |[left, right]: &Pair| align(metric, left, right, matches).unwrap_or_default();
    let alignments: Vec<_> = pairs.par_iter().with_min_len(64).map(alignment).collect();
    let columns = pairs.iter().zip(&alignments).flat_map(|([left, right], alignment)| {
        alignment.pairs().map(|(i, j)| (left[i], right[j], 1.0))
    });
    summed(columns)
}

/// The symbols that share a pair of sets, by what one more match would take off its distance.
pub(super) fn shared(pairs: &[Pair], matches: &Matches) -> Vec<Weight> {
    summed(pairs.iter().flat_map(|pair| {
        let [left, right] = sets(pair);
        let found = overlap(&left, &right, matches);
        let union = (found.pairs + found.alone) as f64;
        every_pair(&left, &right, (union + found.pairs as f64) / (union * union))
    }))
}

/// The symbols that share a pair of sets more often than chance would have it.
pub(super) fn together(pairs: &[Pair]) -> Vec<Weight> {
    above_chance(summed(
        pairs.iter().map(sets).flat_map(|[left, right]| every_pair(&left, &right, 1.0)),
    ))
}

/// The symbols that lie about as far into their strings more often than chance would have it.
pub(super) fn nearby(pairs: &[Pair]) -> Vec<Weight> {
    let near = pairs.iter().flat_map(|&[left, right]| {
        // Gaps make the strings drift apart by about the square root of their length.
        let radius = left.len().isqrt() / 4;
        left.iter().enumerate().flat_map(move |(at, &a)| {
            let centre = (at as u64 * right.len() as u64 / left.len() as u64) as usize;
            let around = centre.saturating_sub(radius)..right.len().min(centre + radius + 1);
            right[around].iter().map(move |&b| (a, b, 1.0))
        })
    });
    above_chance(summed(near))
}

/// How many standard deviations a count lies above what was expected, kept finite near 0.
pub(super) fn surprise(count: f64, expected: f64) -> f64 {
    (count - expected) / (expected + 0.5).sqrt()
}

pub(super) fn sets(pair: &Pair) -> [Vec<Symbol>; 2] {
    pair.map(|string| distinct(string.iter().copied()))
}

fn every_pair(left: &[Symbol], right: &[Symbol], weight: f64) -> Vec<Weight> {
    left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b, weight))).take(MOST_VOTES).collect()
}

/// The total of each pair, in the order of the pairs.
fn summed(votes: impl Iterator<Item = Weight>) -> Vec<Weight> {
    let mut totals: HashMap<(Symbol, Symbol), f64> = HashMap::new();
    votes.take(MOST_VOTES).for_each(|(a, b, weight)| *totals.entry((a, b)).or_default() += weight);
    let mut totals: Vec<_> = totals.into_iter().map(|((a, b), total)| (a, b, total)).collect();
    totals.sort_unstable_by_key(|&(a, b, _)| (a, b));
    totals
}

fn above_chance(mut counts: Vec<Weight>) -> Vec<Weight> {
    let (mut lefts, mut rights) = (HashMap::<Symbol, f64>::new(), HashMap::<Symbol, f64>::new());
    for &(a, b, count) in &counts {
        *lefts.entry(a).or_default() += count;
        *rights.entry(b).or_default() += count;
    }
    let total: f64 = counts.iter().map(|count| count.2).sum();
    for (a, b, count) in &mut counts {
        *count = surprise(*count, lefts[a] * rights[b] / total);
    }
    counts
}
