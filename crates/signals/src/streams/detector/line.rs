//! The straight line between two streams that drift together.
//!
//! The check of levels measures each from its own recent readings, so it cannot see one slowly
//! leave the other. Their offset from this line can.

use serde::{Deserialize, Serialize};

use crate::statistics::{correlation, deviation, mean};
use crate::streams::limit::Limit;
use crate::streams::mates::relation::FEWEST_PAIRS;
use crate::streams::recording::readings;

/// In deviations of the streams: an offset below this does not matter.
const RESOLUTION: f64 = 0.5;

/// How far the line may be off, for each deviation that it is carried beyond those of training.
const DOUBT: f64 = 0.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Line {
    /// The mean and the signed deviation that put each stream on the scale of the other.
    axes: [(f64, f64); 2],
    /// Of the size of a window's mean offset.
    limit: Limit,
}

impl Line {
    /// From values that the lag has been taken out of.
    pub fn learn(values: [&[f64]; 2], window: usize) -> Option<Self> {
        let mut axes = values.map(|values| {
            let centre = mean(readings(values));
            (centre, deviation(&Vec::from_iter(readings(values)), centre))
        });
        axes[1].1 *= correlation(values).signum();
        let line = Self { axes, limit: Limit { usual: 0.0, allowance: 1.0 } };
        let windows = values[0].chunks(window).zip(values[1].chunks(window));
        let offsets =
            windows.filter_map(|pair| line.levels(pair.into())).map(|[a, b]| (a - b).abs());
        Some(Self { axes, limit: Limit::learn(&Vec::from_iter(offsets), RESOLUTION)? })
    }

    pub fn score(&self, values: [&[f64]; 2]) -> Option<f64> {
        self.levels(values).map(|levels| self.score_levels(levels))
    }

    /// For each step: above zero if its offset is more than half of an alarm's.
    pub fn evidence(&self, values: [&[f64]; 2]) -> impl Iterator<Item = f64> {
        let weigh = |levels| (self.score_levels(levels) - 0.5).min(0.5);
        self.scaled(values).map(move |levels| levels.map_or(0.0, weigh))
    }

    fn score_levels(&self, [a, b]: [f64; 2]) -> f64 {
        // Training covers about two deviations. One stream alone out there is no excuse.
        let beyond = (a.min(b) - 2.0).max(-2.0 - a.max(b)).max(0.0);
        self.limit.widened(DOUBT * beyond).score((a - b).abs())
    }

    fn scaled(&self, [left, right]: [&[f64]; 2]) -> impl Iterator<Item = Option<[f64; 2]>> + Clone {
        let scale = |side: usize, value: f64| (value - self.axes[side].0) / self.axes[side].1;
        let pairs = left.iter().zip(right).map(move |(&a, &b)| [scale(0, a), scale(1, b)]);
        pairs.map(|pair| pair.iter().all(|level| level.abs() < 1e150).then_some(pair))
    }

    /// The mean of each stream, if there are enough pairs.
    fn levels(&self, values: [&[f64]; 2]) -> Option<[f64; 2]> {
        let pairs = self.scaled(values).flatten();
        pairs.clone().nth(FEWEST_PAIRS - 1)?;
        Some([0, 1].map(|side| mean(pairs.clone().map(|pair| pair[side]))))
    }
}
