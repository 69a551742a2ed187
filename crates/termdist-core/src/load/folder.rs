//! A folder of files as one collection.

use std::path::{Path, PathBuf};

use termdist_io::{Result, extension};

use super::{Format, Loader};

impl Loader<'_> {
    /// Reads the files at any depth in the order of their paths, but for hidden ones and DTDs.
    pub(super) fn read_folder(&mut self, folder: &Path) -> Result<()> {
        let files = self.input.files(folder)?.into_iter().filter(|file| extension(file) != "dtd");
        let (mut unknown, mut empty) = (Vec::new(), Vec::new());
        for file in files {
            if self.options.format.or(Format::of_name(&file)).is_none() {
                unknown.push(file);
                continue;
            }
            let parts = file.iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
            self.name_in_folder = Some(parts.collect::<Vec<_>>().join("/"));
            let before = self.loaded.names.len();
            self.read_file(self.input.open(&file)?, Some(&file))?;
            if self.loaded.names.len() == before {
                empty.push(file);
            }
        }
        let note = |files: &[PathBuf], what: &str, advice: &str| {
            if let [first, ..] = files {
                let (count, first) = (files.len(), first.display());
                self.input.note(format!("{what}: {count}, the first {first}{advice}"));
            }
        };
        note(&unknown, "skipped files of no known format", "; --format reads them");
        note(&empty, "files that hold no record", "");
        (self.file, self.name_in_folder) = (folder.display().to_string(), None);
        Ok(())
    }
}
