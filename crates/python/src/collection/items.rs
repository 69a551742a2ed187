//! What the calls on collections need of records and of strings.

use std::ops::Range;

use anyhow::Result;
use pyo3::prelude::*;
use termdist_analysis::{Progress, Space, Validation, Vote};
use termdist_core::{Collection, Options};
use termdist_io::Names;

use crate::rows::Form;

/// A loaded collection. Its queries are numbered after its own items.
pub trait Items: Send + Sync {
    fn space(&self) -> &dyn Space;

    fn names(&self) -> &Names;

    /// Empty without `label`.
    fn labels(&self) -> &[Option<String>];

    fn forms(&self) -> Forms;

    /// What the members have in common, or else their medoid.
    fn template(&self, members: &[usize], medoid: usize) -> String;

    /// The settings that classify best.
    fn tune(&self, labels: &[Option<usize>], k: Option<usize>, progress: Progress)
    -> Result<Tuned>;

    /// What is doubtful about the distances computed so far.
    fn doubts(&self) -> Vec<String> {
        Vec::new()
    }

    /// The items that a search is for: the queries, even if there are none, or else all.
    fn subjects(&self) -> Range<usize> {
        if self.names().has_queries() { self.space().queries() } else { 0..self.space().len() }
    }

    /// The id of an item or a query, or its place in its own collection.
    fn name<'py>(&self, py: Python<'py>, item: usize) -> PyResult<Bound<'py, PyAny>> {
        let Forms { id, query_id, .. } = self.forms();
        if item < self.space().len() { id } else { query_id }.name(py, self.names(), item)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Forms {
    pub id: Form,
    pub query_id: Form,
    pub label: Form,
}

/// What [`Items::tune`] chose.
pub struct Tuned {
    pub vote: Vote,
    pub validation: Validation,
    /// For records, the best options and the collection under them.
    pub records: Option<(Options, Collection)>,
}
