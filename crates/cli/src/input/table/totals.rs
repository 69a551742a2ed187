//! The row of totals that spreadsheets put under their data.

use termdist_core::numeral::{Notation, is_missing_number};

use super::Row;

const WORDS: [&str; 4] = ["total", "totals", "grand total", "sum"];
/// Each cell may have been rounded for display.
const TOLERANCE: f64 = 1e-3;

/// The running sums of the columns that have held only numbers.
#[derive(Default)]
pub(super) struct Totals {
    sums: Vec<(usize, f64)>,
    rows: u64,
}

impl Totals {
    /// Whether `row` is a total, and else adds it in. A record may be called Total too, so the row
    /// also has to hold the sum of a column.
    pub fn is_total(&mut self, row: &Row, notation: Notation) -> bool {
        let title =
            row.cells().find(|cell| !cell.is_empty()).unwrap_or_default().trim_end_matches(':');
        let holds_sum = |&(column, sum): &(usize, f64)| {
            notation
                .parse(row.cell(column))
                .is_some_and(|given| (given - sum).abs() < TOLERANCE * sum.abs())
        };
        if self.rows > 1
            && WORDS.iter().any(|word| title.eq_ignore_ascii_case(word))
            && self.sums.iter().any(holds_sum)
        {
            return true;
        }
        if self.rows == 0 {
            self.sums = (0..row.width()).map(|column| (column, 0.0)).collect();
        }
        self.rows += 1;
        self.sums.retain_mut(|(column, sum)| {
            let cell = row.cell(*column);
            notation.parse(cell).map(|number| *sum += number).is_some() || is_missing_number(cell)
        });
        false
    }
}
