//! The flags that name records, and say how to read and compare them.

mod distance;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use termdist_core::load::{self, Format, LoadOptions, Loaded, Operand};
use termdist_io::is_dash;

use crate::context::Context;
use crate::flags::{LabelArgs, named};
pub use distance::{DistanceArgs, assignment};

#[derive(Args)]
pub struct RecordsArgs {
    /// JSON, JSON Lines, XML, CSV, TSV, Excel, Parquet, Prolog or plain terms; a folder of such
    /// files; or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    pub distance: DistanceArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading records")]
pub struct ReadingArgs {
    /// The file's format [default: by its extension, or else by how it starts]
    #[arg(long, visible_alias = "syntax", value_parser = named(Format::NAMED))]
    format: Option<Format>,
    /// The records' tag in XML, or their dotted path in JSON, which ends in * for the values of an
    /// object [default: the root's children]
    #[arg(long, value_name = "TAG")]
    records: Option<String>,
    /// Gather the Prolog facts that share argument N into one record
    #[arg(long, value_name = "N")]
    group_by: Option<NonZeroUsize>,
    /// The field that names each record in results. It stays out of the distance
    #[arg(long, value_name = "FIELD")]
    id: Option<String>,
    /// The field that holds each record's class, or predicates such as pos,neg. It stays out of the
    /// distance
    #[arg(long, value_name = "FIELD")]
    label: Option<String>,
    #[command(flatten)]
    labels: LabelArgs,
}

#[derive(Args)]
pub struct PairArgs {
    /// A term such as 'car(Ford, [E3], X)', or a JSON or XML document; - for standard input
    #[arg(allow_negative_numbers = true)]
    a: String,
    /// The one to compare it with
    #[arg(allow_negative_numbers = true)]
    b: String,
    /// Take A and B as the paths of files
    #[arg(long)]
    files: bool,
    /// The format of A and B [default: by the extension, or else by how they start]
    #[arg(long, visible_alias = "syntax", value_parser = named(Format::NAMED))]
    format: Option<Format>,
    #[command(flatten)]
    pub distance: DistanceArgs,
}

impl ReadingArgs {
    pub fn options(&self) -> LoadOptions {
        LoadOptions {
            format: self.format,
            records: self.records.clone(),
            group_by: self.group_by,
            id: self.id.clone(),
            label: self.label.clone(),
            labels: self.labels.options(),
        }
    }
}

impl RecordsArgs {
    pub fn load(&self, query: Option<&Path>, context: &Context) -> Result<Loaded> {
        Ok(load::records(&self.file, query, &self.reading.options(), &context.input)?)
    }
}

impl PairArgs {
    pub fn load(&self, context: &Context) -> Result<Loaded> {
        let given = [&self.a, &self.b];
        if !self.files && given.iter().all(|text| Path::new(text).is_file()) {
            context.note("A and B are compared as text; --files compares the files of those names");
        }
        let operands = given.map(|text| match Path::new(text) {
            path if self.files || is_dash(path) => Operand::File(path),
            _ => Operand::Text(text),
        });
        let options = LoadOptions { format: self.format, ..LoadOptions::default() };
        Ok(load::pair(operands, &options, &context.input)?)
    }
}
