//! Which symbols belong together, judged without knowing which strings do.
//!
//! Renaming and reordering leave each symbol's habits alone: its frequency, the lengths of its
//! strings, and its places in them. Its company is a habit too, but one that is only known through
//! the other symbols' matches. So all matches start vague and harden together, which is the
//! graduated assignment of Gold and Rangarajan (1996).

use std::cmp::Reverse;

use super::matrix::Matrix;
use super::votes::{Weight, surprise};
use crate::alphabet::distinct;
use crate::{Rules, Symbol};

/// Only the most frequent symbols of a side get a profile.
const MOST_SYMBOLS: usize = 128;
/// Each of the four kinds of habit has this many counters.
const CELLS: usize = 128;
const ROUNDS: usize = 30;
/// How sharply the first round prefers a better score, and by what factor each round does more so.
const SHARPNESS: f64 = 0.5;
const SHARPENING: f64 = 1.05;
/// What the rules add to the score of a pair that they match, and take from one that they exclude.
const DECREED: f64 = 100.0;

/// The frequent symbols of one collection. Each matrix has a row for each, which says how its
/// counts depart from those of all.
pub(super) struct Profile {
    /// The most frequent first.
    symbols: Vec<Symbol>,
    counts: Vec<f64>,
    habits: Matrix,
    /// By the other symbol: its neighbours at each offset, or else the members of its sets.
    company: Vec<Matrix>,
}

