//! The prior of a pair: how many of the sentences have a translation at all, estimated by EM.

use super::competition::{Candidate, compete};
use crate::learned::model::Model;
use crate::pairing::Open;

/// How often the share of translations is estimated anew in one update.
const PASSES: usize = 5;
/// The verdict estimates the share on a quarter of the sentences, or on this many.
const MIN_WITNESSES: usize = 100;

/// So many more sentences without a translation are always assumed.
const IMAGINED_FREE: f64 = 3.0;

/// In texts on one subject, up to this share of the sentences have a look-alike. A smaller share of
/// pairs is the likelier to be just those, the smaller it is.
const LOOK_ALIKES: f64 = 0.055;
/// In texts of one language, a look-alike needs no lexicon and no names.
const LOOK_ALIKES_IN_ONE_LANGUAGE: f64 = 0.3;

pub(super) struct Belief {
    /// The numbers of open sentences.
    sizes: [f64; 2],
    /// The share of the shorter side that has a translation.
    share: f64,
    /// The least share while learning. It lets a faint start grow, and fades.
    least_share: f64,
    look_alikes: f64,
    /// Whether the hold-out test could not tell if the lexicon is true.
    pub is_unconfirmed: bool,
}

impl Belief {
    pub fn new(is_one_language: bool) -> Self {
        let look_alikes = if is_one_language { LOOK_ALIKES_IN_ONE_LANGUAGE } else { LOOK_ALIKES };
        Belief { sizes: [1.0; 2], share: 0.3, least_share: 0.3, look_alikes, is_unconfirmed: false }
    }

    pub fn resize(&mut self, open: &Open) {
        self.sizes = open.counts().map(|count| count.max(1) as f64);
    }

    fn shorter(&self) -> f64 {
        self.sizes[0].min(self.sizes[1])
    }

    /// The log odds that a random pair is a translation.
    pub fn prior(&self) -> f64 {
        libm::log(self.share / self.sizes[0].max(self.sizes[1]))
    }

    /// Two sentences that no other takes are the likelier a pair, the fewer such there are.
    fn leftovers(&self) -> f64 {
        let free =
            self.sizes.map(|size| 1.0 - self.share * self.shorter() / (size + IMAGINED_FREE));
        -libm::log(free[0] * free[1])
    }

    /// Sets the probabilities to learn from.
    pub fn hope(&mut self, candidates: &mut [Candidate], open: &Open) {
        self.least_share *= 0.7;
        for _ in 0..PASSES {
            let (prior, leftovers) = (self.prior(), self.leftovers());
            compete(candidates, open, |it| it.evidence.hopeful_log_odds(prior) + leftovers);
            let found = total(candidates.iter().map(|it| it.probability), 0.3) / self.shorter();
            self.share = found.clamp(self.least_share, 1.0);
        }
    }

    /// Sets the probabilities to print.
    ///
    /// A sentence whose words are unknown stays unpaired whether or not it has a translation. So
    /// the share is taken among the witnesses: the sentences that the lexicon knows best.
    pub fn judge(&mut self, candidates: &mut [Candidate], open: &Open, model: &Model) {
        let side = usize::from(self.sizes[1] < self.sizes[0]);
        let misses: Vec<f32> =
            (0..open.sizes()[side]).map(|it| model.log_miss(side, &(it..it + 1))).collect();
        let mut ranked: Vec<usize> = open.sentences(side).collect();
        ranked.sort_by(|a, b| misses[*a].total_cmp(&misses[*b]));
        ranked.truncate(MIN_WITNESSES.max(ranked.len() / 4));
        for _ in 0..PASSES {
            self.apply(candidates, open);
            // Paraphrases split a sentence's probability, but leave no doubt that it is translated.
            let mut translated = vec![0.0; misses.len()];
            candidates.iter().for_each(|it| translated[it.sentences[side]] += it.probability);
            let witnesses = ranked.iter().map(|it| translated[*it]);
            // The last pairs of a short text must not vouch for themselves.
            let share = total(witnesses, 0.5) / (ranked.len() as f64 + IMAGINED_FREE);
            self.share = share.clamp(0.5 / self.shorter(), 1.0);
        }
    }

    /// Sets the probabilities to print, under the share as it is. The weights come from the same
    /// regression as those of [`verdict`](super::verdict).
    pub fn apply(&self, candidates: &mut [Candidate], open: &Open) {
        let scarcity = libm::log(self.share / self.look_alikes).min(0.0);
        // Without these few more, lengths alone would pair the leftovers of a short text.
        let longer = self.sizes[0].max(self.sizes[1]) + 15.0;
        // A longer text also teaches a better lexicon, so its size counts against a pair less.
        let size = 1.21 * libm::log(longer) - 0.67 * libm::log(longer / 2_000.0).max(0.0);
        let prior = 0.9 * libm::log(self.share) + scarcity + 0.5 * self.leftovers() - size;
        compete(candidates, open, |it| f64::from(it.verdict) + prior);
    }

    /// Pulls a high probability towards a half. The scarcer translations are, the more of the
    /// lexicon was learned from wrong pairs, which the regression does not see.
    pub fn hedge(&self, probability: f64) -> f64 {
        let trust = (0.6 + 0.4 * self.share) * if self.is_unconfirmed { 0.5 } else { 1.0 };
        probability.min(1.0 / (1.0 + libm::pow(1.0 / probability - 1.0, trust)))
    }
}

/// The sum of the probabilities above a bound.
fn total(probabilities: impl Iterator<Item = f64>, least: f64) -> f64 {
    probabilities.filter(|it| *it > least).sum()
}
