//! One fibre: its string of directions, and where it runs.

use std::array::from_fn;

use pstring_core::{Matches, Symbol};

use super::geometry::{minus, separation};
use super::streamline::{Mdf, POINTS, Streamline};
use super::{Point, direction};

/// The millimetres of fibre that one symbol stands for.
pub(super) const STEP: f32 = 3.0;

/// Strings with nothing in common count as much as an MDF distance of this many millimetres.
pub(super) const SHAPE_WEIGHT: f32 = 10.0;

const LONGEST: f32 = 3000.0;
const FARTHEST: f32 = 1e6;

/// A fibre prepared for comparison, in about 300 bytes. Neither the end that it starts from nor
/// the spacing of its points matters.
///
/// ```
/// use termdist_signals::fibers::Fiber;
///
/// let hook = Fiber::new(&[[0.0, 0.0, 0.0], [0.0, 30.0, 0.0], [0.0, 30.0, 15.0]]).unwrap();
/// assert_eq!(hook.length(), 45.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Fiber {
    pub(super) streamline: Streamline,
    directions: Box<[u8]>,
    length: f32,
}

impl Fiber {
    /// `None` if there are no points, one is not a number or lies a kilometre away, or the length
    /// passes 3 metres.
    pub fn new(points: &[Point]) -> Option<Self> {
        let line = Polyline::new(points);
        let sound = points.as_flattened().iter().all(|part| part.abs() < FARTHEST);
        (sound && !points.is_empty() && line.length <= LONGEST).then(|| Self {
            streamline: {
                let mut points = line.resampled(POINTS - 1);
                Streamline::new(from_fn(|_| points.next().unwrap_or_default()))
            },
            directions: line.steps(STEP).map(direction::symbol).collect(),
            length: line.length,
        })
    }

    /// The length in millimetres.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// Sixteen evenly spaced points from one end to the other, enough to draw it.
    pub fn outline(&self) -> [Point; POINTS] {
        self.streamline.points()
    }

    pub(super) fn string(&self, reversed: bool) -> Vec<Symbol> {
        let symbols = self.directions.iter().copied();
        if reversed {
            symbols.rev().map(|symbol| direction::opposite(symbol).into()).collect()
        } else {
            symbols.map(Symbol::from).collect()
        }
    }

    /// Adds to the `mdf` distance of two fibres how much their strings differ under `schema`.
    pub(super) fn distance(&self, other: &Self, mdf: Mdf, schema: &Matches) -> f32 {
        let (left, right) = (self.string(mdf.reversed), other.string(false));
        mdf.millimetres + SHAPE_WEIGHT * direction::normalized_distance(&left, &right, schema)
    }
}

/// Points joined by straight segments.
pub(super) struct Polyline<'a> {
    points: &'a [Point],
    segments: Vec<f32>,
    length: f32,
}

impl<'a> Polyline<'a> {
    pub fn new(points: &'a [Point]) -> Self {
        let segments: Vec<f32> = points.array_windows().map(|&[a, b]| separation(a, b)).collect();
        let length = segments.iter().fold(0.0, |sum, &segment| sum + f64::from(segment)) as f32;
        Self { points, segments, length }
    }

    /// The ends of `parts` equally long parts.
    fn resampled(&self, parts: usize) -> impl Iterator<Item = Point> {
        let (mut segment, mut passed) = (0, 0.0);
        (0..=parts).map(move |part| {
            let wanted = self.length * part as f32 / parts as f32;
            while segment + 1 < self.segments.len() && passed + self.segments[segment] < wanted {
                passed += self.segments[segment];
                segment += 1;
            }
            let from = self.points[segment];
            match self.segments.get(segment) {
                Some(&length) if length > 0.0 => {
                    let share = ((wanted - passed) / length).min(1.0);
                    let along = minus(self.points[segment + 1], from);
                    from_fn(|axis| from[axis] + share * along[axis])
                }
                _ => from,
            }
        })
    }

    /// Equal steps of about `size`. They fit the whole length, so both ends give the same ones.
    pub fn steps(&self, size: f32) -> impl Iterator<Item = Point> {
        let mut points = self.resampled(((self.length / size).round() as usize).max(1));
        let start = points.next().unwrap_or_default();
        points.scan(start, |last, point| Some(minus(point, std::mem::replace(last, point))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_string_depends_on_neither_the_first_end_nor_the_spacing() {
        let arc = |points: u16| -> Vec<Point> {
            let angles = (0..=points).map(|index| 0.1 + 2.0 * f32::from(index) / f32::from(points));
            angles.map(|angle| [31.0 * angle.cos(), 31.0 * angle.sin(), 5.0 * angle]).collect()
        };
        let mut backwards = arc(900);
        backwards.reverse();
        let (one, other) = (Fiber::new(&arc(200)).unwrap(), Fiber::new(&backwards).unwrap());
        assert_eq!(one.string(false).len(), 21);
        assert_eq!(one.string(false), other.string(true));
    }

    #[test]
    fn odd_lines_are_kept_and_impossible_ones_refused() {
        assert_eq!(Fiber::new(&[[1.0; 3]]).unwrap().outline(), [[1.0; 3]; POINTS]);
        assert_eq!(Fiber::new(&[[1.0; 3]; 4]).unwrap().length(), 0.0);
        assert_eq!(Fiber::new(&[]), None);
        assert_eq!(Fiber::new(&[[f32::NAN; 3]]), None);
        assert_eq!(Fiber::new(&[[0.0; 3], [4000.0, 0.0, 0.0]]), None);
    }
}
