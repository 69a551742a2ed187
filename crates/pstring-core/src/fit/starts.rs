//! The schemas that the search starts from. Refining an arbitrary one mostly fails.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Pairing;
use super::fitter::{Candidate, Fitter, strings};
use super::objective::Objective;
use super::profiles::Profile;
use super::votes;
use crate::{Builtin, Error, Options, Schema, Sequence, Symbol, compare, distance};

/// The work of judging a start.
const SAMPLE_WORK: u64 = 10_000_000;
/// The symbols a side that are laid end to end for the search of a pair.
const JOINED_LENGTH: usize = 2_000;
/// The strings that look for their partner under a schema of their own, the most of their symbols
/// that count, and the pairs that they try in all.
const PROBES: usize = 4;
const PROBE_LENGTH: usize = 256;
const PROBE_PAIRS: usize = 1_200;

impl Fitter<'_> {
    /// The schema that does best on a sample.
    pub fn best_start(&self) -> Result<Schema, Error> {
        let sample = &self.whole.sample(SAMPLE_WORK);
        let mut best = self.assess(sample, Schema::default())?;
        let sources =
            [Self::by_pairs_in_order, Self::by_profiles, Self::by_probes, Self::by_best_pairs];
        for (done, source) in (0..).zip(sources) {
            for start in source(self, sample, &best)? {
                let refined = self.refine(sample, start)?;
                if refined.total < best.total {
                    best = refined;
                }
                if best.total == 0.0 || !self.goes_on(done, sources.len())? {
                    return Ok(best.schema);
                }
            }
        }
        Ok(best.schema)
    }

    fn by_pairs_in_order(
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

    fn by_profiles(&self, _: &Objective, _: &Candidate) -> Result<Vec<Schema>, Error> {
        let rules = &self.options.rules;
        let [left, right] = [&self.whole.left, &self.whole.right]
            .map(|strings| Profile::new(strings, self.alphabet_len, self.heeds_order()));
        let mut starts = vec![self.assign(left.by_frequency(&right, rules))];
        if self.whole.pairing == Pairing::Unordered {
            // The symbols of a block need not be equally frequent.
            let heeds = if rules.pi() == (1, 1) { [4.0, 10.0, 1.0] } else { [4.0, 1.0, 0.0] };
            starts.extend(heeds.map(|heed| self.assign(left.likely_matches(&right, heed, rules))));
            starts.dedup();
        }
        Ok(starts)
    }

    /// A long string shows its partner even under a schema of their own, which is then a start.
    fn by_probes(&self, sample: &Objective, _: &Candidate) -> Result<Vec<Schema>, Error> {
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
                Ok(distance(Builtin::Edit, &left, &right, &quick)?.normalized)
            };
            others.sort_by_key(|other| other.len().abs_diff(probe.len()));
            let tried = others.par_iter().with_min_len(16).take(PROBE_PAIRS / PROBES);
            let scores: Vec<f64> = tried.map(score).collect::<Result<_, Error>>()?;
            let closest = (0..scores.len()).min_by(|a, b| scores[*a].total_cmp(&scores[*b]));
            let [left, right] = pair_with(others[closest.unwrap_or(0)]);
            Ok(compare(Builtin::Edit, &left, &right, &quick)?.schema)
        };
        probes.into_iter().take(PROBES).map(start).collect()
    }

    /// Lays the best pairing end to end for the search of a pair, which copes with long gaps and
    /// moves whole blocks.
    fn by_best_pairs(&self, sample: &Objective, best: &Candidate) -> Result<Vec<Schema>, Error> {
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
        Ok(vec![compare(Builtin::Edit, &left, &right, &self.pair_options(1.0))?.schema])
    }

    fn pair_options(&self, share: f64) -> Options {
        Options {
            rules: self.options.rules.clone(),
            effort: share * self.options.effort,
            ..Options::default()
        }
    }
}
