//! Finds how a subject lies against an atlas: where it is, if it fits there, or else by a search.

use std::array::from_fn;
use std::fmt;
use std::ops::Range;

use rayon::prelude::*;

use super::icp::{Fit, Scene};
use super::vote::vote;
use super::{Fiber, Transform, direction};
use crate::statistics::sample;

/// How many fibres of the subject and of the atlas each stage looks at.
const ROUGH: Samples = Samples { subject: 128, atlas: 64, each_bundle: 3 };
const FINE: Samples = Samples { subject: 600, atlas: 300, each_bundle: 15 };

/// One bundle is about a hundredth of a whole brain, which has partners for any part of the atlas.
const ROUGH_IN_WHOLE_BRAIN: Samples = Samples { each_bundle: 0, ..ROUGH };
const FINE_IN_WHOLE_BRAIN: Samples = Samples { subject: 8000, atlas: 300, each_bundle: 0 };

/// Of the 24 swaps of one handedness, how many are tried at first.
const TRIED: usize = 8;

/// A brain is nearly symmetric and a lone bundle fits in many places, so moving a subject away,
/// turning it or reflecting it has to fit this many times better than not doing so.
const GAIN_TO_REORIENT: f32 = 1.2;

/// A small correction has to fit this many times better to be made.
const GAIN_TO_CORRECT: f32 = 1.1;

/// Fits that put the subject within so many millimetres of each other are one place.
const SAME_PLACE: f32 = 20.0;

/// The [overlap](Fit::overlap) below which a fit is poor, and above which no search is needed: for
/// dissected bundles, and for a whole brain. That often lacks some of an atlas's bundles.
const POOR: [f32; 2] = [0.4, 0.2];
const GOOD: [f32; 2] = [0.6, 0.45];

/// A subject is moved without doubt only if no other place comes within this factor. In a whole
/// brain, luck finds better fits.
const RIVAL: [f32; 2] = [1.1, 1.5];

/// Fewer bundles than this fit almost anywhere in a whole brain.
const FEWEST_BUNDLES: usize = 4;

/// Why a fit may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Few fibres lie near the atlas's.
    Poor,
    /// Several places fit about equally well.
    Ambiguous,
    /// The atlas has too few bundles to orient a whole brain, which was left about where it lies.
    FewBundles,
}

/// How a subject was carried onto an atlas. It prints as a phrase for people.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Orientation {
    /// From the subject's world coordinates to the atlas's.
    pub transform: Transform,
    /// Whether a reflection, which was not allowed, would have fitted clearly better.
    pub mirror_fits_better: bool,
    /// Why the fit may be wrong, if it may.
    pub doubt: Option<Doubt>,
}

struct Samples {
    subject: usize,
    atlas: usize,
    /// A large atlas gives more, so that a lone bundle finds its own there.
    each_bundle: usize,
}

impl Samples {
    fn atlas<'a>(&self, bundles: &'a [Vec<Fiber>]) -> Vec<&'a Fiber> {
        // Large bundles must not outvote small ones.
        let balanced: Vec<&Fiber> = bundles.iter().flat_map(|bundle| sample(bundle, 150)).collect();
        sample(&balanced, self.atlas.max(self.each_bundle * bundles.len())).copied().collect()
    }

    fn scene<'a>(
        &self,
        subject: &[&'a Fiber],
        bundles: &'a [Vec<Fiber>],
        indexed: bool,
    ) -> Scene<'a> {
        let subject = sample(subject, self.subject).map(|fiber| &fiber.streamline);
        let atlas = self.atlas(bundles).into_iter().map(|fiber| &fiber.streamline);
        Scene::new(subject.collect(), atlas.collect(), indexed)
    }
}

impl Orientation {
    pub(super) const AS_IT_LIES: Self =
        Self { transform: Transform::IDENTITY, mirror_fits_better: false, doubt: None };

    /// Of a subject that is said to be registered.
    pub(super) fn given(subject: &[&Fiber], atlas: &[Vec<Fiber>], whole_brain: bool) -> Self {
        let fine = if whole_brain { FINE_IN_WHOLE_BRAIN } else { FINE };
        let fit = fine.scene(subject, atlas, whole_brain).measure(Transform::IDENTITY);
        Self::of(fit, whole_brain)
    }

    fn of(fit: Fit, whole_brain: bool) -> Self {
        let doubt = (fit.overlap < POOR[usize::from(whole_brain)]).then_some(Doubt::Poor);
        Self { transform: fit.transform, doubt, mirror_fits_better: false }
    }

