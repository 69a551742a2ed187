//! `termdist streams mates`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use termdist_signals::streams::{self, Log};

use super::{LogArgs, MethodArgs, rounded};
use crate::context::Context;

#[derive(Args)]
pub struct MatesArgs {
    /// A table of readings, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: &MatesArgs, context: &Context) -> Result<()> {
    let mut log = Log::open(&args.file, &args.log.options(), usize::MAX, &context.input)?;
    let mut table = context.table(&["stream", "mate", "lag", "strength", "related", "schema"])?;
    let recording = log.record(usize::MAX)?;
    let found = {
        let bar = context.progress("comparing");
        streams::mates(&recording, &args.method.options(), &bar.callback())
    };
    let streams = recording.streams();
    for (stream, mate) in found.with_context(|| log.name().to_owned())?.iter().enumerate() {
        let mate = mate.as_ref();
        table.row(&[
            streams[stream].name.as_str().into(),
            mate.map(|mate| streams[mate.stream].name.as_str()).into(),
            mate.map(|mate| mate.lag as i64).into(),
            mate.map_or(0.0, |mate| rounded(mate.strength)).into(),
            mate.is_some_and(|mate| mate.related).into(),
            mate.map(|mate| mate.describe(stream, streams).join("; ")).into(),
        ])?;
    }
    table.finish()
}
