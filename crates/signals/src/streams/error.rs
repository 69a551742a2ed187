//! What can go wrong with streams.

use super::MOST_STREAMS;

/// Why streams could not be compared or watched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is too little to learn from.
    #[error(
        "{steps} time steps are too few to learn from: it takes {needed} (at least 40, and two windows)"
    )]
    TooShort {
        /// The steps given.
        steps: usize,
        /// The fewest that would do.
        needed: usize,
    },
    /// There is no pair to compare.
    #[error("it takes two streams whose values vary, and there are {0}")]
    TooFewStreams(usize),
    /// There are more than [`MOST_STREAMS`].
    #[error("{0} streams are more than the limit of {MOST_STREAMS}; ignore some or split the file")]
    TooManyStreams(usize),
    /// Training holds no reading.
    #[error("there are no readings to learn from")]
    NoReadings,
    /// Gaps leave no window whole enough to learn from.
    #[error("gaps cut the time steps into pieces that are too short to learn from")]
    Fragments,
    /// Columns of numbers differ in length.
    #[error("`{0}` has another number of values than the first stream; pad it with NaN")]
    Ragged(String),
    /// The model watches a stream that the data lacks.
    #[error("the model was trained on a stream `{0}`, which is not here")]
    MissingStream(String),
    /// A saved model cannot be read.
    #[error("this is no model of streams that can be read ({0}); train and save it again")]
    SavedModel(String),
    /// An option is out of range.
    #[error("{0}")]
    Option(&'static str),
    /// The progress callback asked to stop.
    #[error(transparent)]
    Cancelled(#[from] crate::Cancelled),
}
