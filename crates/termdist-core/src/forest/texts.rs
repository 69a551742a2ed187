//! The distance of text fields: Dice's coefficient on the character trigrams of the words.
//!
//! No trigram crosses a word's end, so the order of the words does not count. Words are padded with
//! two spaces, which puts every letter in three trigrams.

use hashbrown::HashMap;

use crate::TextDistance;
use crate::interner::Interner;

/// The distance of texts that differ only in case, punctuation or the order of their words.
const LEAST_DISTANCE: f64 = 0.001;

/// The texts of a forest, by symbol.
pub(crate) struct Texts {
    /// For each symbol that is a text, its number in `folded`.
    of_symbol: Vec<u32>,
    /// Without case and punctuation.
    folded: Interner,
    /// The sorted trigrams of each folded text, end to end, and where each text's start.
    trigrams: Vec<u32>,
    starts: Vec<usize>,
    /// Numbers each trigram and its repeats apart, so that a text is a set.
    numbers: HashMap<(u64, u32), u32>,
    custom: Option<TextDistance>,
}

/// One text as a bit for each trigram, to be compared with many.
pub(crate) struct TextProbe<'a> {
    texts: &'a Texts,
    symbol: u32,
    bits: Vec<u64>,
}

impl Texts {
    pub fn new(custom: Option<TextDistance>) -> Self {
        let (of_symbol, folded, trigrams, numbers) = Default::default();
        Texts { of_symbol, folded, trigrams, starts: vec![0], numbers, custom }
    }

    pub fn insert(&mut self, symbol: u32, text: &str) {
        let (known, text) = (self.folded.len(), fold(text));
        self.of_symbol.resize(self.of_symbol.len().max(symbol as usize + 1), 0);
        self.of_symbol[symbol as usize] = self.folded.intern(0, &text);
        if self.folded.len() == known || self.custom.is_some() {
            return;
        }
        let mut trigrams: Vec<u64> = text.split(' ').flat_map(trigrams).collect();
        trigrams.sort_unstable();
        let start = self.trigrams.len();
        for (repeat, &trigram) in trigrams.chunk_by(u64::eq).flat_map(|equal| (0..).zip(equal)) {
            let next = self.numbers.len() as u32;
            self.trigrams.push(*self.numbers.entry((trigram, repeat)).or_insert(next));
        }
        self.trigrams[start..].sort_unstable();
        self.starts.push(self.trigrams.len());
    }

    pub fn distance(&self, left: u32, right: u32) -> f64 {
        let Some(custom) = &self.custom else {
            let (left, right) = (self.trigrams(left), self.trigrams(right));
            return dice(count_shared(left, right), left.len() + right.len());
        };
        let mut pair =
            [left, right].map(|symbol| self.folded.text(self.of_symbol[symbol as usize]));
        pair.sort_unstable();
        typo_curve(if pair[0] == pair[1] { 0.0 } else { super::capped(custom(pair[0], pair[1])) })
    }

    pub fn probe(&self, symbol: u32) -> TextProbe<'_> {
        let own = if self.custom.is_some() { &[] } else { self.trigrams(symbol) };
        let mut bits = vec![0; own.last().map_or(0, |last| *last as usize / 64 + 1)];
        own.iter().for_each(|trigram| bits[*trigram as usize / 64] |= 1 << (trigram % 64));
        TextProbe { texts: self, symbol, bits }
    }

    #[inline]
    fn trigrams(&self, symbol: u32) -> &[u32] {
        let text = self.of_symbol[symbol as usize] as usize;
        &self.trigrams[self.starts[text]..self.starts[text + 1]]
    }
}

impl TextProbe<'_> {
    /// The same as [`Texts::distance`].
    #[inline]
    pub fn distance(&self, other: u32) -> f64 {
        if self.texts.custom.is_some() {
            return self.texts.distance(self.symbol, other);
        }
        let (own, other) = (self.texts.trigrams(self.symbol), self.texts.trigrams(other));
        let bit = |trigram: &u32| {
            self.bits.get(*trigram as usize / 64).unwrap_or(&0) >> (trigram % 64) & 1
        };
        dice(other.iter().map(bit).sum::<u64>() as usize, own.len() + other.len())
    }
}

/// The words of a text in lower case, or all of it if it has none.
fn fold(text: &str) -> String {
    let is_break = |c: char| {
        c.is_whitespace() || c.is_ascii_punctuation() || matches!(c, '‐'..='‧' | '、' | '。' | '，')
    };
    let words: Vec<&str> = text.split(is_break).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { text.to_owned() } else { words.join(" ").to_lowercase() }
}

/// Each as three characters of 21 bits, where 0 is the padding.
fn trigrams(word: &str) -> impl Iterator<Item = u64> {
    word.chars().map(u64::from).chain([0, 0]).scan(0, |trigram, character| {
        *trigram = (*trigram << 21 | character) & (u64::MAX >> 1);
        Some(*trigram)
    })
}

/// The size of the intersection of two sorted lists.
pub(super) fn count_shared(left: &[u32], right: &[u32]) -> usize {
    let (mut i, mut j, mut shared) = (0, 0, 0);
    while let (Some(a), Some(b)) = (left.get(i), right.get(j)) {
        shared += usize::from(a == b);
        (i, j) = (i + usize::from(a <= b), j + usize::from(a >= b));
    }
    shared
}

#[inline]
fn dice(shared: usize, both: usize) -> f64 {
    typo_curve((both - 2 * shared) as f64 / both as f64)
}

/// A slip changes a few trigrams, and unrelated texts share a few by chance. So the curve is flat
/// at both ends.
#[inline]
fn typo_curve(apart: f64) -> f64 {
    let cube = |x: f64| x * x * x;
    let curve = cube(apart) / (cube(apart) + cube(1.0 - apart));
    1.0 - (1.0 - LEAST_DISTANCE) * (1.0 - curve)
}
