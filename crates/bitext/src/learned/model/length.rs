//! Gale and Church's length model: a translation is about as long as its source.
//!
//! The log of the ratio of lengths follows Student's t, so that a free translation is not ruled
//! out, and is set against how common each length is in its own text.

use super::encoded::{Encoded, Runs};

/// The most sentences on one side of a pair.
pub(crate) const MAX_RUN: usize = 6;
/// Student's t has this many degrees of freedom, and this density at 0.
const FREEDOM: f32 = 5.0;
const PEAK: f32 = 0.3796;
/// The squared scale of the log ratio in books, and how many pairs or runs a prior is worth.
const USUAL_VARIANCE: f32 = 0.035;
const IMAGINED: f32 = 8.0;
/// Log lengths are counted in bins of this width.
const BIN: f32 = 0.125;
const BINS: usize = 96;

/// How common the lengths of one text's runs are.
pub(crate) struct Background {
    /// For each size of run, one over the root of the density of its log length, by bin.
    rarities: [[f32; BINS]; MAX_RUN],
    /// The mean log length of a sentence.
    typical: f32,
}

impl Background {
    pub fn new(text: &Encoded) -> Self {
        let log = |start: usize, size: usize| libm::logf(text.length(start..start + size) as f32);
        let typical =
            text.distinct().map(|it| log(it, 1)).sum::<f32>() / text.distinct().count() as f32;
        let rarities = std::array::from_fn(|extra| {
            let mut counts = [0.0; BINS];
            let starts = text.distinct().filter(|start| start + extra < text.len());
            starts.for_each(|start| counts[bin(log(start, extra + 1))] += 1.0);
            // A kernel density estimate, which a few imagined runs keep broad in a short text.
            let (imagined, all) = (IMAGINED, counts.iter().sum::<f32>());
            let mean = typical + libm::logf(extra as f32 + 1.0);
            let spread = 0.6 / (extra as f32 + 1.0).sqrt().sqrt();
            std::array::from_fn(|at| {
                let near = at.saturating_sub(6)..BINS.min(at + 7);
                let kernel = |it: usize| counts[it] * student((it as f32 - at as f32) * BIN, 0.02);
                let prior = student((at as f32 + 0.5) * BIN - mean, spread * spread);
                ((all + imagined) / (near.map(kernel).sum::<f32>() + imagined * prior)).sqrt()
            })
        });
        Background { rarities, typical }
    }
}

fn bin(log_length: f32) -> usize {
    ((log_length / BIN) as usize).min(BINS - 1)
}

/// The density of Student's t with this squared scale.
fn student(deviation: f32, variance: f32) -> f32 {
    PEAK / variance.sqrt() / (1.0 + deviation * deviation / (FREEDOM * variance)).powi(3)
}

/// The length of a run of sentences.
#[derive(Clone, Copy, Default)]
pub(crate) struct Length {
    pub log: f32,
    /// One over the root of the density of its log among such runs.
    rarity: f32,
    /// The root of a typical sentence's length over its own.
    shortness: f32,
}

impl Length {
    pub fn new(characters: usize, sentences: usize, background: &Background) -> Self {
        let log = libm::logf(characters as f32);
        let shortness = libm::expf((background.typical - log) / 2.0);
        Length { log, rarity: background.rarities[sentences - 1][bin(log)], shortness }
    }
}

/// The log of a translation's length over its source's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub mean: f32,
    variance: f32,
}

impl Ratio {
    /// The ratio of typical sentences.
    pub fn of_sentences([source, target]: [&Background; 2]) -> Self {
        Self::around(target.typical - source.typical)
    }

    /// Before any pair is known.
    pub fn around(mean: f32) -> Self {
        Ratio { mean, variance: USUAL_VARIANCE }
    }

    /// Fits weighted pairs together with a few imagined ones, by iterative reweighting.
    pub fn fitted(self, pairs: &[([Length; 2], f32)]) -> Self {
        let step = |ratio: Self, _| {
            let (imagined, mut all) = (IMAGINED, 0.0);
            let (mut weights, mut sum, mut squares) = (1.0, self.mean, imagined * self.variance);
            for &(lengths, weight) in pairs {
                let (value, spread) = (lengths[1].log - lengths[0].log, spread(lengths));
                let square = (value - ratio.mean).powi(2) / spread;
                let trust = weight * (FREEDOM + 1.0) / (FREEDOM + square / ratio.variance);
                (weights, sum) = (weights + trust / spread, sum + trust / spread * value);
                (all, squares) = (all + weight, squares + trust * square);
            }
            Ratio {
                mean: sum / weights,
                variance: (squares / (imagined + all)).max(USUAL_VARIANCE / 9.0),
            }
        };
        (0..4).fold(self, step)
    }

    /// How many scales the ratio of two lengths lies from the mean, squared.
    pub fn surprise(&self, lengths: [Length; 2]) -> f32 {
        (lengths[1].log - lengths[0].log - self.mean).powi(2) / (self.variance * spread(lengths))
    }

    /// The likelihood ratio of a translation against unrelated runs.
    pub fn odds(&self, lengths @ [source, target]: [Length; 2]) -> f32 {
        let density = student(target.log - source.log - self.mean, self.variance * spread(lengths));
        density * source.rarity * target.rarity
    }
}

/// The ratio varies more in short sentences.
fn spread([source, target]: [Length; 2]) -> f32 {
    0.4 + 0.6 * source.shortness * target.shortness
}

/// The lengths of all runs of both texts.
pub(crate) struct Lengths {
    /// By side, by first sentence, and by the number of further ones.
    runs: [Vec<[Length; MAX_RUN]>; 2],
    pub backgrounds: [Background; 2],
}

impl Lengths {
    pub fn new(texts: [&Encoded; 2]) -> Self {
        let backgrounds = texts.map(Background::new);
        let runs = [0, 1].map(|side| {
            let text = texts[side];
            let run = |start: usize, size: usize| {
                let characters = text.length(start..text.len().min(start + size));
                Length::new(characters, size, &backgrounds[side])
            };
            (0..text.len()).map(|start| std::array::from_fn(|it| run(start, it + 1))).collect()
        });
        Lengths { runs, backgrounds }
    }

    pub fn sentence(&self, side: usize, sentence: usize) -> Length {
        self.runs[side][sentence][0]
    }

    pub fn of(&self, runs: &Runs) -> [Length; 2] {
        [0, 1].map(|side| self.runs[side][runs[side].start][runs[side].len() - 1])
    }
}
