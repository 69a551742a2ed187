//! Finds the schema that relates two strings, if there is one: guess where they line up, let the
//! symbols there vote, then alternate between aligning and reassigning.

mod scan;
mod shake;
mod soft;
mod stretch;
mod vote;

use stretch::{Stretch, Window};

use super::{Budget, Evaluator, Solution, Start};
use crate::assign::{Effort, Vote, assign};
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
    let (rows, columns) = (evaluator.problem.left.len(), evaluator.problem.right.len());
    let path = Alignment::default();
    let mut seeds = Seeds { evaluator, best, budget, rows, columns, path, by_chance: 0.0 };
    seeds.try_all()?;
    seeds.settle();
    let settled = seeds.best.cost;
    seeds.shake()?;
    if seeds.best.cost < settled {
        seeds.settle();
    }
    Ok(Start { is_clear: seeds.is_clear(), noise: seeds.noise(), path: Some(seeds.path) })
}

struct Seeds<'a, 'p> {
    evaluator: &'a mut Evaluator<'p>,
    best: &'a mut Solution,
    budget: Budget<'a>,
    rows: usize,
    columns: usize,
    /// The alignment of `best`.
    path: Alignment,
    /// What a schema like `best` costs on strings like these that are unrelated.
    by_chance: f64,
}

impl Seeds<'_, '_> {
    fn try_all(&mut self) -> Result<(), Error> {
        let problem = self.evaluator.problem;
        if self.rows == self.columns {
            // This ensures no more than the Hamming distance.
            let grouping = self.assign(super::evaluator::column_votes(problem));
            let corridor = self.corridor_over(&[]);
            self.refine(grouping, &corridor, 1);
            if self.is_clear() {
                self.refine(self.best.grouping.clone(), &corridor, ROUNDS);
                return Ok(());
            }
        }
        if problem.is_sparse() {
            self.try_frequencies();
        }
        self.try_guesses(stretch::guesses(problem, 0.2), 2)?;
        self.try_windows()?;
        if !self.is_done() {
            let offsets =
                scan::best_offsets(problem, self.budget.share(10), &mut self.evaluator.work);
            self.try_guesses(offsets.into_iter().map(|stretch| vec![stretch]).collect(), 4)?;
        }
        for width in [0.08, 0.4] {
            if !self.is_done() {
                self.try_guesses(stretch::guesses(problem, width), 2)?;
            }
        }
        Ok(())
    }

    /// Where symbols hardly repeat there is little to poll, but rare ones face rare ones.
    fn try_frequencies(&mut self) {
        let problem = self.evaluator.problem;
        let mut classes = Grouping::apart(problem.limits.sizes);
        let last = classes.label_count() as u32 - 1;
        for (side, shape) in problem.shapes().into_iter().enumerate() {
            for &(symbol, count) in &shape.by_frequency {
                classes.side_mut(side)[symbol as usize] = last.min((2 * count - 1).ilog2());
            }
        }
        let corridor = self.corridor_over(&[]);
        let path = self.align(&classes, Band::Along(&corridor));
        let votes = vote::along(problem, &path, &mut self.evaluator.work);
        let grouping = self.assign(votes);
        self.refine(grouping, &corridor, ROUNDS);
    }

    fn is_done(&self) -> bool {
        let is_one_to_one = self.evaluator.problem.limits.is_one_to_one();
        self.is_clear()
            || self.evaluator.work > self.budget.share(if is_one_to_one { 20 } else { 35 })
    }

    fn try_windows(&mut self) -> Result<(), Error> {
        let problem = self.evaluator.problem;
        if problem.limits.sizes.iter().any(|size| *size > soft::MOST_SYMBOLS) {
            return Ok(());
        }
        for window in stretch::windows(problem) {
            // Larger blocks can be half right, and so beat chance clearly without being the best.
            let is_sure = self.clarity() > if problem.limits.is_one_to_one() { 1.0 } else { 1.8 };
            let work = self.evaluator.work + soft::work(problem, &window);
            if is_sure || work > self.budget.share(50) {
                break;
            }
            self.evaluator.work = work;
            let grouping = self.assign(soft::votes(problem, &window));
            self.refine(grouping, &self.corridor_over(&[]), ROUNDS);
            self.budget.report(self.evaluator.work)?;
        }
        Ok(())
    }

