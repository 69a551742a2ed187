//! Strings as the input of the collection commands.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use termdist_analysis::{Items, StringLoader};

use super::Input;
use crate::context::Context;
use crate::flags::LabelArgs;
use crate::input::strings::{ProofArgs, ReadingArgs, SchemaArgs};

#[derive(Args)]
pub struct StringsInput {
    /// One string a line, FASTA, a table, or a folder with a string in each file; or - for
    /// standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
    /// The column, or the field of a FASTA header, that holds each string's class. For a folder's
    /// files: folder
    #[arg(long, value_name = "FIELD")]
    label: Option<String>,
    #[command(flatten)]
    labels: LabelArgs,
    #[command(flatten)]
    schema: SchemaArgs,
    /// Search every pair for its best schema, and not only those that look related
    #[arg(long)]
    exhaustive: bool,
    #[command(flatten)]
    proof: ProofArgs,
}

impl Input for StringsInput {
    fn load_items(&self, query: Option<&Path>, context: &Context) -> Result<Box<dyn Items>> {
        let setup = self.proof.add_to(self.schema.setup(context)?);
        let (label, label_options) = (self.label.clone(), self.labels.options());
        let loader = StringLoader { label, label_options, ..self.reading.loader() };
        let mut collection = loader.collection(&self.file, query, setup, &context.input)?;
        collection.space = collection.space.with_exhaustive(self.exhaustive);
        Ok(Box::new(collection))
    }
}
