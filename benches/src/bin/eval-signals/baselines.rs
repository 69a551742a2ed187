//! Windowed correlation and windowed mutual information, each with its own best mate and lag.

use std::ops::Range;

use crate::scoring::{mean, moments};

type Measure = fn(&[f64], &[f64]) -> f64;

pub const BASELINES: [(&str, Measure); 2] =
    [("correlation", correlation), ("mutual information", information)];

/// Zero where a side is flat.
fn correlation(left: &[f64], right: &[f64]) -> f64 {
    let ((a, a_spread), (b, b_spread)) = (moments(left), moments(right));
    if a_spread <= 1e-9 * a.abs() || b_spread <= 1e-9 * b.abs() {
        return 0.0;
    }
    mean(left.iter().zip(right).map(|(x, y)| (x - a) * (y - b))) / (a_spread * b_spread)
}

/// Over bins of equal width that span each side's own values.
fn information(left: &[f64], right: &[f64]) -> f64 {
    const BINS: usize = 8;
    fn bins(values: &[f64]) -> impl Iterator<Item = usize> {
        let [low, high] =
            [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
        values
            .iter()
            .map(move |value| (((value - low) / (high - low) * BINS as f64) as usize).min(BINS - 1))
    }
    let (mut joint, mut rows, mut columns) = ([0.0; BINS * BINS], [0.0; BINS], [0.0; BINS]);
    for (a, b) in bins(left).zip(bins(right)) {
        joint[a * BINS + b] += 1.0;
        rows[a] += 1.0;
        columns[b] += 1.0;
    }
    let entropy = |counts: &[f64]| -> f64 {
        let shares =
            counts.iter().filter(|&&count| count > 0.0).map(|count| count / left.len() as f64);
        shares.map(|share| -share * share.ln()).sum()
    };
    entropy(&rows) + entropy(&columns) - entropy(&joint)
}

pub struct Baseline {
    measure: Measure,
    stream: usize,
    mate: usize,
    lag: isize,
    /// The measure over all of training.
    usual: f64,
}

impl Baseline {
    pub fn train(measure: Measure, columns: &[Vec<f64>], stream: usize, max_lag: isize) -> Self {
        let others = (0..columns.len()).filter(|&mate| mate != stream);
        let candidates = others.flat_map(|mate| (-max_lag..=max_lag).map(move |lag| (mate, lag)));
        let measured = candidates.map(|(mate, lag)| {
            let baseline = Self { measure, stream, mate, lag, usual: 0.0 };
            Self { usual: baseline.measure(columns, 0..columns[0].len()), ..baseline }
        });
        measured.max_by(|a, b| a.usual.abs().total_cmp(&b.usual.abs())).expect("two streams")
    }

    fn measure(&self, columns: &[Vec<f64>], steps: Range<usize>) -> f64 {
        let start = steps.start.max(self.lag.unsigned_abs());
        let back = |stream: usize, delay: isize| {
            let delay = delay.max(0).unsigned_abs();
            &columns[stream][start - delay..steps.end - delay]
        };
        (self.measure)(back(self.stream, self.lag), back(self.mate, -self.lag))
    }

    /// How far the measure falls short of training.
    pub fn score(&self, columns: &[Vec<f64>], steps: Range<usize>) -> f64 {
        self.usual.abs() - self.usual.signum() * self.measure(columns, steps)
    }
}
