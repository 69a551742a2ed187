//! The calls on two strings.

use pstring_core::{
    Comparison, DEFAULT_SHUFFLES, Error, Job, Progress, Side, Significance, Symbol,
    distance_watched, significance_watched,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::symbols::Symbols;
use crate::call::Call;
use crate::rows::{Row, row, rows};

/// Two strings this short take the default search about a millisecond at most.
const BRIEF_SYMBOLS: usize = 64;

type Strings = [Vec<Symbol>; 2];

/// Runs `work` on the two strings, which it searches once or `is_repeated`.
fn compare<'py, T: Send + 'static>(
    [a, b]: [&Bound<'py, PyAny>; 2],
    call: &mut Call<'py>,
    is_repeated: bool,
    work: impl FnOnce(&Job, &Strings, Progress) -> Result<T, Error> + Send + 'static,
) -> PyResult<(T, Strings, Symbols<'py>)> {
    let mut symbols = Symbols::new(call)?;
    let strings =
        [symbols.operand("a", a, Side::Left, call)?, symbols.operand("b", b, Side::Right, call)?];
    let pitfalls = symbols.setup.pitfalls(strings.iter().map(Vec::as_slice));
    pitfalls.iter().for_each(|pitfall| call.input.note(pitfall));
    let job = symbols.setup.job();
    let is_plain = !is_repeated && job.options.effort <= 1.0 && !job.options.seeks_proof();
    let is_brief = is_plain && strings.iter().all(|string| string.len() <= BRIEF_SYMBOLS);
    let (result, strings) = call.run_unless_brief(is_brief, move |_, progress| {
        Ok((work(&job, &strings, progress)?, strings))
    })?;
    Ok((result, strings, symbols))
}

#[pyfunction]
pub fn strings_distance<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    normalized: bool,
    options: &Bound<'py, PyDict>,
) -> PyResult<f64> {
    let (score, ..) = compare([a, b], &mut Call::new(options)?, false, |job, [a, b], progress| {
        distance_watched(job.metric, a, b, &job.options, progress)
    })?;
    Ok(if normalized { score.normalized } else { score.distance })
}

#[pyfunction]
pub fn strings_explain<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Row<'py>> {
    let call = &mut Call::new(options)?;
    let output = call.output("save_schema")?;
    let (found, strings, symbols) =
        compare([a, b], call, false, |job, [a, b], progress| job.compare(a, b, progress))?;
    symbols.save(&found.schema, output, call)?;
    explanation(found, &strings, &symbols)
}

#[pyfunction]
pub fn significance<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Row<'py>> {
    let call = &mut Call::new(options)?;
    let shuffles = call.get("shuffles")?.map_or(DEFAULT_SHUFFLES, std::num::NonZeroUsize::get);
    let ((found, Significance { chance, p_value, .. }), strings, symbols) =
        compare([a, b], call, true, move |job, [a, b], progress| {
            let test = significance_watched(job.metric, a, b, shuffles, &job.options, progress)?;
            Ok((job.compare(a, b, progress)?, test))
        })?;
    Ok(row!(call.py, { chance, p_value } in explanation(found, &strings, &symbols)?))
}

fn explanation<'py>(
    found: Comparison,
    strings: &Strings,
    symbols: &Symbols<'py>,
) -> PyResult<Row<'py>> {
    let (py, tokens) = (symbols.objects.py(), symbols.tokens()?);
    let Comparison { distance, normalized, optimal, lower_bound, schema, alignment, .. } = found;
    let at = |side: usize, place: Option<usize>| place.map(|it| tokens.get(strings[side][it]));
    let alignment = alignment.map(|alignment| {
        rows(py, alignment.columns(), |(step, i, j)| {
            Ok(row!(py, { op: step.name(), left: at(0, i), right: at(1, j) }))
        })
    });
    let (schema, alignment) = (tokens.schema(&schema)?, alignment.transpose()?);
    Ok(row!(py, { distance, normalized, optimal, lower_bound, schema, alignment }))
}
