//! The fields of a file that count, and what each can say about identity.

use hashbrown::HashSet;
use termdist_core::FieldRule;
use termdist_core::numeral::is_missing;

use super::MAX_RECORDS;
use super::corpus::{Cell, Corpus};
use super::table::{Table, dotted};
use super::words::{fingerprint, hash};
use crate::{Error, Result, require};

/// A field identifies if its values carry this information on average, as 27 equally common values
/// would, or in a small file this share of the information that singles out a record.
const IDENTIFYING: f32 = 3.3;
const IDENTIFYING_SHARE: f32 = 0.55;
/// The most digits of a year, an age or a count. Longer whole numbers are dates, phones and ids.
const QUANTITY_DIGITS: usize = 4;

/// What a field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// Words that vary from thing to thing: a name, a title, an address.
    Name,
    /// A short whole number: a year, a house number.
    Count,
    /// A number with a decimal point, or a series of numbers: a price, readings.
    Measure,
    /// One of a few values.
    Category,
    /// Several numbers or codes: a date, a phone number.
    Code,
    /// One number or code, which may belong to the row and not to the thing.
    #[default]
    Id,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: String,
    pub weight: f32,
    pub role: Role,
    /// Whether agreeing on it is more than narrowing down.
    pub identifies: bool,
    /// Whether more than a tenth of its values are repeats.
    pub repeats: bool,
}

/// The fields of each table that are not ignored. Every rule has to name some.
pub(super) fn of_tables<const N: usize>(
    tables: [&Table; N],
    rules: &[FieldRule],
) -> Result<[Vec<Field>; N]> {
    let (mut fields, mut unmatched) = ([const { Vec::new() }; N], Vec::new());
    for (table, fields) in tables.into_iter().zip(&mut fields) {
        let missed;
        (*fields, missed) = of_table(table, rules)?;
        unmatched.push(missed);
    }
    let is_unmatched = |path: &&String| unmatched.iter().all(|missed| missed.contains(path));
    if let Some(path) = unmatched[0].iter().find(is_unmatched) {
        let columns = Vec::from_iter(tables.iter().flat_map(|table| table.columns()).take(30));
        return Err(Error::Argument(format!(
            "no field is called `{path}`; there are {}",
            columns.join(", ")
        )));
    }
    Ok(fields)
}

/// The fields that are not ignored, by name, and the paths of the rules that name none.
pub(super) fn of_table(table: &Table, rules: &[FieldRule]) -> Result<(Vec<Field>, Vec<String>)> {
    require(table.len() <= MAX_RECORDS, || {
        format!("{} records are too many; the limit is {MAX_RECORDS}", table.len())
    })?;
    let keys = table.all_keys();
    let (weights, unmatched) =
        FieldRule::weights(rules, &keys).map_err(|error| Error::Argument(error.to_string()))?;
    let weighed = keys.iter().zip(weights).filter(|(_, weight)| *weight > 0.0);
    let mut fields = Vec::from_iter(weighed.map(|(keys, weight)| Field {
        name: dotted(keys),
        weight: weight as f32,
        role: Role::default(),
        identifies: false,
        repeats: false,
    }));
    fields.sort_by(|first, second| first.name.cmp(&second.name));
    fields.dedup_by(|first, second| first.name == second.name);
    Ok((fields, unmatched))
}

/// A table's rows in terms of some fields.
pub(super) struct Rows<'a> {
    table: &'a Table,
    /// For each field of the table that is among them, its number there and its name's hash.
    numbers: Vec<Option<(u32, u64)>>,
}

impl<'a> Rows<'a> {
    pub fn new(table: &'a Table, fields: &[Field]) -> Self {
        let number = |keys: &Vec<&str>| {
            let name = dotted(keys);
            let number = fields.binary_search_by(|field| field.name.cmp(&name)).ok()?;
            Some((number as u32, hash(name.as_bytes())))
        };
        Self { table, numbers: table.all_keys().iter().map(number).collect() }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// The fields that `row` fills, with their texts, in the order of the fields.
    pub fn cells(&self, row: usize) -> Vec<(u32, &'a str)> {
        let mut cells = Vec::from_iter(self.filled(row).map(|(number, _, text)| (number, text)));
        cells.sort_by_key(|cell| cell.0);
        cells
    }

    /// A hash that identical rows share, unless `row` is blank.
    pub fn fingerprint(&self, row: usize) -> Option<u64> {
        self.filled(row).map(|(_, name, text)| fingerprint(name, text)).reduce(u64::wrapping_add)
    }

    fn filled(&self, row: usize) -> impl Iterator<Item = (u32, u64, &'a str)> {
        self.table.row(row).filter(|(_, text)| !is_missing(text)).filter_map(|(field, text)| {
            self.numbers[field as usize].map(|(number, name)| (number, name, text))
        })
    }
}

#[derive(Clone, Default)]
struct Tally {
    cells: f32,
    information: f32,
    /// The sum over cells of the share of their information that is in words without digits.
    in_words: f32,
    single_words: f32,
    counts: f32,
    measures: f32,
    values: HashSet<u64>,
}

/// Sets each field's role from its values.
pub(super) fn assign_roles(fields: &mut [Field], corpus: &Corpus) {
    const SURVEYED: usize = 20_000;
    let mut tallies = vec![Tally::default(); fields.len()];
    for record in corpus.records().take(SURVEYED) {
        for cell in record.cells {
            let tally = &mut tallies[cell.field as usize];
            let is_number = cell.words == 1 && !cell.span.alphabet.has_letters();
            tally.cells += 1.0;
            tally.single_words += f32::from(cell.words == 1);
            tally.information += cell.information;
            tally.counts +=
                f32::from(is_number && !cell.has_decimal && cell.span.len() <= QUANTITY_DIGITS);
            tally.measures += f32::from(is_measure(cell));
            tally.values.insert(cell.key);
        }
        for word in record.words.iter().filter(|word| word.span.alphabet.is_letters()) {
            let cell = record.cell(word);
            tallies[cell.field as usize].in_words += word.information / cell.total;
        }
    }
    let enough = IDENTIFYING.min(IDENTIFYING_SHARE * libm::logf(corpus.len() as f32));
    for (field, tally) in fields.iter_mut().zip(tallies).filter(|(_, tally)| tally.cells > 0.0) {
        let varies = tally.information > enough * tally.cells;
        field.repeats = (tally.values.len() as f32) < 0.9 * tally.cells;
        field.role = match tally.cells {
            cells
                if tally.measures > 0.1 * cells && tally.measures + tally.counts > 0.6 * cells =>
            {
                Role::Measure
            }
            cells if tally.counts > 0.8 * cells && field.repeats => Role::Count,
            _ if !varies => Role::Category,
            cells if tally.in_words > 0.3 * cells => Role::Name,
            cells if tally.single_words < 0.5 * cells => Role::Code,
            _ => Role::Id,
        };
        field.identifies = varies && field.role != Role::Measure;
    }
    // A year of birth helps a name to identify, but readings alone identify nothing.
    if !fields.iter().any(|field| field.role == Role::Name) {
        for field in fields {
            field.identifies &= field.role != Role::Count;
            // And where codes are all there is, they are the names.
            field.role = if field.role == Role::Id { Role::Code } else { field.role };
        }
    }
}

/// A decimal number, perhaps with a unit, or more numbers than a date or a phone number has.
fn is_measure(cell: &Cell) -> bool {
    let is_numeric = !cell.span.alphabet.has_letters();
    cell.has_decimal && (is_numeric || cell.words <= 2) || is_numeric && cell.words > 10
}
