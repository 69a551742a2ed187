//! A folder with one file for each bundle.

use std::collections::{BTreeMap, HashSet};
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
    /// Reads a folder with one file for each bundle, named after it, or a `.trx` file with a group
    /// for each.
    pub fn read(path: impl AsRef<Path>, input: &Input) -> Result<Self> {
        let path = path.as_ref();
        let mut bundles: BTreeMap<String, Vec<Fiber>> = BTreeMap::new();
        if path.is_dir() {
            for file in input.files(path)? {
                // A folder inside may hold the bundles of an earlier run.
                if file.parent() == Some(path) && Format::of_name(&file).is_some() {
                    let (read, fibers) = read_file(&file, input)?;
                    if read.groups().len() > 1 {
                        input.note(format!(
                            "{} is one bundle; to use its groups, name it as the atlas",
                            file.display()
                        ));
                    }
                    bundles.entry(bundle_name(&file)).or_default().extend(fibers);
                } else {
                    input.note(format!(
                        "skipped {}, which is no bundle of the atlas",
                        file.display()
                    ));
                }
            }
        } else {
            let (file, fibers) = read_file(path, input)?;
            for (name, group) in file.groups() {
                let members: HashSet<&usize> = group.iter().collect();
                let is_part = |other: &[usize]| {
                    (1..group.len()).contains(&other.len())
                        && other.iter().all(|it| members.contains(it))
                };
                // A group such as `left` would take the fibres of all its bundles.
                if let Some((part, _)) = file.groups().iter().find(|other| is_part(&other.1)) {
                    input.note(format!(
                        "skipped the group `{name}`, which holds the group `{part}`"
                    ));
                    continue;
                }
                bundles.insert(name.clone(), group.iter().map(|&at| fibers[at].clone()).collect());
            }
        }
        require!(
            bundles.values().any(|fibers| !fibers.is_empty()),
            "{} holds no fibres of a named bundle; an atlas is a folder with one .trk, .tck or .trx \
             file for each bundle, or a .trx file with a group for each",
            path.display()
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
