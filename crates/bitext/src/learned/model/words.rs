//! Spells out the word links of a pair, for people and for saved lexicons.

use std::ops::Range;

use super::encoded::{Encoded, read};
use super::lexicon::WordLink;
use crate::WordMatch;
use crate::tokens::{Kind, Token};

/// A less likely link is left out.
const MIN_PROBABILITY: f32 = 0.3;
/// A glyph that is less of a novelty after the glyph before it forms one word with it.
const MAX_NOVELTY: f32 = 0.57;
/// How many glyphs may be added on either side of a linked one.
const REACH: usize = 3;

/// One side of a pair.
pub(crate) struct Passage<'a> {
    tokens: Vec<Token<'a>>,
    novelties: &'a [f32],
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a Encoded, run: &Range<usize>, sentences: &[&'a str]) -> Self {
        let tokens = run.clone().flat_map(|it| read(sentences[text.originals[it]])).collect();
        Passage { tokens, novelties: &text.novelties[text.run_span(run)] }
    }

    /// The word around a token. A link holds just one glyph of a word, so it takes in the glyphs
    /// that habitually stand beside it, unless they are `claimed` by another word.
    fn word(&self, at: usize, claimed: impl Fn(usize) -> bool) -> Range<usize> {
        let continues = |next: usize| {
            let (a, b) = (&self.tokens[next - 1], &self.tokens[next]);
            let are_glyphs = a.kind == Kind::Glyph && b.kind == Kind::Glyph;
            are_glyphs && a.span.end == b.span.start && self.novelties[next] < MAX_NOVELTY
        };
        let before = (0..at).rev().take(REACH).take_while(|i| continues(i + 1) && !claimed(*i));
        let after =
            (at + 1..self.tokens.len()).take(REACH).take_while(|i| continues(*i) && !claimed(*i));
        at - before.count()..at + 1 + after.count()
    }

    fn spell(&self, word: Range<usize>) -> String {
        self.tokens[word].iter().map(|token| &*token.form).collect()
    }
}

pub(crate) fn spell(sentences: [Passage; 2], mut links: Vec<WordLink>) -> Vec<WordMatch> {
    links.retain(|link| link.probability > MIN_PROBABILITY);
    let mut words: Vec<([Range<usize>; 2], f32)> = Vec::new();
    for link in &links {
        let ranges = [0, 1].map(|side| {
            let elsewhere =
                links.iter().filter(|other| other.tokens[1 - side] != link.tokens[1 - side]);
            let claimed =
                |token| elsewhere.clone().any(|other| usize::from(other.tokens[side]) == token);
            sentences[side].word(link.tokens[side].into(), claimed)
        });
        match words.last_mut() {
            Some((last, probability)) if *last == ranges => *probability += link.probability,
            _ => words.push((ranges, link.probability)),
        }
    }
    let word_match = |([source, target], probability): ([Range<usize>; 2], f32)| WordMatch {
        source: sentences[0].spell(source),
        target: sentences[1].spell(target),
        probability: probability.min(1.0),
    };
    words.into_iter().map(word_match).collect()
}
