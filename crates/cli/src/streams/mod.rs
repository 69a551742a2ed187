//! `termdist streams`: sensors that follow each other.

mod log;
mod mates;
mod report;
mod watch;

use anyhow::Result;
use clap::{Args, Subcommand};
use termdist_signals::streams::{Options, Symbols};

use crate::context::Context;
use crate::flags::choice;

#[derive(Subcommand)]
pub enum Command {
    /// Find the stream that follows each one best, with the lag and the schema
    Mates(mates::MatesArgs),
    /// Learn the mates, then raise an alarm in each window where a relation breaks
    Watch(watch::WatchArgs),
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Mates(args) => mates::run(&args, context),
        Command::Watch(args) => watch::run(&args, context),
    }
}

#[derive(Args)]
#[command(next_help_heading = "Comparing")]
struct MethodArgs {
    /// How values become symbols
    #[arg(long, value_name = "HOW", default_value_t = Options::default().symbols)]
    #[arg(value_parser = choice::<Symbols, _>(Symbols::NAMES.map(|named| named.0)))]
    symbols: Symbols,
    /// The number of levels
    #[arg(long, value_name = "N", default_value_t = Options::default().bins)]
    bins: usize,
    /// The longest lag to try, in steps [default: 100, or an eighth of the steps if that is less]
    #[arg(long, value_name = "N")]
    max_lag: Option<usize>,
    /// The steps in a window [default: a tenth of those learned from, from 10 to 120]
    #[arg(long, value_name = "N")]
    window: Option<usize>,
}

impl MethodArgs {
    fn options(&self) -> Options {
        let Self { symbols, bins, max_lag, window } = *self;
        Options { symbols, bins, max_lag, window }
    }
}

/// To three decimals, which is all that a strength or a score means.
fn rounded(value: f64) -> f64 {
    crate::output::to_decimals(value, 3)
}
