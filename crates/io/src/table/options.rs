//! What the user says of a table's layout, in place of what it would show.

use std::num::NonZeroU64;
use std::str::FromStr;

/// Overrules what a table shows of its layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableOptions {
    /// The line that names the columns.
    pub header: Option<Header>,
    /// The character between cells.
    pub separator: Option<Separator>,
    /// Keep a last row of totals, and comments among the rows.
    pub all_rows: bool,
    /// A workbook's sheet, by name or by number from 1, in place of its first.
    pub sheet: Option<String>,
}

impl TableOptions {
    /// Sets [`header`](Self::header).
    #[must_use]
    pub fn with_header(self, header: Header) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Sets [`separator`](Self::separator).
    #[must_use]
    pub fn with_separator(self, separator: Separator) -> Self {
        Self { separator: Some(separator), ..self }
    }
}

/// Where a table's header is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Nowhere: the first row is data.
    Absent,
    /// On this line, from 1. The lines above it are skipped.
    Line(NonZeroU64),
}

impl FromStr for Header {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "none" => Ok(Self::Absent),
            _ => text.parse().map(Self::Line).or(Err("use a line's number, from 1, or none")),
        }
    }
}

/// The ASCII character between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separator(pub(super) u8);

impl Separator {
    /// As in CSV.
    pub const COMMA: Self = Self(b',');
    /// As in TSV.
    pub const TAB: Self = Self(b'\t');
    /// As in the CSV of countries that write a decimal comma.
    pub const SEMICOLON: Self = Self(b';');
    /// As in Markdown.
    pub const PIPE: Self = Self(b'|');
    /// For a table of one column. Text never holds a NUL.
    pub const NONE: Self = Self(0);

    pub(super) fn char(self) -> char {
        self.0.into()
    }
}

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.as_bytes() {
            b"tab" | b"\\t" => Ok(Self::TAB),
            &[byte] if !b"\"\r\n".contains(&byte) => Ok(Self(byte)),
            _ => Err("use one ASCII character such as ';', or tab"),
        }
    }
}
