//! What every method finds: pairs of sentences, and the words that match in them.

/// Two sentences that translate each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// The index of the source sentence.
    pub source: usize,
    /// The index of the target sentence.
    pub target: usize,
    /// Between 0 and 1, to four decimals; see [`Method`](crate::Method). A copy is no translation, and scores 0.
    pub score: f64,
    /// Whether the target repeats the source's words, untranslated.
    pub copy: bool,
    /// The words that match, in the source's order, if [`Options::match_words`](crate::Options::match_words) is set.
    pub words: Vec<WordMatch>,
}

/// Two words that translate each other in a pair of sentences.
#[derive(Clone, Debug, PartialEq)]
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
