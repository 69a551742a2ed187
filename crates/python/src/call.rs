//! One call from Python: its options, its way in and out for files, and its work.

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use termdist_analysis::{Progress, unwatched};
use termdist_io::table::TableOptions;
use termdist_io::{Input, LabelOptions};

use crate::errors::{exception, invalid, warn};
use crate::keywords::Keywords;
use crate::workers::Workers;

pub struct Call<'py> {
    pub py: Python<'py>,
    /// Opens every file, and gathers every note.
    pub input: Input,
    keywords: Keywords<'py>,
    workers: Workers,
    is_quiet: bool,
}

impl<'py> Call<'py> {
    /// Takes the options that every call has.
    pub fn new(options: &Bound<'py, PyDict>) -> PyResult<Self> {
        let mut keywords = Keywords::new(options)?;
        let encoding = keywords.with("encoding", |name| {
            let known = termdist_io::encoding(name.extract()?);
            known.ok_or_else(|| invalid("use a name such as utf-8, windows-1252 or shift_jis"))
        })?;
        let tables = TableOptions {
            header: keywords.parsed("header")?,
            separator: keywords.parsed("separator")?,
            all_rows: keywords.flag("all_rows")?,
            sheet: keywords.parsed("sheet")?,
        };
        Ok(Self {
            py: options.py(),
            input: Input::new().with_encoding(encoding).with_tables(tables),
            workers: keywords.with("workers", Workers::new)?.unwrap_or_default(),
            is_quiet: keywords.flag("quiet")?,
            keywords,
        })
    }

    pub fn label_options(&mut self) -> PyResult<LabelOptions> {
        Ok(LabelOptions { keep_na: self.flag("keep_na")?, fold_case: self.flag("fold_labels")? })
    }

    /// A saved profile, schema or model: its JSON text, or a path.
    pub fn saved<T>(&mut self, name: &str, parse: fn(&str) -> Result<T>) -> PyResult<Option<T>> {
        let input = &self.input;
        self.keywords.with(name, |given| {
            if let Ok(text) = given.cast::<PyString>()
                && text.to_str()?.trim_start().starts_with('{')
            {
                return parse(text.to_str()?).map_err(exception);
            }
            let file = input.read_text(given.extract::<PathBuf>()?).map_err(anyhow::Error::from);
            file.and_then(|file| parse(&file.text)).map_err(exception)
        })
    }

    /// The path of a file to [`save`](Self::save). No file that is opened later may be that one.
    pub fn output(&mut self, name: &str) -> PyResult<Option<PathBuf>> {
        let path: Option<PathBuf> = self.get(name)?;
        if let Some(output) = path.as_ref().and_then(|path| path.canonicalize().ok()) {
            let problem = format!("{name}: {} is also an input; choose another", output.display());
            let check = move |input: &Path| match input.canonicalize() {
                Ok(input) if input == output => Err(io::Error::other(problem.clone())),
                _ => Ok(()),
            };
            self.input = self.input.clone().with_open_check(check);
        }
        Ok(path)
    }

    pub fn save(&self, path: Option<PathBuf>, text: impl FnOnce() -> String) -> PyResult<()> {
        let Some(path) = path else { return Ok(()) };
        self.py.import("termdist._files")?.call_method1("write_whole", (path, text())).map(drop)
    }

    /// Runs the libraries on other threads, so that Ctrl-C is heard, and then shows their notes.
    /// Every option has to be taken by now.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Input, Progress) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.run_unless_brief(false, work)
    }

    /// [`run`](Self::run), which keeps work that `is_brief` on this thread, since handing it over
    /// would take longer.
    pub fn run_unless_brief<T: Send + 'static>(
        &self,
        is_brief: bool,
        work: impl FnOnce(&Input, Progress) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.keywords.finish()?;
        let result = if is_brief {
            work(&self.input, &unwatched)
        } else {
            let input = self.input.clone();
            self.workers.run(self.py, move |progress| work(&input, progress))?
        };
        for note in self.input.take_notes().iter().filter(|_| !self.is_quiet) {
            warn(self.py, note)?;
        }
        result.map_err(exception)
    }
}

impl<'py> Deref for Call<'py> {
    type Target = Keywords<'py>;

    fn deref(&self) -> &Keywords<'py> {
        &self.keywords
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.keywords
    }
}
