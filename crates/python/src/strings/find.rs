//! `find`: where a pattern occurs, up to renaming.

use std::path::{Path, PathBuf};

use pstring_core::{FindOptions, LineEnds, Schema, Side, Symbol};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use termdist_analysis::{Finder, Hit, read_string, read_texts};
use termdist_io::Text;

use super::symbols::Symbols;
use crate::call::Call;
use crate::data::path;
use crate::errors::within;
use crate::rows::{Rows, row, rows};

/// A text, or where to read it.
enum Operand {
    Text(String),
    Path(PathBuf),
}

impl Operand {
    /// `None` for tokens.
    fn new(given: &Bound<PyAny>) -> PyResult<Option<Self>> {
        match given.cast::<PyString>() {
            Ok(text) => Ok(Some(Self::Text(text.to_str()?.to_owned()))),
            Err(_) => Ok(path(given)?.map(Self::Path)),
        }
    }
}

/// A hit that no longer needs the symbols of its file.
struct Found {
    file: Option<String>,
    record: Option<String>,
    schema: Schema<String>,
    hit: Hit,
}

#[pyfunction]
pub fn find<'py>(
    pattern: &Bound<'py, PyAny>,
    text: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Rows<'py>> {
    let call = &mut Call::new(options)?;
    let symbols = Symbols::new(call)?;
    let max_errors = call.get("max_errors")?.unwrap_or(FindOptions::<Symbol>::default().max_errors);
    let operand = |name, given| Operand::new(given).map_err(|it| within(name, it, options.py()));
    match (operand("pattern", pattern)?, operand("text", text)?) {
        (Some(pattern), Some(text)) => in_text(pattern, text, max_errors, symbols, call),
        _ => in_tokens(pattern, text, max_errors, symbols, call),
    }
}

fn in_text<'py>(
    pattern: Operand,
    text: Operand,
    max_errors: usize,
    Symbols { mut setup, .. }: Symbols,
    call: &mut Call<'py>,
) -> PyResult<Rows<'py>> {
    let (py, line_ends) = (call.py, call.word("line_ends", &LineEnds::NAMED)?);
    let found = call.run(move |input, progress| {
        let pattern = match pattern {
            Operand::Text(text) => text,
            Operand::Path(path) => read_string(&path, Side::Left, &mut setup, input)?,
        };
        let mut finder = Finder::new(setup.clone(), max_errors).with_line_ends(line_ends);
        let is_folder = matches!(&text, Operand::Path(path) if path.is_dir());
        let mut found = Vec::new();
        let mut search = |path: &Path, text: Text| {
            for findings in finder.search(&pattern, path, &text, input, progress)? {
                found.extend(findings.hits(finder.setup()).map(|hit| Found {
                    file: is_folder.then(|| text.name.clone()),
                    record: findings.record.clone(),
                    schema: hit.schema.map(|symbol| finder.setup().name(*symbol).to_owned()),
                    hit,
                }));
            }
            anyhow::Ok(())
        };
        match text {
            Operand::Text(text) => search(Path::new(""), Text::new("text", text))?,
            Operand::Path(path) => read_texts(&path, &setup, input, search)?,
        }
        finder.finish()?;
        Ok(found)
    })?;
    rows(py, found, |Found { file, record, schema, hit }| {
        let row = PyDict::new(py);
        for (name, origin) in [("file", file), ("record", record)] {
            origin.into_iter().try_for_each(|origin| row.set_item(name, origin))?;
        }
        let Hit { first, last, distance, text, .. } = hit;
        let schema =
            rows(py, schema.blocks(), |it| Ok(row!(py, { left: &it.left, right: &it.right })))?;
        let (line, column, end_line) = (first.line, first.column, last.line);
        let (start, end) = (first.position - 1, last.position);
        Ok(row!(py, { line, column, end_line, start, end, distance, text, schema } in row))
    })
}

/// Tokens have no lines.
fn in_tokens<'py>(
    pattern: &Bound<'py, PyAny>,
    text: &Bound<'py, PyAny>,
    max_errors: usize,
    mut symbols: Symbols<'py>,
    call: &Call<'py>,
) -> PyResult<Rows<'py>> {
    let pattern = symbols.operand("pattern", pattern, Side::Left, call)?;
    let text = symbols.operand("text", text, Side::Right, call)?;
    let mut finder = Finder::new(symbols.setup.clone(), max_errors);
    let (found, text) = call.run(move |input, progress| {
        let found = Vec::from_iter(finder.search_symbols(&pattern, &text, input, progress)?.iter());
        finder.finish()?;
        Ok((found, text))
    })?;
    let (py, tokens) = (call.py, symbols.tokens()?);
    rows(py, found, |found| {
        let schema = tokens.schema(symbols.setup.given().unwrap_or(&found.schema))?;
        let (start, end, distance) = (found.span.start, found.span.end, found.distance);
        Ok(row!(py, { start, end, distance, text: tokens.list(&text[start..end]), schema }))
    })
}
