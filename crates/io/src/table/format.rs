//! The formats of tables.

use std::path::Path;

use crate::extension;

/// How a table is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Text with commas between its cells, unless it shows another separator.
    Csv,
    /// The same with tabs.
    Tsv,
    /// An Excel or OpenDocument workbook, with the feature `xlsx`.
    Workbook,
    /// Apache Parquet, with the feature `parquet`.
    Parquet,
}

impl TableFormat {
    /// The format that a file's extension names.
    pub fn of_name(path: impl AsRef<Path>) -> Option<Self> {
        Some(match extension(path).as_str() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" => Self::Workbook,
            "parquet" | "pq" => Self::Parquet,
            _ => return None,
        })
    }

    /// The binary format that starts with these bytes: a ZIP archive, or Parquet.
    pub fn of_start(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Some(Self::Workbook),
            [b'P', b'A', b'R', b'1', 0x15, ..] => Some(Self::Parquet),
            _ => None,
        }
    }
}
