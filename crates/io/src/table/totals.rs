//! The row of totals that spreadsheets put under their data.

use super::row::{Row, is_number};
use crate::numeral::Notation;

/// What spreadsheets call such a row, in the languages where they are most used.
#[rustfmt::skip]
const WORDS: [&str; 21] = [
    "total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtergebnis", "ergebnis", "totale",
    "totaal", "somme", "somma", "suma", "summa", "soma", "razem", "итого", "всего", "合計", "合计", "总计",
];
/// Each cell may have been rounded for display.
const TOLERANCE: f64 = 1e-3;

/// The running sum of each column.
pub(super) struct Totals {
    sums: Vec<f64>,
    rows: u64,
    notation: Notation,
}

impl Totals {
    pub fn new(notation: Notation) -> Self {
        Self { sums: Vec::new(), rows: 0, notation }
    }

    pub fn add(&mut self, row: &Row) {
        self.rows += 1;
        self.sums.resize(self.sums.len().max(row.width()), 0.0);
        for (sum, cell) in self.sums.iter_mut().zip(row.cells()) {
            *sum += self.notation.parse(cell).unwrap_or(0.0);
        }
    }

    /// Whether a row has numbers, and each is the sum of its column.
    pub fn are_in(&self, row: &Row) -> bool {
        let given = row.cells().zip(&self.sums);
        let mut given = given.filter_map(|(cell, sum)| Some((self.notation.parse(cell)?, sum)));
        self.rows > 1
            && row.cells().any(is_number)
            && given.all(|(given, sum)| (given - sum).abs() <= TOLERANCE * sum.abs())
    }
}

/// Whether a row holds numbers and a title such as `Total:`, `Grand Total` or `Total général`. With
/// other words too, it is a record that happens to be called Total.
pub(super) fn is_called_total(row: &Row) -> bool {
    let mut cells = row.cells().filter(|cell| !cell.is_empty());
    let title = cells.next().unwrap_or_default().trim_end_matches(':');
    let is_total = |word: &str| {
        let lower = word.chars().flat_map(char::to_lowercase);
        WORDS.iter().any(|known| known.len() == word.len() && lower.clone().eq(known.chars()))
    };
    title.starts_with(char::is_alphabetic)
        && title.split(' ').nth(2).is_none()
        && title.split(' ').any(is_total)
        && cells.all(|cell| is_number(cell) || !cell.contains(char::is_alphabetic))
}
