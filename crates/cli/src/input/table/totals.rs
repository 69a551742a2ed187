//! The rows of totals that spreadsheets put under their data.

use termdist_core::numeral::{Notation, is_missing_number};

use super::Row;

/// What spreadsheets call such a row, in the languages where they are most used.
#[rustfmt::skip]
const WORDS: [&str; 21] = [
    "total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtergebnis", "ergebnis", "totale",
    "totaal", "somme", "somma", "suma", "summa", "soma", "razem", "итого", "всего", "合計", "合计", "总计",
];
/// Each cell may have been rounded for display.
const TOLERANCE: f64 = 1e-3;

/// The running sums of the columns that have held only numbers.
#[derive(Default)]
pub(super) struct Totals {
    sums: Vec<Sum>,
    rows: u64,
}

#[derive(Default)]
struct Sum {
    column: usize,
    whole: f64,
    since_last_total: f64,
}

impl Totals {
    /// Whether `row` is a total, and else adds it in. A record may be called Total too, so the row
    /// also has to hold the sum of a column.
    pub fn is_total(&mut self, row: &Row, notation: Notation) -> bool {
        let holds_sum = |sum: &Sum| {
            notation.parse(row.cell(sum.column)).is_some_and(|given| {
                let sums = [sum.whole, sum.since_last_total];
                sums.iter().any(|sum| (given - sum).abs() < TOLERANCE * sum.abs())
            })
        };
        if self.rows > 1 && is_called_total(row) && self.sums.iter().any(holds_sum) {
            self.sums.iter_mut().for_each(|sum| sum.since_last_total = 0.0);
            return true;
        }
        if self.rows == 0 {
            self.sums = (0..row.width()).map(|column| Sum { column, ..Sum::default() }).collect();
        }
        self.rows += 1;
        self.sums.retain_mut(|sum| {
            let cell = row.cell(sum.column);
            let Some(number) = notation.parse(cell) else { return is_missing_number(cell) };
            sum.whole += number;
            sum.since_last_total += number;
            true
        });
        false
    }
}

/// Whether a row's title is such as `Total:`, `Grand Total` or `Total général`.
fn is_called_total(row: &Row) -> bool {
    let title = row.cells().find(|cell| !cell.is_empty()).unwrap_or_default();
    let words = || title.trim_end_matches(':').split(' ');
    let is_total = |word: &str| {
        word.starts_with(char::is_alphabetic) && WORDS.contains(&word.to_lowercase().as_str())
    };
    words().nth(2).is_none() && words().any(is_total)
}
