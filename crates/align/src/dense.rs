//! Matching when most pairs are allowed.

use crate::hungarian::{heaviest, quantizer, weight_limit};
use crate::{Error, Matching, Unmatched};

/// The cheapest matching of `rows` to `columns`, where `cost` gives `None` for a forbidden pair.
///
/// Takes O(n²m) time and O(nm) memory, n being the smaller side. Costs are rounded to about
/// 60 − 2 log₂ n bits of the largest one, so totals closer than that count as tied.
///
/// ```
/// use align::{Unmatched, min_cost};
///
/// let costs = [[4.0, 1.0, 3.0], [2.0, 0.5, 5.0]];
/// let matching = min_cost(2, 3, Unmatched::Never, |row, column| Some(costs[row][column]))?;
/// assert_eq!(matching.partners, [Some(1), Some(0)]);
/// assert_eq!(matching.cost, 3.0);
/// # Ok::<(), align::Error>(())
/// ```
pub fn min_cost(
    rows: usize,
    columns: usize,
    unmatched: Unmatched,
    mut cost: impl FnMut(usize, usize) -> Option<f64>,
) -> Result<Matching, Error> {
    let mut costs = Vec::with_capacity(rows * columns);
    for row in 0..rows {
        for column in 0..columns {
            match cost(row, column) {
                Some(cost) if !cost.is_finite() => return Err(Error::Cost { row, column }),
                cost => costs.push(cost.unwrap_or(FORBIDDEN)),
            }
        }
    }
    let table = CostTable { rows, columns, costs };
    match unmatched {
        Unmatched::Never => table.complete(),
        Unmatched::Price(price) if price.is_finite() => Ok(table.priced(price)),
        Unmatched::Price(_) => Err(Error::Price),
    }
}

/// The column of each row in the matching of greatest total `gain`. Pairs that gain nothing or
/// less are never made, which is also how to forbid one.
///
/// This is the quick form for whole-number scores such as counts: no rounding and no errors.
///
/// ```
/// let votes = [[9, 2], [8, 0], [0, 0]];
/// let partners = align::max_gain(3, 2, |row, column| votes[row][column]);
/// assert_eq!(partners, [Some(1), Some(0), None]);
/// ```
pub fn max_gain(
    rows: usize,
    columns: usize,
    gain: impl Fn(usize, usize) -> i32,
) -> Vec<Option<usize>> {
    gainful(rows, columns, |row, column| gain(row, column).into())
}

fn gainful(rows: usize, columns: usize, gain: impl Fn(usize, usize) -> i64) -> Vec<Option<usize>> {
    let mut partners = heaviest(rows, columns, |row, column| gain(row, column).max(0));
    for (row, partner) in partners.iter_mut().enumerate() {
        partner.take_if(|column| gain(row, *column) <= 0);
    }
    partners
}

const FORBIDDEN: f64 = f64::INFINITY;

struct CostTable {
    rows: usize,
    columns: usize,
    costs: Vec<f64>,
}

impl CostTable {
    fn at(&self, row: usize, column: usize) -> f64 {
        self.costs[row * self.columns + column]
    }

    fn complete(&self) -> Result<Matching, Error> {
        let pairs = self.rows.min(self.columns);
        let allowed = self.costs.iter().filter(|cost| **cost != FORBIDDEN);
        let largest = allowed.fold(0.0, |largest, cost| cost.abs().max(largest));
        // One forbidden pair has to outweigh any difference between sets of allowed ones.
        let penalty = weight_limit(pairs);
        let quantize = quantizer(largest, penalty / (2 * pairs as i64 + 2));
        let partners =
            heaviest(self.rows, self.columns, |row, column| match self.at(row, column) {
                FORBIDDEN => -penalty,
                cost => -quantize(cost),
            });
        let matching = self.total(partners, 0.0);
        if matching.pairs().any(|(row, column)| self.at(row, column) == FORBIDDEN) {
            return Err(Error::Infeasible);
        }
        Ok(matching)
    }

    fn priced(&self, price: f64) -> Matching {
        // A quarter of what a pair saves, which unlike the whole cannot overflow.
        let saving = |cost: f64| (price / 2.0 - cost / 4.0).max(0.0);
        let largest = self.costs.iter().fold(0.0, |largest, cost| saving(*cost).max(largest));
        let quantize = quantizer(largest, weight_limit(self.rows.min(self.columns)));
        let gain = |row, column| quantize(saving(self.at(row, column)));
        self.total(gainful(self.rows, self.columns, gain), price)
    }

    fn total(&self, partners: Vec<Option<usize>>, price: f64) -> Matching {
        let mut matching = Matching { partners, cost: 0.0 };
        let alone = self.rows + self.columns - 2 * matching.pairs().count();
        let paid = matching.pairs().fold(0.0, |sum, (row, column)| sum + self.at(row, column));
        matching.cost = paid + price * alone as f64;
        matching
    }
}
