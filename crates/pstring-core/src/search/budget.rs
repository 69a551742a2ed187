//! How long a search goes on, and each stage's share of that. [`crate::work`] prices the steps.

use super::{Evaluator, Problem};

/// The budget at effort 1, in plain computations of the metric ([`Problem::call`]).
const CALLS: u64 = 900;
/// Larger blocks make more schemas, and fainter signs of the right one.
const CALLS_WITH_BLOCKS: u64 = 2_000;
/// The budget of short strings, for which so many calls would not pay for the set-up.
const LEAST_WORK: u64 = 140_000;
/// The budget of long strings, for which so many calls would take minutes.
const MOST_WORK: u64 = 2_000_000_000;

/// Trying every schema comes first if it takes less work than this, which the seeds would take.
pub(super) const SEEDS_WORK: u64 = 60_000;
/// A proof of a clear answer may always take this much.
pub(super) const LEAST_PROOF_WORK: u64 = LEAST_WORK / 2;

/// Hundredths of the budget, in the order of the stages. A stage may spend its share, or with
/// `UNTIL` go on until that much is spent in all. Annealing gets what the others leave.
pub(super) mod share {
    pub const SCRIPTS: u64 = 25;
    /// Up to [`TINY`] symbols, the scripts nearly always finish.
    pub const SCRIPTS_IF_TINY: u64 = 70;
    pub const TINY: usize = 16;
    pub const ENUMERATION_BEFORE_SEEDS: u64 = 50;
    /// A schema that the caller brings is often the answer, and its proof spares the rest.
    pub const PROOF_OF_GIVEN_START: u64 = 10;
    pub const HMM_UNTIL: u64 = 50;
    /// For a clear answer or a large alphabet, where annealing has nothing to add.
    pub const PERTURBATION: u64 = 50;
    pub const PERTURBATION_BEFORE_ANNEALING: u64 = 12;
    pub const PERTURBATION_OF_BLOCKS_BEFORE_ANNEALING: u64 = 30;
    pub const PROOF_IF_CLEAR: u64 = 15;
    pub const PROOF_IF_CLEAR_UNTIL: u64 = 25;
    pub const ENUMERATION: u64 = 70;
    pub const ANNEALING_UNTIL: u64 = 95;
    pub const LAST_PROOF: u64 = 5;
}

/// How much work a search may do.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub work: u64,
    /// Also scales the rules that end a stage before its work is spent.
    pub effort: f64,
}

impl Budget {
    pub fn new(problem: &Problem, effort: f64) -> Self {
        let calls = if problem.limits.is_one_to_one() { CALLS } else { CALLS_WITH_BLOCKS };
        let work = (calls * problem.call()).clamp(LEAST_WORK, MOST_WORK) as f64 * effort;
        Self { work: work.min(1e18) as u64, effort }
    }

    /// The work in this many hundredths of the budget.
    pub fn share(&self, percent: u64) -> u64 {
        self.work / 100 * percent
    }

    /// The work that is left before this many hundredths of the budget are spent.
    pub fn until(&self, percent: u64, evaluator: &Evaluator) -> u64 {
        self.share(percent).saturating_sub(evaluator.work)
    }

    /// Tells the caller how far the search is, and learns whether it has to stop.
    pub fn report(&self, evaluator: &Evaluator) -> Result<(), super::Stop> {
        evaluator.watch.report(evaluator.work.min(self.work), self.work)
    }
}
