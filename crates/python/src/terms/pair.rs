//! The calls on two records.

use std::path::PathBuf;

use anyhow::Result;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};
use termdist_core::load::{self, Format, LoadOptions, Loaded, Loader, Operand};
use termdist_core::{Collection, Difference, Explanation, FieldRule, Fraction, Metric, Value};
use termdist_io::Input;

use super::options::comparing;
use crate::call::Call;
use crate::data::{path, push};
use crate::errors::within;
use crate::rows::{Row, row, rows};
use crate::values::Values;

const NAMES: [&str; 2] = ["a", "b"];
/// Two records of this many bytes take a few milliseconds at most.
const BRIEF_SIZE: usize = 2_000;

#[derive(Default)]
struct Pair {
    paths: [Option<PathBuf>; 2],
    values: Values,
}

impl Pair {
    fn new(records: [&Bound<PyAny>; 2]) -> PyResult<Self> {
        let mut pair = Self::default();
        for ((name, record), file) in NAMES.into_iter().zip(records).zip(&mut pair.paths) {
            *file = if record.is_instance_of::<PyDict>() { None } else { path(record)? };
            if file.is_none() {
                pair.values.push(record).map_err(|error| within(name, error, record.py()))?;
            }
        }
        Ok(pair)
    }

    fn load(&self, reading: &LoadOptions, input: &Input) -> Result<Loaded> {
        let mut values = self.values.iter();
        let records = self.paths.each_ref().map(|path| path.is_none().then(|| values.next())?);
        let operand = |side: usize| match &records[side] {
            Some(Value::Text(text)) => Some(Operand::Text(text)),
            _ => self.paths[side].as_deref().map(Operand::File),
        };
        if let (Some(a), Some(b)) = (operand(0), operand(1)) {
            return Ok(load::pair([a, b], reading, input)?);
        }
        let mut loader = Loader::new(reading, input);
        for ((name, record), path) in NAMES.into_iter().zip(records).zip(&self.paths) {
            let text = path.as_ref().map(|path| input.read_text(path)).transpose()?;
            let record = record.or(text.map(|file| Value::Text(file.text.into())));
            record
                .into_iter()
                .try_for_each(|it| push(&mut loader, it))
                .map_err(|it| it.at(name))?;
        }
        Ok(loader.finish()?)
    }
}

/// Runs `work` on the two records. With it comes their distance if that is Ramon's pair.
fn compare<T: Send + 'static>(
    records: [&Bound<PyAny>; 2],
    call: &mut Call,
    work: impl FnOnce(&Collection) -> Result<T> + Send + 'static,
) -> PyResult<(T, Option<(i64, i64)>)> {
    let reading =
        LoadOptions { format: call.word("format", &Format::NAMED)?, ..Default::default() };
    let (mut options, _) = comparing(call)?;
    // Nothing is named or classified here, and two versions of a record share their id.
    let set_aside = [call.get::<String>("id")?, call.get("label")?];
    options.fields.extend(set_aside.into_iter().flatten().map(FieldRule::ignore));
    let pair = Pair::new(records)?;
    let is_brief = pair.paths == [None, None] && pair.values.size() <= BRIEF_SIZE;
    call.run_unless_brief(is_brief, move |input, _| {
        let pair = pair.load(&reading, input)?.prepare(&options, input)?;
        Ok((work(&pair)?, (options.metric == Metric::Ramon).then(|| pair.ramon(0, 1))))
    })
}

#[pyfunction]
pub fn terms_distance<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    match compare([a, b], &mut Call::new(options)?, |pair| Ok(pair.distance(0, 1)))? {
        (_, Some(ramon)) => ramon.into_bound_py_any(a.py()),
        (distance, None) => distance.into_bound_py_any(a.py()),
    }
}

#[pyfunction]
pub fn terms_explain<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Row<'py>> {
    let (py, call) = (a.py(), &mut Call::new(options)?);
    let is_exact = call.flag("exact")?;
    let ((explanation, exact), ramon) = compare([a, b], call, move |pair| {
        Ok((pair.explain(0, 1), is_exact.then(|| pair.exact(0, 1))))
    })?;
    let Explanation { distance, differences, lgg, .. } = explanation;
    let differences =
        rows(py, differences, |Difference { position, left, right, share, .. }| {
            Ok(row!(py, { position, left, right, share }))
        })?;
    let explanation = row!(py, { distance, differences, lgg });
    Ok(match (ramon, exact) {
        (Some(distance), _) => row!(py, { distance } in explanation),
        (None, Some(exact)) => {
            let exact = exact.map_err(crate::errors::invalid)?;
            row!(py, { fraction: fraction(py, &exact)? } in explanation)
        }
        (None, None) => explanation,
    })
}

fn fraction<'py>(py: Python<'py>, exact: &Fraction) -> PyResult<Bound<'py, PyAny>> {
    // Python limits the length of decimal integers, but not of hexadecimal ones.
    let int = py.get_type::<PyInt>();
    let [top, bottom] = [exact.numer(), exact.denom()].map(|it| int.call1((format!("{it:x}"), 16)));
    py.import("fractions")?.call_method1("Fraction", (top?, bottom?))
}
