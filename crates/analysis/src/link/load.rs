//! Tables from files of records in any format.

use std::path::Path;

use termdist_core::load::{Input, LoadOptions, Loaded, Loader};
use termdist_core::{Value, read};

use super::Table;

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
        load(path.as_ref(), options, input, false)
    }

    /// [`load`](Self::load), which also keeps the file's text as [`Loaded::original`], so that some
    /// of its records can be written back.
    pub fn load_with_original(
        path: impl AsRef<Path>,
        options: &LoadOptions,
        input: &Input,
    ) -> Result<(Table, Loaded), read::Error> {
        load(path.as_ref(), options, input, true)
    }
}

fn load(
    path: &Path,
    options: &LoadOptions,
    input: &Input,
    keeps_original: bool,
) -> Result<(Table, Loaded), read::Error> {
    let mut table = Table::new();
    let mut push = |record: &Value| table.push(record);
    let loader = Loader::new(options, input).with_visitor(&mut push);
    let mut loader = if keeps_original { loader.with_original() } else { loader };
    loader.read(path)?;
    let loaded = loader.finish()?;
    Ok((table, loaded))
}
