//! Files and values into records, with each one's id and label set aside.

use std::io::BufRead;
use std::ops::Range;
use std::path::Path;

use hashbrown::HashSet;
use termdist_io::table::{Separator, Table, TableFormat};
use termdist_io::{Error, Input, Place, Result, Source, TextReader, Value};
use termdist_io::{refuse, require, same_name};
use unicode_normalization::UnicodeNormalization;

use super::{Format, LoadOptions, Loaded, Original};
use crate::Records;

/// How many keys a message lists, and how many a query's are matched with in any letter case.
const LISTED_KEYS: usize = 30;
const MATCHED_KEYS: usize = 10_000;

/// Gathers records from files, values and texts, and then any queries.
pub struct Loader<'a> {
    pub(super) options: &'a LoadOptions,
    pub(super) input: &'a Input,
    pub(super) loaded: Loaded,
    /// What is being read, its format and, in a folder, the name that it gives its records.
    pub(super) file: String,
    pub(super) format: Format,
    pub(super) name_in_folder: Option<String>,
    pub(super) visitor: Option<&'a mut dyn FnMut(&Value)>,
    keeps_original: bool,
    /// The keys of `loaded`, as a set.
    known: HashSet<String>,
}

impl<'a> Loader<'a> {
    /// No records yet. Files are opened through `input`, which also gets the notes.
    pub fn new(options: &'a LoadOptions, input: &'a Input) -> Self {
        let set_aside = [&options.id, &options.label].into_iter().flatten().cloned().collect();
        Self::after(Loaded { set_aside, ..Loaded::default() }, options, input)
    }

    /// Goes on after records that were loaded under the same options, as queries to them do.
    pub fn after(loaded: Loaded, options: &'a LoadOptions, input: &'a Input) -> Self {
        Self {
            options,
            input,
            file: "the records".into(),
            format: Format::Json,
            name_in_folder: None,
            visitor: None,
            keeps_original: false,
            known: loaded.keys.iter().cloned().collect(),
            loaded,
        }
    }

    /// Hands each record to `visitor`, without its id and label, in place of storing it. A term
    /// comes as a document.
    #[must_use]
    pub fn with_visitor(self, visitor: &'a mut dyn FnMut(&Value)) -> Self {
        Self { visitor: Some(visitor), ..self }
    }

    /// Keeps the first file's text, as [`Loaded::original`].
    #[must_use]
    pub fn with_original(self) -> Self {
        Self { keeps_original: true, ..self }
    }

