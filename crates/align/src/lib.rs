#![doc = include_str!("../README.md")]

mod dense;
mod hungarian;
mod sparse;

pub use dense::{max_gain, min_cost};
pub use sparse::{Edge, min_cost_sparse};

/// What a matching does about rows and columns that it leaves alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unmatched {
    /// Every member of the smaller side gets a partner; the rest of the larger side is free.
    Never,
    /// Each unmatched row and each unmatched column costs this much, so a pair is only made when
    /// it costs less than twice the price.
    Price(f64),
}

/// A matching and what it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Matching {
    /// The column of each row.
    pub partners: Vec<Option<usize>>,
    /// The cost of the pairs, plus the price of whatever is unmatched.
    pub cost: f64,
}

impl Matching {
    /// The matched `(row, column)` pairs, by row.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.partners.iter().enumerate().filter_map(|(row, column)| Some((row, (*column)?)))
    }
}

/// Why there is no matching.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A cost is NaN or infinite.
    #[error("the cost of row {row} and column {column} is not a finite number")]
    Cost {
        /// The row, from 0.
        row: usize,
        /// The column, from 0.
        column: usize,
    },
    /// The price is NaN or infinite.
    #[error("the price of staying unmatched is not a finite number")]
    Price,
    /// An edge names a row or a column that does not exist.
    #[error("the edge from row {row} to column {column} lies outside the graph")]
    Edge {
        /// The row, from 0.
        row: usize,
        /// The column, from 0.
        column: usize,
    },
    /// Under [`Unmatched::Never`], the allowed pairs cannot cover the smaller side.
    #[error("the forbidden pairs leave no complete matching; allow a price for staying unmatched")]
    Infeasible,
}
