//! The rounds of expectation maximisation: pair the sentences, and learn from the pairs.

use std::ops::Range;

use super::holdout::{Holdout, Outcome, Tally};
use super::model::encoded::{Runs, single};
use super::model::{Basis, Model};
use super::order::{Bead, Order, Start};
use super::search::Search;
use crate::corpus::Corpus;
use crate::matching::Scored;
use crate::pairing::{Open, Pairing};
use crate::{Error, Pair, Progress};

/// Rounds go on while they multiply the expected number of pairs by more than this.
const MIN_GROWTH: f64 = 1.02;
/// Or while they change this share of the beads.
const MIN_CHANGE: f64 = 0.012;
/// A lexicon that was learned from this many pairs gains little from another round.
const ENOUGH_PAIRS: f64 = 40_000.0;
const MIN_ROUNDS: u64 = 3;
const MAX_ROUNDS: u64 = 20;
/// Among this many pairs, each round leaves out a share of them. Fewer have none to spare, and
/// more do not need it.
const FEW_PAIRS: Range<f64> = 30.0..2_000.0;
const DROPOUT: f64 = 0.33;
/// The hold-out test and dropout end after this many rounds without a gain.
const PATIENCE: u64 = 3;
/// Beads that reach these log odds before anything is learned need no such test: if they hold half
/// of the shorter text, and if they are a stretch that had many places to turn up in.
const CERTAIN_ORDER: [f64; 2] = [25.0, 60.0];

pub(super) struct Learner<'a> {
    corpus: &'a Corpus<'a>,
    pub model: Model<'a>,
    pub search: Search,
    pub order: Order<'a>,
    /// The search's pairs, outside the beads.
    pairs: Vec<Scored>,
    start: Start,
    round: u64,
}

impl<'a> Learner<'a> {
    /// The first round, which knows only dictionaries, spelling and lengths.
    pub fn start(
        corpus: &'a Corpus<'a>,
        basis: &'a Basis<'a>,
        start: Start,
        progress: Progress,
    ) -> Result<Self, Error> {
        let model = Model::new(basis);
        let (search, order) = (Search::new(&model), Order::new(corpus, start));
        let mut learner =
            Learner { corpus, model, search, order, pairs: Vec::new(), start, round: 0 };
        learner.pair(progress)?;
        Ok(learner)
    }

    /// What stands with nothing learned: the first round, without its uncertain beads.
    pub fn untaught(
        corpus: &'a Corpus<'a>,
        basis: &'a Basis<'a>,
        progress: Progress,
    ) -> Result<Self, Error> {
        let mut learner = Self::start(corpus, basis, Start::Strict, progress)?;
        learner.order.beads.clear();
        Ok(learner)
    }

    /// Learns until the pairs stop changing, or until the hold-out test refutes them.
    pub fn learn(&mut self, progress: Progress) -> Result<Outcome, Error> {
        let is_certain = self.start == Start::Strict && self.is_certainly_in_order();
        let mut outcome = Outcome::Confirmed;
        if let Some(holdout) = Holdout::new(self.corpus.sides[0].len()).filter(|_| !is_certain) {
            let tally = self.validate(&holdout, progress)?;
            outcome = tally.outcome();
            if matches!(outcome, Outcome::Refuted | Outcome::Unsupported)
                || self.start == Start::Hopeful && outcome != Outcome::Confirmed
            {
                return Ok(outcome);
            } else if tally.is_sparse() && outcome != Outcome::Confirmed {
                // Where translations are few, further rounds would only add coincidences.
                return self.round(|_| true, progress).map(|()| outcome);
            }
        }
        if !self.is_in_order() && FEW_PAIRS.contains(&self.expected()) {
            return self.learn_with_dropout(progress).map(|()| outcome);
        }
        let mut before = 0.0;
        while self.round < MIN_ROUNDS || self.is_improving(before) {
            before = self.expected();
            self.round(|_| true, progress)?;
        }
        Ok(outcome)
    }

    /// Whether another round is worth it, given the expected number of pairs before the last one.
    fn is_improving(&self, before: f64) -> bool {
        let grows = self.expected() > MIN_GROWTH * before && self.round < MAX_ROUNDS;
        let moves =
            self.order.changed as f64 > MIN_CHANGE * self.expected() && self.round < MAX_ROUNDS / 2;
        (grows || moves) && before < ENOUGH_PAIRS
    }