    pub(super) fn find(
        subject: &[&Fiber],
        bundles: &[Vec<Fiber>],
        whole_brain: bool,
        allow_mirror: bool,
    ) -> Self {
        let (few, many) =
            if whole_brain { (ROUGH_IN_WHOLE_BRAIN, FINE_IN_WHOLE_BRAIN) } else { (ROUGH, FINE) };
        let (rough, fine) =
            (few.scene(subject, bundles, false), many.scene(subject, bundles, whole_brain));
        let same_place = |a: &Transform, b: &Transform| rough.displacement(a, b) <= SAME_PLACE;
        let lying = fine.measure(Transform::IDENTITY);
        let corrected = Some(fine.refine(Transform::IDENTITY, true)).filter(|fit| {
            fit.quality > GAIN_TO_CORRECT * lying.quality
                && same_place(&fit.transform, &lying.transform)
        });
        let here = corrected.unwrap_or(lying);

        if whole_brain && bundles.iter().filter(|it| !it.is_empty()).count() < FEWEST_BUNDLES {
            return Self { doubt: Some(Doubt::FewBundles), ..Self::of(here, whole_brain) };
        } else if here.overlap >= GOOD[usize::from(whole_brain)] {
            return Self::of(here, whole_brain);
        }

        let votes = vote(subject, &few.atlas(bundles));
        let mut rivals = vec![here];
        // The best two places from the best swaps that are `wanted`, if either beats `needed`.
        let mut search = |needed: f32, ranks: Range<usize>, wanted: &dyn Fn(&Transform) -> bool| {
            let votes = votes
                .iter()
                .filter(|vote| needed < 1.0 && wanted(vote))
                .take(ranks.end)
                .skip(ranks.start);
            let starts: Vec<Transform> =
                votes.flat_map(|&vote| [vote, rough.centred(vote)]).collect();
            let mut fits: Vec<Fit> = starts.par_iter().map(|&it| rough.refine(it, false)).collect();
            fits.sort_by(|a, b| b.quality.total_cmp(&a.quality));
            let first = fits.first()?;
            let second = fits.iter().find(|it| !same_place(&it.transform, &first.transform));
            let places: Vec<&Fit> = second.into_iter().chain([first]).collect();
            let fits: Vec<Fit> =
                places.par_iter().map(|it| fine.refine(it.transform, true)).collect();
            rivals.extend(&fits);
            let best = fits.into_iter().max_by(|a, b| a.quality.total_cmp(&b.quality));
            best.filter(|fit| fit.quality > needed)
        };
        let fits_here = Self::of(here, whole_brain).doubt.is_none();
        let needed = here.quality * if fits_here { GAIN_TO_REORIENT } else { 1.0 };
        let shifted =
            search(needed, 0..1, &|it| it.matrix == Transform::IDENTITY.matrix).unwrap_or(here);
        let mut proper = search(GAIN_TO_REORIENT * shifted.quality, 0..TRIED, &|it| !it.reflects())
            .unwrap_or(shifted);
        let mut mirrored =
            search(GAIN_TO_REORIENT * proper.quality, 0..TRIED, &Transform::reflects);
        // A few bundles are few voters, and the right swap may rank low.
        if !whole_brain && mirrored.filter(|_| allow_mirror).unwrap_or(proper).overlap < GOOD[0] {
            let needed = proper.quality.max(GAIN_TO_REORIENT * shifted.quality);
            proper = search(needed, TRIED..24, &|it| !it.reflects()).unwrap_or(proper);
            mirrored = mirrored.filter(|fit| fit.quality > GAIN_TO_REORIENT * proper.quality);
        }
        let best = mirrored.filter(|_| allow_mirror).unwrap_or(proper);

        let margin = match same_place(&best.transform, &here.transform) {
            true => 1.0,
            false => RIVAL[usize::from(whole_brain)],
        };
        let ambiguous = rivals.iter().any(|rival| {
            rival.transform.reflects() == best.transform.reflects()
                && margin * rival.quality > best.quality
                && !same_place(&rival.transform, &best.transform)
        });
        let found = Self::of(if ambiguous && fits_here { here } else { best }, whole_brain);
        Self {
            doubt: found.doubt.or(ambiguous.then_some(Doubt::Ambiguous)),
            mirror_fits_better: mirrored.is_some() && !allow_mirror,
            ..found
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
        if self.transform == Transform::IDENTITY {
            return f.write_str("axes RAS, left where it lies");
        }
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
