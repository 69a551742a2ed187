//! `strings fit`: one schema for two collections.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pstring_core::{Fit, FitPair, Pairing, Setup};
use serde::Serialize;

use super::fields::Fields;
use super::show;
use crate::context::Context;
use crate::input::strings::{ProofArgs, ReadingArgs, SchemaArgs, save_schema};
use crate::output::{Cell, Format, Output, Table};

const COLUMNS: [&str; 7] =
    ["distance", "total", "normalized", "optimal", "lower_bound", "schema", "pairs"];

#[derive(Args)]
pub struct FitArgs {
    /// The left strings: one a line, FASTA, a table or a folder; or - for standard input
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
    let pairing = if args.unordered { Pairing::Unordered } else { Pairing::InOrder };
    let (loader, paths) = (args.reading.loader(), [&*args.source, &*args.target]);
    let [left, right] = loader.both_sides(paths, pairing, &mut setup, &context.input)?;
    let (format, output) = (context.format(Format::TABLES)?, context.output()?);
    let schema_file = args.save_schema.as_ref().map(|path| context.create(path)).transpose()?;
    let strings = [&left.strings[..], &right.strings];
    let found = setup.job().fit(strings, pairing, &context.progress("fitting").callback())?;
    if let Some(file) = schema_file {
        save_schema(&setup, &found.schema, file)?;
    }
    let fields = Fields { setup: &setup, format };
    let named = |pair: &FitPair| NamedPair {
        left: left.names.get(pair.left).into(),
        right: right.names.get(pair.right).into(),
        distance: fields.distance(pair.distance),
    };
    write(output, &found, found.pairs.iter().map(named).collect(), fields)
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
