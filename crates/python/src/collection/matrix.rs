//! `pdist` and `cdist`.

use anyhow::Result;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{self as analysis, condensed, cross, matrix_values, pair_values};

use super::analyse;
use crate::call::Call;

#[pyfunction]
pub fn pdist<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Py<PyArray1<f64>>> {
    let (_, values) = analyse(kind, (items, None), Call::new(options)?, |items, _, progress| {
        let space = items.space();
        filled(pair_values(space.len())?, |values| condensed(space, values, progress))
    })?;
    Ok(values)
}

#[pyfunction]
pub fn cdist<'py>(
    kind: &str,
    queries: &Bound<'py, PyAny>,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (py, call) = (items.py(), Call::new(options)?);
    let (items, values) = analyse(kind, (items, Some(queries)), call, |items, _, progress| {
        let space = items.space();
        let len = matrix_values(space.queries().len(), space.len())?;
        filled(len, |values| cross(space, space.queries(), values, progress))
    })?;
    values.bind(py).reshape([items.space().queries().len(), items.space().len()])
}

/// A NumPy array that `fill` writes in place, without the GIL.
fn filled(
    len: usize,
    fill: impl FnOnce(&mut [f64]) -> analysis::Result<()> + Send,
) -> Result<Py<PyArray1<f64>>> {
    Python::attach(|py| {
        let array = py.import("numpy")?.call_method1("empty", (len,))?;
        let array = array.cast_into::<PyArray1<f64>>().map_err(PyErr::from)?;
        let mut writable = array.readwrite();
        let values = writable.as_slice_mut()?;
        py.detach(|| fill(values))?;
        Ok(array.unbind())
    })
}
