//! Finds, for each stream, the streams that follow it best.

pub(crate) mod alphabet;
mod describe;
mod lag;
pub(crate) mod relation;
pub(crate) mod schema;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Error, MOST_STREAMS, Options, Recording, Values};
use crate::Progress;
use crate::statistics::sample;
use crate::streams::recording::varies;
use alphabet::View;
use lag::{Spelling, dependence};
use relation::{Link, Relation};

/// With more streams than this, counts alone choose the pairs that are worth learning.
const ALL_PAIRS: usize = 8;
const CANDIDATES: usize = 4;

const MOST_WINDOWS: usize = 200;

/// The stream that follows another best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mate {
    /// The mate, from 0.
    pub stream: usize,
    /// The steps by which the mate comes later. Negative if it comes first.
    pub lag: isize,
    /// How much of the edit distance by chance the relation removes: 0 is chance, 1 is exact.
    pub strength: f64,
    /// Whether that is clearly more than chance.
    pub related: bool,
    /// Which values of the stream go with which of its mate.
    pub schema: Vec<(Values, Values)>,
}

impl Recording {
    /// The mate of each stream, or `None` for one that never varies or shares no steps with another.
    pub fn mates(&self, options: &Options) -> Result<Vec<Option<Mate>>, Error> {
        mates(self, options, &crate::unwatched)
    }
}

/// [`Recording::mates`], with progress and a way to cancel.
pub fn mates(
    recording: &Recording,
    options: &Options,
    progress: Progress,
) -> Result<Vec<Option<Mate>>, Error> {
    options.check(recording.steps())?;
    let varying = recording.columns.iter().filter(|values| varies(values)).count();
    if varying < 2 {
        return Err(Error::TooFewStreams(varying));
    }
    Ok(Survey::new(recording, options, progress)?.mates())
}

/// The relations among a recording's streams.
pub(crate) struct Survey {
    pub spellings: Vec<Vec<Spelling>>,
    pub windows: Vec<Range<usize>>,
    /// Best first.
    pub relations: Vec<Relation>,
    /// Each stream's relations, best first.
    pub ranked: Vec<Vec<usize>>,
}

impl Survey {
    pub fn new(
        recording: &Recording,
        options: &Options,
        progress: Progress,
    ) -> Result<Self, Error> {
        let (streams, steps) = (recording.streams.len(), recording.steps());
        options.check(steps)?;
        if streams > MOST_STREAMS {
            return Err(Error::TooManyStreams(streams));
        }
        let varying: Vec<usize> = (0..streams).filter(|&s| varies(&recording.columns[s])).collect();
        let windows = recording.windows(options.window(steps));
        let windows: Vec<Range<usize>> = sample(&windows, MOST_WINDOWS).cloned().collect();
        if windows.is_empty() {
            return Err(Error::Fragments);
        }
        let spell = |stream| Spelling::all(recording, stream, options);
        let spellings: Vec<Vec<Spelling>> = (0..streams).into_par_iter().map(spell).collect();

        let max_lag = options.max_lag(steps);
        let later = |(place, &left): (usize, &usize)| {
            varying[place + 1..].iter().map(move |&right| [left, right])
        };
        let mut pairs: Vec<[usize; 2]> = varying.iter().enumerate().flat_map(later).collect();
        if varying.len() > ALL_PAIRS {
            pairs = promising(&pairs, &spellings, max_lag, progress)?;
        }
        let learn = |pair| Relation::learn(pair, &spellings, &windows, max_lag);
        let mut relations = for_each_pair(&pairs, learn, progress)?;
        relations.retain(|relation| !relation.links.is_empty());
        relations.sort_by(|a, b| b.compare(a));
        let mut ranked = vec![Vec::new(); streams];
        for (place, relation) in relations.iter().enumerate() {
            relation.streams.iter().for_each(|&stream| ranked[stream].push(place));
        }
        Ok(Self { spellings, windows, relations, ranked })
    }

    pub fn mates(&self) -> Vec<Option<Mate>> {
        (0..self.ranked.len()).map(|stream| self.mate(stream)).collect()
    }

    fn mate(&self, stream: usize) -> Option<Mate> {
        let relation = &self.relations[*self.ranked[stream].first()?];
        let first = relation.streams[0] == stream;
        let mate = relation.streams[usize::from(first)];
        // Levels of equal width read best, so they are shown unless another view is far stronger.
        let appeal = |link: &Link| {
            let favour = match link.view {
                View::Width => 1.0,
                View::Quantiles => 0.5,
                View::Changes(_) => 0.0,
            };
            link.merit() + favour * link.gain
        };
        let link = relation.links.iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b)))?;
        let own_side_first =
            |[left, right]: [Vec<usize>; 2]| if first { [left, right] } else { [right, left] };
        let mut blocks: Vec<[Vec<usize>; 2]> = link.schema.blocks().map(own_side_first).collect();
        blocks.sort();
        let describe =
            |of: usize, symbols| self.spellings[of][link.place].alphabet.describe(symbols);
        Some(Mate {
            stream: mate,
            lag: if first { relation.lag } else { -relation.lag },
            strength: link.strength.max(0.0),
            related: link.holds,
            schema: blocks
                .iter()
                .map(|[own, its]| (describe(stream, own), describe(mate, its)))
                .collect(),
        })
    }
}

/// Each stream's most dependent partners by levels and by changes, judged on a sample of steps.
fn promising(
    pairs: &[[usize; 2]],
    spellings: &[Vec<Spelling>],
    max_lag: usize,
    progress: Progress,
) -> Result<Vec<[usize; 2]>, Error> {
    let samples = (2_000_000 / pairs.len()).clamp(256, 1024);
    let views = spellings[0].len();
    let mut kept = Vec::new();
    for view in (0..views).step_by(3) {
        let peak = |[left, right]: [usize; 2]| {
            let by_lag =
                dependence(&spellings[left][view], &spellings[right][view], max_lag, samples);
            (by_lag.into_iter().fold(0.0, f64::max), [left, right])
        };
        let mut peaks = for_each_pair(pairs, peak, progress)?;
        peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken = vec![0; spellings.len()];
        for (_, pair) in peaks {
            if pair.iter().any(|&stream| taken[stream] < CANDIDATES) {
                pair.iter().for_each(|&stream| taken[stream] += 1);
                kept.push(pair);
            }
        }
    }
    kept.sort_unstable();
    kept.dedup();
    Ok(kept)
}

fn for_each_pair<T: Send>(
    pairs: &[[usize; 2]],
    work: impl Fn([usize; 2]) -> T + Sync,
    progress: Progress,
) -> Result<Vec<T>, Error> {
    let done = AtomicU64::new(0);
    let reported = |&pair: &[usize; 2]| {
        let go_on = progress(done.fetch_add(1, Ordering::Relaxed), pairs.len() as u64);
        go_on.then(|| work(pair)).ok_or(Error::Cancelled(crate::Cancelled))
    };
    pairs.par_iter().map(reported).collect()
}
