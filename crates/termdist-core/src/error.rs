//! What can go wrong between records and their distances.

/// Why records cannot be stored or compared as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text is not a term.
    #[error(transparent)]
    Syntax(#[from] crate::SyntaxError),
    /// A text is not a document that can be read.
    #[error("{0}")]
    Document(String),
    /// A document, or a term's unordered lists, nest more than [`MAX_DEPTH`](crate::MAX_DEPTH) deep.
    #[error("the record is nested more than {} levels deep", crate::MAX_DEPTH)]
    TooDeep,
    /// One collection holds both documents and terms.
    #[error("documents and terms cannot be compared; give all records in one form")]
    Mixed,
    /// The decay is negative or not a number.
    #[error("the decay is {0}, but must be 0 or more")]
    Decay(f64),
    /// A weight is out of range.
    #[error("the weight of `{name}` is {weight}, but must lie between 1e-9 and 1e9")]
    Weight {
        /// The path or the symbol.
        name: String,
        /// The weight given.
        weight: f64,
    },
    /// A name is none of those that an option takes.
    #[error("`{given}` is not one of {choices}")]
    Choice {
        /// The name given.
        given: String,
        /// The names that there are.
        choices: String,
    },
    /// A field's numbers can be read with a decimal point or a decimal comma.
    #[error("in field `{path}`, {cause}; say which decimal mark the data uses")]
    AmbiguousNumber {
        /// The field.
        path: String,
        /// A cell, and its two readings.
        cause: String,
    },
    /// A rule gives a field a kind that none of its values has.
    #[error("field `{path}` cannot be a {kind}, since none of its values is one")]
    NotOfKind {
        /// The field.
        path: String,
        /// The kind given.
        kind: crate::Kind,
    },
    /// The queries have none of the records' fields, so they would be equally far from all.
    #[error(
        "the queries share no field with the records; `link` matches files that name their \
         columns differently"
    )]
    NoSharedField,
    /// An unordered list is too long to match.
    #[error(
        "record {record} has a list of {length} items, and unordered lists of anything but \
         categories can have {limit}; compare lists by position, or ignore that field"
    )]
    ListTooLong {
        /// The record, from 1.
        record: usize,
        /// The list's length.
        length: usize,
        /// The greatest length.
        limit: usize,
    },
    /// An exact distance was asked for under a decay that makes it irrational.
    #[error("an exact distance needs a whole decay of at most 8, not {0}")]
    InexactDecay(f64),
    /// The fraction would have too many digits.
    #[error("an exact distance takes terms up to {0} levels deep; each item of a list is a level")]
    ExactTooDeep(usize),
    /// A saved profile cannot be used.
    #[error("the profile {0}; save it again from the collection")]
    Profile(String),
}
