//! The texts of files and folders.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pstring_core::{Setup, Side, Unit};
use termdist_io::{Error, Input, Result, Text};

use crate::read_sources;

/// Calls `visit` with a file's text, or with that of each file under a folder.
///
/// A folder's files that are not text are passed over with a note. If `setup` reads code, a folder
/// gives the files that [`read_sources`] would.
pub fn read_texts<E: From<Error>>(
    path: &Path,
    setup: &Setup,
    input: &Input,
    mut visit: impl FnMut(&Path, Text) -> Result<(), E>,
) -> Result<(), E> {
    if !path.is_dir() {
        return visit(path, input.read_text(path)?);
    } else if setup.unit(Side::Right) == Unit::Code {
        let sources = read_sources(&[path], setup.chosen_language(), input)?;
        let mut texts = sources.iter().map(|source| Text::new(source.name(), source.text()));
        return texts.try_for_each(|text| visit(&PathBuf::from(&text.name), text));
    }
    let mut skipped = Vec::new();
    for file in input.files(path)? {
        match input.read_text(&file) {
            Err(Error::Io(error)) if error.kind() == ErrorKind::InvalidData => skipped.push(error),
            text => visit(&file, text?)?,
        }
    }
    if let Some(first) = skipped.first() {
        input.note(format!("files skipped as not text: {}; the first: {first}", skipped.len()));
    }
    Ok(())
}
