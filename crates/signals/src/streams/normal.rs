//! What a measure usually is, and how strange a new value of it is.

use crate::statistics::{deviation, median, quantile};

/// An alarm lies this many deviations above the median, and this far beyond nearly all of training.
const DEVIATIONS: f64 = 3.5;
const BEYOND_TRAINING: f64 = 1.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Normal {
    usual: f64,
    /// From the usual value to an alarm.
    allowance: f64,
}

impl Normal {
    /// From the windows of training, where a difference below `resolution` means nothing.
    pub fn learn(values: &[f64], resolution: f64) -> Self {
        let Some(usual) = median(values.iter().copied()) else {
            return Self { usual: 0.0, allowance: f64::INFINITY };
        };
        let above: Vec<f64> = values.iter().copied().filter(|&value| value >= usual).collect();
        let highest = quantile(values.iter().copied(), 0.98).unwrap_or(0.0);
        let allowance =
            (DEVIATIONS * deviation(&above, usual)).max(BEYOND_TRAINING * (highest - usual));
        Self { usual, allowance: libm::hypot(allowance, resolution) }
    }

    pub fn widened(self, by: f64) -> Self {
        Self { allowance: self.allowance + by, ..self }
    }

    /// 0 at the usual value, and 1 where an alarm starts.
    pub fn score(&self, value: f64) -> f64 {
        (value - self.usual) / self.allowance
    }
}
