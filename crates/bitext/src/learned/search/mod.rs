//! Finds single sentences that translate each other, wherever they stand.

mod belief;
mod candidates;
mod competition;
mod verdict;

use self::belief::Belief;
use self::candidates::{Candidates, Effort};
use super::model::Model;
use crate::matching::{Scored, best_matching};
use crate::pairing::Open;
use crate::{Error, Progress};

/// A pair below this is not reported, whatever the threshold.
const MIN_SCORE: f64 = 0.01;
/// A less likely candidate is not judged.
const NEGLIGIBLE: f64 = 1e-4;

pub(super) struct Search {
    candidates: Candidates,
    belief: Belief,
}

impl Search {
    pub fn new(model: &Model) -> Self {
        let [source, target] = model.texts;
        let belief = Belief::new(source.shares_language_with(target));
        Search { candidates: Candidates::new(source.len()), belief }
    }

    /// Keeps the scores from running high on a lexicon that is not confirmed.
    pub fn doubt_lexicon(&mut self) {
        self.belief.is_unconfirmed = true;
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
        self.judge(model, progress)?;
        self.belief.resize(open);
        self.belief.judge(&mut self.candidates.live, open, model);
        Ok(self.hedged(open))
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
        self.judge(model, progress)?;
        self.belief.apply(&mut self.candidates.live, open);
        Ok(self.hedged(open))
    }

    fn judge(&mut self, model: &Model, progress: Progress) -> Result<(), Error> {
        let live = &mut self.candidates.live;
        let verdicts = model.each(live, progress, verdict::log_odds)?;
        live.iter_mut().zip(verdicts).for_each(|(candidate, verdict)| candidate.verdict = verdict);
        Ok(())
    }

    fn hedged(&self, open: &Open) -> Vec<Scored> {
        self.matching(open).into_iter().map(|it| (it.0, self.belief.hedge(it.1))).collect()
    }

    fn matching(&self, open: &Open) -> Vec<Scored> {
        let live = self.candidates.live.iter();
        let scored: Vec<Scored> = live.map(|it| (it.sentences, it.probability)).collect();
        best_matching(&scored, open.sizes(), MIN_SCORE)
    }
}
