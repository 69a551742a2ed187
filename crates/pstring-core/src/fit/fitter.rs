//! The search for one schema: several starts, each refined by pairing and voting in turn.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::objective::{Objective, total};
use super::profiles::Profiles;
use super::votes::{self, Pair, Weight};
use super::{FitPair, Pairing};
use crate::grouping::Grouping;
use crate::search::{self, Plan, Problem, Solution};
use crate::{
    Builtin, Error, MAX_LENGTH, Matches, Options, Schema, Sequence, Symbol, best_schema, compare,
    distance,
};

/// The work of judging a start, and that of the annealing at the end.
const SAMPLE_WORK: u64 = 10_000_000;
const ANNEALING_WORK: f64 = 3e8;
/// Annealing is no use with fewer steps than the first, and gains little from more than the second.
const ANNEALING_STEPS: std::ops::RangeInclusive<u64> = 100..=20_000;
const ROUNDS: usize = 12;
/// The symbols a side that are laid end to end for the search of a pair.
const JOINED_LENGTH: usize = 2_000;
/// The strings that look for their partner under a schema of their own, the most of their symbols
/// that count, and the pairs that they try in all.
const PROBES: usize = 4;
const PROBE_LENGTH: usize = 256;
const PROBE_PAIRS: usize = 1_200;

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
    pub progress: &'a (dyn Fn(u64, u64) -> bool + Sync),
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
            let found = crate::compare_prepared(
                *metric,
                &joined[0],
                &joined[1],
                self.options,
                self.progress,
            )?;
            return Ok((self.assess(self.whole, found.schema)?, found.lower_bound));
        }
        let best = self.refine(self.whole, self.best_start()?)?;
        self.anneal_and_prove(&problem, &joined, best)
    }

    /// The schema that does best on a sample.
    fn best_start(&self) -> Result<Schema, Error> {
        let sample = &self.whole.sample(SAMPLE_WORK);
        let mut best = self.assess(sample, Schema::default())?;
        let sources = [
            Self::from_pairs_in_order,
            Self::from_profiles,
            Self::from_probes,
            Self::from_best_pairs,
        ];
        for (done, source) in (0..).zip(sources) {
            for start in source(self, sample, &best)? {
                self.report(done, sources.len())?;
                let refined = self.refine(sample, start)?;
                if refined.total < best.total {
                    best = refined;
                }
                if best.total == 0.0 {
                    return Ok(best.schema);
                }
            }
        }
        Ok(best.schema)
    }

    fn from_pairs_in_order(
        &self,
        sample: &Objective,
        best: &Candidate,
    ) -> Result<Vec<Schema>, Error> {
        if sample.pairing == Pairing::Unordered {
            return Ok(Vec::new());
        }
        let pairs = strings(sample, best);
        let by_place = self.heeds_order().then(|| votes::nearby(&pairs));
        let by_company = self.heeds_sets().then(|| votes::together(&pairs));
        Ok([by_place, by_company].into_iter().flatten().map(|votes| self.assign(votes)).collect())
    }

    fn from_profiles(&self, _: &Objective, _: &Candidate) -> Result<Vec<Schema>, Error> {
        let rules = &self.options.rules;
        let profiles = Profiles::new(
            [&self.whole.left, &self.whole.right],
            self.alphabet_len,
            self.heeds_order(),
        );
        let spread = |mut schema: Schema| {
            for _ in 0..ROUNDS {
                let next = self.assign(profiles.likeness(&schema, rules));
                if std::mem::replace(&mut schema, next) == schema {
                    break;
                }
            }
            schema
        };
        let by_frequency = self.assign(profiles.by_frequency(rules));
        Ok(match self.whole.pairing {
            Pairing::InOrder => vec![by_frequency],
            Pairing::Unordered => {
                vec![spread(Schema::default()), spread(by_frequency.clone()), by_frequency]
            }
        })
    }

    /// A long string shows its partner even under a schema of their own, which is then a start.
    fn from_probes(&self, sample: &Objective, _: &Candidate) -> Result<Vec<Schema>, Error> {
        if sample.pairing == Pairing::InOrder || !self.heeds_order() {
            return Ok(Vec::new());
        }
        let quick = self.pair_options(0.02);
        let is_left = sample.left.len() <= sample.right.len();
        let (mut probes, mut others) = (sample.left.clone(), sample.right.clone());
        if !is_left {
            std::mem::swap(&mut probes, &mut others);
        }
        probes.sort_by_key(|probe| Reverse(probe.len()));
        let start = |probe: &[Symbol]| {
            let pair_with = |other: &[Symbol]| {
                let [own, other] =
                    [probe, other].map(|it| it[..it.len().min(PROBE_LENGTH)].to_vec());
                if is_left { [own, other] } else { [other, own] }
            };
            let score = |other: &&[Symbol]| {
                let [left, right] = pair_with(other).map(|it| Sequence::new(&it));
                Ok(distance(&Builtin::Edit, &left, &right, &quick)?.normalized)
            };
            others.sort_by_key(|other| other.len().abs_diff(probe.len()));
            let tried = others.par_iter().with_min_len(16).take(PROBE_PAIRS / PROBES);
            let scores: Vec<f64> = tried.map(score).collect::<Result<_, Error>>()?;
            let closest = (0..scores.len()).min_by(|a, b| scores[*a].total_cmp(&scores[*b]));
            let [left, right] = pair_with(others[closest.unwrap_or(0)]);
            Ok(compare(&Builtin::Edit, &left, &right, &quick)?.schema)
        };
        probes.into_iter().take(PROBES).map(start).collect()
    }

    /// Lays the best pairing end to end for the search of a pair, which copes with long gaps and
    /// moves whole blocks.
    fn from_best_pairs(&self, sample: &Objective, best: &Candidate) -> Result<Vec<Schema>, Error> {
        if !self.heeds_order() {
            return Ok(Vec::new());
        }
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for pair in strings(sample, best) {
            if left.len().max(right.len()) < JOINED_LENGTH {
                left.extend(pair[0].iter().take(10 * JOINED_LENGTH));
                right.extend(pair[1].iter().take(10 * JOINED_LENGTH));
            }
        }
        Ok(vec![compare::<Symbol>(&Builtin::Edit, &left, &right, &self.pair_options(1.0))?.schema])
    }

    /// Pairs the strings under the schema and lets the pairs vote, for as long as that helps.
    fn refine(&self, objective: &Objective, start: Schema) -> Result<Candidate, Error> {
        let aligner =
            objective.metric.builtin().filter(|it| *it == Builtin::Hamming).unwrap_or_default();
        let mut best = self.assess(objective, start)?;
        for round in 0..ROUNDS {
            self.report(round, ROUNDS)?;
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

    fn anneal_and_prove(
        &self,
        problem: &Problem,
        joined: &[Sequence; 2],
        best: Candidate,
    ) -> Result<(Candidate, f64), Error> {
        let &Options { effort, exact, time_limit, .. } = self.options;
        let affordable = ANNEALING_WORK as u64 / self.whole.work();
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
        let found = search::resume(
            problem,
            start,
            steps,
            &Plan { effort, exact, time_limit, progress: self.progress },
        )?;
        if found.cost < best.total {
            let schema = found.grouping.to_schema(joined[0].alphabet(), joined[1].alphabet());
            return Ok((self.assess(self.whole, schema)?, found.lower_bound));
        }
        Ok((best, found.lower_bound))
    }

    fn assess(&self, objective: &Objective, schema: Schema) -> Result<Candidate, Error> {
        let pairs = objective.pairs(&self.matches(&schema))?;
        Ok(Candidate { schema, total: total(&pairs), pairs })
    }

    fn matches(&self, schema: &Schema) -> Matches {
        Matches::new(schema, &self.options.rules, self.alphabet_len)
    }

    fn assign(&self, weights: Vec<Weight>) -> Schema {
        best_schema(weights, &self.options.rules)
    }

    fn pair_options(&self, share: f64) -> Options {
        Options {
            rules: self.options.rules.clone(),
            effort: share * self.options.effort,
            ..Options::default()
        }
    }

    /// A user's metric may heed either, so it gets the guesses for both.
    fn heeds_order(&self) -> bool {
        self.whole.metric.builtin() != Some(Builtin::Jaccard)
    }

    fn heeds_sets(&self) -> bool {
        self.whole.metric.builtin().is_none_or(|metric| metric == Builtin::Jaccard)
    }

    fn report(&self, done: usize, total: usize) -> Result<(), Error> {
        if (self.progress)(done as u64, total as u64) { Ok(()) } else { Err(Error::Cancelled) }
    }
}

fn strings<'a>(objective: &Objective<'a>, candidate: &Candidate) -> Vec<Pair<'a>> {
    candidate.pairs.iter().map(|pair| objective.strings(pair)).collect()
}
