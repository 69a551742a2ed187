//! What a schema costs on two collections.

use ::align::Unmatched;
use rayon::prelude::*;

use super::{FitPair, Pairing};
use crate::alphabet::distinct;
use crate::{Builtin, Error, Matches, Metric, Patterns, Symbol, overlap};

/// The least work, in pairs of symbols, that is worth handing to another thread.
const GRAIN: usize = 1 << 18;

#[derive(Clone)]
pub(super) struct Objective<'a> {
    pub metric: &'a dyn Metric,
    pub pairing: Pairing,
    pub left: Vec<&'a [Symbol]>,
    pub right: Vec<&'a [Symbol]>,
}

pub(super) fn total(pairs: &[FitPair]) -> f64 {
    pairs.iter().fold(0.0, |total, pair| total + pair.distance)
}

impl<'a> Objective<'a> {
    /// The cheapest pairing under these matches, by left string.
    pub fn pairs(&self, matches: &Matches) -> Result<Vec<FitPair>, Error> {
        if self.pairing == Pairing::InOrder {
            let pair = |at: usize| FitPair {
                left: at,
                right: at,
                distance: self.metric.cost(self.left[at], self.right[at], matches),
            };
            let indices = (0..self.left.len()).into_par_iter().with_min_len(self.grain());
            let pairs: Vec<_> = indices.map(pair).collect();
            return if total(&pairs).is_nan() { Err(Error::NotANumber) } else { Ok(pairs) };
        }
        let costs = self.costs_by_right(matches);
        let cost =
            |left: usize, right: usize| Some(costs[right][left]).filter(|it| *it != f64::INFINITY);
        let matching =
            match ::align::min_cost(self.left.len(), self.right.len(), Unmatched::Never, cost) {
                Ok(matching) => matching,
                Err(::align::Error::Infeasible) => return Err(Error::NoPairing),
                Err(_) => return Err(Error::NotANumber),
            };
        let pair =
            |(left, right): (usize, usize)| FitPair { left, right, distance: costs[right][left] };
        Ok(matching.pairs().map(pair).collect())
    }

    /// An estimate of what [`pairs`](Self::pairs) takes, in the search's unit of work.
    pub fn work(&self) -> u64 {
        let [rows, columns] = self.mean_lengths().map(|length| length as u64);
        let [lefts, rights] = [self.left.len(), self.right.len()].map(|count| count as u64);
        let kernel = 3 * rows.div_ceil(64) * columns;
        let one = match (self.metric.builtin(), self.pairing) {
            (Some(Builtin::Edit | Builtin::Lcs), Pairing::InOrder) => 150 + kernel + 3 * rows,
            (Some(Builtin::Edit | Builtin::Lcs), Pairing::Unordered) => 30 + kernel / 6,
            (Some(_), _) => 30 + 8 * (rows + columns),
            (None, _) => 100 + rows * columns,
        };
        match self.pairing {
            Pairing::InOrder => 2_000 + one * lefts,
            // The matching is cubic, though far less so when most partners stand out.
            Pairing::Unordered => 2_000 + (one + lefts.min(rights) / 16) * lefts * rights,
        }
    }

    /// Evenly spaced strings that take about `work`. Without an order, they come from the smaller
    /// collection, and may still pair with any string of the other.
    pub fn sample(&self, work: u64) -> Self {
        const FEWEST: usize = 32;
        const MOST_UNORDERED: usize = 192;
        let count = self.left.len().min(self.right.len());
        let mut step = (self.work() / work) as usize;
        if self.pairing == Pairing::Unordered {
            step = step.max(count.div_ceil(MOST_UNORDERED));
        }
        let thin = |strings: &[&'a [Symbol]]| {
            strings.iter().copied().step_by(step.min(count / FEWEST).max(1)).collect()
        };
        match self.pairing {
            Pairing::InOrder => Self { left: thin(&self.left), right: thin(&self.right), ..*self },
            Pairing::Unordered if self.left.len() == count => {
                Self { left: thin(&self.left), ..self.clone() }
            }
            Pairing::Unordered => Self { right: thin(&self.right), ..self.clone() },
        }
    }

    pub fn strings(&self, pair: &FitPair) -> [&'a [Symbol]; 2] {
        [self.left[pair.left], self.right[pair.right]]
    }

    fn mean_lengths(&self) -> [usize; 2] {
        [&self.left, &self.right]
            .map(|side| side.iter().map(|it| it.len()).sum::<usize>().div_ceil(side.len()))
    }

    /// How many pairs of strings make a [`GRAIN`].
    fn grain(&self) -> usize {
        let [rows, columns] = self.mean_lengths();
        GRAIN.div_ceil(64 + rows * columns)
    }

    /// For each right string, its cost against each left one.
    fn costs_by_right(&self, matches: &Matches) -> Vec<Vec<f64>> {
        let rights = self.right.par_iter().with_min_len(self.grain().div_ceil(self.left.len()));
        match self.metric.builtin() {
            Some(Builtin::Jaccard) => {
                let set = |string: &&[Symbol]| distinct(string.iter().copied());
                let lefts: Vec<_> = self.left.iter().map(set).collect();
                let row = |right: Vec<Symbol>| {
                    lefts.iter().map(|left| overlap(left, &right, matches).distance()).collect()
                };
                rights.map(set).map(row).collect()
            }
            Some(metric) => {
                let lefts = Patterns::new(metric, self.left.iter().map(|left| (*left, matches)));
                let row = |right: &&[Symbol]| {
                    let mut costs = Vec::new();
                    lefts.costs(right, &mut costs);
                    costs
                };
                rights.map(row).collect()
            }
            None => {
                let row = |right: &&[Symbol]| {
                    self.left.iter().map(|left| self.metric.cost(left, right, matches)).collect()
                };
                rights.map(row).collect()
            }
        }
    }
}

/// The objective as a metric on the two collections, each laid end to end. That is all that the
/// search for a pair needs, so its annealing and its proofs serve collections too.
impl Metric for Objective<'_> {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        let (left, right) = (cut_like(left, &self.left), cut_like(right, &self.right));
        let renumbered = Objective { metric: self.metric, pairing: self.pairing, left, right };
        renumbered.pairs(matches).map_or(f64::INFINITY, |pairs| total(&pairs))
    }

    fn is_monotone(&self) -> bool {
        self.metric.is_monotone()
    }
}

/// `symbols` in parts of the same lengths as `strings`.
pub(super) fn cut_like<'a, T>(
    mut symbols: &'a [Symbol],
    strings: &[impl AsRef<[T]>],
) -> Vec<&'a [Symbol]> {
    strings.iter().filter_map(|string| symbols.split_off(..string.as_ref().len())).collect()
}
