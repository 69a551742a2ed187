//! Gives each fibre of a subject its bundle in an atlas.

use super::index::Index;
use super::streamline::Probe;
use super::{
    Doubt, Error, Fiber, Membership, Nearest, Orientation, Transform, check_within, direction,
    extent, in_batches, whole_brain,
};
use crate::Progress;

/// How to [`label`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelOptions {
    /// Lets the subject be reflected, which swaps left and right.
    pub allow_mirror: bool,
    /// Takes the subject to be in the atlas's coordinates already, and fits nothing.
    pub registered: bool,
    /// The greatest [distance](Membership::distance) at which a fibre gets a label. By default
    /// that follows from how each bundle lies among the subject's fibres.
    pub within: Option<f32>,
}

impl LabelOptions {
    /// Sets [`allow_mirror`](Self::allow_mirror).
    pub fn with_allow_mirror(self, allow_mirror: bool) -> Self {
        Self { allow_mirror, ..self }
    }

    /// Sets [`registered`](Self::registered).
    pub fn with_registered(self, registered: bool) -> Self {
        Self { registered, ..self }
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
    /// Whether the subject's fibres are as many and varied as in a whole brain, and not dissected
    /// bundles. Then short, broken and stray fibres get no label.
    pub whole_brain: bool,
    /// One for each fibre of the subject, in order.
    pub fibers: Vec<Membership>,
}

impl Labelling {
    /// What a user should know before trusting the labels, the orientation first.
    pub fn notes(&self) -> Vec<String> {
        let Orientation { doubt, mirror_fits_better, .. } = self.orientation;
        let doubt = doubt.map(|doubt| match doubt {
            Doubt::Poor => {
                "the fit is doubtful: few fibres lie near the atlas's, so the labels may be wrong; \
                 check that the atlas is of this kind of brain, that both are in millimetres, and \
                 that --registered is given only for a subject that lies on the atlas"
            }
            Doubt::FewBundles => {
                "the atlas has too few bundles to orient a whole brain, so the subject is taken to \
                 lie on it already; if it does not, use more bundles, and if it does, --registered"
            }
            Doubt::Ambiguous => {
                "the fit is doubtful: another orientation fits nearly as well, so the labels may be \
                 wrong; use an atlas with more bundles, or register the subject and add --registered"
            }
        });
        let mirror = mirror_fits_better.then_some(
            "a mirror image fits the atlas much better; if the subject is the other hemisphere, add \
             --allow-mirror",
        );
        let kind = self.whole_brain.then_some("the subject is taken for a whole brain");
        let others = [doubt, mirror, kind].into_iter().flatten().map(String::from);
        [format!("orientation: {}", self.orientation)].into_iter().chain(others).collect()
    }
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
    if atlas.iter().all(Vec::is_empty) {
        return Err(Error::EmptyAtlas);
    }
    let fibers: Vec<&Fiber> = subject.iter().collect();
    let whole_brain = whole_brain::is_whole_brain(&fibers);
    let orientation = match options.registered {
        _ if subject.is_empty() => Orientation::AS_IT_LIES,
        true => Orientation::given(&fibers, atlas, whole_brain),
        false => Orientation::find(&fibers, atlas, whole_brain, options.allow_mirror),
    };
    let nearest = nearest_bundles(atlas, subject, &orientation.transform, progress)?;
    let belongs = match options.within {
        Some(within) => nearest.iter().map(|found| found.distance <= within).collect(),
        None if whole_brain => whole_brain::members(subject, &nearest, atlas.len()),
        None => extent::members(atlas, subject, &nearest, &orientation.transform),
    };
    let membership = |(found, belongs): (&Nearest, bool)| Membership {
        bundle: belongs.then_some(found.bundle),
        distance: found.distance,
    };
    Ok(Labelling {
        orientation,
        whole_brain,
        fibers: nearest.iter().zip(belongs).map(membership).collect(),
    })
}

fn nearest_bundles(
    atlas: &[Vec<Fiber>],
    subject: &[Fiber],
    transform: &Transform,
    progress: Progress,
) -> Result<Vec<Nearest>, Error> {
    let (schema, scale) = (direction::schema(transform), transform.scale() as f32);
    let indexes: Vec<Index> = atlas
        .iter()
        .map(|bundle| Index::new(bundle.iter().map(|fiber| &fiber.streamline)))
        .collect();
    let place = |fiber: &Fiber| {
        let probe = Probe::new(fiber.streamline.moved(transform));
        let mut bounds: Vec<(f32, usize)> =
            indexes.iter().map(|index| index.mdf_at_least(&probe)).zip(0..).collect();
        bounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = Nearest { bundle: 0, distance: f32::INFINITY, relative_length: 0.0 };
        for (bound, bundle) in bounds {
            if bound < best.distance
                && let Some((partner, mdf)) = indexes[bundle].nearest(&probe, best.distance)
            {
                let partner = &atlas[bundle][partner];
                let distance = fiber.distance(partner, mdf, &schema);
                if distance < best.distance {
                    let relative_length = scale * fiber.length() / partner.length().max(1e-6);
                    best = Nearest { bundle, distance, relative_length };
                }
            }
        }
        best
    };
    in_batches(subject, place, progress)
}
