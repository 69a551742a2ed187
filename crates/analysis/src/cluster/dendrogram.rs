//! The tree of a hierarchical clustering.

use super::partition::Unions;
use super::{Method, Partition};
use crate::buffer::Buffer;
use crate::order::canonical_order;
use crate::{Matrix, Result, Space};

/// Two clusters becoming one. With n items, merge i makes cluster n + i, as in SciPy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Merge {
    /// The cluster with the lower number.
    pub left: usize,
    /// The other cluster.
    pub right: usize,
    /// How far apart the method found them.
    pub height: f64,
}

/// The merges that join all items, lowest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Dendrogram {
    len: usize,
    merges: Vec<Merge>,
}

impl Dendrogram {
    /// The tree that `method` builds. k-medoids has none of its own, and gets the average one.
    pub fn new(matrix: &Matrix, method: Method) -> Result<Self> {
        // Ward's rule squares distances, which must not overflow.
        let largest = matrix.condensed().iter().fold(0.0, |largest, value| value.max(largest));
        let scale = if largest > 1e100 { largest } else { 1.0 };
        let (order, mut scratch) =
            (canonical_order(matrix), Buffer::zeros(matrix.condensed().len())?);
        let pairs =
            (1..).zip(&order).flat_map(|(later, a)| order[later..].iter().map(move |b| (*a, *b)));
        pairs
            .zip(scratch.iter_mut())
            .for_each(|((a, b), slot)| *slot = matrix.distance(a, b) / scale);
        Ok(Self::link(&mut scratch, &order, method, scale))
    }

    /// The tree of the items in `order`, whose `condensed` distances are used up. Ties between
    /// merges break by that order.
    pub(super) fn link<T: kodama::Float>(
        condensed: &mut [T],
        order: &[usize],
        method: Method,
        scale: f64,
    ) -> Self {
        let linkage = match method {
            Method::Ward => kodama::Method::Ward,
            Method::Average | Method::Medoids => kodama::Method::Average,
            Method::Complete => kodama::Method::Complete,
            Method::Single => kodama::Method::Single,
        };
        let tree = kodama::linkage(condensed, order.len(), linkage);
        let merge = |step: &kodama::Step<T>| {
            let [a, b] = [step.cluster1, step.cluster2]
                .map(|cluster| *order.get(cluster).unwrap_or(&cluster));
            Merge { left: a.min(b), right: a.max(b), height: step.dissimilarity.to_f64() * scale }
        };
        Self { len: order.len(), merges: tree.steps().iter().map(merge).collect() }
    }

    /// The merges, lowest first.
    pub fn merges(&self) -> &[Merge] {
        &self.merges
    }

    /// The clusters when `count` of them remain.
    pub fn cut(&self, count: usize) -> Partition {
        let mut clusters = Unions::new(self.len + self.merges.len());
        for (made, merge) in (self.len..).zip(&self.merges).take(self.len.saturating_sub(count)) {
            clusters.join(made, merge.left);
            clusters.join(made, merge.right);
        }
        clusters.partition(self.len)
    }

    /// The items from left to right, so that every cluster is one run.
    pub fn leaves(&self) -> Vec<usize> {
        let mut pending = Vec::from_iter((self.len + self.merges.len()).checked_sub(1));
        let mut leaves = Vec::with_capacity(self.len);
        while let Some(node) = pending.pop() {
            match node.checked_sub(self.len) {
                Some(merge) => pending.extend([self.merges[merge].right, self.merges[merge].left]),
                None => leaves.push(node),
            }
        }
        leaves
    }
}
