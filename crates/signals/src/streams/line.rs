//! The straight line through two streams that rise and fall together.
//!
//! A schema says nothing about levels that training never saw. Where it is a line, it carries on.
//! Two trends make a line too, and may part for good reasons, so it never raises an alarm alone.

use std::ops::Range;

use super::normal::Normal;
use super::relation::{FEWEST_PAIRS, FOLDS, delays};
use crate::statistics::{deviation, mean};

/// The weakest correlation that counts as a line.
const STRAIGHT: f64 = 0.9;

/// In standard deviations of the streams: an offset below this means nothing.
const RESOLUTION: f64 = 0.5;

/// How far the line may be off, for each unit that it is carried beyond the levels of training.
const DOUBT: f64 = 0.2;

#[derive(Clone, Debug)]
pub(super) struct Line {
    axes: Axes,
    lag: isize,
    /// The stretch of the line that training covered.
    covered: (f64, f64),
    normal: Normal,
}

/// The mean and the signed spread that put both streams on one scale.
#[derive(Clone, Copy, Debug)]
struct Axes([(f64, f64); 2]);

impl Line {
    pub fn learn(columns: [&[f64]; 2], lag: isize, windows: &[Range<usize>]) -> Option<Self> {
        let all: Vec<[f64; 2]> = pairs(columns, lag, 0..columns[0].len()).collect();
        let (axes, correlation) = Axes::fit(all.iter());
        if correlation.is_nan() || correlation.abs() < STRAIGHT {
            return None;
        }
        let size = all.len().div_ceil(FOLDS);
        let without = |fold| {
            Axes::fit(all.iter().take(fold * size).chain(all.iter().skip((fold + 1) * size))).0
        };
        let held_out: Vec<Axes> = (0..FOLDS).map(without).collect();
        let offset = |(place, window): (usize, &Range<usize>)| {
            let [a, b] = held_out[place * FOLDS / windows.len()].levels(pairs(
                columns,
                lag,
                window.clone(),
            ))?;
            Some((a - b).abs()).filter(|offset| offset.is_finite())
        };
        let offsets: Vec<f64> = windows.iter().enumerate().filter_map(offset).collect();
        let levels = all.iter().map(|&pair| axes.scaled(pair)[0]);
        let covered = (levels.clone().fold(0.0, f64::min), levels.fold(0.0, f64::max));
        Some(Self { axes, lag, covered, normal: Normal::learn(&offsets, RESOLUTION) })
    }

    /// From -1 to 1.
    pub fn score(&self, columns: [&[f64]; 2], window: &Range<usize>) -> Option<f64> {
        let [a, b] = self.axes.levels(pairs(columns, self.lag, window.clone()))?;
        let beyond = (self.covered.0 - a.min(b)).max(a.max(b) - self.covered.1).max(0.0);
        Some(libm::tanh(self.normal.widened(DOUBT * beyond).score((a - b).abs())))
    }
}

impl Axes {
    /// With the correlation.
    fn fit<'a>(pairs: impl Iterator<Item = &'a [f64; 2]> + Clone) -> (Self, f64) {
        let mut axes = Self([0, 1].map(|side| {
            let values: Vec<f64> = pairs.clone().map(|pair| pair[side]).collect();
            let centre = mean(values.iter().copied());
            (centre, deviation(&values, centre))
        }));
        let correlation = mean(pairs.map(|&pair| axes.scaled(pair).iter().product()));
        axes.0[1].1 *= correlation.signum();
        (axes, correlation)
    }

    fn scaled(&self, pair: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|side| (pair[side] - self.0[side].0) / self.0[side].1)
    }

    /// The mean of each stream, if there are enough pairs.
    fn levels(&self, pairs: impl Iterator<Item = [f64; 2]> + Clone) -> Option<[f64; 2]> {
        pairs.clone().nth(FEWEST_PAIRS - 1)?;
        Some(self.scaled([0, 1].map(|side| mean(pairs.clone().map(|pair| pair[side])))))
    }
}

fn pairs(
    columns: [&[f64]; 2],
    lag: isize,
    steps: Range<usize>,
) -> impl Iterator<Item = [f64; 2]> + Clone {
    let value = move |side: usize, step: usize| {
        Some(columns[side][step.checked_sub(delays(lag)[side])?]).filter(|value| !value.is_nan())
    };
    steps.filter_map(move |step| Some([value(0, step)?, value(1, step)?]))
}
