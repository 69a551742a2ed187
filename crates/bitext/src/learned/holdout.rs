//! A hold-out test, which tells a lexicon of translations from one of coincidences.
//!
//! Among thousands of unrelated sentences, some pairs always agree on made-up word matches, and
//! learning from them finds more. Leaving a pair's own counts out does not stop that, since the
//! other pairs were chosen to agree with it. So some source sentences never teach: a true lexicon
//! pairs them too, and a false one does not.

use super::model::Model;
use super::model::encoded::single;
use super::model::query::{Discount, Query};
use super::order::Bead;
use crate::matching::Scored;

/// The log likelihood ratio of its words with which a bead counts.
const GOOD_BEAD: f32 = 5.0;
/// One source sentence in this many is held out.
const ONE_IN: usize = 8;
/// They lie in this many blocks, since the sentences of one passage share their rare words.
const BLOCKS: usize = 6;
/// A shorter text has too few sentences to spare, and too few to make up a lexicon.
const MIN_SENTENCES: usize = 48;

pub(super) struct Holdout {
    /// The length of a block.
    block: usize,
    sources: usize,
}

/// The outcome of the test in one round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// The number of good pairs with a held-out source.
    pub found: f64,
    /// How many pairs the held-out sources would have if teaching made no difference.
    expected: f64,
    held: f64,
}

impl Holdout {
    pub fn new(sources: usize) -> Option<Self> {
        let block = (sources / (ONE_IN * BLOCKS)).max(3);
        (sources >= MIN_SENTENCES).then_some(Holdout { block, sources })
    }

    pub fn holds(&self, source: usize) -> bool {
        source / self.block % ONE_IN == ONE_IN / 2
    }

    /// A held-out pair is good if it rests on well-supported word matches. Rare ones would not do:
    /// they also pair a passage on one subject with a passage on another.
    pub fn tally(&self, model: &Model, beads: &[Bead], pairs: &[Scored]) -> Tally {
        let mut tally = Tally { held: (self.sources / ONE_IN) as f64, ..Tally::default() };
        let mut query = Query::new(model);
        let mut count = |source: usize, probability: f64, is_good: &mut dyn FnMut() -> bool| {
            if !self.holds(source) {
                tally.expected += probability / (ONE_IN - 1) as f64;
            } else if is_good() {
                tally.found += probability;
            }
        };
        for bead in beads.iter().filter(|bead| bead.words > GOOD_BEAD) {
            count(bead.runs[0].start, 1.0, &mut || true);
        }
        for &(sentences, probability) in pairs.iter().filter(|pair| pair.1 > 0.5) {
            count(sentences[0], probability, &mut || {
                query.evidence(&single(sentences), Discount::STRICT).words > 0.0
            });
        }
        tally
    }
}

/// What the test says of a lexicon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Confirmed,
    /// Too few pairs were found to tell.
    Undecided,
    /// The same, and no held-out sentence has a good pair.
    Unsupported,
    Refuted,
}

impl Tally {
    /// For a lexicon that has stopped improving. True ones reach a third of the expected number or
    /// more, and false ones a seventh or less.
    pub fn outcome(self) -> Outcome {
        let bar = 0.25 * self.expected;
        let noise = 0.5 * bar.sqrt();
        match self.found {
            found if found >= bar + noise && found >= 2.5 => Outcome::Confirmed,
            found if found < bar - noise && self.expected >= 4.0 => Outcome::Refuted,
            found if found < 1.0 => Outcome::Unsupported,
            _ => Outcome::Undecided,
        }
    }

    /// Whether the lexicon is confirmed already, by too many pairs to be look-alikes.
    pub fn is_decisive(self) -> bool {
        self.found >= 3.0 + (0.3 * self.expected).max(0.06 * self.held)
    }

    /// Whether only a small share of the sentences has a good pair.
    pub fn is_sparse(self) -> bool {
        self.found < 0.06 * self.held
    }
}
