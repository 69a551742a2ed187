//! The spread of many distances, from a bounded sample of them.

use rayon::prelude::*;

use crate::Space;

const CAPACITY: usize = 1 << 14;

/// Quantiles of a stream of values: exact for 16,384 values, and from a seeded sample beyond.
///
/// ```
/// let mut spread = termdist_analysis::Quantiles::default();
/// (0..=100).for_each(|value| spread.push(value.into()));
/// assert_eq!(spread.at([0.0, 0.5, 1.0]), Some([0.0, 50.0, 100.0]));
/// ```
#[derive(Clone, Debug)]
pub struct Quantiles {
    sample: Vec<f64>,
    seen: u64,
    rng: fastrand::Rng,
}

impl Default for Quantiles {
    fn default() -> Self {
        Self { sample: Vec::new(), seen: 0, rng: fastrand::Rng::with_seed(0) }
    }
}

impl Quantiles {
    /// The spread of the collection's distances, from all its pairs or a seeded sample of at most
    /// `budget` of them.
    pub fn of_pairs(space: &dyn Space, budget: usize) -> Self {
        let (len, budget, mut spread) = (space.len(), budget.min(CAPACITY), Self::default());
        let pairs = len as u64 * len.saturating_sub(1) as u64 / 2;
        let chosen: Vec<(usize, usize)> = if pairs <= budget as u64 {
            (0..len).flat_map(|a| (0..a).map(move |b| (a, b))).collect()
        } else {
            let mut draw = || {
                let a = spread.rng.u64(..len as u64);
                (a as usize, ((a + spread.rng.u64(1..len as u64)) % len as u64) as usize)
            };
            (0..budget).map(|_| draw()).collect()
        };
        let distance = |&(a, b): &(usize, usize)| space.distance(a, b);
        spread.sample = if chosen.len() <= space.grain() {
            chosen.iter().map(distance).collect()
        } else {
            chosen.par_iter().map(distance).collect()
        };
        spread.seen = pairs;
        spread
    }

    /// Adds a value.
    pub fn push(&mut self, value: f64) {
        self.seen += 1;
        if self.sample.len() < CAPACITY {
            self.sample.push(value);
        } else if let Some(slot) = self.sample.get_mut(self.rng.u64(..self.seen) as usize) {
            *slot = value;
        }
    }

    /// Whether the quantiles are estimates.
    pub fn is_sampled(&self) -> bool {
        self.seen > self.sample.len() as u64
    }

    /// The values nearest to the given shares of the sorted sample, unless it is empty.
    pub fn at<const N: usize>(&mut self, shares: [f64; N]) -> Option<[f64; N]> {
        self.sample.sort_unstable_by(f64::total_cmp);
        let last = self.sample.len().checked_sub(1)?;
        Some(shares.map(|share| self.sample[last.min((share * last as f64).round() as usize)]))
    }
}
