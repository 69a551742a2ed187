//! The distances that the page can draw. Each is a true distance of two records, never a mean.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use termdist_analysis::{Space, from_fn, matrix};

use crate::context::Context;
use crate::output::rounded;
use crate::report::kit::pool::Pool;

/// Up to this many records, one map has them all.
const MOST_ROWS: usize = 1_000;
/// Beyond that, the map of all has this many, and the clusters' own maps share so many cells.
const OVERVIEW_ROWS: usize = 600;
const CLUSTER_CELLS: usize = 400_000;

/// The distances among some records, spread evenly over a run of places.
#[derive(Serialize)]
pub struct Map {
    places: Range<usize>,
    rows: Vec<usize>,
    /// The texts of the distances, in the order of SciPy's `pdist`.
    cells: Vec<usize>,
}

/// The map of all the items in `order`, and if that is a sample, one for each run of a cluster.
pub fn choose(
    space: &dyn Space,
    order: &[usize],
    runs: &[Range<usize>],
    texts: &mut Pool<String>,
    context: &Context,
) -> Result<Vec<Map>> {
    let mut plans = vec![(0..order.len(), MOST_ROWS)];
    if order.len() > MOST_ROWS {
        let cells =
            |most: usize| runs.iter().map(|run| run.len().min(most).pow(2) / 2).sum::<usize>();
        let most =
            (2..=MOST_ROWS).take_while(|most| cells(*most) <= CLUSTER_CELLS).last().unwrap_or(2);
        plans[0].1 = OVERVIEW_ROWS;
        plans.extend(runs.iter().filter(|run| run.len() > 1).map(|run| (run.clone(), most)));
    }
    let bar = context.progress("drawing");
    let draw = |(places, most): (Range<usize>, usize)| {
        let count = places.len().min(most);
        let rows = Vec::from_iter((0..count).map(|row| places.start + row * places.len() / count));
        let between = |a: usize, b: usize| space.distance(order[rows[a]], order[rows[b]]);
        let distances = matrix(&from_fn(count, between), &bar.callback())?;
        let cells: Vec<String> =
            distances.condensed().par_iter().map(|distance| rounded(*distance)).collect();
        Ok(Map { places, rows, cells: cells.into_iter().map(|cell| texts.index(cell)).collect() })
    };
    plans.into_iter().map(draw).collect()
}
