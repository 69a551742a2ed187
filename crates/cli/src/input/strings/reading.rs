//! A file of strings: one a line, FASTA, or a table's column.

use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use clap::{Args, ValueEnum};
use pstring_core::{Setup, Side, Symbol};
use termdist_core::numeral::is_missing;

use crate::context::Context;
use termdist_io::Names;
use termdist_io::fasta;
use termdist_io::table::{Table, TableFormat};
use termdist_io::{Text, extension};

#[derive(Args)]
#[command(next_help_heading = "Reading strings")]
pub struct ReadingArgs {
    /// The file's format [default: by its extension, or else FASTA if it starts with >]
    #[arg(long)]
    format: Option<Layout>,
    /// The table's column that holds the strings
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The column that names each string in results. In a FASTA header: id, description, a word's
    /// number, or the key of a KEY=value
    #[arg(long, value_name = "FIELD")]
    id: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Layout {
    Lines,
    Fasta,
    Csv,
    Tsv,
}

#[derive(Default)]
pub struct Entry {
    pub text: String,
    pub line: usize,
    pub id: Option<String>,
    pub label: Option<String>,
}

/// The strings of one file, which has at least one.
pub struct File {
    /// What messages call it.
    pub name: String,
    pub entries: Vec<Entry>,
    layout: Layout,
}

impl ReadingArgs {
    /// A file of queries may lack the id and the label.
    pub fn read(
        &self,
        path: &Path,
        label: Option<&str>,
        is_query: bool,
        context: &Context,
    ) -> Result<File> {
        let fields = [self.id.as_deref(), label];
        let file = match self.named_layout(path) {
            Some(layout @ (Layout::Csv | Layout::Tsv)) => {
                let format =
                    if layout == Layout::Tsv { TableFormat::Tsv } else { TableFormat::Csv };
                let table = Table::new(context.input.open(path)?, format, &context.input)?;
                let name = table.name().to_owned();
                File { name, entries: self.rows(table, fields, is_query, context)?, layout }
            }
            layout => {
                let text = context.input.read_text(path)?;
                let is_fasta = fasta::is_fasta(&text);
                let layout = layout.unwrap_or(if is_fasta { Layout::Fasta } else { Layout::Lines });
                let entries = match layout {
                    Layout::Fasta => sequences(&text, fields)?,
                    _ => lines(&text, context),
                };
                File { name: text.name, entries, layout }
            }
        };
        ensure!(!file.entries.is_empty(), "{} holds no strings", file.name);
        if !is_query {
            ensure!(
                self.column.is_none() || matches!(file.layout, Layout::Csv | Layout::Tsv),
                "--column is for tables, and {} is not read as one; add --format csv",
                file.name
            );
            file.check_fields(fields)?;
        }
        Ok(file)
    }

    fn named_layout(&self, path: &Path) -> Option<Layout> {
        self.format.or(match extension(path).as_str() {
            "csv" => Some(Layout::Csv),
            "tsv" => Some(Layout::Tsv),
            _ => fasta::has_extension(path).then_some(Layout::Fasta),
        })
    }

    fn rows(
        &self,
        mut table: Table,
        fields: [Option<&str>; 2],
        is_query: bool,
        context: &Context,
    ) -> Result<Vec<Entry>> {
        let [id, label] = fields.map(|field| match field.map(|name| table.column(name)) {
            Some(Err(_)) if is_query => Ok(None),
            found => found.transpose(),
        });
        let (id, label) = (id?, label?);
        let first = usize::from(table.has_row_names());
        let others = (first..table.columns().len()).filter(|at| ![id, label].contains(&Some(*at)));
        let column = match (&self.column, &others.collect::<Vec<_>>()[..]) {
            (Some(name), _) => table.column(name)?,
            (None, &[only]) => only,
            _ => bail!(
                "{} has the columns {}; name the one with the strings in --column",
                table.name(),
                table.columns().join(", ")
            ),
        };
        if self.column.is_none() && table.columns().len() == 1 {
            context.note(format!(
                "{}: `{}` is read as the header; if it is a string, use --format lines",
                table.name(),
                table.columns()[column]
            ));
        }
        let mut entries = Vec::new();
        while let Some(row) = table.next_row()? {
            let field = |at: Option<usize>| Some(row.cell(at?)).filter(|cell| !is_missing(cell));
            let [id, label] = [id, label].map(|at| field(at).map(str::to_owned));
            entries.push(Entry {
                text: row.cell(column).to_owned(),
                line: row.line as usize,
                id,
                label,
            });
        }
        if let Some(empty) = entries.iter().find(|entry| entry.text.is_empty()) {
            context.note(format!(
                "{}, line {}: an empty cell is read as an empty string",
                table.name(),
                empty.line
            ));
        }
        Ok(entries)
    }
}

impl File {
    pub fn is_one_a_line(&self) -> bool {
        self.layout == Layout::Lines
    }

