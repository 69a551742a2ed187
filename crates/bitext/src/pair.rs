//! What every method finds: pairs of sentences, and the words that match in them.

use std::ops::Range;

/// Two sentences, or two runs of sentences, that translate each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The index of the first source sentence.
    pub source: usize,
    /// The index of the first target sentence.
    pub target: usize,
    /// The index of the last source sentence; above `source` only where the texts are in order.
    pub source_last: usize,
    /// The index of the last target sentence.
    pub target_last: usize,
    /// Between 0 and 1, to four decimals; see [`Method`](crate::Method). A copy is no translation,
    /// and scores 0.
    pub score: f64,
    /// Whether the target repeats the source's words, untranslated.
    pub copy: bool,
    /// The words that match, in the source's order, if
    /// [`Options::match_words`](crate::Options::match_words) is set.
    pub words: Vec<WordMatch>,
}

impl Pair {
    /// One sentence with one.
    pub(crate) fn new([source, target]: [usize; 2], score: f64) -> Self {
        let (source_last, target_last) = (source, target);
        Pair { source, target, source_last, target_last, score, copy: false, words: Vec::new() }
    }

    /// The indices of the source sentences.
    pub fn sources(&self) -> Range<usize> {
        self.source..self.source_last + 1
    }

    /// The indices of the target sentences.
    pub fn targets(&self) -> Range<usize> {
        self.target..self.target_last + 1
    }

    /// The indices of the source sentences, and of the target sentences.
    pub fn sides(&self) -> [Range<usize>; 2] {
        [self.sources(), self.targets()]
    }
}

/// Two words that translate each other in a pair of sentences.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WordMatch {
    /// The source word, in lower case.
    pub source: String,
    /// The target word, in lower case.
    pub target: String,
    /// How sure the match is, between 0 and 1.
    pub probability: f32,
}

/// What a method finds, among the distinct sentences.
#[derive(Default)]
pub(crate) struct Found {
    pub pairs: Vec<Pair>,
    pub threshold: f64,
}
