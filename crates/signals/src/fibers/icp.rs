//! Iterative closest point: pair each fibre with its nearest, fit a transform to the pairs, repeat.

use super::geometry::{mean, minus};
use super::streamline::{Mdf, Probe, Streamline};
use super::{Point, Transform};
use crate::statistics::median;

const ROUNDS: usize = 20;

/// Adult brains differ in length by less than this factor.
const SCALES: f64 = 1.25;

/// A fibre this many millimetres from its nearest counts as half explained.
const HALF_EXPLAINED: f32 = 6.0;

/// Fibres farther apart than this say nothing about each other.
const UNRELATED: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub transform: Transform,
    /// From 0 to 1: how much of either side lies near the other.
    pub quality: f32,
}

/// `transform` with the shift that makes the two centres meet.
pub(super) fn centred(
    subject: &[Streamline],
    atlas: &[Streamline],
    transform: Transform,
) -> Transform {
    let centre =
        |streamlines: &[Streamline]| mean(streamlines.iter().map(|streamline| streamline.centre));
    let shift = minus(centre(atlas), transform.apply(centre(subject))).map(f64::from);
    transform.then(&Transform { shift, ..Transform::IDENTITY })
}

/// The best transform near `start`, of the same handedness.
pub(super) fn iterate_closest_points(
    subject: &[Streamline],
    atlas: &[Streamline],
    start: Transform,
    scale: bool,
) -> Fit {
    let mut best = Fit { transform: start, quality: 0.0 };
    let mut transform = start;
    for _ in 0..ROUNDS {
        let pairing = Pairing::new(subject, atlas, &transform);
        let quality = pairing.quality();
        let stalled = quality <= best.quality * 1.01;
        if quality > best.quality {
            best = Fit { transform, quality };
        }
        if stalled {
            break;
        }
        let now = transform.scale();
        let scales = if scale { (1.0 / SCALES / now, SCALES / now) } else { (1.0, 1.0) };
        transform = transform.then(&Transform::fit(&pairing.close_points(atlas), scales));
    }
    best
}

#[derive(Clone, Copy)]
struct Pair {
    subject: usize,
    atlas: usize,
    mdf: Mdf,
}

/// The nearest partner of every fibre, seen from the subject and from the atlas.
struct Pairing {
    moved: Vec<Probe>,
    sides: [Vec<Pair>; 2],
}

impl Pairing {
    fn new(subject: &[Streamline], atlas: &[Streamline], transform: &Transform) -> Self {
        let moved: Vec<Probe> =
            subject.iter().map(|one| Probe::new(one.moved(transform))).collect();
        let none =
            Pair { subject: 0, atlas: 0, mdf: Mdf { millimetres: UNRELATED, reversed: false } };
        let (mut of_subject, mut of_atlas) = (vec![none; subject.len()], vec![none; atlas.len()]);
        for (subject, (probe, forth)) in moved.iter().zip(&mut of_subject).enumerate() {
            for (atlas, (streamline, back)) in atlas.iter().zip(&mut of_atlas).enumerate() {
                if probe.mdf_at_least(streamline.centre)
                    < forth.mdf.millimetres.max(back.mdf.millimetres)
                {
                    let mdf = probe.mdf(streamline);
                    for nearest in [&mut *forth, back] {
                        if mdf.millimetres < nearest.mdf.millimetres {
                            *nearest = Pair { subject, atlas, mdf };
                        }
                    }
                }
            }
        }
        Self { moved, sides: [of_subject, of_atlas] }
    }

    fn quality(&self) -> f32 {
        let explained = |pair: &Pair| 1.0 / (1.0 + (pair.mdf.millimetres / HALF_EXPLAINED).powi(2));
        let share = |side: &Vec<Pair>| side.iter().map(explained).sum::<f32>() / side.len() as f32;
        self.sides.iter().map(share).sum::<f32>() / 2.0
    }

    /// The points of the pairs that are close. Either side may hold bundles that the other lacks,
    /// so the side that is better explained says what close means.
    fn close_points(&self, atlas: &[Streamline]) -> Vec<(Point, Point)> {
        let typical =
            |side: &Vec<Pair>| median(side.iter().map(|pair| pair.mdf.millimetres.into()));
        let typical = self.sides.iter().filter_map(typical).fold(f64::INFINITY, f64::min) as f32;
        let limit = (1.5 * typical + 1.0).min(UNRELATED);
        let close = self.sides.iter().flatten().filter(|pair| pair.mdf.millimetres < limit);
        close
            .flat_map(|pair| {
                let from = self.moved[pair.subject].streamline(pair.mdf.reversed).points();
                from.into_iter().zip(atlas[pair.atlas].points()).step_by(3)
            })
            .collect()
    }
}