    /// Learns without the held-out sentences, until they prove the lexicon or stop gaining by it.
    fn validate(&mut self, holdout: &Holdout, progress: Progress) -> Result<Tally, Error> {
        let (mut best, mut best_round) = (0.0, self.round + 1);
        loop {
            self.round(|source| !holdout.holds(source), progress)?;
            let tally = holdout.tally(&self.model, &self.order.beads, &self.pairs);
            if tally.found > 1.05 * best + 0.5 {
                (best, best_round) = (tally.found, self.round);
            }
            let has_failed = self.start == Start::Hopeful && !self.is_in_order();
            if tally.is_decisive()
                || has_failed
                || self.round >= MAX_ROUNDS.min(best_round + PATIENCE)
            {
                return Ok(tally);
            }
        }
    }

    /// Among few pairs, some wrong ones keep each other alive, and block the right ones. They come
    /// apart when each round learns from a random part of the pairs.
    fn learn_with_dropout(&mut self, progress: Progress) -> Result<(), Error> {
        let mut rng = fastrand::Rng::with_seed(0);
        let (mut best, mut best_round) = (0.0, self.round);
        while self.round < (2 * MAX_ROUNDS).min(best_round + PATIENCE) {
            self.round(|_| rng.f64() >= DROPOUT, progress)?;
            if self.expected() > MIN_GROWTH * best {
                (best, best_round) = (self.expected(), self.round);
            }
        }
        // One round with all pairs brings back those that the last dropout lost, and one uses them.
        (0..2).try_for_each(|_| self.round(|_| true, progress))
    }

    /// Learns from the pairs whose first source sentence `may_teach`, and pairs anew.
    fn round(
        &mut self,
        mut may_teach: impl FnMut(usize) -> bool,
        progress: Progress,
    ) -> Result<(), Error> {
        let mut teaches = |runs: &Runs| may_teach(runs[0].start) && !self.corpus.is_copy(runs);
        let examples: Vec<_> = self.found().filter(|(runs, _)| teaches(runs)).collect();
        self.model.relearn(&examples, progress)?;
        self.pair(progress)
    }

    fn pair(&mut self, progress: Progress) -> Result<(), Error> {
        self.round += 1;
        // The number of rounds is not known ahead, so the total grows with each extra one.
        let (round, steps) = (self.round, 2 * (MIN_ROUNDS.max(self.round) + 1));
        let step = |step: u64| {
            move |done, total| progress((2 * round + step - 2) * total + done, steps * total)
        };
        let open = self.outside(|bead| bead.probability > 0.5 && !self.order.is_small());
        self.pairs = self.search.round(&self.model, &open, &step(0))?;
        self.order.update(&self.model, &self.pairs, &step(1))?;
        let open = self.outside(|_| true);
        self.pairs.retain(|pair| open.has_both(pair.0));
        Ok(())
    }

    /// The sentences that some of the beads leave to the search. One with a copy may still have a
    /// translation elsewhere.
    fn outside(&self, counts: impl Fn(&Bead) -> bool) -> Open {
        let mut pairing = Pairing::new(self.corpus);
        let beads =
            self.order.beads.iter().filter(|bead| counts(bead) && !self.corpus.is_copy(&bead.runs));
        beads.for_each(|bead| pairing.add(Pair::of_runs(&bead.runs, bead.probability)));
        pairing.open().once()
    }

    /// The beads and the pairs, with their probabilities.
    fn found(&self) -> impl Iterator<Item = (Runs, f64)> {
        let beads = self.order.beads.iter().map(|bead| (bead.runs.clone(), bead.probability));
        beads.chain(self.pairs.iter().map(|it| (single(it.0), it.1)))
    }

    /// Whether the beads outweigh the other pairs.
    pub fn is_in_order(&self) -> bool {
        self.order.beads.len() as f64 > self.pairs.iter().map(|pair| pair.1).sum()
    }

    fn is_certainly_in_order(&self) -> bool {
        let shorter = self.corpus.sides[0].len().min(self.corpus.sides[1].len());
        let is_stretch = 2 * self.order.beads.len() < shorter;
        self.is_in_order() && self.order.log_odds > CERTAIN_ORDER[usize::from(is_stretch)]
    }

    fn expected(&self) -> f64 {
        self.found().map(|it| it.1).sum()
    }
}
