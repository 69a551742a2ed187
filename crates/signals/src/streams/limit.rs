//! Control limits: what a measure usually is, and where its alarm starts.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::statistics::{deviation, median, quantile};

/// Cross-validation cuts training into this many consecutive parts.
pub(crate) const FOLDS: usize = 5;

/// An alarm lies this many deviations above the median, and this far beyond nearly all of training.
const DEVIATIONS: f64 = 3.5;
const BEYOND_TRAINING: f64 = 1.4;

/// The upper control limit of one measure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limit {
    pub usual: f64,
    /// From the usual value to an alarm.
    pub allowance: f64,
}

impl Limit {
    /// From the windows of training, where a difference below `resolution` means nothing.
    pub fn learn(values: &[f64], resolution: f64) -> Option<Self> {
        let usual = median(values.iter().copied())?;
        let above: Vec<f64> = values.iter().copied().filter(|&value| value >= usual).collect();
        let highest = quantile(values.iter().copied(), 0.98)?;
        let allowance =
            (DEVIATIONS * deviation(&above, usual)).max(BEYOND_TRAINING * (highest - usual));
        Some(Self { usual, allowance: libm::hypot(allowance, resolution) })
    }

    /// The highest score in each fold of `values`, under a limit learned from the other folds.
    pub fn held_out_peaks(values: &[f64], resolution: f64) -> [f64; FOLDS] {
        std::array::from_fn(|at| {
            let held = fold(at, values.len());
            let rest = [&values[..held.start], &values[held.end..]].concat();
            let peak =
                |limit: Self| values[held].iter().map(|&it| limit.score(it)).fold(0.0, f64::max);
            Self::learn(&rest, resolution).map_or(0.0, peak)
        })
    }

    pub fn widened(self, by: f64) -> Self {
        Self { allowance: self.allowance + by, ..self }
    }

    /// 0 at the usual value, and 1 where an alarm starts.
    pub fn score(&self, value: f64) -> f64 {
        (value - self.usual) / self.allowance
    }
}

/// The part of so many values that lies in one fold.
pub(crate) fn fold(fold: usize, values: usize) -> Range<usize> {
    fold * values / FOLDS..(fold + 1) * values / FOLDS
}

/// From the held-out peaks of many measures: how high any of them went in all but the worst fold.
/// Each has its own chance of a false alarm, so the limit has to be set for the plant as a whole.
pub(crate) fn plant_peak(peaks: impl Iterator<Item = [f64; FOLDS]>) -> f64 {
    let highest = peaks.fold([0.0; FOLDS], |a, b| std::array::from_fn(|fold| b[fold].max(a[fold])));
    quantile(highest, 0.75).unwrap_or(0.0)
}
