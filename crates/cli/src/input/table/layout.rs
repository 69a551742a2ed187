//! What the first lines of a table show of its separator and its width.

use termdist_core::numeral::{Notation, is_missing_number};

use super::row::{Row, State};

/// In order of preference: a comma is the likeliest to occur inside cells.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const MOST_SAMPLE_LINES: usize = 40;
/// So many rows of one shape show that the data has begun.
const STEADY_ROWS: usize = 8;

/// Whether these first lines are enough to go by. A slow pipe should not have to wait for more.
pub(super) fn is_enough(lines: &[String]) -> bool {
    let steady = |separator: char| {
        let count = |line: &String| line.matches(separator).count();
        let last = &lines[lines.len() - STEADY_ROWS..];
        count(&last[0]) >= 2 && last.iter().all(|line| count(line) == count(&last[0]))
    };
    lines.len() >= MOST_SAMPLE_LINES
        || lines.len() >= 2 * STEADY_ROWS && SEPARATORS.into_iter().any(steady)
}

/// The separator that Excel's `sep=;` line names.
pub(super) fn declared_separator(line: &str) -> Option<char> {
    let named = line.trim_matches(['"', ' ']).strip_prefix("sep=")?;
    named.chars().next().filter(char::is_ascii)
}

/// The rows that hold something. One that is cut off by the sample's end is left out.
pub(super) fn split(lines: &[String], separator: char) -> Vec<Row> {
    let (mut rows, mut row, mut state) = (Vec::new(), Row::default(), State::Complete);
    for (line, number) in lines.iter().zip(1..) {
        if state != State::InQuotes {
            row.start(number);
        }
        state = row.push_line(line, separator);
        if state == State::Complete && !row.is_blank() {
            rows.push(row.clone());
        }
    }
    rows
}

/// The separator that gives the most rows one width.
pub(super) fn separator(lines: &[String], is_tsv: bool) -> char {
    if is_column_of_numbers(lines) || is_column_of_prose(lines) {
        return '\t';
    }
    let agreeing = |separator: char| {
        let rows = split(lines, separator);
        let width = typical(&rows, Row::width);
        // R's header is one cell short.
        let agrees = |row: &&Row| row.width() > 1 && row.width().abs_diff(width) <= 1;
        let lone_column = rows.first().is_some_and(|header| header.width() == 1);
        // In a lone column of lists such as `a;b`, some rows have one item.
        let is_list = || {
            rows[1..].windows(2).any(|pair| pair[0].width() == 1 && pair[1].width() > 1)
                && rows[1].width() > 1
        };
        let overruled = lone_column && separator != '\t' && (is_tsv || rows.len() > 1 && is_list());
        if width < 2 || overruled { 0 } else { rows.iter().filter(agrees).count() }
    };
    let scored = SEPARATORS.into_iter().rev().map(|separator| (agreeing(separator), separator));
    match scored.max_by_key(|&(rows, _)| rows) {
        Some((1.., separator)) => separator,
        _ if is_tsv => '\t',
        _ => ',',
    }
}

fn is_column_of_numbers(lines: &[String]) -> bool {
    let mut cells = lines.iter().map(|line| line.trim()).filter(|cell| !cell.is_empty());
    cells.next().is_some_and(|header| !header.contains(SEPARATORS))
        && cells.all(|cell| is_number(cell) || is_missing_number(cell))
}

/// Whether a lone header stands above phrases such as `Smith, Ann`, whose commas part no cells.
fn is_column_of_prose(lines: &[String]) -> bool {
    let is_prose = |line: &String| {
        let pieces = line.split(',');
        !line.contains(['\t', ';', '|'])
            && !pieces.clone().any(|piece| is_number(piece.trim()))
            && pieces.skip(1).all(|piece| piece.starts_with(' '))
    };
    matches!(lines, [header, first, ..] if !header.contains(',') && !first.is_empty())
        && lines.iter().all(is_prose)
}

/// The median of a measure over the last rows, which lie below any title.
pub(super) fn typical(rows: &[Row], measure: fn(&Row) -> usize) -> usize {
    let mut values: Vec<usize> = rows.iter().rev().take(STEADY_ROWS).map(measure).collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

pub(super) fn is_number(cell: &str) -> bool {
    Notation::DecimalPoint.plain(cell).is_some()
}