impl Profile {
    pub fn new(strings: &[&[Symbol]], alphabet_len: usize, is_ordered: bool) -> Self {
        let sets: Vec<_> =
            strings.iter().filter(|_| !is_ordered).map(|it| distinct(it.iter().copied())).collect();
        let strings =
            if is_ordered { strings.to_vec() } else { sets.iter().map(Vec::as_slice).collect() };
        let mut counts = vec![0usize; alphabet_len];
        strings.iter().copied().flatten().for_each(|symbol| counts[*symbol as usize] += 1);
        let mut symbols = Vec::from_iter((0..).zip(&counts).filter(|it| *it.1 > 0).map(|it| it.0));
        symbols.sort_by_key(|symbol| Reverse(counts[*symbol as usize]));
        symbols.truncate(MOST_SYMBOLS);
        let mut ranks = vec![None; alphabet_len];
        symbols.iter().enumerate().for_each(|(rank, it)| ranks[*it as usize] = Some(rank));

        let mut habits = Matrix::zeros(symbols.len(), 4 * CELLS);
        let mut company =
            vec![Matrix::zeros(symbols.len(), symbols.len()); 1 + usize::from(is_ordered)];
        for string in strings {
            let ranked: Vec<_> = string.iter().map(|symbol| ranks[*symbol as usize]).collect();
            let size = coarse(string.len());
            for (at, rank) in ranked.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
                habits[rank][size % CELLS] += 1.0;
                if is_ordered {
                    let places = [
                        coarse(at),
                        coarse(string.len() - 1 - at),
                        8 * size + 8 * at / string.len(),
                    ];
                    (1..)
                        .zip(places)
                        .for_each(|(kind, it)| habits[rank][kind * CELLS + it % CELLS] += 1.0);
                    for (matrix, next) in company.iter_mut().zip(&ranked[at + 1..]) {
                        next.iter().for_each(|next| matrix[rank][*next] += 1.0);
                    }
                } else {
                    let others = ranked.iter().flatten().filter(|other| **other != rank);
                    others.for_each(|other| company[0][rank][*other] += 1.0);
                }
            }
        }
        let mut company: Vec<_> = company.iter().map(surprises).collect();
        if is_ordered {
            company.extend(Vec::from_iter(company.iter().map(Matrix::transposed)));
        } else {
            (0..symbols.len()).for_each(|rank| company[0][rank][rank] = 0.0);
        }
        let counts = symbols.iter().map(|symbol| counts[*symbol as usize] as f64).collect();
        Self { symbols, counts, habits: surprises(&habits), company }
    }

    /// The free symbols of the two sides, paired by their rank in frequency.
    pub fn by_frequency(&self, right: &Self, rules: &Rules) -> Vec<Weight> {
        let [lefts, rights] =
            [self, right].map(|side| side.symbols.iter().filter(|it| !rules.is_constant(it)));
        lefts.zip(rights).map(|(a, b)| (*a, *b, 1.0)).collect()
    }

    /// The likely matches, where a difference in frequency counts `heed` times.
    pub fn likely_matches(&self, right: &Self, heed: f64, rules: &Rules) -> Vec<Weight> {
        let (rows, columns) = (self.symbols.len(), right.symbols.len());
        let (left_spread, right_spread) = (self.spreads(), right.spreads());
        let [left_share, right_share] = self.comparable_counts(right);
        let habits = self.habits.times(&right.habits.transposed());
        let prior = Matrix::from_fn(rows, columns, |a, b| {
            let (symbol, partner) = (&self.symbols[a], &right.symbols[b]);
            let decree = i8::from(rules.holds(symbol, partner)) * 2
                - i8::from(!rules.allows(symbol, partner));
            let deviations = 2.0 * (left_share[a].sqrt() - right_share[b].sqrt());
            DECREED * f64::from(decree) - heed * libm::log1p(deviations * deviations)
        });
        let theirs: Vec<_> = right.company.iter().map(Matrix::transposed).collect();
        let (mut belief, mut sharpness) = (Matrix::zeros(rows, columns), SHARPNESS);
        for _ in 0..ROUNDS {
            let agreeing = |(own, other): (&Matrix, &Matrix)| own.times(&belief).times(other);
            let company: Vec<_> = self.company.iter().zip(&theirs).map(agreeing).collect();
            belief = Matrix::from_fn(rows, columns, |a, b| {
                let agreement = company.iter().fold(habits[a][b], |sum, it| sum + it[a][b]);
                sharpness * (prior[a][b] + agreement / (left_spread[a] * right_spread[b]))
            });
            belief.soften();
            sharpness *= SHARPENING;
        }
        let cells = (0..rows).flat_map(|a| (0..columns).map(move |b| (a, b)));
        let weights = cells.map(|(a, b)| (self.symbols[a], right.symbols[b], belief[a][b]));
        weights.filter(|weight| weight.2 > 0.01).collect()
    }

    /// The typical size of an entry in each symbol's rows.
    fn spreads(&self) -> Vec<f64> {
        let used_habits = self.habits.column_sums(f64::abs).iter().filter(|it| **it > 0.0).count();
        let entries = (used_habits + self.company.len() * self.symbols.len()) as f64;
        let spread = |rank: usize| {
            let row = self.company.iter().chain([&self.habits]).flat_map(|matrix| &matrix[rank]);
            (row.map(|it| it * it).sum::<f64>() / entries).sqrt().max(1e-3)
        };
        (0..self.symbols.len()).map(spread).collect()
    }

    /// The counts of both sides, scaled to the total of the smaller.
    fn comparable_counts(&self, right: &Self) -> [Vec<f64>; 2] {
        let total = |side: &Self| side.counts.iter().sum::<f64>();
        let smaller = total(self).min(total(right));
        [self, right].map(|side| side.counts.iter().map(|it| it * smaller / total(side)).collect())
    }
}

/// Each count against what its row's and its column's totals would lead one to expect.
fn surprises(counts: &Matrix) -> Matrix {
    let columns = counts.column_sums(|count| count);
    let rows = counts.transposed().column_sums(|count| count);
    let total = rows.iter().sum::<f64>().max(1.0);
    Matrix::from_fn(rows.len(), columns.len(), |a, b| {
        surprise(counts[a][b], rows[a] * columns[b] / total)
    })
}

/// Small numbers as they are, and larger ones in steps that keep up with the drift of gaps.
fn coarse(number: usize) -> usize {
    number.min((12 * number).isqrt())
}
