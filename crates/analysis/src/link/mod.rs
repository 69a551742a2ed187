//! Record linkage: the records that are the same thing, within one file or across two.
//!
//! It needs no labels, threshold, blocking rule or mapping of columns.
//!
//! ```
//! use termdist_analysis::link::{LinkOptions, Table, dedupe};
//!
//! let people = Table::from_rows(
//!     &["name", "street", "phone"],
//!     [
//!         ["Ingrid Halvorsen", "12 Quay Street", "555-0142"],
//!         ["Tomas Okafor", "7 Mill Lane", "555-0177"],
//!         ["Halvorsen, Ingird", "12 Quay St", "5550142"],
//!         ["Priya Raman", "90 Orchard Road", "555-0109"],
//!     ],
//! );
//! let found = dedupe(&people, &LinkOptions::default())?;
//! let groups: Vec<_> = found.members.iter().map(|member| member.group).collect();
//! assert_eq!(groups, [0, 1, 0, 2]);
//! # Ok::<(), termdist_analysis::Error>(())
//! ```

mod candidates;
mod compare;
mod corpus;
mod counterparts;
mod decisive;
mod decoys;
mod dedupe;
mod explain;
mod fields;
mod frequencies;
mod groups;
mod likeness;
mod linker;
mod links;
#[cfg(feature = "load")]
mod load;
mod lookalikes;
mod matcher;
mod model;
mod notes;
mod scorer;
mod spelling;
mod table;
mod words;

pub use dedupe::{Duplicates, Member, dedupe, dedupe_watched};
pub use explain::{Agreement, Entry, Reason};
pub use linker::Linker;
pub use links::{Links, link, link_watched};
pub use table::Table;
use termdist_core::FieldRule;

use crate::{Result, require};

/// The default cut. Scores are fitted to each file so that this is even odds.
pub const DEFAULT_MIN_SCORE: f64 = 0.5;
/// Pairs from this score up to the cut are reported as doubtful.
pub const DOUBTFUL: f64 = 0.1;
/// The most records of one file.
pub const MAX_RECORDS: usize = 20_000_000;

/// Scores have four decimals, so that a cut gives what filtering the printed scores would.
const SCORE_STEPS: f64 = 10_000.0;

fn shown(score: f32) -> f64 {
    (f64::from(score) * SCORE_STEPS).round() / SCORE_STEPS
}

/// How records are matched.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    /// The least score of a match, from 0 to 1, in place of [`DEFAULT_MIN_SCORE`].
    pub min_score: Option<f64>,
    /// Let [`link`] match a record with several, and not only with one.
    pub many: bool,
    /// Fields to ignore or to weigh. Other kinds of rule have no effect here.
    pub fields: Vec<FieldRule>,
}

impl LinkOptions {
    /// Sets [`min_score`](Self::min_score).
    #[must_use]
    pub fn with_min_score(self, min_score: f64) -> Self {
        Self { min_score: Some(min_score), ..self }
    }

    /// Sets [`many`](Self::many).
    #[must_use]
    pub fn with_many(self, many: bool) -> Self {
        Self { many, ..self }
    }

    /// Sets [`fields`](Self::fields).
    #[must_use]
    pub fn with_fields(self, fields: impl IntoIterator<Item = FieldRule>) -> Self {
        Self { fields: fields.into_iter().collect(), ..self }
    }

    fn cut(&self) -> Result<f64> {
        let cut = self.min_score.unwrap_or(DEFAULT_MIN_SCORE);
        require((0.0..=1.0).contains(&cut), || {
            format!("a score is from 0 to 1, and {cut} is not")
        })?;
        Ok(cut)
    }
}

/// Two records, counted from 0, and their score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The record of the left table, or the earlier of two in one table.
    pub left: usize,
    /// The other.
    pub right: usize,
    /// How likely they are the same thing, from 0 to 1.
    pub score: f64,
}
