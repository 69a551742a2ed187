//! How restless a stream is. A stuck or noisy sensor shows here even when its mate is a poor one.

use std::ops::Range;

use super::Kind;
use super::alphabet::changes;
use super::normal::Normal;
use super::relation::FEWEST_PAIRS;
use crate::statistics::{mean, median};

const MEASURES: usize = 3;

/// The logarithms of a window's mean change, which spikes raise; of its typical change, which noise
/// raises; and of its longest pause, which sticking raises.
pub(super) type Motion = [f64; MEASURES];

/// A change by less than this factor is never an alarm.
const RESOLUTION: f64 = 3.0;

/// Pauses of a few steps are all alike.
const BRIEF: f64 = 3.0;

/// Measures the motion of one stream.
#[derive(Clone, Debug)]
pub(super) struct Gauge {
    kind: Kind,
    /// Added to every change, so that stillness has a logarithm.
    least: f64,
}

impl Gauge {
    pub fn learn(values: &[f64], kind: Kind) -> Self {
        let mut gauge = Self { kind, least: 0.0 };
        let usual = median(gauge.sizes(values).filter(|&size| size > 0.0));
        gauge.least = usual.unwrap_or(1.0) / 30.0;
        gauge
    }

    fn sizes(&self, values: &[f64]) -> impl Iterator<Item = f64> {
        let most = if self.kind == Kind::Categorical { 1.0 } else { f64::INFINITY };
        changes(values, 1)
            .filter(|change| !change.is_nan())
            .map(move |change| change.abs().min(most))
    }

    /// Of `window`, read `delay` steps back. `None` if it holds too few readings.
    pub fn motion(&self, values: &[f64], window: &Range<usize>, delay: usize) -> Option<Motion> {
        let values =
            &values[window.start.saturating_sub(delay + 1)..window.end.saturating_sub(delay)];
        let sizes: Vec<f64> = self.sizes(values).collect();
        (sizes.len() >= FEWEST_PAIRS).then(|| {
            let roots = mean(sizes.iter().map(|size| size.sqrt()));
            let pause = sizes.split(|&size| size > 0.0).map(<[f64]>::len).max().unwrap_or(0);
            [mean(sizes) + self.least, roots * roots + self.least, pause as f64 + BRIEF]
                .map(libm::log)
        })
    }
}

/// A stream's usual motion, given its mate's.
#[derive(Clone, Debug)]
pub(super) struct Habits([Habit; MEASURES]);

#[derive(Clone, Debug)]
struct Habit {
    /// How much of the mate's motion shows in this stream's.
    slope: f64,
    restless: Normal,
    still: Normal,
}

impl Habits {
    /// From each window's motion and the mate's. A mate that never changes explains nothing.
    pub fn learn(windows: &[(Motion, Motion)]) -> Self {
        Self(std::array::from_fn(|measure| {
            let pairs = || windows.iter().map(|(own, mate)| (own[measure], mate[measure]));
            let centre = mean(pairs().map(|(_, mate)| mate));
            let spread = mean(pairs().map(|(_, mate)| (mate - centre).powi(2)));
            let slope = mean(pairs().map(|(own, mate)| own * (mate - centre))) / (spread + 0.01);
            let normal = |sign: f64| {
                let rest: Vec<f64> =
                    pairs().map(|(own, mate)| sign * (own - slope * mate)).collect();
                Normal::learn(&rest, libm::log(RESOLUTION))
            };
            Habit { slope, restless: normal(1.0), still: normal(-1.0) }
        }))
    }

    pub fn score(&self, own: Motion, mate: Motion) -> f64 {
        let scores = self.0.iter().enumerate().map(|(measure, habit)| {
            let rest = own[measure] - habit.slope * mate[measure];
            habit.restless.score(rest).max(habit.still.score(-rest))
        });
        scores.fold(0.0, f64::max)
    }
}
