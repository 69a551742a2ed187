//! Files into records, with each one's id and label set aside.

use std::fs;
use std::io::{self, BufRead};
use std::path::{Component, Path};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use termdist_core::numeral::{Notation, is_missing};
use termdist_core::read::{self, JsonRecords, XmlRecords};
use termdist_core::{Records, SyntaxError, Value};

use super::names::Names;
use super::{ReadingArgs, Syntax};
use crate::context::{Context, is_dash};
use crate::input::TextReader;
use crate::input::table::{Table, same_name};

pub(super) struct Loader<'a> {
    pub args: &'a ReadingArgs,
    pub context: &'a Context,
    pub records: Records,
    pub names: Names,
    pub labels: Vec<Option<String>>,
    /// What the tables' separators imply.
    pub notation: Option<Notation>,
    /// The columns of the first table, whose spelling later tables take on.
    pub columns: Vec<String>,
    /// The file being read and, in a folder, the name that it gives its records.
    pub file: String,
    pub name_in_folder: Option<String>,
    /// The keys of the first document, to suggest where a field is not found.
    first_keys: Vec<String>,
}

impl<'a> Loader<'a> {
    pub fn new(args: &'a ReadingArgs, context: &'a Context) -> Self {
        Self {
            args,
            context,
            records: Records::new(),
            names: Names::default(),
            labels: Vec::new(),
            notation: None,
            columns: Vec::new(),
            file: String::new(),
            name_in_folder: None,
            first_keys: Vec::new(),
        }
    }

    /// Reads a file, a folder or standard input.
    pub fn read(&mut self, path: &Path) -> Result<()> {
        let before = self.names.len();
        if path.is_dir() {
            self.read_folder(path)?;
        } else {
            self.read_file(path)?;
        }
        let hint = match &self.args.records {
            Some(name) => format!(" named `{name}`; check --records"),
            None => String::new(),
        };
        ensure!(self.names.len() > before, "{} holds no records{hint}", self.file);
        Ok(())
    }

    /// Fails if no record has the field that `--label` names.
    pub fn check_labels(&self) -> Result<()> {
        match &self.args.label {
            Some(label) if self.labels.iter().all(Option::is_none) => {
                bail!("{}: no record has the label `{label}`{}", self.file, self.known_keys())
            }
            _ => Ok(()),
        }
    }

