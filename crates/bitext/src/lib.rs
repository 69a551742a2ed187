#![doc = include_str!("../README.md")]

mod accuracy;
mod alignment;
mod corpus;
mod dictionary;
mod gold;
mod index;
mod learned;
mod markup;
mod matching;
mod note;
mod options;
mod pair;
mod pairing;
pub mod paper;
mod read;
mod rows;
mod run;
mod split;
mod text;
mod tokens;

pub use accuracy::Accuracy;
pub use alignment::Alignment;
pub use dictionary::{Coverage, Dictionary, DictionaryError};
pub use gold::Gold;
pub use note::Note;
pub use options::{Method, Options};
pub use pair::{Pair, WordMatch};
pub use pstring_core::{Cancelled, Progress, unwatched};
pub use read::{Layout, ReadOptions};
pub use run::{align, align_sentences, align_texts, align_texts_watched};
pub use split::split_sentences;
pub use text::{Document, Text};

/// Why two texts could not be aligned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// [`Method::Paired`] was given texts of different lengths.
    #[error("paired texts must be equally long, but these have {0} and {1} lines")]
    UnequalLengths(usize, usize),
    /// [`Options::min_score`] is out of range.
    #[error("the least score must lie between 0 and 1, but it is {0}")]
    MinScore(f64),
    /// Two settings exclude each other.
    #[error("{0}")]
    Settings(&'static str),
    /// The progress closure returned `false`.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Reports progress, and fails if the caller wants no more.
fn report(progress: Progress, done: usize, total: usize) -> Result<(), Error> {
    Ok(Cancelled::check(progress, done as u64, total as u64)?)
}