    /// Refines what the guesses vote for, taking the `most` that are most decided.
    fn try_guesses(&mut self, guesses: Vec<Vec<Stretch>>, most: usize) -> Result<(), Error> {
        let Evaluator { problem, work, .. } = self.evaluator;
        let mut polls: Vec<_> =
            guesses.iter().map(|it| (vote::poll(problem, it, work), it)).collect();
        polls.sort_by(|a, b| b.0.strength.total_cmp(&a.0.strength));
        for (poll, stretches) in polls.into_iter().take(most) {
            let grouping = self.assign(poll.votes);
            self.refine(grouping, &self.corridor_over(stretches), ROUNDS);
            self.budget.report(self.evaluator.work)?;
            if self.is_done() {
                break;
            }
        }
        Ok(())
    }

    /// The band over these stretches and the table's two corners, with room for drift.
    fn corridor_over(&self, stretches: &[Stretch]) -> Corridor {
        let corner = self.columns as isize - self.rows as isize;
        let diagonals = || stretches.iter().flat_map(Stretch::diagonals);
        let drift = (self.rows.isqrt() + self.rows / 256) as isize;
        let low = diagonals().fold(corner.min(0), isize::min) - drift;
        let high = diagonals().fold(corner.max(0), isize::max) + drift;
        Corridor::new(self.rows, self.columns, |row| row as isize + low..row as isize + high)
    }

    fn assign(&mut self, votes: Vec<Vote>) -> Grouping {
        let mut effort = Effort::up_to(EXACT_SIZE);
        let grouping = assign(&self.evaluator.problem.limits, votes, &mut effort).grouping;
        self.evaluator.work += effort.work;
        grouping
    }

    fn align(&mut self, grouping: &Grouping, band: Band) -> Alignment {
        self.evaluator.align(grouping, band).unwrap_or_default()
    }

    fn offer(&mut self, grouping: &Grouping, path: &Alignment) {
        if self.best.offer(grouping, path.cost() as f64) {
            self.path.clone_from(path);
        }
    }

    /// Aligns under the schema and reassigns from the alignment, until that stops helping.
    fn refine(&mut self, mut grouping: Grouping, corridor: &Corridor, rounds: usize) {
        let (mut previous, best_before) = (usize::MAX, self.best.cost);
        for round in 1.. {
            let path = self.align(&grouping, Band::Along(corridor));
            self.offer(&grouping, &path);
            if path.cost() >= previous || round == rounds || self.best.is_proved() {
                break;
            }
            previous = path.cost();
            let votes = vote::along(self.evaluator.problem, &path, &mut self.evaluator.work);
            let next = self.assign(votes);
            if next == grouping {
                break;
            }
            grouping = next;
        }
        if self.best.cost < best_before && !self.best.is_proved() {
            self.measure_chance();
        }
    }

    /// Reversing one string keeps its frequencies and its runs, and breaks any relation.
    fn measure_chance(&mut self) {
        let drift = (8 + self.rows.isqrt()) as isize;
        let straight = Corridor::new(self.rows, self.columns, |row| {
            let column = (row as u64 * self.columns as u64 / self.rows as u64) as isize;
            column - drift..column + drift
        });
        self.by_chance = self.evaluator.cost_reversed(&self.best.grouping, Band::Along(&straight));
    }

    /// How far `best` lies below chance, as a multiple of what no lucky schema reaches. On random
    /// strings the luckiest of all schemas gets to about 0.6.
    fn clarity(&self) -> f64 {
        if self.best.is_proved() {
            return f64::INFINITY;
        }
        let luck = 0.7 + 0.5 * self.evaluator.problem.log_schemas().sqrt();
        let luck = luck * (self.rows.min(self.columns) as f64).sqrt();
        // Where symbols hardly repeat that is out of reach, and little noise has to do.
        ((self.by_chance - self.best.cost) / luck).max((1.0 - self.noise()) / 0.85)
    }

    fn is_clear(&self) -> bool {
        self.clarity() > 1.0
    }

    /// From 0 for a cost that only the lengths explain, to 1 for one as high as chance.
    fn noise(&self) -> f64 {
        let gaps = self.rows.abs_diff(self.columns) as f64;
        ((self.best.cost - gaps) / (self.by_chance - gaps).max(1.0)).min(1.0)
    }

    /// Frees the best schema from its corridor, and refines it again if it then aligns better.
    fn settle(&mut self) {
        while !self.best.is_proved() {
            let grouping = self.best.grouping.clone();
            let cost = self.evaluator.cost(&grouping, Band::Within(self.best.cost as usize - 1));
            if cost >= self.best.cost {
                break;
            }
            self.path = self.align(&grouping, Band::Within(cost as usize));
            self.best.cost = cost;
            let corridor = Corridor::around(&self.path, self.rows, self.columns, 32);
            self.refine(grouping, &corridor, ROUNDS);
            if self.best.cost == cost {
                break;
            }
        }
    }
}
