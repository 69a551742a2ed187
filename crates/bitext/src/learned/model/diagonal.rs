//! IBM Model 2: a token may take any partner, but more likely one near the diagonal.
//!
//! It is cheaper than the HMM, and fair between passages of different sizes. The band around the
//! diagonal is equally many tokens wide in all of them, so two good pairs gain nothing by merging.

use std::ops::Range;

use super::Model;
use super::query::TokenPair;

/// A partner that lies this many tokens from the diagonal is a quarter as likely as one on it.
const WIDTH: f32 = 11.0;
/// Words are not independent, so their evidence counts at a discount.
pub(crate) const WORD_WEIGHT: f64 = 0.7;
/// A name or number whose partners have lower odds stands alone.
const PARTNER_ODDS: f32 = 20.0;

/// Sums the evidence for two passages. One value serves for many in turn.
#[derive(Default)]
pub(crate) struct Diagonal {
    /// The tokens of either passage, among all of its text.
    spans: [Range<usize>; 2],
    /// One token, and the width, as shares of a passage.
    steps: [f32; 2],
    width: f32,
    /// For each token, the odds of its partners, weighted by their places.
    sums: [Vec<f32>; 2],
}

impl Diagonal {
    pub fn start(&mut self, spans: [Range<usize>; 2]) {
        self.steps = spans.each_ref().map(|span| 1.0 / span.len() as f32);
        self.width = WIDTH * (self.steps[0] * self.steps[1]).sqrt();
        for (sums, span) in self.sums.iter_mut().zip(&spans) {
            sums.clear();
            sums.resize(span.len(), 0.0);
        }
        self.spans = spans;
    }

    /// Adds the token pairs of the two sentences that start at these tokens. Those that lie outside
    /// the passages are left out.
    pub fn add(&mut self, starts: [usize; 2], pairs: &[TokenPair]) {
        let shifts = [0, 1].map(|side| starts[side].wrapping_sub(self.spans[side].start));
        let [sources, targets] = &mut self.sums;
        for TokenPair { tokens, odds } in pairs {
            let [i, j] = [0, 1].map(|side| shifts[side].wrapping_add(tokens[side].into()));
            if let (Some(source), Some(target)) = (sources.get_mut(i), targets.get_mut(j)) {
                let distance = (i as f32 + 0.5) * self.steps[0] - (j as f32 + 0.5) * self.steps[1];
                let weight = 1.0 / (distance.abs() + self.width).powi(2);
                *source += odds[0] * weight;
                *target += odds[1] * weight;
            }
        }
    }

    /// The log likelihood ratio of a translation against unrelated text.
    pub fn log_ratio(&mut self, model: &Model) -> f64 {
        self.side(model, 0).midpoint(self.side(model, 1))
    }

    fn side(&mut self, model: &Model, side: usize) -> f64 {
        let (sums, span, width) = (&mut self.sums[side], self.spans[side].clone(), self.width);
        for (at, sum) in (0_u16..).zip(sums.iter_mut()) {
            // The weights of all places must sum to 1, also for a token near an end.
            let before = (f32::from(at) + 0.5) * self.steps[side];
            *sum *= width / (before / (before + width) + (1.0 - before) / (1.0 - before + width));
        }
        let constants = model.texts[side].constants(span.clone());
        let alone = constants.filter(|(token, _)| sums[*token as usize] < PARTNER_ODDS);
        // Unlike a link, a constant is seen from one side only, so it is not halved.
        let cost = 2.0 * alone.map(|(_, kind)| model.constants.cost(side, kind)).sum::<f32>();
        let missed: f32 = model.lexicon.sides[side].log_misses[span].iter().sum();
        f64::from(cost + missed) + log_product(sums, self.steps[1 - side])
    }
}

/// The sum of `ln(1 + scale * value)`, with one logarithm for many values.
fn log_product(values: &[f32], scale: f32) -> f64 {
    let product = |chunk: &[f32]| chunk.iter().map(|it| f64::from(1.0 + scale * it)).product();
    values.chunks(32).map(|chunk| libm::log(product(chunk))).sum()
}
