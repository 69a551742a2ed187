//! Tables from files of records in any format.

use std::path::Path;

use termdist_core::load::{Input, LoadOptions, Loaded, Loader};
use termdist_core::{Value, read};
use termdist_io::same_name;

use super::{LinkOptions, Table};

impl Table {
    /// The records of a file, a folder or `-`. The [`Loaded`] holds their names.
    ///
    /// # Errors
    /// If the file cannot be read as records.
    pub fn load(
        path: impl AsRef<Path>,
        options: &LoadOptions,
        input: &Input,
    ) -> Result<(Table, Loaded), read::Error> {
        load(options, input, false, |loader| loader.read(path))
    }

    /// [`load`](Self::load), which also keeps the file's text as [`Loaded::original`], so that some
    /// of its records can be written back.
    pub fn load_with_original(
        path: impl AsRef<Path>,
        options: &LoadOptions,
        input: &Input,
    ) -> Result<(Table, Loaded), read::Error> {
        load(options, input, true, |loader| loader.read(path))
    }

    /// [`load`](Self::load) for the records that `add` gives a loader, from anywhere.
    pub fn load_with(
        options: &LoadOptions,
        input: &Input,
        add: impl FnOnce(&mut Loader) -> Result<(), read::Error>,
    ) -> Result<(Table, Loaded), read::Error> {
        load(options, input, false, add)
    }
}

impl LinkOptions {
    /// Drops the rules for the id and the label. Those fields are out already, and such a rule
    /// would be taken for a misspelling.
    #[must_use]
    pub fn except(mut self, reading: &LoadOptions) -> Self {
        let set_aside = || reading.id.iter().chain(&reading.label);
        self.fields.retain(|rule| !set_aside().any(|field| same_name(field, rule.path())));
        self
    }
}

fn load(
    options: &LoadOptions,
    input: &Input,
    keeps_original: bool,
    add: impl FnOnce(&mut Loader) -> Result<(), read::Error>,
) -> Result<(Table, Loaded), read::Error> {
    let mut table = Table::new();
    let mut push = |record: &Value| table.push(record);
    let loader = Loader::new(options, input).with_visitor(&mut push);
    let mut loader = if keeps_original { loader.with_original() } else { loader };
    add(&mut loader)?;
    let loaded = loader.finish()?;
    Ok((table, loaded))
}
