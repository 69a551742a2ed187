//! Small dense matrices, summed in one fixed order so that every processor gets the same bits.

use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub(super) struct Matrix {
    rows: usize,
    columns: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, cells: vec![0.0; rows * columns] }
    }

    pub fn from_fn(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Self { rows, columns, cells: cells.map(|(row, column)| cell(row, column)).collect() }
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self[column][row])
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.rows, other.columns);
        for row in 0..self.rows {
            for (inner, factor) in self[row].iter().enumerate().filter(|it| *it.1 != 0.0) {
                product[row]
                    .iter_mut()
                    .zip(&other[inner])
                    .for_each(|(sum, it)| *sum += factor * it);
            }
        }
        product
    }

    pub fn column_sums(&self, term: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.columns];
        for row in 0..self.rows {
            sums.iter_mut().zip(&self[row]).for_each(|(sum, cell)| *sum += term(*cell));
        }
        sums
    }

    /// Turns scores into a soft assignment, in which each column sums to 1 and the rows about
    /// alike (Sinkhorn's balancing).
    pub fn soften(&mut self) {
        for row in 0..self.rows {
            let best = self[row].iter().copied().fold(f64::MIN, f64::max);
            // The floor keeps every sum above 0.
            self[row].iter_mut().for_each(|cell| *cell = libm::exp((*cell - best).max(-30.0)));
        }
        for _ in 0..6 {
            for row in 0..self.rows {
                let sum: f64 = self[row].iter().sum();
                self[row].iter_mut().for_each(|cell| *cell /= sum);
            }
            let sums = self.column_sums(|cell| cell);
            self.cells.iter_mut().zip(sums.iter().cycle()).for_each(|(cell, sum)| *cell /= sum);
        }
    }
}

impl Index<usize> for Matrix {
    type Output = [f64];

    fn index(&self, row: usize) -> &[f64] {
        &self.cells[row * self.columns..][..self.columns]
    }
}

impl IndexMut<usize> for Matrix {
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.columns..][..self.columns]
    }
}
