//! Which of a table's first rows is its header.
//!
//! It is the first row below any titles, unless that row is numbers like those below it.

use hashbrown::HashSet;

use super::row::{Row, column, is_number, is_quantity, typical};
use crate::numeral::{Notation, is_missing_number};

/// How many rows at the top are a title or export details.
pub(super) fn title_rows(rows: &[Row]) -> usize {
    let width = typical(rows, Row::width);
    let used = rows.iter().map(Row::used_width).max().unwrap_or(0);
    let full = rows.iter().position(|row| row.used_width() >= typical(rows, Row::used_width));
    let header_follows =
        |at: usize| rows.get(at).is_some_and(|row| heads_quantities(row, &rows[at + 1..]));
    let is_title = |&(at, row): &(usize, &Row)| {
        // pandas heads one column and its index with `,name`.
        let is_lone = row.filled() == 1 && used > 1 && (row.used_width() == 1 || used > 2);
        let is_set_apart =
            full.is_some_and(|full| at < full && rows[full].line > rows[full - 1].line + 1);
        let is_remark = row.is_comment() || row.cell(0).ends_with(':');
        is_lone
            || is_set_apart && row.used_width() < used
            || row.is_comment() && header_follows(at + 1)
            || row.width() != width
                && (is_remark || full.is_some_and(|full| header_follows(full.max(at + 1))))
            || row.width() < width && row.cells().any(is_quantity)
    };
    let mut titles = rows.iter().enumerate().take_while(is_title).count();
    // A title stands above a header. Above data, a row of full width is a sparse header or record.
    while titles > 0
        && rows.get(titles).is_none_or(|first| {
            let above = &rows[titles - 1];
            let is_row = above.width() == first.width() || above.cells().any(is_number);
            is_row && !above.is_comment() && is_data(first, &rows[titles + 1..])
        })
    {
        titles -= 1;
    }
    titles
}

/// Whether the first row has numbers or times like those below it, so that there is no header.
pub(super) fn is_data(first: &Row, below: &[Row]) -> bool {
    let is_alike = |(at, cell)| {
        is_quantity(cell)
            && (column(below, at).next().is_none() || column(below, at).any(is_quantity))
    };
    values(first).any(is_alike) && !heads_quantities(first, below) && !is_scale(first, below)
}

/// Whether a row that is read as the header may be data: it has a number, or cells that recur.
pub(super) fn is_doubtful(header: &Row, below: &[Row]) -> bool {
    let is_suspect = |(at, cell)| is_number(cell) || column(below, at).any(|other| other == cell);
    !heads_quantities(header, below) && values(header).any(is_suspect)
}

/// Whether a row has a word above a column of numbers or times.
pub(super) fn heads_quantities(row: &Row, below: &[Row]) -> bool {
    values(row).any(|(at, cell)| !is_quantity(cell) && is_measured(below, at))
}

/// Whether a row has words above all the columns of numbers, as units or a second header do.
pub(super) fn is_second_header(row: &Row, below: &[Row]) -> bool {
    let mut measured = values(row).filter(|&(at, _)| is_measured(below, at));
    below.len() > 1 && heads_quantities(row, below) && !measured.any(|(_, cell)| is_quantity(cell))
}

fn values(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    row.cells().enumerate().filter(|(_, cell)| !is_missing_number(cell))
}

fn is_measured(rows: &[Row], at: usize) -> bool {
    column(rows, at).next().is_some() && column(rows, at).all(is_quantity)
}

fn numbers<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<f64> {
    cells.filter_map(|cell| Notation::DecimalPoint.parse(cell)).collect()
}

/// Whether a row's numbers are such as head columns, and those below are not: years, an even scale,
/// or an ordered one such as doses that lies far from the values.
fn is_scale(row: &Row, below: &[Row]) -> bool {
    let is_year = |number: &f64| number.fract() == 0.0 && (1800.0..2200.0).contains(number);
    let are_years = |row: &Row| numbers(row.cells()).iter().all(is_year);
    let is_even = |row: &Row| {
        let scale = numbers(row.cells());
        let steps = Vec::from_iter(scale.array_windows().map(|[a, b]| b - a));
        // pandas names columns 0, 1 and so on, beside an unnamed index.
        let is_long = scale.len() > 3 || row.cell(0).is_empty() && scale.first() == Some(&0.0);
        is_long && steps.iter().all(|step| (step - steps[0]).abs() < 1e-6 * steps[0])
    };
    let is_far = |(at, cell): (usize, &str)| {
        let values = numbers(column(below, at));
        let reach = values.iter().fold(0.0, |most, value| value.abs().max(most));
        Notation::DecimalPoint
            .parse(cell)
            .is_none_or(|own| values.iter().all(|it| (own - it).abs() > 2.0 * reach))
    };
    let scale = numbers(row.cells());
    let is_ordered = scale.is_sorted_by(|a, b| a < b) || scale.is_sorted_by(|a, b| a > b);
    let stands_apart = are_years(row) && !below.iter().any(are_years)
        || is_even(row) && !below.iter().take(1).any(is_even)
        || scale.len() > 2 && values(row).all(is_far);
    !scale.is_empty() && !below.is_empty() && is_ordered && stands_apart
}

/// Whether every row starts with a name of its own that the header has no cell for, as R writes.
pub(super) fn has_unlisted_row_names(header: &Row, below: &[Row], written_like_r: bool) -> bool {
    let mut names = HashSet::new();
    let counts = |rows: &[Row]| {
        let first = numbers(rows.iter().map(|row| row.cell(0)));
        first.len() == rows.len() && first.array_windows().all(|[a, b]| b - a == 1.0)
    };
    below.iter().all(|row| row.width() == header.width() + 1 && names.insert(row.cell(0)))
        && below.iter().any(|row| row.used_width() > header.used_width())
        && (written_like_r || below.len() > 2 && counts(below))
}

/// Whether a word repeats in the first column, which then holds a category and not names.
pub(super) fn starts_with_category(rows: &[Row]) -> bool {
    let mut seen = HashSet::new();
    column(rows, 0).any(|cell| cell.starts_with(char::is_alphabetic) && !seen.insert(cell))
}
