//! Clustering, and choosing how many clusters there are.

mod dendrogram;
#[cfg(feature = "terms")]
mod describe;
mod large;
mod layout;
mod medoids;
mod options;
mod partition;
mod silhouette;
mod within;

pub use dendrogram::{Dendrogram, Merge};
#[cfg(feature = "terms")]
pub use describe::{Condition, Description, Trait, describe};
pub use layout::Layout;
pub use medoids::medoid;
pub use options::{ClusterOptions, Method, TABULATED};
pub use partition::Partition;
#[cfg(feature = "terms")]
pub(crate) use partition::Unions;
pub use within::group_within;

use crate::order::{canonical_order, selection, spread};
use crate::progress::Ticker;
use crate::{Matrix, Progress, Result, Space, matrix};
use medoids::Medoids;
use silhouette::Sums;

/// The result of [`cluster`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clustering {
    /// The cluster of each item.
    pub partition: Partition,
    /// The mean silhouette, from -1 to 1, if it chose the number of clusters.
    pub silhouette: Option<f64>,
    /// The tree that was cut, unless the method is k-medoids or a sample was taken.
    pub dendrogram: Option<Dendrogram>,
    /// The size of the sample that was clustered, if the other items only joined its clusters.
    pub sample: Option<usize>,
}

/// Divides the items into clusters. If they have fingerprints, their order does not matter.
///
/// A tree takes 4 bytes a pair, and time in proportion. Of more than 32,768 items, or 4,000 under
/// k-medoids, a sample of 4,000 is clustered, and each other item joins the cluster of the nearest
/// in the sample, or of the nearest medoid.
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
    space: &dyn Space,
    options: &ClusterOptions,
    progress: Progress,
) -> Result<Clustering> {
    let len = space.len();
    options.check(len)?;
    if len > TABULATED && !options.is_sampled(len) {
        return large::by_tree(space, options, progress);
    }
    let table = (len <= TABULATED).then(|| matrix(space, progress)).transpose()?;
    if let Some(table) = table.as_ref().filter(|_| options.method != Method::Medoids) {
        let tree = Dendrogram::new(table, options.method)?;
        return best_cut(tree, options.clusters, table, &Vec::from_iter(0..len), progress);
    }
    let space = table.as_ref().map_or(space, |table| table);
    let sample = spread(&canonical_order(space), TABULATED);
    let distances = matrix(&selection(space, &sample), progress)?;
    let (centers, found) = match options.method {
        Method::Medoids => k_medoids(&distances, options.clusters, progress)?,
        _ => (Vec::from_iter(0..sample.len()), cluster(&distances, options, progress)?),
    };
    let clusters = found.partition.of(&centers);
    let centers: Vec<usize> = centers.iter().map(|center| sample[*center]).collect();
    let partition = large::assign_to_nearest(space, &centers, &clusters, progress)?;
    let sample = (sample.len() < len).then_some(sample.len());
    Ok(Clustering { partition, silhouette: found.silhouette, dendrogram: None, sample })
}

/// Cuts the tree into `count` clusters, or else into as many as suit the `scored` items best,
/// whose distances are in `matrix`.
fn best_cut(
    tree: Dendrogram,
    count: Option<usize>,
    matrix: &Matrix,
    scored: &[usize],
    progress: Progress,
) -> Result<Clustering> {
    let most = count.unwrap_or_else(|| most_clusters(matrix));
    let (ticker, mut best) = (Ticker::new(most as u64, progress), (None, most));
    ticker.advance(0)?;
    if count.is_none() && most > 1 {
        let sums = Sums::new(matrix, tree.cut(most).of(scored));
        for count in 2..=most {
            let silhouette = Some(sums.coarsen(tree.cut(count).of(scored)).mean_silhouette());
            best = if silhouette > best.0 { (silhouette, count) } else { best };
            ticker.advance(1)?;
        }
    }
    Ok(Clustering {
        partition: tree.cut(best.1),
        silhouette: best.0,
        dendrogram: Some(tree),
        sample: None,
    })
}

/// The medoids and their clusters: `count` of them, or else as many as suit the items best.
fn k_medoids(
    matrix: &Matrix,
    count: Option<usize>,
    progress: Progress,
) -> Result<(Vec<usize>, Clustering)> {
    let most = count.unwrap_or_else(|| most_clusters(matrix));
    let (ticker, mut medoids) = (Ticker::new(most as u64, progress), Medoids::new(matrix));
    let mut best = (None, Vec::new(), Partition::from_keys(std::iter::empty()));
    while medoids.count() < most {
        medoids.add();
        if medoids.count() == most || count.is_none() {
            medoids.improve(&ticker)?;
            let is_scored = count.is_none() && medoids.count() > 1;
            let silhouette =
                is_scored.then(|| Sums::new(matrix, medoids.partition()).mean_silhouette());
            if best.0.is_none() || silhouette > best.0 {
                best = (silhouette, medoids.items().to_vec(), medoids.partition());
            }
        }
        ticker.advance(1)?;
    }
    let (silhouette, medoids, partition) = best;
    Ok((medoids, Clustering { partition, silhouette, dendrogram: None, sample: None }))
}

/// The largest count worth trying: one if nothing tells the items apart.
fn most_clusters(matrix: &Matrix) -> usize {
    let len = matrix.len();
    if matrix.condensed().iter().all(|distance| *distance == 0.0) {
        return len.min(1);
    }
    len.isqrt().clamp(12, 50).min(len - 1)
}
