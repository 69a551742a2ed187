//! Records that are documents: JSON, XML and the rows of tables.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path};

use anyhow::Result;
use termdist_core::Value;
use termdist_core::read::{self, JsonRecords, XmlRecords};

use super::Syntax;
use super::loader::Loader;
use crate::context::{Context, is_dash};
use crate::input::TextReader;
use crate::input::table::Table;

impl Loader<'_> {
    pub(super) fn read_json(&mut self, text: TextReader, syntax: Syntax) -> Result<()> {
        let records = match (&self.args.records, syntax) {
            (Some(path), _) => JsonRecords::At(path),
            (None, Syntax::Jsonl) => JsonRecords::Lines,
            (None, _) if self.name_in_folder.is_some() => JsonRecords::Documents,
            (None, _) => JsonRecords::Items,
        };
        let (before, mut inner) = (self.names.len(), None);
        read::json(text, records, |value, line| {
            if self.names.len() == before {
                inner = inner_records(&value);
            }
            self.push_document(value, line, None)
        })?;
        if records == JsonRecords::Items {
            self.suggest_records(inner);
        }
        Ok(())
    }

    pub(super) fn read_xml(&mut self, text: TextReader, path: &Path) -> Result<()> {
        let records = match &self.args.records {
            Some(tag) => XmlRecords::Named(tag),
            None if self.name_in_folder.is_some() => XmlRecords::Root,
            None => XmlRecords::Children,
        };
        let context = self.context;
        let dtd = |name: &str| dtd_beside(path, name, context);
        let (mut tags, mut inner) = (BTreeSet::new(), None);
        read::xml(text, records, &dtd, |value, line| {
            if let (XmlRecords::Children, Value::Object(entries)) = (records, &value) {
                tags.extend(entries.first().map(|(_, tag)| tag.to_text().into_owned()));
            }
            if self.names.len() == 0 {
                inner = repeated_element(&value).map(str::to_owned);
            }
            self.push_document(value, line, None)
        })?;
        if records == XmlRecords::Children {
            self.suggest_records(inner);
        }
        if tags.len() > 1 {
            let tags = tags.into_iter().take(10).collect::<Vec<_>>().join(", ");
            context.note(format!(
                "{}: the records have several tags ({tags}); --records TAG reads one kind",
                self.file
            ));
        }
        Ok(())
    }

    /// Points to the records at `inner`, if the file has made just one.
    fn suggest_records(&self, inner: Option<String>) {
        if let Some(path) = inner.filter(|_| self.names.len() == 1) {
            let quote = if path.contains(['*', ' ']) { "'" } else { "" };
            self.context.note(format!(
                "{} is one record; --records {quote}{path}{quote} reads those in it",
                self.file
            ));
        }
    }

    pub(super) fn read_table(&mut self, mut table: Table) -> Result<()> {
        let is_first = self.columns.is_empty() && !self.names.has_queries();
        if is_first {
            (self.columns, self.notation) = (table.columns().to_vec(), table.notation());
        }
        let mut keys = table.columns().to_vec();
        if !table.has_header() && keys.len() == self.columns.len() {
            keys.clone_from(&self.columns);
        } else if keys != self.columns {
            keys = keys.iter().map(|name| self.key_name(name)).collect();
        }
        // `--id` and `--label` then find their columns in any letter case.
        let mut row_names = table.has_row_names();
        for name in [&self.args.id, &self.args.label].into_iter().flatten() {
            match table.column(name) {
                Ok(column) => {
                    keys[column].clone_from(name);
                    row_names &= column > 0;
                }
                Err(error) if is_first => return Err(error),
                Err(_) => {}
            }
        }
        if row_names && is_first {
            self.context.note(format!(
                "{}: the unnamed first column is left out as row names; --id {} shows them",
                self.file, keys[0]
            ));
        }
        while let Some(row) = table.next_row()? {
            let cells = keys.iter().zip(row.cells()).skip(row_names.into());
            let entries = cells.map(|(key, cell)| (key.into(), Value::Cell(cell.into())));
            self.push_document(Value::Object(entries.collect()), row.line, None)?;
        }
        Ok(())
    }
}

/// The DTD of this name in the document's own folder. No other file is read, and no URL.
pub fn dtd_beside(document: &Path, name: &str, context: &Context) -> io::Result<String> {
    let last_part = Path::new(name.rsplit(['/', '\\']).next().unwrap_or(name));
    let is_bare = matches!(last_part.components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
    let path = document.with_file_name(last_part);
    if is_dash(document) || is_dash(&path) || !is_bare || !path.is_file() {
        return Err(io::Error::other("put a copy of it in the same folder as the XML file"));
    }
    context.read_text(&path).map(|dtd| dtd.text).map_err(io::Error::other)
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
