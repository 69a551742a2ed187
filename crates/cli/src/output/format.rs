//! The output format that `-o` and `--json` ask for.

use std::path::Path;

use anyhow::{Result, bail, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// What the command prints when nothing else is asked for: prose, or TSV for a table.
    Plain,
    Tsv,
    Csv,
    JsonLines,
    /// One array of the objects that `JsonLines` has on its lines.
    Json,
    Npy,
    Html,
    Tmx,
}

const EXTENSIONS: [(&str, Format); 8] = [
    ("txt", Format::Plain),
    ("tsv", Format::Tsv),
    ("csv", Format::Csv),
    ("jsonl", Format::JsonLines),
    ("json", Format::Json),
    ("npy", Format::Npy),
    ("html", Format::Html),
    ("tmx", Format::Tmx),
];

impl Format {
    /// The formats that a [`Table`](super::Table) writes.
    pub const TABLES: &[Self] = &[Self::Plain, Self::Tsv, Self::Csv, Self::JsonLines, Self::Json];

    /// The table formats and one more.
    pub fn tables_and(other: Self) -> Vec<Self> {
        [Self::TABLES, &[other]].concat()
    }

    pub fn choose(path: Option<&Path>, json: bool, allowed: &[Self]) -> Result<Self> {
        let unnamed = if json { Self::JsonLines } else { Self::Plain };
        let Some(extension) = path.and_then(Path::extension) else { return Ok(unnamed) };
        let extension = extension.to_string_lossy().to_lowercase();
        let offered = || EXTENSIONS.iter().filter(|(_, format)| allowed.contains(format));
        let Some(&(_, format)) = offered().find(|(name, _)| *name == extension) else {
            let names: Vec<String> = offered().map(|(name, _)| format!(".{name}")).collect();
            bail!("this command cannot write .{extension}; use one of {}", names.join(", "));
        };
        if format == Self::Plain || (json && format.is_json()) {
            return Ok(unnamed);
        }
        ensure!(!json, "--json contradicts the extension .{extension}; drop it, or write .jsonl");
        Ok(format)
    }

    pub fn is_json(self) -> bool {
        matches!(self, Self::JsonLines | Self::Json)
    }
}
