//! Clustering a matrix, and choosing how many clusters there are.

mod dendrogram;
mod medoids;
mod partition;
mod silhouette;
mod within;

use std::fmt;
use std::str::FromStr;

pub use dendrogram::{Dendrogram, Merge};
pub use medoids::medoid;
pub use partition::Partition;
pub use within::group_within;

use crate::buffer::{Buffer, pair_values};
use crate::progress::Ticker;
use crate::{Error, Matrix, Progress, Result, Space, require};
use medoids::Medoids;
use silhouette::Sums;

/// How clusters are formed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Merge the two clusters whose union adds least spread, by Ward's rule.
    #[default]
    Ward,
    /// Merge the two clusters with the least mean distance.
    Average,
    /// Merge the two clusters whose furthest members are nearest.
    Complete,
    /// Merge the two clusters whose nearest members are nearest.
    Single,
    /// k-medoids: choose the items that leave the least total distance to the nearest of them.
    Medoids,
}

impl Method {
    /// Every method, and its name in text.
    pub const NAMED: [(&str, Self); 5] = [
        ("ward", Self::Ward),
        ("average", Self::Average),
        ("complete", Self::Complete),
        ("single", Self::Single),
        ("medoids", Self::Medoids),
    ];
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::NAMED[*self as usize].0)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1);
        named.ok_or_else(|| Error::Argument(format!("there is no clustering method `{name}`")))
    }
}

/// What to ask of [`cluster`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClusterOptions {
    /// How clusters are formed.
    pub method: Method,
    /// How many. `None` takes the count with the best mean silhouette, from 2 up to the square
    /// root of the number of items (at least 12, at most 50).
    pub clusters: Option<usize>,
}

/// The result of [`cluster`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clustering {
    /// The cluster of each item.
    pub partition: Partition,
    /// The mean silhouette, from -1 to 1, if it chose the number of clusters.
    pub silhouette: Option<f64>,
    /// The tree that was cut, for every method but k-medoids.
    pub dendrogram: Option<Dendrogram>,
}

/// Divides the items into clusters, in time about proportional to the size of the matrix.
///
/// ```
/// use termdist_analysis::{ClusterOptions, Method, cluster, from_fn, matrix, unwatched};
///
/// let miles = [0_u32, 2, 50, 51, 99];
/// let towns = matrix(&from_fn(5, |a, b| miles[a].abs_diff(miles[b]).into()), &unwatched)?;
/// let options = ClusterOptions { method: Method::Medoids, clusters: Some(3) };
/// assert_eq!(cluster(&towns, &options, &unwatched)?.partition.labels(), [0, 0, 1, 1, 2]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn cluster(
    matrix: &Matrix,
    options: &ClusterOptions,
    progress: Progress,
) -> Result<Clustering> {
    options.check_count(matrix.len())?;
    let most = options.clusters.unwrap_or_else(|| most_clusters(matrix));
    let choosing = options.clusters.is_none() && most > 1;
    let ticker = Ticker::new(most as u64, progress);
    ticker.advance(0)?;
    let mut best: Option<(f64, Partition)> = None;
    let mut offer = |sums: &Sums| {
        let silhouette = sums.mean_silhouette();
        if best.as_ref().is_none_or(|best| silhouette > best.0) {
            best = Some((silhouette, sums.partition().clone()));
        }
        ticker.advance(1)
    };
    let (finest, dendrogram) = if options.method == Method::Medoids {
        let mut medoids = Medoids::new(matrix);
        while medoids.count() < most {
            medoids.add();
            if medoids.count() == most || choosing {
                medoids.improve(&ticker)?;
            }
            if choosing && medoids.count() > 1 {
                offer(&Sums::new(matrix, medoids.partition()))?;
            }
        }
        (medoids.partition(), None)
    } else {
        let tree = Dendrogram::new(matrix, options.method)?;
        let finest = tree.cut(most);
        if choosing {
            let sums = Sums::new(matrix, finest.clone());
            (2..=most).try_for_each(|count| offer(&sums.coarsen(tree.cut(count))))?;
        }
        (finest, Some(tree))
    };
    let silhouette = best.as_ref().map(|best| best.0);
    Ok(Clustering { partition: best.map_or(finest, |best| best.1), silhouette, dendrogram })
}

impl ClusterOptions {
    /// Sets [`method`](Self::method).
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets [`clusters`](Self::clusters).
    #[must_use]
    pub fn with_clusters(self, clusters: usize) -> Self {
        Self { clusters: Some(clusters), ..self }
    }

    /// Whether `len` items can be clustered so, which is worth asking before computing a matrix.
    pub fn check(&self, len: usize) -> Result<()> {
        self.check_count(len)?;
        // A tree is built in a copy of the matrix. Untouched, the memory is only promised.
        let copies = if self.method == Method::Medoids { 1 } else { 2 };
        Buffer::zeros(pair_values(len)?.saturating_mul(copies)).map(drop)
    }

    fn check_count(&self, len: usize) -> Result<()> {
        let possible = self.clusters.is_none_or(|count| (1..=len).contains(&count));
        require(possible, || format!("the number of clusters has to be from 1 to {len}"))
    }
}

/// The largest count worth trying: one if nothing tells the items apart.
fn most_clusters(matrix: &Matrix) -> usize {
    let len = matrix.len();
    if matrix.condensed().iter().all(|distance| *distance == 0.0) {
        return len.min(1);
    }
    len.isqrt().clamp(12, 50).min(len - 1)
}
