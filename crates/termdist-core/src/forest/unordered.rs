//! Lists whose order does not count.

use std::cmp::Ordering;

use align::{Unmatched, min_cost};
use smallvec::SmallVec;

use super::{Cell, Difference, Forest, Measure, NONE, Role, UNORDERED, Units, Walker, to_float};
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
            Role::Component(measure) => measure != Measure::Id,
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
        let difference = |left, right| Difference { left, right, distance: None, unordered: true };
        lefts.iter().for_each(|left| self.found(difference(left, &[])));
        rights.iter().for_each(|right| self.found(difference(&[], right)));
    }

    fn match_alike(&mut self, lefts: &[&'a [Cell]], rights: &[&'a [Cell]]) {
        let costs = self.costs();
        let sizes = |items: &[&[Cell]]| -> SmallVec<[Units; 8]> {
            items.iter().map(|item| costs.size(item)).collect()
        };
        let (left_sizes, right_sizes) = (sizes(lefts), sizes(rights));
        // What each pair saves over leaving both alone. Equal items are neighbours, and share it.
        let mut savings: SmallVec<[Units; 16]> = SmallVec::new();
        for (row, left) in lefts.iter().enumerate() {
            for (column, right) in rights.iter().enumerate() {
                savings.push(if row > 0 && lefts[row - 1] == *left {
                    savings[savings.len() - rights.len()]
                } else if column > 0 && rights[column - 1] == *right {
                    savings[savings.len() - 1]
                } else {
                    (left_sizes[row] + right_sizes[column] - self.cost(left, right)).max(0)
                });
            }
        }
        let pairs = best_pairs(&savings, rights.len());
        if let Some(cost) = &mut self.settled {
            let saved = pairs.iter().map(|(row, column)| savings[row * rights.len() + column]);
            *cost += left_sizes.iter().chain(&right_sizes).sum::<Units>() - saved.sum::<Units>();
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
        let outer = self.settled.replace(0);
        self.walk(left, right, true);
        std::mem::replace(&mut self.settled, outer).unwrap_or(0)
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

/// Up to this many items on each side, trying every matching is faster than the Hungarian method.
const FEW: usize = 4;

/// The pairs of a row and a column that together save most.
fn best_pairs(savings: &[Units], columns: usize) -> SmallVec<[(usize, usize); FEW]> {
    let rows = savings.len() / columns;
    let mut pairs = SmallVec::new();
    if rows == 1 || columns == 1 {
        let best = (0..savings.len()).max_by_key(|&at| savings[at]);
        pairs.extend(best.map(|best| (best / columns, best % columns)));
    } else if rows <= FEW && columns <= FEW {
        let saved = |order: &&[usize; FEW]| -> Units {
            (0..rows)
                .filter(|&row| order[row] < columns)
                .map(|row| savings[row * columns + order[row]])
                .sum()
        };
        let orders = &ORDERS[..(1..=rows.max(columns)).product()];
        let best = orders.iter().max_by_key(saved).unwrap_or(&ORDERS[0]);
        pairs.extend((0..rows).zip(*best).filter(|pair| pair.1 < columns));
    } else {
        let cost = |row, column| Some(-to_float(savings[row * columns + column]));
        let matching = min_cost(rows, columns, Unmatched::Price(0.0), cost);
        pairs.extend(matching.iter().flat_map(|matching| matching.pairs()));
    }
    pairs.retain(|&mut (row, column): &mut (usize, usize)| savings[row * columns + column] > 0);
    pairs
}

/// The orders of four items. The first n! of them move only the first n items.
#[rustfmt::skip]
const ORDERS: [[usize; FEW]; 24] = [
    [0, 1, 2, 3], [1, 0, 2, 3], [0, 2, 1, 3], [2, 0, 1, 3], [1, 2, 0, 3], [2, 1, 0, 3],
    [0, 1, 3, 2], [1, 0, 3, 2], [0, 3, 1, 2], [3, 0, 1, 2], [1, 3, 0, 2], [3, 1, 0, 2],
    [0, 2, 3, 1], [2, 0, 3, 1], [0, 3, 2, 1], [3, 0, 2, 1], [2, 3, 0, 1], [3, 2, 0, 1],
    [1, 2, 3, 0], [2, 1, 3, 0], [1, 3, 2, 0], [3, 1, 2, 0], [2, 3, 1, 0], [3, 2, 1, 0],
];
