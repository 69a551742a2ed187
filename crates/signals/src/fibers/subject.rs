//! The fibres of several files, as one list.

use std::path::Path;

use termdist_io::{Input, Result, require};

use super::{Fiber, Tractogram};

/// One brain's fibres, from any number of files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Subject {
    /// Each with its name as it was given.
    pub files: Vec<(String, Tractogram)>,
    /// Those of all the files, in order.
    pub fibers: Vec<Fiber>,
}

impl Subject {
    /// Reads files of any [`Format`](super::Format), gzipped or not.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>, input: &Input) -> Result<Self> {
        let mut subject = Self::default();
        for path in paths {
            let (file, fibers) = read_file(path.as_ref(), input)?;
            subject.files.push((path.as_ref().display().to_string(), file));
            subject.fibers.extend(fibers);
        }
        require!(!subject.fibers.is_empty(), "the files hold no fibres");
        Ok(subject)
    }

    /// For each fibre, its file and its place in that file.
    pub fn origins(&self) -> impl Iterator<Item = (usize, usize)> {
        let files = self.files.iter().enumerate();
        files.flat_map(|(file, (_, fibers))| (0..fibers.len()).map(move |fiber| (file, fiber)))
    }
}

pub(super) fn read_file(path: &Path, input: &Input) -> Result<(Tractogram, Vec<Fiber>)> {
    let source = input.open(path)?;
    let name = source.name.clone();
    let read = Tractogram::read(source.into_bytes()?).and_then(|file| Ok((file.fibers()?, file)));
    let (fibers, file) =
        read.map_err(|error| termdist_io::Error::Invalid(format!("{name}: {error}")))?;
    Ok((file, fibers))
}
