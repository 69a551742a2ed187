//! Generated people, and what is found among them.

use std::collections::HashSet;

use fastrand::Rng;
use termdist_analysis::link::{Duplicates, Table};

pub const HEADER: [&str; 6] = ["first", "last", "street", "town", "phone", "born"];

pub type Row = Vec<String>;

/// One of `kinds` made-up words, of which the first are the commonest.
pub fn word(rng: &mut Rng, kinds: u64, salt: u64) -> String {
    let most = rng.u64(..kinds);
    let letters = &mut Rng::with_seed(rng.u64(..=most) << 8 | salt);
    let syllable = |_| {
        ["bdfgklmnprstvz", "aeiou"]
            .map(|from| letters.choice(from.chars().collect::<Vec<_>>()).unwrap())
    };
    (0..3).flat_map(syllable).collect()
}

pub fn person(rng: &mut Rng) -> Row {
    vec![
        word(rng, 300, 0),
        word(rng, 2000, 1),
        format!("{} {} Road", rng.u8(1..200), word(rng, 1000, 2)),
        word(rng, 60, 3),
        format!("555-{:03}-{:04}", rng.u16(..1000), rng.u16(..10_000)),
        format!("{}-{:02}-{:02}", rng.u16(1940..2005), rng.u8(1..13), rng.u8(1..29)),
    ]
}

pub fn people(rng: &mut Rng, count: usize) -> Vec<Row> {
    (0..count).map(|_| person(rng)).collect()
}

/// Someone else who lives with `person`.
pub fn housemate(rng: &mut Rng, of: &Row) -> Row {
    let mut other = person(rng);
    other[1..5].clone_from_slice(&of[1..5]);
    other
}

/// A copy with a typing error in one field, and one other field blank.
pub fn spoiled(rng: &mut Rng, row: &Row) -> Row {
    let mut copy = row.clone();
    let field = rng.usize(..row.len());
    copy[field].remove(rng.usize(..row[field].len()));
    copy[(field + rng.usize(1..row.len())) % row.len()].clear();
    copy
}

pub fn table(rows: &[Row]) -> Table {
    Table::from_rows(&HEADER, rows)
}

/// The pairs of records that share a group.
pub fn grouped(found: &Duplicates) -> HashSet<(usize, usize)> {
    let pairs =
        (0..found.members.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs
        .filter(|&(first, second)| found.members[first].group == found.members[second].group)
        .collect()
}

pub fn f1(
    found: &HashSet<(usize, usize)>,
    wanted: impl IntoIterator<Item = (usize, usize)>,
) -> f64 {
    let wanted = HashSet::from_iter(wanted);
    2.0 * found.intersection(&wanted).count() as f64 / (found.len() + wanted.len()) as f64
}
