//! How much of a usual record each record fills.
//!
//! Two records that leave the same field blank do not differ there, which would make sparse records
//! look alike. So, as in Gower's coefficient, a distance is measured against what the two records
//! do hold: it is divided by their mean share of a usual record's fields. That share is 1 where all
//! records have the same keys and no blanks.

use crate::Fraction;
use crate::forest::THIN;

pub(crate) struct Filled {
    /// The weight of the fields of a usual record, blank or not, twice over.
    two_usual: u64,
    /// The weight of the fields in which each record has a value.
    records: Vec<u64>,
}

/// Adds up the weights of one record after another.
pub(super) struct Filler<'a> {
    weights: &'a [u64],
    /// The last record, from 1, that filled each field.
    last: Vec<usize>,
    total: u64,
    filled: Filled,
}

/// The weight of each field as a whole number, and twice that of a usual record.
#[derive(Default)]
pub(crate) struct FieldWeights {
    weights: Vec<u64>,
    two_usual: u64,
}

impl FieldWeights {
    /// From each field's weight and the number of the `records` that have it.
    pub fn new(fields: &[(f64, u64)], records: u64) -> Self {
        let greatest = fields.iter().map(|field| field.0).fold(f64::MIN_POSITIVE, f64::max);
        let weights: Vec<u64> =
            fields.iter().map(|field| (field.0 / greatest * 2f64.powi(30)) as u64).collect();
        let held = weights
            .iter()
            .zip(fields)
            .map(|(weight, field)| u128::from(*weight) * u128::from(field.1.min(records)));
        FieldWeights {
            two_usual: (2 * held.sum::<u128>() / u128::from(records.max(1))) as u64,
            weights,
        }
    }

    pub(super) fn filler(&self) -> Filler<'_> {
        let filled = Filled { two_usual: self.two_usual, records: Vec::new() };
        Filler { weights: &self.weights, last: vec![0; self.weights.len()], total: 0, filled }
    }
}

impl Filler<'_> {
    #[inline]
    pub fn fill(&mut self, field: usize) {
        let record = self.filled.records.len() + 1;
        if std::mem::replace(&mut self.last[field], record) != record {
            self.total += self.weights[field];
        }
    }

    /// A record that is all blank counts as thinly filled, so that no divisor is 0.
    pub fn end_record(&mut self) {
        let least = (THIN * self.filled.two_usual as f64 / 2.0) as u64;
        self.filled.records.push(std::mem::take(&mut self.total).max(least).max(1));
    }

    /// Nothing if every divisor would be 1.
    pub fn finish(self) -> Option<Filled> {
        let Filled { two_usual, records } = &self.filled;
        (*two_usual > 0 && records.iter().any(|weight| 2 * weight != *two_usual))
            .then_some(self.filled)
    }
}

impl Filled {
    /// What each record adds to the divisor of its distances.
    pub fn divisors(&self) -> Vec<f64> {
        self.records.iter().map(|weight| *weight as f64 / self.two_usual as f64).collect()
    }

    pub fn divisor(&self, left: usize, right: usize) -> Fraction {
        Fraction::new((self.records[left] + self.records[right]).into(), self.two_usual.into())
    }
}
