//! Terms and documents as a space.

use std::ops::Range;

use termdist_core::Collection;

use crate::{Cancelled, Error, KeepGoing, Neighbor, Result, Space};

/// Below these, building an index takes longer than the scans that it saves.
const INDEXED_RECORDS: usize = 4_000;
const INDEXED_SEARCHES: usize = 100;

/// A collection builds its index when there is enough to search.
///
/// ```
/// use termdist_analysis::Analyze;
/// use termdist_core::{Options, Records, Terms};
///
/// let mut terms = Terms::new();
/// let roots = vec![terms.parse("f(a)")?, terms.parse("f(b)")?];
/// let collection = Records::from_terms(terms, roots).prepare(&Options::default())?;
/// assert_eq!(collection.matrix()?.condensed(), [0.125]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Space for Collection {
    fn len(&self) -> usize {
        Collection::len(self)
    }

    fn queries(&self) -> Range<usize> {
        self.len()..self.len() + self.query_count()
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        Collection::distance(self, a, b)
    }

    fn fill_row(
        &self,
        item: usize,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
        _: KeepGoing,
    ) -> Result<(), Cancelled> {
        self.row_within(item, start..start + row.len(), cutoff, row);
        Ok(())
    }

    fn zero_means_same(&self) -> bool {
        !self.has_components()
    }

    fn fingerprint(&self, item: usize) -> Option<u64> {
        Some(Collection::fingerprint(self, item))
    }

    fn grain(&self) -> usize {
        // A row has a fixed cost, so runs are long; but a small collection still has to be shared.
        // Matching two lists takes time in proportion to the product of their lengths.
        let slowness = 1 + self.longest_list().saturating_pow(2) / 256;
        ((self.len() * 4).clamp(256, 8_192) / slowness).max(16)
    }

    fn prepare_searches(&self, searches: usize) {
        if searches >= INDEXED_SEARCHES && self.len() >= INDEXED_RECORDS {
            self.index();
        }
    }

    fn search(&self, item: usize, k: usize, radius: f64) -> Option<Vec<Neighbor>> {
        Some(neighbors(self.built_index()?.search(item, k, radius)))
    }

    fn search_with_ties(&self, item: usize, k: usize, radius: f64) -> Option<Vec<Neighbor>> {
        Some(neighbors(self.built_index()?.search_with_ties(item, k, radius)))
    }
}

fn neighbors(found: Vec<(usize, f64)>) -> Vec<Neighbor> {
    found.into_iter().map(|(item, distance)| Neighbor { item, distance }).collect()
}

impl From<termdist_core::Error> for Error {
    fn from(error: termdist_core::Error) -> Self {
        Self::Argument(error.to_string())
    }
}
