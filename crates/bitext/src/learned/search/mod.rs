//! Finds single sentences that translate each other, wherever they stand.

mod belief;
mod candidates;
mod competition;

use self::belief::Belief;
use self::candidates::{Candidates, Effort};
use super::model::Model;
use super::model::encoded::single;
use super::model::query::Discount;
use crate::matching::{Scored, best_matching};
use crate::pairing::Open;
use crate::{Error, Progress};

/// A pair below this is not reported, whatever the threshold.
const MIN_SCORE: f64 = 0.01;
/// A less likely candidate is not judged.
const NEGLIGIBLE: f64 = 1e-4;
/// How many supporting pairs of a word match are discounted.
const FIRST_SUPPORTS: f32 = 2.5;
/// If all sentences have a translation, those of up to this many tokens get no discount.
const TRUSTED_TOKENS: f32 = 15.0;
/// The most weight that the model without such matches gets.
const MAX_DOUBT: f64 = 0.15;

pub(super) struct Search {
    candidates: Candidates,
    belief: Belief,
}

impl Search {
    pub fn new(sources: usize) -> Self {
        Search { candidates: Candidates::new(sources), belief: Belief::new() }
    }

    /// Looks for more candidates, and returns the pairs to learn from, by source. Their
    /// probabilities are hopeful, which lets a faint start grow.
    pub fn round(
        &mut self,
        model: &Model,
        open: &Open,
        progress: Progress,
    ) -> Result<Vec<Scored>, Error> {
        self.belief.resize(open);
        self.candidates.renew(model, open, self.belief.prior(), Effort::USUAL, progress)?;
        self.belief.hope(&mut self.candidates.live, open);
        Ok(self.matching(open))
    }

    /// The pairs among the last round's candidates, with probabilities to print.
    pub fn verdict(
        &mut self,
        model: &Model,
        open: &Open,
        progress: Progress,
    ) -> Result<Vec<Scored>, Error> {
        self.candidates
            .live
            .retain(|it| it.probability > NEGLIGIBLE && open.has_both(it.sentences));
        self.discount(model, progress)?;
        self.belief.resize(open);
        self.belief.judge(&mut self.candidates.live, open, model);
        self.hedged(model, open, progress)
    }

    /// Searches harder among the sentences that a verdict has left, under that verdict's share.
    pub fn again(
        &mut self,
        model: &Model,
        open: &Open,
        progress: Progress,
    ) -> Result<Vec<Scored>, Error> {
        self.belief.resize(open);
        self.candidates
            .renew(model, open, self.belief.prior(), Effort::HARD, &|_, _| progress(0, 0))?;
        self.discount(model, progress)?;
        self.belief.apply(&mut self.candidates.live, open);
        self.hedged(model, open, progress)
    }

    /// Scores the candidates again, with less trust in word matches that few pairs support. Such
    /// a match is the likelier true, the shorter the sentences and the commoner translations are.
    fn discount(&mut self, model: &Model, progress: Progress) -> Result<(), Error> {
        let trust = TRUSTED_TOKENS * self.belief.share().sqrt() as f32;
        let live = &mut self.candidates.live;
        let evidence = model.each(live, progress, |query, candidate| {
            let [a, b] = [0, 1].map(|side| model.texts[side].span(candidate.sentences[side]).len());
            let floor = (trust / ((a * b) as f32).sqrt()).min(1.0);
            query.evidence(&single(candidate.sentences), Discount { first: FIRST_SUPPORTS, floor })
        })?;
        live.iter_mut()
            .zip(evidence)
            .for_each(|(candidate, evidence)| candidate.evidence = evidence);
        Ok(())
    }

    /// The matching, averaged with a model in which all thinly supported word matches are false.
    /// Where translations are scarce, that keeps a pair which needs them from a high score.
    fn hedged(&self, model: &Model, open: &Open, progress: Progress) -> Result<Vec<Scored>, Error> {
        let doubt = MAX_DOUBT.min(0.45 * (1.0 - self.belief.share()).powi(2));
        model.each(&self.matching(open), progress, |query, &(sentences, probability)| {
            let log_odds =
                self.belief.log_odds(&query.evidence(&single(sentences), Discount::STRICT));
            (sentences, probability * (1.0 - doubt / (1.0 + libm::exp(log_odds))))
        })
    }

    fn matching(&self, open: &Open) -> Vec<Scored> {
        let live = self.candidates.live.iter();
        let scored: Vec<Scored> = live.map(|it| (it.sentences, it.probability)).collect();
        best_matching(&scored, open.sizes(), MIN_SCORE)
    }
}
