//! Items divided into clusters.

/// The cluster of each item. Clusters are numbered from 0 in the order of their first items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    labels: Vec<usize>,
    count: usize,
}

impl Partition {
    /// Puts items together that have the same key. Keys are small numbers.
    pub(crate) fn from_keys(keys: impl Iterator<Item = usize> + Clone) -> Self {
        let (mut numbers, mut count) = (vec![None; keys.clone().max().map_or(0, |key| key + 1)], 0);
        let mut fresh = || {
            count += 1;
            count - 1
        };
        let labels = keys.map(|key| *numbers[key].get_or_insert_with(&mut fresh)).collect();
        Self { labels, count }
    }

    /// The partition of some of the items, numbered anew.
    pub(super) fn of(&self, items: &[usize]) -> Self {
        Self::from_keys(items.iter().map(|item| self.labels[*item]))
    }

    /// The cluster of each item.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// How many clusters there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The items of each cluster, in input order.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.count];
        for (item, label) in self.labels.iter().enumerate() {
            members[*label].push(item);
        }
        members
    }
}

/// Disjoint sets of items, which can be joined.
pub(crate) struct Unions(Vec<usize>);

impl Unions {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The sets of the first `len` items.
    pub fn partition(mut self, len: usize) -> Partition {
        Partition::from_keys((0..len).map(|item| self.root(item)).collect::<Vec<_>>().into_iter())
    }

    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }
}
