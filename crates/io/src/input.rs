//! The one way in for files, and the one way out for notes about them.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::table::{Table, TableOptions};
use crate::{Encoding, Result, Source, Text, TextReader};

type NoteSink = Arc<dyn Fn(&str) + Send + Sync>;
type OpenCheck = Arc<dyn Fn(&Path) -> io::Result<()> + Send + Sync>;

/// Opens files under one set of options, and gathers the readers' notes. Clones share their notes.
#[derive(Clone, Default)]
pub struct Input {
    /// The encoding of text that has no byte-order mark; else XML's declared one, or UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// What the user says of the layout of tables.
    pub tables: TableOptions,
    notes: Arc<Mutex<Vec<String>>>,
    note_sink: Option<NoteSink>,
    open_check: Option<OpenCheck>,
}

impl Input {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`encoding`](Self::encoding).
    #[must_use]
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Sets [`tables`](Self::tables).
    #[must_use]
    pub fn with_tables(self, tables: TableOptions) -> Self {
        Self { tables, ..self }
    }

    /// Hands each note to `sink` as it arises, which suits a pipe that never ends.
    #[must_use]
    pub fn with_note_sink(self, sink: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { note_sink: Some(Arc::new(sink)), ..self }
    }

    /// Asks `check` before each path is opened, so that a program can keep inputs and outputs apart.
    #[must_use]
    pub fn with_open_check(
        self,
        check: impl Fn(&Path) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { open_check: Some(Arc::new(check)), ..self }
    }

    /// Tells the user of something that was skipped, filled in or doubtful.
    pub fn note(&self, message: impl Display) {
        let message = message.to_string();
        match &self.note_sink {
            Some(sink) => sink(&message),
            None => self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(message),
        }
    }

    /// The notes since the last call, unless a sink has taken them.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A file, or standard input for `-`, as bytes.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Source> {
        self.open_check.iter().try_for_each(|check| check(path.as_ref()))?;
        Source::open(path.as_ref())
    }

    /// A source as a stream of text.
    pub fn text(&self, source: Source) -> Result<TextReader> {
        TextReader::new(source.name, source.bytes, self.encoding)
    }

    /// A source as a table, in the format that its name's extension gives.
    pub fn table(&self, source: Source) -> Result<Table> {
        Table::of_source(source, self)
    }

    /// A file as a stream of text.
    pub fn open_text(&self, path: impl AsRef<Path>) -> Result<TextReader> {
        self.text(self.open(path)?)
    }

    /// A whole file as text.
    pub fn read_text(&self, path: impl AsRef<Path>) -> Result<Text> {
        self.open_text(path)?.into_text()
    }

    /// A file as a table, in the format that its extension gives.
    pub fn open_table(&self, path: impl AsRef<Path>) -> Result<Table> {
        self.table(self.open(path)?)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("Input");
        out.field("encoding", &self.encoding).field("tables", &self.tables).finish_non_exhaustive()
    }
}
