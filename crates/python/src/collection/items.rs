//! Records or strings, whose ids and labels go back to Python as they came.

use std::ops::{Deref, Range};
use std::sync::Arc;

use pyo3::prelude::*;
use termdist_analysis::Items;

use crate::rows::Form;

pub struct Opened {
    pub items: Arc<dyn Items>,
    pub forms: Forms,
}

#[derive(Clone, Copy, Default)]
pub struct Forms {
    pub id: Form,
    pub query_id: Form,
    pub label: Form,
}

impl Opened {
    /// The items that a search is for: the queries, even if there are none, or else all.
    pub fn subjects(&self) -> Range<usize> {
        if self.names().has_queries() { self.space().queries() } else { 0..self.space().len() }
    }

    /// The id of an item or a query, or its place in its own collection.
    pub fn name<'py>(&self, py: Python<'py>, item: usize) -> PyResult<Bound<'py, PyAny>> {
        let Forms { id, query_id, .. } = self.forms;
        if item < self.space().len() { id } else { query_id }.name(py, self.names(), item)
    }
}

impl Deref for Opened {
    type Target = dyn Items;

    fn deref(&self) -> &Self::Target {
        &*self.items
    }
}
