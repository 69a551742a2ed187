//! Chooses the pairs worth scoring in a round, and scores them.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::belief::{Belief, Candidate};
use super::model::Model;
use super::query::Query;
use super::text::{COARSEST, Key, Text};
use crate::index::{Index, Searcher};
use crate::{Error, Progress, report};

/// In texts of at most this many sentences, every pair is scored.
const FEW: usize = 40;
/// How many targets a search returns, and how many occurrences it reads to find them.
const WANTED: usize = 5;
const BUDGET: usize = 1_000;
/// A stem that tells less than this is not searched for.
const MIN_ODDS: f32 = 0.7;
/// The log odds below which a pair is given up.
const HOPELESS: f64 = -6.0;
/// A pair with this probability is scored again in the next round.
const PROMISING: f64 = 0.02;
/// The sentences of a pair this sure take no part in searches, which leaves the budget to others.
const SETTLED: f64 = 0.99;
/// Sources are scored in batches, between which the work can be cancelled.
const BATCH: usize = 128;

pub(super) struct Candidates {
    /// By source, and then by target.
    pub live: Vec<Candidate>,
    sources: Vec<Source>,
}

#[derive(Clone, Default)]
struct Source {
    /// The targets to score in this round, whatever a search finds.
    suggested: Vec<usize>,
    /// The targets that were far too unlikely to be worth scoring again.
    hopeless: Vec<u32>,
    settled: bool,
}

impl Candidates {
    pub fn new([sources, targets]: [usize; 2]) -> Self {
        // Texts that are in order may share nothing but their diagonal.
        let source =
            |line| Source { suggested: vec![line * targets / sources], ..Source::default() };
        Candidates { live: Vec::new(), sources: (0..sources).map(source).collect() }
    }

    /// Scores the promising candidates again, and looks for more.
    pub fn renew(
        &mut self,
        model: &Model,
        belief: &Belief,
        progress: Progress,
    ) -> Result<(), Error> {
        let index = self.plan(model.texts[1], belief);
        let (done, total) = (AtomicUsize::new(0), self.sources.len());
        let score_batch = |scorer: &mut Scorer, (batch, sources): (usize, &mut [Source])| {
            let mut live = Vec::new();
            for (number, source) in (batch * BATCH..).zip(sources) {
                scorer.score(number, source, belief, &mut live);
            }
            report(progress, total.min(done.fetch_add(BATCH, Ordering::Relaxed)), total)
                .map(|()| live)
        };
        let batches = self.sources.par_chunks_mut(BATCH).enumerate();
        let live = batches.map_init(|| Scorer::new(model, &index), score_batch);
        self.live = live.collect::<Result<Vec<_>, Error>>()?.concat();
        Ok(())
    }

    /// Turns the last round's candidates into suggestions, and indexes the unsettled targets.
    fn plan(&mut self, targets: &Text, belief: &Belief) -> Index {
        let mut settled = vec![false; targets.len()];
        if self.sources.len().max(targets.len()) <= FEW {
            self.sources.iter_mut().for_each(|source| source.suggested.extend(0..targets.len()));
        }
        for Candidate { sentences: [source, target], probability, .. } in
            std::mem::take(&mut self.live)
        {
            if probability > SETTLED {
                (self.sources[source].settled, settled[target]) = (true, true);
            }
            let mut suggest = |source: usize, target: usize| {
                if let Some(source) =
                    self.sources.get_mut(source).filter(|_| target < targets.len())
                {
                    source.suggested.push(target);
                }
            };
            if probability > PROMISING {
                suggest(source, target);
            }
            if belief.in_order() && probability > 0.3 {
                for (down, across) in [(1, 1), (2, 2), (3, 3), (1, 2), (2, 1)] {
                    suggest(source + down, target + across);
                    suggest(source.wrapping_sub(down), target.wrapping_sub(across));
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
    /// By target key, and zero between searches.
    translations: Vec<f32>,
}

impl<'a> Scorer<'a> {
    fn new(model: &'a Model, index: &'a Index) -> Self {
        let translations = vec![0.0; model.texts[1].counts.len()];
        Scorer { query: Query::new(model), searcher: index.searcher(), translations }
    }

    fn score(
        &mut self,
        number: usize,
        source: &mut Source,
        belief: &Belief,
        live: &mut Vec<Candidate>,
    ) {
        self.query.prepare(number);
        let mut targets = std::mem::take(&mut source.suggested);
        if !std::mem::take(&mut source.settled) {
            let is_new = |target: &usize| !source.hopeless.contains(&(*target as u32));
            targets.extend(self.search().into_iter().filter(is_new));
        }
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            let evidence = self.query.evidence(target);
            if belief.prospect(&evidence) > HOPELESS {
                live.push(Candidate { sentences: [number, target], evidence, probability: 0.0 });
            } else {
                source.hopeless.push(target as u32);
            }
        }
    }

    /// The targets that hold most of the stems that the source may translate into.
    fn search(&mut self) -> Vec<usize> {
        let Model { texts: [sources, targets], lengths, .. } = self.query.model;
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
        let expected = sources.log_lengths[self.query.source] + lengths.expected();
        let penalty = |target: usize| {
            // A long sentence also holds more of the stems by chance.
            let excess = targets.log_lengths[target] - expected;
            1.0 + excess.max(0.0) + 0.5 * excess * excess
        };
        self.searcher.search(gains, BUDGET, WANTED, penalty)
    }
}
