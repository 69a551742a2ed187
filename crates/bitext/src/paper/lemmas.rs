//! A lemmatiser for any language: a word's lemma is the headword that it begins most like.

use hashbrown::HashMap;

/// A headword and its inflected form share at least this many letters.
const MIN_STEM: usize = 3;
const MAX_HEADWORD_ENDING: usize = 3;
const MAX_WORD_ENDING: usize = 5;

/// The shortest headword with each stem.
pub(super) struct Lemmatizer<'a>(HashMap<&'a str, &'a str>);

impl<'a> Lemmatizer<'a> {
    pub fn new(headwords: impl Iterator<Item = &'a str>) -> Self {
        let mut by_stem = HashMap::new();
        for headword in headwords {
            for stem in stems(headword, MAX_HEADWORD_ENDING) {
                let best = by_stem.entry(stem).or_insert(headword);
                if headword.len() < best.len() {
                    *best = headword;
                }
            }
        }
        Lemmatizer(by_stem)
    }

    /// A word that is like no headword is its own lemma.
    pub fn lemma<'w>(&'w self, word: &'w str) -> &'w str {
        stems(word, MAX_WORD_ENDING).find_map(|stem| self.0.get(stem)).map_or(word, |lemma| lemma)
    }
}

/// The word, and then the word less ever longer endings, each shorter than its stem.
fn stems(word: &str, max_ending: usize) -> impl Iterator<Item = &str> {
    let letters = word.chars().count();
    let longest =
        max_ending.min(letters.saturating_sub(MIN_STEM)).min(letters.saturating_sub(2) / 2);
    let ends = word.char_indices().rev().take(longest).map(|(end, _)| end);
    std::iter::once(word).chain(ends.map(|end| &word[..end]))
}
