//! Which of a table's first rows is its header, and which are not data.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use termdist_core::numeral::{Notation, is_missing, is_missing_number};

use super::layout::{is_number, typical};
use super::row::Row;

const YEARS: RangeInclusive<f64> = 1800.0..=2199.0;

/// How many rows at the top are a title or export details.
pub(super) fn title_rows(rows: &[Row]) -> usize {
    let mut titles = thin_rows(rows);
    // A title stands above a header. Above data, a row of full width is a sparse row or header.
    while let [.., above, first] = &rows[..rows.len().min(titles + 1)]
        && titles < rows.len()
        && above.width() == first.width()
        && !above.is_comment()
        && is_data(first, &rows[titles + 1..])
    {
        titles -= 1;
    }
    titles
}

/// How many rows at the top hold too little to be the header.
fn thin_rows(rows: &[Row]) -> usize {
    let (filled, width) = (typical(rows, Row::filled), typical(rows, Row::width));
    let is_thin = |&(at, row): &(usize, &Row)| {
        let lacks_only_row_names = row.cell(0).is_empty() && row.filled() + 1 >= filled;
        let is_remark = row.cell(0).starts_with('#') || row.cell(0).ends_with(':');
        let above_header =
            rows.get(at + 1).is_some_and(|next| heads_numbers(next, &rows[at + 2..]));
        is_remark && row.used_width() < width && (row.width() < width || above_header)
            || row.is_comment() && (row.width() != width || above_header)
            || row.filled() * 2 <= filled && !lacks_only_row_names
    };
    let sparse = rows.iter().enumerate().take_while(is_thin).count();
    // Details such as `Exported,2024-05-01` can be nearly as wide as a narrow table.
    let fuller = rows.iter().skip(sparse).position(|row| row.filled() > rows[sparse].filled());
    let is_header = |&at: &usize| {
        !rows[at].cells().any(|cell| is_number(cell) || is_missing(cell))
            && rows[..at].iter().all(|row| row.used_width() < rows[at].used_width())
            && rows.len() > at + 1
            && rows[at + 1..].iter().all(|row| row.cells().any(is_number))
    };
    fuller.map(|at| sparse + at).filter(is_header).unwrap_or(sparse)
}

/// Whether the first row is one more row like those below it, so that the table has no header.
pub(super) fn is_data(first: &Row, below: &[Row]) -> bool {
    if heads_numbers(first, below) || counts_columns(first) {
        return false;
    }
    let familiar = familiar_cells(first, below);
    let typed_alike = below.is_empty()
        || named(first).all(|(column, cell)| is_numeric(below, column) == is_number(cell));
    let is_familiar = familiar * 2 > named(first).count();
    let has_numbers = first.cells().any(is_number);
    match has_numbers {
        true => is_familiar || typed_alike && !is_scale(first, below),
        false => is_familiar || familiar > 0 && first.width() == 2,
    }
}

/// Whether a row that passes for a header shows some sign of being data.
pub(super) fn is_doubtful(header: &Row, below: &[Row]) -> bool {
    !heads_numbers(header, below)
        && (header.cells().any(is_number) || familiar_cells(header, below) > 0)
}

/// The cells that hold something, with their columns.
fn named(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    row.cells().enumerate().filter(|(_, cell)| !is_missing(cell))
}

fn values(rows: &[Row], column: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.cell(column)).filter(|cell| !is_missing_number(cell))
}

fn is_numeric(rows: &[Row], column: usize) -> bool {
    values(rows, column).next().is_some() && values(rows, column).all(is_number)
}

/// Whether a row has a word above a column of numbers.
fn heads_numbers(row: &Row, below: &[Row]) -> bool {
    named(row).any(|(column, cell)| {
        !is_number(cell) && !is_missing_number(cell) && is_numeric(below, column)
    })
}

