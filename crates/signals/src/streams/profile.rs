//! What training showed of one stream by itself, and what a window shows of it.

use std::ops::Range;

use super::Kind;
use super::alphabet::Alphabet;
use super::habits::{Gauge, Habits, Motion};
use super::lag::Spelling;
use super::recording::varies;
use crate::statistics::mean;

/// A stream has left its trained range when this share of a window lies outside it.
const LEFT_RANGE: f64 = 0.1;

/// A stream rests if more than this share of its windows in training are flat.
const RESTS: f64 = 0.05;

#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub gauge: Gauge,
    /// Whether it often held still for a whole window.
    pub rests: bool,
    /// Whether it was already leaving its range in training, so that more of that is no news.
    wanders: bool,
    /// `None` for categories.
    range: Option<(f64, f64)>,
    alphabets: Vec<Alphabet>,
    habits: Habits,
}

pub(super) struct Sight {
    /// One for each view.
    pub strings: Vec<Vec<u8>>,
    pub flat: bool,
    /// The share of its values outside the trained range.
    pub outside: f64,
    /// How strange its motion is, if it has enough readings.
    pub oddness: Option<f64>,
    wanders: bool,
}

impl Profile {
    pub fn learn(
        values: &[f64],
        kind: Kind,
        spellings: Vec<Spelling>,
        windows: &[Range<usize>],
    ) -> Self {
        let gauge = Gauge::learn(values, kind);
        let motions = windows.iter().filter_map(|window| gauge.motion(values, window, 0));
        let flat = windows.iter().map(|window| f64::from(!varies(&values[window.clone()])));
        Self {
            rests: mean(flat) > RESTS,
            wanders: wanders(values),
            range: (kind == Kind::Numeric).then(|| range(values)),
            alphabets: spellings.into_iter().map(|spelling| spelling.alphabet).collect(),
            habits: Habits::learn(&Vec::from_iter(motions.map(|own| (own, Motion::default())))),
            gauge,
        }
    }

    pub fn look(&self, values: &[f64], window: &Range<usize>) -> Sight {
        let motion = self.gauge.motion(values, window, 0);
        Sight {
            strings: self.alphabets.iter().map(|alphabet| alphabet.spell(values)).collect(),
            flat: !varies(&values[window.clone()]),
            outside: self.range.map_or(0.0, |range| outside(&values[window.clone()], range)),
            oddness: motion.map(|own| self.habits.score(own, Motion::default())),
            wanders: self.wanders,
        }
    }
}

impl Sight {
    /// Whether two streams have gone where training cannot say which levels go together. A steady
    /// stream that leaves its range alone has not drifted: it has broken with its mate.
    pub fn have_drifted(sights: [&Self; 2]) -> bool {
        let has_left = |sight: &&Self| sight.outside > LEFT_RANGE;
        sights.iter().all(has_left) || sights.iter().any(|sight| sight.wanders && has_left(sight))
    }
}

fn range(values: &[f64]) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), &value: &f64| (low.min(value), high.max(value));
    values.iter().fold((f64::NAN, f64::NAN), widen)
}

fn outside(values: &[f64], (low, high): (f64, f64)) -> f64 {
    let known = values.iter().filter(|value| !value.is_nan());
    mean(known.map(|value| f64::from(!(low..=high).contains(value))))
}

/// Whether much of the first or the last third lies outside the range of the rest.
fn wanders(values: &[f64]) -> bool {
    let (first, after) = values.split_at(values.len() / 3);
    let (before, last) = values.split_at(values.len() - first.len());
    outside(first, range(after)).max(outside(last, range(before))) > 2.0 * LEFT_RANGE
}
