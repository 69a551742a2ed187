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

    /// A sentence and its untranslated copy.
    pub(crate) fn of_copy(sentences: [usize; 2]) -> Self {
        Pair { copy: true, ..Pair::new(sentences, 0.0) }
    }

    /// Two runs of sentences, neither of which is empty.
    pub(crate) fn of_runs([sources, targets]: &[Range<usize>; 2], score: f64) -> Self {
        let first = Pair::new([sources.start, targets.start], score);
        Pair { source_last: sources.end - 1, target_last: targets.end - 1, ..first }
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

impl WordMatch {
    /// Whether it is worth showing: likelier than not, and no punctuation.
    pub fn is_telling(&self) -> bool {
        self.probability >= 0.5 && self.source.contains(char::is_alphanumeric)
    }
}

/// What a method finds, in any order.
#[derive(Default)]
pub(crate) struct Found {
    pub pairs: Vec<Pair>,
    /// The pairs that only a least score of the user's own can keep.
    pub doubtful: Vec<Pair>,
    /// The score that parts the two, but for groups.
    pub threshold: f64,
    /// Whether most pairs come from stretches that are in order.
    pub in_order: bool,
    /// Whether pairs were withheld because they only supported each other.
    pub by_chance: bool,
}
