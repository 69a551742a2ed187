//! The top of the command line. Help, completions and the man page all come from here.

use std::error::Error;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use encoding_rs::Encoding;

/// Compare things by their structure when their labels or layout differ.
#[derive(Parser)]
#[command(name = "termdist", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub globals: Globals,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compare first-order terms, and records in JSON, XML, CSV or Prolog
    #[command(subcommand)]
    Terms(crate::terms::Command),
    /// Compare strings over different alphabets, and find patterns up to renaming
    #[command(subcommand)]
    Strings(crate::strings::Command),
    /// Find the sentences of two texts that translate each other
    Align(crate::align::AlignArgs),
    /// Find sensors that follow each other, and watch them for faults
    #[command(subcommand)]
    Streams(crate::streams::Command),
    /// Sort white-matter fibres into bundles
    #[command(subcommand)]
    Fibers(crate::fibers::Command),
    /// Print a completion script for a shell
    Completions(crate::manual::CompletionsArgs),
    /// Print the man page, or write one for every command
    Man(crate::manual::ManArgs),
}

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
    pub tables: crate::input::table::TableArgs,
}

/// A parser for one of a library's named choices, which help and completions list.
pub fn choice<T, const N: usize>(names: [&'static str; N]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("use a name such as utf-8, utf-16le, windows-1252, latin1 or shift_jis")
}

fn threads(text: &str) -> Result<NonZeroU16, &'static str> {
    let count = text.parse().ok().filter(|count: &NonZeroU16| count.get() <= 1024);
    count.ok_or("use a number from 1 to 1024")
}
