//! Puts items (a vote's left) into bins (its right) of equal capacity, for the most weight.

use super::{Effort, Vote};
use crate::{Symbol, work};

pub(super) struct Filled {
    /// Each placed item with its bin.
    pub pairs: Vec<(Symbol, Symbol)>,
    pub is_best: bool,
}

pub(super) fn fill(
    mut votes: Vec<Vote>,
    [items, bins]: [usize; 2],
    capacity: usize,
    effort: &mut Effort,
) -> Filled {
    let mut state =
        State { placed: vec![false; items], room: vec![capacity; bins], pairs: Vec::new() };
    // Each round can clear the way for another, but a slow trickle is not worth following.
    loop {
        let before = votes.len();
        effort.work += work::undisputed(items + bins, before);
        state.place_undisputed(&votes);
        votes.retain(|vote| state.fits(vote));
        if votes.is_empty() || 8 * votes.len() > 7 * before {
            break;
        }
    }
    let is_best = votes.is_empty() || state.place_exactly(&votes, effort);
    if !is_best {
        votes.sort_by_key(|vote| -vote.weight);
        votes.iter().for_each(|vote| state.place(vote.left, vote.right));
    }
    Filled { pairs: state.pairs, is_best }
}

struct State {
    placed: Vec<bool>,
    room: Vec<usize>,
    pairs: Vec<(Symbol, Symbol)>,
}

/// The two heaviest weights that an item or a bin is offered.
#[derive(Clone, Copy, Default)]
struct Offers {
    best: i32,
    second: i32,
    count: usize,
}

impl Offers {
    fn add(&mut self, weight: i32) {
        self.second = self.second.max(self.best.min(weight));
        self.best = self.best.max(weight);
        self.count += 1;
    }

    fn best_besides(self, weight: i32) -> i32 {
        if weight == self.best { self.second } else { self.best }
    }
}

impl State {
    fn fits(&self, vote: &Vote) -> bool {
        !self.placed[vote.left as usize] && self.room[vote.right as usize] > 0
    }

    fn place(&mut self, item: Symbol, bin: Symbol) {
        if self.fits(&Vote::one(item, bin)) {
            self.placed[item as usize] = true;
            self.room[bin as usize] -= 1;
            self.pairs.push((item, bin));
        }
    }

    /// Places each pair that outweighs everything it could displace, so some best answer has it.
    fn place_undisputed(&mut self, votes: &[Vote]) {
        let mut items = vec![Offers::default(); self.placed.len()];
        let mut bins = vec![Offers::default(); self.room.len()];
        for vote in votes {
            items[vote.left as usize].add(vote.weight);
            bins[vote.right as usize].add(vote.weight);
        }
        for (bin, room) in bins.iter_mut().zip(&self.room) {
            if bin.count <= *room {
                *bin = Offers::default();
            }
        }
        for &Vote { left, right, weight } in votes {
            let rivals = [items[left as usize], bins[right as usize]];
            if weight - rivals[0].best_besides(weight) >= rivals[1].best_besides(weight) {
                self.place(left, right);
            }
        }
    }

    /// Solves the rest by the Hungarian method, unless it is too large.
    fn place_exactly(&mut self, votes: &[Vote], effort: &mut Effort) -> bool {
        let (mut rows, mut items) = (vec![None; self.placed.len()], Vec::new());
        let (mut columns, mut bins) = (vec![None; self.room.len()], 0);
        let mut slots = Vec::new();
        let mut slots_made = vec![0; self.room.len()];
        for &Vote { left, right, .. } in votes {
            rows[left as usize].get_or_insert_with(|| {
                items.push(left);
                items.len() - 1
            });
            let column = *columns[right as usize].get_or_insert_with(|| {
                bins += 1;
                bins - 1
            });
            if slots_made[right as usize] < self.room[right as usize] {
                slots_made[right as usize] += 1;
                slots.push((right, column));
            }
        }
        let (small, large) = (items.len().min(slots.len()), items.len().max(slots.len()));
        let size = (small as u64).pow(2).saturating_mul(large as u64);
        if size > effort.exact_size {
            effort.work += work::greedy(votes.len());
            return false;
        }
        effort.work += work::hungarian(small, large);
        let mut gains = vec![0; items.len() * bins];
        for vote in votes {
            if let (Some(row), Some(column)) =
                (rows[vote.left as usize], columns[vote.right as usize])
            {
                gains[row * bins + column] = vote.weight;
            }
        }
        let gain = |row, slot: usize| gains[row * bins + slots[slot].1];
        for (item, slot) in items.iter().zip(align::max_gain(items.len(), slots.len(), gain)) {
            slot.into_iter().for_each(|slot| self.place(*item, slots[slot].0));
        }
        true
    }
}
