//! Groups of near-duplicates.

use std::cell::Cell;

use super::Partition;
use super::partition::Unions;
use crate::search::{Scope, Search};
use crate::{Progress, Result, Space};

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
    // A copy of an earlier item has no neighbours but that item's, so it needs no search.
    let is_copy = vec![Cell::new(false); space.len()];
    let search = Search { space, k: usize::MAX, radius, scope: Scope::Later };
    let items = (0..space.len()).collect();
    for found in search.run_while_needed(items, |item| !is_copy[item].get(), progress) {
        let (item, neighbors) = found?;
        for neighbor in neighbors {
            groups.join(item, neighbor.item);
            if neighbor.distance == 0.0 && space.zero_means_same() {
                is_copy[neighbor.item].set(true);
            }
        }
    }
    Ok(groups.partition(space.len()))
}
