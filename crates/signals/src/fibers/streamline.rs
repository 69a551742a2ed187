//! Resampled streamlines and their minimum average direct-flip (MDF) distance, as in QuickBundles.

use std::array::from_fn;

use super::geometry::{mean, separation};
use super::{Point, Transform};

pub(super) const POINTS: usize = 16;

/// Evenly spaced points, stored axis by axis so that the compiler vectorises the distance.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Streamline {
    axes: [[f32; POINTS]; 3],
    pub centre: Point,
}

impl Streamline {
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
    fn mean_distance(&self, other: &Self) -> f32 {
        let ([ax, ay, az], [bx, by, bz]) = (&self.axes, &other.axes);
        let distances: [f32; POINTS] = from_fn(|i| {
            let (x, y, z) = (ax[i] - bx[i], ay[i] - by[i], az[i] - bz[i]);
            (x * x + y * y + z * z).sqrt()
        });
        let sums: [f32; 4] =
            from_fn(|i| (distances[i] + distances[i + 4]) + (distances[i + 8] + distances[i + 12]));
        ((sums[0] + sums[2]) + (sums[1] + sums[3])) / POINTS as f32
    }
}

/// The mean distance between two streamlines' points, in the better of the two directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mdf {
    pub millimetres: f32,
    /// Whether they start from opposite ends.
    pub reversed: bool,
}

/// A streamline read from both ends, to be compared with many others.
pub(super) struct Probe {
    forwards: Streamline,
    backwards: Streamline,
}

impl Probe {
    pub fn new(streamline: Streamline) -> Self {
        Self { backwards: streamline.reversed(), forwards: streamline }
    }

    /// The smaller of the two ways round, which is a metric.
    pub fn mdf(&self, other: &Streamline) -> Mdf {
        let forwards = self.forwards.mean_distance(other);
        let backwards = self.backwards.mean_distance(other);
        Mdf { millimetres: forwards.min(backwards), reversed: backwards < forwards }
    }

    pub fn is_within(&self, other: &Streamline, millimetres: f32) -> bool {
        self.mdf_at_least(other.centre) < millimetres && self.mdf(other).millimetres < millimetres
    }

    /// A lower bound of the MDF distance to a streamline with this centre.
    pub fn mdf_at_least(&self, centre: Point) -> f32 {
        separation(self.forwards.centre, centre)
    }
}
