//! Finds how a subject lies against an atlas.
//!
//! Strings of directions do not change under a shift, and a swap of axes only renames their
//! symbols. So each swap is a schema, and the schemas under which the subject's strings are
//! nearest the atlas's say which orientations to try and which fibres belong together.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::fmt;

use pstring_core::{Edit, Patterns, Symbol};
use rayon::prelude::*;

use super::geometry::{minus, separation};
use super::icp::{Fit, centred, iterate_closest_points};
use super::streamline::Streamline;
use super::{Fiber, Point, Transform, direction};
use crate::statistics::sample;

/// How many fibres of the subject and of the atlas each stage looks at.
const STRINGS: (usize, usize) = (48, 64);
const ROUGH: (usize, usize) = (128, 64);
const FINE: (usize, usize) = (600, 300);

/// Of the 24 swaps of one handedness, how many are tried.
const TRIED: usize = 8;

/// A brain is nearly symmetric and a lone bundle fits in many places, so turning or reflecting a
/// subject has to fit this many times better than not doing so.
const CLEARLY: f32 = 1.2;

/// How a subject was carried onto an atlas. It prints as a phrase for people.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Orientation {
    /// From the subject's world coordinates to the atlas's.
    pub transform: Transform,
    /// Whether a reflection, which was not allowed, would have fitted clearly better.
    pub mirror_fits_better: bool,
}

impl Orientation {
    pub(super) fn find(subject: &[&Fiber], atlas: &[&Fiber], allow_mirror: bool) -> Self {
        let streamlines = |fibers: &[&Fiber], most| -> Vec<Streamline> {
            sample(fibers, most).map(|fiber| fiber.streamline.clone()).collect()
        };
        let rough = (streamlines(subject, ROUGH.0), streamlines(atlas, ROUGH.1));
        let fine = (streamlines(subject, FINE.0), streamlines(atlas, FINE.1));
        let best_from = |starts: Vec<Transform>| {
            let fit = |start: &Transform| iterate_closest_points(&rough.0, &rough.1, *start, false);
            let fits: Vec<Fit> = starts.par_iter().map(fit).collect();
            let better = |a: Fit, b: Fit| if b.quality > a.quality { b } else { a };
            let best =
                fits.into_iter().reduce(better).map_or(Transform::IDENTITY, |fit| fit.transform);
            iterate_closest_points(&fine.0, &fine.1, best, true)
        };

        let votes = vote(subject, atlas);
        let starts = |votes: &mut dyn Iterator<Item = &Transform>| -> Vec<Transform> {
            votes.take(TRIED).flat_map(|&vote| [vote, centred(&rough.0, &rough.1, vote)]).collect()
        };
        let mut unturned =
            starts(&mut votes.iter().filter(|vote| vote.matrix == Transform::IDENTITY.matrix));
        unturned.insert(0, Transform::IDENTITY);
        let unturned = best_from(unturned);
        let clearly_better = |than: Fit, reflects: bool| {
            let needed = CLEARLY * than.quality;
            let mut votes = votes.iter().filter(|vote| vote.reflects() == reflects);
            (needed < 1.0).then(|| best_from(starts(&mut votes))).filter(|fit| fit.quality > needed)
        };
        let proper = clearly_better(unturned, false).unwrap_or(unturned);
        let mirrored = clearly_better(proper, true);
        Self {
            transform: mirrored.filter(|_| allow_mirror).unwrap_or(proper).transform,
            mirror_fits_better: mirrored.is_some() && !allow_mirror,
        }
    }

    /// The [`transform`](Self::transform) without any reflection, so that the subject stands as the
    /// atlas does and keeps its own left and right.
    pub fn upright(&self) -> Transform {
        let mut mirror = Transform::IDENTITY;
        mirror.matrix[0][0] = if self.transform.reflects() { -1.0 } else { 1.0 };
        self.transform.then(&mirror)
    }

