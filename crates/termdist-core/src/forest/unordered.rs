//! Lists whose order does not count.

use std::cmp::Ordering;

use align::{Unmatched, min_cost};
use smallvec::{SmallVec, smallvec};

use super::{Cell, Forest, Gap, Measure, NONE, Prices, Role, UNORDERED, Units, Walker, to_float};
use crate::{Error, MAX_DEPTH};

/// Matching takes cubic time in the number of items that can differ by degree.
const MAX_ITEMS: usize = 1000;

type Items<'a> = SmallVec<[&'a [Cell]; 8]>;

impl Forest {
    /// Sorts the items of the last record's unordered lists, so that equal lists have equal cells.
    pub(super) fn sort_last_record(&mut self) -> Result<(), Error> {
        let start = self.bounds[self.len() - 1];
        self.forget_order(start)?;
        // Backwards, so that the lists within an item are sorted before the item is.
        for at in (start..self.cells.len()).rev() {
            if self.cells[at].value != UNORDERED {
                continue;
            }
            let mut items: Items = self.children(&self.cells[at..]).collect();
            if items.iter().filter(|item| self.can_nearly_match(item)).count() > MAX_ITEMS {
                let (record, length) = (self.len(), items.len());
                return Err(Error::ListTooLong { record, length, limit: MAX_ITEMS });
            }
            items.sort_unstable();
            let sorted = items.concat();
            drop(items);
            self.cells[at + 1..][..sorted.len()].copy_from_slice(&sorted);
        }
        Ok(())
    }

    /// Drops the identity of each compound term that holds an unordered list, since it depends on
    /// that list's order.
    fn forget_order(&mut self, start: usize) -> Result<(), Error> {
        // The cells that lead to the current one, and how many unordered lists are among those.
        let mut above: Vec<(usize, usize)> = Vec::new();
        for at in start..self.cells.len() {
            above.truncate(self.node(self.cells[at]).depth as usize);
            let is_list = self.cells[at].value == UNORDERED;
            let nesting = above.last().map_or(0, |parent| parent.1) + usize::from(is_list);
            if nesting > MAX_DEPTH {
                return Err(Error::TooDeep);
            }
            for &(holder, _) in above.iter().rev().take_while(|_| is_list) {
                if matches!(self.cells[holder].value, NONE | UNORDERED) {
                    break;
                }
                self.cells[holder].value = NONE;
            }
            above.push((at, nesting));
        }
        Ok(())
    }

    /// Whether an item can be nearer to one item than to another without being equal to it.
    fn can_nearly_match(&self, item: &[Cell]) -> bool {
        match self.node(item[0]).role {
            Role::Graded(measure) => measure != Measure::Id,
            Role::Constant(_) => false,
            _ => true,
        }
    }
}

impl<'a> Walker<'a> {
    /// Pairs the equal items of two lists, and the others so as to cost least.
    pub(super) fn match_items(&mut self, left: &'a [Cell], right: &'a [Cell]) {
        if left == right {
            return;
        }
        let (left, right) = unshared(self.forest.children(left), self.forest.children(right));
        // Pairing items with different topmost symbols would save nothing.
        let mut rest = right.as_slice();
        for lefts in left.chunk_by(|first, second| first[0].node == second[0].node) {
            let node = lefts[0][0].node;
            let (before, from) = rest.split_at(rest.partition_point(|item| item[0].node < node));
            let (rights, after) = from.split_at(from.partition_point(|item| item[0].node == node));
            self.leave_alone(&[], before);
            if rights.is_empty() || !self.forest.can_nearly_match(lefts[0]) {
                self.leave_alone(lefts, rights);
            } else {
                self.match_alike(lefts, rights);
            }
            rest = after;
        }
        self.leave_alone(&[], rest);
    }

    fn leave_alone(&mut self, lefts: &[&'a [Cell]], rights: &[&'a [Cell]]) {
        let gap = |left, right| Gap { left, right, grade: None, unordered: true };
        self.gaps.extend(lefts.iter().map(|left| gap(left, &[])));
        self.gaps.extend(rights.iter().map(|right| gap(&[], right)));
    }

