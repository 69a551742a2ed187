//! `strings find`: where a pattern occurs in files, up to renaming.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use pstring_core::{FindOptions, LineEnds, Side};
use termdist_analysis::{Finder, Hit, read_texts};
use termdist_io::{Text, fasta};

use super::fields::Fields;
use super::operand;
use crate::context::Context;
use crate::flags::named;
use crate::input::strings::SchemaArgs;
use crate::output::{Cell, Format};

const COLUMNS: [&str; 8] =
    ["line", "column", "end_line", "start", "end", "distance", "text", "schema"];

#[derive(Args)]
pub struct FindArgs {
    /// What to look for. It is the left string, and the text is the right one
    pattern: String,
    /// Text, FASTA or a folder of them; or - for standard input
    #[arg(value_name = "FILE", required = true)]
    texts: Vec<PathBuf>,
    /// Read PATTERN from the file of that name
    #[arg(long)]
    files: bool,
    /// The largest distance of an occurrence
    #[arg(short = 'k', long, value_name = "K", default_value_t = FindOptions::<u32>::default().max_errors)]
    max_errors: usize,
    /// What a line end is read as: one space with the white space around it, nothing, or a symbol
    /// of its own [default: space, or skip if the text has no spaces]
    #[arg(long, value_name = "AS", conflicts_with = "code", value_parser = named(LineEnds::NAMED))]
    line_ends: Option<LineEnds>,
    #[command(flatten)]
    schema: SchemaArgs,
}

pub fn run(args: &FindArgs, context: &Context) -> Result<()> {
    let mut setup = args.schema.setup(context)?;
    let pattern = operand::read(&args.pattern, args.files, Side::Left, &mut setup, context)?;
    let has_files = args.texts.len() > 1 || args.texts[0].is_dir();
    let files = args.texts.iter().flat_map(|path| context.input.files(path)).flatten();
    let has_records = files.into_iter().any(fasta::has_extension);
    let origin = [has_files.then_some("file"), has_records.then_some("record")];
    let columns: Vec<_> = origin.into_iter().flatten().chain(COLUMNS).collect();
    let (format, mut table) = (context.format(Format::TABLES)?, context.table(&columns)?);
    let mut finder = Finder::new(setup.clone(), args.max_errors).with_line_ends(args.line_ends);
    let mut has_hits = false;
    let mut search_file = |path: &Path, text: Text| {
        let bar = context.progress("searching");
        let found = finder.search(&pattern, path, &text, &context.input, &bar.callback())?;
        drop(bar);
        let fields = Fields { setup: finder.setup(), format };
        for findings in &found {
            let file = has_files.then(|| Cell::from(text.name.as_str()));
            let record = has_records.then(|| findings.record.as_deref().into());
            for Hit { first, last, distance, text, schema, .. } in findings.hits(fields.setup) {
                let mut cells = Vec::from_iter(file.iter().chain(&record).cloned());
                let numbers =
                    [first.line, first.column, last.line, first.position, last.position, distance];
                cells.extend(numbers.map(Cell::from));
                cells.extend([text.into(), fields.schema(&schema)]);
                table.row(&cells)?;
                has_hits = true;
            }
        }
        anyhow::Ok(())
    };
    for path in &args.texts {
        read_texts(path, &setup, &context.input, &mut search_file)?;
    }
    table.finish()?;
    finder.finish()?;
    if !has_hits {
        context.note(format!("the pattern does not occur with --max-errors {}", args.max_errors));
    }
    Ok(())
}
