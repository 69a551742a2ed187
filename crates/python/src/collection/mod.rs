//! The calls on whole collections, which `terms` and `strings` share.

pub mod classify;
pub mod cluster;
mod items;
pub mod matrix;
pub mod search;

use std::sync::Arc;

use anyhow::Result;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::Progress;
use termdist_io::Input;

use crate::call::Call;
use crate::strings::Strings;
use crate::terms::Records;
pub use items::{Forms, Opened};

/// A collection that has been read, with its options. It stands in for its items in any call.
#[pyclass(frozen, module = "termdist")]
pub struct Prepared(Source);

enum Source {
    Records(Arc<Records>),
    Strings(Box<Strings>),
}

#[pymethods]
impl Prepared {
    fn __len__(&self) -> usize {
        match &self.0 {
            Source::Records(records) => records.items.collection.len(),
            Source::Strings(strings) => strings.len(),
        }
    }
}

#[pyfunction]
pub fn prepare(kind: &str, items: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Prepared> {
    let call = &mut Call::new(options)?;
    Ok(Prepared(match kind {
        "terms" => Source::Records(Records::open(items, None, call)?),
        _ => Source::Strings(Strings::new(items, call)?.into()),
    }))
}

impl Prepared {
    pub fn records(&self) -> PyResult<&Arc<Records>> {
        let Source::Records(records) = &self.0 else { return Err(other_module("strings")) };
        Ok(records)
    }

    pub fn strings(&self) -> PyResult<&Strings> {
        let Source::Strings(strings) = &self.0 else { return Err(other_module("terms")) };
        Ok(strings)
    }
}

fn other_module(module: &str) -> PyErr {
    PyTypeError::new_err(format!("this collection was prepared for `termdist.{module}`"))
}

/// Loads the items of the module named `kind`, and runs `work` on them.
fn analyse<'py, T: Send + 'static>(
    kind: &str,
    (items, queries): (&Bound<'py, PyAny>, Option<&Bound<'py, PyAny>>),
    mut call: Call<'py>,
    work: impl FnOnce(&Opened, &Input, Progress) -> Result<T> + Send + 'static,
) -> PyResult<(Opened, T)> {
    let items = match kind {
        "terms" => {
            let records = Records::open(items, queries, &mut call)?;
            Opened { items: records.items.clone(), forms: records.forms }
        }
        _ => Strings::open(items, queries, &mut call)?,
    };
    call.run(move |input, progress| {
        let result = work(&items, input, progress)?;
        items.doubts().into_iter().for_each(|note| input.note(note));
        Ok((items, result))
    })
}
