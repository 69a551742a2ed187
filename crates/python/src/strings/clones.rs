//! `clones`: code that is equal up to renaming.

use std::path::PathBuf;

use anyhow::Result;
use pstring_core::clones::{CloneOptions, Source, find_clones_watched, summarize_watched};
use pstring_core::code::Language;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::require_sources;
use termdist_io::Input;

use crate::call::Call;
use crate::errors::within;
use crate::keywords::one_or_many;
use crate::rows::{Rows, row, rows};

/// Files and folders, or texts under their names.
#[derive(Default)]
struct Code {
    paths: Vec<PathBuf>,
    texts: Vec<(String, String)>,
}

impl Code {
    fn new(given: &Bound<PyAny>) -> PyResult<Self> {
        Ok(match given.cast::<PyDict>() {
            Ok(texts) => Self { texts: texts.items().extract()?, ..Self::default() },
            Err(_) => Self { paths: one_or_many(given)?, ..Self::default() },
        })
    }

    fn read(self, language: Option<Language>, input: &Input) -> Result<Vec<Source>> {
        let mut sources = require_sources(&self.paths, language, input)?;
        for (name, text) in self.texts {
            sources.push(match language {
                Some(language) => Source::in_language(name, text, language)?,
                None => Source::new(name, text)?,
            });
        }
        Ok(sources)
    }
}

#[pyfunction]
pub fn clones<'py>(code: &Bound<PyAny>, options: &Bound<'py, PyDict>) -> PyResult<Rows<'py>> {
    let (py, call) = (options.py(), &mut Call::new(options)?);
    let code = Code::new(code).map_err(|error| within("code", error, py))?;
    let ignored = call.with("ignore_like", Code::new)?.unwrap_or_default();
    let (language, is_summary) = (call.parsed("language")?, call.flag("summary")?);
    let (constants, defaults) = (call.list::<String>("constants")?, CloneOptions::default());
    let min_length = call.get("min_length")?.unwrap_or(defaults.min_length);
    let options = (defaults.with_min_length(min_length).with_exhaustive(call.flag("exhaustive")?))
        .with_constants(constants.iter().flat_map(|list| list.split_whitespace()));
    let (sources, options) = call.run(move |input, _| {
        Ok((code.read(language, input)?, options.with_ignore_like(ignored.read(language, input)?)))
    })?;
    if is_summary { summary(sources, options, call) } else { passages(sources, options, call) }
}

fn passages<'py>(
    sources: Vec<Source>,
    options: CloneOptions,
    call: &Call<'py>,
) -> PyResult<Rows<'py>> {
    let (pairs, sources) = call.run(move |input, progress| {
        let found = find_clones_watched(&sources, &options, progress)?;
        found.notes.iter().for_each(|note| input.note(note));
        Ok((found.pairs, sources))
    })?;
    let py = call.py;
    rows(py, pairs, |pair| {
        let block = |(left, right)| Ok(row!(py, { left: [left], right: [right] }));
        Ok(row!(py, {
            left_file: sources[pair.left.file].name(),
            left_line: pair.left.line,
            left_end_line: pair.left.end_line,
            right_file: sources[pair.right.file].name(),
            right_line: pair.right.line,
            right_end_line: pair.right.end_line,
            length: pair.length(),
            schema: rows(py, pair.renaming(&sources), block)?,
            left_column: pair.left.column,
            right_column: pair.right.column,
        }))
    })
}

fn summary<'py>(
    sources: Vec<Source>,
    options: CloneOptions,
    call: &Call<'py>,
) -> PyResult<Rows<'py>> {
    let (pairs, sources) = call.run(move |input, progress| {
        let found = summarize_watched(&sources, &options, progress)?;
        found.notes.iter().for_each(|note| input.note(note));
        Ok((found.pairs, sources))
    })?;
    rows(call.py, pairs, |pair| {
        Ok(row!(call.py, {
            left_file: sources[pair.left].name(),
            right_file: sources[pair.right].name(),
            share: pair.share,
            left_share: pair.left_share,
            right_share: pair.right_share,
            length: pair.length,
        }))
    })
}
