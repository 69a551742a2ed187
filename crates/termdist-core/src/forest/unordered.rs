//! Lists whose order does not count: a matching of least cost.

use std::cmp::Ordering;

use align::{Unmatched, min_cost};
use smallvec::SmallVec;

use super::aligned::{ItemCosts, Pairs};
use super::{Cell, Forest, Matcher, Measure, Role, Units, to_float};

/// Matching takes cubic time in the number of items that can differ by degree.
pub(super) const MAX_ITEMS: usize = 1000;

/// The indices of some of a list's items.
type Indices = SmallVec<[usize; 8]>;

impl Forest {
    /// Whether an item can be nearer to one item than to another without being equal to it.
    pub(super) fn can_nearly_match(&self, item: &[Cell]) -> bool {
        match self.node(item[0]).role {
            Role::Component(measure) => measure != Measure::Id,
            Role::Constant(_) => false,
            _ => true,
        }
    }
}

impl Matcher<'_> {
    /// Pairs the equal items of two lists, and the others so as to cost least. The lists are sorted
    /// by their items' topmost nodes, and then by number.
    pub(super) fn match_unordered(
        &self,
        left: &[u32],
        right: &[u32],
        mut pairs: Option<&mut Pairs>,
    ) -> Units {
        let (lefts, rights) = self.unshared(left, right, pairs.as_deref_mut());
        let sizes = lefts.iter().map(|&at| left[at]).chain(rights.iter().map(|&at| right[at]));
        let mut total = sizes.map(|item| self.size(item)).sum();
        // Pairing items with different topmost symbols would save nothing.
        for rows in lefts.chunk_by(|&a, &b| self.head(left[a]) == self.head(left[b])) {
            let head = self.head(left[rows[0]]);
            let from = &rights[rights.partition_point(|&at| self.head(right[at]) < head)..];
            let columns = &from[..from.partition_point(|&at| self.head(right[at]) == head)];
            if columns.is_empty() || !self.forest.can_nearly_match(self.item(left[rows[0]])) {
                continue;
            }
            let mut savings: SmallVec<[Units; 16]> = SmallVec::new();
            for a in rows.iter().map(|&at| left[at]) {
                let saving = |b| (self.size(a) + self.size(b) - self.cost(a, b)).max(0);
                savings.extend(columns.iter().map(|&at| saving(right[at])));
            }
            for (row, column) in best_pairs(&savings, columns.len()) {
                total -= savings[row * columns.len() + column];
                pairs.iter_mut().for_each(|pairs| pairs.push((rows[row], columns[column])));
            }
        }
        total
    }

    /// What is left of two lists after their equal items are paired.
    fn unshared(
        &self,
        left: &[u32],
        right: &[u32],
        mut pairs: Option<&mut Pairs>,
    ) -> (Indices, Indices) {
        let (mut i, mut j, mut lefts, mut rights) = (0, 0, Indices::new(), Indices::new());
        while let (Some(&a), Some(&b)) = (left.get(i), right.get(j)) {
            let order = (self.head(a), a).cmp(&(self.head(b), b));
            match order {
                Ordering::Less => lefts.push(i),
                Ordering::Greater => rights.push(j),
                Ordering::Equal => pairs.iter_mut().for_each(|pairs| pairs.push((i, j))),
            }
            (i, j) = (i + usize::from(order.is_le()), j + usize::from(order.is_ge()));
        }
        lefts.extend(i..left.len());
        rights.extend(j..right.len());
        (lefts, rights)
    }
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
