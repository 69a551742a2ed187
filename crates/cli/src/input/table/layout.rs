//! What the first lines of a table show: its separator, its header, and what is not data.

use std::collections::HashSet;

use termdist_core::numeral::{Notation, is_missing, is_missing_number};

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
    if is_column_of_numbers(lines) {
        return '\t';
    }
    let agreeing = |separator: char| {
        let rows = split(lines, separator);
        let width = typical(&rows, Row::width);
        // R's header is one cell short.
        let agrees = |row: &&Row| row.width() > 1 && row.width().abs_diff(width) <= 1;
        let lone_column = rows.first().is_some_and(|header| header.width() == 1);
        let overruled = is_tsv && separator != '\t' && lone_column;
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

/// The median of a measure over the last rows, which lie below any title.
fn typical(rows: &[Row], measure: fn(&Row) -> usize) -> usize {
    let mut values: Vec<usize> = rows.iter().rev().take(STEADY_ROWS).map(measure).collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

fn is_number(cell: &str) -> bool {
    Notation::DecimalPoint.plain(cell).is_some()
}

/// How many rows at the top are a title or export details.
pub(super) fn title_rows(rows: &[Row]) -> usize {
    let (filled, width) = (typical(rows, Row::filled), typical(rows, Row::width));
    let is_title = |row: &&Row| {
        let lacks_only_row_names = row.cell(0).is_empty() && row.filled() + 1 >= filled;
        let comment = row.cell(0).starts_with('#') && row.width() < width;
        comment || row.filled() * 2 <= filled && !lacks_only_row_names
    };
    let sparse = rows.iter().take_while(is_title).count();
    // Details such as `Exported,2024-05-01` can be nearly as wide as a narrow table.
    let fuller = rows.iter().skip(sparse).position(|row| row.filled() > rows[sparse].filled());
    let has_numbers = |row: &Row| row.cells().any(is_number);
    let heads_numbers = |&at: &usize| {
        !rows[at].cells().any(|cell| is_number(cell) || is_missing(cell))
            && rows[..at].iter().all(|row| row.used_width() < rows[at].used_width())
            && rows.len() > at + 1
            && rows[at + 1..].iter().all(has_numbers)
    };
    fuller.map(|at| sparse + at).filter(heads_numbers).unwrap_or(sparse)
}

/// Whether the first row is one more row like those below it, so that the table has no header.
pub(super) fn is_data(first: &Row, below: &[Row]) -> bool {
    if below.is_empty() {
        return false;
    }
    let numeric = |column: usize| {
        let mut cells = below.iter().map(|row| row.cell(column)).filter(|c| !is_missing_number(c));
        cells.clone().next().is_some() && cells.all(is_number)
    };
    let named = || first.cells().enumerate().filter(|(_, cell)| !is_missing(cell));
    if named().any(|(column, cell)| numeric(column) && !is_number(cell)) {
        return false;
    }
    let recurs = |&(column, cell): &(usize, &str)| below.iter().any(|row| row.cell(column) == cell);
    let repeated_header = below.iter().any(|row| row.cells().eq(first.cells()));
    let like_the_rest = !repeated_header && named().filter(recurs).count() * 2 > named().count();
    let typed_alike = named().all(|(column, cell)| numeric(column) == is_number(cell));
    like_the_rest || typed_alike && first.cells().any(is_number) && !is_scale(first)
}

/// Whether a row's numbers are such as head columns: years, a count, or a long rising scale.
fn is_scale(row: &Row) -> bool {
    let numbers: Vec<f64> = row.cells().filter_map(|c| Notation::DecimalPoint.parse(c)).collect();
    let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let is_year = |number: &f64| number.fract() == 0.0 && (1800.0..2200.0).contains(number);
    let is_even = steps().zip(steps().skip(1)).all(|(step, next)| step == next);
    steps().all(|step| step > 0.0)
        && match numbers.len() {
            0 | 1 => false,
            2..8 if numbers.iter().all(is_year) => true,
            2 => numbers == [0.0, 1.0],
            3..8 => is_even && (numbers[0] == 0.0 || numbers.len() < row.filled()),
            _ => true,
        }
}

/// Whether every row starts with a name of its own that the header has no cell for, as R writes.
pub(super) fn has_unlisted_row_names(header: &Row, below: &[Row], written_like_r: bool) -> bool {
    let mut names = HashSet::new();
    let counted = |pair: &[Row]| match (pair[0].cell(0).parse::<u32>(), pair[1].cell(0).parse()) {
        (Ok(previous), Ok(next)) => previous.checked_add(1) == Some(next),
        _ => false,
    };
    below.iter().all(|row| row.width() == header.width() + 1 && names.insert(row.cell(0)))
        && below.iter().any(|row| row.used_width() > header.used_width())
        && (written_like_r || below.len() > 2 && below.windows(2).all(counted))
}

/// Whether the row under the header gives units, as in `,°C,%`, above columns of numbers.
pub(super) fn is_units(row: &Row, below: &[Row]) -> bool {
    let has_digits = |cell: &str| is_number(cell) || cell.starts_with(|c: char| c.is_ascii_digit());
    let measured = |column: usize| {
        let mut cells = below.iter().map(|row| row.cell(column)).filter(|c| !is_missing_number(c));
        cells.clone().count() > 1 && cells.all(has_digits)
    };
    let is_unit = |(column, cell): (usize, &str)| {
        is_missing_number(cell)
            || cell.starts_with(['(', '['])
            || measured(column) && !has_digits(cell)
    };
    row.cells().enumerate().all(is_unit)
        && !row.cells().all(is_missing)
        && (0..row.width()).filter(|&column| measured(column)).count() > 1
}
