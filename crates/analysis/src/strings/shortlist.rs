//! Filter and refine: spares unrelated pairs the search, on which they would spend its whole budget.
//!
//! The candidates are ranked by how well their repeats line up with the item's. From the top down
//! they get the search's first seed, until several in a row come out too far. Only those that come
//! out close get the whole search. Pairs that chance alone could bring close enough are ranked apart.

use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use pstring_core::{Builtin, Estimator, Metric, Profile, Repeats};
use rayon::prelude::*;

use super::StringSpace;
use super::copies::Stage;
use crate::{Cancelled, KeepGoing, Neighbor, Wanted};

/// Strings up to this length have few repeats to rank by, and a quick search.
const SHORT: usize = 32;
/// A collection whose pairs take less work than this, about a second, is searched in full.
const LITTLE_WORK: u64 = 2_000_000_000;
/// How many candidates in a row may miss, at pi 1 and with larger blocks, whose repeats say less.
const PATIENCE: [f64; 2] = [4.0, 10.0];
/// How far above the search's distance the first seed's may lie, times the root of the length.
const SEED_ERROR: [f64; 2] = [2.0, 3.0];
const LEAST_SEED_ERROR: f64 = 0.05;
/// How far the distance of unrelated strings may lie below the estimate.
const CHANCE_ERROR: f64 = 0.05;
/// The candidates that one thread ranks at a time.
const CHUNK: usize = 512;

/// A string that stands for its copies among the candidates.
#[derive(Clone, Copy)]
struct Candidate {
    item: usize,
    repeats_score: f64,
    by_chance: f64,
    by_seed: Option<f64>,
}

struct Shortlist<'a, M> {
    space: &'a StringSpace<M>,
    metric: Builtin,
    wanted: &'a Wanted<'a>,
    keep_going: KeepGoing<'a>,
    /// Indexes the constants above.
    has_blocks: usize,
}

impl<M: Metric> StringSpace<M> {
    pub(super) fn search_shortlist(
        &self,
        wanted: &Wanted,
        keep_going: KeepGoing,
    ) -> Result<Option<Vec<Neighbor>>, Cancelled> {
        let Some(metric) = self.shortlisted_metric(wanted.item) else { return Ok(None) };
        let mut copies: HashMap<usize, Vec<usize>> = HashMap::new();
        let mut firsts = Vec::new();
        for other in wanted.candidates() {
            let members = copies.entry(self.copies().original(other)).or_default();
            firsts.extend(members.is_empty().then_some(other));
            members.push(other);
        }
        let rules = &self.options.rules;
        let has_blocks = usize::from(rules.pi() != (1, 1) || rules.identity());
        let shortlist = Shortlist { space: self, metric, wanted, keep_going, has_blocks };
        let mut candidates = shortlist.rank(&firsts)?;
        let found = match wanted.k < firsts.len() {
            true => shortlist.nearest(&mut candidates)?,
            false => shortlist.within(&mut candidates)?,
        };
        let with_copies = found.into_iter().flat_map(|Neighbor { item, distance }| {
            copies[&self.copies().original(item)]
                .iter()
                .map(move |&item| Neighbor { item, distance })
        });
        let mut found: Vec<_> = with_copies.collect();
        self.skipped.fetch_add((wanted.candidates().count() - found.len()) as u64, Relaxed);
        found.retain(|neighbor| neighbor.distance <= wanted.radius);
        Ok(Some(found))
    }

    /// The metric, if this item's search is to have a shortlist.
    fn shortlisted_metric(&self, item: usize) -> Option<Builtin> {
        let (metric, string) = (self.metric.builtin()?, &self.sequences[item]);
        let (pi1, pi2) = self.options.rules.pi();
        if self.is_exhaustive
            || self.options.seeks_proof()
            || pi1.min(pi2) == 0
            || string.len() <= SHORT
        {
            return None;
        }
        let work = Estimator::new(&metric, string, string, &self.options)?.work();
        let pairs = self.len as u64 * (self.sequences.len() - self.len).max(self.len / 2) as u64;
        (work.saturating_mul(pairs) > LITTLE_WORK).then_some(metric)
    }
}

