//! Numbers and names, which a translation seldom drops or changes. Two sentences that follow one
//! formula differ in nothing else, so each one without a partner counts against the pair.

use std::ops::Range;

use super::encoded::{Constant, Encoded};
use super::hmm::Link;
use super::lexicon::{Count, Example};

/// A link with lower odds is no partner.
const PARTNER_ODDS: f32 = 20.0;
/// The share of each kind that a translation keeps, and how many examples that is worth.
const KEPT: [f32; 2] = [0.9, 0.7];
const IMAGINED: f32 = 20.0;
/// How far each kind counts. Names come in runs, which go missing together.
const INDEPENDENCE: [f32; 2] = [1.0, 0.6];

/// For each side and kind of constant, the log of the chance that a translation leaves one alone.
pub(crate) struct Constants([[f32; 2]; 2]);

impl Constants {
    pub fn new(texts: [&Encoded; 2], seeds: &[Count], examples: &[Example]) -> Self {
        Constants([0, 1].map(|side| {
            let mut is_seeded = vec![false; texts[side].counts.len()];
            seeds.iter().for_each(|seed| is_seeded[seed.keys[side] as usize] = true);
            // Until the examples say otherwise, most of those that have a seed find their partner.
            let (mut seeded, mut counts) = ([0.5; 2], [1.0; 2]);
            for sentence in texts[side].distinct() {
                let tokens = texts[side].sentence(sentence);
                for (token, constant) in texts[side].constants(texts[side].span(sentence)) {
                    counts[constant as usize] += 1.0;
                    seeded[constant as usize] +=
                        f32::from(is_seeded[tokens[token as usize][0] as usize]);
                }
            }
            let mut all = [IMAGINED; 2];
            let mut alone =
                [0, 1].map(|kind| IMAGINED * (1.0 - KEPT[kind] * seeded[kind] / counts[kind]));
            for example in examples {
                for (token, constant) in
                    texts[side].constants(texts[side].run_span(&example.runs[side]))
                {
                    let links =
                        example.links.iter().filter(|link| u32::from(link.tokens[side]) == token);
                    let linked =
                        links.map(|link| link.probability).any(|probability| probability > 0.5);
                    all[constant as usize] += example.weight;
                    alone[constant as usize] += if linked { 0.0 } else { example.weight };
                }
            }
            [0, 1].map(|kind| libm::logf(alone[kind] / all[kind]))
        }))
    }

    /// What it costs a pair that a constant has no partner.
    pub fn cost(&self, side: usize, constant: Constant) -> f32 {
        self.0[side][constant as usize] * INDEPENDENCE[constant as usize]
    }

    /// What the constants of one side's sentence cost, given the links of its tokens.
    pub fn evidence(&self, text: &Encoded, side: usize, run: &Range<usize>, links: &[Link]) -> f32 {
        let is_alone = |token: u32| {
            let own = links[links.partition_point(|link| link.step < token)..].iter();
            !own.take_while(|link| link.step == token)
                .any(|link| link.odds * link.rarity > PARTNER_ODDS)
        };
        let alone = text.constants(text.run_span(run)).filter(|(token, _)| is_alone(*token));
        alone.map(|(_, constant)| self.cost(side, constant)).sum()
    }
}
