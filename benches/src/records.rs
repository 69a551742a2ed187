//! The public records, as the records suite reads them.

use std::collections::BTreeSet;

use anyhow::Result;
use termdist_core::load::{self, Input, LoadOptions, Loaded, Loader};
use termdist_core::{Records, Value};

use crate::Suite;

/// A file of the data folder, and perhaps one of queries, as the command loads them.
pub fn load(
    suite: &Suite,
    name: &str,
    queries: Option<&str>,
    options: &LoadOptions,
) -> Result<Loaded> {
    let queries = queries.map(|name| suite.path(name));
    Ok(load::records(suite.path(name), queries.as_deref(), options, &Input::new())?)
}

/// The documents of a file in the data's `records` folder.
pub fn documents(suite: &Suite, name: &str) -> Result<Vec<Value<'static>>> {
    let (options, input, mut documents) = (LoadOptions::default(), Input::new(), Vec::new());
    let mut keep = |document: &Value| documents.push(document.clone().into_owned());
    Loader::new(&options, &input).with_visitor(&mut keep).read(suite.path("records").join(name))?;
    Ok(documents)
}

/// Removes the field `label` from each document, and numbers its values.
pub fn take_labels(documents: &mut [Value], label: &str) -> Vec<Option<usize>> {
    let take = |document: &mut Value| Some(document.take(label)?.to_text().into_owned());
    numbered(&documents.iter_mut().map(take).collect::<Vec<_>>())
}

/// Labels as numbers in the order of their names, as the command gives them.
pub fn numbered(labels: &[Option<String>]) -> Vec<Option<usize>> {
    let names = Vec::from_iter(BTreeSet::from_iter(labels.iter().flatten()));
    labels.iter().map(|label| names.binary_search(&label.as_ref()?).ok()).collect()
}

/// The documents as records.
pub fn records<'a>(documents: impl IntoIterator<Item = &'a Value<'a>>) -> Result<Records> {
    let mut records = Records::new();
    documents.into_iter().try_for_each(|document| records.push(document))?;
    Ok(records)
}

/// The entries of a record that is an object.
pub fn entries<'a, 'b>(
    document: &'a mut Value<'b>,
) -> Result<&'a mut Vec<(std::borrow::Cow<'b, str>, Value<'b>)>> {
    match document {
        Value::Object(entries) => Ok(entries),
        _ => anyhow::bail!("a record is not an object"),
    }
}
