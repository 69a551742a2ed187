//! A folder with one file for each bundle.

use std::collections::BTreeMap;
use std::path::Path;

use termdist_io::{Input, Result, require};

use super::subject::read_file;
use super::{Fiber, Format};

/// Named bundles of fibres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Atlas {
    /// In alphabetical order.
    pub names: Vec<String>,
    /// The fibres of each.
    pub bundles: Vec<Vec<Fiber>>,
}

impl Atlas {
    /// Reads a folder with one file for each bundle, named after it.
    pub fn read(folder: impl AsRef<Path>, input: &Input) -> Result<Self> {
        let folder = folder.as_ref();
        require!(
            folder.is_dir(),
            "cannot read the atlas folder {}: there is no such folder",
            folder.display()
        );
        let mut bundles: BTreeMap<String, Vec<Fiber>> = BTreeMap::new();
        for path in input.files(folder)? {
            // A folder inside may hold the bundles of an earlier run.
            if path.parent() == Some(folder) && Format::of_name(&path).is_some() {
                bundles.entry(bundle_name(&path)).or_default().extend(read_file(&path, input)?.1);
            } else {
                input.note(format!("skipped {}, which is no bundle of the atlas", path.display()));
            }
        }
        require!(
            bundles.values().any(|fibers| !fibers.is_empty()),
            "{} holds no fibres; an atlas is a folder with one .trk or .tck file for each bundle",
            folder.display()
        );
        let (names, bundles) = bundles.into_iter().unzip();
        Ok(Self { names, bundles })
    }
}

fn bundle_name(path: &Path) -> String {
    let gzipped = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let plain = if gzipped { &path.with_extension("") } else { path };
    plain.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
