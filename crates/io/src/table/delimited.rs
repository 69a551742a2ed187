//! Lines split into cells, by the `csv` crate's engine.
//!
//! It is driven a cell at a time, so that a space may precede an opening quote, and so that a stray
//! quote is an error where it would swallow the rows below.

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::Separator;
use super::lines::{Lines, MAX_MEGABYTES};
use super::row::{Row, Rows, is_number};
use crate::{Result, refuse, require};

pub(super) const MAX_COLUMNS: usize = 1_000_000;

pub(super) struct Delimited {
    lines: Lines,
    separator: Separator,
    splitter: csv_core::Reader,
    /// The width of a TSV whose writer may have left quotes as they are.
    plain_width: Option<usize>,
    /// The row's lines so far, and room for one cell.
    raw: String,
    cell: Vec<u8>,
}

impl Delimited {
    pub fn new(lines: Lines, separator: Separator, plain_width: Option<usize>) -> Self {
        let mut splitter = ReaderBuilder::new();
        let splitter = splitter.delimiter(separator.0).terminator(Terminator::Any(b'\n')).build();
        Self { lines, separator, splitter, plain_width, raw: String::new(), cell: Vec::new() }
    }

    /// Adds a line to `raw`.
    fn read_line(&mut self) -> Result<bool> {
        let Some(line) = self.lines.next()? else { return Ok(false) };
        self.raw.extend([line, "\n"]);
        Ok(true)
    }

    /// Whether the line in `raw` is a whole row of TSV as it stands. A quote in its last cell may
    /// still open a cell of several lines, which the next line shows by being no whole row.
    fn is_plain(&mut self) -> Result<bool> {
        let Some(width) = self.plain_width else { return Ok(false) };
        let is_whole = |line: &str| line.bytes().filter(|&byte| byte == b'\t').count() + 1 == width;
        if !is_whole(&self.raw) {
            return Ok(false);
        }
        let last = self.raw.rsplit('\t').next().unwrap_or_default();
        if !last.starts_with('"') || last.matches('"').count().is_multiple_of(2) {
            return Ok(true);
        }
        let ahead = self.lines.peek(1)?;
        Ok(is_whole(ahead) || ahead.is_empty())
    }

    fn split(&mut self, row: &mut Row) -> Result<()> {
        let (mut at, mut is_last) = (0, false);
        while !is_last {
            let place = |lines: &Lines| format!("{}, line {}", lines.name(), row.line);
            let cells = row.width();
            require!(
                cells < MAX_COLUMNS,
                "{}: a row may hold at most {MAX_COLUMNS} cells",
                place(&self.lines)
            );
            if self.separator.0 != b' ' {
                at += self.raw[at..].bytes().take_while(|&byte| byte == b' ').count();
            }
            let start = at;
            let Some((length, ends_row)) = self.read_cell(&mut at)? else {
                refuse!("{}, cell {}: {UNCLOSED}", place(&self.lines), cells + 1)
            };
            is_last = ends_row;
            let written = &self.raw[start..at - 1];
            if inside_quotes(written.trim_end()).is_some() {
                row.has_quotes = true;
                row.push(&String::from_utf8_lossy(&self.cell[..length]));
            } else if written.contains('\n') {
                refuse!("{}, cell {}: {UNCLOSED}", place(&self.lines), cells + 1);
            } else {
                // In `"Hi," she said`, the quotes are part of the text.
                row.push(written);
            }
        }
        Ok(())
    }

    /// Moves `at` past a cell. Returns its length in `cell`, and whether it ends the row.
    fn read_cell(&mut self, at: &mut usize) -> Result<Option<(usize, bool)>> {
        let mut length = 0;
        loop {
            if self.cell.len() < self.raw.len() {
                self.cell.resize(self.raw.len(), 0);
            }
            let (result, read, written) =
                self.splitter.read_field(&self.raw.as_bytes()[*at..], &mut self.cell[length..]);
            (*at, length) = (*at + read, length + written);
            if let ReadFieldResult::Field { record_end } = result {
                return Ok(Some((length, record_end)));
            } else if self.raw.len() > MAX_MEGABYTES << 20 || !self.read_line()? {
                return Ok(None);
            }
        }
    }
}

const UNCLOSED: &str = "its opening quote is not closed at the end of a cell; close it, or write a \
                        quote inside quotes as \"\"";

impl Rows for Delimited {
    fn read(&mut self, row: &mut Row) -> Result<bool> {
        (row.line, row.span.start) = (self.lines.number + 1, self.lines.offset);
        self.raw.clear();
        if !self.read_line()? {
            return Ok(false);
        }
        let is_markdown_fence =
            self.raw.starts_with("```") && !self.raw.contains(self.separator.char());
        if self.raw.trim().is_empty() || is_markdown_fence {
            // An empty row.
        } else if self.is_plain()? {
            for cell in self.raw.split('\t') {
                row.push(writers_quotes(cell.trim()).as_deref().unwrap_or(cell));
            }
        } else {
            self.split(row)?;
        }
        row.span.end = self.lines.offset;
        Ok(true)
    }
}

/// A cell of TSV without its quotes, if they are a writer's: pandas and Excel put them around a cell
/// that holds quotes, which they double, and Excel around a number with a comma.
fn writers_quotes(cell: &str) -> Option<String> {
    let inside = inside_quotes(cell)?;
    let needs_them = inside.contains('"') || inside.contains(',') && is_number(inside);
    needs_them.then(|| inside.replace("\"\"", "\""))
}

/// What stands between a cell's quotes, if each quote in there is doubled.
fn inside_quotes(cell: &str) -> Option<&str> {
    let inside = cell.strip_prefix('"')?.strip_suffix('"')?;
    let is_doubled = || inside.split("\"\"").all(|piece| !piece.contains('"'));
    (!inside.contains('"') || is_doubled()).then_some(inside)
}
