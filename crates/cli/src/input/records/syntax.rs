//! Which format a file of records is in.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;

use crate::input::extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Syntax {
    Json,
    Jsonl,
    Xml,
    Csv,
    Tsv,
    Prolog,
    Plain,
}

impl Syntax {
    pub fn of_name(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "json" | "jsonc" | "geojson" => Self::Json,
            "jsonl" | "ndjson" => Self::Jsonl,
            "xml" => Self::Xml,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "pl" | "pro" | "prolog" => Self::Prolog,
            _ => return None,
        })
    }

    /// The format of a file that starts with these bytes.
    pub fn of_file(start: &[u8]) -> Self {
        let line = first_line(start);
        let is_rule =
            line.starts_with(b":-") || line.windows(3).any(|part| matches!(part, b" :-" | b"):-"));
        let is_fact = line.windows(2).any(|part| part == b").");
        match Self::of_term(start) {
            Self::Plain if line.starts_with(b"%") || is_rule => Self::Prolog,
            Self::Plain if has_outer_separator(line) && !is_fact => Self::Csv,
            syntax => syntax,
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

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json | Self::Jsonl => "JSON",
            Self::Xml => "XML",
            Self::Csv | Self::Tsv => "a table",
            Self::Prolog => "Prolog",
            Self::Plain => "plain terms",
        })
    }
}
