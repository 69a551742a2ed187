//! The nearest records that a search has met so far.

use std::collections::BinaryHeap;

/// A distance and a record. Distances are never negative, so their bits sort as they do.
type Entry = (u64, u32);

pub(super) struct Nearest {
    heap: BinaryHeap<Entry>,
    k: usize,
    /// Those beyond the first `k` that are as near as the last, if they are wanted.
    ties: Option<Vec<Entry>>,
    /// No record further than this can still be among them.
    pub radius: f64,
}

impl Nearest {
    pub fn new(k: usize, radius: f64, keeps_ties: bool) -> Self {
        Self { heap: BinaryHeap::new(), k, ties: (keeps_ties && k > 0).then(Vec::new), radius }
    }

    /// How many equally near records it takes.
    pub fn most(&self) -> usize {
        if self.ties.is_some() { usize::MAX } else { self.k }
    }

    /// Whether it is full of copies of the query, to which `record` and later ones lose the tie.
    pub fn is_closed_to(&self, record: u32) -> bool {
        self.heap.len() == self.most() && self.heap.peek().is_some_and(|&last| last < (0, record))
    }

    #[inline]
    pub fn offer(&mut self, distance: f64, record: u32) {
        if distance > self.radius {
            return;
        }
        self.heap.push((distance.to_bits(), record));
        let dropped = if self.heap.len() > self.k { self.heap.pop() } else { None };
        if let Some(&(furthest, _)) = self.heap.peek().filter(|_| self.heap.len() == self.k) {
            self.radius = f64::from_bits(furthest);
            match (&mut self.ties, dropped) {
                (Some(ties), Some(dropped)) if dropped.0 == furthest => ties.push(dropped),
                (Some(ties), _) => ties.clear(),
                (None, _) => {}
            }
        }
    }

    /// By distance, and then in input order.
    pub fn into_sorted(self) -> Vec<(usize, f64)> {
        let mut all = self.heap.into_vec();
        all.extend(self.ties.into_iter().flatten());
        all.sort_unstable();
        all.into_iter().map(|(bits, record)| (record as usize, f64::from_bits(bits))).collect()
    }
}
