//! The stages of a search, in order. Each is skipped once the answer is proved.

use super::budget::{LEAST_PROOF_WORK, SEEDS_WORK, share};
use super::evaluator::column_votes;
use super::{
    Budget, Evaluator, Plan, Problem, Solution, Stop, anneal, checked, counting, proof, seed,
};
use crate::assign::{EXACT_SIZE, Effort, assign};
use crate::kernel::Band;
use crate::{Alignment, Builtin, Error};

pub(super) struct Search<'a> {
    pub evaluator: Evaluator<'a>,
    best: Solution,
    budget: Budget,
    exact: bool,
    /// Where the first schema lines the strings up, if their order matters.
    path: Option<Alignment>,
    /// The exact cost of the first schema, while `path` is its alignment under the metric.
    path_cost: Option<f64>,
    /// Whether `best.cost` may come from an alignment that was kept to a corridor.
    is_provisional: bool,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, plan: &'a Plan, best: Solution, budget: Budget) -> Self {
        let (evaluator, exact) = (Evaluator::new(problem, &plan.watch), plan.exact);
        Self { evaluator, best, budget, exact, path: None, path_cost: None, is_provisional: true }
    }

    pub fn run(&mut self) -> Result<(), Stop> {
        let problem = self.evaluator.problem;
        if problem.edits().is_some() && problem.enumeration_work() < SEEDS_WORK {
            self.try_proof(self.budget.share(share::ENUMERATION_BEFORE_SEEDS));
            if self.best.is_proved() {
                return Ok(());
            }
        }
        let is_clear = self.first_schema()?;
        if self.best.cost.is_nan() {
            return Ok(());
        }
        if is_clear {
            let work = self.budget.share(share::PROOF_IF_CLEAR);
            let work = work.min(self.budget.until(share::PROOF_IF_CLEAR_UNTIL, &self.evaluator));
            let work = work.max(LEAST_PROOF_WORK).min(self.budget.work);
            proof::if_cheap(&mut self.evaluator, &mut self.best, work);
        } else {
            self.explore()?;
        }
        self.prove()
    }

    pub fn resume(&mut self) -> Result<(), Stop> {
        self.is_provisional = false;
        self.try_proof(self.budget.share(share::PROOF_OF_GIVEN_START));
        self.explore()?;
        self.prove()
    }

    /// The result. After a deadline, the best schema so far still gets its true cost.
    pub fn finish(
        mut self,
        outcome: Result<(), Stop>,
    ) -> Result<(Solution, Option<Alignment>), Error> {
        let watch = self.evaluator.watch.without_deadline();
        let mut path = self.path.filter(|_| self.path_cost == Some(self.best.cost));
        if outcome == Err(Stop::Deadline) && self.is_provisional && path.is_none() {
            let mut evaluator = Evaluator::new(self.evaluator.problem, &watch);
            path = evaluator.align(&self.best.grouping, Band::Within(self.best.cost as usize));
            self.best.cost = match &path {
                Some(path) => path.cost() as f64,
                None => evaluator.cost(&self.best.grouping, Band::FULL),
            };
        }
        checked(self.best, path, &watch)
    }

    /// Sets `best` from a closed form where there is one, and else from the seeds. Tells whether
    /// it fits far better than chance could make it.
    fn first_schema(&mut self) -> Result<bool, Stop> {
        let Self { evaluator, best, .. } = self;
        let problem = evaluator.problem;
        best.cost = f64::INFINITY;
        match problem.builtin {
            Some(Builtin::Edit | Builtin::Lcs) => {
                let (path, is_clear) = seed::search(evaluator, best, self.budget)?;
                (self.path, self.path_cost) = (Some(path), Some(best.cost));
                return Ok(is_clear);
            }
            Some(Builtin::Jaccard) => best.grouping = counting::cover(&problem.limits),
            Some(Builtin::Hamming) => {
                let effort = &mut Effort::up_to(EXACT_SIZE * if self.exact { 64 } else { 1 });
                let found = assign(&problem.limits, column_votes(problem), effort);
                self.path = evaluator.align(&found.grouping, Band::FULL);
                if found.is_best {
                    best.lower_bound = evaluator.cost(&found.grouping, Band::FULL);
                }
                best.grouping = found.grouping;
            }
            None => {
                let as_edit = problem.under_edit();
                let mut guide = Evaluator::new(&as_edit, evaluator.watch);
                let mut found = Solution::unsolved(&as_edit);
                let seeded = seed::search(&mut guide, &mut found, self.budget);
                evaluator.work += guide.work;
                best.grouping = found.grouping;
                self.path = Some(seeded?.0);
            }
        }
        best.cost = evaluator.cost(&best.grouping, Band::FULL);
        Ok(false)
    }

    /// Spends the rest of the budget on better schemas, when none stands out.
    fn explore(&mut self) -> Result<(), Stop> {
        let budget = self.budget;
        if self.evaluator.problem.enumeration_work() < budget.work {
            self.try_proof(
                budget.share(share::ENUMERATION).min(budget.until(100, &self.evaluator)),
            );
        }
        let work = budget.until(share::ANNEALING_UNTIL, &self.evaluator);
        anneal::explore(&mut self.evaluator, &mut self.best, self.path.as_ref(), work, budget)?;
        self.try_proof(budget.share(share::LAST_PROOF));
        Ok(())
    }

    fn try_proof(&mut self, work: u64) {
        proof::within(&mut self.evaluator, &mut self.best, work);
    }

    fn prove(&mut self) -> Result<(), Stop> {
        self.is_provisional = false;
        if self.exact && !self.best.is_proved() {
            proof::in_parallel(&self.evaluator, &mut self.best)?;
        }
        Ok(())
    }
}
