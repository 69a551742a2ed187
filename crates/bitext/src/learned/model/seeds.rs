//! What the lexicon starts from: a dictionary, and words that are spelled alike.

use rayon::prelude::*;

use super::encoded::{COARSEST, Encoded, Key, VIEWS, read};
use super::lexicon::Count;
use super::spelling;
use crate::dictionary::Entry;
use crate::tokens::Kind;

/// How much an entry counts if a text has only its shortest stem, which may be another word's.
const STEM_ONLY: f32 = 0.25;
/// Longer dictionary entries are phrases, which say little about each of their words.
const MAX_WORDS: usize = 4;

pub(crate) fn seeds(texts: [&Encoded; 2], entries: &[Entry<&str>]) -> Vec<Count> {
    let mut seeds: Vec<Count> =
        entries.par_iter().flat_map_iter(|entry| from_entry(texts, entry)).collect();
    let alike = spelling::alike(texts[0], texts[1]).into_iter();
    seeds.extend(alike.map(|(source, target, odds)| Count {
        keys: [source.keys[0], target.keys[0]],
        count: odds,
    }));
    seeds
}

/// Links every token of one side to every token of the other, in each view that the texts have.
fn from_entry(texts: [&Encoded; 2], entry: &Entry<&str>) -> Vec<Count> {
    let mut counts = Vec::new();
    let Some((sources, source_words)) = look_up(texts[0], entry.source) else { return counts };
    let Some((targets, target_words)) = look_up(texts[1], entry.target) else { return counts };
    let weight = entry.weight / (source_words * target_words) as f32;
    let doubt = |keys: &[Option<Key>; VIEWS]| {
        if keys[..COARSEST].iter().any(Option::is_some) { 1.0 } else { STEM_ONLY }
    };
    for source in &sources {
        for target in &targets {
            let count = weight * doubt(source) * doubt(target);
            let shared =
                source.iter().zip(target).filter_map(|(from, to)| Some([(*from)?, (*to)?]));
            counts.extend(shared.map(|keys| Count { keys, count }));
        }
    }
    counts
}

/// The keys of a phrase's tokens and its number of words, if the text has all of its stems.
fn look_up(text: &Encoded, phrase: &str) -> Option<(Vec<[Option<Key>; VIEWS]>, usize)> {
    let tokens = read(phrase);
    let glyphs = tokens.iter().filter(|token| token.kind == Kind::Glyph).count();
    let words = tokens.len() - glyphs + glyphs.div_ceil(3);
    if !(1..=MAX_WORDS).contains(&words) {
        return None;
    }
    let keys = (0..tokens.len())
        .map(|at| Some(text.look_up(&tokens, at)).filter(|keys| keys[COARSEST].is_some()));
    Some((keys.collect::<Option<_>>()?, words))
}
