//! Texts that are aligned already: two files of equal length, one table, or a translation memory.

use std::path::Path;

use termdist_io::table::{Header, Table, TableFormat};
use termdist_io::{Input, Result, extension, refuse, require};

use super::{ReadOptions, tmx};
use crate::Text;
use crate::rows::Rows;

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
    /// Of a table, the columns `source` and `target` are read, or else the two with the most text.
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
            columns(Table::new(source, format, &input.clone().with_tables(tables))?)?
        };
        require!(!rows.is_empty(), "{name} has no pairs of sentences");
        Ok([0, 1].map(|side| {
            let text = Text::from_lines(rows.iter().map(|(line, sides)| (*line, &*sides[side])));
            Text::from_documents([(&*name, text)])
        }))
    }
}

/// The line and the two sentences of each row.
fn columns(table: Table) -> Result<Vec<(usize, [String; 2])>> {
    let (file, header) = (table.name().to_owned(), table.columns().to_vec());
    let mut rows = Rows::of_table(table)?.rows;
    let named = |cells: &[String]| {
        let find = |name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        Some([find("source")?, find("target")?])
    };
    let columns = if let Some(columns) = named(&header) {
        columns
    } else if let Some(columns) = rows.first().and_then(|row| named(&row.1)) {
        rows.remove(0);
        columns
    } else {
        // Addresses and ids have letters too, but neither spaces nor other scripts.
        let is_prose = |cell: &&String| cell.contains(' ') || !cell.is_ascii();
        let prose = |at: &usize| {
            rows.iter()
                .filter_map(|row| row.1.get(*at))
                .filter(is_prose)
                .map(String::len)
                .sum::<usize>()
        };
        let mut ranked: Vec<usize> = (0..header.len()).collect();
        ranked.sort_by_cached_key(|at| std::cmp::Reverse(prose(at)));
        let [a, b, ..] = ranked[..] else {
            refuse!(
                "{file} has one column; put a tab between a sentence and its translation, or name a second file"
            )
        };
        [a.min(b), a.max(b)]
    };
    let pair = |(line, cells): (usize, Vec<String>)| {
        (line, columns.map(|at| cells.get(at).cloned().unwrap_or_default()))
    };
    Ok(rows.into_iter().map(pair).collect())
}
