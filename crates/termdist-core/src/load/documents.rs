//! Records that are documents: JSON, XML and the rows of tables.

use std::collections::BTreeSet;
use std::path::Path;

use termdist_io::json::{JsonRecords, json_records};
use termdist_io::table::Table;
use termdist_io::xml::{XmlRecords, no_dtd, xml_records};
use termdist_io::{Place, Result, TextReader, Value};

use super::{Format, Loader};

impl Loader<'_> {
    pub(super) fn read_json(&mut self, text: TextReader) -> Result<()> {
        let records = match (&self.options.records, self.format) {
            (Some(path), _) => JsonRecords::At(path),
            (None, Format::Jsonl) => JsonRecords::Lines,
            (None, _) if self.name_in_folder.is_some() => JsonRecords::Documents,
            (None, _) => JsonRecords::Items,
        };
        let (before, mut inner) = (self.loaded.names.len(), None);
        json_records(text, records, |value, place| {
            if self.loaded.names.len() == before {
                inner = inner_records(&value);
            }
            self.add_document(value, place, None)
        })?;
        self.suggest_records(inner.filter(|_| records == JsonRecords::Items));
        Ok(())
    }

    pub(super) fn read_xml(&mut self, text: TextReader, path: Option<&Path>) -> Result<()> {
        let records = match &self.options.records {
            Some(tag) => XmlRecords::Named(tag),
            None if self.name_in_folder.is_some() => XmlRecords::Root,
            None => XmlRecords::Children,
        };
        let input = self.input;
        let dtd =
            |name: &str| path.map_or_else(|| no_dtd(name), |path| input.dtd_beside(path, name));
        let (mut tags, mut inner) = (BTreeSet::new(), None);
        xml_records(text, records, &dtd, |value, place| {
            if let (XmlRecords::Children, Value::Object(entries)) = (records, &value) {
                tags.extend(entries.first().map(|(_, tag)| tag.to_text().into_owned()));
            }
            if self.loaded.names.is_empty() {
                inner = repeated_element(&value).map(str::to_owned);
            }
            self.add_document(value, place, None)
        })?;
        self.suggest_records(inner.filter(|_| records == XmlRecords::Children));
        if tags.len() > 1 {
            let tags = tags.into_iter().take(10).collect::<Vec<_>>().join(", ");
            input.note(format!(
                "{}: the records have several tags ({tags}); --records TAG reads one kind",
                self.file
            ));
        }
        Ok(())
    }

    /// Points to the records at `inner`, if the file has made just one.
    fn suggest_records(&self, inner: Option<String>) {
        if let Some(path) = inner.filter(|_| self.loaded.names.len() == 1) {
            let quote = if path.contains(['*', ' ']) { "'" } else { "" };
            self.input.note(format!(
                "{} is one record; --records {quote}{path}{quote} reads those in it",
                self.file
            ));
        }
    }

    pub(super) fn read_table(&mut self, mut table: Table) -> Result<()> {
        let is_first = self.loaded.names.is_empty();
        if is_first {
            self.loaded.records.documents.evidence = table.evidence();
        }
        let mut keys = table.columns().to_vec();
        if is_first {
            self.loaded.columns.clone_from(&keys);
        } else if !table.has_header() && keys.len() == self.loaded.columns.len() {
            keys.clone_from(&self.loaded.columns);
        }
        let mut row_names = table.has_row_names();
        // The id and the label then find their columns in any letter case.
        for name in &self.loaded.set_aside {
            match table.column(name) {
                Ok(column) => {
                    keys[column].clone_from(name);
                    row_names &= column > 0;
                }
                Err(error) if is_first => return Err(error),
                Err(_) => {}
            }
        }
        for key in keys.iter_mut().skip(row_names.into()) {
            if let Some(known) = self.match_key(key, !is_first) {
                *key = known;
            }
        }
        if row_names && is_first {
            self.input.note(format!(
                "{}: the unnamed first column is left out as row names; --id {} shows them",
                self.file, keys[0]
            ));
        }
        while let Some(row) = table.next_row()? {
            let key =
                |at: usize| keys.get(at).map_or_else(|| (at + 1).to_string().into(), Into::into);
            let entries = (row_names.into()..row.cells().len()).map(|at| (key(at), row.value(at)));
            let place = Place { line: row.line, bytes: row.span.clone() };
            self.add_document(Value::Object(entries.collect()), place, None)?;
        }
        Ok(())
    }
}

/// The path of a document's first list of objects, as in `{"data": [{...}, {...}]}`, or else of
/// the objects that it keeps under their ids.
fn inner_records(value: &Value<'_>) -> Option<String> {
    let Value::Object(entries) = value else { return None };
    let listed = entries.iter().find_map(|(key, value)| match value {
        Value::Array(items) => {
            matches!(items[..], [Value::Object(_), _, ..]).then(|| key.to_string())
        }
        _ => inner_records(value).map(|path| format!("{key}.{path}")),
    });
    let is_map =
        entries.len() > 1 && entries.iter().all(|entry| matches!(entry.1, Value::Object(_)));
    listed.or_else(|| is_map.then(|| "*".to_owned()))
}

/// The tag of the outermost element with fields that comes twice in a row, as a feed's `item` does.
fn repeated_element<'v>(value: &'v Value<'_>) -> Option<&'v str> {
    let Value::Object(entries) = value else { return None };
    let repeats = entries.windows(2).find_map(|pair| match pair {
        [(tag, Value::Object(_)), (next, _)] if tag == next => Some(&**tag),
        _ => None,
    });
    repeats.or_else(|| entries.iter().find_map(|(_, value)| repeated_element(value)))
}
