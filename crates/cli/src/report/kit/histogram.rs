//! The counts that `histogram.js` draws.

use serde::Serialize;

const SCORE_BINS: u32 = 20;

/// A bin holds its lower edge, and the last its upper edge too.
#[derive(Serialize)]
pub struct Histogram {
    edges: Vec<f64>,
    counts: Vec<usize>,
    cut: Option<f64>,
}

impl Histogram {
    /// Of scores from 0 to 1.
    pub fn of_scores(scores: impl Iterator<Item = f64>, cut: Option<f64>) -> Self {
        let edges = (0..=SCORE_BINS).map(|edge| f64::from(edge) / f64::from(SCORE_BINS));
        Self::new(edges.collect(), scores, cut)
    }

    /// Of lengths from `least` up, in bins that double.
    pub fn of_lengths(lengths: impl Iterator<Item = usize> + Clone, least: usize) -> Self {
        let least = least.max(1);
        let doublings = (lengths.clone().max().unwrap_or(0) / least).max(8).ilog2() + 1;
        let edges = (0..=doublings).map(|power| least as f64 * f64::from(power).exp2());
        Self::new(edges.collect(), lengths.map(|length| length as f64), Some(least as f64))
    }

    fn new(edges: Vec<f64>, values: impl Iterator<Item = f64>, cut: Option<f64>) -> Self {
        let mut histogram = Self { counts: vec![0; edges.len() - 1], edges, cut };
        for value in values {
            let bin = histogram.bin(value);
            histogram.counts[bin] += 1;
        }
        histogram
    }

    pub fn bin(&self, value: f64) -> usize {
        self.edges[1..self.counts.len()].partition_point(|edge| *edge <= value)
    }
}
