//! Whether the best seed fits better than some schema would fit any two such strings.

use super::Seeds;
use crate::kernel::{Band, Corridor, Edits};

/// The [excess](Seeds::excess) that makes blocks sure. They can be half right, and so beat chance
/// clearly without being the best.
const SURE_OF_BLOCKS: f64 = 1.8;
/// Where symbols hardly repeat, nothing beats the best of all schemas by much. An answer is then
/// clear if this share of the cost of chance is gone.
const LITTLE_NOISE: f64 = 0.85;

impl Seeds<'_, '_> {
    /// Reversing one string keeps its frequencies and its runs, and breaks any relation.
    pub(super) fn measure_chance(&mut self) {
        let drift = (8 + self.rows.isqrt()) as isize;
        let straight = Corridor::new(self.rows, self.columns, |row| {
            let column = (row as u64 * self.columns as u64 / self.rows as u64) as isize;
            column - drift..column + drift
        });
        self.by_chance = self.evaluator.cost_reversed(&self.best.grouping, Band::Along(&straight));
    }

    /// How far `best` lies below chance, as a multiple of the most that selection can explain.
    pub(super) fn excess(&self) -> f64 {
        if self.best.is_proved() {
            return f64::INFINITY;
        }
        let problem = self.evaluator.problem;
        let a_match = if problem.edits() == Some(Edits::GapsOnly) { 2.0 } else { 1.0 };
        let by_selection = a_match * problem.most_matches_by_selection();
        ((self.by_chance - self.best.cost) / by_selection).max((1.0 - self.noise()) / LITTLE_NOISE)
    }

    pub(super) fn is_clear(&self) -> bool {
        self.excess() > 1.0
    }

    /// Whether no other seed is likely to do better.
    pub(super) fn is_sure(&self) -> bool {
        let is_one_to_one = self.evaluator.problem.limits.is_one_to_one();
        self.excess() > if is_one_to_one { 1.0 } else { SURE_OF_BLOCKS }
    }

    /// From 0 for a cost that only the lengths explain, to 1 for one as high as chance.
    pub(super) fn noise(&self) -> f64 {
        let gaps = self.rows.abs_diff(self.columns) as f64;
        ((self.best.cost - gaps) / (self.by_chance - gaps).max(1.0)).min(1.0)
    }
}
