//! How long a search goes on. It is counted in work, so that no clock can change an answer.

use super::{Evaluator, Plan, Problem};
use crate::Error;
use crate::Progress;

/// The budget at effort 1, in plain computations of the metric ([`Problem::call`]).
const CALLS: u64 = 900;
/// Larger blocks make more schemas, and fainter signs of the right one.
const CALLS_WITH_BLOCKS: u64 = 2_000;
/// The budget of short strings, for which so many calls would not pay for the set-up.
pub(super) const LEAST_WORK: u64 = 140_000;
/// The budget of long strings, for which so many calls would take minutes.
const MOST_WORK: u64 = 2_000_000_000;

/// How much work a search may do, and whom it tells.
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub work: u64,
    /// Also scales the rules that end a stage before its work is spent.
    pub effort: f64,
    pub progress: Progress<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(problem: &Problem, plan: &Plan<'a>) -> Self {
        let calls = if problem.limits.is_one_to_one() { CALLS } else { CALLS_WITH_BLOCKS };
        let work = (calls * problem.call()).clamp(LEAST_WORK, MOST_WORK) as f64 * plan.effort;
        Self { work: work.min(1e18) as u64, effort: plan.effort, progress: plan.progress }
    }

    /// The work in this many hundredths of the budget.
    pub fn share(&self, percent: u64) -> u64 {
        self.work / 100 * percent
    }

    /// The work that is left before this many hundredths of the budget are spent.
    pub fn until(&self, percent: u64, evaluator: &Evaluator) -> u64 {
        self.share(percent).saturating_sub(evaluator.work)
    }

    pub fn report(&self, done: u64) -> Result<(), Error> {
        Ok(crate::Cancelled::check(self.progress, done.min(self.work), self.work)?)
    }
}
