//! `nearest` and `pairs`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use termdist_analysis::{DEFAULT_NEIGHBORS, Quantiles};

use super::{Input, name, parse_count, parse_distance, summary};
use crate::context::Context;

#[derive(Args)]
pub struct NearestArgs {
    /// Search for this file's records in FILE [default: for each record of FILE among the others]
    #[arg(long, value_name = "QUERIES")]
    query: Option<PathBuf>,
    /// How many neighbours to list
    #[arg(short, default_value_t = DEFAULT_NEIGHBORS, value_parser = parse_count)]
    k: usize,
}

#[derive(Args)]
pub struct PairsArgs {
    /// The largest distance to list
    #[arg(long, value_name = "D", value_parser = parse_distance, allow_negative_numbers = true)]
    within: f64,
    /// Pair this file's records (left) with those of FILE (right)
    #[arg(long, value_name = "QUERIES")]
    query: Option<PathBuf>,
}

pub fn nearest(args: &NearestArgs, input: &impl Input, context: &Context) -> Result<()> {
    let mut table = context.table(&["query", "neighbor", "rank", "distance"])?;
    let items = &*input.load_items(args.query.as_deref(), context)?;
    let (space, mut spread) = (items.space(), Quantiles::default());
    let (asked, bar) = (space.subjects(), context.progress("searching"));
    for found in termdist_analysis::nearest(space, asked, args.k, &bar.callback()) {
        let (query, neighbors) = found?;
        neighbors.iter().take(1).for_each(|first| spread.push(first.distance));
        for (rank, neighbor) in (1_usize..).zip(neighbors) {
            let (query, found) = (name(items, query), name(items, neighbor.item));
            table.row(&[query, found, rank.into(), neighbor.distance.into()])?;
        }
    }
    drop(bar);
    table.finish()?;
    summary::note_spread("distances to the nearest neighbour", spread, context);
    context.note_all(&items.notes());
    Ok(())
}

pub fn pairs(args: &PairsArgs, input: &impl Input, context: &Context) -> Result<()> {
    let mut table = context.table(&["left", "right", "distance"])?;
    let items = &*input.load_items(args.query.as_deref(), context)?;
    let (space, mut count) = (items.space(), 0);
    let (asked, bar) = (space.subjects(), context.progress("searching"));
    for found in termdist_analysis::pairs(space, asked, args.within, &bar.callback()) {
        let (left, neighbors) = found?;
        count += neighbors.len();
        for right in neighbors {
            table.row(&[name(items, left), name(items, right.item), right.distance.into()])?;
        }
    }
    drop(bar);
    table.finish()?;
    context.note(format!("pairs within {}: {count}", args.within));
    summary::note_all_pairs(space, context);
    context.note_all(&items.notes());
    Ok(())
}
