//! The flags that every command takes, and parsers that several flags share.

use std::error::Error;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use termdist_io::table::{Header, Separator, TableOptions};
use termdist_io::{Encoding, LabelOptions};

#[derive(Args)]
#[command(next_help_heading = "Every command")]
pub struct Globals {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the result to a file, in the format that its extension names
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The encoding of input files, such as windows-1252 [default: UTF-8, or what a byte-order mark
    /// or an XML declaration says]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// How many threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroU16>,
    /// Print no notes and no progress bars
    #[arg(short, long, global = true)]
    pub quiet: bool,
    #[command(flatten)]
    pub tables: TableArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading tables")]
pub struct TableArgs {
    /// The line that names the columns, or none [default: by the first rows]
    #[arg(long, global = true, value_name = "LINE")]
    header: Option<Header>,
    /// The character between cells, or tab [default: by the first rows]
    #[arg(long, global = true, value_name = "CHAR")]
    separator: Option<Separator>,
    /// Keep a last row of totals, and comments among the rows
    #[arg(long, global = true)]
    all_rows: bool,
    /// A workbook's sheet, by name or number [default: the first]
    #[arg(long, global = true, value_name = "NAME")]
    sheet: Option<String>,
}

impl TableArgs {
    pub fn options(&self) -> TableOptions {
        let Self { header, separator, all_rows, .. } = *self;
        TableOptions { header, separator, all_rows, sheet: self.sheet.clone() }
    }
}

#[derive(Args)]
pub struct LabelArgs {
    /// Read the labels NA, N/A and ? as classes, and not as missing
    #[arg(long)]
    keep_na: bool,
    /// Join labels that differ only in letter case
    #[arg(long)]
    fold_labels: bool,
}

impl LabelArgs {
    pub fn options(&self) -> LabelOptions {
        LabelOptions { keep_na: self.keep_na, fold_case: self.fold_labels }
    }
}

/// A parser for one of a library's named choices, which help and completions list.
pub fn choice<T, const N: usize>(names: [&'static str; N]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// The same for choices that come as a table of names and values.
pub fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value =
        move |name: String| choices.iter().find(|it| it.0 == name).map(|it| it.1).ok_or(name);
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(value)
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    termdist_io::encoding(name)
        .ok_or("use a name such as utf-8, utf-16le, windows-1252, latin1 or shift_jis")
}

fn threads(text: &str) -> Result<NonZeroU16, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZeroU16| count.get() <= 1024);
    count.ok_or("use a number from 1 to 1024")
}
