//! What a stream's level is measured from: its mean in training or, if it drifts, its own recent
//! readings (an exponentially weighted moving average that outliers do not move).

use serde::{Deserialize, Serialize};

use crate::statistics::{deviation, mean, quantile};
use crate::streams::limit::FOLDS;
use crate::streams::recording::{readings, varies};

const FEWEST_READINGS: usize = 10;

/// A stream drifts if the means of the fifths of training explain this share of its variance.
/// Training has then not seen all the levels that it will take.
const DRIFTS: f64 = 0.2;

/// The readings that the moving average remembers.
const MEMORY: f64 = 30.0;
const SETTLING: f64 = 2.0 * MEMORY;

/// A reading this many deviations from the moving average is a jump, which the average ignores.
const JUMP: f64 = 5.0;

/// A reading this many times the stream's usual range outside it is a logger's code, such as -9999.
const ABSURD: f64 = 50.0;

/// No sum of squares of standardised values can overflow.
const LARGEST: f64 = 1e9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Baseline {
    pub stream: usize,
    mean: f64,
    deviation: f64,
    /// For a stream that drifts: the size of a jump, in deviations of the stream.
    jump: Option<f64>,
}

/// The moving average of a stream that drifts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracker {
    average: f64,
    readings: f64,
    /// The readings since a jump.
    away: f64,
    /// The readings until an average that started afresh can be compared with the others'.
    settling: f64,
}

impl Baseline {
    /// With the offset of each training value from it. `None` for a stream with no level to learn.
    pub fn learn(
        stream: usize,
        mut values: Vec<f64>,
        follows_gap: impl Fn(usize) -> bool,
    ) -> Option<(Self, Vec<f64>)> {
        let (low, high) = (quantile(readings(&values), 0.01)?, quantile(readings(&values), 0.99)?);
        if low < high {
            let margin = ABSURD * (high - low);
            let absurd = values.iter_mut().filter(|it| **it < low - margin || **it > high + margin);
            absurd.for_each(|value| *value = f64::NAN);
        }
        let known: Vec<f64> = readings(&values).collect();
        let centre = mean(known.iter().copied());
        let spread = deviation(&known, centre);
        if known.len() < FEWEST_READINGS || !varies(&known) || !spread.is_normal() {
            return None;
        }
        let fifths = known.chunks(known.len().div_ceil(FOLDS));
        let fifths: Vec<f64> = fifths.map(|fifth| mean(fifth.iter().copied())).collect();
        let drifts = (deviation(&fifths, centre) / spread).powi(2) > DRIFTS;

        let jump = drifts.then_some(f64::INFINITY);
        let mut baseline = Self { stream, mean: centre, deviation: spread, jump };
        let mut tracker = Tracker::default();
        for (step, value) in values.iter_mut().enumerate() {
            if follows_gap(step) {
                tracker = Tracker::default();
            }
            *value = baseline.offset(*value, &mut tracker, usize::MAX);
        }
        if drifts {
            // Of normal values, one in a thousand lies beyond 3.3 deviations. Of spiky ones, more do.
            let by_tail = quantile(readings(&values).map(f64::abs), 0.999)? / 3.3;
            let by_squares = mean(readings(&values).map(|offset| offset * offset)).sqrt();
            baseline.jump = Some(JUMP * by_tail.max(by_squares));
        }
        Some((baseline, values))
    }

    pub fn drifts(&self) -> bool {
        self.jump.is_some()
    }

    /// How far `value` lies from the baseline, in deviations of the stream. A jump is followed once
    /// it has held for `accept_after` readings.
    pub fn offset(&self, value: f64, tracker: &mut Tracker, accept_after: usize) -> f64 {
        let value = ((value - self.mean) / self.deviation).clamp(-LARGEST, LARGEST);
        match self.jump {
            Some(jump) if !value.is_nan() => tracker.follow(value, jump, accept_after),
            _ => value,
        }
    }
}

impl Tracker {
    /// For a stream that starts afresh while the others go on.
    pub fn afresh() -> Self {
        Self { settling: SETTLING, ..Self::default() }
    }

    fn follow(&mut self, value: f64, jump: f64, accept_after: usize) -> f64 {
        // While the average stands still, the true level may walk away from it.
        let offset = (value - self.average) / (1.0 + self.away / MEMORY).sqrt();
        if self.readings > 0.0 && offset.abs() > jump && self.away < accept_after as f64 {
            self.away += 1.0;
            return offset;
        }
        if self.readings == 0.0 || self.away > MEMORY / 4.0 {
            let settling = if self.readings == 0.0 { self.settling } else { SETTLING };
            *self = Self { average: value, readings: 1.0, away: 0.0, settling };
            return if settling > 0.0 { f64::NAN } else { 0.0 };
        }
        self.readings = (self.readings + 1.0).min(MEMORY);
        self.average += (value - self.average) / self.readings;
        self.away = 0.0;
        if self.settling > 0.0 {
            self.settling -= 1.0;
            return f64::NAN;
        }
        // An average of few readings is itself off, so its offsets count for less.
        offset * self.readings / MEMORY
    }
}
