//! `strings compare`: two strings, or a file of pairs.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::Args;
use pstring_core::{
    Comparison, DEFAULT_SHUFFLES, Job, Progress, Setup, Side, Significance, Symbol,
    significance_watched, unwatched,
};
use rayon::prelude::*;
use termdist_analysis::{StringPairs, read_pairs};

use super::fields::Fields;
use super::{operand, show};
use crate::context::Context;
use crate::input::strings::{ProofArgs, SchemaArgs, note_pitfalls, save_schema};
use crate::output::{Cell, Format, Output, Table};

const COLUMNS: [&str; 8] = [
    "distance",
    "normalized",
    "optimal",
    "lower_bound",
    "schema",
    "alignment",
    "chance",
    "p_value",
];
/// Pairs whose results are held back, for each thread, so that they come out in order.
const BATCH: usize = 64;
/// The blocks of a schema that a person is shown.
const MOST_BLOCKS: usize = 120;

#[derive(Args)]
pub struct CompareArgs {
    /// The left string, or - for standard input
    #[arg(value_name = "A", required_unless_present = "pairs")]
    left: Option<String>,
    /// The right string
    #[arg(value_name = "B", required_unless_present = "pairs")]
    right: Option<String>,
    /// Read A and B from the files of those names
    #[arg(long)]
    files: bool,
    /// Compare the two tab-separated strings of each line, or the columns left and right of a table
    #[arg(long, value_name = "FILE", conflicts_with_all = ["left", "right", "files", "save_schema"])]
    pairs: Option<PathBuf>,
    /// The two columns that --pairs compares
    #[arg(long, value_name = "LEFT,RIGHT", value_parser = two_names)]
    #[arg(requires = "pairs", conflicts_with_all = ["left", "right"])]
    columns: Option<[String; 2]>,
    #[command(flatten)]
    proof: ProofArgs,
    /// Add the distance to expect by chance, and a p-value
    #[arg(long)]
    significance: bool,
    /// The most shuffles for --significance; N gives p-values down to 1/(N+1)
    #[arg(long, value_name = "N", requires = "significance", value_parser = shuffles)]
    #[arg(default_value_t = NonZeroUsize::new(DEFAULT_SHUFFLES).unwrap())]
    shuffles: NonZeroUsize,
    /// Show all of a long alignment or schema
    #[arg(long, alias = "all")]
    full: bool,
    /// Write the schema to a JSON file, for --schema
    #[arg(long, value_name = "FILE")]
    save_schema: Option<PathBuf>,
    #[command(flatten)]
    schema: SchemaArgs,
}

fn two_names(text: &str) -> Result<[String; 2], &'static str> {
    let names = text.split_once(',').ok_or("name two columns, such as plain,cipher")?;
    Ok([names.0, names.1].map(|name| name.trim().to_owned()))
}

fn shuffles(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("use a whole number of 1 or more, such as 999"))
}

pub fn run(args: &CompareArgs, context: &Context) -> Result<()> {
    let mut setup = args.proof.add_to(args.schema.setup(context)?);
    let format = context.format(Format::TABLES)?;
    if let Some(path) = &args.pairs {
        return run_pairs(args, path, setup, format, context);
    }
    let mut read = |side, argument: &Option<String>| {
        operand::read(
            argument.as_deref().unwrap_or_default(),
            args.files,
            side,
            &mut setup,
            context,
        )
    };
    let (left, right) = (read(Side::Left, &args.left)?, read(Side::Right, &args.right)?);
    let strings = [&setup.encode(Side::Left, &left)[..], &setup.encode(Side::Right, &right)];
    let output = context.output()?;
    let schema_file = args.save_schema.as_ref().map(|path| context.create(path)).transpose()?;
    let task = Task::new(args, &setup, format);
    let outcome = task.compare(strings, &context.progress("comparing").callback())?;
    note_pitfalls(&setup, strings, context);
    if let Some(file) = schema_file {
        save_schema(&setup, &outcome.comparison.schema, file)?;
    }
    if format == Format::Plain {
        return describe(output, &outcome, strings, &setup, args.full);
    }
    let mut table = Table::new(output, format, task.columns());
    table.row(&task.cells(&outcome, strings))?;
    table.finish()
}

