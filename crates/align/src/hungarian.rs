//! The one call to `pathfinding`'s Hungarian method, which wants integers that cannot overflow
//! and no more rows than columns.

use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix};

/// The column of each row in a heaviest assignment that covers the smaller side.
pub(crate) fn heaviest(
    rows: usize,
    columns: usize,
    mut weight: impl FnMut(usize, usize) -> i64,
) -> Vec<Option<usize>> {
    let mut partners = vec![None; rows];
    if rows == 0 || columns == 0 {
        return partners;
    }
    let flipped = rows > columns;
    let cell = |short, long| if flipped { (long, short) } else { (short, long) };
    let weights = Matrix::from_fn(rows.min(columns), rows.max(columns), |(short, long)| {
        let (row, column) = cell(short, long);
        weight(row, column)
    });
    for (short, long) in kuhn_munkres(&weights).1.into_iter().enumerate() {
        let (row, column) = cell(short, long);
        partners[row] = Some(column);
    }
    partners
}

/// The largest weight for which the solver's sums over `pairs` pairs stay inside an `i64`.
pub(crate) fn weight_limit(pairs: usize) -> i64 {
    i64::MAX / 8 / (pairs as i64 + 1)
}

/// Maps floats of magnitude up to `largest` onto integers of magnitude up to `limit`.
///
/// The scale is a power of two, so whole and dyadic costs keep their ties exactly.
pub(crate) fn quantizer(largest: f64, limit: i64) -> impl Fn(f64) -> i64 {
    let exponent_of = |value: f64| (value.to_bits() >> 52) as i32 - 1023;
    let shift = limit.max(1).ilog2() as i32 - exponent_of(largest) - 1;
    // Two factors, because one would overflow for costs near the smallest float.
    let (first, second) = (2f64.powi(shift / 2), 2f64.powi(shift - shift / 2));
    move |value| (value * first * second).round() as i64
}
