//! `termdist streams mates`.

use anyhow::{Context as _, Result};
use clap::Args;
use termdist_signals::streams::{self, Mate, Values};

use super::log::{Log, LogArgs, Sensor};
use super::{MethodArgs, rounded};
use crate::context::Context;

#[derive(Args)]
pub struct MatesArgs {
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: &MatesArgs, context: &Context) -> Result<()> {
    let mut log = Log::open(&args.log, usize::MAX, context)?;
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

/// A sentence for each block, such as "light 0-80 goes with temperature 19-20.5".
pub fn schema(sensor: &Sensor, mate: &Mate, sensors: &[Sensor]) -> Vec<String> {
    let own = phrases(sensor, mate.schema.iter().map(|block| &block.0));
    let its = phrases(&sensors[mate.stream], mate.schema.iter().map(|block| &block.1));
    own.iter().zip(its).map(|(own, its)| format!("{own} goes with {its}")).collect()
}

fn phrases<'a>(sensor: &Sensor, blocks: impl Iterator<Item = &'a Values> + Clone) -> Vec<String> {
    fn ranges(values: &Values) -> &[(f64, f64)] {
        match values {
            Values::Levels(ranges) | Values::Changes(ranges, _) => ranges,
            Values::Categories(_) => &[],
        }
    }
    let ends = blocks.clone().flat_map(ranges).flat_map(|&(low, high)| [low, high]);
    let spread = ends.clone().fold(f64::NAN, f64::max) - ends.fold(f64::NAN, f64::min);
    let decimals =
        if spread > 0.0 { (2.0 - spread.log10().floor()).clamp(0.0, 15.0) as usize } else { 3 };
    let number = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
    let range = |&(low, high): &(f64, f64)| match (number(low), number(high)) {
        (low, high) if low == high => low.to_string(),
        (low, high) if low < 0.0 => format!("{low} to {high}"),
        (low, high) => format!("{low}-{high}"),
    };
    let phrase = |values: &Values| {
        let mut parts: Vec<String> = ranges(values).iter().map(range).collect();
        if let Values::Categories(categories) = values {
            parts.extend(categories.iter().map(|&category| sensor.category(category).to_owned()));
        }
        let (name, parts) = (&sensor.name, parts.join(" or "));
        match values {
            Values::Changes(_, 1) => format!("{name} changing by {parts}"),
            Values::Changes(_, span) => format!("{name} changing by {parts} in {span} steps"),
            _ => format!("{name} {parts}"),
        }
    };
    blocks.map(phrase).collect()
}
