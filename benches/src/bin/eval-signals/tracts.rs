//! Labelled fibres as plain lines, to move, split and write. `bench-signals` shares this file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use termdist_signals::fibers::{Point, Tractogram};

pub type Line = Vec<Point>;

/// Bundles by name, in order of name.
pub type Bundles = Vec<(String, Vec<Line>)>;

pub fn lines(path: &Path) -> Result<Vec<Line>> {
    let file = Tractogram::read(fs::read(path)?).with_context(|| path.display().to_string())?;
    Ok((0..file.len()).map(|fiber| file.points(fiber).collect()).collect())
}

pub fn read(folder: &Path) -> Result<Bundles> {
    let mut bundles = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        bundles.push((
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            lines(&path)?,
        ));
    }
    bundles.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(bundles)
}

pub fn all_lines(bundles: &Bundles) -> impl Iterator<Item = &Line> + Clone {
    bundles.iter().flat_map(|(_, lines)| lines)
}
