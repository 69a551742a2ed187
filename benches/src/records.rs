//! The public records, as the records suite reads them.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use termdist_core::read::{self, JsonRecords, XmlRecords};
use termdist_core::{Records, Value};

use crate::Suite;

/// The documents of a file in the data's `records` folder.
pub fn documents(suite: &Suite, name: &str) -> Result<Vec<Value<'static>>> {
    let beside = |name: &str| suite.path("records").join(name);
    // These files are ASCII but for a few Latin-1 letters.
    let latin_1 = |name: &str| {
        fs::read(beside(name)).map(|bytes| bytes.into_iter().map(char::from).collect::<String>())
    };
    let text = latin_1(name).with_context(|| format!("cannot read {}", beside(name).display()))?;
    let mut documents = Vec::new();
    let mut keep = |document: Value, _| {
        documents.push(document.into_owned());
        anyhow::Ok(())
    };
    match name.rsplit('.').next() {
        Some("xml") => read::xml(text.as_bytes(), XmlRecords::Children, &latin_1, keep)?,
        Some("csv") => {
            let mut rows = text.lines().map(|line| line.split(',').map(str::trim));
            let header = rows.next().context("no header")?;
            for row in rows {
                let entries = header
                    .clone()
                    .zip(row)
                    .map(|(key, cell)| (key.into(), Value::Cell(cell.into())));
                keep(Value::Object(entries.collect()), 0)?;
            }
        }
        _ => read::json(text.as_bytes(), JsonRecords::Items, keep)?,
    }
    Ok(documents)
}

/// Removes the field `label` from each document, and numbers its values.
pub fn take_labels(documents: &mut [Value], label: &str) -> Vec<Option<usize>> {
    let mut numbers = HashMap::new();
    let mut number = |label: Value| {
        let next = numbers.len();
        *numbers.entry(label.to_text().into_owned()).or_insert(next)
    };
    documents.iter_mut().map(|document| document.take(label).map(&mut number)).collect()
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