    fn read_folder(&mut self, folder: &Path) -> Result<()> {
        let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = folders.pop() {
            let unreadable = || format!("cannot read {}", folder.display());
            for entry in fs::read_dir(&folder).with_context(unreadable)? {
                let entry = entry.with_context(unreadable)?;
                if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    let is_folder = entry.file_type().with_context(unreadable)?.is_dir();
                    if is_folder { &mut folders } else { &mut files }.push(entry.path());
                }
            }
        }
        files.retain(|file| crate::input::extension(file) != "dtd");
        files.sort();
        let (known, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| {
            file.is_file() && self.args.format.or(Syntax::of_name(file)).is_some()
        });
        if let Some(first) = others.first() {
            let (count, first) = (others.len(), first.display());
            self.context
                .note(format!("skipped files of no known format: {count}, the first {first}"));
        }
        for file in known {
            let parts = file.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy());
            self.name_in_folder = Some(parts.collect::<Vec<_>>().join("/"));
            self.read_file(file)?;
        }
        (self.file, self.name_in_folder) = (folder.display().to_string(), None);
        Ok(())
    }

    fn read_file(&mut self, path: &Path) -> Result<()> {
        let mut text = self.context.open_text(path)?;
        self.file = text.name().to_owned();
        let named = self.args.format.or(Syntax::of_name(path));
        let syntax = named.unwrap_or(Syntax::of_file(text.fill_buf()?));
        self.args.check_fit(syntax, &self.file)?;
        let file = self.file.clone();
        match syntax {
            Syntax::Json | Syntax::Jsonl => self.read_json(text, syntax),
            Syntax::Xml => self.read_xml(text, path),
            Syntax::Csv | Syntax::Tsv => {
                self.read_table(Table::new(text, syntax == Syntax::Tsv, self.context)?)
            }
            Syntax::Prolog => self.read_prolog(&text.into_text()?),
            Syntax::Plain => self.read_plain(&text.into_text()?),
        }
        .map_err(|error| match locate(error, &file) {
            (error, true) if named.is_none() => {
                anyhow!("{error}\nThe file was read as {syntax}; --format names another format.")
            }
            (error, _) => error,
        })
    }

    fn read_json(&mut self, text: TextReader, syntax: Syntax) -> Result<()> {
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
        if let Some(path) = inner.filter(|_| records == JsonRecords::Items && self.names.len() == 1)
        {
            self.context.note(format!(
                "{} is one record; --records {path} reads the list in it",
                self.file
            ));
        }
        Ok(())
    }

    fn read_xml(&mut self, text: TextReader, path: &Path) -> Result<()> {
        let records = match &self.args.records {
            Some(tag) => XmlRecords::Named(tag),
            None if self.name_in_folder.is_some() => XmlRecords::Root,
            None => XmlRecords::Children,
        };
        let context = self.context;
        let dtd = |name: &str| dtd_beside(path, name, context);
        read::xml(text, records, &dtd, |value, line| self.push_document(value, line, None))
    }

    fn read_table(&mut self, mut table: Table) -> Result<()> {
        let is_first = self.columns.is_empty();
        if is_first {
            (self.columns, self.notation) = (table.columns().to_vec(), table.notation());
        }
        let mut keys: Vec<String> =
            table.columns().iter().map(|name| self.column_name(name)).collect();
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

    /// `name` as the first table spells it, or as it is.
    pub fn column_name(&self, name: &str) -> String {
        let exact = self.columns.iter().find(|column| *column == name);
        let alike = || self.columns.iter().find(|column| same_name(column, name));
        exact.or_else(alike).map_or(name, String::as_str).to_owned()
    }

    /// Adds a document, whose `name` counts unless `--id` gives another.
    pub fn push_document(
        &mut self,
        mut value: Value<'_>,
        line: u64,
        name: Option<String>,
    ) -> Result<()> {
        if let (0, Value::Object(entries)) = (self.names.len(), &value) {
            self.first_keys = entries.iter().map(|(key, _)| key.to_string()).collect();
            self.first_keys.dedup();
        }
        let id = self.args.id.as_ref().and_then(|path| take_text(&mut value, path));
        let label = self.args.label.as_ref().and_then(|label| take_label(&mut value, label));
        self.records.push(&value).with_context(|| format!("{}, line {line}", self.file))?;
        self.push_names(id.or(name.filter(|_| self.args.id.is_none())), label, line)
    }

    pub fn push_names(
        &mut self,
        id: Option<String>,
        label: Option<String>,
        line: u64,
    ) -> Result<()> {
        let file = &self.file;
        if let (Some(field), None, false) = (&self.args.id, &id, self.names.has_queries()) {
            bail!("{file}, line {line}: this record has no id in `{field}`{}", self.known_keys());
        }
        if self.args.label.is_some() {
            self.labels.push(label);
        }
        match (id, &self.name_in_folder) {
            (Some(id), _) => {
                self.names.push_id(&id).with_context(|| format!("{file}, line {line}"))
            }
            (None, Some(name)) => {
                self.names.push_id(name).or_else(|_| self.names.push_id(&format!("{name}:{line}")))
            }
            (None, None) => {
                self.names.push_unnamed();
                Ok(())
            }
        }
    }

    fn known_keys(&self) -> String {
        match &self.first_keys[..self.first_keys.len().min(30)] {
            [] => String::new(),
            keys => format!("; the first record has {}", keys.join(", ")),
        }
    }
}

/// Puts the file's name before a syntax error, and says whether it is one.
pub fn locate(error: anyhow::Error, file: &str) -> (anyhow::Error, bool) {
    let is_syntax =
        error.is::<SyntaxError>() || matches!(error.downcast_ref(), Some(read::Error::Syntax(_)));
    (if is_syntax { anyhow!("{file}, {error}") } else { error }, is_syntax)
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

fn take_text(value: &mut Value<'_>, path: &str) -> Option<String> {
    match value.take(path)? {
        Value::Null => None,
        Value::Cell(cell) if is_missing(&cell) => None,
        found => Some(found.to_text().trim().to_owned()).filter(|text| !text.is_empty()),
    }
}

/// The value of a field or, of several names such as `pos,neg`, the one that is true.
fn take_label(value: &mut Value<'_>, label: &str) -> Option<String> {
    take_text(value, label).or_else(|| {
        let mut is_true = |name: &&str| value.take(name) == Some(Value::Bool(true));
        let names: Vec<&str> = label.split(',').map(str::trim).filter(&mut is_true).collect();
        (!names.is_empty()).then(|| names.join(","))
    })
}

/// The path of a document's first list of objects, as in `{"data": [{...}, {...}]}`.
fn inner_records(value: &Value<'_>) -> Option<String> {
    let Value::Object(entries) = value else { return None };
    entries.iter().find_map(|(key, value)| match value {
        Value::Array(items) => {
            matches!(items[..], [Value::Object(_), _, ..]).then(|| key.to_string())
        }
        _ => inner_records(value).map(|path| format!("{key}.{path}")),
    })
}
