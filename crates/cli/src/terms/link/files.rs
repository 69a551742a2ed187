//! The users' own data, written back by `--joined` and `--keep`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use termdist_analysis::link::{Match, Member, Table};
use termdist_core::load::{self, LoadOptions, Loaded, Names};

use crate::context::Context;
use crate::output::{self, Cell, Format, Output};

/// The columns `left`, `right` and `score`.
pub fn named<'a>(pair: &Match, names: [&'a Names; 2]) -> [Cell<'a>; 3] {
    [names[0].get(pair.left).into(), names[1].get(pair.right).into(), pair.score.into()]
}

fn cells(table: &Table, row: usize) -> impl Iterator<Item = Cell<'_>> {
    table.texts(row).into_iter().map(|text| (!text.is_empty()).then_some(text).into())
}

pub struct Joined(Output, Format);

impl Joined {
    pub fn create(path: &Path, context: &Context) -> Result<Self> {
        let format = Format::choose(Some(path), false, Format::TABLES).context("--joined")?;
        Ok(Self(context.create(path)?, format))
    }

    pub fn write(self, matches: &[Match], tables: [&Table; 2], names: [&Names; 2]) -> Result<()> {
        let mut columns = Vec::from(["left", "right", "score"].map(String::from));
        for (side, table) in ["left", "right"].into_iter().zip(tables) {
            columns.extend(table.columns().iter().map(|column| format!("{side}.{column}")));
        }
        let mut output = output::Table::new(self.0, self.1, &columns);
        for pair in matches {
            let fields = cells(tables[0], pair.left).chain(cells(tables[1], pair.right));
            output.row(&Vec::from_iter(named(pair, names).into_iter().chain(fields)))?;
        }
        output.finish()
    }
}

pub struct Kept<'a> {
    output: Output,
    file: &'a Loaded,
    /// For a workbook, Parquet or a folder, whose records are written as a table.
    format: Format,
}

impl<'a> Kept<'a> {
    pub fn create(path: &Path, file: &'a Loaded, context: &Context) -> Result<Self> {
        let format = if file.original.is_some() {
            let formats = [Path::new(&file.source), path].map(load::Format::of_name);
            ensure!(
                !matches!(formats, [Some(read), Some(asked)] if read != asked)
                    && path.extension().is_none_or(|end| end != "gz"),
                "--keep writes the format of {}, uncompressed, so {} has the wrong extension",
                file.source,
                path.display()
            );
            Format::Plain
        } else {
            Format::choose(Some(path), false, Format::TABLES)
                .with_context(|| format!("--keep writes {} as a table", file.source))?
        };
        Ok(Self { output: context.create(path)?, file, format })
    }

    pub fn write(mut self, members: &[Member], table: &Table, reading: &LoadOptions) -> Result<()> {
        let Loaded { names, labels, original, .. } = self.file;
        if let Some(original) = original {
            self.output.write_all(&original.keeping(|record| members[record].is_kept))?;
            return self.output.finish();
        }
        let columns = reading.id.iter().chain(&reading.label).cloned().chain(table.columns());
        let mut output = output::Table::new(self.output, self.format, &Vec::from_iter(columns));
        for record in (0..members.len()).filter(|&record| members[record].is_kept) {
            let id = reading.id.as_ref().map(|_| names.get(record).into());
            let label = labels.get(record).map(|label| label.as_deref().into());
            output.row(&Vec::from_iter(id.into_iter().chain(label).chain(cells(table, record))))?;
        }
        output.finish()
    }
}
