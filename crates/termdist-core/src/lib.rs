#![doc = include_str!("../README.md")]

mod choices;
mod collection;
mod digest;
mod documents;
mod error;
mod forest;
mod interner;
#[cfg(feature = "load")]
pub mod load;
mod options;
mod pair;
mod path;
pub mod prolog;
pub mod read;
mod records;
mod rules;
mod runs;
mod term;

pub use choices::{Kind, Lists, Metric};
pub use collection::{Collection, Difference, Explanation, FieldValue, Index};
pub use documents::profile::Profile;
pub use documents::summary::FieldSummary;
pub use error::Error;
pub use forest::Fraction;
pub use options::{Options, TextDistance};
pub use pair::{compare, distance, distance_with, distance_within};
pub use records::Records;
pub use rules::FieldRule;
pub use term::{DifferenceClass, Occurrence, Sort, Term, Terms};
pub use termdist_io::{MAX_DEPTH, SyntaxError, Value, numeral};
