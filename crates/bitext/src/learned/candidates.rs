//! Chooses the pairs worth scoring in a round, and scores them.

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
const BUDGET: usize = 2_500;
/// A stem that tells less than this is not searched for.
const MIN_ODDS: f32 = 0.7;
/// The log odds below which a pair is given up.
const HOPELESS: f64 = -6.0;
/// Sources are scored in batches, between which the work can be cancelled.
const BATCH: usize = 1024;

pub(super) struct Candidates {
    index: Index,
    /// By source, and then by target.
    pub live: Vec<Candidate>,
    /// For each source, the targets that were far too unlikely to be worth scoring again.
    hopeless: Vec<Vec<u32>>,
}

impl Candidates {
    pub fn new([source, target]: [&Text; 2]) -> Self {
        let stems = |sentence| target.sentence(sentence).iter().map(|keys| keys[COARSEST]);
        Candidates {
            index: Index::new(target.counts.len(), (0..target.len()).map(stems)),
            live: Vec::new(),
            hopeless: vec![Vec::new(); source.len()],
        }
    }

    /// Scores the live candidates again, and looks for more.
    pub fn renew(
        &mut self,
        model: &Model,
        belief: &Belief,
        progress: Progress,
    ) -> Result<(), Error> {
        let sizes = model.texts.map(Text::len);
        let mut suggestions = self.suggestions(sizes, belief);
        let tools =
            || (Query::new(model), self.index.searcher(), vec![0.0; model.texts[1].counts.len()]);
        let batches = suggestions.par_chunks_mut(BATCH).zip(self.hopeless.par_chunks_mut(BATCH));
        let done = std::sync::atomic::AtomicUsize::new(0);
        let rows = batches.enumerate().map_init(
            tools,
            |(query, searcher, odds), (batch, (suggestions, hopeless))| {
                let mut live = Vec::new();
                for (source, (targets, hopeless)) in
                    (batch * BATCH..).zip(suggestions.iter_mut().zip(hopeless))
                {
                    query.prepare(source);
                    targets.extend(
                        search(query, searcher, odds)
                            .into_iter()
                            .filter(|target| !hopeless.contains(&(*target as u32))),
                    );
                    targets.sort_unstable();
                    targets.dedup();
                    for target in std::mem::take(targets) {
                        let evidence = query.evidence(target);
                        if belief.prospect(&evidence) > HOPELESS {
                            live.push(Candidate {
                                sentences: [source, target],
                                evidence,
                                probability: 0.0,
                            });
                        } else {
                            hopeless.push(target as u32);
                        }
                    }
                }
                let done = done.fetch_add(suggestions.len(), std::sync::atomic::Ordering::Relaxed);
                report(progress, done, sizes[0]).map(|()| live)
            },
        );
        self.live = rows.collect::<Result<Vec<_>, Error>>()?.concat();
        Ok(())
    }

    /// For each source, the targets to score whatever a search finds.
    fn suggestions(&mut self, sizes: [usize; 2], belief: &Belief) -> Vec<Vec<usize>> {
        if sizes[1] <= FEW && sizes[0] <= FEW {
            return vec![(0..sizes[1]).collect(); sizes[0]];
        }
        let mut targets = vec![Vec::new(); sizes[0]];
        let first_round = self.live.is_empty();
        let mut suggest = |source: usize, target: usize| {
            if source < sizes[0] && target < sizes[1] {
                targets[source].push(target);
            }
        };
        for Candidate { sentences: [source, target], probability, .. } in
            std::mem::take(&mut self.live)
        {
            if probability > 0.02 {
                suggest(source, target);
            }
            if belief.in_order() && probability > 0.3 {
                for (down, across) in [(1, 1), (2, 2), (3, 3), (1, 2), (2, 1)] {
                    suggest(source + down, target + across);
                    suggest(source.wrapping_sub(down), target.wrapping_sub(across));
                }
            }
        }
        if first_round {
            // Texts that are in order may share nothing but their diagonal.
            (0..sizes[0]).for_each(|source| suggest(source, source * sizes[1] / sizes[0]));
        }
        targets
    }
}

/// The targets that hold most of the stems that the query wishes for. `odds` is zeroed scratch
/// space, by target key.
fn search(query: &Query, searcher: &mut Searcher, odds: &mut [f32]) -> Vec<usize> {
    let Model { texts: [source, target], lengths, .. } = query.model;
    let mut stems: Vec<(Key, f32)> = Vec::new();
    for (key, wish) in query.wishes() {
        let stem = target.stems[key as usize];
        if odds[stem as usize] == 0.0 {
            stems.push((stem, 0.0));
        }
        odds[stem as usize] += wish;
    }
    let size = source.span(query.source).len() as f32;
    stems.retain_mut(|(stem, gain)| {
        let odds = std::mem::take(&mut odds[*stem as usize]) * target.rarity(*stem) / size;
        odds > MIN_ODDS && {
            *gain = libm::logf(1.0 + odds);
            true
        }
    });
    let expected = source.log_lengths[query.source] + lengths.expected();
    let handicap = |sentence: usize| {
        // A long sentence also holds more of the stems by chance.
        let excess = target.log_lengths[sentence] - expected;
        1.0 + excess.max(0.0) + 0.5 * excess * excess
    };
    searcher.search(&mut stems, BUDGET, WANTED, handicap)
}
