//! Whole brains: a generated one with labels, and a real one without.

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::{Suite, Target};
use termdist_signals::Input;
use termdist_signals::fibers::{
    Atlas, Fiber, LabelOptions, Labelling, Orientation, Subject, Transform, label,
};

use crate::scoring::mean;

fn read(suite: &Suite, subject: &str) -> Result<(Atlas, Subject)> {
    let input = Input::new();
    let subject = Subject::read([suite.path(&format!("brain/{subject}"))], &input)?;
    Ok((Atlas::read(suite.path("brain/atlas"), &input)?, subject))
}

/// The mean F1, precision and recall of the bundles whose names end in `side`.
fn grade(atlas: &Atlas, found: &Labelling, gold: &[&str], side: &str) -> [f64; 3] {
    let grade = |(bundle, name): (usize, &String)| {
        let pairs = || found.fibers.iter().map(|it| it.bundle == Some(bundle)).zip(gold);
        let hits = pairs().filter(|(labelled, gold)| *labelled && *gold == name).count() as f64;
        let labelled = pairs().filter(|pair| pair.0).count() as f64;
        let wanted = gold.iter().filter(|gold| *gold == name).count() as f64;
        let figures = [2.0 * hits / (labelled + wanted), hits / labelled.max(1.0), hits / wanted];
        (wanted > 0.0 && name.ends_with(side)).then_some(figures)
    };
    let grades: Vec<[f64; 3]> = atlas.names.iter().enumerate().filter_map(grade).collect();
    [0, 1, 2].map(|figure| mean(grades.iter().map(|grade| grade[figure])))
}

pub fn generated(suite: &Suite) -> Result<()> {
    let ((atlas, subject), labels) =
        (read(suite, "generated.tck")?, suite.read("brain/generated-labels.txt")?);
    let (gold, options) = (Vec::from_iter(labels.lines()), LabelOptions::default());
    let found = label(&atlas.bundles, &subject.fibers, &options)?;
    let [f1, precision, recall] = grade(&atlas, &found, &gold, "");
    suite.check("mean F1 of 20 bundles", f1, Target::AtLeast(0.72));
    suite.check("  precision", precision, Target::AtLeast(0.70));
    suite.report("  recall", recall);
    suite.report("  F1 on the left", grade(&atlas, &found, &gold, "_L")[0]);
    suite.report("  F1 on the right", grade(&atlas, &found, &gold, "_R")[0]);
    let within = label(&atlas.bundles, &subject.fibers, &options.clone().with_within(8.0))?;
    suite.report("  F1 of the nearest bundle within 8", grade(&atlas, &within, &gold, "")[0]);

    let variant = |what: &str, keep: &dyn Fn(usize) -> bool, motion: Transform| -> Result<()> {
        let kept: Vec<usize> = (0..gold.len()).filter(|&fiber| keep(fiber)).collect();
        let fibers = moved(&subject, &kept, &motion);
        let gold: Vec<&str> = kept.iter().map(|&fiber| gold[fiber]).collect();
        let found = label(&atlas.bundles, &fibers, &options)?;
        suite.report(format!("F1 {what}"), grade(&atlas, &found, &gold, "")[0]);
        Ok(())
    };
    let is_bundle = |fiber: usize| !["short", "broken", "spliced"].contains(&gold[fiber]);
    variant("of every third fibre", &|fiber| fiber % 3 == 0, Transform::IDENTITY)?;
    variant("without the short fibres", &|fiber| gold[fiber] != "short", Transform::IDENTITY)?;
    variant("without the short, broken and spliced ones", &is_bundle, Transform::IDENTITY)?;
    variant(
        "with the axes swapped, tilted and shifted",
        &|_| true,
        motion(&mut Rng::with_seed(suite.seed)),
    )
}

fn moved(subject: &Subject, fibers: &[usize], motion: &Transform) -> Vec<Fiber> {
    let points = |&fiber: &usize| subject.files[0].1.points(fiber).map(|it| motion.apply(it));
    fibers.iter().filter_map(|fiber| Fiber::new(&Vec::from_iter(points(fiber)))).collect()
}

fn motion(rng: &mut Rng) -> Transform {
    let swaps: Vec<Transform> = Transform::axis_swaps().filter(|it| !it.reflects()).collect();
    let tilt = Transform::rotation(std::array::from_fn(|_| rng.f64() - 0.5), 20.0);
    let shift = std::array::from_fn(|_| 200.0 * rng.f64() - 100.0);
    swaps[rng.usize(1..swaps.len())].then(&Transform { shift, ..tilt })
}

/// The first words of an orientation, such as `axes RAS`.
fn axes(orientation: &Orientation) -> String {
    orientation.to_string().chars().take(8).collect()
}

/// A real brain that lies on the atlas, and atlases of few bundles.
pub fn few_bundles(suite: &Suite) -> Result<()> {
    let ((atlas, subject), mut rng) = (read(suite, "stroke.trk.gz")?, Rng::with_seed(suite.seed));
    let all: Vec<usize> = (0..subject.fibers.len()).collect();
    let turned = moved(&subject, &all, &motion(&mut rng));
    let cases = [
        ("as it lies, 1 bundle", &subject.fibers, 1, 10),
        ("as it lies, 6 bundles", &subject.fibers, 6, 2),
        ("turned and shifted, 6 bundles", &turned, 6, 2),
    ];
    for (case, fibers, size, step) in cases {
        let options = LabelOptions::default();
        let full = label(&atlas.bundles, fibers, &options)?.orientation;
        let (mut right, mut told) = (Vec::new(), Vec::new());
        for bundle in atlas.bundles.chunks(size).skip(1).step_by(step) {
            let found = label(bundle, fibers, &options)?.orientation;
            right.push(axes(&found) == axes(&full));
            told.push(axes(&found) == axes(&full) || found.doubt.is_some());
        }
        suite.report(
            format!("{case}: share of {} atlases that give the full atlas's axes", right.len()),
            mean(right),
        );
        suite.check("  or a note of doubt", mean(told), Target::AtLeast(1.0));
    }
    Ok(())
}

/// Each dissected bundle of the left hemisphere as the whole subject, against the full atlas.
pub fn lone_bundles(suite: &Suite) -> Result<()> {
    let (input, mut rng) = (Input::new(), Rng::with_seed(suite.seed));
    let atlas = Atlas::read(suite.path("brain/atlas"), &input)?;
    for (case, motion) in
        [("as it lies", Transform::IDENTITY), ("turned and shifted", motion(&mut rng))]
    {
        let (mut right, mut told) = (Vec::new(), Vec::new());
        for path in input.files(suite.path("fibers/left"))? {
            let name = format!("{}_L", path.file_stem().unwrap_or_default().display());
            let subject = Subject::read([&path], &input)?;
            let fibers = moved(&subject, &Vec::from_iter(0..subject.fibers.len()), &motion);
            let found = label(&atlas.bundles, &fibers, &LabelOptions::default())?;
            let is_right = |bundle: Option<usize>| bundle.is_some_and(|it| atlas.names[it] == name);
            let share = mean(found.fibers.iter().map(|fiber| is_right(fiber.bundle)));
            right.push(share);
            told.push(share > 0.5 || found.orientation.doubt.is_some());
        }
        suite.report(format!("{case}: share of fibres right"), mean(right));
        suite.report(
            "  share of bundles that are mostly right, or have a note of doubt",
            mean(told),
        );
    }
    Ok(())
}
