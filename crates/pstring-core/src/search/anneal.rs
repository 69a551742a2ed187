//! Simulated annealing over schemas, with a neighbour in each vector lane.

use fastrand::Rng;

use super::change::{Change, below};
use super::{Budget, Evaluator, Solution, Stop};
use crate::grouping::Grouping;
use crate::kernel::{Band, Corridor, LANES};
use crate::limits::{LEFT, RIGHT};
use crate::{Alignment, Step, Symbol, work};

/// Moves that are taken before the alignment is found again.
const MOVES_A_PATH: usize = 6;
/// Ends the run sooner on long strings, where the budget would try every move many times.
const MOVES_A_PAIR: f64 = 400.0;
/// The first and the last temperature, as multiples of how far a move shifts the cost.
const HOTTEST: f64 = 0.9;
const COLDEST: f64 = 0.4;

/// Searches widely for up to `work`, when no schema stands out.
pub(super) fn explore(
    evaluator: &mut Evaluator,
    best: &mut Solution,
    path: Option<&Alignment>,
    work: u64,
    budget: Budget,
) -> Result<(), Stop> {
    if best.is_proved() || work == 0 {
        return Ok(());
    }
    let problem = evaluator.problem;
    let [lefts, rights] = problem.limits.sizes.map(|size| size as f64);
    // How far a move shifts the cost was measured on random strings.
    let spread = match problem.builtin {
        Some(crate::Jaccard) | None => best.cost.min(f64::MAX) / (5.0 * lefts.min(rights)),
        _ => libm::pow((problem.left.len() as f64).sqrt() / lefts.min(rights), 0.75),
    };
    let blocks = problem.limits.pi[LEFT].max(problem.limits.pi[RIGHT]).min(3) as f64;
    let most_rounds = budget.effort * MOVES_A_PAIR * lefts * rights * blocks / LANES as f64;
    let (started, cost_before) = (evaluator.work, best.cost);
    let mut walk = Walk::new(evaluator, best, path);
    let mut reported = 0;
    for round in 0u32.. {
        let spent = (walk.evaluator.work - started) as f64 / work as f64;
        let done = spent.max(f64::from(round) / most_rounds);
        if done >= 1.0 || best.is_proved() {
            break;
        }
        if walk.step(spread * (HOTTEST + done * (COLDEST - HOTTEST))) {
            best.offer(&walk.current, walk.cost);
        }
        if walk.evaluator.work >= reported + work::BETWEEN_REPORTS {
            reported = walk.evaluator.work;
            budget.report(walk.evaluator)?;
        }
    }
    if best.cost < cost_before && problem.edits().is_some() {
        // An alignment outside the corridor may be cheaper still.
        best.cost = evaluator.cost(&best.grouping, Band::Within(best.cost as usize));
    }
    evaluator.watch.stopped()
}

struct Walk<'a, 'p> {
    evaluator: &'a mut Evaluator<'p>,
    rng: Rng,
    current: Grouping,
    cost: f64,
    neighbours: [Grouping; LANES],
    /// Keeps an evaluation linear in the length.
    corridor: Option<Corridor>,
    /// Positions where the alignment has no match, near which new matches are tried.
    misses: Vec<(usize, usize)>,
    /// How many matches each symbol has in the alignment.
    matches: [Vec<u32>; 2],
    moves_on_path: usize,
}

impl<'a, 'p> Walk<'a, 'p> {
    fn new(evaluator: &'a mut Evaluator<'p>, from: &Solution, path: Option<&Alignment>) -> Self {
        let mut walk = Self {
            matches: evaluator.problem.limits.sizes.map(|size| vec![0; size]),
            evaluator,
            rng: Rng::with_seed(0),
            current: from.grouping.clone(),
            cost: from.cost,
            neighbours: std::array::from_fn(|_| from.grouping.clone()),
            corridor: None,
            misses: Vec::new(),
            moves_on_path: 0,
        };
        path.into_iter().for_each(|path| walk.follow(path));
        walk
    }

    fn follow(&mut self, path: &Alignment) {
        let [left, right] = self.evaluator.problem.shapes();
        let radius = (4 + left.len().isqrt() / 2).min(32);
        self.corridor = Some(Corridor::around(path, left.len(), right.len(), radius));
        self.misses.clear();
        self.matches.iter_mut().for_each(|matches| matches.fill(0));
        for (step, i, j) in path.walk() {
            if step == Step::Match {
                self.matches[LEFT][left.symbols[i] as usize] += 1;
                self.matches[RIGHT][right.symbols[j] as usize] += 1;
            } else {
                self.misses.push((i, j));
            }
        }
        self.evaluator.work += work::follow(path.steps().len());
        self.moves_on_path = 0;
    }

    /// Tries a neighbour in each lane, and tells whether it moved to one.
    fn step(&mut self, temperature: f64) -> bool {
        let problem = self.evaluator.problem;
        for lane in 0..LANES {
            // Of a few pairs, try the one whose symbols have the fewest matches to lose.
            let pairs = [(); 3].map(|()| self.unmatched_pair());
            let at_stake = |[a, b]: &[Symbol; 2]| {
                self.matches[LEFT][*a as usize] + self.matches[RIGHT][*b as usize]
            };
            let pair = pairs.into_iter().min_by_key(at_stake).unwrap_or_default();
            let grouping = &mut self.neighbours[lane];
            grouping.clone_from(&self.current);
            let mut change = Change { grouping, limits: &problem.limits, rng: &mut self.rng };
            change.towards(pair, problem.metric.is_monotone());
        }
        self.evaluator.work += work::neighbours(self.current.label_count());
        let band = self.corridor.as_ref().map_or(Band::FULL, Band::Along);
        let costs = self.evaluator.costs(&self.neighbours, band);
        let (mut chosen, mut lowest) = (None, self.cost);
        for (lane, cost) in costs.into_iter().enumerate() {
            if cost <= lowest + 8.0 * temperature {
                let noisy = cost + temperature * libm::log(1.0 - self.rng.f64());
                if noisy <= lowest {
                    (chosen, lowest) = (Some(lane), noisy);
                }
            }
        }
        let Some(lane) = chosen else { return false };
        std::mem::swap(&mut self.current, &mut self.neighbours[lane]);
        self.cost = costs[lane];
        self.moves_on_path += 1;
        if self.moves_on_path >= MOVES_A_PATH
            && let Some(path) = self.evaluator.align(&self.current, band)
        {
            self.follow(&path);
        }
        true
    }

    /// Two symbols that lie close together but do not match, or now and then any two.
    fn unmatched_pair(&mut self) -> [Symbol; 2] {
        let problem = self.evaluator.problem;
        let mut pair = [0, 0];
        for _ in 0..8 {
            pair = if self.misses.is_empty() || below(&mut self.rng, 8) == 0 {
                problem.limits.sizes.map(|size| below(&mut self.rng, size) as Symbol)
            } else {
                let (i, j) = self.misses[below(&mut self.rng, self.misses.len())];
                let reach = if problem.edits().is_some() { below(&mut self.rng, 4) } else { 0 };
                let j = (j + below(&mut self.rng, 2 * reach + 1)).saturating_sub(reach);
                let at = |symbols: &[Symbol], index: usize| symbols[index.min(symbols.len() - 1)];
                [at(&problem.left.symbols, i), at(&problem.right.symbols, j)]
            };
            if !self.current.joins(pair[0], pair[1]) && problem.limits.is_open(pair[0], pair[1]) {
                break;
            }
        }
        pair
    }
}
