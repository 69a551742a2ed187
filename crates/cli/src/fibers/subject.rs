//! The fibres of several files, as one list.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use termdist_signals::fibers::{Fiber, Tractogram};

use crate::context::Context;

pub struct Subject {
    /// Each with its name as it was given.
    pub files: Vec<(String, Tractogram)>,
    pub fibers: Vec<Fiber>,
}

impl Subject {
    pub fn read(paths: &[PathBuf], context: &Context) -> Result<Self> {
        let mut subject = Self { files: Vec::new(), fibers: Vec::new() };
        for path in paths {
            let (file, fibers) = read_file(path, context)?;
            subject.files.push((path.display().to_string(), file));
            subject.fibers.extend(fibers);
        }
        ensure!(!subject.fibers.is_empty(), "the files hold no fibres");
        Ok(subject)
    }

    /// For each fibre, its file and its place in that file.
    pub fn origins(&self) -> impl Iterator<Item = (usize, usize)> {
        let files = self.files.iter().enumerate();
        files.flat_map(|(file, (_, fibers))| (0..fibers.len()).map(move |fiber| (file, fiber)))
    }
}

pub fn read_file(path: &Path, context: &Context) -> Result<(Tractogram, Vec<Fiber>)> {
    let source = context.input.open(path)?;
    let name = source.name.clone();
    let file = Tractogram::read(source.into_bytes()?).context(name.clone())?;
    let fibers = file.fibers().context(name)?;
    Ok((file, fibers))
}
