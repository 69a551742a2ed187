//! Aligns the stretches where two texts are in the same order, in beads of one or more sentences.

mod anchors;
mod band;
mod beads;
mod choice;
mod lattice;
mod probes;
mod steps;

use hashbrown::HashSet;

use self::anchors::{Cones, Point, chained};
use self::band::Band;
use self::beads::Scorer;
pub(super) use self::lattice::Bead;
use self::lattice::{Lattice, Posteriors};
use self::steps::Priors;
use super::model::Model;
use super::model::encoded::single;
use super::model::length::Ratio;
use crate::corpus::Corpus;
use crate::matching::Scored;
use crate::{Error, Progress};

/// A grid of at most this many points is searched whole.
const SMALL: usize = 2_500;
/// How many rows a cone reaches from an anchor.
const REACH: usize = 60;
/// The ends of a bead this likely are anchors.
const SURE: f64 = 0.9;
/// The log odds that each sentence in a bead gets on top of its evidence: while order is only
/// supposed, and once it is known, which carries the alignment across a free passage.
const SUPPOSED: f64 = 0.25;
const KNOWN: f64 = 0.15;
/// Texts that leave their order more often than this are shuffled.
const MAX_LEAVING: f64 = 0.15;
/// So are short texts if this share of the search's pairs is in no bead.
const MAX_CONTRARY: f64 = 0.3;
/// The ratio of lengths is fitted anew for each so many sentences, and twice as many on each side.
const STRIDE: usize = 50;

/// How the first round looks for order where no anchor shows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// Near the starts and ends of documents, and only on good evidence.
    Strict,
    /// Also far from those, and on any evidence. What is learned must then prove it.
    Hopeful,
}

pub(super) struct Order<'a> {
    corpus: &'a Corpus<'a>,
    /// For each side and position, how many sentences of a document lie just before it.
    depths: [Vec<usize>; 2],
    /// For each side and position, whether a document starts or ends there.
    borders: [Vec<bool>; 2],
    priors: Priors,
    /// Whether a short text has anchors. Its few beads could not prove the order by themselves.
    is_anchored: bool,
    /// `None` after the first round.
    start: Option<Start>,
    /// By source.
    pub beads: Vec<Bead>,
    /// How many of the beads are new in the last round.
    pub changed: usize,
    /// The log odds of the last round's alignments against none.
    pub log_odds: f64,
}

impl<'a> Order<'a> {
    pub fn new(corpus: &'a Corpus<'a>, start: Start) -> Self {
        let sides = corpus.sides.each_ref();
        let depths = sides.map(|side| {
            std::iter::once(0).chain(side.documents.iter().flat_map(|it| 1..=it.len())).collect()
        });
        let borders = sides.map(|side| {
            let mut borders = vec![false; side.len() + 1];
            borders[0] = true;
            side.documents.iter().for_each(|document| borders[document.end] = true);
            borders
        });
        let (priors, start) = (Priors::usual(), Some(start));
        Order {
            corpus,
            depths,
            borders,
            priors,
            is_anchored: false,
            start,
            beads: Vec::new(),
            changed: 0,
            log_odds: 0.0,
        }
    }

    /// Whether the texts are so short that some order can be read into them in any case.
    pub fn is_small(&self) -> bool {
        self.corpus.sides[0].len().saturating_mul(self.corpus.sides[1].len()) <= SMALL
    }

    /// Aligns around the last beads, and around the `pairs` that a search found.
    pub fn update(
        &mut self,
        model: &Model,
        pairs: &[Scored],
        progress: Progress,
    ) -> Result<(), Error> {
        let mut likely: Vec<Point> = pairs.iter().filter(|it| it.1 > 0.5).map(|it| it.0).collect();
        likely.extend(&self.corpus.copies);
        likely.sort_unstable();
        let anchors = chained(&likely);
        let is_shuffled = likely.len() > 50 && anchors.len() < likely.len() / 10;
        self.is_anchored = self.is_small() && !anchors.is_empty();
        let ratio = if self.beads.is_empty() { first_ratio(model, &anchors) } else { model.ratio };
        let ratio = if self.start == Some(Start::Hopeful) {
            self.likeliest_ratio(model, ratio, progress)?
        } else {
            ratio
        };
        let band = self.band(model, anchors, ratio, is_shuffled);
        let found = self.posteriors(model, ratio, &band, progress)?;
        let priors = Priors::new(&found.counts);
        let mut beads =
            choice::choose(self.corpus, found.beads, self.is_known() && !self.is_small());
        if priors.leaving() > MAX_LEAVING || self.is_small() && contradict(pairs, &beads) {
            beads.clear();
        }

        let before: HashSet<_> = self.beads.iter().map(|bead| &bead.runs).collect();
        self.changed = beads.iter().filter(|bead| !before.contains(&bead.runs)).count();
        drop(before);
        self.priors = if beads.is_empty() { Priors::usual() } else { priors };
        (self.beads, self.log_odds, self.start) = (beads, found.log_odds, None);
        Ok(())
    }

