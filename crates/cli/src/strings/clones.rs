//! `strings clones`: code that is equal up to renaming.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pstring_core::Block;
use pstring_core::clones::{
    CloneOptions, ClonePair, FilePair, Source, find_clones_watched, summarize_watched,
};
use pstring_core::code::Language;
use termdist_analysis::require_sources;

use crate::context::Context;
use crate::output::{Cell, Format, Table};
use crate::report::clones::Search;

const PASSAGE_COLUMNS: [&str; 10] = [
    "left_file",
    "left_line",
    "left_end_line",
    "right_file",
    "right_line",
    "right_end_line",
    "length",
    "schema",
    "left_column",
    "right_column",
];
const SUMMARY_COLUMNS: [&str; 6] =
    ["left_file", "right_file", "share", "left_share", "right_share", "length"];

#[derive(Args)]
pub struct ClonesArgs {
    /// Files and folders of source code, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The fewest tokens in a passage, or that two files of a summary have in common
    #[arg(long, value_name = "N", default_value_t = CloneOptions::default().min_length)]
    min_length: usize,
    /// Rank pairs of files by the share of their code that they have in common
    #[arg(long)]
    summary: bool,
    /// Leave out passages like any in this file or folder, such as starter code. Repeat it for more
    #[arg(long, value_name = "PATH")]
    ignore_like: Vec<PathBuf>,
    /// List every pair, even of crowds of copies, repeated lines and tables of other values
    #[arg(long)]
    exhaustive: bool,
    /// Read every text file in this language [default: by each file's extension]
    #[arg(long, value_name = "NAME")]
    language: Option<Language>,
    /// Names that match only themselves, as keywords do, with spaces between
    #[arg(long, value_name = "NAMES")]
    constants: Vec<String>,
    /// The same from a file
    #[arg(long, value_name = "FILE")]
    constants_file: Option<PathBuf>,
    /// Implied
    #[arg(long, hide = true)]
    code: bool,
}

impl ClonesArgs {
    fn sources(&self, paths: &[PathBuf], context: &Context) -> Result<Vec<Source>> {
        Ok(require_sources(paths, self.language, &context.input)?)
    }

    fn options(&self, context: &Context) -> Result<CloneOptions> {
        let file = self.constants_file.as_ref().map(|path| context.input.read_text(path));
        let file = file.transpose()?.map(|file| file.text);
        let constants = self.constants.iter().chain(&file).flat_map(|list| list.split_whitespace());
        Ok(CloneOptions::default()
            .with_min_length(self.min_length)
            .with_exhaustive(self.exhaustive)
            .with_constants(constants)
            .with_ignore_like(self.sources(&self.ignore_like, context)?))
    }
}

pub fn run(args: &ClonesArgs, context: &Context) -> Result<()> {
    let format = context.format(&Format::tables_and(Format::Html))?;
    let output = context.output()?;
    let (options, sources) = (args.options(context)?, args.sources(&args.paths, context)?);
    let page = Search { inputs: &args.paths, sources: &sources, options: &options };
    if args.summary {
        let found =
            summarize_watched(&sources, &options, &context.progress("searching").callback())?;
        context.note_all(&found.notes);
        if format == Format::Html {
            return page.write_summary(&found.pairs, output, context);
        }
        let mut table = Table::new(output, format, &SUMMARY_COLUMNS);
        found.pairs.iter().try_for_each(|pair| table.row(&summary_cells(pair, &sources)))?;
        table.finish()
    } else {
        let found =
            find_clones_watched(&sources, &options, &context.progress("searching").callback())?;
        context.note_all(&found.notes);
        if format == Format::Html {
            return page.write_passages(&found.pairs, output, context);
        }
        let mut table = Table::new(output, format, &PASSAGE_COLUMNS);
        found
            .pairs
            .iter()
            .try_for_each(|pair| table.row(&passage_cells(pair, &sources, format)))?;
        table.finish()
    }
}

fn summary_cells<'a>(pair: &FilePair, sources: &'a [Source]) -> [Cell<'a>; 6] {
    [
        sources[pair.left].name().into(),
        sources[pair.right].name().into(),
        pair.share.into(),
        pair.left_share.into(),
        pair.right_share.into(),
        pair.length.into(),
    ]
}

fn passage_cells<'a>(pair: &ClonePair, sources: &'a [Source], format: Format) -> [Cell<'a>; 10] {
    let renaming = pair.renaming(sources).into_iter();
    let schema = if format.is_json() {
        let block = |(left, right)| Block { left: vec![left], right: vec![right] };
        Cell::nested(&Vec::from_iter(renaming.map(block)))
    } else {
        Vec::from_iter(renaming.map(|(left, right)| [left, right].join(":"))).join(" ").into()
    };
    [
        sources[pair.left.file].name().into(),
        pair.left.line.into(),
        pair.left.end_line.into(),
        sources[pair.right.file].name().into(),
        pair.right.line.into(),
        pair.right.end_line.into(),
        pair.length().into(),
        schema,
        pair.left.column.into(),
        pair.right.column.into(),
    ]
}
