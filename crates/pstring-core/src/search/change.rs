//! Random steps from one schema to a neighbouring one.

use fastrand::Rng;

use crate::Symbol;
use crate::grouping::{Grouping, Label, Members};
use crate::limits::{LEFT, Limits, RIGHT, ordered};

/// The same on 32-bit and 64-bit processors, which `Rng::usize` is not.
pub(super) fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

/// The ways to bring a symbol into another's group.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// Takes the place of a member only if the group is full.
    Join,
    Swap,
    /// The whole of its side of the group goes along.
    SwapHalves,
    /// One of its partners goes along.
    SwapCouples,
    /// The two start a group of their own.
    StartBlock,
}

const WAYS: [Way; 8] = {
    use Way::*;
    [StartBlock, SwapHalves, SwapHalves, Swap, SwapCouples, Join, Join, Join]
};

/// An edit to a grouping that keeps it within the limits.
pub(super) struct Change<'a> {
    pub grouping: &'a mut Grouping,
    pub limits: &'a Limits,
    pub rng: &'a mut Rng,
}

impl Change<'_> {
    /// Makes the pair match, in one of several ways. If more matches can cost more, it may part
    /// a symbol from its block instead.
    pub fn towards(&mut self, pair: [Symbol; 2], is_monotone: bool) {
        let side = below(self.rng, 2);
        if !is_monotone && below(self.rng, 4) == 0 {
            return self.set_apart(side, pair[side]);
        }
        if !self.limits.is_open(pair[LEFT], pair[RIGHT]) {
            return;
        }
        let [own, other] = [side, 1 - side].map(|it| self.grouping.side(it)[pair[it] as usize]);
        if own == other {
            return;
        }
        let way =
            if self.limits.is_one_to_one() { Way::Join } else { WAYS[below(self.rng, WAYS.len())] };
        match way {
            Way::StartBlock => {
                self.set_apart(side, pair[side]);
                self.place(1 - side, pair[1 - side], self.grouping.side(side)[pair[side] as usize]);
            }
            Way::SwapHalves => {
                let [leaving, coming] = [own, other].map(|label| self.members(side, label));
                leaving.iter().for_each(|symbol| self.place(side, *symbol, other));
                coming.iter().for_each(|symbol| self.place(side, *symbol, own));
            }
            Way::SwapCouples => self.swap_couples(side, pair[side], [own, other]),
            Way::Join | Way::Swap => {
                let present = self.members(side, other);
                self.place(side, pair[side], other);
                if present.len() == self.limits.pi[side] || way == Way::Swap && !present.is_empty()
                {
                    let evicted = present[below(self.rng, present.len())];
                    self.place(side, evicted, own);
                }
            }
        }
    }

    /// Swaps a symbol and one of its partners with a left and a right symbol of the other group.
    fn swap_couples(&mut self, side: usize, symbol: Symbol, [own, other]: [Label; 2]) {
        let mut one_of = |side, label| {
            let members: Members = self.grouping.members(side, label).collect();
            members.get(below(self.rng, members.len().max(1))).copied()
        };
        let swaps = [
            (side, Some(symbol), one_of(side, other)),
            (1 - side, one_of(1 - side, own), one_of(1 - side, other)),
        ];
        for (side, leaving, coming) in swaps {
            if let (Some(leaving), Some(coming)) = (leaving, coming) {
                self.place(side, leaving, other);
                self.place(side, coming, own);
            }
        }
    }

    fn members(&self, side: usize, label: Label) -> Members {
        self.grouping.members(side, label).collect()
    }

    /// Moves a symbol to a group, or to one of its own if that would make a forbidden pair.
    fn place(&mut self, side: usize, symbol: Symbol, label: Label) {
        let clashes =
            |partner| matches!(ordered(side, symbol, partner), (a, b) if self.limits.forbids(a, b));
        if !self.limits.forbidden.is_empty() && self.grouping.members(1 - side, label).any(clashes)
        {
            self.set_apart(side, symbol);
        } else {
            self.grouping.side_mut(side)[symbol as usize] = label;
        }
    }

    fn set_apart(&mut self, side: usize, symbol: Symbol) {
        let mut used = vec![false; self.grouping.label_count()];
        let labels = self.grouping.side(LEFT).iter().chain(self.grouping.side(RIGHT));
        labels.for_each(|label| used[*label as usize] = true);
        // With every label in use, each symbol is apart already.
        if let Some(unused) = used.iter().position(|used| !used) {
            self.grouping.side_mut(side)[symbol as usize] = unused as Label;
        }
    }
}
