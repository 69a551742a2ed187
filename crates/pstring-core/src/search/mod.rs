//! The search for the best schema: seeds, simulated annealing, and branch and bound.
//! `docs/methods/strings.md` in the repository describes the method.

mod anneal;
mod budget;
mod change;
mod counting;
mod evaluator;
mod problem;
mod proof;
mod seed;
mod stages;
mod watch;

use budget::{Budget, share};
pub(crate) use counting::{chance_cost, lower_bound};
use evaluator::Evaluator;
pub(crate) use problem::Problem;
use stages::Search;
use watch::Stop;
pub(crate) use watch::Watch;

use crate::grouping::Grouping;
use crate::kernel::Band;
use crate::{Alignment, Cancelled, Error, Options, Progress, Symbol};

pub(crate) struct Plan<'a> {
    pub effort: f64,
    pub exact: bool,
    pub watch: Watch<'a>,
}

impl<'a> Plan<'a> {
    pub fn new<T>(options: &Options<T>, progress: Progress<'a>) -> Self {
        let watch = Watch::new(progress, options.time_limit);
        Self { effort: options.effort, exact: options.seeks_proof(), watch }
    }
}

/// A schema with its cost, and what is proved about all the others.
#[derive(Clone)]
pub(crate) struct Solution {
    pub grouping: Grouping,
    pub cost: f64,
    pub lower_bound: f64,
}

impl Solution {
    /// The empty schema, which is not costed yet.
    fn unsolved(problem: &Problem) -> Self {
        let grouping = Grouping::apart(problem.limits.sizes);
        Self { grouping, cost: f64::INFINITY, lower_bound: lower_bound(problem) }
    }

    fn is_proved(&self) -> bool {
        self.cost <= self.lower_bound
    }

    /// Takes the grouping if it costs less than the present one, and tells whether it did.
    fn offer(&mut self, grouping: &Grouping, cost: f64) -> bool {
        let is_better = cost < self.cost;
        if is_better {
            self.grouping.clone_from(grouping);
            self.cost = cost;
        }
        is_better
    }
}

/// The best schema that the plan finds, and its alignment if that was found along the way.
pub(crate) fn solve(
    problem: &Problem,
    plan: &Plan,
) -> Result<(Solution, Option<Alignment>), Error> {
    if let Some(grouping) = exact_renaming(problem) {
        return Ok((Solution { grouping, cost: 0.0, lower_bound: 0.0 }, None));
    }
    let mut best = Solution::unsolved(problem);
    if problem.limits.leaves_no_choice() {
        let watch = plan.watch.without_deadline();
        let cost = Evaluator::new(problem, &watch).cost(&best.grouping, Band::FULL);
        return checked(Solution { cost, lower_bound: cost, ..best }, None, &watch);
    }
    let budget = Budget::new(problem, plan.effort);
    let is_tiny = problem.right.len() <= share::TINY;
    let share = if is_tiny { share::SCRIPTS_IF_TINY } else { share::SCRIPTS };
    let spent = proof::by_script(problem, &mut best, budget.share(share), &plan.watch);
    if best.is_proved() {
        return Ok((best, None));
    }
    let mut search = Search::new(problem, plan, best, budget);
    search.evaluator.work = spent;
    let outcome = search.run();
    search.finish(outcome)
}

/// Improves and proves a schema that the caller has found in its own way, with about this many
/// computations of the metric, and with as many as it takes if the plan is exact.
pub(crate) fn resume(
    problem: &Problem,
    best: Solution,
    computations: u64,
    plan: &Plan,
) -> Result<Solution, Error> {
    let work = computations.saturating_mul(problem.call()) / 2;
    let mut search = Search::new(problem, plan, best, Budget { work, effort: plan.effort });
    let outcome = search.resume();
    Ok(search.finish(outcome)?.0)
}

/// The edit or LCS cost that the first seed alone reaches. Related strings get most of the way.
pub(crate) fn first_seed_cost(problem: &Problem, watch: &Watch) -> Result<f64, Cancelled> {
    let (mut evaluator, mut best) = (Evaluator::new(problem, watch), Solution::unsolved(problem));
    if problem.limits.leaves_no_choice() {
        best.cost = evaluator.cost(&best.grouping, Band::FULL);
    } else {
        seed::first(&mut evaluator, &mut best, Budget::new(problem, 1.0));
    }
    watch.cancelled().map(|()| best.cost)
}

/// About how much work the default search does on unrelated strings.
pub(crate) fn whole_budget(problem: &Problem, effort: f64) -> u64 {
    Budget::new(problem, effort).work
}

/// The alignment that a solution's cost comes from.
pub(crate) fn alignment(
    problem: &Problem,
    solution: &Solution,
    plan: &Plan,
) -> Result<Option<Alignment>, Error> {
    let watch = plan.watch.without_deadline();
    let band = Band::Within(solution.cost as usize);
    let alignment = Evaluator::new(problem, &watch).align(&solution.grouping, band);
    watch.cancelled()?;
    Ok(alignment)
}

/// Shapes number their symbols by first appearance, so an exact renaming is an equal shape.
fn exact_renaming(problem: &Problem) -> Option<Grouping> {
    let Problem { limits, left, right, builtin, .. } = problem;
    let is_free = builtin.is_some() && limits.is_plain() && !limits.leaves_no_choice();
    let pairs = (0..left.alphabet_len() as Symbol).map(|symbol| (symbol, symbol));
    (is_free && left.symbols == right.symbols).then(|| Grouping::joining(limits, pairs))
}

/// A sweep that was cancelled leaves a cost that means nothing, so no result gets past this.
fn checked(
    best: Solution,
    path: Option<Alignment>,
    watch: &Watch,
) -> Result<(Solution, Option<Alignment>), Error> {
    watch.cancelled()?;
    if best.cost.is_nan() { Err(Error::NotANumber) } else { Ok((best, path)) }
}
