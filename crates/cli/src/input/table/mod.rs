//! CSV and TSV as people save them, row by row, from a file or a pipe that never ends.

mod header;
mod layout;
mod lines;
mod options;
mod row;
mod totals;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use termdist_core::numeral::Notation;

use super::{TextReader, extension};
use crate::context::Context;
use lines::{Lines, MAX_MEGABYTES};
pub use options::{Header, TableArgs};
pub use row::Row;
use row::{MAX_COLUMNS, State};
use totals::Totals;

/// The name of a first column that the header leaves unnamed, as R and pandas do.
const ROW_NAMES: &str = "row";

/// A table whose header has been read. Whatever it skips or fills in, it says in a note.
pub struct Table<'a> {
    context: &'a Context,
    args: TableArgs,
    lines: Lines,
    separator: char,
    columns: Vec<String>,
    has_row_names: bool,
    header: Option<Row>,
    row: Row,
    totals: Totals,
    /// Whether a row of data has started with `#`, so that a lone `#word` is data too.
    has_hashtags: bool,
    /// The notes that only the first line of their kind gets.
    noted: HashSet<&'static str>,
}

impl<'a> Table<'a> {
    pub fn open(path: &Path, context: &'a Context) -> Result<Self> {
        Self::new(context.open_text(path)?, extension(path) == "tsv", context)
    }

    /// `is_tsv` says that tabs are expected, so that commas in a lone column stay text.
    pub fn new(reader: TextReader, is_tsv: bool, context: &'a Context) -> Result<Self> {
        Self::with_layout(reader, is_tsv, *context.table_args(), context)
    }

    /// For a caller that knows more of the layout than the user has said.
    pub fn with_layout(
        reader: TextReader,
        is_tsv: bool,
        args: TableArgs,
        context: &'a Context,
    ) -> Result<Self> {
        let mut lines = Lines::new(reader);
        let mut declared = None;
        if lines.look_ahead()? {
            declared = layout::declared_separator(&lines.ahead[0]);
        }
        if declared.is_some() {
            lines.next()?;
        }
        if let Some(Header::Line(line)) = args.header {
            while lines.number + 1 < line.get() && lines.next()?.is_some() {}
            let exists = !lines.ahead.is_empty() || lines.look_ahead()?;
            ensure!(exists, "{} has no line {line}; check --header", lines.name());
        }
        while !layout::is_enough(lines.ahead.make_contiguous()) && lines.look_ahead()? {}
        let sample = lines.ahead.make_contiguous();
        let separator =
            args.separator.or(declared).unwrap_or_else(|| layout::separator(sample, is_tsv));
        let rows = layout::split(sample, separator);
        let mut table = Self {
            context,
            args,
            lines,
            separator,
            columns: Vec::new(),
            has_row_names: false,
            header: None,
            row: Row::default(),
            totals: Totals::default(),
            has_hashtags: false,
            noted: HashSet::new(),
        };
        table.read_header(&rows)?;
        Ok(table)
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// The columns' names, which are distinct and not empty.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The column of this name, in any letter case and with spaces, `_` and `-` alike.
    pub fn column(&self, name: &str) -> Result<usize> {
        let exact = self.columns.iter().position(|column| column == name);
        let alike = (0..self.columns.len()).filter(|&at| same_name(&self.columns[at], name));
        match (exact, &alike.collect::<Vec<_>>()[..]) {
            (Some(column), _) | (None, &[column]) => Ok(column),
            _ => {
                bail!("{} has no column `{name}`; it has {}", self.name(), self.columns.join(", "))
            }
        }
    }

    /// Whether a row names the columns. If none does, they go by their numbers.
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// Whether the first column had no name. It then holds the rows' names or numbers.
    pub fn has_row_names(&self) -> bool {
        self.has_row_names
    }

    /// The notation that the separator implies: a comma cannot be the decimal mark as well.
    pub fn notation(&self) -> Option<Notation> {
        (self.separator == ',' && self.columns.len() > 1).then_some(Notation::DecimalPoint)
    }

    /// The next row of data, which has one cell for each column.
    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        let width = self.columns.len();
        while self.read_row()? {
            if let Some(message) = self.why_not_data() {
                self.note_once(message);
                continue;
            }
            ensure!(
                self.row.used_width() <= width,
                "{}: the row has {} cells and the header {width}; name every column and put quotes \
                 around a cell that holds {:?}, or give the layout with --header and --separator",
                self.place(),
                self.row.used_width(),
                self.separator
            );
            if self.row.width() < width {
                self.note_once("where a row stops short, its last cells count as missing");
            }
            self.has_hashtags |= self.row.cell(0).starts_with('#');
            self.row.resize(width);
            return Ok(Some(&self.row));
        }
        Ok(None)
    }

