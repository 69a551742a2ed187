//! Hotelling's T² control chart: the Mahalanobis distance of a step from training.
//!
//! Its limit comes from blocked cross-validation: each fifth of training is measured against the
//! other four. That is one limit for the whole plant, however many streams it has.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cholesky::{Cholesky, dot};
use crate::statistics::{mean, median, quantile};
use crate::streams::limit::{FOLDS, Limit, fold};

/// Added to each variance of 1, so that no relation counts as tighter than this.
const RIDGE: f64 = 0.003;

/// The limit is at most this many times the 99th percentile of the held-out distances. It is at
/// least this far above their median, which normal noise passes a few times in a million steps.
const MOST_BEYOND: f64 = 1.5;
const ABOVE_MEDIAN: f64 = 4.0;

/// One stream alone alarms at this many times its largest offset in training, and at no fewer
/// deviations than this. Many streams, or one spiky one, then cannot hide it.
const BEYOND_RANGE: f64 = 4.0;
const FEWEST_DEVIATIONS: f64 = 12.0;

/// Columns whose residuals or scores come this near the highest are suspects too.
pub(super) const NEAR_TIE: f64 = 0.8;

/// Training has seen only a part of what a drifting stream does, so its score is divided by this.
const UNSEEN_DRIFT: f64 = 1.2;

/// Streams that drift often turn together, as with the weather. If the others predict so much of
/// one's offset that this share of it is left, its score is divided by this instead.
const SHARED: f64 = 0.9;
const EXCUSED: f64 = 3.6;

/// One stream's part in training a [`Chart`].
pub(super) struct Column {
    /// With none missing.
    pub values: Vec<f64>,
    /// Whether the values are already offsets from a moving baseline, whose usual value is 0.
    pub centred: bool,
    /// More variance to allow, for what training did not see.
    pub unseen: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Chart {
    /// Each column's root mean square in training.
    scales: Vec<f64>,
    /// The inverse of the covariance of the scaled columns.
    precision: Vec<Vec<f64>>,
    /// For each scaled column, its largest size in training.
    ranges: Vec<f64>,
    /// Whether each column is of a stream that drifts.
    drifts: Vec<bool>,
    pub limit: Limit,
}

/// What a [`Chart`] makes of one step. Missing columns have zeros.
#[derive(Clone, Debug, Default)]
pub(super) struct Measure {
    pub score: f64,
    /// The values, with each missing one replaced by what the others predict.
    pub filled: Vec<f64>,
    /// How far each column lies from what all the others predict, in deviations of that residual.
    pub residuals: Vec<f64>,
    /// Each column's score. The culprit's is the score of the step.
    pub scores: Vec<f64>,
}

impl Chart {
    /// The limit lies beyond the 99th percentile by `tail` times its distance from the 95th. In an
    /// exponential tail, each such distance makes a false alarm five times rarer.
    pub fn learn(mut columns: Vec<Column>, tail: f64) -> Option<Self> {
        let (size, rows) = (columns.len(), columns.first()?.values.len());
        let scale = |column: &mut Column| {
            let scale = (dot(&column.values, &column.values) / rows as f64).sqrt().max(1e-9);
            column.values.iter_mut().for_each(|value| *value /= scale);
            scale
        };
        let scales = columns.iter_mut().map(scale).collect();
        let fold = |at: usize| fold(at, rows);
        let part = |column: usize, at: usize| &columns[column].values[fold(at)];
        let products = |i: usize| -> Vec<[f64; FOLDS]> {
            (0..=i).map(|j| std::array::from_fn(|at| dot(part(i, at), part(j, at)))).collect()
        };
        let products: Vec<_> = (0..size).into_par_iter().map(products).collect();

        let fit = |left_out: Option<usize>| {
            let folds = || (0..FOLDS).filter(|&at| Some(at) != left_out);
            let count = folds().map(|at| fold(at).len()).sum::<usize>() as f64;
            let centre = |i: usize| match left_out {
                Some(_) if !columns[i].centred => mean(folds().flat_map(|at| part(i, at)).copied()),
                _ => 0.0,
            };
            let centres: Vec<f64> = (0..size).map(centre).collect();
            let covariance = |i: usize, j: usize| {
                let ridge = if i == j { RIDGE + columns[i].unseen } else { 0.0 };
                let product = folds().map(|at| products[i][j][at]).sum::<f64>() / count;
                product - centres[i] * centres[j] + ridge
            };
            (Cholesky::new(size, covariance), centres)
        };
        let held_out = |at: usize| -> Vec<f64> {
            let (factor, centres) = fit(Some(at));
            let mut step = Vec::new();
            let distance = |row: usize| {
                step.clear();
                step.extend(
                    columns.iter().zip(&centres).map(|(it, centre)| it.values[row] - centre),
                );
                factor.whiten(&mut step);
                dot(&step, &step).sqrt()
            };
            fold(at).map(distance).collect()
        };
        let distances: Vec<f64> = (0..FOLDS).into_par_iter().flat_map(held_out).collect();
        let usual = median(distances.iter().copied())?;
        let (high, higher) =
            (quantile(distances.iter().copied(), 0.95)?, quantile(distances, 0.99)?);
        let alarm = (higher + tail * (higher - high)).min(MOST_BEYOND * higher);
        let allowance = (alarm - usual).max(ABOVE_MEDIAN);
        let range = |column: &Column| column.values.iter().fold(0.0, |most, it| it.abs().max(most));
        Some(Self {
            scales,
            precision: fit(None).0.inverse(),
            ranges: columns.iter().map(range).collect(),
            drifts: columns.iter().map(|column| column.centred).collect(),
            limit: Limit { usual, allowance },
        })
    }