    pub fn encode(&self, setup: &mut Setup, side: Side) -> Vec<Vec<Symbol>> {
        let encode = |entry: &Entry| match self.layout {
            Layout::Fasta => setup.encode_without_spaces(side, &entry.text),
            _ => setup.encode(side, &entry.text),
        };
        self.entries.iter().map(encode).collect()
    }

    pub fn name_into(&self, names: &mut Names) -> Result<()> {
        for Entry { id, line, .. } in &self.entries {
            names.push(id.as_deref()).with_context(|| format!("{}, line {line}", self.name))?;
        }
        Ok(())
    }

    fn check_fields(&self, [id, label]: [Option<&str>; 2]) -> Result<()> {
        let hint = match self.layout {
            Layout::Lines => {
                "; it is read as one string a line, and fields need FASTA or --format csv"
            }
            Layout::Fasta => {
                "; a header's fields are id, description, a word's number and the key of a KEY=value"
            }
            Layout::Csv | Layout::Tsv => "",
        };
        if let Some((field, entry)) = id.zip(self.entries.iter().find(|entry| entry.id.is_none())) {
            bail!("{}, line {}: this string has no id in `{field}`{hint}", self.name, entry.line);
        }
        if let Some(field) = label.filter(|_| self.entries.iter().all(|it| it.label.is_none())) {
            bail!("no string of {} has a label in `{field}`{hint}", self.name);
        }
        Ok(())
    }
}

fn sequences(text: &Text, fields: [Option<&str>; 2]) -> Result<Vec<Entry>> {
    let entry = |record: fasta::Record| {
        let [id, label] = fields.map(|field| Some(record.field(field?)?.to_owned()));
        Entry { text: record.words(), line: record.line, id, label }
    };
    Ok(fasta::records(text)?.into_iter().map(entry).collect())
}

fn lines(text: &Text, context: &Context) -> Vec<Entry> {
    let mut lines: Vec<_> = text.lines().filter(|(_, line)| !line.trim().is_empty()).collect();
    trim_stray_spaces(&text.name, &mut lines, context);
    let entry =
        |(line, text): (usize, &str)| Entry { text: text.to_owned(), line, ..Entry::default() };
    lines.into_iter().map(entry).collect()
}

/// Drops the white space around strings, each given with its line, unless some string has white
/// space inside it too. It is then a symbol like any other, except as padding on every string.
pub fn trim_stray_spaces(file: &str, strings: &mut [(usize, &str)], context: &Context) {
    let padded = strings.iter().find(|(_, string)| string.trim() != *string);
    let Some(&(line, _)) = padded else { return };
    let has_inner = strings.iter().any(|(_, string)| string.trim().contains(char::is_whitespace));
    let all_padded =
        strings.len() > 2 && strings.iter().all(|(_, it)| it.ends_with(char::is_whitespace));
    if has_inner && !all_padded {
        context.note(format!(
            "{file}, line {line}: a string starts or ends with white space, which is kept because \
             the strings hold white space elsewhere too"
        ));
    } else {
        context.note(format!("{file}, line {line}: dropped the white space around a string"));
        strings.iter_mut().for_each(|(_, string)| *string = string.trim());
    }
}
