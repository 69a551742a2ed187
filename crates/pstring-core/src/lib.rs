#![doc = include_str!("../README.md")]

mod alignment;
mod alphabet;
mod assign;
pub mod clones;
pub mod code;
mod compare;
pub mod definitions;
mod distance;
mod error;
mod estimate;
mod find;
mod fit;
mod grouping;
mod jaccard;
mod kernel;
mod levenshtein;
mod limits;
mod matches;
mod metric;
mod options;
mod patterns;
mod progress;
mod repeats;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod schema;
mod search;
mod sequence;
mod setup;
mod significance;
mod symbols;
mod work;

pub use alignment::{Alignment, Step};
pub use alphabet::{Alphabet, Symbol, Unit};
pub use assign::best_schema;
pub use compare::{Comparison, apply, compare, compare_watched};
pub use distance::{
    Score, distance, distance_watched, distance_within, mped, mpjd, normalized_lower_bound,
};
pub use error::Error;
pub use estimate::Estimator;
pub use find::{FindOptions, Occurrence, Occurrences, find, find_watched};
pub use fit::{Fit, FitPair, Pairing, fit, fit_watched};
pub use jaccard::{Overlap, overlap};
pub use levenshtein::{levenshtein, levenshtein_within};
pub use matches::Matches;
pub use metric::Builtin::{Edit, Hamming, Jaccard, Lcs};
pub use metric::{Builtin, Metric, align};
pub use options::{MAX_LENGTH, Options};
pub use patterns::{Patterns, costs};
pub use progress::{Cancelled, Progress, unwatched};
pub use repeats::{Profile, Repeats};
pub use rules::Rules;
#[cfg(feature = "serde")]
pub use saved::SavedSchema;
pub use schema::{Block, Schema};
pub use sequence::Sequence;
pub use setup::{Decoded, Job, LineEnds, Passage, Pitfall, Place, Setup, Side};
pub use significance::{
    DEFAULT_SHUFFLES, Significance, hardly_repeats, significance, significance_watched,
};
pub use symbols::Symbols;
