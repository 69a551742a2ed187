//! `classify`.

use anyhow::ensure;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{Classes, Classifier, Prediction, Validation, Vote};
use termdist_core::{Options, Value};

use super::analyse;
use crate::call::Call;
use crate::data::for_each;
use crate::errors::invalid;
use crate::rows::{Form, Row, row, rows};
use crate::values::Values;

enum Outcome {
    Predictions(Vec<Prediction>),
    /// With the options that tuning chose for records.
    Validation(Validation, Vote, Option<Box<Options>>),
}

/// A row for each query or, without queries, one dict with the cross-validated accuracy.
#[pyfunction]
pub fn classify<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    queries: Option<&Bound<'py, PyAny>>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, mut call) = (items.py(), Call::new(options)?);
    let (k, weighted, tune) = (call.get("k")?, call.flag("weighted")?, call.flag("tune")?);
    if weighted && tune {
        return Err(invalid("`tune` chooses the vote, so it does not go with `weighted`"));
    }
    let (listed, form) = call.get("labels")?.map(|it| listed_labels(&it)).transpose()?.unzip();
    let (items, (classes, outcome)) =
        analyse(kind, (items, queries), call, move |items, input, progress| {
            let own = items.labels().get(..items.space().len());
            let labels = listed.as_deref().or(own).unwrap_or_default();
            ensure!(!labels.is_empty(), "name the labels' field in `label`, or list `labels`");
            let classes = Classes::new(labels);
            classes.notes().into_iter().for_each(|note| input.note(note));
            let mut classifier = Classifier::new(&**items, &classes, k, weighted);
            if tune {
                classifier.tune(progress)?;
            }
            let outcome = if items.names().has_queries() {
                Outcome::Predictions(classifier.predict(progress)?)
            } else {
                let found = classifier.validate(progress)?;
                Outcome::Validation(found, classifier.vote, classifier.options.map(Box::new))
            };
            Ok((classes, outcome))
        })?;
    let predictions = match outcome {
        Outcome::Predictions(predictions) => predictions,
        Outcome::Validation(found, vote, tuned) => {
            return validation(py, found, vote, tuned.as_deref()).map(Bound::into_any);
        }
    };
    let form = form.unwrap_or(items.forms.label);
    let predicted = rows(py, items.subjects().zip(predictions), |(query, found)| {
        Ok(row!(py, {
            query: items.name(py, query)?,
            label: form.restore(py, classes.name(found.label))?,
            share: found.share,
            neighbor: items.name(py, found.neighbor.item)?,
            distance: found.neighbor.distance,
        }))
    });
    predicted?.into_bound_py_any(py)
}

fn listed_labels(labels: &Bound<PyAny>) -> PyResult<(Vec<Option<String>>, Form)> {
    let mut values = Values::new(true);
    for_each("labels", labels, |label| values.push(label))?;
    let text = |label: Value| (label != Value::Null).then(|| label.to_text().into_owned());
    Ok((values.iter().map(text).collect(), Form::of(values.iter())))
}

/// The command's `flags` are `options` here: the keywords that spell the choice.
fn validation<'py>(
    py: Python<'py>,
    found: Validation,
    Vote { k, weighted }: Vote,
    tuned: Option<&Options>,
) -> PyResult<Row<'py>> {
    let options = row!(py, { k, weighted });
    if let Some(&Options { decay, normalize, lists, order, parts, .. }) = tuned {
        row!(py, { decay, normalize, lists: lists.map(|it| it.name()), order, parts } in &options);
    }
    let Validation { correct, tested, .. } = found;
    Ok(row!(py, { accuracy: found.accuracy(), correct, tested, k, options }))
}