    /// The note for the current row, if it is to be skipped.
    fn why_not_data(&mut self) -> Option<&'static str> {
        let (row, width) = (&self.row, self.columns.len());
        let notation =
            if self.separator == ';' { Notation::DecimalComma } else { Notation::DecimalPoint };
        let is_lone_hash = row.width() == 1 && row.cell(0).starts_with('#') && !self.has_hashtags;
        if self.args.all_rows || width == 1 {
            None
        } else if self.header.as_ref().is_some_and(|header| header.cells().eq(row.cells())) {
            Some("repeats of the header are skipped; --all-rows keeps them")
        } else if is_lone_hash || row.is_comment() && row.width() != width {
            Some("comments are skipped; --all-rows keeps them")
        } else {
            let is_total = self.totals.is_total(row, notation);
            is_total.then_some("rows of totals are skipped; --all-rows keeps them")
        }
    }

    /// Moves to the first row of data. `sample` holds the rows that come next.
    fn read_header(&mut self, sample: &[Row]) -> Result<()> {
        let TableArgs { header: given, all_rows, .. } = self.args;
        let skipped = self.lines.number;
        let titles = if given.is_some() { 0 } else { header::title_rows(sample) };
        for _ in 0..titles {
            self.read_row()?;
            self.note_once("the lines above the header are skipped; --header LINE names another");
        }
        let below = sample.get(titles + 1..).unwrap_or_default();
        let is_data = |first: &&Row| {
            given.map_or_else(|| header::is_data(first, below), |given| given == Header::Absent)
        };
        if let Some(first) = sample.get(titles).filter(is_data) {
            let width = below.iter().map(Row::used_width).fold(first.used_width(), usize::max);
            self.columns = (1..=width).map(|column| column.to_string()).collect();
            if given.is_none() {
                let line = skipped + first.line;
                self.context.note(format!(
                    "{}: the first row looks like data, so the columns go by their numbers; \
                     --header {line} reads it as their names",
                    self.name()
                ));
            }
            return Ok(());
        }
        ensure!(self.read_row()?, "{} is empty", self.name());
        let header = self.row.clone();
        if given.is_none() && header::is_doubtful(&header, below) {
            self.note_once("this row is read as the header; if it is data, pass --header none");
        }
        let written_like_r = self.separator == '\t' || header.has_quotes();
        let unlisted = header::has_unlisted_row_names(&header, below, written_like_r);
        self.has_row_names =
            unlisted || header.cell(0).is_empty() && !header::starts_with_category(below);
        let used = below.iter().map(|row| row.used_width() - usize::from(unlisted));
        let used = used.fold(header.used_width(), usize::max);
        self.name_columns(unlisted.then_some("").into_iter().chain(header.cells().take(used)));
        self.header = Some(header);
        if !all_rows && matches!(below, [first, rest @ ..] if header::is_units(first, rest)) {
            self.read_row()?;
            self.note_once("the row of units is skipped; --all-rows keeps it");
        }
        Ok(())
    }

    fn name_columns<'n>(&mut self, names: impl Iterator<Item = &'n str>) {
        let mut taken = HashSet::new();
        for (name, number) in names.zip(1..) {
            let mut name = match (name, number) {
                ("", 1) => ROW_NAMES.to_owned(),
                ("", _) => number.to_string(),
                _ => name.to_owned(),
            };
            while !taken.insert(name.clone()) {
                self.note_once("a column's name repeats, so its number is added to it");
                name = format!("{name}_{number}");
            }
            self.columns.push(name);
        }
    }

    /// Reads the next row that holds anything.
    fn read_row(&mut self) -> Result<bool> {
        let mut state = State::Complete;
        loop {
            if state == State::Complete {
                self.row.start(self.lines.number + 1);
            }
            state = match self.lines.next()? {
                Some(line) => self.row.push_line(line, self.separator),
                None if state == State::Complete => return Ok(false),
                None => State::StrayQuote,
            };
            ensure!(
                state != State::TooWide,
                "{}: a row may hold at most {MAX_COLUMNS} cells",
                self.place()
            );
            ensure!(
                state != State::StrayQuote && self.row.bytes() <= MAX_MEGABYTES << 20,
                "{}, cell {}: its opening quote is not closed at the end of a cell; close it, or \
                 write a quote inside quotes as \"\"",
                self.place(),
                self.row.width() + 1
            );
            if state == State::Complete && !self.row.is_blank() {
                return Ok(true);
            }
        }
    }

    fn place(&self) -> String {
        format!("{}, line {}", self.name(), self.row.line)
    }

    fn note_once(&mut self, message: &'static str) {
        if self.noted.insert(message) {
            self.context.note(format!("{}: {message}", self.place()));
        }
    }
}

/// Whether two names differ only in letter case and in spaces, `_` and `-`.
pub fn same_name(left: &str, right: &str) -> bool {
    fn folded(name: &str) -> impl Iterator<Item = char> {
        let is_gap = |c: &char| c.is_whitespace() || matches!(c, '_' | '-');
        name.chars().filter(move |c| !is_gap(c)).flat_map(char::to_lowercase)
    }
    folded(left).eq(folded(right))
}

#[cfg(test)]
mod tests;
