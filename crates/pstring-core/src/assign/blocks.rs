//! Co-clustering by simulated annealing: improves blocks of several symbols a side for a table of
//! votes. A move costs a few additions, where one that is judged by the metric costs an alignment.

use fastrand::Rng;

use super::Vote;
use crate::Symbol;
use crate::grouping::{Grouping, Label, Members};
use crate::limits::{LEFT, Limits, RIGHT, ordered};

/// Makes `moves` attempts on `grouping`, while the temperature falls from `hottest`.
pub(crate) fn anneal_blocks(
    limits: &Limits,
    mut votes: Vec<Vote>,
    grouping: Grouping,
    (moves, hottest): (usize, f32),
    rng: &mut Rng,
) -> Grouping {
    let plain = limits.is_plain();
    votes.retain(|vote| vote.weight > 0 && (plain || limits.is_open(vote.left, vote.right)));
    let mut blocks = Blocks::new(limits, &votes, grouping);
    for remaining in (0..moves).rev().take_while(|_| !votes.is_empty()) {
        let vote = votes[rng.u32(..votes.len() as u32) as usize];
        if !blocks.grouping.joins(vote.left, vote.right) {
            let bits = rng.u32(..);
            // The number of leading zeros is about exponential, as Metropolis's rule asks.
            let slack = (bits.leading_zeros() as f32 + 0.5) * std::f32::consts::LN_2;
            let temperature = hottest * (0.3 + 0.7 * remaining as f32 / moves as f32);
            let least_gain = -(slack * temperature) as i32;
            blocks.join([vote.left, vote.right], bits as usize % 2, least_gain, rng);
        }
    }
    blocks.grouping
}

struct Blocks<'a> {
    limits: &'a Limits,
    grouping: Grouping,
    groups: Vec<[Members; 2]>,
    /// For each symbol of each side, the other side's symbols that it has votes with.
    partners: [Vec<Vec<(Symbol, i32)>>; 2],
}

impl<'a> Blocks<'a> {
    fn new(limits: &'a Limits, votes: &[Vote], grouping: Grouping) -> Self {
        let mut partners = limits.sizes.map(|size| vec![Vec::new(); size]);
        for &Vote { left, right, weight } in votes {
            partners[LEFT][left as usize].push((right, weight));
            partners[RIGHT][right as usize].push((left, weight));
        }
        Self { limits, groups: grouping.groups(), grouping, partners }
    }

    /// Moves the pair's symbol of `side` to the other's group. If that is full, one of its members
    /// goes the other way.
    fn join(&mut self, pair: [Symbol; 2], side: usize, least_gain: i32, rng: &mut Rng) {
        let [from, to] = [side, 1 - side].map(|side| self.label(side, pair[side]));
        let members = &self.groups[to as usize][side];
        let evicted = (members.len() == self.limits.pi[side])
            .then(|| members[rng.u32(..members.len() as u32) as usize]);
        let gain = self.gain(side, pair[side], to)
            + evicted.map_or(0, |evicted| self.gain(side, evicted, from));
        if gain >= least_gain
            && self.admits(side, pair[side], to)
            && evicted.is_none_or(|evicted| self.admits(side, evicted, from))
        {
            evicted.into_iter().for_each(|evicted| self.place(side, evicted, from));
            self.place(side, pair[side], to);
        }
    }

    fn label(&self, side: usize, symbol: Symbol) -> Label {
        self.grouping.side(side)[symbol as usize]
    }

    /// The votes that a symbol would win in another group, less those that it would lose.
    fn gain(&self, side: usize, symbol: Symbol, to: Label) -> i32 {
        let (from, labels) = (self.label(side, symbol), self.grouping.side(1 - side));
        let change = |&(partner, weight): &(Symbol, i32)| {
            let label = labels[partner as usize];
            weight * (i32::from(label == to) - i32::from(label == from))
        };
        self.partners[side][symbol as usize].iter().map(change).sum()
    }

    fn admits(&self, side: usize, symbol: Symbol, label: Label) -> bool {
        let mut pairs =
            self.groups[label as usize][1 - side].iter().map(|it| ordered(side, symbol, *it));
        self.limits.forbidden.is_empty() || !pairs.any(|(a, b)| self.limits.forbids(a, b))
    }

    fn place(&mut self, side: usize, symbol: Symbol, to: Label) {
        let from = std::mem::replace(&mut self.grouping.side_mut(side)[symbol as usize], to);
        self.groups[to as usize][side].push(symbol);
        self.groups[from as usize][side].retain(|member| *member != symbol);
    }
}
