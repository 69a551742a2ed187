//! Passages of code that are equal up to renaming: Baker's parameterised duplication.
//!
//! Two passages *match* if their constants are equal and a one-to-one renaming turns the
//! parameters of one into those of the other. A *window* is a passage of
//! [`min_length`](CloneOptions::min_length) tokens. Matching windows are grouped by a hash;
//! [`find_clones`] extends them as far as they go, and [`summarize`] counts what they cover.
//!
//! ```
//! use pstring_core::clones::{CloneOptions, Source, find_clones};
//!
//! let sources = [
//!     Source::new("a.py", "def area(w, h):\n    return w * h\n")?,
//!     Source::new("b.py", "# Price times count.\ndef cost(p, h):\n    return p * h\n")?,
//! ];
//! let found = find_clones(&sources, &CloneOptions::default().with_min_length(10))?;
//! let clone = &found.pairs[0];
//! assert_eq!((clone.left.line, clone.right.line, clone.length()), (1, 2, 12));
//! assert_eq!(clone.renaming(&sources), [("area", "cost"), ("w", "p")]);
//! # Ok::<(), pstring_core::Error>(())
//! ```

mod coverage;
mod encoding;
mod extension;
mod index;
mod lists;
mod passages;
mod source;
mod summary;
mod windows;

pub use passages::{ClonePair, Clones, find_clones, find_clones_watched};
pub use source::{MAX_SOURCE_BYTES, Passage, Source};
pub use summary::{FilePair, PIECE_LENGTH, Summary, summarize, summarize_watched};

/// Up to this many copies of a passage are all paired with each other. More are paired in a chain,
/// each with the next, so that the result grows no faster than the input.
pub const MAX_COPIES: usize = 10;

/// What counts as a clone.
#[derive(Clone, Debug)]
pub struct CloneOptions {
    /// The fewest tokens in a clone, or that two files of a summary have in common.
    pub min_length: usize,
    /// Starter code. Passages that match any of it are left out.
    pub ignore_like: Vec<Source>,
    /// Names and literals that match only themselves, as keywords do.
    pub constants: Vec<String>,
    /// Whether to pair all the copies of a passage however many they are, to try a repetitive
    /// passage at every offset, and to let the values of a table be renamed. The result can then be
    /// quadratic in the input.
    pub exhaustive: bool,
}

impl Default for CloneOptions {
    fn default() -> Self {
        Self { min_length: 50, ignore_like: Vec::new(), constants: Vec::new(), exhaustive: false }
    }
}

impl CloneOptions {
    /// Sets [`min_length`](Self::min_length).
    pub fn with_min_length(self, min_length: usize) -> Self {
        Self { min_length, ..self }
    }

    /// Sets [`ignore_like`](Self::ignore_like).
    pub fn with_ignore_like(self, ignore_like: Vec<Source>) -> Self {
        Self { ignore_like, ..self }
    }

    /// Sets [`constants`](Self::constants).
    pub fn with_constants(self, constants: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { constants: constants.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`exhaustive`](Self::exhaustive).
    pub fn with_exhaustive(self, exhaustive: bool) -> Self {
        Self { exhaustive, ..self }
    }

    /// The copies that the one at `index` among `count` is paired with, itself included.
    fn partners(&self, index: usize, count: usize) -> std::ops::Range<usize> {
        match self.chains(count) {
            true => index.saturating_sub(1)..count.min(index + 2),
            false => 0..count,
        }
    }

    /// Whether so many copies are paired in a chain.
    fn chains(&self, count: usize) -> bool {
        count > MAX_COPIES && !self.exhaustive
    }
}
