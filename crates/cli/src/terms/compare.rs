//! `terms compare` and `terms explain`.

use anyhow::Result;
use clap::Args;

use super::explanation::Comparison;
use crate::context::Context;
use crate::input::records::{PairArgs, RecordsArgs};

#[derive(Args)]
pub struct CompareArgs {
    /// Also give the distance as an exact fraction
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    pair: PairArgs,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// Also give the distance as an exact fraction
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    records: RecordsArgs,
    /// A record's number from 1, or its id
    #[arg(help_heading = None)]
    i: String,
    /// The record to compare it with
    #[arg(help_heading = None)]
    j: String,
}

pub fn compare(args: &CompareArgs, context: &Context) -> Result<()> {
    let loaded = args.pair.load(context)?;
    Comparison::new(&loaded, &args.pair.distance, [0, 1], args.exact, context)?.write(context)
}

pub fn explain(args: &ExplainArgs, context: &Context) -> Result<()> {
    let loaded = args.records.load(None, context)?;
    let pair = [loaded.names.find(&args.i)?, loaded.names.find(&args.j)?];
    Comparison::new(&loaded, &args.records.distance, pair, args.exact, context)?.write(context)
}
