//! Where to look for order before any anchor shows it. That needs no shared word.

use std::ops::Range;

use super::anchors::Cones;
use crate::corpus::Corpus;
use crate::learned::model::encoded::{Encoded, Runs};

/// How many rows a cone reaches from the start or end of two documents.
const REACH: usize = 250;
/// How many rows of such cones are tried in all.
const BUDGET: usize = 6_000;
/// A document is tried with this many longer ones, and this many shorter ones.
const NEIGHBOURS: usize = 4;
/// The rows and columns in the middle of the texts that are searched whole.
const MIDDLE: [usize; 2] = [120, 2_000];

/// Cones from the starts and ends of the documents whose lengths agree best.
pub(super) fn from_borders(
    cones: &mut Cones,
    corpus: &Corpus,
    texts: [&Encoded; 2],
    log_ratio: f32,
) {
    let [sources, mut targets] = [0, 1].map(|side| {
        let log = |it: &Range<usize>| libm::logf(texts[side].length(it.clone()) as f32);
        corpus.sides[side].documents.iter().map(|it| (log(it), it)).collect::<Vec<_>>()
    });
    targets.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pairs: Vec<(f32, Runs)> = Vec::new();
    for (length, source) in sources {
        let at = targets.partition_point(|it| it.0 < length + log_ratio);
        let near = &targets[at.saturating_sub(NEIGHBOURS)..targets.len().min(at + NEIGHBOURS)];
        for &(other, target) in near {
            pairs.push(((other - length - log_ratio).abs(), [source.clone(), target.clone()]));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut rows = 0;
    for (_, [source, target]) in pairs {
        rows += 2 * source.len().min(REACH);
        if rows > BUDGET {
            break;
        }
        let (start, end) = ([source.start, target.start], [source.end, target.end]);
        cones.cone(start, end, REACH);
        cones.cone(end, start, REACH);
    }
}

/// A preface or an appendix moves the diagonal away from the borders, but it still crosses here.
pub(super) fn across_middle(cones: &mut Cones, sizes: [usize; 2]) {
    cones.rectangle([0, 1].map(|side| {
        let start = sizes[side].saturating_sub(MIDDLE[side]) / 2;
        start..sizes[side].min(start + MIDDLE[side])
    }));
}
