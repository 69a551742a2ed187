//! The chance that two records are one thing: Fellegi and Sunter's model, fitted by EM.
//!
//! A value's log odds are the information that agrees, plus the log of how often matches reach its
//! level of agreement. That takes the fields to be independent, which fails for the members of a
//! household or the variants of a product. [`Lookalikes`] bounds the result for that.

use libm::{expf, logf};
use rayon::prelude::*;

use super::compare::{Level, Outcome};
use super::fields::{Field, Role};
use super::lookalikes::{FieldTest, Lookalikes, Support};
use super::matcher::{Candidate, Matcher, each_outcome};
use crate::Result;
use crate::progress::Ticker;

/// How often matches reach each [`Level`] before a file has shown it, and how many pairs that
/// belief is worth.
const PRIOR: [f32; Level::COUNT] = [0.0, 0.07, 0.03, 0.04, 0.06, 0.15, 0.65];
const PRIOR_PAIRS: f32 = 5.0;
/// The share of records that the first round expects to have a match.
const FIRST_GUESS: f32 = 0.05;
const ROUNDS: usize = 6;
/// The model learns from at most this many values, in pairs taken evenly from the plausible ones.
const SAMPLED_VALUES: usize = 200_000;

pub(super) struct Model {
    /// The log odds that a random pair matches.
    prior: f32,
    /// For each slot, the log of how often matches reach each level.
    levels: Vec<[f32; Level::COUNT]>,
    /// For each slot, whether it numbers or dates the rows: a code that matches never share. That
    /// neighbouring rows have nearly the same one is then no evidence.
    is_serial: Vec<bool>,
    lookalikes: Lookalikes,
    /// A slot is a field of one side. The right side's start here, which in one file is 0.
    right_slots: usize,
    /// The most that fields which do not identify can give together: they leave a few records.
    max_weak_evidence: f32,
}

/// What the model makes of a pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    pub score: f32,
    /// The side and the field whose difference alone keeps the pair below even odds.
    pub vetoed_by: Option<(usize, u32)>,
}

/// One value's part in a pair's log odds.
pub(super) struct Term {
    pub side: usize,
    pub outcome: Outcome,
    slot: usize,
    /// Half the field's weight, as each direction is half of a comparison.
    weight: f32,
    evidence: f32,
    test: Option<FieldTest>,
}

/// A pair's values as the model reads them.
pub(super) struct Pattern {
    pub terms: Vec<Term>,
}

impl Model {
    /// Learns from `pairs`, whose strengths are measured, and which are one in `thinning` of all.
    pub fn fit(
        matcher: Matcher,
        pairs: &[Candidate],
        thinning: usize,
        ticker: &Ticker,
    ) -> Result<Model> {
        let [left, right] = matcher.sizes().map(|size| size as f32);
        let possible = if matcher.is_one_file() { left * (left - 1.0) / 2.0 } else { left * right };
        let right_slots = if matcher.is_one_file() { 0 } else { matcher.sides[0].fields.len() };
        let slots = right_slots + matcher.sides[1].fields.len();
        let mut model = Model {
            prior: logf((FIRST_GUESS * left.min(right) + 1.0) / possible.max(1.0)),
            levels: vec![log_shares([0.0; Level::COUNT]); slots],
            is_serial: vec![false; slots],
            lookalikes: Lookalikes::new(slots),
            right_slots,
            max_weak_evidence: (logf(left.max(right)) - 1.0).max(0.0),
        };
        let plausible = Vec::from_iter(
            pairs.iter().filter(|pair| pair.strength > model.max_weak_evidence - 1.0),
        );
        let values =
            |pair: &&Candidate| matcher.records(pair.records).map(|record| record.cells.len());
        let stride =
            plausible.iter().flat_map(values).sum::<usize>().div_ceil(SAMPLED_VALUES).max(1);
        let sample = Vec::from_iter(plausible.into_iter().step_by(stride).copied());
        let patterns =
            matcher.map(&sample, ticker, 0, |_, outcomes| model.pattern(matcher, outcomes))?;
        for _ in 0..ROUNDS {
            model.lookalikes = model.count_lookalikes(&patterns);
            let scores: Vec<f32> =
                patterns.par_iter().map(|pattern| model.judge(pattern).score).collect();
            let matches = (thinning * stride) as f32 * scores.iter().sum::<f32>();
            model.prior = logf((matches + 0.5) / possible.max(1.0));
            model.count_levels(&patterns, &scores);
            if matcher.is_one_file() {
                model.find_serials(&matcher.sides[0].fields, &patterns, &scores);
            }
            ticker.advance(0)?;
        }
        model.lookalikes = model.count_lookalikes(&patterns);
        Ok(model)
    }

    /// Whether a pair of this strength can score more than about a hundredth.
    pub fn may_match(&self, strength: f32) -> bool {
        self.prior + strength > -4.6
    }

