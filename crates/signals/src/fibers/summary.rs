//! A bundle in a few words.

use super::fiber::Polyline;
use super::streamline::Probe;
use super::{Fiber, Transform, direction};
use crate::statistics::{median, sample};

/// The millimetres of fibre that one letter of a typical string stands for.
const LETTER: f32 = 6.0;

/// The size and shape of a bundle.
///
/// ```
/// use termdist_signals::fibers::{Fiber, Summary, Transform};
///
/// let hook = Fiber::new(&[[0.0, 0.0, 0.0], [0.0, 30.0, 0.0], [0.0, 30.0, 18.0]]).unwrap();
/// let summary = Summary::new(&[&hook], &Transform::IDENTITY).unwrap();
/// assert_eq!((summary.count, summary.length, &*summary.string), (1, 48.0, "AAAAASSS"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of fibres.
    pub count: usize,
    /// Their median length in millimetres.
    pub length: f32,
    /// The path of the most central fibre, a letter for every 6 mm: Right, Left, Anterior,
    /// Posterior, Superior or Inferior.
    pub string: String,
}

impl Summary {
    /// Names directions as they are after `transform`. `None` if there are no fibres.
    pub fn new(fibers: &[&Fiber], transform: &Transform) -> Option<Self> {
        let length = median(fibers.iter().map(|fiber| fiber.length().into()))? as f32;
        let outline = fibers[medoid(fibers)].streamline.moved(transform).points();
        let spell =
            |outline: &[_]| Polyline::new(outline).steps(LETTER).map(direction::letter).collect();
        let backwards: Vec<_> = outline.iter().rev().copied().collect();
        let string = String::min(spell(&outline), spell(&backwards));
        Some(Self { count: fibers.len(), length, string })
    }
}

/// The index of the medoid under MDF, estimated on a sample.
pub(super) fn medoid(fibers: &[&Fiber]) -> usize {
    let places: Vec<usize> = (0..fibers.len()).collect();
    let sampled = sample(&places, 64).copied();
    let total = |place: usize| -> f32 {
        let probe = Probe::new(fibers[place].streamline.clone());
        sampled.clone().map(|other| probe.mdf(&fibers[other].streamline).millimetres).sum()
    };
    let totals = sampled.clone().map(|place| (place, total(place)));
    totals.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}
