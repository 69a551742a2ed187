//! Spells out the word links of a pair, for people and for saved lexicons.

use super::schema::WordLink;
use super::text::read;
use crate::WordMatch;
use crate::tokens::{Kind, Token};

/// A less likely link is left out.
const MIN_PROBABILITY: f32 = 0.3;

pub(super) fn spell(sentences: [&str; 2], links: &[WordLink]) -> Vec<WordMatch> {
    let tokens = sentences.map(read);
    // Each run's first and last token on either side, and its probability.
    let mut runs: Vec<([[usize; 2]; 2], f32)> = Vec::new();
    for link in links.iter().filter(|link| link.probability > MIN_PROBABILITY) {
        let at = link.tokens.map(usize::from);
        // Neighbouring glyphs with the same partner form a word.
        let continues = |run: &[[usize; 2]; 2], side: usize| {
            run[1 - side] == [at[1 - side]; 2]
                && run[side][1] + 1 == at[side]
                && are_joined(&tokens[side][at[side] - 1], &tokens[side][at[side]])
        };
        match runs.last_mut() {
            Some((run, probability)) if continues(run, 0) || continues(run, 1) => {
                (run[0][1], run[1][1]) = at.into();
                *probability = probability.max(link.probability);
            }
            _ => runs.push((at.map(|token| [token; 2]), link.probability)),
        }
    }
    let word_match = |(run, probability): ([[usize; 2]; 2], f32)| {
        let [source, target] = [0, 1].map(|side| {
            tokens[side][run[side][0]..=run[side][1]].iter().map(|token| &*token.form).collect()
        });
        WordMatch { source, target, probability: probability.min(1.0) }
    };
    runs.into_iter().map(word_match).collect()
}

fn are_joined(a: &Token, b: &Token) -> bool {
    a.kind == Kind::Glyph && b.kind == Kind::Glyph && a.span.end == b.span.start
}
