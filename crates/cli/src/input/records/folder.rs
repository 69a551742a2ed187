//! A folder of files as one collection.

use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result};

use super::Syntax;
use super::loader::Loader;
use crate::input::extension;

impl Loader<'_> {
    /// Reads the files at any depth in the order of their paths, but for hidden ones and DTDs.
    pub(super) fn read_folder(&mut self, folder: &Path) -> Result<()> {
        let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = folders.pop() {
            let unreadable = || format!("cannot read {}", folder.display());
            for entry in fs::read_dir(&folder).with_context(unreadable)? {
                let entry = entry.with_context(unreadable)?;
                if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    let is_folder = entry.file_type().with_context(unreadable)?.is_dir();
                    if is_folder { &mut folders } else { &mut files }.push(entry.path());
                }
            }
        }
        files.retain(|file| extension(file) != "dtd");
        files.sort();
        let (known, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| {
            file.is_file() && self.args.format.or(Syntax::of_name(file)).is_some()
        });
        if let Some(first) = others.first() {
            let (count, first) = (others.len(), first.display());
            self.context.note(format!(
                "skipped files of no known format: {count}, the first {first}; --format reads them"
            ));
        }
        let mut empty = Vec::new();
        for file in known {
            let parts = file.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy());
            self.name_in_folder = Some(parts.collect::<Vec<_>>().join("/"));
            let before = self.names.len();
            self.read_file(file)?;
            if self.names.len() == before {
                empty.push(file);
            }
        }
        if let Some(first) = empty.first() {
            let (count, first) = (empty.len(), first.display());
            self.context.note(format!("files that hold no record: {count}, the first {first}"));
        }
        (self.file, self.name_in_folder) = (folder.display().to_string(), None);
        Ok(())
    }
}
