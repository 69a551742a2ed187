//! The file of `--pairs`: two tab-separated strings a line, or two columns of a table.

use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::context::Context;
use crate::input::strings::trim_stray_spaces;
use termdist_io::same_name;
use termdist_io::table::{Header, Separator, Table, TableOptions};
use termdist_io::{Text, extension};

/// Any other first line of two tab-separated cells is a pair.
const USUAL_COLUMNS: [[&str; 2]; 3] =
    [["left", "right"], ["source", "target"], ["string1", "string2"]];

pub struct PairsFile {
    /// What messages call it.
    pub name: String,
    /// Each with its line.
    pub pairs: Vec<(usize, [String; 2])>,
}

impl PairsFile {
    pub fn read(path: &Path, columns: Option<[&str; 2]>, context: &Context) -> Result<Self> {
        let text = context.input.read_text(path)?;
        let (name, mut layout) = (text.name.clone(), context.input.tables.clone());
        if layout.header.is_none()
            && let Some(line) = header_line(&text, columns)
        {
            layout.header = Some(Header::Line(line));
            if columns.is_none() {
                context.note(format!(
                    "{name}: the pairs start below the header on line {line}; if that is a pair \
                     too, pass --header none"
                ));
            }
        }
        let is_csv = extension(path) == "csv";
        let has_header = matches!(layout.header, Some(Header::Line(_)));
        let pairs = if is_csv || has_header || columns.is_some() || layout.separator.is_some() {
            ensure!(
                layout.header.is_some() || columns.is_some(),
                "the first row of {name} may be a header or a pair; say which with --header 1 or \
                 --header none"
            );
            two_columns(text, !is_csv, layout, columns, context)?
        } else {
            tab_separated(&text, context)?
        };
        ensure!(!pairs.is_empty(), "{name} holds no pairs");
        if let Some((line, _)) = pairs.iter().find(|(_, pair)| pair.iter().any(String::is_empty)) {
            context
                .note(format!("{name}, line {line}: an empty cell is compared as an empty string"));
        }
        Ok(Self { name, pairs })
    }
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

fn two_columns(
    text: Text,
    is_tsv: bool,
    layout: TableOptions,
    columns: Option<[&str; 2]>,
    context: &Context,
) -> Result<Vec<(usize, [String; 2])>> {
    let usual = if is_tsv { Separator::TAB } else { Separator::COMMA };
    let mut table =
        Table::of_text(text.into_reader(), usual, &context.input.clone().with_tables(layout))?;
    let find = |[left, right]: [&str; 2]| anyhow::Ok([table.column(left)?, table.column(right)?]);
    let first = usize::from(table.has_row_names());
    let chosen = match (columns, USUAL_COLUMNS.into_iter().find_map(|names| find(names).ok())) {
        (Some(names), _) => find(names)?,
        (None, Some(usual)) => usual,
        (None, None) if table.columns().len() == first + 2 => [first, first + 1],
        (None, None) => bail!(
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

fn tab_separated(text: &Text, context: &Context) -> Result<Vec<(usize, [String; 2])>> {
    let mut strings = Vec::new();
    for (line, content) in text.lines() {
        match content.split_once('\t').map(|(left, right)| (left, right.trim_end_matches('\t'))) {
            Some((left, right)) if !right.contains('\t') => {
                strings.extend([(line, left), (line, right)])
            }
            None if content.trim().is_empty() => {}
            _ => bail!(
                "{}, line {line}: expected two strings with one tab between them, and found {} \
                 tabs; for a table, name its two columns in --columns LEFT,RIGHT",
                text.name,
                content.matches('\t').count()
            ),
        }
    }
    trim_stray_spaces(&text.name, &mut strings, context);
    let is_quoted = |(_, string): &(usize, &str)| string.starts_with('"') && string.ends_with('"');
    if !strings.is_empty() && strings.iter().all(is_quoted) {
        let name = &text.name;
        context.note(format!("{name}: every string is in quotes, and they count as symbols"));
    }
    let pair =
        |&[(line, left), (_, right)]: &[(usize, &str); 2]| (line, [left, right].map(str::to_owned));
    Ok(strings.as_chunks().0.iter().map(pair).collect())
}