    /// Reads a file, a folder or, for `-`, standard input.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let (path, before) = (path.as_ref(), self.loaded.names.len());
        if path.is_dir() {
            self.read_folder(path)?;
        } else {
            self.read_file(self.input.open(path)?, Some(path))?;
        }
        self.end_file(before)
    }

    /// Reads bytes of your own. The extension of their name counts as a file's does.
    pub fn read_source(&mut self, source: Source) -> Result<()> {
        let before = self.loaded.names.len();
        self.read_file(source, None)?;
        self.end_file(before)
    }

    /// Adds a document.
    pub fn push(&mut self, document: Value<'_>) -> Result<()> {
        self.format = Format::Json;
        self.add_document(document, Place::default(), None)
    }

    /// Makes all later records queries.
    pub fn begin_queries(&mut self) {
        self.loaded.records.begin_queries();
        self.loaded.names.begin_queries();
    }

    /// Fails if no record has the field of the label.
    pub fn finish(mut self) -> Result<Loaded> {
        if let Some(label) = self.options.label.as_ref().filter(|_| !self.loaded.names.is_empty()) {
            let labels = &mut self.loaded.labels;
            self.options.labels.apply(labels, self.input);
            let (found, source) = (labels.iter().any(Option::is_some), &self.loaded.source);
            let source = if source.is_empty() { &self.file } else { source };
            require!(found, "{source}: no record has the label `{label}`{}", self.listed_keys());
        }
        Ok(self.loaded)
    }

    fn end_file(&mut self, before: usize) -> Result<()> {
        let hint =
            self.options.records.as_ref().map(|name| format!(" named `{name}`; check --records"));
        require!(
            self.loaded.names.len() > before,
            "{} holds no records{}",
            self.file,
            hint.unwrap_or_default()
        );
        if self.loaded.source.is_empty() {
            self.loaded.source.clone_from(&self.file);
        }
        self.keeps_original = false;
        Ok(())
    }

    pub(super) fn read_file(&mut self, mut source: Source, path: Option<&Path>) -> Result<()> {
        self.file.clone_from(&source.name);
        let binary = TableFormat::of_start(source.bytes.fill_buf()?).map(Format::from);
        let named = self.options.format.or(binary).or(Format::of_name(&self.file));
        if let Some(format @ (Format::Xlsx | Format::Parquet)) = named {
            self.options.check_fit(format, &self.file)?;
            self.format = format;
            let is_workbook = format == Format::Xlsx;
            let format = if is_workbook { TableFormat::Workbook } else { TableFormat::Parquet };
            return self.read_table(Table::new(source, format, self.input)?);
        }
        let mut text = self.input.text(source)?;
        let format = named.unwrap_or(Format::of_file(text.fill_buf()?));
        self.options.check_fit(format, &self.file)?;
        if self.keeps_original && self.name_in_folder.is_none() {
            let whole = text.into_text()?;
            text = whole.clone().into_reader();
            let has_commas = matches!(format, Format::Json | Format::Jsonl);
            self.loaded.original = Some(Original { text: whole, spans: Vec::new(), has_commas });
        }
        match self.read_text(text, format, path) {
            Err(Error::Syntax(error)) if named.is_none() => refuse!(
                "{}, {error}\nThe file was read as {format}; --format names another format.",
                self.file
            ),
            Err(error @ Error::Syntax(_)) => Err(error.at(&self.file)),
            other => other,
        }
    }

    fn read_text(&mut self, text: TextReader, format: Format, path: Option<&Path>) -> Result<()> {
        self.format = format;
        match format {
            Format::Json | Format::Jsonl => self.read_json(text),
            Format::Xml => self.read_xml(text, path),
            Format::Prolog => self.read_prolog(&text.into_text()?),
            Format::Plain => self.read_plain(&text.into_text()?),
            Format::Tsv => self.read_table(Table::of_text(text, Separator::TAB, self.input)?),
            _ => self.read_table(Table::of_text(text, Separator::COMMA, self.input)?),
        }
    }

    /// Adds a document, whose `name` counts unless the options name a field for that.
    pub(super) fn add_document(
        &mut self,
        mut value: Value<'_>,
        place: Place,
        name: Option<String>,
    ) -> Result<()> {
        let id = self.options.id.as_ref().and_then(|path| take_text(&mut value, path));
        let label = match &self.options.label {
            same if *same == self.options.id => id.clone(),
            label => label.as_ref().and_then(|label| take_label(&mut value, label)),
        };
        // A table's keys are matched once, by its header.
        if let (Value::Object(entries), false) = (&mut value, self.format.is_table()) {
            for (at, (key, _)) in entries.iter_mut().enumerate() {
                if self.loaded.keys.get(at).is_none_or(|usual| usual != key)
                    && let Some(known) = self.match_key(key, self.loaded.names.has_queries())
                {
                    *key = known.into();
                }
            }
        }
        let push = if self.format == Format::Xml { Records::push_ordered } else { Records::push };
        match &mut self.visitor {
            Some(visit) => visit(&value),
            None => push(&mut self.loaded.records, &value)
                .map_err(|error| self.at(place.line, error))?,
        }
        self.add_names(id.or(name.filter(|_| self.options.id.is_none())), label, place)
    }

    /// Learns a key of the collection or, if it `may_respell` it, gives the collection's spelling.
    pub(super) fn match_key(&mut self, key: &str, may_respell: bool) -> Option<String> {
        if self.known.contains(key) || self.known.len() > MATCHED_KEYS {
            return None;
        }
        let known = Some(key).filter(|_| may_respell).map(|key| spelling(&self.loaded.keys, key));
        let known = known.filter(|known| *known != key).map(str::to_owned);
        if known.is_none() && !self.loaded.names.has_queries() {
            self.known.insert(key.to_owned());
            self.loaded.keys.push(key.to_owned());
        }
        known
    }

    pub(super) fn add_names(
        &mut self,
        id: Option<String>,
        label: Option<String>,
        place: Place,
    ) -> Result<()> {
        if let (Some(field), None, false) = (&self.options.id, &id, self.loaded.names.has_queries())
        {
            let problem = format!("this record has no id in `{field}`{}", self.listed_keys());
            return Err(self.at(place.line, problem));
        }
        if self.options.label.is_some() {
            self.loaded.labels.push(label);
        }
        self.add_span(place.bytes);
        let names = &mut self.loaded.names;
        match (id, &self.name_in_folder) {
            (None, Some(name)) => names
                .push(Some(name))
                .or_else(|_| names.push(Some(&format!("{name}:{}", place.line)))),
            (id, _) => names.push(id.as_deref()).map_err(|error| self.at(place.line, error)),
        }
    }

    /// Marks a part of the file as the next record's.
    pub(super) fn add_span(&mut self, bytes: Range<usize>) {
        if let Some(original) = self.loaded.original.as_mut().filter(|_| self.keeps_original) {
            original.spans.push((self.loaded.names.len(), bytes));
        }
    }

    /// An error on a line of the file. A record from no file has line 0, and its caller places it.
    fn at(&self, line: u64, problem: impl std::fmt::Display) -> Error {
        let error = Error::Invalid(problem.to_string());
        if line == 0 { error } else { error.at(format_args!("{}, line {line}", self.file)) }
    }

    fn listed_keys(&self) -> String {
        match &self.loaded.keys[..self.loaded.keys.len().min(LISTED_KEYS)] {
            [] => String::new(),
            keys => format!("; the fields are {}", keys.join(", ")),
        }
    }
}

/// `name` as `known` spells it, or as it is.
pub(super) fn spelling<'n>(known: &'n [String], name: &'n str) -> &'n str {
    let exact = known.iter().find(|key| *key == name);
    exact.or_else(|| known.iter().find(|key| same_name(key, name))).map_or(name, String::as_str)
}

fn take_text(value: &mut Value<'_>, path: &str) -> Option<String> {
    let found = value.take(path).filter(|found| *found != Value::Null)?;
    Some(found.to_text().trim().nfc().collect()).filter(|text: &String| !text.is_empty())
}

/// The value of a field or, of several names such as `pos,neg`, the one that is true.
fn take_label(value: &mut Value<'_>, label: &str) -> Option<String> {
    take_text(value, label).or_else(|| {
        let mut is_true = |name: &&str| value.take(name) == Some(Value::Bool(true));
        let names: Vec<&str> = label.split(',').map(str::trim).filter(&mut is_true).collect();
        (!names.is_empty()).then(|| names.join(","))
    })
}
