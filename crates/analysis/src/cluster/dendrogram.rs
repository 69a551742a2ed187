//! The tree of a hierarchical clustering.

use super::partition::Unions;
use super::{Method, Partition};
use crate::buffer::Buffer;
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
        let linkage = match method {
            Method::Ward => kodama::Method::Ward,
            Method::Average | Method::Medoids => kodama::Method::Average,
            Method::Complete => kodama::Method::Complete,
            Method::Single => kodama::Method::Single,
        };
        // Ward's rule squares distances, which must not overflow.
        let largest = matrix.condensed().iter().fold(0.0, |largest, value| value.max(largest));
        let scale = if largest > 1e100 { largest } else { 1.0 };
        let mut scratch = Buffer::zeros(matrix.condensed().len())?;
        scratch.iter_mut().zip(matrix.condensed()).for_each(|(slot, value)| *slot = value / scale);
        let tree = kodama::linkage(&mut scratch, matrix.len(), linkage);
        let merge = |step: &kodama::Step<f64>| Merge {
            left: step.cluster1,
            right: step.cluster2,
            height: step.dissimilarity * scale,
        };
        Ok(Self { len: matrix.len(), merges: tree.steps().iter().map(merge).collect() })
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
