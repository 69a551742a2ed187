//! Labelled fibres as plain lines, to move, split and write. `bench-signals` shares this file.

use std::path::Path;

use anyhow::Result;
use termdist_signals::Input;
use termdist_signals::fibers::{Point, Subject};

pub type Line = Vec<Point>;

/// Bundles by name, in order of name.
pub type Bundles = Vec<(String, Vec<Line>)>;

pub fn lines(path: &Path) -> Result<Vec<Line>> {
    let (_, file) = &Subject::read([path], &Input::new())?.files[0];
    Ok((0..file.len()).map(|fiber| file.points(fiber).collect()).collect())
}

pub fn read(folder: &Path) -> Result<Bundles> {
    let bundle = |path: &Path| {
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), lines(path)?))
    };
    Input::new().files(folder)?.iter().map(|path| bundle(path)).collect()
}

pub fn all_lines(bundles: &Bundles) -> impl Iterator<Item = &Line> + Clone {
    bundles.iter().flat_map(|(_, lines)| lines)
}
