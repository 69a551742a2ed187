//! `nearest` and `pairs`.

use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{self as analysis, DEFAULT_NEIGHBORS, Neighbor};

use super::{Opened, analyse};
use crate::call::Call;
use crate::rows::{Rows, row, rows};

/// The neighbours of consecutive items, of which each has equally many.
struct Found {
    items: Opened,
    first: usize,
    shape: [usize; 2],
    neighbors: Vec<Neighbor>,
}

fn search<'py>(
    kind: &str,
    given: (&Bound<'py, PyAny>, Option<&Bound<'py, PyAny>>),
    options: &Bound<'py, PyDict>,
) -> PyResult<Found> {
    let mut call = Call::new(options)?;
    let k = call.get("k")?.unwrap_or(DEFAULT_NEIGHBORS);
    // A Dask task answers for a part of the collection.
    let part = call.get("_part")?.map(|(start, end)| start..end);
    let (items, (asked, neighbors)) = analyse(kind, given, call, move |items, _, progress| {
        let (asked, mut neighbors) = (part.unwrap_or(items.subjects()), Vec::new());
        for found in analysis::nearest(items.space(), asked.clone(), k, progress) {
            neighbors.extend(found?.1);
        }
        Ok((asked, neighbors))
    })?;
    let others = items.space().len().saturating_sub(given.1.is_none().into());
    Ok(Found { items, first: asked.start, shape: [asked.len(), k.min(others)], neighbors })
}

type Arrays<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray2<f64>>);

#[pyfunction]
pub fn nearest<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    queries: Option<&Bound<'py, PyAny>>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Arrays<'py>> {
    let (py, Found { shape, neighbors, .. }) =
        (items.py(), search(kind, (items, queries), options)?);
    let (indices, distances): (Vec<_>, Vec<_>) =
        neighbors.iter().map(|it| (it.item as i64, it.distance)).unzip();
    Ok((indices.into_pyarray(py).reshape(shape)?, distances.into_pyarray(py).reshape(shape)?))
}

#[pyfunction]
pub fn nearest_table<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    queries: Option<&Bound<'py, PyAny>>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Rows<'py>> {
    let py = items.py();
    let Found { items, first, shape: [_, k], neighbors } = search(kind, (items, queries), options)?;
    rows(py, neighbors.into_iter().enumerate(), |(at, Neighbor { item, distance })| {
        let (query, neighbor) = (items.name(py, first + at / k)?, items.name(py, item)?);
        Ok(row!(py, { query, neighbor, rank: at % k + 1, distance }))
    })
}

#[pyfunction]
pub fn pairs<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    queries: Option<&Bound<'py, PyAny>>,
    within: f64,
    options: &Bound<'py, PyDict>,
) -> PyResult<Rows<'py>> {
    let (py, call) = (items.py(), Call::new(options)?);
    let (items, pairs) = analyse(kind, (items, queries), call, move |items, _, progress| {
        let mut pairs = Vec::new();
        for found in analysis::pairs(items.space(), items.subjects(), within, progress) {
            let (left, neighbors) = found?;
            pairs.extend(neighbors.into_iter().map(|right| (left, right)));
        }
        Ok(pairs)
    })?;
    rows(py, pairs, |(left, Neighbor { item, distance })| {
        Ok(row!(py, { left: items.name(py, left)?, right: items.name(py, item)?, distance }))
    })
}
