//! What the lengths of two sentences say: translations are about as long as their sources.

use super::text::Text;

/// The share of translations whose length says nothing.
const OUTLIERS: f32 = 0.03;

/// A normal distribution of log lengths.
#[derive(Clone, Copy)]
struct Normal {
    mean: f32,
    variance: f32,
}

impl Normal {
    /// Fits `values` together with `strength` imagined ones drawn from `self`.
    fn updated(self, strength: f32, values: &[f32]) -> Self {
        let size = strength + values.len() as f32;
        let mean = (strength * self.mean + values.iter().sum::<f32>()) / size;
        let squares: f32 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Normal { mean, variance: (strength * self.variance + squares) / size }
    }

    fn density(self, value: f32) -> f32 {
        libm::expf(-0.5 * (value - self.mean).powi(2) / self.variance) / self.variance.sqrt()
    }
}

pub(super) struct Lengths {
    /// Of the log of the target's length over the source's.
    translations: Normal,
    unrelated: Normal,
    typical: f32,
}

impl Lengths {
    pub fn new(texts: [&Text; 2], pairs: &[[usize; 2]]) -> Self {
        let [source, target] = texts.map(|text| {
            let mean = text.log_lengths.iter().sum::<f32>() / text.len() as f32;
            Normal { mean, variance: 0.3 }.updated(2.0, &text.log_lengths)
        });
        let mean = target.mean - source.mean;
        let ratio = |&[s, t]: &[usize; 2]| texts[1].log_lengths[t] - texts[0].log_lengths[s];
        let ratios: Vec<f32> = pairs.iter().map(ratio).collect();
        Lengths {
            translations: Normal { mean, variance: 0.05 }.updated(10.0, &ratios),
            unrelated: Normal { mean, variance: source.variance + target.variance },
            typical: source.mean,
        }
    }

    /// The log of the ratio of lengths that a translation is expected to have.
    pub fn expected(&self) -> f32 {
        self.translations.mean
    }

    /// The log likelihood ratio of two log lengths.
    pub fn evidence(&self, source: f32, target: f32) -> f32 {
        // The ratio varies more in short sentences.
        let spread = 0.5 + 0.4 * libm::expf(self.typical - source);
        let translations =
            Normal { variance: self.translations.variance * spread, ..self.translations };
        let chance = self.unrelated.density(target - source).max(1e-3);
        libm::logf(OUTLIERS + (1.0 - OUTLIERS) * translations.density(target - source) / chance)
    }
}
