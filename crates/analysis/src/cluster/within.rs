//! Groups of near-duplicates.

use super::Partition;
use super::partition::Unions;
use crate::{Progress, Result, Space, pairs};

/// Groups the items that a chain of distances of at most `radius` connects, without a matrix.
///
/// ```
/// use termdist_analysis::{from_fn, group_within, unwatched};
///
/// let miles = [0_u32, 50, 2, 4];
/// let towns = from_fn(4, |a, b| miles[a].abs_diff(miles[b]).into());
/// assert_eq!(group_within(&towns, 2.0, &unwatched)?.labels(), [0, 1, 0, 0]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn group_within(space: &dyn Space, radius: f64, progress: Progress) -> Result<Partition> {
    let mut groups = Unions::new(space.len());
    for found in pairs(space, 0..space.len(), radius, progress) {
        let (item, neighbors) = found?;
        neighbors.iter().for_each(|neighbor| groups.join(item, neighbor.item));
    }
    Ok(groups.partition(space.len()))
}
