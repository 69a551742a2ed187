//! Iterated local search, which gets the rare symbols right. A wrong match of theirs bends the
//! alignment, which then votes for it again; so let a random few match each other freely, align,
//! and reassign.

use fastrand::Rng;

use super::{Seeds, vote};
use crate::assign::{Vote, anneal_blocks};
use crate::grouping::{Grouping, Label};
use crate::kernel::{Band, Corridor};
use crate::limits::{LEFT, RIGHT};
use crate::search::Stop;
use crate::search::budget::share;
use crate::{Alignment, Step, work};

/// Annealing moves one symbol at a time, which gets nowhere among more than this.
const LARGE_ALPHABET: usize = 64;
/// The terms of the [patience](Seeds::patience).
const LEAST_ROUNDS: f64 = 2.0;
const ROUNDS_IF_SPARSE: f64 = 50.0;
const ROUNDS_IF_NOISY: f64 = 300.0;
/// The co-clustering's moves for each symbol, and its first temperature.
const MOVES: usize = 32;
const HOTTEST: f32 = 0.8 * vote::WHOLE as f32;

impl Seeds<'_, '_> {
    pub(super) fn perturb(&mut self) -> Result<(), Stop> {
        let problem = self.evaluator.problem;
        let is_large = problem.left.alphabet_len() > LARGE_ALPHABET;
        let share = match (self.is_clear() || is_large, problem.limits.is_one_to_one()) {
            (true, _) => share::PERTURBATION,
            (false, true) => share::PERTURBATION_BEFORE_ANNEALING,
            (false, false) => share::PERTURBATION_OF_BLOCKS_BEFORE_ANNEALING,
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
            let next = self.reassign(votes, &current, &mut rng);
            failures += 1;
            if next != current {
                let next_path = self.align(&next, Band::Along(&corridor));
                failures = if next_path.cost() < self.path.cost() { 0 } else { failures };
                // A step sideways gets past schemas that no single round can improve.
                if next_path.cost() <= self.path.cost() {
                    self.offer(&next, &next_path);
                    (current, path) = (next, next_path);
                }
            }
            self.budget.report(self.evaluator)?;
        }
        Ok(())
    }

    /// With either pi at 1 the best schema for the votes is an assignment. Larger blocks are
    /// NP-hard, so they mostly carry on from the `current` ones, and always where votes are few.
    fn reassign(&mut self, votes: Vec<Vote>, current: &Grouping, rng: &mut Rng) -> Grouping {
        let limits = &self.evaluator.problem.limits;
        if limits.pi.contains(&1) || rng.f64() > 0.5 + self.sparsity() {
            return self.assign(votes);
        }
        let symbols = current.label_count();
        let moves = MOVES * symbols;
        self.evaluator.work += work::co_clustering(moves, symbols, votes.len());
        anneal_blocks(limits, votes, current.clone(), (moves, HOTTEST), rng)
    }

    /// The pairs of a full schema for each symbol of the string, and at most 1.
    fn sparsity(&self) -> f64 {
        let limits = &self.evaluator.problem.limits;
        (limits.sizes[LEFT] * limits.pi[RIGHT]).min(self.rows) as f64 / self.rows as f64
    }

    /// How many rounds in a row may fail: more where each pair of the schema is seen only once or
    /// twice, more for a noisy pair, and fewer for a very clear one.
    fn patience(&self) -> usize {
        let is_one_to_one = self.evaluator.problem.limits.is_one_to_one();
        let if_noisy = if is_one_to_one { ROUNDS_IF_NOISY } else { 3.0 * ROUNDS_IF_NOISY };
        let (sparsity, noise) = (self.sparsity(), self.noise());
        let rounds = LEAST_ROUNDS
            + ROUNDS_IF_SPARSE * sparsity * sparsity
            + if_noisy * noise * noise / self.excess().max(2.0);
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
