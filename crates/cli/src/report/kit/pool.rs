//! Values that recur in a page's data, written once and referred to by number.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// It is written as the array of its values.
pub struct Pool<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Pool<T> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    /// The index that `value` has in the array.
    pub fn index(&mut self, value: impl Into<T>) -> usize {
        let next = self.0.len();
        *self.0.entry(value.into()).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values = Vec::from_iter(&self.0);
        values.sort_unstable_by_key(|(_, index)| **index);
        serializer.collect_seq(values.into_iter().map(|(value, _)| value))
    }
}