    /// The swap of axes that is nearest the transform, and the degrees left over.
    fn swap_and_tilt(&self) -> (Transform, f64) {
        Transform::axis_swaps()
            .filter(|swap| swap.reflects() == self.transform.reflects())
            .map(|swap| (swap, self.transform.degrees_from(&swap)))
            .fold((Transform::IDENTITY, 360.0), |a, b| if b.1 < a.1 { b } else { a })
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (swap, tilt) = self.swap_and_tilt();
        let axes: String = (0..3)
            .map(|axis| direction::letter(swap.turn(from_fn(|part| f32::from(part == axis)))))
            .collect();
        let mirrored = if self.transform.reflects() { " (mirrored)" } else { "" };
        let [x, y, z] = self.transform.shift.map(|part| part.round() as i64);
        let scale = self.transform.scale();
        write!(f, "axes {axes}{mirrored}, tilt {tilt:.0} degrees, scale {scale:.2}, ")?;
        write!(f, "shift ({x}, {y}, {z}) mm")
    }
}

/// Every swap of axes, best schema first, with the shift that its nearest strings agree on.
fn vote(subject: &[&Fiber], atlas: &[&Fiber]) -> Vec<Transform> {
    let subject: Vec<&Fiber> = sample(subject, STRINGS.0).copied().collect();
    let atlas: Vec<&Fiber> = sample(atlas, STRINGS.1).copied().collect();
    let left: Vec<Vec<Symbol>> =
        subject.iter().flat_map(|fiber| [fiber.string(false), fiber.string(true)]).collect();
    let right: Vec<Vec<Symbol>> = atlas.iter().map(|fiber| fiber.string(false)).collect();
    let used: BTreeSet<Symbol> = left.iter().flatten().copied().collect();

    let judge = |swap: &Transform| {
        let schema = direction::partial_schema(swap, |symbol| used.contains(&symbol));
        let patterns = Patterns::new(Edit, left.iter().map(|string| (&string[..], &schema)));
        let mut nearest = vec![(f64::INFINITY, 0); subject.len()];
        let mut costs = Vec::new();
        for (partner, string) in right.iter().enumerate() {
            costs.clear();
            patterns.costs(string, &mut costs);
            for (index, cost) in costs.iter().enumerate() {
                let distance = cost / left[index].len().max(string.len()) as f64;
                if distance < nearest[index / 2].0 {
                    nearest[index / 2] = (distance, partner);
                }
            }
        }
        let offset = |(fiber, &(distance, partner)): (&&Fiber, &(f64, usize))| {
            let offset =
                minus(atlas[partner].streamline.centre, swap.apply(fiber.streamline.centre));
            (offset, (1.0 - distance as f32).powi(2))
        };
        let offsets: Vec<(Point, f32)> = subject.iter().zip(&nearest).map(offset).collect();
        let (shift, support) = most_agreed(&offsets);
        (Transform { shift: shift.map(f64::from), ..*swap }, support)
    };
    let swaps: Vec<Transform> = Transform::axis_swaps().collect();
    let mut votes: Vec<(Transform, f32)> = swaps.par_iter().map(judge).collect();
    votes.sort_by(|a, b| b.1.total_cmp(&a.1));
    votes.into_iter().map(|(transform, _)| transform).collect()
}

/// The weighted offset with the most weight around it, and that weight.
fn most_agreed(offsets: &[(Point, f32)]) -> (Point, f32) {
    // Wide, because a tilt that is still to be found spreads the offsets.
    const AGREEMENT: f32 = 30.0;
    let support = |offset: Point| -> f32 {
        let nearness = |other| 1.0 / (1.0 + (separation(offset, other) / AGREEMENT).powi(2));
        offsets.iter().map(|&(other, weight)| weight * nearness(other)).sum()
    };
    let supported = offsets.iter().map(|&(offset, _)| (offset, support(offset)));
    supported.fold(([0.0; 3], -1.0), |a, b| if b.1 > a.1 { b } else { a })
}
