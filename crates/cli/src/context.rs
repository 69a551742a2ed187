//! What every command shares: the global options, and the one way in and out for files.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context as _, Result, ensure};
use same_file::Handle;

use crate::args::Globals;
use crate::input::table::TableArgs;
use crate::input::{Source, Text, TextReader};
use crate::output::{self, Format, Output, Table};
use crate::progress::Progress;

pub struct Context {
    globals: Globals,
    /// Kept so that no output replaces one.
    inputs: Mutex<Vec<PathBuf>>,
    /// The files besides that of `-o`, kept so that no output replaces another.
    side_files: Mutex<HashSet<PathBuf>>,
}

impl Context {
    pub fn new(globals: Globals) -> Result<Self> {
        if let Some(threads) = globals.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().into());
            pool.use_current_thread().build_global().context("cannot start the threads")?;
        }
        Ok(Self { globals, inputs: Mutex::default(), side_files: Mutex::default() })
    }

    /// Opens a file, or standard input for `-`, as bytes with any gzip undone.
    pub fn open(&self, path: &Path) -> Result<Source> {
        let mut inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        let again = is_dash(path) && inputs.iter().any(|input| is_dash(input));
        ensure!(!again, "standard input can be read only once; save one of the inputs as a file");
        if let Some(output) = &self.globals.output {
            refuse_to_replace(path, output)?;
        }
        inputs.push(path.to_owned());
        drop(inputs);
        Source::open(path)
    }

    /// Opens a file as a stream of UTF-8.
    pub fn open_text(&self, path: &Path) -> Result<TextReader> {
        TextReader::new(self.open(path)?, self.globals.encoding)
    }

    pub fn read_text(&self, path: &Path) -> Result<Text> {
        self.open_text(path)?.into_text()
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
        self.output_path().map_or_else(|| Ok(Output::stdout()), |path| self.file(path))
    }

    /// The result as a table, in the format asked for.
    pub fn table(&self, columns: &[&str]) -> Result<Table> {
        let format = self.format(Format::TABLES)?;
        Ok(Table::new(self.output()?, format, columns))
    }

    /// A file besides the result. It appears whole when it is finished, or not at all.
    pub fn create(&self, path: &Path) -> Result<Output> {
        ensure!(!is_dash(path), "only the result can go to standard output; name a file, not -");
        let target = output::destination(path);
        let is_result = self.output_path().is_some_and(|it| output::destination(it) == target);
        let mut side_files = self.side_files.lock().unwrap_or_else(PoisonError::into_inner);
        ensure!(
            !is_result && side_files.insert(target) || output::is_device(path),
            "{} is named for two outputs; choose another name for one",
            path.display()
        );
        self.file(path)
    }

    fn file(&self, path: &Path) -> Result<Output> {
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.iter().try_for_each(|input| refuse_to_replace(input, path))?;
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

    /// What the user says of the layout of input tables.
    pub fn table_args(&self) -> &TableArgs {
        &self.globals.tables
    }

    pub fn note(&self, message: impl Display) {
        if !self.globals.quiet {
            output::note(&message.to_string());
        }
    }

    pub fn progress(&self, label: &'static str) -> Progress {
        Progress::new(label, self.globals.quiet)
    }
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn refuse_to_replace(input: &Path, output: &Path) -> Result<()> {
    // Only regular files are opened to compare them: opening a named pipe would block.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(target) = identify(output) else { return Ok(()) };
    let source = if is_dash(input) { Handle::stdin().ok() } else { identify(input) };
    ensure!(
        source != Some(target),
        "{} is also an input, and would be replaced; choose another name for the output",
        output.display()
    );
    Ok(())
}
