#![doc = include_str!("../README.md")]

mod alignment;
mod alphabet;
mod assign;
mod compare;
mod error;
mod find;
mod fit;
mod grouping;
mod jaccard;
mod kernel;
mod levenshtein;
mod limits;
mod matches;
mod metric;
mod patterns;
mod progress;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod schema;
mod search;
mod sequence;
mod significance;

pub use alignment::{Alignment, Step};
pub use alphabet::{Alphabet, Symbol, Unit};
pub use assign::best_schema;
pub use compare::{
    Comparison, MAX_LENGTH, Options, Score, apply, compare, compare_prepared, distance,
    normalized_lower_bound,
};
pub use error::Error;
pub use find::{FindOptions, Occurrence, Occurrences, find};
pub use fit::{Fit, FitPair, Pairing, fit};
pub use jaccard::{Overlap, overlap};
pub use levenshtein::{levenshtein, levenshtein_within};
pub use matches::Matches;
pub use metric::Builtin::{Edit, Hamming, Jaccard, Lcs};
pub use metric::{Builtin, Metric, align};
pub use patterns::{Patterns, costs};
pub use progress::{Cancelled, Progress, unwatched};
pub use rules::Rules;
#[cfg(feature = "serde")]
pub use saved::SavedSchema;
pub use schema::{Block, Schema};
pub use sequence::Sequence;
pub use significance::{DEFAULT_SHUFFLES, Significance, hardly_repeats, significance};
