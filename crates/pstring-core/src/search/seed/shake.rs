//! Gets the rare symbols right. A wrong match of theirs bends the alignment, which then votes for
//! it again; so let a random few match each other freely, align, and reassign.

use fastrand::Rng;

use super::{Seeds, vote};
use crate::grouping::{Grouping, Label};
use crate::kernel::{Band, Corridor};
use crate::limits::{LEFT, RIGHT};
use crate::{Alignment, Error, Step};

impl Seeds<'_, '_> {
    pub(super) fn shake(&mut self) -> Result<(), Error> {
        let problem = self.evaluator.problem;
        // Annealing moves one symbol at a time, which gets nowhere among hundreds.
        let is_large = problem.left.alphabet_len() > 64;
        let share = match (self.is_clear() || is_large, problem.limits.is_one_to_one()) {
            (true, _) => 50,
            (false, true) => 12,
            (false, false) => 30,
        };
        let (stop, patience) = (self.evaluator.work + self.budget.share(share), self.patience());
        let radius = 8 + (self.rows.abs_diff(self.columns) / 2).min(24);
        let mut rng = Rng::with_seed(0);
        let (mut current, mut path) = (self.best.grouping.clone(), self.path.clone());
        let mut failures = 0;
        while failures < patience && self.evaluator.work < stop && !self.best.is_proved() {
            let corridor = Corridor::around(&path, self.rows, self.columns, radius);
            let loose = self.loosened(&current, &path, &mut rng);
            let loose_path = self.align(&loose, Band::Along(&corridor));
            let mut votes = vote::along(problem, &loose_path, &mut self.evaluator.work);
            if !is_large {
                // Breaks ties anew each time.
                votes.iter_mut().for_each(|it| it.weight += rng.i32(0..vote::WHOLE / 4));
            }
            let next = self.assign(votes);
            failures += 1;
            if next != current {
                let next_path = self.align(&next, Band::Along(&corridor));
                failures = if next_path.cost() < self.path.cost() { 0 } else { failures };
                // A step uphill gets past schemas that no single round can improve.
                if next_path.cost() <= self.path.cost() + 1 {
                    self.offer(&next, &next_path);
                    (current, path) = (next, next_path);
                }
            }
            self.budget.report(self.evaluator.work)?;
        }
        Ok(())
    }

    /// How many rounds in a row may fail: more for a noisy pair, and fewer for a very clear one.
    fn patience(&self) -> usize {
        let problem = self.evaluator.problem;
        let at_least = if problem.is_sparse() { 8.0 } else { 2.0 };
        let for_noise = if problem.limits.is_one_to_one() { 300.0 } else { 900.0 };
        let rounds = at_least + for_noise * self.noise() * self.noise() / self.clarity().max(2.0);
        (self.budget.effort * rounds) as usize
    }

    /// Merges random groups into one, likelier those with few matches. At times it parts them.
    fn loosened(&self, grouping: &Grouping, path: &Alignment, rng: &mut Rng) -> Grouping {
        let problem = self.evaluator.problem;
        let mut support = vec![0.0; grouping.label_count()];
        for (_, row, _) in path.walk().filter(|(step, ..)| *step == Step::Match) {
            support[grouping.side(LEFT)[problem.left.symbols[row] as usize] as usize] += 1.0;
        }
        let groups = support.iter().filter(|matches| **matches > 0.0).count().max(1);
        let mean = support.iter().sum::<f64>() / groups as f64;
        let even_odds = mean * [0.0625, 0.25, 0.25, 0.75][rng.u32(..4) as usize];
        let is_loose: Vec<_> =
            support.iter().map(|matches| rng.f64() * (matches + even_odds) <= even_odds).collect();
        let first = is_loose.iter().position(|loose| *loose).unwrap_or(0);
        let last = is_loose.iter().rposition(|loose| *loose).unwrap_or(0);
        let shared = [first, if rng.u32(..3) == 0 { last } else { first }];
        let mut loose = grouping.clone();
        for side in [LEFT, RIGHT] {
            let labels = loose.side_mut(side).iter_mut().filter(|it| is_loose[**it as usize]);
            labels.for_each(|label| *label = shared[side] as Label);
        }
        loose
    }
}
