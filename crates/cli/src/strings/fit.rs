//! `strings fit`: one schema for two collections.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use pstring_core::{Fit, FitPair, Pairing, Setup, Side};
use serde::Serialize;

use super::fields::Fields;
use super::proof::ProofArgs;
use super::show;
use crate::context::Context;
use crate::input::strings::{Entry, File, ReadingArgs, SchemaArgs, note_pitfalls, save_schema};
use crate::output::{Cell, Format, Output, Table};
use termdist_io::Names;

const COLUMNS: [&str; 7] =
    ["distance", "total", "normalized", "optimal", "lower_bound", "schema", "pairs"];

#[derive(Args)]
pub struct FitArgs {
    /// The left strings: one a line, FASTA, CSV or TSV; or - for standard input
    source: PathBuf,
    /// The right strings
    target: PathBuf,
    /// Find out which strings belong together, and do not pair them by line
    #[arg(long)]
    unordered: bool,
    #[command(flatten)]
    proof: ProofArgs,
    /// Write the schema to a JSON file, for --schema
    #[arg(long, value_name = "FILE")]
    save_schema: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    schema: SchemaArgs,
}

#[derive(Serialize)]
struct NamedPair<'a> {
    left: Cell<'a>,
    right: Cell<'a>,
    distance: Cell<'a>,
}

pub fn run(args: &FitArgs, context: &Context) -> Result<()> {
    let mut setup = args.proof.add_to(args.schema.setup(context)?);
    let read = |path| args.reading.read(path, None, false, context);
    let mut files = [read(&args.source)?, read(&args.target)?];
    if !args.unordered {
        line_up(&mut files)?;
    }
    let mut names = [Names::default(), Names::default()];
    files.iter().zip(&mut names).try_for_each(|(file, names)| file.name_into(names))?;
    let (left, right) =
        (files[0].encode(&mut setup, Side::Left), files[1].encode(&mut setup, Side::Right));
    let (format, output) = (context.format(Format::TABLES)?, context.output()?);
    let schema_file = args.save_schema.as_ref().map(|path| context.create(path)).transpose()?;

    let pairing = if args.unordered { Pairing::Unordered } else { Pairing::InOrder };
    let found =
        setup.job().fit([&left, &right], pairing, &context.progress("fitting").callback())?;
    note_pitfalls(&setup, [&left.concat()[..], &right.concat()], context);
    if let Some(file) = schema_file {
        save_schema(&setup, &found.schema, file)?;
    }
    let fields = Fields { setup: &setup, format };
    let named = |pair: &FitPair| NamedPair {
        left: names[0].get(pair.left).into(),
        right: names[1].get(pair.right).into(),
        distance: fields.distance(pair.distance),
    };
    write(output, &found, found.pairs.iter().map(named).collect(), fields)
}

/// Makes the two files' strings correspond by index. Where they have equally many lines, one that
/// is blank in only one file is an empty string, and does not shift the rest.
fn line_up(files: &mut [File; 2]) -> Result<()> {
    let [last, other_last] = files.each_ref().map(|file| file.entries.last().map(|it| it.line));
    if files.iter().all(File::is_one_a_line) && last == other_last {
        let lines =
            files.each_ref().map(|file| Vec::from_iter(file.entries.iter().map(|it| it.line)));
        for (file, wanted) in files.iter_mut().zip(lines.iter().rev()) {
            file.entries.extend(wanted.iter().map(|&line| Entry { line, ..Entry::default() }));
            file.entries.sort_by_key(|entry| entry.line);
            file.entries.dedup_by_key(|entry| entry.line);
        }
    }
    let [source, target] = files;
    ensure!(
        source.entries.len() == target.entries.len(),
        "{} has {} strings and {} has {}, so they cannot be paired by line; --unordered finds the pairs",
        source.name,
        source.entries.len(),
        target.name,
        target.entries.len()
    );
    Ok(())
}

/// JSON has everything in one object, TSV and CSV have the pairs, and prose has both in turn.
fn write(mut output: Output, found: &Fit, pairs: Vec<NamedPair>, fields: Fields) -> Result<()> {
    if fields.format.is_json() {
        let mut table = Table::new(output, fields.format, &COLUMNS);
        table.row(&[
            found.distance.into(),
            fields.distance(found.total),
            found.normalized.into(),
            found.optimal.into(),
            found.lower_bound.into(),
            fields.schema(&found.schema),
            Cell::nested(&pairs),
        ])?;
        return table.finish();
    }
    if fields.format == Format::Plain {
        describe(&mut output, found, fields.setup)?;
    }
    let mut table = Table::new(output, fields.format, &["left", "right", "distance"]);
    pairs.into_iter().try_for_each(|pair| table.row(&[pair.left, pair.right, pair.distance]))?;
    table.finish()
}

fn describe(output: &mut Output, found: &Fit, setup: &Setup) -> std::io::Result<()> {
    let certainty = show::certainty(setup, found.optimal, found.lower_bound);
    show::fact(
        output,
        "distance",
        &[format!("{} a pair, {certainty}", show::number(found.distance))],
    )?;
    show::fact(output, "normalized", &[show::number(found.normalized)])?;
    show::fact(output, "schema", &show::blocks(&found.schema, setup))?;
    writeln!(output)
}
