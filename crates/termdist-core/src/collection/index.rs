//! The nearest records to a query.

use super::Collection;

/// Finds a record's neighbours in a [`Collection`], with the answers of a full scan.
pub struct Index<'a> {
    collection: &'a Collection<'a>,
}

impl Collection<'_> {
    /// Builds an index of the records, without the queries.
    pub fn index(&self) -> Index<'_> {
        Index { collection: self }
    }
}

impl Index<'_> {
    /// The `k` records nearest to `record` that are at most `radius` from it, itself included,
    /// by distance and then in input order.
    pub fn search(&self, record: usize, k: usize, radius: f64) -> Vec<(usize, f64)> {
        let mut row = vec![0.0; self.collection.len()];
        self.collection.row(record, 0..row.len(), &mut row);
        let mut found: Vec<_> =
            row.into_iter().enumerate().filter(|found| found.1 <= radius).collect();
        found.sort_by(|first, second| first.1.total_cmp(&second.1));
        found.truncate(k);
        found
    }
}
