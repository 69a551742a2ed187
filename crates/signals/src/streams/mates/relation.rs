//! What ties two streams: a lag, and for each view a schema and the usual distance under it.
//!
//! A free schema for every window would match anything, so the schema is learned once and held.
//! Every distance here comes from a schema that was learned on other parts of the recording, which
//! is why two streams that merely both drift do not look related.

use std::cmp::Ordering;
use std::ops::Range;

use pstring_core::{Edit, Matches, Metric, Symbol};

use super::alphabet::{MISSING, View};
use super::lag::{Spelling, best_lag};
use super::schema::Blocks;
use crate::statistics::{deviation, mean, median};
use crate::streams::limit::{FOLDS, Limit};

/// Chance is the distance after turning one stream round by these shares of the recording. No two
/// are in a simple ratio, so they cannot all fall in with a daily cycle.
const SHIFTS: [f64; 4] = [0.236, 0.414, 0.618, 0.853];

/// The fewest pairs of readings that a distance is measured on.
pub(crate) const FEWEST_PAIRS: usize = 5;

/// The strength that a view needs. Luck does more with few pairs, and with slow streams, which take
/// few independent turns.
fn weakest(strings: [&[u8]; 2], window: usize, pairs: u32) -> f64 {
    let by_luck = 5.0 / f64::from(pairs).sqrt();
    by_luck.clamp(0.1, 0.5) + 0.5 * shared_memory(strings, window)
}

/// The product of the two strings' autocorrelations at `lag`, or 0 if either is negative.
fn shared_memory(strings: [&[u8]; 2], lag: usize) -> f64 {
    let autocorrelation = |string: &[u8]| {
        let known = |symbol: &u8| (*symbol != MISSING).then_some(f64::from(*symbol));
        let stride = string.len().div_ceil(2048) | 1;
        let centre = mean(string.iter().step_by(stride).filter_map(known));
        let covariance = |lag: usize| {
            let pairs = string.iter().step_by(stride).zip(string[lag..].iter().step_by(stride));
            mean(pairs.filter_map(|(a, b)| Some((known(a)? - centre) * (known(b)? - centre))))
        };
        (covariance(lag) / covariance(0).max(1e-9)).clamp(0.0, 1.0)
    };
    autocorrelation(strings[0]) * autocorrelation(strings[1])
}

/// The steps that count as one independent pair (Bartlett's formula), summed over doubling lags.
fn correlation_time(strings: [&[u8]; 2]) -> f64 {
    let lags = (0..).map(|power| 1 << power).take_while(|&lag| lag < strings[0].len() / 4);
    let memories = lags.map(|lag| (lag, shared_memory(strings, lag))).take_while(|it| it.1 > 0.05);
    1.0 + 2.0 * memories.map(|(lag, memory)| (0.75 * lag as f64).max(1.0) * memory).sum::<f64>()
}

/// How far from chance a view has to be. Among more streams, luck finds a better mate.
fn standard_errors(streams: usize) -> f64 {
    3.5 + 0.5 * libm::log((streams - 1) as f64)
}

#[derive(Clone, Debug)]
pub(crate) struct Relation {
    pub streams: [usize; 2],
    /// The steps by which the second stream follows the first.
    pub lag: isize,
    /// One for each view that had anything to compare.
    pub links: Vec<Link>,
}

/// A relation under one view.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    /// Its place among the options' views.
    pub place: usize,
    pub view: View,
    pub schema: Blocks,
    pub limit: Limit,
    /// The share of pairs that the schema matches in training, and that it would by chance.
    pub matched: [f64; 2],
    /// The pairs of readings in a usual window.
    pub pairs: f64,
    /// The distance by chance, less the true one.
    pub gain: f64,
    /// The gain as a share of the distance by chance.
    pub strength: f64,
    pub holds: bool,
    /// Whether it is so far beyond luck that its breaking may raise an alarm.
    pub certain: bool,
    /// The highest held-out score in each fold.
    pub peaks: [f64; FOLDS],
}

impl Relation {
    pub fn learn(
        streams: [usize; 2],
        spellings: &[Vec<Spelling>],
        windows: &[Range<usize>],
        max_lag: usize,
    ) -> Self {
        let [left, right] = streams.map(|stream| &spellings[stream]);
        let lag = best_lag(left, right, max_lag);
        let errors = standard_errors(spellings.len());
        let link = |place| Link::learn(place, [&left[place], &right[place]], lag, windows, errors);
        Self { streams, lag, links: (0..left.len()).filter_map(link).collect() }
    }

    pub fn holds(&self) -> bool {
        self.links.iter().any(|link| link.holds)
    }

    /// Orders relations from worst to best.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.holds().cmp(&other.holds()).then(self.merit().total_cmp(&other.merit()))
    }

    /// Levels and changes add up, so that of two streams with the same trend, the one that also
    /// shares the wiggles wins.
    fn merit(&self) -> f64 {
        let levels = self.links.iter().filter(|link| link.view.is_levels());
        let changes = self.links.iter().filter(|link| !link.view.is_levels());
        let weighted = changes.map(|link| link.gain * if link.holds { 2.0 } else { 1.0 });
        let total = levels.map(|link| link.gain).fold(0.0, f64::max) + weighted.sum::<f64>();
        // A mate that reads seldom gives less to judge by.
        let pairs = self.links.iter().map(|link| link.pairs).fold(0.0, f64::max);
        total * pairs.sqrt()
    }
}

