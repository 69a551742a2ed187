//! What the first lines of a table show of its separator. This is the one place that guesses one.

use super::delimited::Delimited;
use super::header::heads_quantities;
use super::lines::Lines;
use super::row::{Row, Rows, is_number, typical};
use super::{Header, Separator, TableOptions};
use crate::numeral::is_missing_number;
use crate::{Result, Text, TextReader, lines};

/// In order of preference: a comma is likelier than a tab or a semicolon to occur inside cells.
const SEPARATORS: [Separator; 4] =
    [Separator::TAB, Separator::SEMICOLON, Separator::COMMA, Separator::PIPE];
/// A slow pipe should wait for no more lines than it takes: the fewer do if they end steadily.
pub(super) const SAMPLE_LINES: [usize; 2] = [16, 40];

/// The rows of a text, and what its first lines showed.
pub(super) struct Layout {
    pub rows: Delimited,
    pub separator: Separator,
    /// The separator that would split a table that is read as one column.
    pub passed_over: Option<Separator>,
    /// The last line of the sample.
    pub sampled: u64,
}

impl Layout {
    /// `usual` is the separator that the format's name promises.
    pub fn of(reader: TextReader, usual: Separator, options: &TableOptions) -> Result<Self> {
        let mut text = Lines::new(reader)?;
        let declared = declared_separator(text.peek(1)?);
        let header = if let Some(Header::Line(line)) = options.header { line.get() } else { 0 };
        let skipped = header.saturating_sub(1).max(declared.is_some().into());
        while text.number < skipped && text.next()?.is_some() {}

        let [few, many] = SAMPLE_LINES;
        let count = if ends_steadily(text.peek(few)?) { few } else { many };
        let sampled = text.number + count as u64;
        let sample = text.peek(count)?;
        let (separator, passed_over) = match options.separator.or(declared) {
            Some(given) => (given, None),
            None => choose(sample, usual, options.header == Some(Header::Absent)),
        };
        let plain_width = plain_width(sample, separator);
        Ok(Self {
            rows: Delimited::new(text, separator, plain_width),
            separator,
            passed_over,
            sampled,
        })
    }
}

fn ends_steadily(sample: &str) -> bool {
    let last = Vec::from_iter(lines(sample).skip(SAMPLE_LINES[0] / 2));
    SEPARATORS.into_iter().any(|separator| {
        let mut counts = last.iter().map(|line| line.matches(separator.char()).count());
        counts.next().is_some_and(|first| first >= 2 && counts.all(|count| count == first))
    })
}

/// The separator that Excel's `sep=;` line names.
fn declared_separator(line: &str) -> Option<Separator> {
    line.trim_start_matches(['"', ' ']).strip_prefix("sep=")?.get(..1)?.parse().ok()
}

/// The width of a TSV, unless its first row is in quotes, which shows a writer that quotes all text.
fn plain_width(sample: &str, separator: Separator) -> Option<usize> {
    let is_quoted = |cell: &str| cell.len() > 1 && cell.starts_with('"') && cell.ends_with('"');
    let rows = || lines(sample).filter(|line| !line.trim().is_empty());
    let first = rows().find(|line| line.contains('\t')).or(rows().next())?;
    let texts = || first.split('\t').map(str::trim).filter(|it| !it.is_empty() && !is_number(it));
    let quotes_all = texts().next().is_some() && texts().all(is_quoted);
    (separator == Separator::TAB && !quotes_all).then(|| first.split('\t').count())
}

/// The rows that hold something, up to any that is faulty or cut off by the sample's end.
fn split(sample: &str, separator: Separator) -> Vec<Row> {
    let Ok(text) = Lines::new(Text::new("", sample).into_reader()) else { return Vec::new() };
    let mut rows = Delimited::new(text, separator, plain_width(sample, separator));
    let next = || {
        let mut row = Row::default();
        rows.read(&mut row).ok()?.then_some(row)
    };
    std::iter::from_fn(next).filter(|row| row.filled() > 0).collect()
}

/// The separator that gives the greatest share of the rows one width. If the table is one column
/// all the same, that separator comes second.
fn choose(sample: &str, usual: Separator, is_headless: bool) -> (Separator, Option<Separator>) {
    let present = SEPARATORS.into_iter().rev().filter(|it| sample.contains(it.char()));
    let scored = present.filter_map(|separator| {
        let rows = split(sample, separator);
        let width = typical(&rows, Row::width);
        let share =
            rows.iter().filter(|row| row.width() == width).count() as f64 / rows.len() as f64;
        rows.iter().any(|row| row.width() > 1).then_some(((width > 1, share), separator, rows))
    });
    match scored.max_by(|a, b| a.0.0.cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1))) {
        None => (usual, None),
        Some((_, best, rows)) if !is_headless && is_one_column(sample, &rows, best, usual) => {
            (if usual == Separator::TAB { usual } else { Separator::NONE }, Some(best))
        }
        Some(((true, _), best, _)) => (best, None),
        Some((_, best, rows)) => (if rows[0].width() > 1 { best } else { usual }, None),
    }
}

/// Whether a lone first cell is the header of one column, and not a title above a wider table.
fn is_one_column(sample: &str, rows: &[Row], separator: Separator, usual: Separator) -> bool {
    let [first, second, ..] = rows else { return false };
    let has_header_below =
        || (1..rows.len().min(8)).any(|at| heads_quantities(&rows[at], &rows[at + 1..]));
    if first.width() > 1 || first.is_comment() || second.line > first.line + 1 || has_header_below()
    {
        return false;
    }
    let cells = || lines(sample).skip(first.line as usize).map(str::trim);
    if separator == usual {
        // The commas of `1,5` and of `Smith, Ann` part no cells.
        let is_phrase = |cell: &str| cell.split(',').skip(1).all(|piece| piece.starts_with(' '));
        return separator == Separator::COMMA
            && (cells().all(|cell| is_number(cell) || is_missing_number(cell))
                || cells().all(is_phrase));
    }
    // Lists such as `Action|Drama` vary in length, or share their items.
    let recurs = |name| rows[2..].iter().any(|row| row.cells().any(|cell| cell == name));
    let is_steady = rows[1..].iter().all(|row| row.width() == second.width());
    separator != Separator::TAB && (second.width() < 3 || !is_steady || second.cells().any(recurs))
}
