//! Numbers and names, which a translation seldom drops or changes. Two sentences that follow one
//! formula differ in nothing else, so each one without a partner counts against the pair.

use super::hmm::Link;
use super::lexicon::Example;
use super::text::Text;

/// A link with lower odds is no partner.
const PARTNER_ODDS: f32 = 20.0;
/// How far each kind counts. Names come in runs, which go missing together.
const INDEPENDENCE: [f32; 2] = [1.0, 0.6];

/// For each side and kind of constant, the log of the chance that a translation leaves one alone.
pub(super) struct Constants([[f32; 2]; 2]);

impl Constants {
    pub fn new(texts: [&Text; 2], examples: &[Example]) -> Self {
        Constants([0, 1].map(|side| {
            // Until the examples say otherwise, 1 number in 10 is left alone, and 4 names.
            let (mut alone, mut all) = ([2.0, 8.0], [20.0, 20.0]);
            for example in examples {
                for (token, constant) in texts[side].constants(example.sentences[side]) {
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

    /// What the constants of one side's sentence cost, given the links of its tokens.
    pub fn evidence(&self, text: &Text, side: usize, sentence: usize, links: &[Link]) -> f32 {
        let is_alone = |token: u32| {
            let own = links[links.partition_point(|link| link.step < token)..].iter();
            !own.take_while(|link| link.step == token)
                .any(|link| link.odds * link.rarity > PARTNER_ODDS)
        };
        let alone = text.constants(sentence).filter(|(token, _)| is_alone(*token));
        alone
            .map(|(_, constant)| self.0[side][constant as usize] * INDEPENDENCE[constant as usize])
            .sum()
    }
}
