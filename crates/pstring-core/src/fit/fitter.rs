//! The search for one schema: several starts, each refined by pairing and voting in turn.

use super::objective::{Objective, total};
use super::votes::{self, Pair, Weight};
use super::{FitPair, Pairing};
use crate::Progress;
use crate::grouping::Grouping;
use crate::search::{self, Plan, Problem, Solution};
use crate::{
    Builtin, Error, MAX_LENGTH, Matches, Options, Schema, Sequence, Symbol, best_schema,
    compare_watched,
};

/// The work after which refining stops, and that of the annealing at the end.
const REFINING_WORK: u64 = 4_000_000_000;
const ANNEALING_WORK: u64 = 300_000_000;
/// Annealing is no use with fewer steps than the first, and gains little from more than the second.
const ANNEALING_STEPS: std::ops::RangeInclusive<u64> = 100..=20_000;
const MOST_ROUNDS: u64 = 12;

#[derive(Clone)]
pub(super) struct Candidate {
    pub schema: Schema,
    pub pairs: Vec<FitPair>,
    pub total: f64,
}

pub(super) struct Fitter<'a> {
    pub whole: &'a Objective<'a>,
    pub options: &'a Options,
    pub alphabet_len: usize,
    pub progress: Progress<'a>,
    pub plan: Plan<'a>,
}

impl Fitter<'_> {
    /// The best schema found, and a lower bound on the total.
    pub fn run(&self) -> Result<(Candidate, f64), Error> {
        let Objective { left, right, metric, pairing } = self.whole;
        let joined = [left, right].map(|strings| Sequence::new(&strings.concat()));
        let problem = Problem::new(self.whole, &joined[0], &joined[1], &self.options.rules);
        if problem.limits.leaves_no_choice() {
            let only = self.assess(self.whole, Schema::default())?;
            let total = only.total;
            return Ok((only, total));
        }
        // Here the collections are just two strings, and the search for a pair can prove more.
        let is_hamming = metric.builtin() == Some(Builtin::Hamming) && *pairing == Pairing::InOrder;
        if (left.len(), right.len()) == (1, 1) || is_hamming && joined[0].len() <= MAX_LENGTH {
            let found =
                compare_watched(*metric, &joined[0], &joined[1], self.options, self.progress)?;
            return Ok((self.assess(self.whole, found.schema)?, found.lower_bound));
        }
        let mut best = self.refine(self.whole, self.best_start()?)?;
        for _ in 0..rounds(self.whole) / 3 {
            let attested = self.attested(&best);
            if attested == best.schema || best.total == 0.0 || self.plan.watch.stopped().is_err() {
                break;
            }
            match self.refine(self.whole, attested)? {
                next if next.total < best.total => best = next,
                _ => break,
            }
        }
        self.anneal_and_prove(&problem, &joined, best)
    }

    /// Pairs the strings under the schema and lets the pairs vote, for as long as that helps.
    pub fn refine(&self, objective: &Objective, start: Schema) -> Result<Candidate, Error> {
        let aligner =
            objective.metric.builtin().filter(|it| *it == Builtin::Hamming).unwrap_or_default();
        let mut best = self.assess(objective, start)?;
        for round in 0..rounds(objective) {
            if !self.goes_on(round, rounds(objective))? {
                break;
            }
            let before = best.total;
            let (pairs, matches) = (strings(objective, &best), self.matches(&best.schema));
            let by_place = self.heeds_order().then(|| votes::aligned(aligner, &pairs, &matches));
            let by_company = self.heeds_sets().then(|| votes::shared(&pairs, &matches));
            for schema in [by_place, by_company].into_iter().flatten().map(|it| self.assign(it)) {
                if schema != best.schema {
                    let next = self.assess(objective, schema)?;
                    best = if next.total < best.total { next } else { best };
                }
            }
            if best.total == before || best.total == 0.0 {
                break;
            }
        }
        Ok(best)
    }

    /// The blocks that more than one pair of strings has a use for. The others only vouch for the
    /// pair that made them, and would keep a wrong one together.
    fn attested(&self, candidate: &Candidate) -> Schema {
        let mut uses = vec![0; self.alphabet_len];
        let matches = self.matches(&candidate.schema);
        for [left, right] in strings(self.whole, candidate).iter().map(votes::sets) {
            let is_used =
                |a: &Symbol| matches.partners(*a).iter().any(|b| right.binary_search(b).is_ok());
            left.into_iter().filter(is_used).for_each(|a| uses[a as usize] += 1);
        }
        let blocks = candidate.schema.blocks().iter();
        let attested = blocks.filter(|block| block.left.iter().any(|a| uses[*a as usize] > 1));
        Schema::from_valid(attested.cloned().collect())
    }

    fn anneal_and_prove(
        &self,
        problem: &Problem,
        joined: &[Sequence; 2],
        best: Candidate,
    ) -> Result<(Candidate, f64), Error> {
        let Plan { effort, exact, .. } = self.plan;
        let affordable = ANNEALING_WORK / self.whole.work();
        let steps = (affordable.min(*ANNEALING_STEPS.end()) as f64 * effort) as u64;
        if best.total == 0.0 || steps < *ANNEALING_STEPS.start() && !exact {
            return Ok((best, 0.0));
        }
        let numbers = joined.each_ref().map(|string| {
            let mut numbers = vec![0; self.alphabet_len];
            string
                .alphabet()
                .iter()
                .zip(0..)
                .for_each(|(it, number)| numbers[*it as usize] = number);
            numbers
        });
        let pairs =
            best.schema.pairs().map(|(a, b)| (numbers[0][*a as usize], numbers[1][*b as usize]));
        let start = Solution {
            grouping: Grouping::joining(&problem.limits, pairs),
            cost: best.total,
            lower_bound: 0.0,
        };
        let found = search::resume(problem, start, steps, &self.plan)?;
        if found.cost < best.total {
            let schema = found.grouping.to_schema(joined[0].alphabet(), joined[1].alphabet());
            return Ok((self.assess(self.whole, schema)?, found.lower_bound));
        }
        Ok((best, found.lower_bound))
    }

    pub fn assess(&self, objective: &Objective, schema: Schema) -> Result<Candidate, Error> {
        let pairs = objective.pairs(&self.matches(&schema))?;
        Ok(Candidate { schema, total: total(&pairs), pairs })
    }

    fn matches(&self, schema: &Schema) -> Matches {
        Matches::new(schema, &self.options.rules, self.alphabet_len)
    }

    pub fn assign(&self, weights: Vec<Weight>) -> Schema {
        best_schema(weights, &self.options.rules)
    }

    /// A user's metric may heed either, so it gets the guesses for both.
    pub fn heeds_order(&self) -> bool {
        self.whole.metric.builtin() != Some(Builtin::Jaccard)
    }

    pub fn heeds_sets(&self) -> bool {
        self.whole.metric.builtin().is_none_or(|metric| metric == Builtin::Jaccard)
    }

    /// Reports the progress, and tells whether there is time left.
    pub fn goes_on(&self, done: usize, total: usize) -> Result<bool, Error> {
        let outcome = self.plan.watch.report(done as u64, total as u64);
        self.plan.watch.cancelled()?;
        Ok(outcome.is_ok())
    }
}

fn rounds(objective: &Objective) -> usize {
    (REFINING_WORK / objective.work()).clamp(1, MOST_ROUNDS) as usize
}

pub(super) fn strings<'a>(objective: &Objective<'a>, candidate: &Candidate) -> Vec<Pair<'a>> {
    candidate.pairs.iter().map(|pair| objective.strings(pair)).collect()
}