    /// Scores `values` into `measure`. Those at the places `missing` are marginalised out.
    pub fn measure(&self, values: &[f64], missing: &[usize], measure: &mut Measure) {
        let Measure { score, filled, residuals, scores } = measure;
        filled.clear();
        filled.extend(values.iter().zip(&self.scales).map(|(value, scale)| value / scale));
        self.predict(filled, missing);
        residuals.clear();
        residuals.extend(self.precision.iter().map(|row| dot(row, filled)));
        let joint = self.limit.score(dot(residuals, filled).max(0.0).sqrt());
        for (column, residual) in residuals.iter_mut().enumerate() {
            *residual /= self.precision[column][column].sqrt();
        }

        // A fault of one column shows best in its residual, and one that several share in its value.
        missing.iter().for_each(|&column| residuals[column] = 0.0);
        let size = |value: f64, residual: f64| {
            if residual == 0.0 { 0.0 } else { residual.abs().max(value.abs()) }
        };
        let largest =
            filled.iter().zip(&*residuals).fold(1e-9, |most, (&a, &b)| size(a, b).max(most));
        let own = |column: usize| {
            let (value, residual) = (filled[column], residuals[column]);
            let alone = value.abs() / (BEYOND_RANGE * self.ranges[column]).max(FEWEST_DEVIATIONS);
            let joint = match self.drifts[column] {
                true if residual.abs() < SHARED * value.abs() => joint / EXCUSED,
                true => joint / UNSEEN_DRIFT,
                false => joint,
            };
            // A large fault in one column leaks into the residuals of all the others.
            let share = size(value, residual) / largest;
            if share >= NEAR_TIE { (joint * share).max(alone) } else { alone }
        };
        scores.clear();
        scores.extend((0..filled.len()).map(own));
        missing.iter().for_each(|&column| scores[column] = 0.0);
        *score = scores.iter().copied().fold(0.0, f64::max);
        filled.iter_mut().zip(&self.scales).for_each(|(value, scale)| *value *= scale);
    }

    /// Replaces the `missing` values by their conditional mean, which minimises the distance.
    fn predict(&self, scaled: &mut [f64], missing: &[usize]) {
        missing.iter().for_each(|&column| scaled[column] = 0.0);
        let mut predicted: Vec<f64> =
            missing.iter().map(|&column| -dot(&self.precision[column], scaled)).collect();
        Cholesky::new(missing.len(), |i, j| self.precision[missing[i]][missing[j]])
            .solve(&mut predicted);
        missing.iter().zip(predicted).for_each(|(&column, value)| scaled[column] = value);
    }

    /// The share of a column's variance that the others explain (R²).
    pub fn explained(&self, column: usize) -> f64 {
        1.0 - 1.0 / self.precision[column][column]
    }

    /// Whether training saw a value of this size in `column`.
    pub fn has_seen(&self, column: usize, value: f64) -> bool {
        (value / self.scales[column]).abs() <= self.ranges[column]
    }

    /// The column that predicts `column` best given the rest: the largest partial correlation.
    pub fn partner(&self, column: usize) -> Option<usize> {
        let tie = |other: usize| {
            self.precision[column][other].abs()
                / (self.precision[other][other] * self.precision[column][column]).sqrt()
        };
        let others = (0..self.scales.len()).filter(|&other| other != column && tie(other) > 0.3);
        others.max_by(|&a, &b| tie(a).total_cmp(&tie(b)))
    }

    pub fn fits(&self, columns: usize) -> bool {
        let lists = self.precision.iter().chain([&self.scales, &self.ranges]);
        [self.precision.len(), self.drifts.len()] == [columns; 2]
            && lists.map(Vec::len).all(|length| length == columns)
    }
}
