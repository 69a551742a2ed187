//! Files into records, with each one's id and label set aside.

use std::borrow::Cow;
use std::io::BufRead;
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use termdist_core::numeral::{Notation, is_missing};
use termdist_core::{Records, SyntaxError, Value, read};
use unicode_normalization::UnicodeNormalization;

use super::Names;
use super::{ReadingArgs, Syntax};
use crate::context::Context;
use crate::input::table::{Table, same_name};

/// How many of a record's keys a message lists.
const MOST_KEYS: usize = 30;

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
    is_table: bool,
    /// The keys of the first document, which stand for the collection's.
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
            is_table: false,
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

    pub fn read_file(&mut self, path: &Path) -> Result<()> {
        let mut text = self.context.open_text(path)?;
        self.file = text.name().to_owned();
        let named = self.args.format.or(Syntax::of_name(path));
        let syntax = named.unwrap_or(Syntax::of_file(text.fill_buf()?));
        self.args.check_fit(syntax, &self.file)?;
        self.is_table = matches!(syntax, Syntax::Csv | Syntax::Tsv);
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

    /// `name` as the first table spells it, or as it is.
    pub fn column_name(&self, name: &str) -> String {
        spelling(&self.columns, name).to_owned()
    }

    /// A table's column as the collection spells it, whatever the collection's format.
    pub fn key_name(&self, name: &str) -> String {
        let known = if self.columns.is_empty() { &self.first_keys } else { &self.columns };
        spelling(known, name).to_owned()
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
        let label = match &self.args.label {
            same if *same == self.args.id => id.clone(),
            label => label.as_ref().and_then(|label| take_label(&mut value, label)),
        };
        if let (true, Value::Object(entries)) = (self.names.has_queries(), &mut value) {
            self.match_keys(entries, line);
        }
        self.records.push(&value).with_context(|| format!("{}, line {line}", self.file))?;
        self.push_names(id.or(name.filter(|_| self.args.id.is_none())), label, line)
    }

    /// Spells a query's keys as a table's columns are, and warns of one that has none of the keys.
    fn match_keys(&self, entries: &mut [(Cow<'_, str>, Value<'_>)], line: u64) {
        if !self.columns.is_empty() && !self.is_table {
            entries.iter_mut().for_each(|(key, _)| *key = self.column_name(key).into());
        }
        let is_known = |key: &str| self.first_keys.iter().any(|known| known == key);
        if self.names.is_at_first_query()
            && !self.first_keys.is_empty()
            && !entries.iter().take(MOST_KEYS).any(|(key, _)| is_known(key))
        {
            let (file, known) = (&self.file, self.known_keys());
            self.context.note(format!("{file}, line {line}: this query has other fields{known}"));
        }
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
        match &self.first_keys[..self.first_keys.len().min(MOST_KEYS)] {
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

/// `name` as `known` spells it, or as it is.
fn spelling<'n>(known: &'n [String], name: &'n str) -> &'n str {
    let exact = known.iter().find(|key| *key == name);
    exact.or_else(|| known.iter().find(|key| same_name(key, name))).map_or(name, String::as_str)
}

fn take_text(value: &mut Value<'_>, path: &str) -> Option<String> {
    match value.take(path)? {
        Value::Null => None,
        found => {
            Some(found.to_text().trim().nfc().collect()).filter(|text: &String| !text.is_empty())
        }
    }
}

/// The value of a field or, of several names such as `pos,neg`, the one that is true.
fn take_label(value: &mut Value<'_>, label: &str) -> Option<String> {
    take_text(value, label).filter(|text| !is_missing(text)).or_else(|| {
        let mut is_true = |name: &&str| value.take(name) == Some(Value::Bool(true));
        let names: Vec<&str> = label.split(',').map(str::trim).filter(&mut is_true).collect();
        (!names.is_empty()).then(|| names.join(","))
    })
}
