//! A collection of records.

use std::sync::Arc;

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{Fixed, Progress, Space, tune_records};
use termdist_core::load::{LoadOptions, Loaded, Loader};
use termdist_core::{Collection, Metric, Options};
use termdist_io::Names;

use super::options::{comparing, reading};
use crate::call::Call;
use crate::collection::{Forms, Items, Prepared, Tuned};
use crate::data::Data;
use crate::errors::invalid;
use crate::rows::{Rows, row, rows};

pub struct Records {
    pub collection: Collection,
    loaded: Loaded,
    settings: Settings,
}

#[derive(Clone)]
struct Settings {
    reading: LoadOptions,
    options: Options,
    fixed: Fixed,
    /// Empty unless the records are a frame.
    columns: Vec<String>,
    forms: Forms,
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
        if options.metric == Metric::Ramon {
            return Err(invalid("ramon is a pair of numbers; use `distance` or `explain`"));
        }
        let records = Data::new("records", records)?;
        let queries = queries.map(|it| Data::queries(it, &records.columns)).transpose()?;
        call.run(move |input, _| {
            let loaded = load(Loader::new(&reading, input), Some(&records), queries.as_ref())?;
            let collection = loaded.prepare(&options, input)?;
            let forms = Forms {
                id: records.form(&reading.id),
                query_id: queries.map(|it| it.form(&reading.id)).unwrap_or_default(),
                label: records.form(&reading.label),
            };
            let (options, columns) = (loaded.respell(&options), records.columns);
            let settings = Settings { reading, options, fixed, columns, forms };
            Ok(Arc::new(Self { collection, loaded, settings }))
        })
    }

    fn with_queries(self: Arc<Self>, queries: &Bound<PyAny>, call: &Call) -> PyResult<Arc<Self>> {
        let queries = Data::queries(queries, &self.settings.columns)?;
        call.run(move |input, _| {
            let mut settings = self.settings.clone();
            let loader = Loader::after(self.loaded.clone(), &settings.reading, input);
            let loaded = load(loader, None, Some(&queries))?;
            let options = settings.options.clone().with_profile(self.collection.profile().clone());
            settings.forms.query_id = queries.form(&settings.reading.id);
            Ok(Arc::new(Self { collection: loaded.records.prepare(&options)?, loaded, settings }))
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

impl Items for Records {
    fn space(&self) -> &dyn Space {
        &self.collection
    }

    fn names(&self) -> &Names {
        &self.loaded.names
    }

    fn labels(&self) -> &[Option<String>] {
        &self.loaded.labels
    }

    fn forms(&self) -> Forms {
        self.settings.forms
    }

    fn template(&self, members: &[usize], _: usize) -> String {
        self.collection.template(members)
    }

    fn tune(
        &self,
        labels: &[Option<usize>],
        k: Option<usize>,
        progress: Progress,
    ) -> Result<Tuned> {
        let (records, Settings { options, fixed, .. }) = (&self.loaded.records, &self.settings);
        let tuning = tune_records(records, options, Fixed { k, ..*fixed }, labels, progress)?;
        let (vote, collection) = (tuning.vote(), records.prepare(&tuning.choice)?);
        Ok(Tuned {
            vote,
            validation: tuning.validation,
            records: Some((tuning.choice, collection)),
        })
    }
}

#[pyfunction]
pub fn profile(records: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<String> {
    let records = Records::open(records, None, &mut Call::new(options)?)?;
    serde_json::to_string_pretty(records.collection.profile()).map_err(invalid)
}

#[pyfunction]
pub fn fields<'py>(records: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Rows<'py>> {
    let (py, records) = (records.py(), Records::open(records, None, &mut Call::new(options)?)?);
    rows(py, records.collection.fields(), |field| {
        let (path, kind, (min, max)) = (&field.path, field.kind.name(), field.range.unzip());
        let (weight, present, distinct) = (field.weight, field.present, field.distinct);
        Ok(row!(py, { path, kind, weight, present, distinct, min, max }))
    })
}
