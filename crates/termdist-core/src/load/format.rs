//! Which format a file of records is in.

use std::fmt;
use std::path::Path;

use termdist_io::extension;
use termdist_io::table::TableFormat;

/// How records are written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An array of records, or several values.
    Json,
    /// JSON Lines.
    Jsonl,
    /// The children of the root.
    Xml,
    /// A table with commas, unless it shows another separator.
    Csv,
    /// The same with tabs.
    Tsv,
    /// A sheet of a workbook.
    Xlsx,
    /// Apache Parquet.
    Parquet,
    /// ISO Prolog.
    Prolog,
    /// One term a line, in the paper's notation.
    Plain,
}

impl From<TableFormat> for Format {
    fn from(table: TableFormat) -> Self {
        match table {
            TableFormat::Tsv => Self::Tsv,
            TableFormat::Workbook => Self::Xlsx,
            TableFormat::Parquet => Self::Parquet,
            _ => Self::Csv,
        }
    }
}

impl Format {
    /// Every format, with the name that options use.
    pub const NAMED: [(&str, Self); 9] = [
        ("json", Self::Json),
        ("jsonl", Self::Jsonl),
        ("xml", Self::Xml),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("xlsx", Self::Xlsx),
        ("parquet", Self::Parquet),
        ("prolog", Self::Prolog),
        ("plain", Self::Plain),
    ];

    /// The format that a file's extension names.
    pub fn of_name(path: impl AsRef<Path>) -> Option<Self> {
        match extension(&path).as_str() {
            "json" | "jsonc" | "geojson" => Some(Self::Json),
            "jsonl" | "ndjson" => Some(Self::Jsonl),
            "xml" => Some(Self::Xml),
            "pl" | "pro" | "prolog" => Some(Self::Prolog),
            _ => TableFormat::of_name(path).map(Self::from),
        }
    }

    /// Whether it has rows and columns.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx | Self::Parquet)
    }

    /// The format of a file that starts with these bytes.
    pub(super) fn of_file(start: &[u8]) -> Self {
        let line = first_line(start);
        let is_rule =
            line.starts_with(b":-") || line.windows(3).any(|part| matches!(part, b" :-" | b"):-"));
        let is_fact = line.windows(2).any(|part| part == b").");
        match Self::of_term(start) {
            Self::Plain if line.starts_with(b"%") || is_rule => Self::Prolog,
            Self::Plain if has_outer_separator(line) && !is_fact => Self::Csv,
            format => format,
        }
    }

    /// The format of one term or document. `[1, 2]` is a plain list, and `["a"]` JSON.
    pub fn of_term(text: &[u8]) -> Self {
        match first_line(text) {
            [b'{', ..] | [b'['] | [b'/', b'/', ..] => Self::Json,
            [b'[', rest @ ..] if rest.iter().any(|byte| b"{\"".contains(byte)) => Self::Json,
            [b'<', ..] => Self::Xml,
            _ => Self::Plain,
        }
    }
}

fn first_line(text: &[u8]) -> &[u8] {
    let mut lines = text.trim_ascii_start().split(|byte| b"\r\n".contains(byte));
    lines.next().unwrap_or_default().trim_ascii_end()
}

/// Whether a line has a table's separator outside all brackets, where a term has none.
fn has_outer_separator(line: &[u8]) -> bool {
    let (mut depth, mut quote) = (0_usize, None);
    line.iter().any(|&byte| {
        match (quote, byte) {
            (Some(open), _) if byte == open => quote = None,
            (None, b'\'' | b'"') if depth > 0 => quote = Some(byte),
            (None, b'(' | b'[') => depth += 1,
            (None, b')' | b']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && b",;\t|".contains(&byte)
    })
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json | Self::Jsonl => "JSON",
            Self::Xml => "XML",
            Self::Csv | Self::Tsv | Self::Xlsx | Self::Parquet => "a table",
            Self::Prolog => "Prolog",
            Self::Plain => "plain terms",
        })
    }
}
