//! What can go wrong.

use crate::code::Language;

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Hamming distance was asked of strings of two lengths.
    #[error(
        "Hamming distance needs equal lengths, but the strings have {left} and {right} symbols; \
         use the edit distance"
    )]
    UnequalLengths {
        /// The left length.
        left: usize,
        /// The right length.
        right: usize,
    },
    /// A string has more than [`MAX_LENGTH`](crate::MAX_LENGTH) symbols.
    #[error(
        "a string has {0} symbols and the limit is {limit}; compare it in parts",
        limit = crate::MAX_LENGTH
    )]
    TooLong(usize),
    /// The effort is negative or not finite.
    #[error("the effort must be a number of 0 or more, not {0}")]
    Effort(f64),
    /// A user's metric returned NaN.
    #[error("the metric returned a cost that is not a number")]
    NotANumber,
    /// A name is not that of a built-in metric.
    #[error("there is no metric `{0}`; choose edit, hamming, lcs or jaccard")]
    UnknownMetric(String),
    /// The rules say that a left and a right symbol both always and never match.
    #[error("{0}:{1} is both known and forbidden; drop one of the two")]
    KnownAndForbidden(String, String),
    /// A collection is to be compared with itself, but its strings would be split in two ways.
    #[error(
        "the strings of one collection are all split in one way; use --tokens both, or give queries"
    )]
    MixedUnits,
    /// A block breaks the rules.
    #[error("block {} of the schema {fault}", block + 1)]
    InvalidSchema {
        /// The block, from 0.
        block: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// Jaccard distance was asked for something that needs the order of the symbols.
    #[error("Jaccard distance ignores order, so it cannot {0}; use another metric")]
    Orderless(&'static str),
    /// [`find`](crate::find) cannot search for this pattern with this many errors.
    #[error("{0}")]
    Find(String),
    /// [`fit`](crate::fit) was given a collection without strings.
    #[error("a collection has no strings")]
    EmptyCollection,
    /// Collections of two sizes cannot be paired in order.
    #[error("the collections have {0} and {1} strings, so they cannot be paired in order")]
    UnequalCounts(usize, usize),
    /// The pair with this index from 0 cannot be compared.
    #[error("pair {}: {}", .0 + 1, .1)]
    InPair(usize, Box<Error>),
    /// Collections of these sizes are too large to be paired in any order.
    #[error(
        "pairing {0} strings with {1} is more than the limit of {limit} choices; fit a part of the \
         smaller collection, and then look up the rest under that schema",
        limit = crate::fit::MAX_CHOICES
    )]
    TooManyChoices(usize, usize),
    /// Every pairing has a pair of infinite cost.
    #[error(
        "the strings cannot all be paired; under Hamming distance each needs a partner of its own \
         length"
    )]
    NoPairing,
    /// A text is not a schema file of a version that this release reads.
    #[error("this is not a schema file that can be read: {0}")]
    SchemaFile(String),
    /// A name is not that of a programming language.
    #[error(
        "there is no language `{0}`; choose one of {names}",
        names = Vec::from_iter(Language::all().map(Language::name)).join(", ")
    )]
    UnknownLanguage(String),
    /// A source file is larger than [`MAX_SOURCE_BYTES`](crate::clones::MAX_SOURCE_BYTES).
    #[error("a source file has {0} bytes and the limit is {limit}", limit = crate::clones::MAX_SOURCE_BYTES)]
    SourceTooLarge(usize),
    /// The least length of a clone is 0.
    #[error("the minimum length must be 1 token or more")]
    MinLength,
    /// The progress callback returned `false`.
    #[error(transparent)]
    Cancelled(#[from] crate::Cancelled),
}
