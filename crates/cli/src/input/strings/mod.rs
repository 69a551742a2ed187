//! The flags that say where strings are, and how to compare them.

mod proof;
mod rules;
mod setup;

use clap::Args;
use termdist_analysis::{StringFormat, StringLoader};

use crate::flags::named;
pub use proof::ProofArgs;
pub use setup::{SchemaArgs, note_pitfalls, read_schema, save_schema};

#[derive(Args)]
#[command(next_help_heading = "Reading strings")]
pub struct ReadingArgs {
    /// The file's format [default: by its extension, or else FASTA by its look, or lines]
    #[arg(long, value_parser = named(StringFormat::NAMED))]
    format: Option<StringFormat>,
    /// The table's column that holds the strings
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The column that names each string in results. In a FASTA header: id, description, a word's
    /// number, or the key of a KEY=value
    #[arg(long, value_name = "FIELD")]
    id: Option<String>,
}

impl ReadingArgs {
    pub fn loader(&self) -> StringLoader {
        let (column, id) = (self.column.clone(), self.id.clone());
        StringLoader { format: self.format, column, id, ..StringLoader::default() }
    }
}
