//! Seriation: an order of the items in which to draw their distances.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Dendrogram, Method, Partition, medoid};
use crate::order::selection;
use crate::{Result, Space, matrix, unwatched};

/// A cluster of up to this many items is ordered by a tree of its own.
const MOST_LINKED: usize = 1_000;

/// The items in a row, with each cluster as one run and like items near each other.
///
/// ```
/// use termdist_analysis::{Layout, from_fn, group_within, unwatched};
///
/// let miles = [0_u32, 50, 2, 99, 51, 1];
/// let towns = from_fn(6, |a, b| miles[a].abs_diff(miles[b]).into());
/// let layout = Layout::new(&towns, &group_within(&towns, 5.0, &unwatched)?, None)?;
/// assert_eq!(layout.runs, [0..3, 3..5, 5..6]);
/// assert_eq!(layout.order[3..], [1, 4, 3]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The item at each place.
    pub order: Vec<usize>,
    /// The places of each cluster.
    pub runs: Vec<Range<usize>>,
    /// The height at which the tree joins each place with the next. Empty without a tree.
    pub heights: Vec<f64>,
}

impl Layout {
    /// Follows the `tree` that the partition was cut from. Without one, the largest clusters come
    /// first.
    pub fn new(
        space: &dyn Space,
        partition: &Partition,
        tree: Option<&Dendrogram>,
    ) -> Result<Self> {
        let (order, heights) = match tree {
            Some(tree) => {
                let leaves = tree.leaves();
                let heights = heights(tree, &leaves);
                (leaves, heights)
            }
            None => {
                let mut clusters = partition.members();
                clusters.sort_by_key(|members| Reverse(members.len()));
                let ordered = clusters.into_iter().map(|members| seriate(space, members));
                (ordered.collect::<Result<Vec<_>>>()?.concat(), Vec::new())
            }
        };
        let (labels, mut runs, mut start) = (partition.labels(), vec![0..0; partition.count()], 0);
        for run in order.chunk_by(|a, b| labels[*a] == labels[*b]) {
            runs[labels[run[0]]] = start..start + run.len();
            start += run.len();
        }
        Ok(Self { order, runs, heights })
    }
}

fn heights(tree: &Dendrogram, leaves: &[usize]) -> Vec<f64> {
    // The last place of each leaf, and then of each merge.
    let mut lasts = vec![0; leaves.len()];
    leaves.iter().enumerate().for_each(|(place, item)| lasts[*item] = place);
    let mut heights = vec![0.0; tree.merges().len()];
    for merge in tree.merges() {
        heights[lasts[merge.left]] = merge.height;
        lasts.push(lasts[merge.right]);
    }
    heights
}

/// The members in the order of their average-linkage tree or, if they are many, from their medoid
/// outwards.
fn seriate(space: &dyn Space, mut members: Vec<usize>) -> Result<Vec<usize>> {
    if (3..=MOST_LINKED).contains(&members.len()) {
        let distances = matrix(&selection(space, &members), &unwatched)?;
        let leaves = Dendrogram::new(&distances, Method::Average)?.leaves();
        return Ok(leaves.into_iter().map(|leaf| members[leaf]).collect());
    }
    if let Some(centre) = medoid(space, &members) {
        // Distances are not negative, so their bits sort as they do.
        members.sort_by_cached_key(|item| space.distance(centre, *item).to_bits());
    }
    Ok(members)
}
