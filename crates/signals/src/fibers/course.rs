//! Where a fibre runs, as a fixed number of points.

use std::array::from_fn;

use super::geometry::{mean, separation};
use super::{Point, Transform};

pub(super) const POINTS: usize = 16;

/// Evenly spaced points, stored axis by axis so that the compiler vectorises the gap.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Course {
    axes: [[f32; POINTS]; 3],
    pub centre: Point,
}

impl Course {
    pub fn new(points: [Point; POINTS]) -> Self {
        Self { axes: from_fn(|axis| points.map(|point| point[axis])), centre: mean(points) }
    }

    pub fn points(&self) -> [Point; POINTS] {
        from_fn(|index| self.axes.each_ref().map(|axis| axis[index]))
    }

    pub fn moved(&self, transform: &Transform) -> Self {
        Self::new(self.points().map(|point| transform.apply(point)))
    }

    pub fn reversed(&self) -> Self {
        Self { axes: self.axes.map(|axis| from_fn(|index| axis[POINTS - 1 - index])), ..*self }
    }

    /// The mean distance between corresponding points.
    fn gap_in_order(&self, other: &Self) -> f32 {
        let ([ax, ay, az], [bx, by, bz]) = (&self.axes, &other.axes);
        let gaps: [f32; POINTS] = from_fn(|i| {
            let (x, y, z) = (ax[i] - bx[i], ay[i] - by[i], az[i] - bz[i]);
            (x * x + y * y + z * z).sqrt()
        });
        let sums: [f32; 4] = from_fn(|i| (gaps[i] + gaps[i + 4]) + (gaps[i + 8] + gaps[i + 12]));
        ((sums[0] + sums[2]) + (sums[1] + sums[3])) / POINTS as f32
    }
}

/// How far apart two fibres run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gap {
    pub millimetres: f32,
    /// Whether they start from opposite ends.
    pub reversed: bool,
}

/// A course read from both ends, to be compared with many others.
pub(super) struct Probe {
    forwards: Course,
    backwards: Course,
}

impl Probe {
    pub fn new(course: Course) -> Self {
        Self { backwards: course.reversed(), forwards: course }
    }

    pub fn course(&self, reversed: bool) -> &Course {
        if reversed { &self.backwards } else { &self.forwards }
    }

    /// The smaller of the two ways round, which is a metric.
    pub fn gap(&self, other: &Course) -> Gap {
        let forwards = self.forwards.gap_in_order(other);
        let backwards = self.backwards.gap_in_order(other);
        Gap { millimetres: forwards.min(backwards), reversed: backwards < forwards }
    }

    /// A lower bound of the gap to a course with this centre.
    pub fn gap_at_least(&self, centre: Point) -> f32 {
        separation(self.forwards.centre, centre)
    }
}
