//! The files under a folder.

use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::{Input, Result, is_dash};

impl Input {
    /// The files at any depth but for hidden ones, in the order of their paths. A path that is no
    /// folder gives itself.
    pub fn files(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
        let shown = entries.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        let paths: Vec<_> = shown.collect::<Result<_, _>>().map_err(io::Error::from)?;
        Ok(paths.into_iter().map(|entry| entry.into_path()).filter(|it| it.is_file()).collect())
    }

    /// As [`files`](Self::files), less what the tree's own `.gitignore` and `.ignore` files name. A
    /// part of the tree that cannot be listed gets a note.
    #[cfg(feature = "gitignore")]
    pub fn source_files(&self, path: impl AsRef<Path>) -> Vec<PathBuf> {
        let path = path.as_ref();
        if !path.is_dir() {
            return vec![path.to_owned()];
        }
        // Rules from outside the tree would make the result depend on where it lies, and for whom.
        let mut walk = ignore::WalkBuilder::new(path);
        walk.parents(false).git_global(false).git_exclude(false).require_git(false);
        let entries = walk.sort_by_file_name(Ord::cmp).build().filter_map(|entry| {
            entry.inspect_err(|error| self.note(format_args!("skipped {error}"))).ok()
        });
        let is_file = |entry: &ignore::DirEntry| entry.file_type().is_some_and(|it| it.is_file());
        entries.filter(is_file).map(ignore::DirEntry::into_path).collect()
    }

    /// The DTD of this name in a document's own folder. No other file is read, and no URL.
    pub fn dtd_beside(&self, document: &Path, name: &str) -> io::Result<String> {
        let last_part = Path::new(name.rsplit(['/', '\\']).next().unwrap_or(name));
        let is_bare = matches!(Vec::from_iter(last_part.components())[..], [Component::Normal(_)]);
        let path = document.with_file_name(last_part);
        if is_dash(document) || is_dash(&path) || !is_bare || !path.is_file() {
            return Err(io::Error::other("put a copy of it in the same folder as the XML file"));
        }
        self.read_text(&path).map(|dtd| dtd.text).map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_source_tree_obeys_its_gitignore() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("a/.cache")).unwrap();
        for name in ["b.csv", "a/z.rs", "a/.cache/x", ".gitignore"] {
            std::fs::write(folder.path().join(name), "*.csv").unwrap();
        }
        let [code, data] = ["a/z.rs", "b.csv"].map(|name| folder.path().join(name));
        #[cfg(feature = "gitignore")]
        assert_eq!(Input::new().source_files(folder.path()), std::slice::from_ref(&code));
        assert_eq!(Input::new().files(folder.path()).unwrap(), [code, data]);
    }
}
