//! A collection of records in any format, and the options that compare them.

mod clauses;
mod distance;
mod documents;
mod folder;
mod loader;
mod pair;
mod syntax;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use termdist_core::{Collection, Error, Metric, Options, Records};

use super::names::Names;
use crate::context::Context;
use crate::input::table::same_name;
use crate::output::Cell;
pub use distance::DecimalMark;
use distance::DistanceArgs;
use loader::Loader;
pub use pair::PairArgs;
use syntax::Syntax;

/// How many fields get a note about a likely slip among their values.
const MOST_REMARKS: usize = 5;

#[derive(Args)]
pub struct RecordsArgs {
    /// JSON, JSON Lines, XML, CSV, TSV, Prolog or plain terms; a folder of such files; or - for
    /// standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    pub distance: DistanceArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading records")]
struct ReadingArgs {
    /// The file's format [default: by its extension, or else by how it starts]
    #[arg(long, visible_alias = "syntax")]
    format: Option<Syntax>,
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
}

/// The records, and after them any queries.
pub struct Loaded {
    /// What messages call the collection.
    pub source: String,
    pub records: Records,
    pub options: Options,
    /// Empty without `--label`.
    pub labels: Vec<Option<String>>,
    names: Names,
    save_profile: Option<PathBuf>,
}

impl RecordsArgs {
    pub fn load(&self, query: Option<&Path>, context: &Context) -> Result<Loaded> {
        let mut loader = Loader::new(&self.reading, context);
        loader.read(&self.file)?;
        loader.check_labels()?;
        loader.names.end_records();
        let source = loader.file.clone();
        if let Some(query) = query {
            loader.records.begin_queries();
            loader.read(query)?;
        }
        let mut options =
            self.distance.options(|path| loader.column_name(path), loader.notation, context)?;
        // These are out of the distance already, so a rule for one is no misspelling.
        let set_aside = [&self.reading.id, &self.reading.label];
        options.fields.retain(|rule| {
            !set_aside.into_iter().flatten().any(|field| same_name(field, rule.path()))
        });
        let Loader { records, labels, names, .. } = loader;
        Ok(Loaded {
            source,
            records,
            options,
            labels,
            names,
            save_profile: self.distance.save_profile.clone(),
        })
    }
}

impl ReadingArgs {
    /// Refuses the options that would have no effect on a file of this format.
    fn check_fit(&self, syntax: Syntax, file: &str) -> Result<()> {
        let is_nested = matches!(syntax, Syntax::Json | Syntax::Jsonl | Syntax::Xml);
        let is_facts = matches!(syntax, Syntax::Prolog | Syntax::Plain);
        ensure!(
            is_nested || self.records.is_none(),
            "--records is for XML and JSON, and {file} is read as {syntax}"
        );
        ensure!(
            is_facts || self.group_by.is_none(),
            "--group-by is for Prolog facts, and {file} is read as {syntax}"
        );
        Ok(())
    }
}

impl Loaded {
    /// What results call a record or a query.
    pub fn name(&self, index: usize) -> Cell<'_> {
        self.names.get(index)
    }

    /// The record that has this id or number.
    pub fn find(&self, name: &str) -> Result<usize> {
        self.names.find(name)
    }

    /// The collection, for a command that needs each distance as one number.
    pub fn prepare(&self, context: &Context) -> Result<Collection> {
        ensure!(
            self.options.metric != Metric::Ramon,
            "--metric ramon gives a pair of numbers, which only `terms compare` and `terms explain` can show"
        );
        self.prepare_any_metric(context)
    }

    pub fn prepare_any_metric(&self, context: &Context) -> Result<Collection> {
        let collection = self.records.prepare(&self.options).map_err(|error| match error {
            Error::AmbiguousNumber { .. } => anyhow!("{error}: --decimal point or --decimal comma"),
            error => error.into(),
        })?;
        if let [path, ..] = collection.unmatched_rules()[..] {
            bail!("no field has the path `{path}`; `termdist terms fields` lists the paths");
        }
        let remarks = collection
            .fields()
            .iter()
            .filter_map(|field| Some((&field.path, field.remark.as_ref()?)));
        for (path, remark) in remarks.take(MOST_REMARKS) {
            context.note(format!("in field `{path}`, {remark}"));
        }
        if let Some(path) = &self.save_profile {
            let mut file = context.create(path)?;
            writeln!(file, "{}", serde_json::to_string_pretty(collection.profile())?)?;
            file.finish()?;
        }
        Ok(collection)
    }
}