    fn match_alike(&mut self, lefts: &[&'a [Cell]], rights: &[&'a [Cell]]) {
        let prices = Prices { forest: self.forest, weight: |node| self.units[node as usize] };
        let masses = |items: &[&[Cell]]| -> SmallVec<[Units; 8]> {
            items.iter().map(|item| prices.mass(item)).collect()
        };
        let (left_masses, right_masses) = (masses(lefts), masses(rights));
        // What each pair saves over leaving both alone. Equal items are neighbours, and share it.
        let mut savings: SmallVec<[Units; 16]> = SmallVec::new();
        for (row, left) in lefts.iter().enumerate() {
            for (column, right) in rights.iter().enumerate() {
                savings.push(if row > 0 && lefts[row - 1] == *left {
                    savings[savings.len() - rights.len()]
                } else if column > 0 && rights[column - 1] == *right {
                    savings[savings.len() - 1]
                } else {
                    (left_masses[row] + right_masses[column] - self.cost(left, right)).max(0)
                });
            }
        }
        let pairs = best_pairs(&savings, rights.len());
        if let Some(cost) = &mut self.matched_cost {
            let saved = pairs.iter().map(|(row, column)| savings[row * rights.len() + column]);
            *cost += left_masses.iter().chain(&right_masses).sum::<Units>() - saved.sum::<Units>();
            return;
        }
        let (mut lefts, mut rights) = (lefts.to_vec(), rights.to_vec());
        for (row, column) in pairs {
            self.walk(std::mem::take(&mut lefts[row]), std::mem::take(&mut rights[column]), true);
        }
        lefts.retain(|item| !item.is_empty());
        rights.retain(|item| !item.is_empty());
        self.leave_alone(&lefts, &rights);
    }

    /// The cost of pairing two items.
    fn cost(&mut self, left: &'a [Cell], right: &'a [Cell]) -> Units {
        let (outer_gaps, outer_cost) = (self.gaps.len(), self.matched_cost.replace(0));
        self.walk(left, right, true);
        let prices = Prices { forest: self.forest, weight: |node| self.units[node as usize] };
        let gaps: Units = self.gaps.drain(outer_gaps..).map(|gap| prices.cost(&gap)).sum();
        gaps + std::mem::replace(&mut self.matched_cost, outer_cost).unwrap_or(0)
    }
}

/// What is left of two sorted lists after their equal items are paired.
fn unshared<'a>(
    left: impl Iterator<Item = &'a [Cell]>,
    right: impl Iterator<Item = &'a [Cell]>,
) -> (Items<'a>, Items<'a>) {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    let (mut lefts, mut rights) = (Items::new(), Items::new());
    while let (Some(first), Some(second)) = (left.peek(), right.peek()) {
        match first.cmp(second) {
            Ordering::Less => lefts.extend(left.next()),
            Ordering::Greater => rights.extend(right.next()),
            Ordering::Equal => drop((left.next(), right.next())),
        }
    }
    lefts.extend(left);
    rights.extend(right);
    (lefts, rights)
}

/// The pairs of a row and a column that together save most.
fn best_pairs(savings: &[Units], columns: usize) -> SmallVec<[(usize, usize); 4]> {
    let rows = savings.len() / columns;
    let mut pairs: SmallVec<[(usize, usize); 4]> = match (rows, columns) {
        (1, _) | (_, 1) => {
            let best = (0..savings.len()).max_by_key(|&at| savings[at]).unwrap_or(0);
            smallvec![(best / columns, best % columns)]
        }
        (2, 2) if savings[0] + savings[3] >= savings[1] + savings[2] => smallvec![(0, 0), (1, 1)],
        (2, 2) => smallvec![(0, 1), (1, 0)],
        _ => {
            let cost = |row, column| Some(-to_float(savings[row * columns + column]));
            let matching = min_cost(rows, columns, Unmatched::Price(0.0), cost);
            matching.iter().flat_map(|matching| matching.pairs()).collect()
        }
    };
    pairs.retain(|(row, column)| savings[*row * columns + *column] > 0);
    pairs
}
