//! Records of any shape, flattened to one text for each field.

use std::fmt::Write;
use std::iter::successors;

use hashbrown::HashMap;
use termdist_core::Value;

/// The records of one file, ready to [`link`](super::link) or [`dedupe`](super::dedupe).
///
/// A field is the path to a value, such as `author.name`. The items of a list share their field.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The first is the root, which a record that is a bare value fills.
    paths: Vec<Path>,
    text: String,
    /// Each cell's field, and where it ends in `text`.
    cells: Vec<(u32, usize)>,
    /// Where each row ends in `cells`.
    rows: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
struct Path {
    parent: Option<u32>,
    key: String,
    children: HashMap<String, u32>,
    holds_values: bool,
}

impl Table {
    /// No records yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A table of `rows` under `header`.
    pub fn from_rows<Row>(header: &[&str], rows: impl IntoIterator<Item = Row>) -> Self
    where
        Row: IntoIterator<Item: AsRef<str>>,
    {
        let mut table = Self::new();
        for row in rows {
            let cells = row.into_iter().map(|cell| Value::Cell(cell.as_ref().to_owned().into()));
            table.push(&Value::Object(header.iter().map(|&key| key.into()).zip(cells).collect()));
        }
        table
    }

    /// Adds a record.
    pub fn push(&mut self, record: &Value) {
        if self.paths.is_empty() {
            self.paths.push(Path::default());
        }
        let (mut leaves, mut pending) = (Vec::new(), vec![(0, record)]);
        while let Some((field, value)) = pending.pop() {
            match value {
                Value::Array(items) => pending.extend(items.iter().rev().map(|item| (field, item))),
                Value::Object(entries) => {
                    let first = pending.len();
                    pending
                        .extend(entries.iter().map(|(key, value)| (self.child(field, key), value)));
                    pending[first..].reverse();
                }
                leaf => {
                    self.paths[field as usize].holds_values = true;
                    leaves.extend((*leaf != Value::Null).then(|| (field, leaf.to_text())));
                }
            }
        }
        leaves.retain(|(_, text)| !text.trim().is_empty());
        leaves.sort_by_key(|leaf| leaf.0);
        for items in leaves.chunk_by(|first, second| first.0 == second.0) {
            self.text.push_str(&items[0].1);
            items[1..].iter().for_each(|item| _ = write!(self.text, "; {}", item.1));
            self.cells.push((items[0].0, self.text.len()));
        }
        self.rows.push(self.cells.len());
    }

    /// How many records there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The dotted paths of the fields that hold values, in the order first met, with those of one parent together.
    pub fn columns(&self) -> Vec<String> {
        self.leaves().map(|field| dotted(&self.keys(field))).collect()
    }

    /// A record's text in each of the [`columns`](Self::columns), which is empty where it has none.
    pub fn texts(&self, row: usize) -> Vec<&str> {
        let cells = Vec::from_iter(self.row(row));
        let text =
            |field| cells.binary_search_by_key(&field, |cell| cell.0).map_or("", |at| cells[at].1);
        self.leaves().map(text).collect()
    }

    /// A record's filled fields with their texts.
    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = (u32, &str)> {
        let first = row.checked_sub(1).map_or(0, |before| self.rows[before]);
        (first..self.rows.get(row).copied().unwrap_or(first)).map(|cell| {
            let start = cell.checked_sub(1).map_or(0, |before| self.cells[before].1);
            (self.cells[cell].0, &self.text[start..self.cells[cell].1])
        })
    }

    /// The keys that lead to each field, whether it holds values or other fields.
    pub(super) fn all_keys(&self) -> Vec<Vec<&str>> {
        (0..self.paths.len() as u32).map(|field| self.keys(field)).collect()
    }

    fn keys(&self, field: u32) -> Vec<&str> {
        self.lineage(field)[1..]
            .iter()
            .map(|&field| self.paths[field as usize].key.as_str())
            .collect()
    }

    /// The fields from the root down to `field`.
    fn lineage(&self, field: u32) -> Vec<u32> {
        let mut fields =
            Vec::from_iter(successors(Some(field), |&field| self.paths[field as usize].parent));
        fields.reverse();
        fields
    }

    fn leaves(&self) -> impl Iterator<Item = u32> {
        let fields = 0..self.paths.len() as u32;
        let mut leaves =
            Vec::from_iter(fields.filter(|&field| self.paths[field as usize].holds_values));
        leaves.sort_by_cached_key(|&field| self.lineage(field));
        leaves.into_iter()
    }

    fn child(&mut self, parent: u32, key: &str) -> u32 {
        if let Some(&known) = self.paths[parent as usize].children.get(key) {
            return known;
        }
        let field = self.paths.len() as u32;
        self.paths[parent as usize].children.insert(key.to_owned(), field);
        self.paths.push(Path { parent: Some(parent), key: key.to_owned(), ..Path::default() });
        field
    }
}

/// What users call the field at these keys.
pub(super) fn dotted(keys: &[&str]) -> String {
    if keys.is_empty() { "value".to_owned() } else { keys.join(".") }
}

impl<'a, 'v: 'a> FromIterator<&'a Value<'v>> for Table {
    fn from_iter<Records: IntoIterator<Item = &'a Value<'v>>>(records: Records) -> Self {
        let mut table = Self::new();
        records.into_iter().for_each(|record| table.push(record));
        table
    }
}