/// How many cells occur again in their columns, or differ from all below only in their digits, as
/// dates and codes do. A copy of the whole row shows nothing: it may be the header again.
fn familiar_cells(first: &Row, below: &[Row]) -> usize {
    fn shape(cell: &str) -> impl Iterator<Item = char> {
        cell.chars().map(|c| if c.is_ascii_digit() { '0' } else { c })
    }
    let others: Vec<&Row> = below.iter().filter(|row| !row.cells().eq(first.cells())).collect();
    let is_familiar = |&(column, cell): &(usize, &str)| {
        let mut cells = others.iter().map(|row| row.cell(column));
        cells.clone().any(|other| other == cell)
            || !others.is_empty()
                && !is_number(cell)
                && cells.all(|other| shape(other).eq(shape(cell)))
    };
    named(first).filter(is_familiar).count()
}

/// Whether a row is 0, 1, 2 and so on, as pandas names columns.
fn counts_columns(row: &Row) -> bool {
    let has_index = row.cell(0).is_empty();
    (has_index || row.width() > 3)
        && row.cells().skip(has_index.into()).zip(0..).all(|(cell, at)| cell.parse() == Ok(at))
}

fn numbers(row: &Row) -> Vec<f64> {
    row.cells().filter_map(|cell| Notation::DecimalPoint.parse(cell)).collect()
}

/// Whether a row's numbers are such as head columns, and those below are not: years, a count, a
/// long rising scale, or a scale such as doses that lies far from the values.
fn is_scale(row: &Row, below: &[Row]) -> bool {
    let is_year = |number: &f64| number.fract() == 0.0 && YEARS.contains(number);
    let are_years = |row: &Row| numbers(row).iter().all(is_year) && row.cells().any(is_number);
    let is_series = |row: &Row| {
        let numbers = numbers(row);
        let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
        let is_even = steps().zip(steps().skip(1)).all(|(step, next)| step == next);
        steps().all(|step| step > 0.0)
            && match numbers.len() {
                0..3 => false,
                3..8 => is_even && (numbers[0] == 0.0 || numbers.len() < row.filled()),
                _ => true,
            }
    };
    let is_far = |(column, cell): (usize, &str)| {
        let parse = |cell| Notation::DecimalPoint.parse(cell);
        let values = values(below, column).filter_map(parse);
        let range = values.clone().reduce(f64::min).zip(values.reduce(f64::max));
        parse(cell).is_none_or(|number| {
            range
                .is_some_and(|(low, high)| !(2.0 * low - high..=2.0 * high - low).contains(&number))
        })
    };
    let scale = numbers(row);
    let is_ordered = scale.is_sorted_by(|a, b| a < b) || scale.is_sorted_by(|a, b| a > b);
    let stands_apart = below.len() > 1 && named(row).all(is_far);
    let is_alike = |next: &Row| {
        let ends = numbers(next).last().copied().zip(scale.last());
        is_series(next) && ends.is_some_and(|(own, last)| (0.1..10.0).contains(&(own / last)))
    };
    is_series(row) && !below.first().is_some_and(is_alike)
        || is_ordered && are_years(row) && scale.len() > 1 && !below.iter().any(are_years)
        || is_ordered && stands_apart && (scale.len() > 2 || are_years(row))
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

/// Whether a word repeats in the first column, which then holds a category and not names.
pub(super) fn starts_with_category(rows: &[Row]) -> bool {
    let mut seen = HashSet::new();
    values(rows, 0).any(|cell| cell.starts_with(char::is_alphabetic) && !seen.insert(cell))
}

/// Whether the row under the header gives units, as in `,°C,%`, above columns of numbers.
pub(super) fn is_units(row: &Row, below: &[Row]) -> bool {
    // `<5` and `[1]` are values, and `m2` is a unit.
    let is_value = |cell: &str| {
        let start = cell.chars().find(|c| c.is_alphanumeric());
        start.is_some_and(char::is_numeric)
    };
    let measured =
        |column| values(below, column).count() > 1 && values(below, column).all(is_value);
    let cells = || row.cells().enumerate().filter(|(_, cell)| !is_missing_number(cell));
    let is_unit = |(column, cell): (usize, &str)| measured(column) && !is_value(cell);
    cells().any(is_unit)
        && cells().all(|(column, cell)| is_unit((column, cell)) || cell.starts_with(['(', '[']))
        && (0..row.width()).filter(|&column| measured(column)).count() > 1
}