impl<M: Metric> Shortlist<'_, M> {
    /// The candidates by falling score.
    fn rank(&self, others: &[usize]) -> Result<Vec<Candidate>, Cancelled> {
        let sequences = &self.space.sequences;
        let repeats =
            self.space.repeats.get_or_init(|| sequences.iter().map(Repeats::new).collect());
        let profile = Profile::new(&repeats[self.wanted.item]);
        let chunk = |others: &[usize]| {
            let mut profile = profile.clone();
            let candidate = |&item: &usize| {
                let estimates =
                    self.estimators(item).map(|(_, it)| it.map_or(0.0, |it| it.by_chance()));
                let (repeats_score, by_chance) =
                    (profile.score(&repeats[item]), estimates.fold(1.0, f64::min));
                let candidate = Candidate { item, repeats_score, by_chance, by_seed: None };
                (self.keep_going)().then_some(candidate).ok_or(Cancelled)
            };
            others.iter().map(candidate).collect::<Result<Vec<_>, _>>()
        };
        let mut ranked =
            others.par_chunks(CHUNK).map(chunk).collect::<Result<Vec<_>, _>>()?.concat();
        ranked.sort_by(|a, b| b.repeats_score.total_cmp(&a.repeats_score));
        Ok(ranked)
    }

    /// The distances of the candidates that may lie within the radius.
    fn within(&self, candidates: &mut [Candidate]) -> Result<Vec<Neighbor>, Cancelled> {
        let radius = self.wanted.radius;
        let is_close = |candidate: &Candidate, share: f64| {
            candidate.by_seed.is_some_and(|it| it <= radius + share * self.seed_error(candidate))
        };
        self.walk(candidates, |candidate| is_close(candidate, 0.5))?;
        let by_chance =
            candidates.par_iter_mut().filter(|it| it.by_chance - CHANCE_ERROR <= radius);
        by_chance.try_for_each(|candidate| self.seed(candidate))?;
        candidates.par_iter().filter(|it| is_close(it, 1.0)).map(|it| self.search(it)).collect()
    }

    /// The distances of the candidates that may be among the `k` nearest.
    fn nearest(&self, candidates: &mut [Candidate]) -> Result<Vec<Neighbor>, Cancelled> {
        let mut seeded = Least::new(self.wanted.k);
        self.walk(candidates, |candidate| seeded.offer(candidate.by_seed.unwrap_or(1.0)))?;
        candidates.sort_by(|a, b| a.by_chance.total_cmp(&b.by_chance));
        let rivals = candidates.partition_point(|it| it.by_chance - CHANCE_ERROR <= seeded.kth());
        self.walk(&mut candidates[..rivals], |it| seeded.offer(it.by_seed.unwrap_or(1.0)))?;

        let mut finalists: Vec<_> =
            candidates.iter().filter_map(|it| Some((it.by_seed?, it))).collect();
        finalists.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut found, mut searched) = (Vec::new(), Least::new(self.wanted.k));
        let mut chance_has_missed = false;
        for (by_seed, candidate) in finalists {
            // Among unrelated strings any might be a little nearer, and none means anything.
            let looks_unrelated = by_seed > candidate.by_chance;
            let is_too_far = by_seed - self.seed_error(candidate) > searched.kth();
            if !(is_too_far || looks_unrelated && chance_has_missed) {
                let neighbor = self.search(candidate)?;
                chance_has_missed |= !searched.offer(neighbor.distance) && looks_unrelated;
                found.push(neighbor);
            }
        }
        Ok(found)
    }

    /// Seeds the candidates in turn, until too many in a row are no hit. Hits add to the patience,
    /// since the ranking is least sure within a large family of related strings.
    fn walk(
        &self,
        candidates: &mut [Candidate],
        mut is_hit: impl FnMut(&Candidate) -> bool,
    ) -> Result<(), Cancelled> {
        let mut patience = PATIENCE[self.has_blocks] * self.space.options.effort.max(1.0);
        let mut misses = 0.0;
        for candidate in candidates.iter_mut().filter(|it| it.by_seed.is_none()) {
            self.seed(candidate)?;
            (patience, misses) = match is_hit(candidate) {
                true => (patience + 1.0, 0.0),
                // A related string that is too far says little about those below it.
                false if candidate.by_seed < Some(candidate.by_chance) => (patience, misses + 0.25),
                false => (patience, misses + 1.0),
            };
            if misses >= patience {
                break;
            }
        }
        Ok(())
    }

    fn seed(&self, candidate: &mut Candidate) -> Result<(), Cancelled> {
        if candidate.by_seed.is_none() {
            let mut least: f64 = 1.0;
            for (pair, estimator) in self.estimators(candidate.item) {
                let Some(estimator) = estimator else { continue };
                let seed =
                    || estimator.by_first_seed(&|_, _| (self.keep_going)()).map(|it| (it, false));
                least = least.min(self.space.copies().once(Stage::FirstSeed, pair, seed)?.0);
            }
            candidate.by_seed = Some(least);
        }
        Ok(())
    }

    fn search(&self, candidate: &Candidate) -> Result<Neighbor, Cancelled> {
        let pair = [self.wanted.item, candidate.item];
        let distance = self.space.distance_within(pair, self.wanted.radius, self.keep_going)?;
        Ok(Neighbor { item: candidate.item, distance })
    }

    fn seed_error(&self, candidate: &Candidate) -> f64 {
        let [a, b] = [self.wanted.item, candidate.item].map(|it| self.space.sequences[it].len());
        (SEED_ERROR[self.has_blocks] / (a.max(b) as f64).sqrt()).max(LEAST_SEED_ERROR)
    }

    /// One for each order of the pair that counts. An empty string has none.
    fn estimators(
        &self,
        other: usize,
    ) -> impl Iterator<Item = ([usize; 2], Option<Estimator<'_>>)> {
        self.space.orders(self.wanted.item, other).map(|pair| {
            let [left, right] = pair.map(|item| &self.space.sequences[item]);
            (pair, Estimator::new(&self.metric, left, right, &self.space.options))
        })
    }
}

/// The `k` least values so far.
struct Least {
    k: usize,
    values: Vec<f64>,
}

impl Least {
    fn new(k: usize) -> Self {
        Self { k, values: Vec::new() }
    }

    fn kth(&self) -> f64 {
        self.values.get(self.k - 1).copied().unwrap_or(f64::INFINITY)
    }

    /// Tells whether the value is one of them.
    fn offer(&mut self, value: f64) -> bool {
        let place = self.values.partition_point(|least| *least <= value);
        self.values.insert(place, value);
        self.values.truncate(self.k);
        place < self.k
    }
}
