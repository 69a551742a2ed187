//! Anchors are points that the alignment probably passes through. The band is made of cones that
//! open from each anchor along the diagonal, as far as the next anchor.

use std::ops::Range;

use crate::learned::model::encoded::Encoded;

pub(super) type Point = [usize; 2];

/// How many anchors may lie between two that follow each other.
const LOOKAHEAD: usize = 4;
/// A pair is an anchor if it is in a chain of this many pairs.
const MIN_CHAIN: usize = 3;
/// The half-width of a cone at its tip.
const TIP: usize = 2;

/// The pairs, sorted by source, that follow others in both texts. Few do in shuffled texts.
pub(super) fn chained(pairs: &[Point]) -> Vec<Point> {
    let mut columns: Vec<usize> = pairs.iter().map(|pair| pair[1]).collect();
    columns.sort_unstable();
    let ranks: Vec<usize> =
        pairs.iter().map(|pair| columns.partition_point(|it| *it < pair[1])).collect();
    let steps = (0..pairs.len())
        .flat_map(|from| (from + 1..pairs.len().min(from + LOOKAHEAD)).map(move |to| (from, to)))
        .filter(|&(from, to)| (ranks[from] + 1..ranks[from] + LOOKAHEAD).contains(&ranks[to]));
    let steps: Vec<_> = steps.collect();
    let (mut before, mut after) = (vec![0; pairs.len()], vec![0; pairs.len()]);
    steps.iter().for_each(|&(from, to)| before[to] = before[to].max(before[from] + 1));
    steps.iter().rev().for_each(|&(from, to)| after[from] = after[from].max(after[to] + 1));
    (0..pairs.len())
        .filter(|it| before[*it] + after[*it] + 1 >= MIN_CHAIN)
        .map(|it| pairs[it])
        .collect()
}

/// Draws the stretches of a band.
pub(super) struct Cones<'a> {
    texts: [&'a Encoded; 2],
    /// Target characters for each source character.
    slope: f64,
    pub stretches: Vec<(usize, Range<usize>)>,
}

impl<'a> Cones<'a> {
    pub fn new(texts: [&'a Encoded; 2], log_ratio: f32) -> Self {
        Cones { texts, slope: libm::exp(log_ratio.into()), stretches: Vec::new() }
    }

    /// Cones from each of the sorted anchors to its neighbours, of at most `reach` rows.
    pub fn between(&mut self, anchors: &[Point], reach: usize) {
        let end = self.texts.map(Encoded::len);
        for (at, &anchor) in anchors.iter().enumerate() {
            let later = anchors[at + 1..].iter().take(LOOKAHEAD).filter(|it| it[1] >= anchor[1]);
            let earlier =
                anchors[..at].iter().rev().take(LOOKAHEAD).filter(|it| it[1] <= anchor[1]);
            let distance = |it: &&Point| it[0].abs_diff(anchor[0]) + it[1].abs_diff(anchor[1]);
            let is_near = |it: &&Point| it[1].abs_diff(anchor[1]) <= 3 * reach;
            self.cone(anchor, *later.min_by_key(distance).filter(is_near).unwrap_or(&end), reach);
            self.cone(
                anchor,
                *earlier.min_by_key(distance).filter(is_near).unwrap_or(&[0; 2]),
                reach,
            );
        }
    }

    /// A cone from `tip`, within the rectangle that it spans with `bound`. Its width grows as a
    /// random walk does.
    pub fn cone(&mut self, tip: Point, bound: Point, reach: usize) {
        let [sources, targets] = self.texts.map(|text| &text.offsets);
        let (left, right) = (tip[1].min(bound[1]), tip[1].max(bound[1]));
        for distance in 0..=tip[0].abs_diff(bound[0]).min(reach) {
            let row = if bound[0] > tip[0] { tip[0] + distance } else { tip[0] - distance };
            let travelled = (sources[row] as f64 - sources[tip[0]] as f64) * self.slope;
            let offset = (targets[tip[1]] as f64 + travelled) as usize;
            let centre = left + targets[left..right].partition_point(|it| *it < offset);
            let radius = (4 * distance).isqrt();
            let (first, last) =
                (centre.saturating_sub(radius).max(left), right.min(centre + radius));
            self.stretches
                .push((row, first.saturating_sub(TIP)..targets.len().min(last + TIP + 1)));
        }
    }

    /// Every point of a rectangle, with its far edges.
    pub fn rectangle(&mut self, [rows, columns]: [Range<usize>; 2]) {
        let stretch = |row| (row, columns.start..columns.end + 1);
        self.stretches.extend((rows.start..=rows.end).map(stretch));
    }
}
