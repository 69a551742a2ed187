//! Lists whose items are paired in order: edit distance by dynamic programming, where an item that
//! is inserted or deleted costs its size.

use hashbrown::{HashMap, HashSet};
use imara_diff::{Algorithm, Diff, Token};
use smallvec::SmallVec;

use super::Units;

/// The largest table that is filled. Longer lists are first cut at the equal runs of a Myers diff.
pub(super) const MOST_CELLS: usize = 1 << 20;

/// What items cost, by their numbers. Equal items have equal numbers.
pub(super) trait ItemCosts {
    fn size(&self, item: u32) -> Units;

    /// The cost of pairing two different items: at least the difference of their sizes.
    fn cost(&self, left: u32, right: u32) -> Units;
}

/// The indices of paired items.
pub(super) type Pairs = Vec<(usize, usize)>;

/// The least cost of turning one list into the other. `pairs` receives the pairs, in any order.
pub(super) fn align(
    costs: &impl ItemCosts,
    left: &[u32],
    right: &[u32],
    pairs: Option<&mut Pairs>,
) -> Units {
    Aligner { costs, pairs }.align(Block { left, right, start: (0, 0) }, true)
}

/// A run of each list.
#[derive(Clone, Copy)]
struct Block<'a> {
    left: &'a [u32],
    right: &'a [u32],
    start: (usize, usize),
}

struct Aligner<'a, C> {
    costs: &'a C,
    pairs: Option<&'a mut Pairs>,
}

#[derive(Clone, Copy)]
enum Move {
    Delete,
    Insert,
    Pair,
}

