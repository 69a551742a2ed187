//! `termdist streams mates`.

use std::iter;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use termdist_signals::streams::{self, Log, Mate, Sensor, Values};

use super::{LogArgs, MethodArgs, rounded};
use crate::context::Context;

#[derive(Args)]
pub struct MatesArgs {
    /// A CSV or TSV file of readings, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: &MatesArgs, context: &Context) -> Result<()> {
    let mut log = Log::open(&args.file, &args.log.options(), usize::MAX, &context.input)?;
    let mut table = context.table(&["stream", "mate", "lag", "strength", "related", "schema"])?;
    let recording = log.record(usize::MAX, |_| ())?;
    let found = {
        let bar = context.progress("comparing");
        streams::mates(&recording, &args.method.options(), &bar.callback())
    };
    let sensors = log.sensors();
    for (sensor, mate) in sensors.iter().zip(found.with_context(|| log.name().to_owned())?) {
        let mate = mate.as_ref();
        table.row(&[
            sensor.name.as_str().into(),
            mate.map(|mate| sensors[mate.stream].name.as_str()).into(),
            mate.map(|mate| mate.lag as i64).into(),
            mate.map_or(0.0, |mate| rounded(mate.strength)).into(),
            mate.is_some_and(|mate| mate.related).into(),
            mate.map(|mate| schema(sensor, mate, sensors).join("; ")).into(),
        ])?;
    }
    table.finish()
}

/// A phrase for each block. The first names the streams, as in "light 0-80 goes with temperature
/// 19-20.5", and the rest go on from it, as in "90-200 with 21-22".
pub fn schema(sensor: &Sensor, mate: &Mate, sensors: &[Sensor]) -> Vec<String> {
    let own = phrases(sensor, mate.schema.iter().map(|block| &block.0));
    let its = phrases(&sensors[mate.stream], mate.schema.iter().map(|block| &block.1));
    let links = iter::once("goes with").chain(iter::repeat("with"));
    own.iter().zip(its).zip(links).map(|((own, its), link)| format!("{own} {link} {its}")).collect()
}

fn phrases<'a>(sensor: &Sensor, blocks: impl Iterator<Item = &'a Values> + Clone) -> Vec<String> {
    fn ranges(values: &Values) -> &[(f64, f64)] {
        match values {
            Values::Levels(ranges) | Values::Changes(ranges, _) => ranges,
            Values::Categories(_) => &[],
        }
    }
    let ends = blocks.clone().flat_map(ranges).flat_map(|&(low, high)| [low, high]);
    let number = number_writer(ends.collect());
    let range = |&(low, high): &(f64, f64)| match (number(low), number(high)) {
        (low, high) if low == high => low,
        (low, high) if low.contains('-') || high.contains('-') => format!("{low} to {high}"),
        (low, high) => format!("{low}-{high}"),
    };
    let phrase = |(block, values): (usize, &Values)| {
        let mut parts: Vec<String> = ranges(values).iter().map(range).collect();
        if let Values::Categories(categories) = values {
            parts.extend(categories.iter().map(|&category| sensor.category(category).to_owned()));
        }
        let (name, parts) = (&sensor.name, parts.join(" or "));
        match values {
            _ if block > 0 => parts,
            Values::Changes(_, 1) => format!("{name} changing by {parts}"),
            Values::Changes(_, span) => format!("{name} changing over {span} steps by {parts}"),
            _ => format!("{name} {parts}"),
        }
    };
    blocks.enumerate().map(phrase).collect()
}

/// Writes a number with enough digits to tell these apart.
fn number_writer(mut numbers: Vec<f64>) -> impl Fn(f64) -> String {
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    let spread = match numbers[..] {
        // The outermost may be a logger's code for a failure, such as -9999.
        [_, low, .., high, _] | [low, .., high] => high - low,
        _ => 1.0,
    };
    let decimals = (2.0 - spread.log10().floor()).clamp(0.0, 330.0) as usize;
    move |number| {
        let number = format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0;
        let is_short = number == 0.0 || (1e-6..1e15).contains(&number.abs());
        if is_short { number.to_string() } else { format!("{number:.3e}") }
    }
}
