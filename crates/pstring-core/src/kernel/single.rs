//! What a sweep of a single relation can do besides: it has one cost, which can steer its band.

use fearless_simd::dispatch;

use super::{Band, Masks, STRIP, Sweep};
use crate::Symbol;

impl Sweep<u64> {
    /// The last cell of the table, once the edge has reached it.
    pub(super) fn corner(&self, columns: usize) -> usize {
        self.last as usize + columns - self.span.end
    }

    /// Aims at a cell of a cheapest alignment, on the edge of a later strip, in place of the
    /// table's corner. Knowing its cost narrows the band.
    pub(super) fn aim_at(&mut self, row: usize, column: usize, cost: usize) {
        (self.heights, self.rows, self.cutoff) = (row as u64, row, cost);
        let goal = column as isize - row as isize;
        let slack = (cost as isize - goal.abs()) / 2;
        let (low, high) = self.diagonals;
        self.diagonals = (low.max(goal.min(0) - slack), high.min(goal.max(0) + slack));
        dispatch!(self.level, simd => {
            let end = self.span.end.min(column);
            self.last = self.last.wrapping_sub(self.rise(simd, end..self.span.end));
            self.span.end = end;
            self.carries.truncate(column);
            if self.row > 0 {
                self.trim(simd, column, Band::Within(cost));
            }
        });
    }

    /// The exact cost. Long strings try narrow bands first, which fail early if they must.
    pub fn distance(&mut self, masks: &mut dyn Masks<u64>, rows: usize, right: &[Symbol]) -> usize {
        let mut slack = 2 * STRIP;
        while 8 * slack < rows.min(right.len()) {
            let cutoff = rows.abs_diff(right.len()) + slack;
            let cost = self.run(masks, rows as u64, right, Band::Within(cutoff)) as usize;
            if cost <= cutoff || !masks.is_wanted() {
                return cost;
            }
            slack *= 2;
        }
        self.run(masks, rows as u64, right, Band::FULL) as usize
    }
}
