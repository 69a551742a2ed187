//! The schema that gains most over chance, from counts of symbol pairs.
//!
//! A pair that is rarer than chance weighs against the block that holds it. That alone keeps blocks
//! small, so no pi bounds them, and a relation that is not monotone gets the large ones it needs.

use pstring_core::{Matches, Symbol};
use serde::{Deserialize, Serialize};

use super::lag::Excess;

/// The block of each left symbol and of each right symbol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blocks([Vec<Option<usize>>; 2]);

struct Gains {
    cells: Vec<f64>,
    sizes: [usize; 2],
}

impl Blocks {
    /// From a table with a row for each left symbol. No symbol could gain by moving, and no two
    /// blocks by merging.
    pub fn fit(counts: &[u32], columns: usize) -> Self {
        let sizes = [counts.len() / columns, columns];
        let gains = Gains { cells: Excess::default().measure(counts, columns).to_vec(), sizes };
        let [a, b] = [0, 1].map(|side| {
            let mut blocks = Self(sizes.map(|size| (0..size).map(Some).collect()));
            let mut gain = 0.0;
            loop {
                gains.deal(&mut blocks, 1 - side);
                let now = gains.deal(&mut blocks, side);
                if now <= gain + 1e-12 && !gains.merge(&mut blocks) {
                    return (now, blocks);
                }
                gain = now;
            }
        });
        if b.0 > a.0 { b.1 } else { a.1 }
    }

    /// The left and the right symbols of each block.
    pub fn blocks(&self) -> impl Iterator<Item = [Vec<usize>; 2]> {
        let members = |block| {
            let of =
                |side: &Vec<_>| (0..side.len()).filter(|&at| side[at] == Some(block)).collect();
            self.0.each_ref().map(of)
        };
        let all = (0..self.0[0].len().max(self.0[1].len())).map(members);
        all.filter(|[left, right]: &[Vec<usize>; 2]| !left.is_empty() && !right.is_empty())
    }

    pub fn matches(&self) -> Matches {
        let pairs = self.placed().filter(|(left, right)| left.1 == right.1);
        Matches::from_pairs(pairs.map(|(left, right)| (left.0 as Symbol, right.0 as Symbol)))
    }

    /// The share of the counted pairs that match, and the share if the two sides were independent.
    pub fn matched(&self, counts: &[u32]) -> [f64; 2] {
        let columns = self.0[1].len();
        let total = f64::from(counts.iter().sum::<u32>().max(1));
        let mut excess = Excess::default();
        let excess = excess.measure(counts, columns);
        let pairs = self.placed().filter(|(left, right)| left.1 == right.1);
        pairs.map(|(left, right)| left.0 * columns + right.0).fold([0.0; 2], |sums, cell| {
            let share = f64::from(counts[cell]) / total;
            [sums[0] + share, sums[1] + share - excess[cell]]
        })
    }

    /// Every pair of a left and a right symbol that are in blocks, each with its block.
    fn placed(&self) -> impl Iterator<Item = ((usize, usize), (usize, usize))> {
        let side = |side: usize| {
            self.0[side].iter().enumerate().filter_map(|(at, block)| Some((at, (*block)?)))
        };
        side(0).flat_map(move |left| side(1).map(move |right| (left, right)))
    }
}

impl Gains {
    fn labels(&self) -> usize {
        self.sizes[0].max(self.sizes[1])
    }

    /// Puts each symbol of `side` in the block where it gains most, and returns the total gain.
    fn deal(&self, blocks: &mut Blocks, side: usize) -> f64 {
        let mut total = 0.0;
        let mut by_block = vec![0.0; self.labels()];
        for own in 0..self.sizes[side] {
            by_block.fill(0.0);
            for (other, block) in blocks.0[1 - side].iter().enumerate() {
                let (row, column) = if side == 0 { (own, other) } else { (other, own) };
                if let Some(block) = *block {
                    by_block[block] += self.cells[row * self.sizes[1] + column];
                }
            }
            let best = best_above_zero(&by_block);
            blocks.0[side][own] = best;
            total += best.map_or(0.0, |block| by_block[block]);
        }
        total
    }

    /// Merges the two blocks that gain most by it, if any do.
    fn merge(&self, blocks: &mut Blocks) -> bool {
        let labels = self.labels();
        let mut between = vec![0.0; labels * labels];
        for ((row, a), (column, b)) in blocks.placed().filter(|(left, right)| left.1 != right.1) {
            between[a.min(b) * labels + a.max(b)] += self.cells[row * self.sizes[1] + column];
        }
        let Some(best) = best_above_zero(&between) else { return false };
        let merged = blocks.0.iter_mut().flatten().filter(|block| **block == Some(best % labels));
        merged.for_each(|block| *block = Some(best / labels));
        true
    }
}

fn best_above_zero(gains: &[f64]) -> Option<usize> {
    let better = |best: usize, at: usize| if gains[at] > gains[best] { at } else { best };
    (0..gains.len()).filter(|&at| gains[at] > 1e-12).reduce(better)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_arms_of_a_valley_share_a_block() {
        #[rustfmt::skip]
        let counts = [
            0, 1, 9,
            1, 8, 1,
            18, 2, 0,
            1, 9, 0,
            0, 0, 10,
            0, 0, 0,
        ];
        let mut blocks: Vec<_> = Blocks::fit(&counts, 3).blocks().collect();
        blocks.sort();
        assert_eq!(blocks, [[vec![0, 4], vec![2]], [vec![1, 3], vec![1]], [vec![2], vec![0]]]);
    }

    #[test]
    fn independent_symbols_get_no_blocks() {
        assert_eq!(Blocks::fit(&[2, 4, 3, 6], 2).blocks().count(), 0);
        assert_eq!(Blocks::fit(&[0; 4], 2).blocks().count(), 0);
    }
}