    pub fn pattern(&self, matcher: Matcher, outcomes: [&[Outcome]; 2]) -> Pattern {
        let field = |side, outcome| matcher.field(side, outcome);
        let narrows =
            each_outcome(outcomes).filter(|&(side, outcome)| !field(side, outcome).identifies);
        let weak_evidence = narrows.map(|(_, outcome)| outcome.evidence / 2.0).sum::<f32>();
        let damping = if weak_evidence > self.max_weak_evidence {
            self.max_weak_evidence / weak_evidence
        } else {
            1.0
        };
        let support = Support::of(
            each_outcome(outcomes).map(|(side, outcome)| (field(side, outcome), outcome)),
        );
        let terms = each_outcome(outcomes).map(|(side, outcome)| {
            let field = field(side, outcome);
            Term {
                side,
                outcome: *outcome,
                slot: side * self.right_slots + outcome.field as usize,
                weight: field.weight / 2.0,
                evidence: outcome.evidence * if field.identifies { 1.0 } else { damping },
                test: FieldTest::of(field, outcome, support, matcher.is_one_file()),
            }
        });
        Pattern { terms: terms.collect() }
    }

    pub fn log_odds(&self, term: &Term) -> f32 {
        let weight = if self.is_serial[term.slot] { 0.0 } else { term.weight };
        weight * (term.evidence + self.levels[term.slot][term.outcome.level as usize])
    }

    pub fn judge(&self, pattern: &Pattern) -> Verdict {
        let total = self.total(pattern);
        let (mut bound, mut vetoed_by) = (1.0, None);
        for (term, test, rest) in self.tests(pattern, total) {
            let share = self.lookalikes.share_of_matches(term.slot, rest, test);
            let share = if share < 1.0 { libm::powf(share, 2.0 * term.weight) } else { share };
            if share < bound {
                let is_only = test.is_only_conflict();
                (bound, vetoed_by) = (share, is_only.then_some((term.side, term.outcome.field)));
            }
        }
        let score = logistic(total) * bound;
        Verdict { score, vetoed_by: vetoed_by.filter(|_| total > 0.0 && score < 0.5) }
    }

    fn total(&self, pattern: &Pattern) -> f32 {
        self.prior + pattern.terms.iter().map(|term| self.log_odds(term)).sum::<f32>()
    }

    /// Each value that could tell lookalikes apart, with the log odds of the rest of its pair.
    fn tests<'a>(
        &'a self,
        pattern: &'a Pattern,
        total: f32,
    ) -> impl Iterator<Item = (&'a Term, FieldTest, f32)> {
        // The value's counterpart goes with it, and is taken to weigh the same.
        pattern
            .terms
            .iter()
            .filter(|term| !self.is_serial[term.slot])
            .filter_map(move |term| Some((term, term.test?, total - 2.0 * self.log_odds(term))))
    }

    fn count_lookalikes(&self, patterns: &[Pattern]) -> Lookalikes {
        let mut lookalikes = Lookalikes::new(self.levels.len());
        for pattern in patterns {
            let total = self.total(pattern);
            let (alike, matching) = (logistic(total), self.judge(pattern).score);
            for (term, test, rest) in self.tests(pattern, total) {
                // A pair that another field parts vouches for no duplicates.
                let weight = if test.fit.conflicts() { alike } else { matching };
                lookalikes.count(term.slot, rest, test, weight * self.pairs_a_value());
            }
        }
        lookalikes.accumulate()
    }

    fn count_levels(&mut self, patterns: &[Pattern], scores: &[f32]) {
        let mut counts = vec![[0.0; Level::COUNT]; self.levels.len()];
        for (pattern, score) in patterns.iter().zip(scores) {
            // Squared, so that many doubtful pairs cannot teach the model to accept them.
            let weight = score * score * self.pairs_a_value();
            for term in &pattern.terms {
                counts[term.slot][term.outcome.level as usize] += weight;
            }
        }
        self.levels = counts.into_iter().map(log_shares).collect();
    }

    fn find_serials(&mut self, fields: &[Field], patterns: &[Pattern], scores: &[f32]) {
        // Three pairs that differ, and twenty more for each that agrees.
        let mut balances = vec![-3.0; fields.len()];
        for (pattern, score) in patterns.iter().zip(scores) {
            for term in pattern.terms.iter().filter(|term| term.side == 0) {
                balances[term.slot] += match term.outcome.level.min(term.outcome.opposite) {
                    Level::Blank => 0.0,
                    Level::Equal => -20.0 * score,
                    _ => *score,
                };
            }
        }
        for ((is_serial, balance), field) in self.is_serial.iter_mut().zip(balances).zip(fields) {
            *is_serial |=
                matches!(field.role, Role::Code | Role::Id) && !field.repeats && balance > 0.0;
        }
    }

    /// In one file, both values of a pair fall into the same slot.
    fn pairs_a_value(&self) -> f32 {
        if self.right_slots == 0 { 0.5 } else { 1.0 }
    }
}

/// The log of each level's share, smoothed by the prior. A blank says nothing.
fn log_shares(counts: [f32; Level::COUNT]) -> [f32; Level::COUNT] {
    let total = counts[1..].iter().sum::<f32>() + PRIOR_PAIRS;
    std::array::from_fn(|level| match level {
        0 => 0.0,
        _ => logf((counts[level] + PRIOR_PAIRS * PRIOR[level]) / total),
    })
}

pub(super) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + expf(-log_odds))
}
