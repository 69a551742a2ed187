//! The analyses as methods, for callers who neither watch nor cancel them.

use crate::{
    ClusterOptions, Clustering, Matrix, Neighbor, Partition, Prediction, Result, Space, Validation,
    Vote, unwatched,
};

/// Two items that are near each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The query, or the earlier of two items.
    pub left: usize,
    /// The other item.
    pub right: usize,
    /// Their distance.
    pub distance: f64,
}

/// Every [`Space`] has these methods. Each calls the function of its name, which can also report
/// progress and be cancelled. Searches are for the space's [`subjects`](Space::subjects).
///
/// ```
/// use termdist_analysis::{Analyze, from_fn};
///
/// let years = [1969_u32, 1492, 1961, 1519];
/// let events = from_fn(4, |a, b| years[a].abs_diff(years[b]).into());
/// assert_eq!(events.nearest(1)?[0][0].item, 2);
/// assert_eq!(events.pairs(10.0)?.len(), 1);
/// assert_eq!(events.group_within(30.0)?.labels(), [0, 1, 0, 1]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub trait Analyze: Space + Sized {
    /// The distances between all items.
    fn matrix(&self) -> Result<Matrix> {
        crate::matrix(self, &unwatched)
    }

    /// The `k` nearest neighbours of each subject, nearest first.
    fn nearest(&self, k: usize) -> Result<Vec<Vec<Neighbor>>> {
        crate::nearest(self, self.subjects(), k, &unwatched).map(|found| Ok(found?.1)).collect()
    }

    /// The pairs that are no further apart than `radius`.
    fn pairs(&self, radius: f64) -> Result<Vec<Pair>> {
        let mut pairs = Vec::new();
        for found in crate::pairs(self, self.subjects(), radius, &unwatched) {
            let (left, neighbors) = found?;
            let pair = |Neighbor { item, distance }| Pair { left, right: item, distance };
            pairs.extend(neighbors.into_iter().map(pair));
        }
        Ok(pairs)
    }

    /// The label that its nearest labelled neighbours give each subject.
    fn classify(&self, labels: &[Option<usize>], vote: impl Into<Vote>) -> Result<Vec<Prediction>> {
        crate::classify(self, labels, self.subjects(), vote, &unwatched)
    }

    /// The leave-one-out accuracy of [`classify`](Self::classify).
    fn cross_validate(
        &self,
        labels: &[Option<usize>],
        vote: impl Into<Vote>,
    ) -> Result<Validation> {
        crate::cross_validate(self, labels, vote, &unwatched)
    }

    /// The items divided into clusters.
    fn cluster(&self, options: &ClusterOptions) -> Result<Clustering> {
        crate::cluster(self, options, &unwatched)
    }

    /// The groups that chains of distances of at most `radius` connect.
    fn group_within(&self, radius: f64) -> Result<Partition> {
        crate::group_within(self, radius, &unwatched)
    }
}

impl<S: Space> Analyze for S {}