impl<C: ItemCosts> Aligner<'_, C> {
    fn align(&mut self, block: Block, may_cut: bool) -> Units {
        let block = self.without_equal_ends(block);
        match block.left.len().saturating_mul(block.right.len()) {
            0 | 1 => self.by_position(block),
            ..=MOST_CELLS => self.by_table(block),
            _ if may_cut => self.by_diff(block),
            _ => self.by_position(block),
        }
    }

    fn without_equal_ends<'b>(&mut self, Block { left, right, start }: Block<'b>) -> Block<'b> {
        let prefix = left.iter().zip(right).take_while(|(a, b)| a == b).count();
        let (left, right) = (&left[prefix..], &right[prefix..]);
        let suffix = left.iter().rev().zip(right.iter().rev()).take_while(|(a, b)| a == b).count();
        let (left, right) = (&left[..left.len() - suffix], &right[..right.len() - suffix]);
        self.pair_run(start, prefix);
        let start = (start.0 + prefix, start.1 + prefix);
        self.pair_run((start.0 + left.len(), start.1 + right.len()), suffix);
        Block { left, right, start }
    }

    fn pair_run(&mut self, start: (usize, usize), length: usize) {
        if let Some(pairs) = &mut self.pairs {
            pairs.extend((start.0..).zip(start.1..).take(length));
        }
    }

    fn size(&self, items: &[u32]) -> Units {
        items.iter().map(|item| self.costs.size(*item)).sum()
    }

    /// Pairs first with first, wherever that costs less than leaving both alone.
    fn by_position(&mut self, Block { left, right, start }: Block) -> Units {
        let mut total = self.size(left) + self.size(right);
        for (at, (&a, &b)) in left.iter().zip(right).enumerate() {
            let saving = self.size(&[a, b]) - if a == b { 0 } else { self.costs.cost(a, b) };
            self.pair_run((start.0 + at, start.1 + at), usize::from(saving > 0));
            total -= saving.max(0);
        }
        total
    }

    /// What pairing by position costs, which bounds the least cost.
    fn upper_bound(&self, block: Block) -> Units {
        Aligner { costs: self.costs, pairs: None }.by_position(block)
    }

    fn by_table(&mut self, block: Block) -> Units {
        let Block { left, right, start } = block;
        let is_small = left.len().min(right.len()) <= 3;
        let bound = if is_small { Units::MAX } else { self.upper_bound(block) };
        // For each prefix of the right list: its size, and its cost against the left's so far.
        let mut row: SmallVec<[(Units, Units); 16]> = SmallVec::from_slice(&[(0, 0)]);
        for &item in right {
            let size = row[row.len() - 1].0 + self.costs.size(item);
            row.push((size, size));
        }
        let (mut moves, mut surplus) = (Vec::new(), self.size(left) - row[right.len()].0);
        for &a in left {
            let deletion = self.costs.size(a);
            let mut before = row[0];
            row[0].1 += deletion;
            surplus -= deletion;
            let mut last = row[0].1;
            for (&b, cell) in right.iter().zip(&mut row[1..]) {
                let insertion = cell.0 - before.0;
                let mut best = match cell.1 + deletion <= last + insertion {
                    true => (cell.1 + deletion, Move::Delete),
                    false => (last + insertion, Move::Insert),
                };
                // Comparing two items is slow, so first see whether their pair could be on a best
                // path: what remains of the lists costs at least the difference of its sizes.
                let least = before.1 + (deletion - insertion).abs();
                if least < best.0 && least + (surplus + cell.0).abs() <= bound {
                    let paired = before.1 + if a == b { 0 } else { self.costs.cost(a, b) };
                    best = if paired < best.0 { (paired, Move::Pair) } else { best };
                }
                moves.extend(self.pairs.is_some().then_some(best.1));
                (before, cell.1, last) = (*cell, best.0, best.0);
            }
        }
        let (mut i, mut j) = (left.len(), right.len());
        while let (Some(pairs), 1.., 1..) = (&mut self.pairs, i, j) {
            match moves[(i - 1) * right.len() + j - 1] {
                Move::Delete => i -= 1,
                Move::Insert => j -= 1,
                Move::Pair => {
                    (i, j) = (i - 1, j - 1);
                    pairs.push((start.0 + i, start.1 + j));
                }
            }
        }
        row[right.len()].1
    }

    /// Keeps the equal runs that a diff finds and aligns what lies between, unless pairing by
    /// position costs less.
    fn by_diff(&mut self, block: Block) -> Units {
        let paired = self.pairs.as_ref().map_or(0, |pairs| pairs.len());
        let (mut total, mut done) = (0, block.start);
        for hunk in hunks(block) {
            self.pair_run(done, hunk.start.0 - done.0);
            total += self.align(hunk, false);
            done = (hunk.start.0 + hunk.left.len(), hunk.start.1 + hunk.right.len());
        }
        self.pair_run(done, block.start.0 + block.left.len() - done.0);
        if total <= self.upper_bound(block) {
            return total;
        }
        self.pairs.iter_mut().for_each(|pairs| pairs.truncate(paired));
        self.by_position(block)
    }
}

/// The blocks in which two lists differ. A diff is not symmetric, so the lesser list goes first.
///
/// A token is the run of items that starts at its place, long enough to be seldom equal by chance.
/// The diff then drops most of two unrelated lists at once, where it would be slowest.
fn hunks(Block { left, right, start }: Block) -> Vec<Block> {
    let is_swapped = (right.len(), right) < (left.len(), left);
    let kinds = left.iter().chain(right).collect::<HashSet<_>>().len().max(2);
    let run = ((left.len() + right.len()).ilog2() + 4).div_ceil(kinds.ilog2()) as usize;
    let mut tokens = HashMap::new();
    let [first, second] = if is_swapped { [right, left] } else { [left, right] }.map(|list| {
        let token = |at: usize| {
            let next = Token(tokens.len() as u32);
            *tokens.entry(&list[at..list.len().min(at + run)]).or_insert(next)
        };
        (0..list.len()).map(token).collect::<Vec<_>>()
    });
    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, &first, &second, tokens.len() as u32);
    let block = |hunk: imara_diff::Hunk| {
        let ranges = if is_swapped { [hunk.after, hunk.before] } else { [hunk.before, hunk.after] };
        let [a, b] = ranges.map(|range| range.start as usize..range.end as usize);
        Block { start: (start.0 + a.start, start.1 + b.start), left: &left[a], right: &right[b] }
    };
    diff.hunks().map(block).collect()
}
