//! Texts that are aligned already: two files of equal length, one table, or a translation memory.

use std::path::Path;

use termdist_io::table::{Header, Table, TableFormat};
use termdist_io::{Input, Result, extension, refuse, require};

use super::{ReadOptions, tmx};
use crate::Text;
use crate::rows::{Row, Rows};

impl Text {
    /// Reads two files whose sentences go together one by one, for
    /// [`Method::Paired`](crate::Method::Paired). They may differ by empty lines at the end.
    pub fn read_in_step(
        paths: [&Path; 2],
        options: &ReadOptions,
        input: &Input,
    ) -> Result<[Self; 2]> {
        let read = |path| Self::parse(input.read_text(path)?, options);
        let mut texts = [read(paths[0])?, read(paths[1])?];
        let used = texts.each_ref().map(|text| {
            text.sentences().iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 1)
        });
        let length = texts[0].sentences().len().min(texts[1].sentences().len());
        require!(
            used[0].max(used[1]) <= length,
            "paired texts must be equally long, but {} has {} lines and {} has {}; drop --paired to search for the pairs",
            texts[0].documents()[0].name,
            used[0],
            texts[1].documents()[0].name,
            used[1]
        );
        texts.iter_mut().for_each(|text| text.truncate(length));
        Ok(texts)
    }

    /// Reads both sides from one file: TMX, or a table.
    ///
    /// Of a table, the columns that are named after the `languages` are read, or `source` and `target`,
    /// or else the two with the most text.
    /// Of TMX, the two `languages` are read, or else the only two that it has.
    pub fn read_pairs(
        path: impl AsRef<Path>,
        languages: Option<[&str; 2]>,
        input: &Input,
    ) -> Result<[Self; 2]> {
        let mut source = input.open(path)?;
        let name = source.name.clone();
        let start = String::from_utf8_lossy(source.bytes.fill_buf()?);
        let rows = if extension(&name) == "tmx" || start.contains("<tmx ") {
            tmx::units(&input.text(source)?.into_text()?, languages)?
        } else {
            let mut tables = input.tables.clone();
            tables.header.get_or_insert(Header::Absent);
            tables.all_rows = true;
            let format = TableFormat::of_name(&name).unwrap_or(TableFormat::Tsv);
            let table = Table::new(source, format, &input.clone().with_tables(tables))?;
            pairs_of_table(table, languages, input)?
        };
        require!(!rows.is_empty(), "{name} has no pairs of sentences");
        Ok([0, 1].map(|side| {
            let text = Text::from_lines(rows.iter().map(|(line, sides)| (*line, &*sides[side])));
            Text::from_documents([(&*name, text)])
        }))
    }
}

/// How many first rows may be titles and a header.
const MOST_HEADING_ROWS: usize = 5;

/// The line and the two sentences of each row.
fn pairs_of_table(
    table: Table,
    languages: Option<[&str; 2]>,
    input: &Input,
) -> Result<Vec<(usize, [String; 2])>> {
    let (file, header) = (table.name().to_owned(), table.columns().to_vec());
    let mut rows = Rows::of_table(table)?.rows;
    let may_have_heading = input.tables.header.is_none();
    let names = |cells: &[String]| {
        let named = |names: [&str; 2]| {
            let first_word = |cell: &String| {
                cell.split([' ', '_', '-']).next().unwrap_or_default().to_lowercase()
            };
            let exact = |name: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            let loose = |name| {
                cells
                    .iter()
                    .position(|cell| first_word(cell) == name && cell.split(' ').count() <= 2)
            };
            let [source, target] = names.map(|name| exact(name).or_else(|| loose(name)));
            Some([source?, target?])
        };
        languages.and_then(named).or_else(|| named(["source", "target"]))
    };
    let mut heading = (1..).zip(&rows).take(if may_have_heading { MOST_HEADING_ROWS } else { 0 });
    let columns = if let Some(columns) = names(&header) {
        columns
    } else if let Some((count, columns)) =
        heading.find_map(|(count, row)| Some((count, names(&row.1)?)))
    {
        rows.drain(..count);
        columns
    } else {
        let Some(columns) = longest_columns(&rows, header.len()) else {
            refuse!(
                "{file} has one column; put a tab between a sentence and its translation, or name a second file"
            )
        };
        if header.len() > 2 {
            let [source, target] = columns.map(|at| at + 1);
            input.note(format!(
                "{file}: read columns {source} and {target}; to choose others, name them `source` and `target`"
            ));
        }
        // Such as `English` and `Italian`.
        let is_names = |row: &Row| {
            let is_name =
                |cell: &String| !cell.is_empty() && cell.bytes().all(|it| it.is_ascii_alphabetic());
            columns.iter().all(|at| row.1.get(*at).is_some_and(is_name))
        };
        if may_have_heading
            && rows.first().is_some_and(is_names)
            && !rows[1..].iter().take(20).any(is_names)
        {
            let line = rows.remove(0).0;
            input.note(format!("{file}, line {line}: taken for a header; --header none keeps it"));
        }
        columns
    };
    let pair =
        |(line, cells): Row| (line, columns.map(|at| cells.get(at).cloned().unwrap_or_default()));
    Ok(rows.into_iter().map(pair).collect())
}

/// The two columns with the most prose. Addresses and ids have letters too, but neither spaces nor
/// other scripts.
fn longest_columns(rows: &[Row], width: usize) -> Option<[usize; 2]> {
    let prose = |at: &usize| {
        let cells = rows.iter().filter_map(|row| row.1.get(*at));
        cells.filter(|cell| cell.contains(' ') || !cell.is_ascii()).map(String::len).sum::<usize>()
    };
    let mut ranked: Vec<usize> = (0..width).collect();
    ranked.sort_by_cached_key(|at| std::cmp::Reverse(prose(at)));
    ranked.first_chunk().map(|&[a, b]| [a.min(b), a.max(b)])
}
