//! The strings of one file or folder, still as text.

use std::path::Path;

use pstring_core::code::Language;
use pstring_core::{Setup, Side, Symbol, Unit};
use termdist_io::table::{Table, TableFormat};
use termdist_io::{Input, Names, Result, Text, Value, fasta, refuse, require, same_name};

use super::{StringLoader, joined_lines, read_texts, trim_stray_spaces};

/// How a file holds its strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StringFormat {
    /// Each line that is not blank.
    Lines,
    /// Each sequence, less its white space.
    Fasta,
    /// Each cell of one column.
    Table(TableFormat),
}

impl StringFormat {
    /// The formats that people can name.
    pub const NAMED: [(&str, Self); 6] = [
        ("lines", Self::Lines),
        ("fasta", Self::Fasta),
        ("csv", Self::Table(TableFormat::Csv)),
        ("tsv", Self::Table(TableFormat::Tsv)),
        ("xlsx", Self::Table(TableFormat::Workbook)),
        ("parquet", Self::Table(TableFormat::Parquet)),
    ];

    fn of_name(path: &Path) -> Option<Self> {
        let fasta = fasta::has_extension(path).then_some(Self::Fasta);
        TableFormat::of_name(path).map(Self::Table).or(fasta)
    }
}

#[derive(Default)]
pub(super) struct Entry {
    text: String,
    /// The items of a cell that is a list, which stand in for the text.
    tokens: Option<Vec<String>>,
    /// Whether its white space is only layout.
    is_wrapped: bool,
    line: usize,
    id: Option<String>,
    pub label: Option<String>,
}

/// It has at least one string.
pub(super) struct File {
    /// What messages call it.
    pub name: String,
    pub entries: Vec<Entry>,
    /// `None` for a folder.
    format: Option<StringFormat>,
}

impl File {
    pub fn read(
        path: &Path,
        loader: &StringLoader,
        is_query: bool,
        setup: &Setup,
        input: &Input,
    ) -> Result<Self> {
        // The lines of a program are no queries.
        let is_program = is_query
            && loader.format.is_none()
            && setup.unit(Side::Left) == Unit::Code
            && Language::of_file(path, "").is_some();
        let (name, entries, format) = match loader.format.or(StringFormat::of_name(path)) {
            _ if path.is_dir() || is_program => {
                (path.display().to_string(), files(path, loader, setup, input)?, None)
            }
            Some(StringFormat::Table(format)) => {
                let table = Table::new(input.open(path)?, format, input)?;
                if let (None, [header], true) =
                    (&loader.column, table.columns(), table.has_header())
                {
                    input.note(format!(
                        "{}: `{header}` is read as the header; if it is a string, use --format lines",
                        table.name()
                    ));
                }
                return Self::of_table(table, loader, is_query, input);
            }
            format => {
                let text = input.read_text(path)?;
                if format.map_or_else(|| fasta::is_fasta(&text), |it| it == StringFormat::Fasta) {
                    (text.name.clone(), sequences(&text, loader)?, Some(StringFormat::Fasta))
                } else {
                    (text.name.clone(), lines(&text, input), Some(StringFormat::Lines))
                }
            }
        };
        Self { name, entries, format }.checked(loader, is_query)
    }

    pub fn of_table(
        table: Table,
        loader: &StringLoader,
        is_query: bool,
        input: &Input,
    ) -> Result<Self> {
        let (name, format) = (table.name().to_owned(), Some(StringFormat::Table(TableFormat::Csv)));
        Self { name, entries: rows(table, loader, is_query, input)?, format }
            .checked(loader, is_query)
    }

    fn checked(self, loader: &StringLoader, is_query: bool) -> Result<Self> {
        require!(!self.entries.is_empty(), "{} holds no strings", self.name);
        if !is_query {
            self.check_fields(loader)?;
        }
        Ok(self)
    }

    /// The strings as symbols. Their ids are added to `names`.
    pub fn encode(
        &self,
        setup: &mut Setup,
        side: Side,
        names: &mut Names,
    ) -> Result<Vec<Vec<Symbol>>> {
        let encode = |Entry { text, tokens, is_wrapped, line, id, .. }: &Entry| {
            names.push(id.as_deref()).map_err(|it| it.at(format!("{}, line {line}", self.name)))?;
            if let (None, Some(path)) = (self.format, id) {
                setup.expect_file(side, path, text);
            }
            Ok(match tokens {
                Some(tokens) => tokens.iter().map(|token| setup.token(token)).collect(),
                None if *is_wrapped => setup.encode_without_spaces(side, text),
                None => setup.encode(side, text),
            })
        };
        self.entries.iter().map(encode).collect()
    }

    /// Where two files have equally many lines, one that is blank in only one of them is an empty
    /// string, and does not shift the rest.
    pub fn line_up(files: [&mut Self; 2]) {
        let lines =
            files.each_ref().map(|file| Vec::from_iter(file.entries.iter().map(|it| it.line)));
        let are_lines = files.iter().all(|file| file.format == Some(StringFormat::Lines));
        if are_lines && lines[0].last() == lines[1].last() {
            for (file, wanted) in files.into_iter().zip(lines.iter().rev()) {
                file.entries.extend(wanted.iter().map(|&line| Entry { line, ..Entry::default() }));
                file.entries.sort_by_key(|entry| entry.line);
                file.entries.dedup_by_key(|entry| entry.line);
            }
        }
    }

