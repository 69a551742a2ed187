//! `termdist streams`: sensors that follow each other.

mod mates;
mod rows;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use termdist_io::numeral::Notation;
use termdist_io::time::DateOrder;
use termdist_signals::streams::{LogOptions, Options, Symbols};

use crate::context::Context;
use crate::flags::{choice, named};

#[derive(Subcommand)]
pub enum Command {
    /// Find the stream that follows each one best, with the lag and the schema
    Mates(mates::MatesArgs),
    /// Learn what is normal, then report changes of level, broken relations and failed sensors
    Watch(watch::WatchArgs),
}

pub fn run(command: Command, context: &Context) -> Result<ExitCode> {
    match command {
        Command::Mates(args) => mates::run(&args, context).map(|()| ExitCode::SUCCESS),
        Command::Watch(args) => watch::run(&args, context),
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading logs")]
struct LogArgs {
    /// The column of times; give it twice for a date and a time of day [default: found by itself]
    #[arg(long, value_name = "COL")]
    time: Vec<String>,
    /// The column that names the device, where several share the file; give it twice for a device
    /// and a quantity
    #[arg(long, value_name = "COL")]
    device: Vec<String>,
    /// A column that is no sensor; may be repeated
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    /// A column of numbers that are codes, not quantities; may be repeated
    #[arg(long, value_name = "COL")]
    categorical: Vec<String>,
    /// How to read dates such as 01/02/2024, if the file does not show it
    #[arg(long, value_name = "ORDER", value_parser = named(DateOrder::NAMED))]
    date_order: Option<DateOrder>,
    /// How the times are spelled, as for strptime, such as '%d.%m.%Y %Hh%M' [default: any usual way]
    #[arg(long, value_name = "FORMAT")]
    time_format: Option<String>,
    /// The decimal mark of numbers such as 1,234, if the file does not show it
    #[arg(long, value_name = "MARK", value_parser = named(Notation::NAMED))]
    decimal: Option<Notation>,
}

impl LogArgs {
    fn options(&self) -> LogOptions {
        let Self { time, device, ignore, categorical, date_order, time_format, decimal } =
            self.clone();
        LogOptions { time, device, ignore, categorical, date_order, time_format, decimal }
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
        Options { symbols, bins, max_lag, window, ..Options::default() }
    }
}

/// To three decimals, since further digits of a score or a strength mean nothing.
fn rounded(value: f64) -> f64 {
    termdist_io::numeral::to_decimals(value, 3)
}
