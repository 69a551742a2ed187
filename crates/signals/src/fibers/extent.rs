//! How far each bundle of the atlas reaches into a subject of dissected bundles: region growing.
//!
//! No one distance will do: the same bundle can differ between two brains by more than it differs
//! from its neighbour. But a bundle hangs together, so it grows outwards from the fibres that are
//! surely its own, and stops at a gap.

use rayon::prelude::*;

use super::index::Index;
use super::streamline::{Probe, Streamline};
use super::{Fiber, Nearest, Transform};
use crate::statistics::{median, quantile, sample};

/// How many fibres of the subject show its bundles' extent.
const SAMPLED: usize = 5000;

/// A fibre is a stub below this share of the length that nearly all of the atlas's bundle has.
const STUB: f32 = 0.5;

/// A bundle's reach is the median MDF distance from its own fibres to the subject's. Measured that way
/// round, bundles that the atlas lacks cannot stretch it. This is the distance that a reach explains.
fn explained(reach: f32) -> f32 {
    (2.0 * reach + 6.0).min(20.0)
}

/// An atlas fibre with no fibre of the subject this near has no counterpart.
const COUNTERPART: f32 = 12.0;

/// The gap that growth can cross within the explained distance, and beyond it.
const WIDE_LINK: f32 = 10.0;
const NARROW_LINK: f32 = 5.0;

/// Growth that gets this far has run into other fibres.
const LEAK: f32 = 30.0;

/// Whether each fibre belongs to the bundle that it is nearest.
pub(super) fn members(
    atlas: &[Vec<Fiber>],
    subject: &[Fiber],
    nearest: &[Nearest],
    transform: &Transform,
) -> Vec<bool> {
    let shortest = |bundle: &Vec<Fiber>| {
        STUB * quantile(bundle.iter().map(|it| it.length().into()), 0.05).unwrap_or(0.0) as f32
    };
    let shortest: Vec<f32> = atlas.iter().map(shortest).collect();
    let is_whole = |fiber: &Fiber, found: &Nearest| {
        fiber.length() * transform.scale() as f32 >= shortest[found.bundle]
    };
    let sampled = sample(subject, SAMPLED).zip(sample(nearest, SAMPLED));
    let candidate = |(fiber, &Nearest { bundle, distance, .. }): (&Fiber, &Nearest)| Candidate {
        streamline: fiber.streamline.moved(transform),
        bundle,
        distance,
    };
    let candidates: Vec<Candidate> =
        sampled.filter(|it| is_whole(it.0, it.1)).map(candidate).collect();
    let extents = Extent::all(atlas, &candidates);
    let belongs = |(fiber, found): (&Fiber, &Nearest)| {
        is_whole(fiber, found)
            && extents[found.bundle].holds(found.distance, || fiber.streamline.moved(transform))
    };
    subject.par_iter().zip(nearest).map(belongs).collect()
}

/// A fibre of the subject, in the atlas's coordinates.
struct Candidate {
    streamline: Streamline,
    bundle: usize,
    distance: f32,
}

struct Extent<'a> {
    /// Fibres this near belong without question.
    sure: f32,
    limits: Limits,
    members: Index<'a>,
}

#[derive(Clone, Copy)]
struct Limits {
    explained: f32,
    farthest: f32,
}

impl Limits {
    /// How near a member a fibre at this distance from the bundle has to be.
    fn link(self, distance: f32) -> f32 {
        if distance <= self.explained {
            WIDE_LINK
        } else if distance <= self.farthest {
            NARROW_LINK
        } else {
            0.0
        }
    }
}

impl<'a> Extent<'a> {
    /// One for each bundle, from a sample of the subject.
    fn all(atlas: &[Vec<Fiber>], subject: &'a [Candidate]) -> Vec<Self> {
        let index = Index::new(subject.iter().map(|candidate| &candidate.streamline));
        let counterparts = |bundle: &Vec<Fiber>| {
            let nearest =
                |fiber: &Fiber| index.nearest(&Probe::new(fiber.streamline.clone()), COUNTERPART);
            let found: Vec<_> = sample(bundle, 100).map(nearest).collect();
            let distances =
                found.iter().map(|it| it.map_or(COUNTERPART, |(_, mdf)| mdf.millimetres).into());
            let reach = median(distances).map_or(COUNTERPART, |reach| reach as f32);
            let closest = found.into_iter().flatten().filter(|(_, mdf)| mdf.millimetres <= reach);
            (reach, closest.map(|(candidate, _)| candidate).collect::<Vec<_>>())
        };
        let counterparts: Vec<(f32, Vec<usize>)> = atlas.par_iter().map(counterparts).collect();
        let present = counterparts.iter().map(|it| it.0).filter(|&reach| reach < COUNTERPART);
        let sure = explained(median(present.map(f64::from)).unwrap_or(0.0) as f32);

        let extent = |(bundle, (reach, seeds)): (usize, &(f32, Vec<usize>))| {
            let mut limits =
                Limits { explained: explained(*reach).max(sure), farthest: 2.0 * LEAK };
            let mut members = grow(subject, bundle, seeds, limits);
            let leaked = members.iter().any(|member| member.distance > LEAK);
            limits.farthest = if leaked { 0.0 } else { LEAK };
            if leaked {
                members = grow(subject, bundle, seeds, limits);
            }
            Self {
                sure,
                limits,
                members: Index::new(members.iter().map(|member| &member.streamline)),
            }
        };
        counterparts.par_iter().enumerate().map(extent).collect()
    }

    /// Whether a fibre that is nearest this bundle, at `distance`, belongs to it.
    fn holds(&self, distance: f32, streamline: impl FnOnce() -> Streamline) -> bool {
        distance <= self.sure
            || self.members.any_within(
                &Probe::new(streamline()),
                self.limits.link(distance),
                |_| true,
            )
    }
}

fn grow<'a>(
    subject: &'a [Candidate],
    bundle: usize,
    seeds: &[usize],
    limits: Limits,
) -> Vec<&'a Candidate> {
    let (mut members, mut rest) = (Vec::new(), Vec::new());
    for (place, candidate) in subject.iter().enumerate().filter(|(_, it)| it.bundle == bundle) {
        if seeds.contains(&place) { &mut members } else { &mut rest }.push(candidate);
    }
    let mut spread = 0;
    while let Some(member) = members.get(spread) {
        let probe = Probe::new(member.streamline.clone());
        members.extend(rest.extract_if(.., |candidate| {
            let link = limits.link(candidate.distance);
            probe.is_within(&candidate.streamline, link)
        }));
        spread += 1;
    }
    members
}
