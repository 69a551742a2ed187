#![doc = include_str!("../README.md")]

mod analyze;
mod buffer;
mod classify;
mod cluster;
#[cfg(feature = "load")]
mod items;
#[cfg(feature = "terms")]
pub mod link;
mod matrix;
mod order;
mod progress;
mod quantiles;
#[cfg(feature = "terms")]
mod records;
mod search;
#[cfg(feature = "sources")]
mod sources;
mod space;
#[cfg(feature = "strings")]
mod strings;
#[cfg(feature = "terms")]
mod tune_records;

pub use analyze::{Analyze, Pair};
pub use buffer::{Buffer, MAX_MATRIX_VALUES, matrix_values, pair_values};
#[cfg(feature = "load")]
pub use classify::Classifier;
pub use classify::{
    Classes, DEFAULT_VOTERS, Prediction, Tuner, Tuning, Validation, Vote, classify, cross_validate,
};
pub use cluster::{
    ClusterOptions, Clustering, Dendrogram, Layout, Merge, Method, Partition, TABULATED, cluster,
    group_within, medoid,
};
#[cfg(feature = "terms")]
pub use cluster::{Condition, Description, Trait, describe};
#[cfg(feature = "load")]
pub use items::{Items, RecordCollection};
pub use matrix::{Matrix, condensed, cross, matrix};
pub use pstring_core::{Cancelled, Progress, unwatched};
pub use quantiles::Quantiles;
pub use search::{DEFAULT_NEIGHBORS, nearest, pairs};
#[cfg(feature = "sources")]
pub use sources::{read_sources, require_sources};
pub use space::{KeepGoing, Neighbor, Space, Wanted, from_fn};
#[cfg(feature = "strings")]
pub use strings::StringSpace;
#[cfg(feature = "sources")]
pub use strings::load::{
    Finder, Findings, Hit, NamedStrings, StringCollection, StringFormat, StringLoader, StringPairs,
    read_pairs, read_string, read_texts,
};
#[cfg(feature = "terms")]
pub use tune_records::{Fixed, tune_records};

/// Why an analysis has no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The progress closure returned `false`.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The distances do not fit in memory, or pass [`MAX_MATRIX_VALUES`].
    #[error(
        "{values} distances need {:.1} GB of memory, which is too much; `nearest`, `pairs` and \
         `cluster` work without a matrix",
        *values as f64 * 8e-9
    )]
    TooLarge {
        /// How many distances were asked for.
        values: u128,
    },
    /// A distance is negative, infinite or NaN.
    #[error("a distance is {0}; distances have to be finite and not negative")]
    Distance(f64),
    /// Ramon's distance is a pair, and an analysis needs one number.
    #[error(
        "--metric ramon gives a pair of numbers, which only `terms compare` and `terms explain` \
         can show"
    )]
    Ramon,
    /// An argument is outside its range.
    #[error("{0}")]
    Argument(String),
}

/// The result of an analysis.
pub type Result<T, E = Error> = std::result::Result<T, E>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Argument(complaint())) }
}
