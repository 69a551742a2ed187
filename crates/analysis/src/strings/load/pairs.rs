//! A file of pairs: two tab-separated strings a line, or two columns of a table.

use std::num::NonZeroU64;
use std::path::Path;

use pstring_core::{Setup, Side, Symbol};
use termdist_io::table::{Header, Separator, Table, TableFormat};
use termdist_io::{Input, Result, Text, refuse, require, same_name};

use super::trim_stray_spaces;

/// Any other first line of two tab-separated cells is a pair.
const USUAL_COLUMNS: [[&str; 2]; 3] =
    [["left", "right"], ["source", "target"], ["string1", "string2"]];

/// Pairs of strings to compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StringPairs {
    /// What messages call their file.
    pub source: String,
    /// Each with its line.
    pub pairs: Vec<(usize, [Vec<Symbol>; 2])>,
}

/// Two texts and their line.
type Row = (usize, [String; 2]);

/// Reads two tab-separated strings a line, or two columns of a table: the given ones, or those
/// called `left` and `right` or the like, or the only two.
pub fn read_pairs(
    path: &Path,
    columns: Option<[&str; 2]>,
    setup: &mut Setup,
    input: &Input,
) -> Result<StringPairs> {
    let (source, rows) = match TableFormat::of_name(path) {
        format @ (None | Some(TableFormat::Csv | TableFormat::Tsv)) => {
            let text = input.read_text(path)?;
            (text.name.clone(), text_rows(text, format == Some(TableFormat::Csv), columns, input)?)
        }
        Some(_) => {
            let table = input.open_table(path)?;
            (table.name().to_owned(), two_columns(table, columns)?)
        }
    };
    require!(!rows.is_empty(), "{source} holds no pairs");
    if let Some((line, _)) = rows.iter().find(|(_, pair)| pair.iter().any(String::is_empty)) {
        input.note(format!("{source}, line {line}: an empty cell is compared as an empty string"));
    }
    let encode = |(line, [left, right]): Row| {
        (line, [setup.encode(Side::Left, &left), setup.encode(Side::Right, &right)])
    };
    let pairs: Vec<_> = rows.into_iter().map(encode).collect();
    let strings = pairs.iter().flat_map(|pair| &pair.1).map(Vec::as_slice);
    setup.pitfalls(strings).iter().for_each(|pitfall| input.note(pitfall));
    Ok(StringPairs { source, pairs })
}

fn text_rows(
    text: Text,
    is_csv: bool,
    columns: Option<[&str; 2]>,
    input: &Input,
) -> Result<Vec<Row>> {
    let (name, mut layout) = (&text.name, input.tables.clone());
    if layout.header.is_none()
        && let Some(line) = header_line(&text, columns)
    {
        layout.header = Some(Header::Line(line));
        if columns.is_none() {
            input.note(format!(
                "{name}: the pairs start below the header on line {line}; if that is a pair too, \
                 pass --header none"
            ));
        }
    }
    let has_header = matches!(layout.header, Some(Header::Line(_)));
    if !(is_csv || has_header || columns.is_some() || layout.separator.is_some()) {
        let rows = tab_separated(&text, input)?;
        if let (None, [(line, first), _, ..]) = (layout.header, &rows[..])
            && could_be_header(first)
        {
            input.note(format!(
                "{name}: line {line} is compared as a pair; if it is a header, pass --header {line}"
            ));
        }
        return Ok(rows);
    }
    require!(
        layout.header.is_some() || columns.is_some(),
        "the first row of {name} may be a header or a pair; say which with --header 1 or --header none"
    );
    let usual = if is_csv { Separator::COMMA } else { Separator::TAB };
    two_columns(
        Table::of_text(text.into_reader(), usual, &input.clone().with_tables(layout))?,
        columns,
    )
}

/// Two different short names, which start in the same letter case.
fn could_be_header(cells: &[String; 2]) -> bool {
    const LONGEST: usize = 24;
    let [left, right] = cells.each_ref().map(|cell| {
        let is_name = cell.chars().all(|it| it.is_alphanumeric() || " _-".contains(it));
        let first = cell.chars().next().filter(|it| it.is_alphabetic());
        first.filter(|_| is_name && cell.chars().count() <= LONGEST).map(char::is_uppercase)
    });
    left.is_some() && left == right && cells[0] != cells[1]
}

/// The first line of several cells, if it names the columns.
fn header_line(text: &Text, columns: Option<[&str; 2]>) -> Option<NonZeroU64> {
    let (line, cells) = text.lines().find_map(|(line, content)| {
        let separators = if content.contains('\t') { &['\t'][..] } else { &[',', ';'] };
        let cells = content.split(separators).map(|cell| cell.trim().trim_matches('"'));
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        (cells.len() > 1).then_some((line, cells))
    })?;
    let are_there =
        |names: [&str; 2]| names.iter().all(|name| cells.iter().any(|cell| same_name(cell, name)));
    let is_header = columns.map_or_else(|| USUAL_COLUMNS.into_iter().any(are_there), are_there);
    NonZeroU64::new(line as u64).filter(|_| is_header)
}

fn two_columns(mut table: Table, columns: Option<[&str; 2]>) -> Result<Vec<Row>> {
    let find =
        |[left, right]: [&str; 2]| -> Result<_> { Ok([table.column(left)?, table.column(right)?]) };
    let first = usize::from(table.has_row_names());
    let chosen = match (columns, USUAL_COLUMNS.into_iter().find_map(|names| find(names).ok())) {
        (Some(names), _) => find(names)?,
        (None, Some(usual)) => usual,
        (None, None) if table.columns().len() == first + 2 => [first, first + 1],
        (None, None) => refuse!(
            "{} has the columns {}; name the two with the strings in --columns LEFT,RIGHT",
            table.name(),
            table.columns().join(", ")
        ),
    };
    let mut pairs = Vec::new();
    while let Some(row) = table.next_row()? {
        pairs.push((row.line as usize, chosen.map(|at| row.cell(at).to_owned())));
    }
    Ok(pairs)
}

fn tab_separated(text: &Text, input: &Input) -> Result<Vec<Row>> {
    let mut strings = Vec::new();
    for (line, content) in text.lines() {
        match content.split_once('\t').map(|(left, right)| (left, right.trim_end_matches('\t'))) {
            Some((left, right)) if !right.contains('\t') => {
                strings.extend([(line, left), (line, right)])
            }
            None if content.trim().is_empty() => {}
            _ => refuse!(
                "{}, line {line}: expected two strings with one tab between them, and found {} \
                 tabs; for a table, name its two columns in --columns LEFT,RIGHT",
                text.name,
                content.matches('\t').count()
            ),
        }
    }
    trim_stray_spaces(&text.name, &mut strings, input);
    let is_quoted = |(_, string): &(usize, &str)| string.starts_with('"') && string.ends_with('"');
    if !strings.is_empty() && strings.iter().all(is_quoted) {
        let name = &text.name;
        input.note(format!("{name}: every string is in quotes, and they count as symbols"));
    }
    let pair =
        |&[(line, left), (_, right)]: &[(usize, &str); 2]| (line, [left, right].map(str::to_owned));
    Ok(strings.as_chunks().0.iter().map(pair).collect())
}
