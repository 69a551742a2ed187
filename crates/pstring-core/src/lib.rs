#![doc = include_str!("../README.md")]

mod alignment;
mod alphabet;
mod assign;
mod compare;
mod error;
mod grouping;
mod jaccard;
mod kernel;
mod levenshtein;
mod limits;
mod matches;
mod metric;
mod patterns;
mod rules;
mod schema;
mod search;
mod sequence;

pub use alignment::{Alignment, Step};
pub use alphabet::{Alphabet, Symbol, Unit};
pub use assign::best_schema;
pub use compare::{
    Comparison, MAX_LENGTH, Options, Score, apply, compare, compare_prepared, distance,
    normalized_lower_bound,
};
pub use error::Error;
pub use jaccard::{Overlap, overlap};
pub use levenshtein::{levenshtein, levenshtein_within};
pub use matches::Matches;
pub use metric::Builtin::{Edit, Hamming, Jaccard, Lcs};
pub use metric::{Builtin, Metric, align};
pub use patterns::{Patterns, costs};
pub use rules::Rules;
pub use schema::{Block, Schema};
pub use sequence::Sequence;
