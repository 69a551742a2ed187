//! Clustering more items than a matrix suits: a tree in single precision, and beyond that a sample
//! whose clusters the other items join.

use rayon::prelude::*;

use super::{ClusterOptions, Clustering, Dendrogram, Partition, best_cut};
use crate::buffer::{Buffer, pair_values};
use crate::matrix::{condensed_part, row_start};
use crate::order::{canonical_order, spread};
use crate::progress::Ticker;
use crate::space::check_distances;
use crate::{Progress, Result, Space, from_fn, matrix, unwatched};

/// The silhouette of a large tree is computed on this many items.
const SCORED: usize = 2_000;
/// Distances are computed this many at a time, and items assigned this many.
const BATCH: usize = 1 << 19;
const ASSIGNED: usize = 8_192;
/// Ward's rule squares distances and sums them, which a single-precision float has to hold.
const LARGEST: f64 = 1e15;

/// Builds the tree in 4 bytes a pair, which are all that it holds.
pub(super) fn by_tree(
    space: &dyn Space,
    options: &ClusterOptions,
    progress: Progress,
) -> Result<Clustering> {
    let (len, order) = (space.len(), canonical_order(space));
    let mut distances = in_order(space, &order, progress)?;
    let scored =
        spread(&Vec::from_iter(0..len), if options.clusters.is_some() { 0 } else { SCORED });
    let between = |a: usize, b: usize| f64::from(distances[offset(len, scored[a], scored[b])]);
    let sample = matrix(&from_fn(scored.len(), between), &unwatched)?;
    let tree = Dendrogram::link(&mut distances, &order, options.method, 1.0);
    let scored: Vec<usize> = scored.iter().map(|rank| order[*rank]).collect();
    best_cut(tree, options.clusters, &sample, &scored, progress)
}

fn offset(len: usize, a: usize, b: usize) -> usize {
    row_start(len, a.min(b)) + a.abs_diff(b) - 1
}

/// The condensed distances of the items in `order`. They are computed in the space's own order,
/// in which rows are fast.
fn in_order(space: &dyn Space, order: &[usize], progress: Progress) -> Result<Buffer<f32>> {
    let (len, count) = (order.len(), pair_values(order.len())?);
    let (mut distances, mut ranks) = (Buffer::<f32>::zeros(count)?, vec![0; len]);
    order.iter().enumerate().for_each(|(rank, item)| ranks[*item] = rank);
    let (ticker, mut batch) = (Ticker::new(count as u64, progress), vec![0.0; BATCH]);
    let (slots, mut a, mut b) = (&mut *distances, 0, 1);
    for first in (0..count).step_by(BATCH) {
        let batch = &mut batch[..BATCH.min(count - first)];
        condensed_part(space, first, batch, &ticker)?;
        for distance in batch {
            slots[offset(len, ranks[a], ranks[b])] = distance.min(LARGEST) as f32;
            (a, b) = if b + 1 < len { (a, b + 1) } else { (a + 1, a + 2) };
        }
    }
    Ok(distances)
}

/// Gives each item the cluster of the nearest of the `centers`, which keep their own.
pub(super) fn assign_to_nearest(
    space: &dyn Space,
    centers: &[usize],
    clusters: &Partition,
    progress: Progress,
) -> Result<Partition> {
    let ticker = Ticker::new(centers.len() as u64 * space.len() as u64, progress);
    let assign = |(chunk, nearest): (usize, &mut [(f64, usize)])| {
        let (mut row, mut cutoff) = (vec![0.0; nearest.len()], f64::INFINITY);
        for (&center, &cluster) in centers.iter().zip(clusters.labels()) {
            space.fill_row(center, chunk * ASSIGNED, cutoff, &mut row, &|| ticker.keep_going())?;
            check_distances(&row)?;
            cutoff = 0.0;
            for (nearest, &distance) in nearest.iter_mut().zip(&row) {
                *nearest = if distance < nearest.0 { (distance, cluster) } else { *nearest };
                cutoff = if nearest.0 > cutoff { nearest.0 } else { cutoff };
            }
            ticker.advance(row.len())?;
        }
        Ok::<(), crate::Error>(())
    };
    let mut nearest = vec![(f64::INFINITY, 0); space.len()];
    nearest.par_chunks_mut(ASSIGNED).enumerate().try_for_each(assign)?;
    centers
        .iter()
        .zip(clusters.labels())
        .for_each(|(center, cluster)| nearest[*center].1 = *cluster);
    Ok(Partition::from_keys(nearest.iter().map(|nearest| nearest.1)))
}
