//! Each record's nearest neighbours, with their differences as `terms explain` gives them.

use std::collections::HashSet;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use termdist_analysis::nearest;
use termdist_core::{Collection, Difference};

use super::Clusters;
use crate::context::Context;
use crate::output::rounded;
use crate::report::kit::pool::Pool;

const MOST_PAIRS: usize = 50_000;
const MOST_DIFFERENCES: usize = 150_000;
/// Pairs are explained this many at a time, until the page is full.
const BATCH: usize = 256;

/// The texts of a position, of the left and the right value, and of their share of the distance.
type DifferenceRow = [Option<usize>; 4];

#[derive(Default, Serialize)]
pub struct ClosePairs {
    /// Each record is paired with at least this many of its nearest.
    neighbors: usize,
    /// Two places in rising order, and the text of their distance. Nearest neighbours come first,
    /// then second nearest, and so on.
    pairs: Vec<[usize; 3]>,
    /// The differences of the first pairs, largest first.
    differences: Vec<Vec<DifferenceRow>>,
}

impl ClosePairs {
    /// `places` has the place of each item.
    pub fn find(
        &Clusters { items, space, .. }: &Clusters,
        places: &[usize],
        texts: &mut Pool<String>,
        context: &Context,
    ) -> Result<Self> {
        let neighbors = (MOST_PAIRS / space.len().max(1)).max(1);
        let (bar, mut ranked) = (context.progress("searching"), Vec::new());
        for found in nearest(space, 0..space.len(), neighbors, &bar.callback()) {
            let (item, found) = found?;
            for (rank, neighbor) in found.iter().enumerate() {
                let mut pair = [item, neighbor.item];
                pair.sort_by_key(|item| places[*item]);
                ranked.push((rank, pair, neighbor.distance));
            }
        }
        ranked.sort_by_key(|(rank, ..)| *rank);
        let mut seen = HashSet::new();
        ranked.retain(|(_, pair, _)| seen.insert(*pair));

        let compared = Vec::from_iter(ranked.iter().map(|(_, pair, _)| *pair));
        let differences = items.records().map(|it| explain(&it.collection, &compared, texts));
        let row = |(_, [a, b], distance): (_, [usize; 2], f64)| {
            [places[a], places[b], texts.index(rounded(distance))]
        };
        let pairs = ranked.into_iter().map(row).collect();
        Ok(Self { neighbors, pairs, differences: differences.unwrap_or_default() })
    }
}

/// The differences of as many of the first `pairs` as fit.
fn explain(
    records: &Collection,
    pairs: &[[usize; 2]],
    texts: &mut Pool<String>,
) -> Vec<Vec<DifferenceRow>> {
    let batches = pairs.chunks(BATCH).flat_map(|batch| {
        batch.par_iter().map(|&[a, b]| records.explain(a, b).differences).collect::<Vec<_>>()
    });
    let (mut explained, mut count) = (Vec::new(), 0);
    for mut differences in batches {
        count += differences.len();
        if count > MOST_DIFFERENCES {
            break;
        }
        differences.sort_by(|a, b| b.share.total_cmp(&a.share));
        let row = |Difference { position, left, right, share, .. }| {
            [Some(position), left, right, Some(rounded(share))]
                .map(|text| text.map(|text| texts.index(text)))
        };
        explained.push(differences.into_iter().map(row).collect());
    }
    explained
}
