//! The search from a schema that the caller has found in its own way.

use std::time::Instant;

use super::{Budget, Evaluator, Plan, Problem, Solution, Start, improve, proof};
use crate::Error;

/// Improves and proves `best` with about this many computations of the metric, and with as many as
/// it takes if the plan is exact.
pub(crate) fn resume(
    problem: &Problem,
    mut best: Solution,
    computations: u64,
    plan: &Plan,
) -> Result<Solution, Error> {
    let deadline = plan.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let work = computations.saturating_mul(problem.call()) / 2;
    let mut evaluator = Evaluator::new(problem);
    let budget = Budget { work, effort: plan.effort, progress: plan.progress };
    // The start is often the answer, and a quick proof of that spares the annealing.
    proof::within(&mut evaluator, &mut best, budget.share(10));
    improve(&mut evaluator, &mut best, &Start::default(), budget)?;
    if plan.exact && !best.is_proved() {
        proof::in_parallel(&evaluator, &mut best, deadline, plan.progress)?;
    }
    Ok(best)
}
