//! `link` and `dedupe`.

mod files;
mod reasons;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use termdist_analysis::link::{LinkOptions, Table, dedupe_watched, link_watched};
use termdist_core::FieldRule;
use termdist_core::load::{self, LoadOptions};

use crate::context::Context;
use crate::input::records::{ReadingArgs, assignment};
use crate::output::{self, Cell, Format};
use crate::report;
use files::{Joined, Kept};

#[derive(Args)]
pub struct LinkArgs {
    /// Records in any format, or - for standard input
    a: PathBuf,
    /// The records to match them with. Their fields may be named and split differently
    b: PathBuf,
    /// Let a record match several [default: one at most]
    #[arg(long)]
    many: bool,
    /// Also write the fields of each matched pair side by side, as CSV, TSV or JSON
    #[arg(long, value_name = "FILE")]
    joined: Option<PathBuf>,
    /// The field that names B's records, if it is not that of --id
    #[arg(long, value_name = "FIELD")]
    right_id: Option<String>,
    #[command(flatten)]
    matching: MatchingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Args)]
pub struct DedupeArgs {
    /// Records in any format, or - for standard input
    file: PathBuf,
    /// Also write the file with only the fullest record of each group, in its own format
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    matching: MatchingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Args)]
struct MatchingArgs {
    /// The least score of a match, from 0 to 1 [default: 0.5, which is even odds]
    #[arg(long, value_name = "S", value_parser = parse_score, allow_negative_numbers = true)]
    min_score: Option<f64>,
    /// Add the values that agree and that disagree, with their evidence in bits
    #[arg(long)]
    explain: bool,
    /// Leave a field out. A path is dotted, with * and @attribute
    #[arg(long, value_name = "PATH")]
    ignore: Vec<String>,
    /// Multiply a field's evidence, for and against
    #[arg(long, value_name = "PATH=W", value_parser = assignment::<f64>)]
    weight: Vec<(String, f64)>,
}

fn parse_score(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|score| (0.0..=1.0).contains(score))
        .ok_or("write a number from 0 to 1")
}

impl MatchingArgs {
    fn options(&self, reading: &LoadOptions) -> LinkOptions {
        let weights = self.weight.iter().map(|(path, weight)| FieldRule::weight(path, *weight));
        let rules = weights.chain(self.ignore.iter().map(FieldRule::ignore));
        let options = LinkOptions { min_score: self.min_score, ..LinkOptions::default() };
        options.with_fields(rules).except(reading)
    }

    fn columns<'a>(&self, plain: &[&'a str], explained: &[&'a str]) -> Vec<&'a str> {
        if self.explain { [plain, explained, &reasons::COLUMNS].concat() } else { plain.to_vec() }
    }
}

pub fn link(args: &LinkArgs, context: &Context) -> Result<()> {
    let format = context.format(&Format::tables_and(Format::Html))?;
    let output = context.output()?;
    let joined = args.joined.as_deref().map(|path| Joined::create(path, context)).transpose()?;
    let reading = args.reading.options();
    let right_reading =
        LoadOptions { id: args.right_id.clone().or(reading.id.clone()), ..reading.clone() };
    let (reading, right_reading) = (suited(reading, &args.a), suited(right_reading, &args.b));
    let (left, left_file) = Table::load(&args.a, &reading, &context.input)?;
    let (right, right_file) = Table::load(&args.b, &right_reading, &context.input)?;
    let options = args.matching.options(&reading).except(&right_reading).with_many(args.many);
    let links = link_watched(&left, &right, &options, &context.progress("linking").callback())?;

    let names = [&left_file.names, &right_file.names];
    if let Some(joined) = joined {
        joined.write(&links.matches, [&left, &right], names)?;
    }
    let say_notes =
        || [&links.summary].into_iter().chain(&links.notes).for_each(|note| context.note(note));
    if format == Format::Html {
        say_notes();
        return report::links::write_links(&links, [&left_file, &right_file], output, context);
    }
    let columns = args.matching.columns(&["left", "right", "score"], &[]);
    let mut output = output::Table::new(output, format, &columns);
    for pair in &links.matches {
        let mut row = Vec::from(files::named(pair, names));
        if args.matching.explain {
            row.extend(reasons::cells(&links.explain(pair.left, pair.right), format));
        }
        output.row(&row)?;
    }
    output.finish()?;
    say_notes();
    Ok(())
}

/// `--records` is meant for the other file, if this one is a table.
fn suited(reading: LoadOptions, path: &Path) -> LoadOptions {
    let is_table = load::Format::of_name(path).is_some_and(load::Format::is_table);
    LoadOptions { records: reading.records.clone().filter(|_| !is_table), ..reading }
}

pub fn dedupe(args: &DedupeArgs, context: &Context) -> Result<()> {
    let format = context.format(&Format::tables_and(Format::Html))?;
    let output = context.output()?;
    let reading = args.reading.options();
    let (table, file) = match args.keep {
        Some(_) => Table::load_with_original(&args.file, &reading, &context.input)?,
        None => Table::load(&args.file, &reading, &context.input)?,
    };
    let kept = args.keep.as_deref().map(|path| Kept::create(path, &file, context)).transpose()?;
    let options = args.matching.options(&reading);
    let found = dedupe_watched(&table, &options, &context.progress("comparing").callback())?;

    if let Some(kept) = kept {
        kept.write(&found.members, &table, &reading)?;
    }
    let say_notes =
        || [&found.summary].into_iter().chain(&found.notes).for_each(|note| context.note(note));
    if format == Format::Html {
        say_notes();
        return report::links::write_duplicates(&found, &file, output, context);
    }
    let columns = args.matching.columns(&["record", "group", "score"], &["partner"]);
    let mut output = output::Table::new(output, format, &columns);
    for (record, member) in found.members.iter().enumerate() {
        let mut row: Vec<Cell> =
            vec![file.names.get(record).into(), (member.group + 1).into(), member.score.into()];
        if args.matching.explain {
            let reasons = member.partner.map(|partner| found.explain(record, partner));
            row.push(member.partner.map(|partner| file.names.get(partner)).into());
            row.extend(reasons::cells(&reasons.unwrap_or_default(), format));
        }
        output.row(&row)?;
    }
    output.finish()?;
    say_notes();
    Ok(())
}
