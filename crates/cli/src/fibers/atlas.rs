//! A folder with one file for each bundle.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use termdist_signals::fibers::Fiber;

use super::subject::read_file;
use crate::context::Context;
use termdist_io::extension;

pub struct Atlas {
    /// In alphabetical order, whatever order the folder lists them in.
    pub names: Vec<String>,
    pub bundles: Vec<Vec<Fiber>>,
}

impl Atlas {
    pub fn read(folder: &Path, context: &Context) -> Result<Self> {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries
            .with_context(|| format!("cannot read the atlas folder {}", folder.display()))?;
        // macOS leaves a hidden `._NAME.trk` beside each file that it copies.
        let visible =
            entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
        paths.sort();

        let mut bundles: BTreeMap<String, Vec<Fiber>> = BTreeMap::new();
        for path in paths {
            if is_tractogram(&path) {
                bundles.entry(bundle_name(&path)).or_default().extend(read_file(&path, context)?.1);
            } else {
                context.note(format!("skipped {}, which is no .trk or .tck file", path.display()));
            }
        }
        ensure!(
            bundles.values().any(|fibers| !fibers.is_empty()),
            "{} holds no fibres; an atlas is a folder with one .trk or .tck file for each bundle",
            folder.display()
        );
        let (names, bundles) = bundles.into_iter().unzip();
        Ok(Self { names, bundles })
    }
}

pub fn is_tractogram(path: &Path) -> bool {
    path.is_file() && matches!(&extension(path)[..], "trk" | "tck")
}

fn bundle_name(path: &Path) -> String {
    let gzipped = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let plain = if gzipped { &path.with_extension("") } else { path };
    plain.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
