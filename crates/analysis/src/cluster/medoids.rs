//! k-medoids: greedy additions, then swaps until none helps.
//!
//! One pass over a candidate's row prices its swap with every medoid at once, as in Schubert and
//! Rousseeuw's FasterPAM, so a round costs one read of the matrix whatever k is.

use std::convert::Infallible;

use super::Partition;
use crate::order::spread;
use crate::progress::Ticker;
use crate::{Matrix, Result, Space};

const MOST_MEMBERS: usize = 1_000;

/// The member with the least total distance to the others; of equals, the first. Of more than 1,000
/// members, that many are considered.
///
/// ```
/// use termdist_analysis::{from_fn, medoid};
///
/// let line = from_fn(10, |a, b| a.abs_diff(b) as f64);
/// assert_eq!(medoid(&line, &[9, 1, 4]), Some(4));
/// ```
pub fn medoid(space: &dyn Space, members: &[usize]) -> Option<usize> {
    /// A member that stands for itself and its later copies.
    struct Original {
        item: usize,
        count: f64,
        total: f64,
    }
    let mut originals: Vec<Original> = Vec::new();
    for item in spread(members, MOST_MEMBERS) {
        let (mut total, mut is_copy) = (0.0, false);
        for original in &mut originals {
            let distance = space.distance(original.item, item);
            original.total += distance;
            total += original.count * distance;
            if distance == 0.0 && !is_copy && space.zero_means_same() {
                (original.count, is_copy) = (original.count + 1.0, true);
            }
        }
        if !is_copy {
            originals.push(Original { item, count: 1.0, total });
        }
    }
    least(originals.iter().map(|original| original.total)).map(|(place, _)| originals[place].item)
}

fn least(values: impl IntoIterator<Item = f64>) -> Option<(usize, f64)> {
    values.into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
}

/// An item's nearest medoid, and its distances to the nearest two.
#[derive(Clone, Copy)]
struct Assignment {
    slot: usize,
    nearest: f64,
    second: f64,
}

const UNASSIGNED: Assignment =
    Assignment { slot: 0, nearest: f64::INFINITY, second: f64::INFINITY };

impl Assignment {
    fn offer(&mut self, slot: usize, distance: f64) {
        if distance < self.nearest {
            *self = Self { slot, nearest: distance, second: self.nearest };
        } else {
            self.second = self.second.min(distance);
        }
    }
}

pub(super) struct Medoids<'a> {
    matrix: &'a Matrix,
    medoids: Vec<usize>,
    assignments: Vec<Assignment>,
}

impl<'a> Medoids<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        Self { matrix, medoids: Vec::new(), assignments: vec![UNASSIGNED; matrix.len()] }
    }

    pub fn items(&self) -> &[usize] {
        &self.medoids
    }

    pub fn count(&self) -> usize {
        self.medoids.len()
    }

    /// Adds the medoid that leaves the least total distance.
    pub fn add(&mut self) {
        let mut totals = Vec::with_capacity(self.assignments.len());
        let Ok(()) = self.matrix.try_for_each_row(|_, row| {
            totals.push(
                row.iter()
                    .zip(&self.assignments)
                    .map(|(d, assigned)| d.min(assigned.nearest))
                    .sum(),
            );
            Ok::<_, Infallible>(())
        });
        self.medoids.iter().for_each(|medoid| totals[*medoid] = f64::INFINITY);
        if let Some((medoid, _)) = least(totals) {
            for (item, assigned) in self.assignments.iter_mut().enumerate() {
                assigned.offer(self.medoids.len(), self.matrix.distance(medoid, item));
            }
            self.medoids.push(medoid);
        }
    }

    /// Swaps medoids for other items until no swap lowers the total distance.
    pub fn improve(&mut self, ticker: &Ticker) -> Result<()> {
        let mut swapped = self.count() > 1;
        while std::mem::take(&mut swapped) {
            // A gain below the rounding of the sums could be undone and made again for ever.
            let noise =
                1e-10 * self.assignments.iter().map(|assigned| assigned.nearest).sum::<f64>();
            self.matrix.try_for_each_row(|candidate, row| {
                if let Some((slot, _)) = self.best_swap(row).filter(|swap| swap.1 < -noise) {
                    self.swap(slot, candidate, row);
                    swapped = true;
                }
                ticker.advance(0)
            })?;
        }
        Ok(())
    }

    /// The medoid that the item with this row replaces best, and the change in total distance.
    fn best_swap(&self, row: &[f64]) -> Option<(usize, f64)> {
        let (mut attracted, mut orphaned) = (0.0, vec![0.0; self.count()]);
        for (distance, assigned) in row.iter().zip(&self.assignments) {
            attracted += (distance - assigned.nearest).min(0.0);
            orphaned[assigned.slot] += (distance.min(assigned.second) - assigned.nearest).max(0.0);
        }
        least(orphaned).map(|(slot, loss)| (slot, loss + attracted))
    }

    fn swap(&mut self, slot: usize, candidate: usize, row: &[f64]) {
        let old = std::mem::replace(&mut self.medoids[slot], candidate);
        for (item, assigned) in self.assignments.iter_mut().enumerate() {
            if self.matrix.distance(old, item) > assigned.second {
                assigned.offer(slot, row[item]);
                continue;
            }
            *assigned = UNASSIGNED;
            for (slot, medoid) in self.medoids.iter().enumerate() {
                assigned.offer(slot, self.matrix.distance(*medoid, item));
            }
        }
    }

    pub fn partition(&self) -> Partition {
        let mut slots: Vec<usize> = self.assignments.iter().map(|assigned| assigned.slot).collect();
        // A medoid keeps its own cluster even when another one is at distance 0.
        self.medoids.iter().enumerate().for_each(|(slot, medoid)| slots[*medoid] = slot);
        Partition::from_keys(slots.into_iter())
    }
}
