//! Everything that is learned from the pairs found so far.

use super::constants::Constants;
use super::hmm::{JumpCounts, Jumps};
use super::length::Lengths;
use super::lexicon::{Count, Example, Lexicon};
use super::text::Text;

/// The share of links that are expected to ignore the diagonal, whatever the examples say.
const ANYWHERE: f32 = 0.1;
/// Distances from the diagonal are counted in this many bins.
const DISTORTION_BINS: usize = 16;

pub(super) struct Model<'a> {
    pub texts: [&'a Text; 2],
    pub lexicon: Lexicon,
    pub lengths: Lengths,
    pub constants: Constants,
    /// Word order, as each side's tokens step through the other side.
    pub jumps: [Jumps; 2],
    /// How much likelier than chance a link is at each distance from the diagonal.
    distortions: [f32; DISTORTION_BINS],
}

impl<'a> Model<'a> {
    pub fn new(texts: [&'a Text; 2], seeds: &[Count], examples: &[Example]) -> Self {
        let mut jumps = [0, 1].map(|_| JumpCounts::new(50.0, 0.3));
        // The share of all cells that lies at each distance, and a mild leaning to the diagonal.
        let chance = |bin: usize| {
            (2 * (DISTORTION_BINS - bin) - 1) as f32 / (DISTORTION_BINS * DISTORTION_BINS) as f32
        };
        let mut distortions: [f32; DISTORTION_BINS] =
            std::array::from_fn(|bin| 100.0 * chance(bin) / (2 + bin) as f32);
        for example in examples {
            let sizes = [0, 1].map(|side| texts[side].span(example.sentences[side]).len());
            let sure = example.links.iter().filter(|link| link.probability > 0.5);
            let mut sure: Vec<(u32, u32)> =
                sure.map(|link| (link.tokens[0].into(), link.tokens[1].into())).collect();
            sure.iter().for_each(|&(i, j)| distortions[distortion_bin([i, j], sizes)] += 1.0);
            for side in 0..2 {
                sure.sort_unstable();
                jumps[side].add(&sure, sizes[1 - side]);
                sure.iter_mut().for_each(|link| *link = (link.1, link.0));
            }
        }
        let total: f32 = distortions.iter().sum();
        let pairs: Vec<_> = examples.iter().map(|example| example.sentences).collect();
        Model {
            texts,
            lexicon: Lexicon::new(texts, seeds, examples),
            constants: Constants::new(texts, examples),
            lengths: Lengths::new(texts, &pairs),
            jumps: jumps.map(|counts| counts.estimate()),
            distortions: std::array::from_fn(|bin| {
                ANYWHERE + (1.0 - ANYWHERE) * distortions[bin] / total / chance(bin)
            }),
        }
    }

    /// How much likelier than chance it is that these two tokens are linked.
    pub fn distortion(&self, tokens: [u32; 2], sizes: [usize; 2]) -> f32 {
        self.distortions[distortion_bin(tokens, sizes)]
    }
}

fn distortion_bin(tokens: [u32; 2], sizes: [usize; 2]) -> usize {
    let [source, target] = [0, 1].map(|side| (tokens[side] as f32 + 0.5) / sizes[side] as f32);
    ((source - target).abs() * DISTORTION_BINS as f32) as usize
}
