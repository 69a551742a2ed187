//! Slices stored once, end to end, and named by small numbers.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

/// Numbers slices from 0, in order of first appearance.
#[derive(Clone, Debug)]
pub(crate) struct Runs<T> {
    values: Vec<T>,
    /// Where each run starts, and where the last ends.
    bounds: Vec<usize>,
    ids: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for Runs<T> {
    fn default() -> Self {
        let (values, ids, hasher) = Default::default();
        Runs { values, bounds: vec![0], ids, hasher }
    }
}

impl<T: Copy + Eq + Hash> Runs<T> {
    pub fn intern(&mut self, run: &[T]) -> u32 {
        let Runs { values, bounds, ids, hasher } = self;
        let get = |id: &u32| &values[bounds[*id as usize]..bounds[*id as usize + 1]];
        let entry =
            ids.entry(hasher.hash_one(run), |id| get(id) == run, |id| hasher.hash_one(get(id)));
        let next = bounds.len() as u32 - 1;
        let id = *entry.or_insert(next).get();
        if id == next {
            values.extend_from_slice(run);
            bounds.push(values.len());
        }
        id
    }

    #[inline]
    pub fn get(&self, id: u32) -> &[T] {
        &self.values[self.bounds[id as usize]..self.bounds[id as usize + 1]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.bounds.windows(2).map(|bounds| &self.values[bounds[0]..bounds[1]])
    }
}
