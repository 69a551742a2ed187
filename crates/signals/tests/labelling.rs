//! Seeded properties of labelling, on generated brains.

use std::array::from_fn;

use fastrand::Rng;
use termdist_signals::fibers::{Doubt, Fiber, LabelOptions, Labelling, Point, Transform, label};

const BUNDLES: usize = 8;
const EACH: usize = 30;

/// The control points of a cubic Bézier curve.
type Curve = [Point; 4];
type Line = Vec<Point>;

fn curve(rng: &mut Rng) -> Curve {
    from_fn(|_| [120.0, 160.0, 110.0].map(|size| size * (rng.f32() - 0.5)))
}

/// The first `share` of a curve, with each control point moved by up to `jitter`.
fn line(curve: &Curve, share: f32, jitter: f32, rng: &mut Rng) -> Line {
    let [a, b, c, d] = curve.map(|point| point.map(|part| part + jitter * (2.0 * rng.f32() - 1.0)));
    let point = |step: u8| {
        let (t, s) = (share * f32::from(step) / 30.0, 1.0 - share * f32::from(step) / 30.0);
        from_fn(|i| s * s * s * a[i] + 3.0 * s * t * (s * b[i] + t * c[i]) + t * t * t * d[i])
    };
    (0..=30).map(point).collect()
}

fn fibers(lines: &[Line], motion: &Transform) -> Vec<Fiber> {
    let moved = |line: &Line| Vec::from_iter(line.iter().map(|&point| motion.apply(point)));
    lines.iter().map(|line| Fiber::new(&moved(line)).unwrap()).collect()
}

struct Brain {
    atlas: Vec<Vec<Fiber>>,
    /// [`EACH`] of each bundle in order, and then any others.
    lines: Vec<Line>,
}

impl Brain {
    /// A whole one has broken copies of its bundles' fibres, and strays.
    fn new(whole: bool, rng: &mut Rng) -> Self {
        let curves: Vec<Curve> = (0..BUNDLES).map(|_| curve(rng)).collect();
        let mut bundle =
            |curve, share| Vec::from_iter((0..EACH).map(|_| line(curve, share, 3.0, rng)));
        let atlas =
            curves.iter().map(|it| fibers(&bundle(it, 1.0), &Transform::IDENTITY)).collect();
        let mut lines: Vec<Line> = curves.iter().flat_map(|it| bundle(it, 1.0)).collect();
        if whole {
            lines.extend(curves.iter().flat_map(|it| bundle(it, 0.5)));
            lines.extend((0..900).map(|_| line(&curve(rng), rng.f32(), 0.0, rng)));
        }
        Self { atlas, lines }
    }

    fn label(&self, bundles: usize, motion: &Transform, options: &LabelOptions) -> Labelling {
        label(&self.atlas[..bundles], &fibers(&self.lines, motion), options).unwrap()
    }
}

fn mistakes(found: &Labelling, bundles: usize) -> usize {
    let wrong = |fiber: &usize| {
        found.fibers[*fiber].bundle != Some(fiber / EACH).filter(|&it| it < bundles)
    };
    (0..found.fibers.len()).filter(wrong).count()
}

#[test]
fn dissected_bundles_keep_every_label_however_the_subject_lies() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let brain = Brain::new(false, &mut rng);
        let swaps: Vec<Transform> = Transform::axis_swaps().filter(|it| !it.reflects()).collect();
        let tilt = Transform::rotation(from_fn(|_| rng.f64() - 0.5), 20.0);
        let shift = from_fn(|_| 100.0 * rng.f64());
        let motion = swaps[rng.usize(..swaps.len())].then(&Transform { shift, ..tilt });
        let found = brain.label(BUNDLES, &motion, &LabelOptions::default());
        assert_eq!((mistakes(&found, BUNDLES), found.whole_brain), (0, false), "seed {seed}");
        assert_eq!(found.orientation.doubt, None);
    }
}

#[test]
fn a_whole_brain_leaves_broken_and_stray_fibres_unlabelled() {
    for seed in 0..4 {
        let brain = Brain::new(true, &mut Rng::with_seed(seed));
        let found = brain.label(
            BUNDLES,
            &Transform::rotation([1.0, 0.0, 0.0], 10.0),
            &LabelOptions::default(),
        );
        assert!(
            found.whole_brain && mistakes(&found, BUNDLES) <= 10,
            "{}",
            mistakes(&found, BUNDLES)
        );
    }
}

#[test]
fn a_subject_on_the_atlas_stays_there_even_with_one_bundle() {
    for (seed, whole) in [(0, false), (1, true), (2, true)] {
        let brain = Brain::new(whole, &mut Rng::with_seed(seed));
        for bundles in [1, BUNDLES] {
            let found = brain.label(bundles, &Transform::IDENTITY, &LabelOptions::default());
            assert_eq!(found.orientation.transform, Transform::IDENTITY);
            assert_eq!(
                found.orientation.doubt,
                (whole && bundles == 1).then_some(Doubt::FewBundles)
            );
            assert!(mistakes(&found, bundles) <= 10);
        }
    }
}

#[test]
fn a_subject_that_is_wrongly_called_registered_or_is_unlike_the_atlas_is_doubted() {
    let mut brain = Brain::new(false, &mut Rng::with_seed(1));
    let (turn, options) = (Transform::rotation([0.0, 0.0, 1.0], 90.0), LabelOptions::default());
    let found = brain.label(BUNDLES, &turn, &options.clone().with_registered(true)).orientation;
    assert_eq!((found.transform, found.doubt), (Transform::IDENTITY, Some(Doubt::Poor)));
    brain.lines = Brain::new(false, &mut Rng::with_seed(2)).lines;
    assert!(brain.label(BUNDLES, &turn, &options).orientation.doubt.is_some());
}

#[test]
fn a_stub_does_not_join_a_short_bundle() {
    let post = |x, from, to| Fiber::new(&[[x, 0.0, from], [x, 0.0, to]]).unwrap();
    let atlas = [vec![post(0.0, 0.0, 40.0), post(1.0, 0.0, 40.0)]];
    let subject = [post(0.0, 0.0, 40.0), post(1.0, 0.0, 39.0), post(0.5, 18.0, 22.0)];
    let found = label(&atlas, &subject, &LabelOptions::default()).unwrap();
    assert!(found.fibers.iter().map(|fiber| fiber.bundle).eq([Some(0), Some(0), None]));
}
