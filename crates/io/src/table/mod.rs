//! Tables as people save them, row by row, from a file or a pipe that never ends.

mod delimited;
mod format;
mod header;
mod layout;
mod lines;
mod open;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod row;
#[cfg(test)]
mod tests;
mod totals;
#[cfg(feature = "xlsx")]
mod workbook;

use std::collections::VecDeque;

use hashbrown::HashSet;

use crate::numeral::Evidence;
use crate::{Input, Result, refuse, require, same_name};
pub use format::TableFormat;
pub use options::{Header, Separator, TableOptions};
pub use row::Row;
use row::Rows;
use totals::{Totals, is_called_total};

/// A table whose header has been read. Whatever it skips, fills in or doubts, it says in a note.
pub struct Table {
    name: String,
    input: Input,
    rows: Box<dyn Rows>,
    /// The rows that were read to see the layout, and have not been handed over.
    ahead: VecDeque<Row>,
    row: Row,
    columns: Vec<String>,
    header: Option<Row>,
    /// The most cells that a row may fill: the header may have empty ones after its last name.
    width: usize,
    has_row_names: bool,
    skips_repeated_headers: bool,
    evidence: Evidence,
    /// `None` where a format has nothing but records.
    totals: Option<Totals>,
    /// The line of the last row, if it filled only its first cell.
    lone_line: Option<u64>,
    /// The notes that only the first line of their kind gets.
    noted: HashSet<&'static str>,
}

impl Table {
    /// Skips the rows that repeat the header, for a caller to whom they cannot be records.
    #[must_use]
    pub fn skipping_repeated_headers(self) -> Self {
        Self { skips_repeated_headers: true, ..self }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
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
                refuse!("{} has no column `{name}`; it has {}", self.name, self.columns.join(", "))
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

    /// What the format and the separator say of the decimal mark, for each column to start from.
    pub fn evidence(&self) -> Evidence {
        self.evidence.clone()
    }

    /// The next row of data. It has a cell for each column, and more only if it fills an unnamed
    /// last column that was empty in the first rows.
    pub fn next_row(&mut self) -> Result<Option<&Row>> {
        while self.advance()? {
            if self.is_skipped()? {
                continue;
            }
            let (used, columns) = (self.row.used_width(), self.columns.len());
            require!(
                used <= self.width,
                "{}, line {}: the row has {used} cells and the header {columns}; name every column \
                 and put quotes around a cell that holds the separator, or give the layout with \
                 --header and --separator",
                self.name,
                self.row.line,
            );
            if self.row.width() < columns {
                self.note_once("where a row stops short, its last cells count as missing");
            } else if used > columns {
                self.note_once("this row fills a column that has no name");
            }
            self.lone_line = (used == 1 && columns > 1).then_some(self.row.line);
            self.row.resize(columns.max(used));
            return Ok(Some(&self.row));
        }
        if let Some(line) = self.lone_line.take().filter(|_| self.totals.is_some()) {
            self.row.line = line;
            self.note_once("the last row has one cell, and is kept; if it is a footer, delete it");
        }
        Ok(None)
    }

    /// Whether the current row is a comment or the total. Other suspects are kept, with a note.
    fn is_skipped(&mut self) -> Result<bool> {
        let (row, may_skip) = (&self.row, !self.input.tables.all_rows && self.columns.len() > 1);
        let Some(totals) = self.totals.as_mut().filter(|_| may_skip) else { return Ok(false) };
        if row.is_comment() && row.width() != self.width {
            self.note_once("comments are skipped; --all-rows keeps them");
            return Ok(true);
        } else if self.header.as_ref().is_some_and(|header| header.cells().eq(row.cells())) {
            if self.skips_repeated_headers {
                self.note_once("rows that repeat the header are skipped");
                return Ok(true);
            }
            self.note_once(
                "this row repeats the header, and is kept; if it is no record, delete it",
            );
        } else if !is_called_total(row) {
            totals.add(row);
        } else if totals.are_in(row) && !self.look_ahead(1)? {
            self.note_once("the row of totals is skipped; --all-rows keeps it");
            return Ok(true);
        } else {
            self.note_once("this row may hold totals, and is kept; if it is no record, delete it");
        }
        Ok(false)
    }

    /// Moves to the next row that holds anything.
    fn advance(&mut self) -> Result<bool> {
        match self.ahead.pop_front() {
            Some(row) => self.row = row,
            None => return read_filled(&mut *self.rows, &mut self.row),
        }
        Ok(true)
    }

    /// Whether `count` more rows exist. They are then in `ahead`.
    fn look_ahead(&mut self, count: usize) -> Result<bool> {
        let mut row = Row::default();
        while self.ahead.len() < count && read_filled(&mut *self.rows, &mut row)? {
            self.ahead.push_back(std::mem::take(&mut row));
        }
        Ok(self.ahead.len() >= count)
    }

    fn note_once(&mut self, message: &'static str) {
        if self.noted.insert(message) {
            self.input.note(format!("{}, line {}: {message}", self.name, self.row.line));
        }
    }
}

fn read_filled(rows: &mut dyn Rows, row: &mut Row) -> Result<bool> {
    loop {
        row.clear();
        let found = rows.read(row)?;
        if !found || row.used_width() > 0 || rows.keeps_empty_rows() {
            return Ok(found);
        }
    }
}

/// Runs a library's reader of a binary format. Some of them panic on a damaged file.
#[cfg(any(feature = "xlsx", feature = "parquet"))]
fn shielded<T, E: std::fmt::Display>(
    name: &str,
    format: &str,
    read: impl FnOnce() -> Result<T, E>,
) -> Result<T> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(read)) {
        Ok(Ok(read)) => Ok(read),
        Ok(Err(error)) => refuse!("cannot read {name} as {format}: {error}"),
        Err(_) => refuse!("cannot read {name} as {format}: it is damaged; save it again"),
    }
}
