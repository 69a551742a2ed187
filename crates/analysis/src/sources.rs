//! Files and folders of source code, read for the search for clones.

use std::collections::{BTreeMap, HashSet};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use pstring_core::clones::{MAX_SOURCE_BYTES, Source};
use pstring_core::code::Language;
use rayon::prelude::*;
use termdist_io::{Error, Input, Result, extension, require};

/// How many files or extensions a note names.
const NAMED: usize = 5;

/// Why a file gets a note.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    NotCode,
    Binary,
    TooLarge,
    Unreadable,
    BadBytes,
}

struct File {
    path: PathBuf,
    /// Whether the user named it, and not a folder that holds it.
    is_named: bool,
}

/// Reads files, and the code in folders, in the order given and each once.
///
/// `language` overrides what the files' names say. Without it, a folder gives only the files of a
/// known language, unless that would leave none. Files that are passed over get a note in `input`.
///
/// # Errors
/// If a path cannot be opened.
pub fn read_sources(
    paths: &[impl AsRef<Path>],
    language: Option<Language>,
    input: &Input,
) -> Result<Vec<Source>> {
    let mut files = Vec::new();
    for root in paths.iter().map(AsRef::as_ref) {
        let file = |path| File { is_named: path == root, path };
        files.extend(input.source_files(root).into_iter().map(file));
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.path.canonicalize().unwrap_or(file.path.clone())));

    let read_all = |language| -> Result<Vec<_>> {
        let results: Vec<_> = files.par_iter().map(|file| read(file, language, input)).collect();
        results.into_iter().collect()
    };
    let mut results = read_all(language)?;
    if language.is_none() && results.iter().all(|(source, _)| source.is_none()) {
        results = read_all(Some(Language::GENERIC))?;
    }
    let mut remarks: BTreeMap<Remark, Vec<&Path>> = BTreeMap::new();
    for (file, remark) in files.iter().zip(&results).filter_map(|(file, it)| Some((file, it.1?))) {
        remarks.entry(remark).or_default().push(&file.path);
    }
    remarks.iter().for_each(|(remark, paths)| input.note(remark.about(paths)));
    Ok(results.into_iter().filter_map(|(source, _)| source).collect())
}

/// [`read_sources`] for paths that a user has given, and so expects to hold code.
///
/// # Errors
/// Also if there are paths, and no code in any of them.
pub fn require_sources(
    paths: &[PathBuf],
    language: Option<Language>,
    input: &Input,
) -> Result<Vec<Source>> {
    let sources = read_sources(paths, language, input)?;
    require!(
        paths.is_empty() || !sources.is_empty(),
        "there is no source code in {}, hidden files and those in .gitignore aside",
        Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ")
    );
    Ok(sources)
}

fn read(
    file: &File,
    language: Option<Language>,
    input: &Input,
) -> Result<(Option<Source>, Option<Remark>)> {
    let skip = |remark| Ok((None, Some(remark)));
    let is_wanted = file.is_named || language.is_some() || Language::of_path(&file.path).is_some();
    if !is_wanted && !extension(&file.path).is_empty() {
        return skip(Remark::NotCode);
    }
    let opened = match input.open(&file.path) {
        Err(Error::Io(error)) if !file.is_named && error.kind() != ErrorKind::Other => {
            return skip(Remark::Unreadable);
        }
        opened => opened?,
    };
    let mut bytes = Vec::new();
    let mut reader = opened.bytes.take(MAX_SOURCE_BYTES as u64 + 1);
    // A file with no extension is code if it is a script, which its start tells.
    if reader.by_ref().take(2).read_to_end(&mut bytes).is_ok() && !is_wanted && bytes != b"#!" {
        return skip(Remark::NotCode);
    }
    if reader.read_to_end(&mut bytes).is_err() {
        return skip(Remark::Unreadable);
    } else if bytes.len() > MAX_SOURCE_BYTES {
        return skip(Remark::TooLarge);
    }
    let (text, has_bad_bytes) = input.decode_lossy(&bytes);
    if text.contains('\0') {
        return skip(Remark::Binary);
    }
    let language = language.or_else(|| Language::of_file(&file.path, &text)).unwrap_or_default();
    match Source::in_language(opened.name, text, language) {
        Ok(source) => Ok((Some(source), has_bad_bytes.then_some(Remark::BadBytes))),
        Err(_) => skip(Remark::TooLarge),
    }
}

impl Remark {
    fn about(self, paths: &[&Path]) -> String {
        let files =
            if paths.len() == 1 { "1 file".into() } else { format!("{} files", paths.len()) };
        let names = some_of(paths.iter().map(|path| path.display().to_string()).collect());
        match self {
            Self::NotCode => format!(
                "skipped {files} of no known language ({}); name such a file, or pass --language, \
                 to read it",
                some_of(kinds(paths))
            ),
            Self::Binary => {
                format!("skipped {files} that a NUL character shows to be binary: {names}")
            }
            Self::TooLarge => {
                format!("skipped {files} of over {} MB: {names}", MAX_SOURCE_BYTES / 1_000_000)
            }
            Self::Unreadable => format!("skipped {files} that could not be read: {names}"),
            Self::BadBytes => format!(
                "read {files} with \u{fffd} for bytes that are not valid text, which --encoding can \
                 mend: {names}"
            ),
        }
    }
}

/// The extensions, or the names of files that have none, with the most frequent first.
fn kinds(paths: &[&Path]) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for path in paths {
        let kind = match extension(path).as_str() {
            "" => path.file_name().unwrap_or_default().display().to_string(),
            extension => format!(".{extension}"),
        };
        *counts.entry(kind).or_default() += 1;
    }
    let mut kinds: Vec<_> = counts.keys().cloned().collect();
    kinds.sort_by_key(|kind| std::cmp::Reverse(counts[kind]));
    kinds
}

fn some_of(names: Vec<String>) -> String {
    match names.len() {
        ..=NAMED => names.join(", "),
        count => format!("{} and {} more", names[..NAMED].join(", "), count - NAMED),
    }
}
