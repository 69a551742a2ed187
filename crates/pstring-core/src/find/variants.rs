//! An inexact occurrence comes with variants that take a little more or less of the text.

use super::grow::{Hit, Hits};

/// Whether an end lies within half the pattern's `length` of one that is kept.
pub(super) fn is_variant(kept: &Hits, end: usize, length: usize) -> bool {
    kept.range(end.saturating_sub(length / 2)..=end + length / 2).next().is_some()
}

/// Keeps the hits from the closest down, less the inexact ones that end near one already kept.
pub(super) fn without_variants(hits: impl Iterator<Item = (usize, Hit)>, length: usize) -> Hits {
    let mut hits: Vec<_> = hits.collect();
    hits.sort_by_key(|(end, hit)| (hit.distance, (end - hit.start).abs_diff(length), *end));
    let exact = hits.partition_point(|(_, hit)| hit.distance == 0);
    let mut kept: Hits = hits.drain(..exact).collect();
    for (end, hit) in hits {
        if !is_variant(&kept, end, length) {
            kept.insert(end, hit);
        }
    }
    kept
}
