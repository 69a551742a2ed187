//! Points and the transforms between two brains.

use std::array::from_fn;

/// A position or a direction in world coordinates: millimetres to the right, front and top.
pub type Point = [f32; 3];

type Matrix = [[f64; 3]; 3];

pub(super) fn minus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

pub(super) fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn separation(a: Point, b: Point) -> f32 {
    let offset = minus(a, b);
    dot(offset, offset).sqrt()
}

pub(super) fn mean(points: impl IntoIterator<Item = Point>) -> Point {
    let (mut sum, mut count) = ([0.0; 3], 0.0);
    for point in points {
        sum = from_fn(|axis| sum[axis] + f64::from(point[axis]));
        count += 1.0;
    }
    sum.map(|sum| (sum / count) as f32)
}

/// A linear map followed by a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The linear map, by rows.
    pub matrix: Matrix,
    /// The shift, in millimetres.
    pub shift: [f64; 3],
}

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self =
        Self { matrix: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], shift: [0.0; 3] };

    /// Where `point` goes.
    pub fn apply(&self, point: Point) -> Point {
        let turned = times(&self.matrix, point.map(f64::from));
        from_fn(|axis| (turned[axis] + self.shift[axis]) as f32)
    }

    /// This transform, and `next` after it.
    pub fn then(&self, next: &Self) -> Self {
        let shift = times(&next.matrix, self.shift);
        Self {
            matrix: product(&next.matrix, &self.matrix),
            shift: from_fn(|axis| shift[axis] + next.shift[axis]),
        }
    }

    /// The 48 ways to swap and reverse the axes, the identity first. Half of them reflect.
    pub fn axis_swaps() -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        orders.into_iter().flat_map(|order: [usize; 3]| {
            (0..8).map(move |reversed| {
                let mut matrix = [[0.0; 3]; 3];
                for row in 0..3 {
                    matrix[row][order[row]] = if reversed >> row & 1 == 1 { -1.0 } else { 1.0 };
                }
                Self { matrix, ..Self::IDENTITY }
            })
        })
    }

    /// A turn about a non-zero `axis` through the origin.
    pub fn rotation(axis: [f64; 3], degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
        let [x, y, z] = axis.map(|part| part * sine / length(&axis));
        Self { matrix: quaternion_matrix([cosine, x, y, z]), ..Self::IDENTITY }
    }

    /// Whether left and right change places.
    pub fn reflects(&self) -> bool {
        self.determinant() < 0.0
    }

    /// How many times larger things become, in length.
    pub fn scale(&self) -> f64 {
        libm::cbrt(self.determinant().abs())
    }

    pub(super) fn determinant(&self) -> f64 {
        let [a, b, c] = self.matrix;
        (0..3)
            .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
            .sum()
    }

    /// The inverse of a rotation or reflection with a scale and a shift.
    pub(super) fn inverse(&self) -> Self {
        let square = self.scale().powi(2);
        let matrix = from_fn(|row| from_fn(|column| self.matrix[column][row] / square));
        Self { matrix, shift: times(&matrix, self.shift).map(|part| -part) }
    }

    /// The unit vector along which `direction` points afterwards.
    pub(super) fn turn(&self, direction: Point) -> Point {
        let turned = times(&self.matrix, direction.map(f64::from));
        turned.map(|part| (part / length(&turned)) as f32)
    }

    /// The angle between the orientations of two transforms of the same handedness.
    pub(super) fn degrees_from(&self, other: &Self) -> f64 {
        let entries = self.matrix.as_flattened().iter().zip(other.matrix.as_flattened());
        let trace = entries.map(|(a, b)| a * b).sum::<f64>() / (self.scale() * other.scale());
        libm::acos(((trace - 1.0) / 2.0).clamp(-1.0, 1.0)).to_degrees()
    }

    /// The rotation, shift and scale (within `scales`) that best carry the first point of each
    /// pair to the second, by Horn's quaternion method. It never reflects.
    pub(super) fn fit(pairs: &[(Point, Point)], scales: (f64, f64)) -> Self {
        let from = mean(pairs.iter().map(|pair| pair.0));
        let to = mean(pairs.iter().map(|pair| pair.1));
        let (mut s, mut spread_from, mut spread_to) = ([[0.0; 3]; 3], 0.0, 0.0);
        for &(a, b) in pairs {
            let (a, b) = (minus(a, from), minus(b, to));
            s = from_fn(|i| from_fn(|j| s[i][j] + f64::from(a[i] * b[j])));
            spread_from += f64::from(dot(a, a));
            spread_to += f64::from(dot(b, b));
        }
        if pairs.is_empty() || spread_from == 0.0 || spread_to == 0.0 {
            return Self::IDENTITY;
        }
        let [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = s;
        // Adding this to the diagonal makes the greatest eigenvalue the one of largest size.
        let lift = (spread_from * spread_to).sqrt();
        let rotation = quaternion_matrix(dominant_eigenvector([
            [lift + xx + yy + zz, yz - zy, zx - xz, xy - yx],
            [yz - zy, lift + xx - yy - zz, xy + yx, zx + xz],
            [zx - xz, xy + yx, lift - xx + yy - zz, yz + zy],
            [xy - yx, zx + xz, yz + zy, lift - xx - yy + zz],
        ]));
        let scale = (spread_to / spread_from).sqrt().max(scales.0).min(scales.1);
        let matrix = rotation.map(|row| row.map(|entry| entry * scale));
        let moved = times(&matrix, from.map(f64::from));
        Self { matrix, shift: from_fn(|axis| f64::from(to[axis]) - moved[axis]) }
    }
}

