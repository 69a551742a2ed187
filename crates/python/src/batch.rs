//! `pdist`, `cdist` and `nearest`, for terms and strings alike.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{self as analysis, Progress, RecordSpace, Space, StringSpace};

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
    work: impl FnOnce(&dyn Space, Progress) -> analysis::Result<T> + Send,
) -> PyResult<T> {
    let (py, mut keywords) = (items.py(), Keywords::new(options)?);
    let (workers, is_tile) = (Workers::take(&mut keywords)?, keywords.flag("_tile")?);
    if kind == "terms" {
        let mut terms = Terms::new(&mut keywords)?;
        keywords.finish()?;
        terms.load(items, queries)?;
        return workers.run(py, |keep_going| {
            work(&RecordSpace::new(&terms.prepare()?), &|_, _| keep_going()).map_err(invalid)
        });
    }
    let (mut texts, symbols) = Texts::new(py, &mut keywords)?;
    keywords.finish()?;
    texts.load(symbols, items, queries)?;
    workers.run(py, |keep_going| {
        let Texts { metric, options, sequences, queries } = &texts;
        let space = StringSpace::new(metric, sequences, *queries, options).map_err(invalid)?;
        let space = if is_tile { space.with_peers_as_queries() } else { space };
        work(&space.interruptible(keep_going), &|_, _| keep_going()).map_err(invalid)
    })
}

#[pyfunction]
pub fn pdist<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let matrix = analyse(kind, items, None, options, analysis::matrix)?;
    Ok(matrix.into_condensed().into_pyarray(items.py()))
}

#[pyfunction]
pub fn cdist<'py>(
    kind: &str,
    queries: &Bound<'py, PyAny>,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (shape, values) = analyse(kind, items, Some(queries), options, |space, progress| {
        Ok((
            [space.queries().len(), space.len()],
            analysis::cross(space, space.queries(), progress)?,
        ))
    })?;
    values.into_pyarray(items.py()).reshape(shape)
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
                columns.extend(found?.1.iter().map(|found| (found.item as i64, found.distance)));
            }
            Ok((shape, columns))
        })?;
    Ok((indices.into_pyarray(py).reshape(shape)?, distances.into_pyarray(py).reshape(shape)?))
}
