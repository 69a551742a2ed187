//! One row of a table.

use std::ops::Range;

use crate::numeral::{Notation, is_missing_number};
use crate::time::{DateOrder, TimeParser};
use crate::{Result, Value};

/// One row of a table. Its cells are trimmed and free of their quotes.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line of the file on which the row starts, from 1.
    pub line: u64,
    /// Where the row lies in the file's text, with its line end. Empty in a workbook or Parquet.
    pub span: Range<usize>,
    text: String,
    cells: Vec<Range<usize>>,
    /// The cells that hold lists or structures, with their columns.
    nested: Vec<(usize, Value<'static>)>,
    pub(super) has_quotes: bool,
}

/// The rows of a file in one format.
pub(super) trait Rows: Send {
    /// Fills an empty `row` with the next one, or returns `false` at the end.
    fn read(&mut self, row: &mut Row) -> Result<bool>;

    /// Whether a row that holds nothing is still a row, and not a blank line.
    fn keeps_empty_rows(&self) -> bool {
        false
    }
}

/// Rows that a function fills, and how many there have been.
pub(super) struct Filled<F>(pub F, pub u64);

impl<F: FnMut(&mut Row) -> bool + Send> Rows for Filled<F> {
    fn read(&mut self, row: &mut Row) -> Result<bool> {
        self.1 += 1;
        row.line = self.1;
        Ok(self.0(row))
    }

    fn keeps_empty_rows(&self) -> bool {
        true
    }
}

impl Row {
    /// The cell in a column, counted from 0; empty where the row stops short of it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.text[cell.clone()])
    }

    /// The cells, from left to right.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// A cell as a part of a record. In a text file it is never more than text.
    pub fn value(&self, column: usize) -> Value<'_> {
        let nested = self.nested.iter().find(|(at, _)| *at == column);
        nested.map_or_else(|| Value::Cell(self.cell(column).into()), |(_, value)| value.clone())
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The width up to the last cell that holds something.
    pub(super) fn used_width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Whether the row starts as a comment does, and a hashtag or a colour does not.
    pub(super) fn is_comment(&self) -> bool {
        self.cell(0).strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    }

    pub(super) fn resize(&mut self, width: usize) {
        self.cells.resize(width, 0..0);
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.cells.clear();
        self.nested.clear();
        self.has_quotes = false;
    }

    pub(super) fn push(&mut self, cell: &str) {
        let start = self.text.len();
        self.text.push_str(cell.trim());
        self.cells.push(start..self.text.len());
    }

    /// Adds a cell, for [`Table::of_rows`](super::Table::of_rows).
    pub fn push_value(&mut self, value: Value<'_>) {
        self.push(&if value == Value::Null { "".into() } else { value.to_text() });
        if matches!(value, Value::Array(_) | Value::Object(_)) {
            self.nested.push((self.width() - 1, value.into_owned()));
        }
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    Notation::DecimalPoint.plain(cell).is_some()
}

/// Whether a cell is a number or a time, as a column's name seldom is.
pub(super) fn is_quantity(cell: &str) -> bool {
    let is_time = |(_, order)| TimeParser::new(order).parse(cell).is_some();
    is_number(cell) || DateOrder::NAMED.into_iter().any(is_time)
}

/// The cells of a column that are not missing.
pub(super) fn column(rows: &[Row], at: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.cell(at)).filter(|cell| !is_missing_number(cell))
}

/// The median of a measure over the last rows, which lie below any title.
pub(super) fn typical(rows: &[Row], measure: fn(&Row) -> usize) -> usize {
    let mut values: Vec<usize> = rows.iter().rev().take(8).map(measure).collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
