//! The alphabet of directions, and which of them match.
//!
//! A symbol is one of the 98 cells on the surface of a 5 x 5 x 5 cube, so that neighbours are about
//! 20 degrees apart, and swapping or reversing axes only renames symbols.

use pstring_core::{Edit, Matches, Metric, Symbol};

use super::geometry::dot;
use super::{Point, Transform};

const CELLS: u8 = 125;

/// Directions within 32 degrees match, so a fibre that runs along a border between two symbols
/// still matches its neighbour on the other side.
const MATCHING_COSINE: f32 = 0.848;

pub(super) fn symbol(step: Point) -> u8 {
    let largest = step.iter().fold(f32::MIN_POSITIVE, |largest, part| part.abs().max(largest));
    let cell = |part: f32| {
        let level = (2.0 * part / largest + 0.5f32.copysign(part)) as i8;
        (level + 2) as u8
    };
    25 * cell(step[0]) + 5 * cell(step[1]) + cell(step[2])
}

pub(super) fn opposite(symbol: u8) -> u8 {
    CELLS - 1 - symbol
}

/// The initial of the anatomical direction that `step` mostly follows.
pub(super) fn letter(step: Point) -> char {
    let axis =
        (0..3).fold(0, |best, axis| if step[axis].abs() > step[best].abs() { axis } else { best });
    [['R', 'L'], ['A', 'P'], ['S', 'I']][axis][usize::from(step[axis] < 0.0)]
}

/// Which directions of a subject match which of an atlas, once `transform` carries it there.
pub(super) fn schema(transform: &Transform) -> Matches {
    partial_schema(transform, |_| true)
}

/// The part of [`schema`] for the subject's directions that are `wanted`.
pub(super) fn partial_schema(transform: &Transform, wanted: impl Fn(Symbol) -> bool) -> Matches {
    let units: Vec<(Symbol, Point)> = (0..CELLS)
        .map(|symbol| (symbol, [symbol / 25, symbol / 5 % 5, symbol % 5]))
        .filter(|(_, cell)| cell.iter().any(|&level| level == 0 || level == 4))
        .map(|(symbol, cell)| {
            let vector = cell.map(|level| f32::from(level) - 2.0);
            (symbol.into(), vector.map(|part| part / dot(vector, vector).sqrt()))
        })
        .collect();
    Matches::from_pairs(units.iter().filter(|(left, _)| wanted(*left)).flat_map(|&(left, unit)| {
        let turned = transform.turn(unit);
        let near = units.iter().filter(move |(_, unit)| dot(turned, *unit) >= MATCHING_COSINE);
        near.map(move |&(right, _)| (left, right))
    }))
}

/// The edit distance over the longer length.
pub(super) fn normalized_distance(left: &[Symbol], right: &[Symbol], schema: &Matches) -> f32 {
    Edit.cost(left, right, schema) as f32 / left.len().max(right.len()).max(1) as f32
}
