//! The rows of a short list, such as a dictionary: a table, or words with spaces between them.

use termdist_io::table::{Header, Separator, Table, TableOptions};
use termdist_io::{Input, Result};

/// The cells of a row, with its line.
pub(crate) type Row = (usize, Vec<String>);

pub(crate) struct Rows {
    pub rows: Vec<Row>,
    /// Whether the text is no table, and was cut at its spaces.
    pub is_spaced: bool,
}

impl Rows {
    pub fn of_text(file: &termdist_io::Text) -> Result<Self> {
        let table =
            Table::of_text(file.clone().into_reader(), Separator::TAB, &plain(&Input::new()))?;
        if table.columns().len() > 1 {
            return Self::of_table(table);
        }
        let row = |(line, text): (usize, &str)| {
            (line, text.split_whitespace().map(String::from).collect())
        };
        let rows = file.lines().filter(|(_, line)| !line.trim().is_empty()).map(row).collect();
        Ok(Rows { rows, is_spaced: true })
    }

    pub fn of_table(mut table: Table) -> Result<Self> {
        let mut rows = Vec::new();
        while let Some(row) = table.next_row()? {
            rows.push((row.line as usize, row.cells().map(String::from).collect()));
        }
        Ok(Rows { rows, is_spaced: false })
    }
}

/// An input that takes every row of a table as data.
pub(crate) fn plain(input: &Input) -> Input {
    let mut tables = TableOptions::default().with_header(Header::Absent);
    tables.all_rows = true;
    input.clone().with_tables(tables)
}
