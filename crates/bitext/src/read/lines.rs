//! Files with a sentence a line, after an id or in a cell.

use hashbrown::HashMap;
use termdist_io::table::{Separator, Table};
use termdist_io::{Input, Result, refuse};

use crate::Text;
use crate::rows::plain;

fn split_id(line: &str) -> Option<(&str, &str)> {
    let (id, sentence) = line.split_once('\t')?;
    (id.split_whitespace().count() == 1).then(|| (id.trim(), sentence.trim()))
}

/// Whether most lines start with an id and a tab.
pub(super) fn has_ids(file: &termdist_io::Text) -> bool {
    let lines = || file.lines().map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    let with_id = lines().filter_map(split_id).filter(|(_, sentence)| !sentence.is_empty()).count();
    2 * with_id > lines().count()
}

pub(super) fn with_ids(file: &termdist_io::Text) -> Result<Text> {
    const ADVICE: &str = "if the file has no ids, use --format lines";
    let (mut first_lines, mut rows) = (HashMap::new(), Vec::new());
    for (line, text) in file.lines() {
        rows.push(match split_id(text) {
            None if text.trim().is_empty() => ("", ""),
            None => refuse!(
                "{}: line {line}: expected an id, a tab and a sentence; {ADVICE}",
                file.name
            ),
            Some((id, sentence)) => match first_lines.insert(id, line) {
                Some(first) => refuse!(
                    "{}: line {line}: the id {id} is on line {first} too; {ADVICE}",
                    file.name
                ),
                None => (id, sentence),
            },
        });
    }
    Ok(Text::new(rows.iter().map(|row| row.1)).with_ids(rows.iter().map(|row| row.0)))
}

/// The cells of a CSV file of one column, each with its line. An empty row is an empty cell, so
/// that two such files stay in step.
pub(super) fn cells(file: termdist_io::Text) -> Result<Vec<(usize, String)>> {
    let mut input = plain(&Input::new());
    input.tables.separator = Some(Separator::NONE);
    let mut table = Table::of_text(file.into_reader(), Separator::NONE, &input)?;
    let (mut cells, mut next) = (Vec::new(), 1);
    while let Some(row) = table.next_row()? {
        let (line, cell) = (row.line as usize, row.cell(0));
        cells.extend((next..line).map(|line| (line, String::new())));
        cells.push((line, cell.lines().collect::<Vec<_>>().join(" ")));
        next = line + cell.lines().count().max(1);
    }
    Ok(cells)
}