fn run_pairs(
    args: &CompareArgs,
    path: &Path,
    mut setup: Setup,
    format: Format,
    context: &Context,
) -> Result<()> {
    let columns = args.columns.as_ref().map(|names| names.each_ref().map(String::as_str));
    let StringPairs { source, pairs, .. } = read_pairs(path, columns, &mut setup, &context.input)?;
    let task = Task::new(args, &setup, format);
    let mut table = Table::new(context.output()?, format, task.columns());
    let cells = |(line, [left, right]): &(usize, [Vec<Symbol>; 2])| {
        let outcome = task.compare([left, right], &unwatched);
        let outcome = outcome.with_context(|| format!("{source}, line {line}"))?;
        anyhow::Ok(task.cells(&outcome, [left, right]))
    };
    let (bar, mut done) = (context.progress("comparing"), 0);
    for batch in pairs.chunks(BATCH * rayon::current_num_threads()) {
        for row in batch.par_iter().map(cells).collect::<Vec<_>>() {
            table.row(&row?)?;
        }
        done += batch.len() as u64;
        bar.callback()(done, pairs.len() as u64);
    }
    table.finish()
}

/// What is asked of each pair.
struct Task<'a> {
    fields: Fields<'a>,
    job: Job,
    shuffles: Option<usize>,
}

struct Outcome {
    comparison: Comparison,
    significance: Option<Significance>,
}

impl<'a> Task<'a> {
    fn new(args: &CompareArgs, setup: &'a Setup, format: Format) -> Self {
        Self {
            fields: Fields { setup, format },
            job: setup.job(),
            shuffles: args.significance.then_some(args.shuffles.get()),
        }
    }

    fn compare(&self, [left, right]: [&[Symbol]; 2], progress: Progress) -> Result<Outcome> {
        let Job { metric, options, .. } = &self.job;
        let test =
            |shuffles| significance_watched(metric, left, right, shuffles, options, progress);
        let significance = self.shuffles.map(test).transpose()?;
        Ok(Outcome { comparison: self.job.compare(left, right, progress)?, significance })
    }

    fn columns(&self) -> &[&str] {
        &COLUMNS[..COLUMNS.len() - if self.shuffles.is_some() { 0 } else { 2 }]
    }

    fn cells(&self, outcome: &Outcome, strings: [&[Symbol]; 2]) -> Vec<Cell<'static>> {
        let (fields, found) = (self.fields, &outcome.comparison);
        let mut cells = vec![
            fields.distance(found.distance),
            found.normalized.into(),
            found.optimal.into(),
            fields.distance(found.lower_bound),
            fields.schema(&found.schema),
            found.alignment.as_ref().map(|alignment| fields.alignment(alignment, strings)).into(),
        ];
        cells.extend(
            outcome.significance.iter().flat_map(|it| [it.chance, it.p_value].map(Cell::from)),
        );
        cells
    }
}

fn describe(
    mut output: Output,
    outcome: &Outcome,
    strings: [&[Symbol]; 2],
    setup: &Setup,
    is_full: bool,
) -> Result<()> {
    let found = &outcome.comparison;
    let certainty = show::certainty(setup, found.optimal, found.lower_bound);
    show::fact(
        &mut output,
        "distance",
        &[format!("{}, {certainty}", show::number(found.distance))],
    )?;
    show::fact(&mut output, "normalized", &[show::number(found.normalized)])?;
    if let Some(Significance { chance, p_value, shuffles, .. }) = outcome.significance {
        let verdict = if p_value <= 0.05 { "closer than chance" } else { "no sign of a relation" };
        let fact = format!(
            "{chance:.1}, over {shuffles} shuffles; p = {}: {verdict}",
            show::number(p_value)
        );
        show::fact(&mut output, "by chance", &[fact])?;
    }
    let mut blocks = show::blocks(&found.schema, setup);
    if !is_full && blocks.len() > MOST_BLOCKS {
        let more = blocks.drain(MOST_BLOCKS..).count();
        blocks.push(format!("and {more} more, which --full shows"));
    }
    show::fact(&mut output, "schema", &blocks)?;
    if let Some(alignment) = &found.alignment {
        show::alignment(&mut output, alignment, strings, setup, is_full)?;
    }
    output.finish()
}
