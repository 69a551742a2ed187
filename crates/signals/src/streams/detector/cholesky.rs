//! The Cholesky factorisation, with sums in a fixed order so that every processor gets the same bits.

/// In four lanes, which the compiler turns into vector instructions.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

/// The lower triangle `L` of `A = L Lᵀ`, by rows.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Of a positive definite matrix, whose `entry` is asked for only on and below the diagonal.
    pub fn new(size: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        let mut rows: Vec<Vec<f64>> = Vec::with_capacity(size);
        for i in 0..size {
            let mut row = Vec::with_capacity(i + 1);
            for (j, above) in rows.iter().enumerate() {
                row.push((entry(i, j) - dot(&row, &above[..j])) / above[j]);
            }
            row.push((entry(i, i) - dot(&row, &row)).max(1e-12).sqrt());
            rows.push(row);
        }
        Self(rows)
    }

    /// Replaces `b` by `L⁻¹ b`, whose squared length is `bᵀ A⁻¹ b`.
    pub fn whiten(&self, b: &mut [f64]) {
        for (i, row) in self.0.iter().enumerate() {
            b[i] = (b[i] - dot(&row[..i], &b[..i])) / row[i];
        }
    }

    /// Replaces `b` by `A⁻¹ b`.
    pub fn solve(&self, b: &mut [f64]) {
        self.whiten(b);
        for (i, row) in self.0.iter().enumerate().rev() {
            let solved = b[i] / row[i];
            b[i] = solved;
            b[..i].iter_mut().zip(row).for_each(|(b, entry)| *b -= solved * entry);
        }
    }

    /// `A⁻¹`, by rows.
    pub fn inverse(&self) -> Vec<Vec<f64>> {
        let row = |i: usize| {
            let mut row = vec![0.0; self.0.len()];
            row[i] = 1.0;
            self.solve(&mut row);
            row
        };
        (0..self.0.len()).map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inverse_undoes_the_matrix() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in 0..12 {
            let mut random = |_| Vec::from_iter((0..size + 2).map(|_| rng.f64() - 0.5));
            let factors: Vec<Vec<f64>> = (0..size).map(&mut random).collect();
            let entry = |i: usize, j: usize| dot(&factors[i], &factors[j]);
            for (i, row) in Cholesky::new(size, entry).inverse().iter().enumerate() {
                for j in 0..size {
                    let product: f64 = (0..size).map(|k| row[k] * entry(k, j)).sum();
                    assert!((product - f64::from(i == j)).abs() < 1e-8);
                }
            }
        }
    }
}