    fn check_fields(&self, loader: &StringLoader) -> Result<()> {
        let name = &self.name;
        let hint = match self.format {
            Some(StringFormat::Table(_)) => "",
            _ if loader.column.is_some() => {
                refuse!("--column is for tables, and {name} is not read as one; add --format csv")
            }
            Some(StringFormat::Lines) => {
                "; it is read as one string a line, and fields need FASTA or --format csv"
            }
            Some(StringFormat::Fasta) => {
                "; a header's fields are id, description, a word's number and the key of a KEY=value"
            }
            None => "; with --label folder, a file's class is the folder that holds it",
        };
        let unnamed = self.entries.iter().find(|entry| entry.id.is_none());
        if let Some((field, entry)) = loader.id.as_ref().zip(unnamed) {
            refuse!("{name}, line {}: this string has no id in `{field}`{hint}", entry.line);
        }
        let is_unlabelled = self.entries.iter().all(|entry| entry.label.is_none());
        if let Some(field) = loader.label.as_ref().filter(|_| is_unlabelled) {
            refuse!("no string of {name} has a label in `{field}`{hint}");
        }
        Ok(())
    }
}

fn rows(
    mut table: Table,
    loader: &StringLoader,
    is_query: bool,
    input: &Input,
) -> Result<Vec<Entry>> {
    let name = table.name().to_owned();
    let [id, label] =
        [&loader.id, &loader.label].map(|field| match field.as_ref().map(|it| table.column(it)) {
            Some(Err(_)) if is_query => Ok(None),
            found => found.transpose(),
        });
    let (id, label) = (id?, label?);
    let first = usize::from(table.has_row_names());
    let others = (first..table.columns().len()).filter(|at| ![id, label].contains(&Some(*at)));
    let column = match (&loader.column, &others.collect::<Vec<_>>()[..]) {
        (Some(column), _) => table.column(column)?,
        (None, &[only]) => only,
        _ => refuse!(
            "{name} has the columns {}; name the one with the strings in --column",
            table.columns().join(", ")
        ),
    };
    let mut entries = Vec::new();
    while let Some(row) = table.next_row()? {
        let field = |at: Option<usize>| Some(row.cell(at?).to_owned()).filter(|it| !it.is_empty());
        let (text, line) = (row.cell(column).to_owned(), row.line as usize);
        let tokens = match row.value(column) {
            Value::Array(items) => Some(items.iter().map(|it| it.to_text().into_owned()).collect()),
            _ => None,
        };
        let (id, label) = (field(id), field(label));
        entries.push(Entry { text, tokens, is_wrapped: false, line, id, label });
    }
    if let Some(Entry { line, .. }) = entries.iter().find(|entry| entry.text.is_empty()) {
        input.note(format!("{name}, line {line}: an empty cell is read as an empty string"));
    }
    Ok(entries)
}

fn sequences(text: &Text, loader: &StringLoader) -> Result<Vec<Entry>> {
    let entry = |record: fasta::Record| {
        let field = |name: &Option<String>| Some(record.field(name.as_ref()?)?.to_owned());
        let (id, label) = (field(&loader.id), field(&loader.label));
        Entry { text: record.words(), tokens: None, is_wrapped: true, line: record.line, id, label }
    };
    Ok(fasta::records(text)?.into_iter().map(entry).collect())
}

fn lines(text: &Text, input: &Input) -> Vec<Entry> {
    let mut lines: Vec<_> = text.lines().filter(|(_, line)| !line.trim().is_empty()).collect();
    trim_stray_spaces(&text.name, &mut lines, input);
    let entry =
        |(line, text): (usize, &str)| Entry { text: text.to_owned(), line, ..Entry::default() };
    lines.into_iter().map(entry).collect()
}

/// Each file is a string that is named by its path, and so is each sequence of a FASTA file.
fn files(folder: &Path, loader: &StringLoader, setup: &Setup, input: &Input) -> Result<Vec<Entry>> {
    let by_folder = loader.label.as_ref().is_some_and(|label| same_name(label, "folder"));
    let (mut entries, mut blank) = (Vec::new(), 0);
    read_texts(folder, setup, input, |path, text| -> Result<()> {
        let mut found = match fasta::has_extension(path) {
            true => sequences(&text, loader)?,
            false => vec![Entry { text: joined_lines(&text), line: 1, ..Entry::default() }],
        };
        found.retain(|entry| !entry.text.trim().is_empty());
        blank += usize::from(found.is_empty());
        let has_several = found.len() > 1;
        for mut entry in found {
            let line = if has_several { format!(":{}", entry.line) } else { String::new() };
            entry.id.get_or_insert_with(|| format!("{}{line}", text.name));
            if by_folder {
                entry.label =
                    path.parent().and_then(Path::file_name).map(|it| it.display().to_string());
            }
            entries.push(entry);
        }
        Ok(())
    })?;
    if blank > 0 {
        input.note(format!("{}: blank files skipped: {blank}", folder.display()));
    }
    Ok(entries)
}