    fn posteriors(
        &self,
        model: &Model,
        ratio: Ratio,
        band: &Band,
        progress: Progress,
    ) -> Result<Posteriors, Error> {
        let Order { corpus, depths, borders, .. } = self;
        let ratios = &self.local_ratios(model, ratio);
        let edges = &Scorer { corpus, model, ratios, band, depths }.edges(progress)?;
        let lattice = Lattice { band, edges, borders, documents: corpus.sides[1].documents.len() };
        let mut priors = self.priors.clone();
        // One side may have far more sentences, so the shapes are learned before the first verdict.
        for _ in 0..if self.beads.is_empty() { 3 } else { 0 } {
            priors = Priors::new(&lattice.posteriors(&priors, SUPPOSED).counts);
        }
        let bonus = match self.start {
            Some(Start::Hopeful) => SUPPOSED,
            _ if self.is_known() => KNOWN,
            _ if self.is_anchored => SUPPOSED,
            _ => 0.0,
        };
        Ok(lattice.posteriors(&priors, bonus))
    }

    /// A missing part spoils the ratio of the whole texts, so others around it are tried.
    fn likeliest_ratio(
        &self,
        model: &Model,
        whole: Ratio,
        progress: Progress,
    ) -> Result<Ratio, Error> {
        let mut best = (f64::NEG_INFINITY, whole);
        for ratio in [0.0, -0.25, 0.25].map(|offset| Ratio::around(whole.mean + offset)) {
            let mut cones = Cones::new(model.texts, ratio.mean);
            probes::from_borders(&mut cones, self.corpus, model.texts, ratio.mean);
            let band = Band::new(model.texts[0].len() + 1, cones.stretches);
            let log_odds = self.posteriors(model, ratio, &band, &|_, _| progress(0, 0))?.log_odds;
            if log_odds > best.0 {
                best = (log_odds, ratio);
            }
        }
        Ok(best.1)
    }

    /// Whether a fair part of the texts is in beads already.
    fn is_known(&self) -> bool {
        self.beads.len() > self.corpus.sides[0].len().min(self.corpus.sides[1].len()) / 10
    }

    fn band(
        &self,
        model: &Model,
        mut anchors: Vec<Point>,
        ratio: Ratio,
        is_shuffled: bool,
    ) -> Band {
        for Bead { runs: [a, b], .. } in self.beads.iter().filter(|bead| bead.probability > SURE) {
            anchors.extend([[a.start, b.start], [a.end, b.end]]);
        }
        anchors.sort_unstable();
        anchors.dedup();
        let sizes = model.texts.map(|text| text.len());
        let mut cones = Cones::new(model.texts, ratio.mean);
        cones.between(&anchors, REACH);
        if self.is_small() {
            cones.rectangle(sizes.map(|size| 0..size));
        } else if let Some(start) = self.start.filter(|_| !is_shuffled) {
            probes::from_borders(&mut cones, self.corpus, model.texts, ratio.mean);
            if start == Start::Hopeful {
                probes::across_middle(&mut cones, sizes);
            }
        }
        Band::new(sizes[0] + 1, cones.stretches)
    }

    /// Chapters may have different translators, so each source sentence gets the ratio of the
    /// beads near it in its document.
    fn local_ratios(&self, model: &Model, overall: Ratio) -> Vec<Ratio> {
        let mut ratios = Vec::with_capacity(model.texts[0].len());
        for document in &self.corpus.sides[0].documents {
            let at = |row: usize| {
                let row = row.clamp(document.start, document.end);
                self.beads.partition_point(|bead| bead.runs[0].start < row)
            };
            for start in document.clone().step_by(STRIDE) {
                let near =
                    self.beads[at(start.saturating_sub(2 * STRIDE))..at(start + 3 * STRIDE)].iter();
                let near: Vec<_> =
                    near.map(|it| (model.lengths.of(&it.runs), it.probability as f32)).collect();
                ratios.resize(document.end.min(start + STRIDE), overall.fitted(&near));
            }
        }
        ratios
    }
}

/// The ratio of lengths before any bead is known: that of the anchors, or of the whole texts.
fn first_ratio(model: &Model, anchors: &[Point]) -> Ratio {
    let [source, target] = model.texts.map(|text| text.length(0..text.len()) as f32);
    let whole = Ratio::around(libm::logf(target / source));
    let lengths: Vec<_> = anchors.iter().map(|it| (model.lengths.of(&single(*it)), 1.0)).collect();
    if anchors.len() < 20 { whole } else { Ratio::around(whole.fitted(&lengths).mean) }
}

/// Whether too many of the pairs that were found without regard to order are in no bead.
fn contradict(pairs: &[Scored], beads: &[Bead]) -> bool {
    let is_in_bead = |sentences: [usize; 2]| {
        beads.iter().any(|bead| (0..2).all(|side| bead.runs[side].contains(&sentences[side])))
    };
    let likely = pairs.iter().filter(|pair| pair.1 > 0.3);
    let contrary: f64 = likely.clone().filter(|pair| !is_in_bead(pair.0)).map(|pair| pair.1).sum();
    contrary > MAX_CONTRARY * likely.map(|pair| pair.1).sum::<f64>()
}
