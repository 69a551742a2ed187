//! A collection of records.

use std::sync::Arc;

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::RecordCollection;
use termdist_core::load::{LoadOptions, Loaded, Loader};

use super::options::{comparing, reading};
use crate::call::Call;
use crate::collection::{Forms, Prepared};
use crate::data::Data;
use crate::errors::invalid;
use crate::rows::{Rows, row, rows};

pub struct Records {
    pub items: Arc<RecordCollection>,
    pub forms: Forms,
    reading: LoadOptions,
    /// Empty unless the records are a frame.
    columns: Vec<String>,
}

impl Records {
    /// The records, which may have been prepared, and after them any queries.
    pub fn open(
        records: &Bound<PyAny>,
        queries: Option<&Bound<PyAny>>,
        call: &mut Call,
    ) -> PyResult<Arc<Self>> {
        let Ok(prepared) = records.cast::<Prepared>() else {
            return Self::new(records, queries, call);
        };
        let prepared = Arc::clone(prepared.get().records()?);
        call.finish()?;
        match queries {
            Some(queries) => prepared.with_queries(queries, call),
            None => Ok(prepared),
        }
    }

    fn new(
        records: &Bound<PyAny>,
        queries: Option<&Bound<PyAny>>,
        call: &mut Call,
    ) -> PyResult<Arc<Self>> {
        let (reading, (options, fixed)) = (reading(call)?, comparing(call)?);
        let records = Data::new("records", records)?;
        let queries = queries.map(|it| Data::queries(it, &records.columns)).transpose()?;
        call.run(move |input, _| {
            let loaded = load(Loader::new(&reading, input), Some(&records), queries.as_ref())?;
            let items = Arc::new(RecordCollection::new(loaded, options, fixed, input)?);
            let forms = Forms {
                id: records.form(&reading.id),
                query_id: queries.map(|it| it.form(&reading.id)).unwrap_or_default(),
                label: records.form(&reading.label),
            };
            Ok(Arc::new(Self { items, forms, reading, columns: records.columns }))
        })
    }

    fn with_queries(self: Arc<Self>, queries: &Bound<PyAny>, call: &Call) -> PyResult<Arc<Self>> {
        let queries = Data::queries(queries, &self.columns)?;
        call.run(move |input, _| {
            let (reading, columns) = (self.reading.clone(), self.columns.clone());
            let loader = Loader::after(self.items.loaded.clone(), &reading, input);
            let items = Arc::new(self.items.with_queries(load(loader, None, Some(&queries))?)?);
            let forms = Forms { query_id: queries.form(&reading.id), ..self.forms };
            Ok(Arc::new(Self { items, forms, reading, columns }))
        })
    }
}

fn load(mut loader: Loader, records: Option<&Data>, queries: Option<&Data>) -> Result<Loaded> {
    if let Some(records) = records {
        records.load(&mut loader)?;
    }
    if let Some(queries) = queries {
        loader.begin_queries();
        queries.load(&mut loader)?;
    }
    Ok(loader.finish()?)
}

#[pyfunction]
pub fn profile(records: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<String> {
    let records = Records::open(records, None, &mut Call::new(options)?)?;
    serde_json::to_string_pretty(records.items.collection.profile()).map_err(invalid)
}

#[pyfunction]
pub fn fields<'py>(records: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Rows<'py>> {
    let (py, records) = (records.py(), Records::open(records, None, &mut Call::new(options)?)?);
    rows(py, records.items.collection.fields(), |field| {
        let (path, kind, (min, max)) = (&field.path, field.kind.name(), field.range.unzip());
        let (weight, present, distinct) = (field.weight, field.present, field.distinct);
        Ok(row!(py, { path, kind, weight, present, distinct, min, max }))
    })
}
