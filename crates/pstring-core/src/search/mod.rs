//! The search for the best schema. `docs/search.md` in the repository describes the method.

mod anneal;
mod counting;
mod evaluator;
mod problem;
mod proof;
mod seed;

use std::time::{Duration, Instant};

pub(crate) use counting::lower_bound;
use evaluator::Evaluator;
pub(crate) use problem::Problem;

use crate::assign::assign;
use crate::grouping::Grouping;
use crate::kernel::Band;
use crate::{Alignment, Builtin, Error};

/// The budget at effort 1, in plain computations of the metric ([`Problem::call`]).
const CALLS: u64 = 1_500;
/// The budget of long strings, for which so many calls would take minutes.
const MOST_WORK: u64 = 2_000_000_000;

pub(crate) struct Plan<'a> {
    pub effort: f64,
    pub exact: bool,
    pub time_limit: Option<Duration>,
    pub progress: &'a (dyn Fn(u64, u64) -> bool + Sync),
}

/// A schema with its cost, and what is proved about all the others.
#[derive(Clone)]
pub(crate) struct Solution {
    pub grouping: Grouping,
    pub cost: f64,
    pub lower_bound: f64,
}

impl Solution {
    fn is_proved(&self) -> bool {
        self.cost <= self.lower_bound
    }

    /// Takes the grouping if it costs less than the present one.
    fn offer(&mut self, grouping: &Grouping, cost: f64) {
        if cost < self.cost {
            self.grouping.clone_from(grouping);
            self.cost = cost;
        }
    }
}

/// How much work a search may do, and whom it tells.
#[derive(Clone, Copy)]
struct Budget<'a> {
    work: u64,
    progress: &'a (dyn Fn(u64, u64) -> bool + Sync),
}

impl Budget<'_> {
    /// The work in this many hundredths of the budget.
    fn share(&self, percent: u64) -> u64 {
        self.work / 100 * percent
    }

    fn report(&self, done: u64) -> Result<(), Error> {
        if (self.progress)(done.min(self.work), self.work) { Ok(()) } else { Err(Error::Cancelled) }
    }
}

pub(crate) fn solve(problem: &Problem, plan: &Plan) -> Result<Solution, Error> {
    let deadline = plan.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let work = (CALLS * problem.call()).min(MOST_WORK) as f64 * plan.effort;
    let budget = Budget { work: work.min(1e18) as u64, progress: plan.progress };
    let grouping = Grouping::apart(problem.limits.sizes);
    let mut best = Solution { grouping, cost: f64::INFINITY, lower_bound: lower_bound(problem) };
    if problem.limits.leaves_no_choice() {
        let cost = Evaluator::new(problem).cost(&best.grouping, Band::FULL);
        return Ok(Solution { cost, lower_bound: cost, ..best });
    }
    proof::by_script(problem, &mut best, budget.share(30));
    if best.is_proved() {
        return Ok(best);
    }
    let mut evaluator = Evaluator::new(problem);
    let start = first_schema(&mut evaluator, &mut best, budget, plan.exact)?;
    improve(&mut evaluator, &mut best, &start, budget)?;
    if plan.exact && !best.is_proved() {
        proof::in_parallel(&evaluator, &mut best, deadline, plan.progress)?;
    }
    Ok(best)
}

/// The alignment that a solution's cost comes from.
pub(crate) fn alignment(problem: &Problem, solution: &Solution) -> Option<Alignment> {
    Evaluator::new(problem).align(&solution.grouping, Band::Within(solution.cost as usize))
}

/// What finding the first schema has shown.
#[derive(Default)]
struct Start {
    /// Where the strings line up, if their order matters.
    path: Option<Alignment>,
    /// Whether the schema fits far better than chance could make it.
    is_clear: bool,
}

/// Sets `best` from a closed form where there is one, and else from the edit distance's seeds.
fn first_schema(
    evaluator: &mut Evaluator,
    best: &mut Solution,
    budget: Budget,
    exact: bool,
) -> Result<Start, Error> {
    let problem = evaluator.problem;
    match problem.builtin {
        Some(Builtin::Jaccard) => {
            best.grouping = counting::cover(&problem.limits);
            best.cost = evaluator.cost(&best.grouping, Band::FULL);
            Ok(Start::default())
        }
        Some(Builtin::Hamming) => {
            let exact_size = if exact { 1 << 36 } else { 1 << 27 };
            let found = assign(&problem.limits, evaluator::column_votes(problem), exact_size);
            best.cost = evaluator.cost(&found.grouping, Band::FULL);
            best.lower_bound = if found.is_best { best.cost } else { best.lower_bound };
            best.grouping = found.grouping;
            Ok(Start { path: evaluator.align(&best.grouping, Band::FULL), is_clear: false })
        }
        Some(Builtin::Edit) => seed::search(evaluator, best, budget),
        Some(Builtin::Lcs) | None => {
            let as_edit = problem.under_edit();
            let mut guide = Evaluator::new(&as_edit);
            let mut found = Solution { lower_bound: lower_bound(&as_edit), ..best.clone() };
            let start = seed::search(&mut guide, &mut found, budget)?;
            evaluator.work += guide.work;
            (best.cost, best.grouping) =
                (evaluator.cost(&found.grouping, Band::FULL), found.grouping);
            // What is clear for the edit distance may mean nothing to a user's metric.
            Ok(Start { is_clear: start.is_clear && problem.builtin.is_some(), ..start })
        }
    }
}

/// Spends the rest of the budget on better schemas and on a proof, or a little of it if the
/// answer is clear.
fn improve(
    evaluator: &mut Evaluator,
    best: &mut Solution,
    start: &Start,
    budget: Budget,
) -> Result<(), Error> {
    let problem = evaluator.problem;
    let path = start.path.as_ref();
    if start.is_clear {
        let share = if problem.limits.pi == [1, 1] { 4 } else { 25 };
        anneal::polish(evaluator, best, path, budget.share(share), budget)?;
        proof::within(evaluator, best, budget.share(2));
        return Ok(());
    }
    let every_schema = libm::exp(problem.log_schemas()) * problem.call() as f64 / 4.0;
    if every_schema < budget.work as f64 {
        proof::within(evaluator, best, budget.share(60));
    }
    let left_over = budget.share(95).saturating_sub(evaluator.work);
    anneal::explore(evaluator, best, path, left_over, budget)?;
    proof::within(evaluator, best, budget.share(5));
    Ok(())
}
