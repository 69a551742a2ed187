//! What every command shares: the global options, and the way in and out for files.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use anyhow::{Context as _, Result, ensure};
use same_file::Handle;
use termdist_io::{Input, is_dash};

use crate::flags::Globals;
use crate::output::{self, Format, Output, Table};
use crate::progress::Progress;

/// So many notes are kept for a page to show. A pipe may bring new ones for ever.
const MOST_KEPT_NOTES: usize = 500;

pub struct Context {
    /// Opens every file that is read, and prints the readers' notes.
    pub input: Input,
    globals: Globals,
    paths: Arc<Mutex<Paths>>,
    notes: Arc<Mutex<Vec<String>>>,
}

/// The paths in use, kept so that no output replaces an input or another output.
#[derive(Default)]
struct Paths {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Context {
    pub fn new(globals: Globals) -> Result<Self> {
        if let Some(threads) = globals.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().into());
            pool.use_current_thread().build_global().context("cannot start the threads")?;
        }
        let outputs = globals.output.iter().filter(|path| !is_dash(path)).cloned().collect();
        let paths = Arc::new(Mutex::new(Paths { outputs, ..Paths::default() }));
        let (shared, quiet) = (Arc::clone(&paths), globals.quiet);
        let notes = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&notes);
        let input = Input::new()
            .with_encoding(globals.encoding)
            .with_tables(globals.tables.options())
            .with_note_sink(move |note| {
                if !quiet {
                    output::note(note);
                }
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                if kept.len() < MOST_KEPT_NOTES {
                    kept.push(note.to_owned());
                }
            })
            .with_open_check(move |path| {
                shared.lock().unwrap_or_else(PoisonError::into_inner).add_input(path)
            });
        Ok(Self { input, globals, paths, notes })
    }

    /// The format that `-o` and `--json` ask for, which has to be one of `allowed`.
    pub fn format(&self, allowed: &[Format]) -> Result<Format> {
        Format::choose(self.output_path(), self.globals.json, allowed)
    }

    pub fn output_path(&self) -> Option<&Path> {
        self.globals.output.as_deref().filter(|path| !is_dash(path))
    }

    /// The file that `-o` names, or standard output.
    pub fn output(&self) -> Result<Output> {
        self.output_path().map_or_else(|| Ok(Output::stdout()), Output::file)
    }

    /// The result as a table, in the format asked for.
    pub fn table(&self, columns: &[&str]) -> Result<Table> {
        let format = self.format(Format::TABLES)?;
        Ok(Table::new(self.output()?, format, columns))
    }

    /// A file besides the result. It appears whole when it is finished, or not at all.
    pub fn create(&self, path: &Path) -> Result<Output> {
        ensure!(!is_dash(path), "only the result can go to standard output; name a file, not -");
        self.paths.lock().unwrap_or_else(PoisonError::into_inner).add_output(path)?;
        Output::file(path)
    }

    pub fn create_folder(&self, path: &Path) -> Result<()> {
        ensure!(!path.is_file(), "{} is a file; name a folder", path.display());
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
    }

    pub fn wants_json(&self) -> bool {
        self.globals.json
    }

    pub fn is_quiet(&self) -> bool {
        self.globals.quiet
    }

    pub fn note(&self, message: impl Display) {
        self.input.note(message);
    }

    pub fn note_all(&self, notes: &[String]) {
        notes.iter().for_each(|note| self.note(note));
    }

    /// The notes so far, without the folders of the inputs that they name: a page gets passed on.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner).clone();
        for path in &self.paths.lock().unwrap_or_else(PoisonError::into_inner).inputs {
            let path = &*path.to_string_lossy();
            for note in notes.iter_mut().filter(|note| note.contains(path)) {
                *note = note.replace(path, output::file_name(path));
            }
        }
        notes
    }

    pub fn progress(&self, label: &'static str) -> Progress {
        Progress::new(label, self.globals.quiet)
    }
}

impl Paths {
    fn add_input(&mut self, path: &Path) -> io::Result<()> {
        if is_dash(path) && self.inputs.iter().any(|input| is_dash(input)) {
            let problem = "standard input can be read only once; save one of the inputs as a file";
            return Err(io::Error::other(problem));
        }
        self.inputs.push(path.to_owned());
        self.outputs.iter().try_for_each(|output| refuse_to_replace(path, output))
    }

    fn add_output(&mut self, path: &Path) -> Result<()> {
        let is_taken = |other: &PathBuf| output::destination(other) == output::destination(path);
        ensure!(
            !self.outputs.iter().any(is_taken) || output::is_device(path),
            "{} is named for two outputs; choose another name for one",
            path.display()
        );
        self.outputs.push(path.to_owned());
        Ok(self.inputs.iter().try_for_each(|input| refuse_to_replace(input, path))?)
    }
}

fn refuse_to_replace(input: &Path, output: &Path) -> io::Result<()> {
    // Only regular files are opened to compare them: opening a named pipe would block.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let source = || if is_dash(input) { Handle::stdin().ok() } else { identify(input) };
    match identify(output) {
        Some(target) if source().as_ref() == Some(&target) => Err(io::Error::other(format!(
            "{} is also an input, and would be replaced; choose another name for the output",
            output.display()
        ))),
        _ => Ok(()),
    }
}
