//! Chooses the pairs worth scoring in a round, and scores them.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::competition::Candidate;
use crate::index::{Index, Searcher};
use crate::learned::model::Model;
use crate::learned::model::encoded::{COARSEST, Encoded, Key, single};
use crate::learned::model::query::{Discount, Query};
use crate::pairing::Open;
use crate::{Error, Progress, report};

/// In texts of at most this many sentences, every pair is scored.
const FEW: usize = 40;
/// A stem that tells less than this is not searched for.
const MIN_ODDS: f32 = 0.7;
/// The log odds below which a pair is dropped, until a search finds it again.
const HOPELESS: f64 = -6.0;
/// A pair with this probability is scored again in the next round.
const PROMISING: f64 = 0.02;
/// The sentences of a pair this sure take no part in searches, which leaves the budget to others.
const SETTLED: f64 = 0.99;
/// Sources are scored in batches, between which the work can be cancelled.
const BATCH: usize = 128;

/// How many targets a search returns, and how many occurrences it reads to find them.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    wanted: usize,
    budget: usize,
}

impl Effort {
    pub const USUAL: Self = Effort { wanted: 5, budget: 1_000 };
    pub const HARD: Self = Effort { wanted: 12, budget: 4_000 };
}

pub(super) struct Candidates {
    /// By source, and then by target.
    pub live: Vec<Candidate>,
    sources: Vec<Source>,
}

#[derive(Clone, Default)]
struct Source {
    /// The targets to score in this round, whatever a search finds.
    suggested: Vec<usize>,
    settled: bool,
}

impl Candidates {
    pub fn new(sources: usize) -> Self {
        Candidates { live: Vec::new(), sources: vec![Source::default(); sources] }
    }

    /// Scores the promising candidates again, and looks for more.
    pub fn renew(
        &mut self,
        model: &Model,
        open: &Open,
        prior: f64,
        effort: Effort,
        progress: Progress,
    ) -> Result<(), Error> {
        let index = self.plan(model.texts[1], open);
        let (done, total) = (AtomicUsize::new(0), self.sources.len());
        let score_batch = |scorer: &mut Scorer, (batch, sources): (usize, &mut [Source])| {
            let mut live = Vec::new();
            for (number, source) in (batch * BATCH..).zip(sources).filter(|it| open.has(0, it.0)) {
                scorer.score(number, source, prior, &mut live);
            }
            report(progress, total.min(done.fetch_add(BATCH, Ordering::Relaxed)), total)
                .map(|()| live)
        };
        let batches = self.sources.par_chunks_mut(BATCH).enumerate();
        let live = batches.map_init(|| Scorer::new(model, &index, effort), score_batch);
        self.live = live.collect::<Result<Vec<_>, Error>>()?.concat();
        Ok(())
    }

    /// Turns the last round's candidates into suggestions, and indexes the unsettled targets.
    fn plan(&mut self, targets: &Encoded, open: &Open) -> Index {
        let mut settled: Vec<bool> =
            (0..targets.len()).map(|target| !open.has(1, target)).collect();
        let [sources, all] = [0, 1].map(|side| open.sentences(side));
        if sources.clone().count().max(all.clone().count()) <= FEW {
            let all: Vec<usize> = all.collect();
            sources.for_each(|source| self.sources[source].suggested.extend(&all));
        }
        for Candidate { sentences: [source, target], probability, .. } in self.live.drain(..) {
            if probability > PROMISING && open.has_both([source, target]) {
                self.sources[source].suggested.push(target);
                if probability > SETTLED {
                    (self.sources[source].settled, settled[target]) = (true, true);
                }
            }
        }
        let stems = |(target, settled): (usize, bool)| {
            targets.sentence(target).iter().filter(move |_| !settled).map(|keys| keys[COARSEST])
        };
        Index::new(targets.counts.len(), settled.into_iter().enumerate().map(stems))
    }
}

/// One thread's scratch space.
struct Scorer<'a> {
    query: Query<'a>,
    searcher: Searcher<'a>,
    effort: Effort,
    /// By target key, and zero between searches.
    translations: Vec<f32>,
}

impl<'a> Scorer<'a> {
    fn new(model: &'a Model, index: &'a Index, effort: Effort) -> Self {
        let translations = vec![0.0; model.texts[1].counts.len()];
        Scorer { query: Query::new(model), searcher: index.searcher(), effort, translations }
    }

    fn score(&mut self, number: usize, source: &mut Source, prior: f64, live: &mut Vec<Candidate>) {
        self.query.prepare(number);
        let mut targets = std::mem::take(&mut source.suggested);
        if !std::mem::take(&mut source.settled) {
            targets.extend(self.search());
        }
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            let evidence = self.query.evidence(&single([number, target]), Discount::NONE);
            if evidence.hopeful_log_odds(prior) > HOPELESS {
                live.push(Candidate::new([number, target], evidence));
            }
        }
    }

    /// The targets that hold most of the stems that the source may translate into.
    fn search(&mut self) -> Vec<usize> {
        let Model { texts: [sources, targets], lengths, ratio, .. } = self.query.model;
        let mut stems: Vec<Key> = Vec::new();
        for (key, translation) in self.query.translations() {
            let stem = targets.stems[key as usize];
            if self.translations[stem as usize] == 0.0 {
                stems.push(stem);
            }
            self.translations[stem as usize] += translation;
        }
        let size = sources.span(self.query.source).len() as f32;
        let gain = |stem: Key| {
            let odds =
                std::mem::take(&mut self.translations[stem as usize]) * targets.rarity(stem) / size;
            (odds > MIN_ODDS).then(|| (stem, libm::logf(1.0 + odds)))
        };
        let gains: Vec<_> = stems.into_iter().filter_map(gain).collect();
        let expected = lengths.sentence(0, self.query.source).log + ratio.mean;
        let penalty = |target: usize| {
            // A long sentence also holds more of the stems by chance.
            let excess = lengths.sentence(1, target).log - expected;
            1.0 + excess.max(0.0) + 0.5 * excess * excess
        };
        self.searcher.search(gains, self.effort.budget, self.effort.wanted, penalty)
    }
}