fn times(matrix: &Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2])
}

fn product<const N: usize>(a: &[[f64; N]; N], b: &[[f64; N]; N]) -> [[f64; N]; N] {
    from_fn(|row| from_fn(|column| (0..N).map(|k| a[row][k] * b[k][column]).sum()))
}

fn length(vector: &[f64]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}

/// Squaring a symmetric matrix over and over leaves multiples of that vector in its rows.
fn dominant_eigenvector(mut matrix: [[f64; 4]; 4]) -> [f64; 4] {
    for _ in 0..16 {
        let size = length(matrix.as_flattened());
        matrix = product(&matrix, &matrix).map(|row| row.map(|entry| entry / (size * size)));
    }
    let longer = |a: [f64; 4], b: [f64; 4]| if length(&b) > length(&a) { b } else { a };
    let row = matrix.into_iter().fold(matrix[0], longer);
    row.map(|part| part / length(&row))
}

fn quaternion_matrix([w, x, y, z]: [f64; 4]) -> Matrix {
    [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y - w * z), 2.0 * (x * z + w * y)],
        [2.0 * (x * y + w * z), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z - w * x)],
        [2.0 * (x * z - w * y), 2.0 * (y * z + w * x), 1.0 - 2.0 * (x * x + y * y)],
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fit_recovers_any_rotation_scale_and_shift() {
        let mut rng = fastrand::Rng::with_seed(1);
        for degrees in [0.0, 17.0, 90.0, 179.0, 180.0] {
            let turn = Transform::rotation(from_fn(|_| rng.f64() - 0.5), degrees).matrix;
            let matrix = turn.map(|row| row.map(|entry| entry * 1.1));
            let planted = Transform { matrix, shift: [40.0, -7.0, 3.0] };
            let points = (0..20).map(|_| from_fn(|_| rng.f32() * 100.0));
            let pairs: Vec<_> = points.map(|point| (point, planted.apply(point))).collect();
            let found = Transform::fit(&pairs, (0.5, 2.0));
            assert!(pairs.iter().all(|&(from, to)| separation(found.apply(from), to) < 1e-2));
            let back = planted.inverse();
            assert!(pairs.iter().all(|&(from, to)| separation(back.apply(to), from) < 1e-2));
            assert!((found.degrees_from(&Transform::IDENTITY) - degrees).abs() < 0.1);
        }
    }

    #[test]
    fn half_of_the_axis_swaps_reflect() {
        assert_eq!(Transform::axis_swaps().next(), Some(Transform::IDENTITY));
        assert_eq!(Transform::axis_swaps().filter(Transform::reflects).count(), 24);
        assert_eq!(Transform::axis_swaps().count(), 48);
    }
}
