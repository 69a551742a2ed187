//! Finds the schema that relates two strings, if there is one: guess where they line up, let the
//! symbols there vote, then alternate between aligning and reassigning.

mod scan;
mod vote;

use vote::Stretch;

use super::{Budget, Evaluator, Solution, Start};
use crate::assign::{Vote, assign, tally};
use crate::grouping::Grouping;
use crate::kernel::{Band, Corridor};
use crate::{Alignment, Error};

/// Larger assignments go to the heaviest pairs first, which later rounds make up for.
const EXACT_SIZE: u64 = 1 << 16;
/// The most rounds of aligning and reassigning from one start.
const ROUNDS: usize = 12;

/// Sets `best` to the best schema of all the seeds, at its exact edit distance.
pub(super) fn search(
    evaluator: &mut Evaluator,
    best: &mut Solution,
    budget: Budget,
) -> Result<Start, Error> {
    let mut seeds = Seeds { evaluator, best, budget, path: Alignment::default(), is_clear: false };
    seeds.try_all()?;
    seeds.settle();
    Ok(Start { path: Some(seeds.path), is_clear: seeds.is_clear })
}

struct Seeds<'a, 'p> {
    evaluator: &'a mut Evaluator<'p>,
    best: &'a mut Solution,
    budget: Budget<'a>,
    /// The alignment of `best`.
    path: Alignment,
    is_clear: bool,
}

impl Seeds<'_, '_> {
    fn try_all(&mut self) -> Result<(), Error> {
        let problem = self.evaluator.problem;
        for stretches in vote::likely_stretches(problem) {
            if self.try_vote(&stretches)? {
                return Ok(());
            }
        }
        for stretch in scan::best_offsets(problem, &mut self.evaluator.work) {
            if self.try_vote(&[stretch])? {
                return Ok(());
            }
        }
        Ok(())
    }

    /// Refines the schema that these stretches vote for. True if no more seeds are wanted.
    fn try_vote(&mut self, stretches: &[Stretch]) -> Result<bool, Error> {
        let votes = vote::above_chance(self.evaluator.problem, stretches, &mut self.evaluator.work);
        let grouping = self.assign(votes);
        let diagonals = stretches.iter().flat_map(Stretch::diagonals);
        self.refine(grouping, &self.corridor_over(diagonals));
        self.budget.report(self.evaluator.work)?;
        Ok(self.is_clear || self.best.is_proved() || self.evaluator.work > self.budget.share(50))
    }

    /// The band over these diagonals and those of the two corners, with room for drift.
    fn corridor_over(&self, diagonals: impl Iterator<Item = isize>) -> Corridor {
        let (rows, columns) =
            (self.evaluator.problem.left.len(), self.evaluator.problem.right.len());
        let corner = columns as isize - rows as isize;
        let (low, high) = diagonals
            .fold((corner.min(0), corner.max(0)), |(low, high), it| (it.min(low), it.max(high)));
        let drift = (rows.isqrt() + rows / 256) as isize;
        Corridor::new(rows, columns, |row| row as isize + low - drift..row as isize + high + drift)
    }

    fn assign(&mut self, votes: Vec<Vote>) -> Grouping {
        let limits = &self.evaluator.problem.limits;
        let rounds = if limits.pi.contains(&1) { 1 } else { 4 };
        self.evaluator.work += rounds * (500 + 40 * votes.len() as u64);
        assign(limits, votes, EXACT_SIZE).grouping
    }

    /// Aligns under the schema and reassigns from the aligned pairs, until that stops helping.
    fn refine(&mut self, mut grouping: Grouping, corridor: &Corridor) {
        let problem = self.evaluator.problem;
        let (mut previous, best_before) = (f64::INFINITY, self.best.cost);
        for _ in 0..ROUNDS {
            let path = self.evaluator.align(&grouping, Band::Along(corridor)).unwrap_or_default();
            let cost = path.cost() as f64;
            if cost >= previous {
                break;
            }
            previous = cost;
            let (left, right) = (&problem.left.symbols, &problem.right.symbols);
            let pairs = path.pairs().map(|(i, j)| Vote::one(left[i], right[j]));
            let votes = tally(problem.limits.sizes, left.len(), pairs);
            if cost < self.best.cost {
                self.best.offer(&grouping, cost);
                self.path = path;
            }
            if self.best.is_proved() {
                break;
            }
            let next = self.assign(votes);
            if next == grouping {
                break;
            }
            grouping = next;
        }
        if self.best.cost < best_before {
            self.is_clear = self.best.is_proved() || self.beats_chance();
        }
    }

    /// Whether the best cost lies further below that of the same schema on the right string
    /// reversed than the luckiest of all schemas would.
    fn beats_chance(&mut self) -> bool {
        let problem = self.evaluator.problem;
        let (rows, columns) = (problem.left.len(), problem.right.len());
        let drift = (8 + rows.isqrt()) as isize;
        let straight = Corridor::new(rows, columns, |row| {
            let column = (row as u64 * columns as u64 / rows as u64) as isize;
            column - drift..column + drift
        });
        let by_chance = self.evaluator.cost_reversed(&self.best.grouping, Band::Along(&straight));
        let luck = (problem.log_schemas() * rows.min(columns) as f64).sqrt();
        by_chance - self.best.cost > 0.5 * luck
    }

    /// Frees the best schema from its corridor, and refines it again if it then aligns better.
    fn settle(&mut self) {
        let (rows, columns) =
            (self.evaluator.problem.left.len(), self.evaluator.problem.right.len());
        while !self.best.is_proved() {
            let band = Band::Within(self.best.cost as usize - 1);
            let cost = self.evaluator.cost(&self.best.grouping, band);
            if cost >= self.best.cost {
                break;
            }
            self.best.cost = cost;
            self.path = self.evaluator.align(&self.best.grouping, band).unwrap_or_default();
            self.refine(
                self.best.grouping.clone(),
                &Corridor::around(&self.path, rows, columns, 32),
            );
            self.is_clear = self.beats_chance();
            if self.best.cost == cost {
                break;
            }
        }
    }
}