/// How many steps back each stream is read, so that a pair is whole as soon as its follower comes.
pub(crate) fn delays(lag: isize) -> [usize; 2] {
    [lag.max(0).unsigned_abs(), lag.min(0).unsigned_abs()]
}

/// The symbols that go together at `step`, if both are there.
pub(crate) fn pair_at(strings: [&[u8]; 2], delays: [usize; 2], step: usize) -> Option<(u8, u8)> {
    let symbol = |side: usize| {
        strings[side]
            .get(step.checked_sub(delays[side])?)
            .copied()
            .filter(|&symbol| symbol != MISSING)
    };
    symbol(0).zip(symbol(1))
}

/// The edit distance for each pair, and the number of pairs, if there are enough.
pub(crate) fn distance(
    pairs: impl Iterator<Item = (u8, u8)>,
    matches: &Matches,
) -> Option<(f64, f64)> {
    let room = || Vec::with_capacity(pairs.size_hint().1.unwrap_or(0));
    let mut sides: (Vec<Symbol>, Vec<Symbol>) = (room(), room());
    sides.extend(pairs.map(|(a, b)| (Symbol::from(a), Symbol::from(b))));
    let (left, right) = sides;
    let count = left.len() as f64;
    (left.len() >= FEWEST_PAIRS).then(|| (Edit.cost(&left, &right, matches) / count, count))
}

impl Link {
    fn learn(
        place: usize,
        sides: [&Spelling; 2],
        lag: isize,
        windows: &[Range<usize>],
        standard_errors: f64,
    ) -> Option<Self> {
        let (strings, delays) = (sides.map(|side| &side.string[..]), delays(lag));
        // Folds and shifts keep to the steps that both streams cover: a device may stop early.
        let paired = |step: &usize| pair_at(strings, delays, *step).is_some();
        let first = (0..strings[0].len()).find(paired)?;
        let steps = (0..strings[0].len()).rfind(paired)? + 1 - first;
        let fold = |step: usize| (step.saturating_sub(first) * FOLDS / steps).min(FOLDS - 1);

        let columns = sides[1].alphabet.len();
        let mut counts = vec![vec![0; sides[0].alphabet.len() * columns]; FOLDS];
        for step in first..first + steps {
            if let Some((a, b)) = pair_at(strings, delays, step) {
                counts[fold(step)][usize::from(a) * columns + usize::from(b)] += 1;
            }
        }
        let without = |left_out: Option<usize>| -> Vec<u32> {
            let folds = || (0..FOLDS).filter(|&fold| Some(fold) != left_out);
            let cell = |cell: usize| folds().map(|fold| counts[fold][cell]).sum();
            (0..counts[0].len()).map(cell).collect()
        };
        let held_out: Vec<Matches> =
            (0..FOLDS).map(|fold| Blocks::fit(&without(Some(fold)), columns).matches()).collect();

        let (mut distances, mut gains, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        for (window, share) in windows.iter().zip(SHIFTS.iter().cycle()) {
            let matches = &held_out[fold(window.start.midpoint(window.end))];
            let pairs = || {
                sides[0]
                    .view
                    .within(window)
                    .filter_map(|step| Some((step, pair_at(strings, delays, step)?)))
            };
            let Some((found, size)) = distance(pairs().map(|(_, pair)| pair), matches) else {
                continue;
            };
            let shift = (share * steps as f64) as usize;
            let turned = pairs().filter_map(|(step, (symbol, _))| {
                let far = step + shift - if step + shift < first + steps { 0 } else { steps };
                // A sensor that reads only now and then has nothing at most steps.
                Some((
                    symbol,
                    (far..far + window.len()).find_map(|step| pair_at(strings, delays, step))?.1,
                ))
            });
            gains.extend(distance(turned, matches).map(|(chance, _)| chance - found));
            distances.push(found);
            sizes.push(size);
        }
        let pairs = median(sizes)?;
        let gain = mean(gains.iter().copied());
        // A run of windows has met each shift once.
        let gains: Vec<f64> =
            gains.chunks(SHIFTS.len()).map(|run| mean(run.iter().copied())).collect();
        let strength = gain / (gain + mean(distances.iter().copied())).max(1e-9);
        let independent = (steps as f64 / windows[0].len() as f64).min(gains.len() as f64);
        let clear =
            gain * (independent - 1.0).max(0.0).sqrt() > standard_errors * deviation(&gains, gain);
        let resolution = 0.1 + 2.0 / pairs;
        let all = without(None);
        let holds = clear && strength >= weakest(strings, windows[0].len(), all.iter().sum());
        let schema = Blocks::fit(&all, columns);
        Some(Self {
            place,
            view: sides[0].view,
            matched: schema.matched(&all),
            schema,
            limit: Limit::learn(&distances, resolution)?,
            peaks: Limit::held_out_peaks(&distances, resolution),
            certain: holds
                && strength * (steps as f64 / correlation_time(strings)).sqrt() > standard_errors,
            pairs,
            gain,
            strength,
            holds,
        })
    }

    /// Orders links from worst to best. A gain is below 1, so those that hold come last.
    pub fn merit(&self) -> f64 {
        self.gain + if self.holds { 2.0 } else { 0.0 }
    }
}
