//! What results call each record: its id, or else its number from 1.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};

use crate::output::Cell;

/// The records' names and then the queries', which count from 1 again.
#[derive(Default)]
pub struct Names {
    ids: Vec<Option<Arc<str>>>,
    first_query: Option<usize>,
    /// The ids of the records, or of the queries once they have begun.
    seen: HashMap<Arc<str>, usize>,
}

impl Names {
    pub fn get(&self, index: usize) -> Cell<'_> {
        self.ids[index].as_deref().map_or_else(|| self.number(index).into(), Cell::from)
    }

    /// The record that has this id or else, unless it could be taken for an id, this number.
    pub fn find(&self, name: &str) -> Result<usize> {
        let count = self.first_query.unwrap_or(self.len());
        let by_id = self.ids[..count].iter().position(|id| id.as_deref() == Some(name));
        let has_numeric_ids = || self.ids.iter().flatten().any(|id| id.parse::<usize>().is_ok());
        ensure!(by_id.is_some() || !has_numeric_ids(), "no record has the id `{name}`");
        let by_number =
            || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count);
        by_id.or_else(by_number).with_context(|| {
            format!(
                "there is no record `{name}`; give a number from 1 to {count}, or an id with --id"
            )
        })
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn has_queries(&self) -> bool {
        self.first_query.is_some()
    }

    pub(super) fn is_at_first_query(&self) -> bool {
        self.first_query == Some(self.len())
    }

    pub(super) fn push_unnamed(&mut self) {
        self.ids.push(None);
    }

    pub(super) fn push_id(&mut self, id: &str) -> Result<()> {
        if let Some(&earlier) = self.seen.get(id) {
            bail!(
                "record {} has the id `{id}` too; --id needs a field that never repeats",
                self.number(earlier)
            );
        }
        let id = Arc::from(id);
        self.seen.insert(Arc::clone(&id), self.len());
        self.ids.push(Some(id));
        Ok(())
    }

    pub(super) fn end_records(&mut self) {
        (self.first_query, self.seen) = (Some(self.len()), HashMap::new());
    }

    fn number(&self, index: usize) -> usize {
        index + 1 - self.first_query.filter(|&first| first <= index).unwrap_or(0)
    }
}
