//! Rows of results as TSV, CSV or JSON.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use termdist_io::Name;

use super::{Format, Output, printable};

/// One value in a row. Most types convert with `.into()`.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    /// `null` in JSON, and empty elsewhere.
    Missing,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>),
    /// A nested value, which TSV and CSV hold as JSON text.
    Json(serde_json::Value),
    /// The same, already written out: see [`Cell::nested`].
    Written(Box<serde_json::value::RawValue>),
}

impl Cell<'_> {
    /// A nested value too large to be worth building as a tree.
    pub fn nested(value: &(impl Serialize + ?Sized)) -> Self {
        Self::Written(serde_json::value::to_raw_value(value).expect("its keys are text"))
    }
}

macro_rules! cell_from {
    ($($source:ty => |$value:ident| $cell:expr,)*) => {$(
        impl<'a> From<$source> for Cell<'a> {
            fn from($value: $source) -> Self {
                $cell
            }
        }
    )*};
}

cell_from! {
    bool => |value| Self::Bool(value),
    i64 => |value| Self::Integer(value),
    u32 => |value| Self::Integer(value.into()),
    u64 => |value| Self::Integer(value as i64),
    usize => |value| Self::Integer(value as i64),
    f64 => |value| Self::Float(value),
    &'a str => |value| Self::Text(value.into()),
    String => |value| Self::Text(value.into()),
    serde_json::Value => |value| Self::Json(value),
    Name<'a> => |name| match name { Name::Id(id) => id.into(), Name::Number(number) => number.into() },
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Text(text) => formatter.write_str(text),
            other => formatter.write_str(&serde_json::to_string(other).map_err(|_| fmt::Error)?),
        }
    }
}

/// Writes nothing before its first row, so a command can open it before work that may fail.
pub struct Table {
    output: Output,
    format: Format,
    columns: Vec<String>,
    started: bool,
    line: Vec<u8>,
}

impl Table {
    pub fn new(output: Output, format: Format, columns: &[impl AsRef<str>]) -> Self {
        let columns = columns.iter().map(|column| column.as_ref().to_owned()).collect();
        Self { output, format, columns, started: false, line: Vec::new() }
    }

    pub fn row(&mut self, cells: &[Cell]) -> Result<()> {
        debug_assert_eq!(cells.len(), self.columns.len());
        let first = self.start()?;
        match self.format {
            Format::Json => {
                self.line.extend(if first { &b"\n"[..] } else { b",\n" });
                self.push_object(cells)?;
            }
            Format::JsonLines => {
                self.push_object(cells)?;
                self.line.push(b'\n');
            }
            _ => self.push_delimited(cells)?,
        }
        Ok(self.write_line()?)
    }

    /// Sends the rows so far on their way, for a reader at the other end of a pipe.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }

    pub fn finish(mut self) -> Result<()> {
        self.start()?;
        if self.format == Format::Json {
            self.line.extend(b"\n]\n");
        }
        self.write_line()?;
        self.output.finish()
    }

    /// Puts the header in front of the first row, and says whether this is that row.
    fn start(&mut self) -> io::Result<bool> {
        if std::mem::replace(&mut self.started, true) {
            return Ok(false);
        }
        match self.format {
            Format::Json => self.line.push(b'['),
            Format::JsonLines => {}
            _ => {
                let header: Vec<Cell> = self.columns.iter().cloned().map(Cell::from).collect();
                self.push_delimited(&header)?;
            }
        }
        Ok(true)
    }

    fn write_line(&mut self) -> io::Result<()> {
        self.output.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }

    fn push_object(&mut self, cells: &[Cell]) -> io::Result<()> {
        for (index, (column, cell)) in self.columns.iter().zip(cells).enumerate() {
            self.line.push(if index == 0 { b'{' } else { b',' });
            serde_json::to_writer(&mut self.line, column)?;
            self.line.push(b':');
            serde_json::to_writer(&mut self.line, cell)?;
        }
        self.line.push(b'}');
        Ok(())
    }

    fn push_delimited(&mut self, cells: &[Cell]) -> io::Result<()> {
        let separator = if self.format == Format::Csv { b',' } else { b'\t' };
        for (index, cell) in cells.iter().enumerate() {
            self.line.extend((index > 0).then_some(separator));
            match cell {
                Cell::Missing => {}
                Cell::Float(value) if !value.is_finite() => {}
                Cell::Text(text) => self.push_text(text),
                Cell::Json(value) => self.push_text(&value.to_string()),
                Cell::Written(value) => self.push_text(value.get()),
                plain => serde_json::to_writer(&mut self.line, plain)?,
            }
        }
        self.line.push(b'\n');
        Ok(())
    }

    fn push_text(&mut self, text: &str) {
        let field = if self.format == Format::Csv { csv_field(text) } else { tsv_field(text) };
        let shown = if self.output.is_terminal() { printable(&field) } else { field[..].into() };
        self.line.extend(shown.as_bytes());
    }
}

fn tsv_field(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| matches!(byte, b'\\' | b'\t' | b'\n' | b'\r')) {
        return text.into();
    }
    text.replace('\\', r"\\").replace('\t', r"\t").replace('\n', r"\n").replace('\r', r"\r").into()
}

fn csv_field(text: &str) -> Cow<'_, str> {
    // A spreadsheet would run these as formulas; a leading apostrophe keeps them text.
    let formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let signed_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let guard = if formula && !signed_number { "'" } else { "" };
    if guard.is_empty() && !text.contains([',', ';', '"', '\t', '\n', '\r']) {
        return text.into();
    }
    format!("\"{guard}{}\"", text.replace('"', "\"\"")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(tsv_field("a\tb\\n\r\n"), r"a\tb\\n\r\n");
        assert_eq!(csv_field("=1+1"), "\"'=1+1\"");
        assert_eq!(csv_field(" @SUM(A1)"), "\"' @SUM(A1)\"");
        assert_eq!(csv_field("-1.5"), "-1.5");
        assert_eq!(csv_field("say \"a;=b\""), "\"say \"\"a;=b\"\"\"");
        assert_eq!(printable("a\x1b[2J\u{202e}"), r"a\u{1b}[2J\u{202e}");
    }
}
