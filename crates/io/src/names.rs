//! What results call each record, and how names that people type are matched.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::{Result, refuse, require};

/// A record's id, or else its number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Name<'a> {
    /// The id.
    Id(&'a str),
    /// The number, where there is no id.
    Number(usize),
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => id.fmt(out),
            Self::Number(number) => number.fmt(out),
        }
    }
}

/// The records' names and then the queries', which count from 1 again.
#[derive(Clone, Debug, Default)]
pub struct Names {
    ids: Vec<Option<Arc<str>>>,
    first_query: Option<usize>,
    /// The ids of the records, or of the queries once they have begun.
    seen: HashMap<Arc<str>, usize>,
}

impl Names {
    /// The name of a record or a query, which are numbered together from 0.
    pub fn get(&self, index: usize) -> Name<'_> {
        self.ids[index].as_deref().map_or_else(|| Name::Number(self.number(index)), Name::Id)
    }

    /// The record that has this id or else, unless it could be taken for an id, this number.
    pub fn find(&self, name: &str) -> Result<usize> {
        let count = self.first_query.unwrap_or(self.len());
        if let Some(index) = self.ids[..count].iter().position(|id| id.as_deref() == Some(name)) {
            return Ok(index);
        }
        let has_numeric_ids = self.ids.iter().flatten().any(|id| id.parse::<usize>().is_ok());
        require!(!has_numeric_ids, "no record has the id `{name}`");
        match name.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
            _ => refuse!(
                "there is no record `{name}`; give a number from 1 to {count}, or an id with --id"
            ),
        }
    }

    /// How many records and queries there are.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Whether the queries have begun.
    pub fn has_queries(&self) -> bool {
        self.first_query.is_some()
    }

    /// Adds a record. Its id, if it has one, may not be that of an earlier one.
    pub fn push(&mut self, id: Option<&str>) -> Result<()> {
        let id = id.map(Arc::<str>::from);
        if let Some(id) = &id
            && let Err(taken) = self.seen.try_insert(Arc::clone(id), self.ids.len())
        {
            let earlier = *taken.entry.get();
            let earlier = self.number(earlier);
            refuse!(
                "record {earlier} has the id `{id}` too; --id needs a field that never repeats"
            );
        }
        self.ids.push(id);
        Ok(())
    }

    /// Makes all later records queries.
    pub fn begin_queries(&mut self) {
        (self.first_query, self.seen) = (Some(self.len()), HashMap::new());
    }

    fn number(&self, index: usize) -> usize {
        index + 1 - self.first_query.filter(|&first| first <= index).unwrap_or(0)
    }
}

/// Whether two names differ only in letter case and in spaces, `_` and `-`.
pub fn same_name(left: &str, right: &str) -> bool {
    fn folded(name: &str) -> impl Iterator<Item = char> {
        let is_gap = |c: &char| c.is_whitespace() || matches!(c, '_' | '-');
        name.chars().filter(move |c| !is_gap(c)).flat_map(char::to_lowercase)
    }
    folded(left).eq(folded(right))
}
