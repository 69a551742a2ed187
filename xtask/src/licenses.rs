//! The licences of the crates that a program is built from, which have to travel with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{cargo, stdout};

const FILE_STARTS: [&str; 4] = ["licen", "copying", "notice", "unlicense"];

/// Writes `LICENSE-THIRD-PARTY` into `folder`: each text once, under the crates that it covers.
pub fn write(package: &str, folder: &Path) -> Result<()> {
    let tree = "tree --locked --edges normal --prefix none --format {p} --package";
    let tree = stdout(cargo(tree).arg(package))?;
    let used: BTreeSet<&str> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    let metadata: Value =
        serde_json::from_str(&stdout(&mut cargo("metadata --locked --format-version 1"))?)?;

    let mut covered = BTreeMap::<String, Vec<String>>::new();
    for dependency in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| dependency[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if dependency["source"].is_null() || !used.contains(name.as_str()) {
            continue;
        }
        let mut texts = texts_beside(Path::new(field("manifest_path")))?;
        if texts.is_empty() {
            texts.push(format!("Its package holds no licence file; see {}", field("repository")));
        }
        for text in texts {
            covered.entry(text).or_default().push(format!("{name} ({})", field("license")));
        }
    }
    let mut notice = String::from("termdist is built from these crates, under these licences.\n");
    for (text, crates) in covered {
        writeln!(notice, "\n{}\n{}\n\n{text}", "=".repeat(80), crates.join("\n"))?;
    }
    Ok(fs::write(folder.join("LICENSE-THIRD-PARTY"), notice)?)
}

fn texts_beside(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if FILE_STARTS.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).trim().to_owned());
        }
    }
    Ok(texts)
}
