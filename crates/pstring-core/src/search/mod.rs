//! The search for the best schema. `docs/search.md` in the repository describes the method.

mod anneal;
mod budget;
mod change;
mod counting;
mod evaluator;
mod problem;
mod proof;
mod resume;
mod seed;

use std::time::{Duration, Instant};

use budget::{Budget, LEAST_WORK};
pub(crate) use counting::lower_bound;
use evaluator::Evaluator;
pub(crate) use problem::Problem;
pub(crate) use resume::resume;

use crate::Progress;
use crate::assign::{EXACT_SIZE, Effort, assign};
use crate::grouping::Grouping;
use crate::kernel::Band;
use crate::{Alignment, Builtin, Error, Options, Symbol};

/// Trying every schema comes first if it takes less work than this, which the seeds would take.
const SEEDS_WORK: u64 = 60_000;

pub(crate) struct Plan<'a> {
    pub effort: f64,
    pub exact: bool,
    pub time_limit: Option<Duration>,
    pub progress: Progress<'a>,
}

impl<'a> Plan<'a> {
    pub fn new<T>(options: &Options<T>, progress: Progress<'a>) -> Self {
        let &Options { effort, time_limit, .. } = options;
        Self { effort, exact: options.seeks_proof(), time_limit, progress }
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
    let deadline = plan.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let budget = Budget::new(problem, plan);
    let grouping = Grouping::apart(problem.limits.sizes);
    let mut best = Solution { grouping, cost: f64::INFINITY, lower_bound: 0.0 };
    if problem.limits.leaves_no_choice() {
        let cost = Evaluator::new(problem).cost(&best.grouping, Band::FULL);
        if cost.is_nan() {
            return Err(Error::NotANumber);
        }
        return Ok((Solution { cost, lower_bound: cost, ..best }, None));
    }
    // Shapes number their symbols by first appearance, so an exact renaming is an equal shape.
    let is_renaming = problem.limits.is_plain() && problem.left.symbols == problem.right.symbols;
    if is_renaming && problem.builtin.is_some() {
        let pairs = (0..problem.left.alphabet_len() as Symbol).map(|symbol| (symbol, symbol));
        let grouping = Grouping::joining(&problem.limits, pairs);
        return Ok((Solution { grouping, cost: 0.0, lower_bound: 0.0 }, None));
    }
    best.lower_bound = lower_bound(problem);
    let share = if problem.right.len() <= 16 { 70 } else { 25 };
    let spent = proof::by_script(problem, &mut best, budget.share(share));
    if best.is_proved() {
        return Ok((best, None));
    }
    let mut evaluator = Evaluator::new(problem);
    evaluator.work = spent;
    if problem.edits().is_some() && problem.enumeration_work() < SEEDS_WORK {
        proof::within(&mut evaluator, &mut best, budget.share(50));
        if best.is_proved() {
            return Ok((best, None));
        }
    }
    let start = first_schema(&mut evaluator, &mut best, budget, plan.exact)?;
    let first_cost = best.cost;
    if first_cost.is_nan() {
        return Err(Error::NotANumber);
    }
    improve(&mut evaluator, &mut best, &start, budget)?;
    if plan.exact && !best.is_proved() {
        proof::in_parallel(&evaluator, &mut best, deadline, plan.progress)?;
    }
    let still_holds = problem.builtin == Some(Builtin::Edit) && best.cost == first_cost;
    Ok((best, start.path.filter(|_| still_holds)))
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
    /// For a clear answer, its cost as a share of what chance would give.
    noise: f64,
}

/// Sets `best` from a closed form where there is one, and else from the edit distance's seeds.
fn first_schema(
    evaluator: &mut Evaluator,
    best: &mut Solution,
    budget: Budget,
    exact: bool,
) -> Result<Start, Error> {
    let problem = evaluator.problem;
    best.cost = f64::INFINITY;
    match problem.builtin {
        Some(Builtin::Jaccard) => {
            best.grouping = counting::cover(&problem.limits);
            best.cost = match problem.limits.is_plain() {
                true => best.lower_bound,
                false => evaluator.cost(&best.grouping, Band::FULL),
            };
            Ok(Start::default())
        }
        Some(Builtin::Hamming) => {
            let effort = &mut Effort::up_to(if exact { 64 * EXACT_SIZE } else { EXACT_SIZE });
            let found = assign(&problem.limits, evaluator::column_votes(problem), effort);
            best.cost = evaluator.cost(&found.grouping, Band::FULL);
            best.lower_bound = if found.is_best { best.cost } else { best.lower_bound };
            best.grouping = found.grouping;
            Ok(Start { path: evaluator.align(&best.grouping, Band::FULL), ..Start::default() })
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
        // The seeds have done their best for the edit distance, short of blocks of rare symbols.
        let has_rare_symbols = problem.left.len() < 16 * problem.left.alphabet_len();
        let share = if !problem.limits.is_one_to_one() && start.noise > 0.35 && has_rare_symbols {
            50
        } else if problem.builtin != Some(Builtin::Edit) {
            20
        } else {
            0
        };
        let work = budget.share(share).min(budget.until(100, evaluator));
        anneal::polish(evaluator, best, path, work, budget)?;
        let work = budget.share(15).min(budget.until(25, evaluator));
        proof::if_cheap(evaluator, best, work.max(LEAST_WORK / 2).min(budget.work));
        return Ok(());
    }
    if problem.enumeration_work() < budget.work {
        proof::within(evaluator, best, budget.share(70).min(budget.until(100, evaluator)));
    }
    anneal::explore(evaluator, best, path, budget.until(95, evaluator), budget)?;
    proof::within(evaluator, best, budget.share(5));
    Ok(())
}
