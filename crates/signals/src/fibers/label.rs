//! Gives each fibre of a subject its bundle in an atlas.

use rayon::prelude::*;

use super::extent::{Candidate, Extent};
use super::index::Index;
use super::streamline::Probe;
use super::{
    Error, Fiber, Membership, Orientation, Transform, check_within, direction, in_batches,
};
use crate::Progress;
use crate::statistics::sample;

/// How many fibres of the subject show its orientation and its bundles' extent.
const SAMPLED: usize = 5000;

/// How to [`label`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelOptions {
    /// Lets the subject be reflected, which swaps left and right.
    pub allow_mirror: bool,
    /// The greatest [distance](Membership::distance) at which a fibre gets a label. By default
    /// each bundle grows from its nearest fibres for as long as they hang together.
    pub within: Option<f32>,
}

impl LabelOptions {
    /// Sets [`allow_mirror`](Self::allow_mirror).
    pub fn with_allow_mirror(self, allow_mirror: bool) -> Self {
        Self { allow_mirror, ..self }
    }

    /// Sets [`within`](Self::within).
    pub fn with_within(self, within: f32) -> Self {
        Self { within: Some(within), ..self }
    }
}

/// What [`label`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Labelling {
    /// How the subject lies against the atlas.
    pub orientation: Orientation,
    /// One for each fibre of the subject, in order.
    pub fibers: Vec<Membership>,
}

/// Labels `subject` from `atlas`, a list of bundles, under one schema for the whole subject. The
/// subject may be shifted, tilted or have its axes swapped.
///
/// ```
/// use termdist_signals::fibers::{Fiber, LabelOptions, label};
///
/// let hook = |x| Fiber::new(&[[x, 0.0, 0.0], [x, 60.0, 0.0], [x, 60.0, 30.0]]).unwrap();
/// let post = |x| Fiber::new(&[[x, 20.0, -40.0], [x, 20.0, 40.0]]).unwrap();
/// let atlas = [vec![hook(0.0), hook(1.0)], vec![post(30.0), post(31.0)]];
///
/// let subject = [post(130.0), hook(100.0), hook(190.0), hook(101.0), post(131.0)];
/// let found = label(&atlas, &subject, &LabelOptions::default())?;
/// let bundles: Vec<_> = found.fibers.iter().map(|fiber| fiber.bundle).collect();
/// assert_eq!(bundles, [Some(1), Some(0), None, Some(0), Some(1)]);
/// # Ok::<(), termdist_signals::fibers::Error>(())
/// ```
pub fn label(
    atlas: &[Vec<Fiber>],
    subject: &[Fiber],
    options: &LabelOptions,
) -> Result<Labelling, Error> {
    label_watched(atlas, subject, options, &crate::unwatched)
}

/// [`label`], with progress and a way to cancel.
pub fn label_watched(
    atlas: &[Vec<Fiber>],
    subject: &[Fiber],
    options: &LabelOptions,
    progress: Progress,
) -> Result<Labelling, Error> {
    options.within.map(check_within).transpose()?;
    // Large bundles must not outvote small ones.
    let balanced: Vec<&Fiber> = atlas.iter().flat_map(|bundle| sample(bundle, 150)).collect();
    if balanced.is_empty() {
        return Err(Error::EmptyAtlas);
    }
    if subject.is_empty() {
        let orientation = Orientation { transform: Transform::IDENTITY, mirror_fits_better: false };
        return Ok(Labelling { orientation, fibers: Vec::new() });
    }
    let sampled: Vec<&Fiber> = sample(subject, SAMPLED).collect();
    let orientation = Orientation::find(&sampled, &balanced, options.allow_mirror);
    let transform = &orientation.transform;
    let schema = direction::schema(transform);
    let indexes: Vec<Index> = atlas
        .iter()
        .map(|bundle| Index::new(bundle.iter().map(|fiber| &fiber.streamline)))
        .collect();

    let place = |fiber: &Fiber| {
        let probe = Probe::new(fiber.streamline.moved(transform));
        let mut bounds: Vec<(f32, usize)> =
            indexes.iter().map(|index| index.mdf_at_least(&probe)).zip(0..).collect();
        bounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut nearest, mut least) = (0, f32::INFINITY);
        for (bound, bundle) in bounds {
            if bound < least
                && let Some((partner, mdf)) = indexes[bundle].nearest(&probe, least)
            {
                let distance = fiber.distance(&atlas[bundle][partner], mdf, &schema);
                if distance < least {
                    (nearest, least) = (bundle, distance);
                }
            }
        }
        (nearest, least)
    };
    let nearest = in_batches(subject, place, progress)?;

    let candidates: Vec<Candidate> = (sampled.iter().zip(sample(&nearest, SAMPLED)))
        .map(|(fiber, &(bundle, distance))| Candidate {
            streamline: fiber.streamline.moved(transform),
            bundle,
            distance,
        })
        .collect();
    let extents = Extent::all(atlas, &candidates);
    let decide = |(fiber, (bundle, distance)): (&Fiber, (usize, f32))| {
        let belongs = match options.within {
            Some(within) => distance <= within,
            None => extents[bundle].holds(distance, || fiber.streamline.moved(transform)),
        };
        Membership { bundle: belongs.then_some(bundle), distance }
    };
    let fibers = subject.par_iter().zip(nearest).map(decide).collect();
    Ok(Labelling { orientation, fibers })
}
