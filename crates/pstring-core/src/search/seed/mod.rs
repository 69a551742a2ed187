//! Finds the schema that relates two strings, if there is one: guess where they line up, let the
//! symbols there vote, then alternate between aligning and reassigning.

mod hmm;
mod perturb;
mod significance;
mod vote;

use super::budget::share;
use super::{Budget, Evaluator, Solution, Stop};
use crate::assign::{Effort, Vote, assign};
use crate::grouping::Grouping;
use crate::kernel::{Band, Corridor};
use crate::{Alignment, Profile, Repeats, work};

/// Larger assignments go to the heaviest pairs first, which later rounds make up for.
const EXACT_SIZE: u64 = 1 << 16;
/// From this length on the corners are tried first.
const LONG: usize = 768;
const MOST_CORNER_ROWS: usize = 1 << 14;
/// The most rounds of aligning and reassigning from one start.
const ROUNDS: usize = 12;

/// Sets `best` to the best schema of all the seeds, at its exact cost. Returns its alignment, and
/// whether it fits far better than chance could make it.
pub(super) fn search(
    evaluator: &mut Evaluator,
    best: &mut Solution,
    budget: Budget,
) -> Result<(Alignment, bool), Stop> {
    let mut seeds = Seeds::new(evaluator, best, budget);
    seeds.try_all()?;
    seeds.settle()?;
    let settled = seeds.best.cost;
    seeds.perturb()?;
    if seeds.best.cost < settled {
        seeds.settle()?;
    }
    let is_clear = seeds.is_clear();
    Ok((seeds.path, is_clear))
}

/// Sets `best` from the quick seeds alone, at a cost that may be a little too high.
pub(super) fn first(evaluator: &mut Evaluator, best: &mut Solution, budget: Budget) {
    let mut seeds = Seeds::new(evaluator, best, budget);
    seeds.try_repeats(&[1]);
    seeds.try_frequencies();
}

struct Seeds<'a, 'p> {
    evaluator: &'a mut Evaluator<'p>,
    best: &'a mut Solution,
    budget: Budget,
    rows: usize,
    columns: usize,
    /// The alignment of `best`.
    path: Alignment,
    /// What a schema like `best` costs on strings like these that are unrelated.
    by_chance: f64,
}

impl<'a, 'p> Seeds<'a, 'p> {
    fn new(evaluator: &'a mut Evaluator<'p>, best: &'a mut Solution, budget: Budget) -> Self {
        let [rows, columns] = evaluator.problem.shapes().map(|shape| shape.len());
        Self { evaluator, best, budget, rows, columns, path: Alignment::default(), by_chance: 0.0 }
    }

    fn try_all(&mut self) -> Result<(), Stop> {
        if self.rows == self.columns {
            // This ensures no more than the Hamming distance.
            let grouping = self.assign(super::evaluator::column_votes(self.evaluator.problem));
            let corridor = self.corridor_over(&[]);
            self.refine(grouping, &corridor, 1);
            if self.is_clear() {
                self.refine(self.best.grouping.clone(), &corridor, ROUNDS);
                return Ok(());
            }
        }
        if self.rows >= LONG {
            self.try_corners();
        }
        if !self.is_sure() {
            self.try_repeats(&[0, 1]);
        }
        self.budget.report(self.evaluator)?;
        self.try_frequencies();
        self.try_hmm()
    }

    /// Most related strings start or end together, and for long ones that is far quicker to try.
    fn try_corners(&mut self) {
        let problem = self.evaluator.problem;
        // This many rows show most symbols often enough.
        let length =
            (16 * problem.left.alphabet_len()).clamp(LONG, MOST_CORNER_ROWS).min(self.rows / 2);
        let ends =
            (0..length).flat_map(|at| [(at, at), (self.rows - 1 - at, self.columns - 1 - at)]);
        // Edits drift by about the square root of the length.
        let votes = vote::near(
            problem,
            &Vec::from_iter(ends),
            length.isqrt() / 5,
            &mut self.evaluator.work,
        );
        let grouping = self.assign(votes);
        self.refine(grouping, &self.corridor_over(&[]), ROUNDS);
    }

    /// Lets the symbols vote that lie within each of `radii` of where the repeats line up.
    fn try_repeats(&mut self, radii: &[usize]) {
        let problem = self.evaluator.problem;
        let [left, right] = problem.shapes().map(Repeats::of);
        let mut profile = Profile::new(&left);
        let cells = profile.path(&right);
        let area = profile.len() as u64 * self.columns as u64;
        self.evaluator.work += work::repeats(self.rows + self.columns, area);
        let corridor = self.corridor_over(&cells);
        for &radius in radii {
            let votes = vote::near(problem, &cells, radius, &mut self.evaluator.work);
            let grouping = self.assign(votes);
            self.refine(grouping, &corridor, ROUNDS);
            if self.is_clear() {
                break;
            }
        }
    }

    /// Where symbols hardly repeat there is little to count, but rare ones face rare ones.
    fn try_frequencies(&mut self) {
        let problem = self.evaluator.problem;
        if !problem.is_sparse() || self.best.is_proved() {
            return;
        }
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

    fn try_hmm(&mut self) -> Result<(), Stop> {
        let problem = self.evaluator.problem;
        for window in hmm::windows(problem) {
            let work = self.evaluator.work + hmm::work(problem, &window);
            if self.is_sure() || work > self.budget.share(share::HMM_UNTIL) {
                break;
            }
            self.evaluator.work = work;
            let grouping = self.assign(hmm::votes(problem, &window));
            self.refine(grouping, &self.corridor_over(&[]), ROUNDS);
            self.budget.report(self.evaluator)?;
        }
        Ok(())
    }

    /// The band over these cells and the table's two corners, with room for drift.
    fn corridor_over(&self, cells: &[(usize, usize)]) -> Corridor {
        let corner = self.columns as isize - self.rows as isize;
        let diagonals = || cells.iter().map(|&(row, column)| column as isize - row as isize);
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
            let is_over = self.best.is_proved() || self.evaluator.watch.check().is_err();
            if path.cost() >= previous || round == rounds || is_over {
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

    /// Frees the best schema from its corridor, and refines it again if it then aligns better.
    fn settle(&mut self) -> Result<(), Stop> {
        while !self.best.is_proved() {
            let grouping = self.best.grouping.clone();
            let cost = self.evaluator.cost(&grouping, Band::Within(self.best.cost as usize - 1));
            self.evaluator.watch.stopped()?;
            if cost >= self.best.cost {
                break;
            }
            self.path = self.align(&grouping, Band::Within(cost as usize));
            self.best.cost = cost;
            self.evaluator.watch.stopped()?;
            let corridor = Corridor::around(&self.path, self.rows, self.columns, 32);
            self.refine(grouping, &corridor, ROUNDS);
            if self.best.cost == cost {
                break;
            }
        }
        Ok(())
    }
}
