//! Tables whose matches are known, and what the command makes of them.

pub mod people;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::{Suite, json_lines, termdist};

/// A record, and the thing that it describes.
#[derive(Clone)]
pub struct Row {
    /// The same number for all the records of one thing.
    pub thing: usize,
    /// Its values.
    pub cells: Vec<String>,
}

/// One file.
#[derive(Clone)]
pub struct Sheet {
    /// Its columns, without an id.
    pub header: Vec<String>,
    /// Its records.
    pub rows: Vec<Row>,
}

impl Sheet {
    /// The one or two files of the set `linkage/NAME`.
    pub fn read_set(suite: &Suite, name: &str) -> Result<Vec<Sheet>> {
        let folder = suite.path("linkage").join(name);
        let (mut sheets, mut numbers, mut things) = (Vec::new(), Vec::new(), 0);
        for path in
            ["a.csv", "b.csv"].map(|file| folder.join(file)).iter().filter(|path| path.exists())
        {
            let mut reader = csv::Reader::from_path(path)?;
            let header = reader.headers()?.iter().skip(1).map(String::from).collect();
            let (mut rows, mut ids) = (Vec::new(), HashMap::new());
            for record in reader.records() {
                let record = record?;
                ids.insert(record[0].to_owned(), things);
                rows.push(Row {
                    thing: things,
                    cells: record.iter().skip(1).map(String::from).collect(),
                });
                things += 1;
            }
            sheets.push(Sheet { header, rows });
            numbers.push(ids);
        }
        // The gold lists every pair of a group, so a record's least partner names its group.
        let mut least = Vec::from_iter(0..things);
        let gold = csv::Reader::from_path(folder.join("gold.csv"))
            .with_context(|| format!("no set {name}"))?;
        for pair in gold.into_records() {
            let pair = pair?;
            let (first, second) = (numbers[0][&pair[0]], numbers[numbers.len() - 1][&pair[1]]);
            least[first.max(second)] = least[first.max(second)].min(first.min(second));
        }
        sheets
            .iter_mut()
            .flat_map(|sheet| &mut sheet.rows)
            .for_each(|row| row.thing = least[row.thing]);
        Ok(sheets)
    }

    /// Other rows under the same header.
    pub fn with(&self, rows: impl IntoIterator<Item = Row>) -> Sheet {
        Sheet { header: self.header.clone(), rows: rows.into_iter().collect() }
    }

    /// The sheet as a CSV file.
    pub fn save(&self) -> Result<NamedTempFile> {
        let mut writer = csv::Writer::from_writer(NamedTempFile::with_suffix(".csv")?);
        writer.write_record(&self.header)?;
        self.rows.iter().try_for_each(|row| writer.write_record(&row.cells))?;
        Ok(writer.into_inner()?)
    }

    /// Each row's group, by `terms dedupe`.
    pub fn dedupe(&self) -> Result<Vec<usize>> {
        let found = NamedTempFile::with_suffix(".tsv")?;
        json_lines(
            termdist()?
                .args(["terms", "dedupe"])
                .arg(self.save()?.path())
                .arg("-o")
                .arg(found.path()),
        )?;
        read_groups(found.path())
    }

    /// The pairwise F1 of each row's group.
    pub fn f1(&self, groups: &[usize]) -> f64 {
        let things = || self.rows.iter().map(|row| row.thing);
        2.0 * pairs(things().zip(groups)) / (pairs(things()) + pairs(groups.iter()))
    }

    /// The rows that `terms link` pairs.
    pub fn link(&self, right: &Sheet) -> Result<Vec<[usize; 2]>> {
        let files = [self.save()?, right.save()?];
        let links = json_lines(
            termdist()?
                .args(["terms", "link", "--json"])
                .args(files.iter().map(NamedTempFile::path)),
        )?;
        let row = |number: &serde_json::Value| {
            anyhow::Ok(number.as_u64().context("no record number")? as usize - 1)
        };
        links.iter().map(|link| Ok([row(&link["left"])?, row(&link["right"])?])).collect()
    }
}

/// The second column of a TSV file.
pub fn read_groups(path: &Path) -> Result<Vec<usize>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path)?;
    reader.into_records().map(|record| Ok(record?[1].parse()?)).collect()
}

/// How many pairs of the items are equal.
fn pairs(items: impl Iterator<Item: Hash + Eq>) -> f64 {
    let mut seen = HashMap::new();
    let earlier = |item| *seen.entry(item).and_modify(|count| *count += 1.0).or_insert(0.0);
    items.map(earlier).sum()
}
