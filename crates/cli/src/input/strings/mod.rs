//! Collections of strings, and the options that compare strings.

mod reading;
mod rules;
mod setup;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use pstring_core::{Sequence, Setup, Side};

use crate::context::Context;
use crate::output::Cell;
pub use reading::{Entry, File, ReadingArgs, trim_stray_spaces};
pub use setup::{SchemaArgs, note_pitfalls, save_schema};
use termdist_io::Names;

#[derive(Args)]
pub struct StringsArgs {
    /// One string a line, FASTA, CSV or TSV; or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
    /// The column, or the field of a FASTA header, that holds each string's class
    #[arg(long, value_name = "FIELD")]
    label: Option<String>,
    #[command(flatten)]
    schema: SchemaArgs,
}

/// The collection's strings, and after them any queries.
pub struct Loaded {
    /// What messages call the collection.
    pub source: String,
    pub sequences: Vec<Sequence>,
    /// How many of the sequences are not queries.
    pub count: usize,
    pub setup: Setup,
    /// Empty without `--label`.
    pub labels: Vec<Option<String>>,
    names: Names,
}

impl StringsArgs {
    pub fn load(&self, query: Option<&Path>, context: &Context) -> Result<Loaded> {
        let mut setup = self.schema.setup(context)?;
        setup.check_collection(query.is_some())?;
        let read =
            |path, is_query| self.reading.read(path, self.label.as_deref(), is_query, context);
        let collection = read(&self.file, false)?;
        let queries = query.map(|path| read(path, true)).transpose()?;
        let mut names = Names::default();
        collection.name_into(&mut names)?;
        names.begin_queries();
        queries.iter().try_for_each(|queries| queries.name_into(&mut names))?;

        let files = || [&collection].into_iter().chain(&queries);
        let mut strings = collection.encode(&mut setup, Side::Right);
        strings.extend(queries.iter().flat_map(|queries| queries.encode(&mut setup, Side::Left)));
        note_pitfalls(&setup, strings.iter().map(Vec::as_slice), context);
        let labels = files().flat_map(|file| &file.entries).map(|entry| entry.label.clone());
        Ok(Loaded {
            sequences: strings.into_iter().map(|string| Sequence::new(&string)).collect(),
            count: collection.entries.len(),
            setup,
            labels: if self.label.is_some() { labels.collect() } else { Vec::new() },
            source: collection.name.clone(),
            names,
        })
    }
}

impl Loaded {
    /// What results call a string or a query.
    pub fn name(&self, index: usize) -> Cell<'_> {
        self.names.get(index).into()
    }
}
