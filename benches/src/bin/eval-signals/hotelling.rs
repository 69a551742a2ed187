//! The textbook baseline: Hotelling's T² on standardised values, smoothed over 10 steps, with its
//! alarm at the 99th percentile of five held-out folds of training.

use crate::scoring::{mean, moments};

const FOLDS: usize = 5;
const SMOOTHING: usize = 10;
const RIDGE: f64 = 1e-3;

/// Whether each step is in alarm, after training on the first `training`.
pub fn alarms(columns: &[Vec<f64>], training: usize) -> Vec<bool> {
    let scales = columns.iter().map(|column| (column, moments(&column[..training])));
    let varying: Vec<_> = scales.filter(|(_, (_, spread))| *spread > 1e-9).collect();
    let row = |step: usize| {
        varying.iter().map(|(column, (centre, spread))| (column[step] - centre) / spread).collect()
    };
    let rows: Vec<Vec<f64>> = (0..columns[0].len()).map(row).collect();

    let fold = |step: usize| (step * FOLDS / training).min(FOLDS);
    let fit = |left_out| {
        Gaussian::fit((0..training).filter(|&it| fold(it) != left_out).map(|it| &rows[it]))
    };
    let models: Vec<Gaussian> = (0..=FOLDS).map(fit).collect();
    let raw: Vec<f64> = (0..).zip(&rows).map(|(step, row)| models[fold(step)].t2(row)).collect();
    let smooth =
        |step: usize| mean(raw[(step + 1).saturating_sub(SMOOTHING)..=step].iter().copied());
    let smoothed: Vec<f64> = (0..raw.len()).map(smooth).collect();
    let mut held_out = smoothed[..training].to_vec();
    held_out.sort_by(f64::total_cmp);
    smoothed.iter().map(|&score| score > held_out[training * 99 / 100]).collect()
}

struct Gaussian {
    centre: Vec<f64>,
    precision: Vec<Vec<f64>>,
}

impl Gaussian {
    fn fit<'a>(rows: impl Iterator<Item = &'a Vec<f64>>) -> Self {
        let rows: Vec<&Vec<f64>> = rows.collect();
        let size = rows[0].len();
        let centre: Vec<f64> = (0..size).map(|i| mean(rows.iter().map(|row| row[i]))).collect();
        let mut matrix = vec![vec![0.0; size]; size];
        for row in &rows {
            for (i, sums) in matrix.iter_mut().enumerate() {
                let weight = (row[i] - centre[i]) / rows.len() as f64;
                sums.iter_mut().zip(*row).for_each(|(sum, value)| *sum += weight * value);
            }
        }
        (0..size).for_each(|i| matrix[i][i] += RIDGE);
        // Gauss-Jordan elimination in place.
        for pivot in 0..size {
            let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0);
            matrix[pivot].iter_mut().for_each(|entry| *entry *= scale);
            let source = matrix[pivot].clone();
            for (_, row) in matrix.iter_mut().enumerate().filter(|(i, _)| *i != pivot) {
                let factor = std::mem::take(&mut row[pivot]);
                row.iter_mut().zip(&source).for_each(|(entry, other)| *entry -= factor * other);
            }
        }
        Self { centre, precision: matrix }
    }

    fn t2(&self, row: &[f64]) -> f64 {
        let offsets: Vec<f64> = row.iter().zip(&self.centre).map(|(a, b)| a - b).collect();
        let along =
            |weights: &Vec<f64>| weights.iter().zip(&offsets).map(|(a, b)| a * b).sum::<f64>();
        self.precision.iter().map(along).zip(&offsets).map(|(a, b)| a * b).sum()
    }
}
