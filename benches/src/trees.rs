//! Real trees of source code.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::Suite;

/// The folder `code/LANGUAGE` of the data, or else a tree that the language's tools have installed.
pub fn tree(suite: &Suite, language: &str) -> Option<PathBuf> {
    let printed = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).output().ok()?;
        Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim()))
    };
    let installed = || match language {
        "python" => printed("python3", &["-c", "import os; print(os.path.dirname(os.__file__))"]),
        "rust" => Some(Path::new(&env::var_os("CARGO_HOME")?).join("registry/src")),
        "javascript" => printed("npm", &["root", "--global"]),
        _ => None,
    };
    let given = Some(suite.path("code").join(language)).filter(|path| path.is_dir());
    let found = given.or_else(installed).filter(|path| path.is_dir());
    if found.is_none() {
        println!("{language}: left out, since the data has no code/{language}");
    }
    found
}

/// Writes texts into a new folder, as files with this extension.
pub fn folder_of(
    texts: impl IntoIterator<Item = impl AsRef<[u8]>>,
    extension: &str,
) -> Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("code").tempdir()?;
    for (number, text) in texts.into_iter().enumerate() {
        std::fs::write(folder.path().join(format!("{number}.{extension}")), text)?;
    }
    Ok(folder)
}
