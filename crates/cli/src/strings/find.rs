//! `strings find`: where a pattern occurs in files, up to renaming.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use pstring_core::{FindOptions, LineEnds, Options, Passage, Setup, Side, find_watched};
use termdist_analysis::read_texts;
use termdist_io::{Text, fasta};

use super::fields::Fields;
use super::operand;
use crate::context::Context;
use crate::flags::named;
use crate::input::strings::{SchemaArgs, note_pitfalls};
use crate::output::{Cell, Format, Table};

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
    let (format, table) = (context.format(Format::TABLES)?, context.table(&columns)?);
    let fresh = setup.clone();
    let mut finder =
        Finder { args, context, setup, pattern, format, table, found: 0, complete_up_to: None };
    let mut search_file = |path: &Path, text: Text| {
        // The keywords of one file's language are not the next file's.
        finder.setup = fresh.clone();
        finder.setup.expect_file(Side::Right, path, &text.text);
        let origin = |record: Option<&str>| {
            let file = has_files.then(|| text.name.clone().into());
            Vec::from_iter(
                file.into_iter().chain(has_records.then(|| record.map(str::to_owned).into())),
            )
        };
        if fasta::has_extension(path) {
            for record in fasta::records(&text)? {
                finder.search(&record.lines, None, &origin(record.field("id")))?;
            }
        } else {
            let lines: Vec<_> = text.lines().collect();
            let ends = args.line_ends.unwrap_or_else(|| LineEnds::suiting(&lines));
            finder.search(&lines, Some(ends), &origin(None))?;
        }
        anyhow::Ok(())
    };
    for path in &args.texts {
        read_texts(path, &fresh, &context.input, &mut search_file)?;
    }
    finder.finish()
}

struct Finder<'a> {
    args: &'a FindArgs,
    context: &'a Context,
    setup: Setup,
    pattern: String,
    format: Format,
    table: Table,
    found: usize,
    /// `None` before the first search.
    complete_up_to: Option<usize>,
}

impl Finder<'_> {
    /// Writes the occurrences in these lines, each after the cells of `origin`.
    fn search(
        &mut self,
        lines: &[(usize, &str)],
        ends: Option<LineEnds>,
        origin: &[Cell],
    ) -> Result<()> {
        let pattern_lines: Vec<_> = self.pattern.split('\n').enumerate().collect();
        let pattern = Passage::new(&pattern_lines, ends, &mut self.setup, Side::Left).symbols;
        let text = Passage::new(lines, ends, &mut self.setup, Side::Right);
        let Options { rules, effort, .. } = self.setup.options();
        let options = FindOptions { rules, effort, max_errors: self.args.max_errors };
        let bar = self.context.progress("searching");
        let found =
            find_watched(self.setup.metric(), &pattern, &text.symbols, &options, &bar.callback())?;
        drop(bar);
        if self.complete_up_to.is_none() {
            note_pitfalls(&self.setup, [&pattern[..]], self.context);
        }
        self.complete_up_to =
            Some(found.complete_up_to.min(self.complete_up_to.unwrap_or(usize::MAX)));
        let fields = Fields { setup: &self.setup, format: self.format };
        for occurrence in found.iter() {
            let (first, last) =
                (text.place(occurrence.span.start), text.place(occurrence.span.end - 1));
            let numbers = [
                first.line,
                first.column,
                last.line,
                first.position,
                last.position,
                occurrence.distance,
            ];
            let mut cells = origin.to_vec();
            cells.extend(numbers.map(Cell::from));
            cells.push(self.setup.text(Side::Right, &text.symbols[occurrence.span]).into());
            cells.push(fields.schema(self.setup.given().unwrap_or(&occurrence.schema)));
            self.table.row(&cells)?;
            self.found += 1;
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        let max_errors = self.args.max_errors;
        self.table.finish()?;
        if let Some(reached) = self.complete_up_to.filter(|reached| *reached < max_errors) {
            // An error and not a note, so that neither --quiet nor a script can overlook it.
            bail!(
                "the search is complete only up to --max-errors {reached}, so occurrences with \
                 more errors may be missing; allow fewer errors, or raise --effort"
            );
        }
        if self.found == 0 {
            self.context.note(format!("the pattern does not occur with --max-errors {max_errors}"));
        }
        Ok(())
    }
}
