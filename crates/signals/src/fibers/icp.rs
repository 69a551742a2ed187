//! Iterative closest point: pair each fibre with its nearest, fit a transform to the pairs, repeat.

use super::geometry::{mean, minus, separation};
use super::index::Index;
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
    /// The same for the better side alone. The other may hold bundles that this one lacks.
    pub overlap: f32,
}

/// Samples of a subject and an atlas, to be fitted to each other.
pub(super) struct Scene<'a> {
    subject: Vec<&'a Streamline>,
    atlas: Vec<&'a Streamline>,
    /// Of a whole brain. Most of it is in no bundle, so only the atlas's fibres look for partners.
    index: Option<Index<'a>>,
}

#[derive(Clone, Copy)]
struct Pair {
    subject: usize,
    atlas: usize,
    mdf: Mdf,
}

const UNPAIRED: Pair =
    Pair { subject: 0, atlas: 0, mdf: Mdf { millimetres: UNRELATED, reversed: false } };

impl<'a> Scene<'a> {
    pub fn new(
        subject: Vec<&'a Streamline>,
        atlas: Vec<&'a Streamline>,
        whole_brain: bool,
    ) -> Self {
        Self { index: whole_brain.then(|| Index::new(subject.iter().copied())), subject, atlas }
    }

    /// `transform` with the shift that makes the two centres meet.
    pub fn centred(&self, transform: Transform) -> Transform {
        let centre = |side: &[&Streamline]| mean(side.iter().map(|streamline| streamline.centre));
        let shift = minus(centre(&self.atlas), transform.apply(centre(&self.subject)));
        transform.then(&Transform { shift: shift.map(f64::from), ..Transform::IDENTITY })
    }

    /// The mean millimetres between where two transforms put the subject's points.
    pub fn displacement(&self, a: &Transform, b: &Transform) -> f32 {
        let points = self.subject.iter().flat_map(|it| it.points().into_iter().step_by(5));
        crate::statistics::mean(points.map(|it| separation(a.apply(it), b.apply(it)).into())) as f32
    }

    /// How well `transform` fits as it is.
    pub fn measure(&self, transform: Transform) -> Fit {
        grade(transform, &self.pair(&transform))
    }

    /// The best transform near `start`, of the same handedness.
    pub fn refine(&self, start: Transform, scale: bool) -> Fit {
        let mut best = Fit { transform: start, quality: 0.0, overlap: 0.0 };
        let mut transform = start;
        for _ in 0..ROUNDS {
            let sides = self.pair(&transform);
            let fit = grade(transform, &sides);
            let stalled = fit.quality <= best.quality * 1.01;
            if fit.quality > best.quality {
                best = fit;
            }
            if stalled {
                break;
            }
            let now = transform.scale();
            let scales = if scale { (1.0 / SCALES / now, SCALES / now) } else { (1.0, 1.0) };
            transform =
                transform.then(&Transform::fit(&self.close_points(&sides, &transform), scales));
        }
        best
    }

    /// The nearest partner of every fibre, for each side that looks for them.
    fn pair(&self, transform: &Transform) -> Vec<Vec<Pair>> {
        if let Some(index) = &self.index {
            let (back, scale) = (transform.inverse(), transform.scale() as f32);
            let pair = |(atlas, streamline): (usize, &&Streamline)| {
                let found = index.nearest(&Probe::new(streamline.moved(&back)), UNRELATED / scale);
                found.map_or(UNPAIRED, |(subject, mdf)| Pair {
                    subject,
                    atlas,
                    mdf: Mdf { millimetres: mdf.millimetres * scale, ..mdf },
                })
            };
            return vec![self.atlas.iter().enumerate().map(pair).collect()];
        }
        let mut of_subject = vec![UNPAIRED; self.subject.len()];
        let mut of_atlas = vec![UNPAIRED; self.atlas.len()];
        for (subject, (streamline, forth)) in self.subject.iter().zip(&mut of_subject).enumerate() {
            let probe = Probe::new(streamline.moved(transform));
            for (atlas, (other, back)) in self.atlas.iter().zip(&mut of_atlas).enumerate() {
                if probe.mdf_at_least(other.centre)
                    < forth.mdf.millimetres.max(back.mdf.millimetres)
                {
                    let mdf = probe.mdf(other);
                    for nearest in [&mut *forth, back] {
                        if mdf.millimetres < nearest.mdf.millimetres {
                            *nearest = Pair { subject, atlas, mdf };
                        }
                    }
                }
            }
        }
        vec![of_subject, of_atlas]
    }

    /// The points of the pairs that are close. Either side may hold bundles that the other lacks,
    /// so the side that is better explained says what close means.
    fn close_points(&self, sides: &[Vec<Pair>], transform: &Transform) -> Vec<(Point, Point)> {
        let typical =
            |side: &Vec<Pair>| median(side.iter().map(|pair| pair.mdf.millimetres.into()));
        let typical = sides.iter().filter_map(typical).fold(f64::INFINITY, f64::min) as f32;
        let limit = (1.5 * typical + 1.0).min(UNRELATED - 1.0);
        let close = sides.iter().flatten().filter(|pair| pair.mdf.millimetres < limit);
        let points = |pair: &Pair| {
            let mut from = self.subject[pair.subject].points();
            if pair.mdf.reversed {
                from.reverse();
            }
            let pairs = from.into_iter().zip(self.atlas[pair.atlas].points()).step_by(3);
            pairs.map(|(from, to)| (transform.apply(from), to))
        };
        close.flat_map(points).collect()
    }
}

fn grade(transform: Transform, sides: &[Vec<Pair>]) -> Fit {
    let explained = |pair: &Pair| 1.0 / (1.0 + (pair.mdf.millimetres / HALF_EXPLAINED).powi(2));
    let shares =
        sides.iter().map(|side| side.iter().map(explained).sum::<f32>() / side.len() as f32);
    let quality = shares.clone().sum::<f32>() / sides.len() as f32;
    Fit { transform, quality, overlap: shares.fold(0.0, f32::max) }
}
