//! `pdist`, `cdist` and `nearest`, for terms and strings alike.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{self as analysis, Progress, Space, StringSpace};

use crate::invalid;
use crate::keywords::Keywords;
use crate::strings::Texts;
use crate::terms::Terms;
use crate::workers::Workers;

/// Loads the items of the module named `kind`, and runs `work` on their space.
fn analyse<'py, T: Send>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    queries: Option<&Bound<'py, PyAny>>,
    options: &Bound<'py, PyDict>,
    work: impl FnOnce(&dyn Space, Progress) -> PyResult<T> + Send,
) -> PyResult<T> {
    let (py, mut keywords) = (items.py(), Keywords::new(options)?);
    let (workers, is_tile) = (Workers::take(&mut keywords)?, keywords.flag("_tile")?);
    if kind == "terms" {
        let mut terms = Terms::new(&mut keywords)?;
        keywords.finish()?;
        terms.load(items, queries)?;
        return workers.run(py, |keep_going| work(&terms.prepare()?, &|_, _| keep_going()));
    }
    let (mut texts, symbols) = Texts::new(py, &mut keywords)?;
    let is_exhaustive = keywords.flag("exhaustive")?;
    keywords.finish()?;
    texts.load(symbols, items, queries)?;
    workers.run(py, |keep_going| {
        let Texts { metric, options, sequences, queries } = texts;
        let space = StringSpace::new(metric, sequences, queries, options).map_err(invalid)?;
        let space = space.with_exhaustive(is_exhaustive);
        let space = if is_tile { space.with_peers_as_queries() } else { space };
        work(&space, &|_, _| keep_going())
    })
}

/// A NumPy array that `fill` writes in place, without the GIL.
fn filled(
    len: analysis::Result<usize>,
    fill: impl FnOnce(&mut [f64]) -> analysis::Result<()> + Send,
) -> PyResult<Py<PyArray1<f64>>> {
    Python::attach(|py| {
        let array = py.import("numpy")?.call_method1("empty", (len.map_err(invalid)?,))?;
        let array = array.cast_into::<PyArray1<f64>>()?;
        let mut writable = array.readwrite();
        let values = writable.as_slice_mut()?;
        py.detach(|| fill(values)).map_err(invalid)?;
        Ok(array.unbind())
    })
}

#[pyfunction]
pub fn pdist<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Py<PyArray1<f64>>> {
    analyse(kind, items, None, options, |space, progress| {
        filled(analysis::pair_values(space.len()), |values| {
            analysis::condensed(space, values, progress)
        })
    })
}

#[pyfunction]
pub fn cdist<'py>(
    kind: &str,
    queries: &Bound<'py, PyAny>,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (shape, values) = analyse(kind, items, Some(queries), options, |space, progress| {
        let (rows, columns) = (space.queries().len(), space.len());
        let fill = |values: &mut [f64]| analysis::cross(space, space.queries(), values, progress);
        Ok(([rows, columns], filled(analysis::matrix_values(rows, columns), fill)?))
    })?;
    values.bind(items.py()).reshape(shape)
}

type Neighbors<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray2<f64>>);

#[pyfunction]
pub fn nearest<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    queries: Option<&Bound<'py, PyAny>>,
    k: i64,
    options: &Bound<'py, PyDict>,
) -> PyResult<Neighbors<'py>> {
    let (py, has_queries, k) = (items.py(), queries.is_some(), k.max(0) as usize);
    let (shape, (indices, distances)) =
        analyse(kind, items, queries, options, |space, progress| {
            let asked = if has_queries { space.queries() } else { 0..space.len() };
            let others = space.len().saturating_sub(usize::from(!has_queries));
            let (shape, mut columns) = ([asked.len(), k.min(others)], (Vec::new(), Vec::new()));
            for found in analysis::nearest(space, asked, k, progress) {
                let (_, found) = found.map_err(invalid)?;
                columns.extend(found.iter().map(|found| (found.item as i64, found.distance)));
            }
            Ok((shape, columns))
        })?;
    Ok((indices.into_pyarray(py).reshape(shape)?, distances.into_pyarray(py).reshape(shape)?))
}
