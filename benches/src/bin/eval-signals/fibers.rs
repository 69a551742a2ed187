//! Labelling and clustering real fibres, beside dipy.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use serde_json::Value;
use termdist_benches::{Suite, Target, json_lines, peer};
use termdist_signals::fibers::{
    ClusterOptions, Fiber, LabelOptions, Tractogram, Transform, cluster, label,
};

use crate::scoring::mean;
use crate::tracts::{self, Bundles, Line, all_lines};

const TRIALS: usize = 8;

fn hemispheres(suite: &Suite) -> Result<[Bundles; 2]> {
    Ok([tracts::read(&suite.path("fibers/left"))?, tracts::read(&suite.path("fibers/right"))?])
}

fn both(suite: &Suite) -> Result<Bundles> {
    let sides = ["left", "right"].into_iter().zip(hemispheres(suite)?);
    Ok(sides
        .flat_map(|(side, bundles)| {
            bundles.into_iter().map(move |(name, lines)| (format!("{name}_{side}"), lines))
        })
        .collect())
}

fn prepared<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Vec<Fiber> {
    lines.into_iter().filter_map(|line| Fiber::new(line)).collect()
}

fn names(bundles: &Bundles) -> impl Iterator<Item = &str> {
    bundles.iter().flat_map(|(name, lines)| lines.iter().map(move |_| &name[..]))
}

/// With the axes swapped at random, tilted by `degrees`, shifted, and half of the fibres reversed.
fn disturbed(bundles: &Bundles, degrees: f64, reflect: bool, rng: &mut Rng) -> Bundles {
    let swaps: Vec<Transform> =
        Transform::axis_swaps().filter(|swap| reflect || !swap.reflects()).collect();
    let tilt = Transform::rotation(from_fn(|_| rng.f64() - 0.5), degrees);
    let motion = swaps[rng.usize(..swaps.len())]
        .then(&Transform { shift: from_fn(|_| 200.0 * rng.f64() - 100.0), ..tilt });
    let mut bundles = bundles.clone();
    for line in bundles.iter_mut().flat_map(|(_, lines)| lines) {
        line.iter_mut().for_each(|point| *point = motion.apply(*point));
        if rng.bool() {
            line.reverse();
        }
    }
    bundles
}

/// The share right among fibres of the atlas's bundles, and the share unlabelled among the rest.
fn grade(atlas: &Bundles, subject: &Bundles, allow_mirror: bool) -> Result<(f64, f64)> {
    let bundles: Vec<Vec<Fiber>> = atlas.iter().map(|(_, lines)| prepared(lines)).collect();
    let options = LabelOptions { allow_mirror, ..LabelOptions::default() };
    let found = label(&bundles, &prepared(all_lines(subject)), &options)?;
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for (name, found) in names(subject).zip(found.fibers) {
        let truth = atlas.iter().position(|(other, _)| other == name);
        if truth.is_some() { &mut known } else { &mut unknown }.push(found.bundle == truth);
    }
    Ok((mean(known), mean(unknown)))
}

fn worst(figures: &[f64]) -> f64 {
    figures.iter().copied().fold(f64::INFINITY, f64::min)
}

/// Runs `dipy_fibers.py` with the subject's fibres in one file.
fn dipy(job: &str, subject: &Bundles, atlas: Option<&Path>) -> Result<Vec<Value>> {
    let file = tempfile::Builder::new().suffix(".tck").tempfile()?;
    fs::write(&file, Tractogram::write_tck(&Vec::from_iter(all_lines(subject).cloned())))?;
    json_lines(peer("dipy_fibers.py").arg(job).arg(file.path()).args(atlas))
}

pub fn mirror(suite: &Suite) -> Result<()> {
    let ([left, right], mut rng) = (hemispheres(suite)?, Rng::with_seed(suite.seed));
    for (low, high) in [(0.0, 30.0), (30.0, 60.0)] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for trial in 1..=TRIALS {
            let subject = disturbed(
                &right,
                low + (high - low) * trial as f64 / TRIALS as f64,
                true,
                &mut rng,
            );
            ours.push(grade(&left, &subject, true)?.0);
            let labels = dipy("symmetries", &subject, Some(&suite.path("fibers/left")))?;
            theirs.push(mean(names(&subject).zip(&labels).map(|(name, label)| label == name)));
        }
        let what = format!("right from left, tilts of {low} to {high} degrees");
        suite.check(
            format!("{what}: share right, worst trial"),
            worst(&ours),
            Target::AtLeast(0.95),
        );
        suite.report("  mean", mean(ours));
        suite.report(
            "  QuickBundles' distance, centred, best of 48 symmetries: worst",
            worst(&theirs),
        );
        suite.report("  mean", mean(theirs));
    }
    Ok(())
}

fn halved(bundles: &Bundles, rng: &mut Rng) -> (Bundles, Bundles) {
    let halve = |(name, lines): &(String, Vec<Line>)| {
        let mut lines = lines.clone();
        rng.shuffle(&mut lines);
        let rest = lines.split_off(lines.len() / 2);
        ((name.clone(), lines), (name.clone(), rest))
    };
    bundles.iter().map(halve).unzip()
}

pub fn halves(suite: &Suite) -> Result<()> {
    let (bundles, mut rng) = (both(suite)?, Rng::with_seed(suite.seed));
    let mut shares = [const { Vec::new() }; 4];
    for _ in 0..TRIALS {
        let (atlas, subject) = halved(&bundles, &mut rng);
        shares[0].push(grade(&atlas, &subject, false)?.0);
        shares[1].push(grade(&atlas, &subject, true)?.0);
        let mut moved = disturbed(&subject, 30.0, false, &mut rng);
        shares[2].push(grade(&atlas, &moved, false)?.0);
        rng.shuffle(&mut moved);
        moved.truncate(4);
        shares[3].push(grade(&atlas, &moved, false)?.0);
    }
    let cases =
        ["as it lies", "with a mirror allowed", "swapped and tilted", "the same, only 4 bundles"];
    for (case, shares) in cases.iter().zip(&shares) {
        suite.check(
            format!("share right, side included, worst trial: {case}"),
            worst(shares),
            Target::AtLeast(0.95),
        );
    }
    Ok(())
}

pub fn unknown(suite: &Suite) -> Result<()> {
    let ([left, right], mut rng) = (hemispheres(suite)?, Rng::with_seed(suite.seed));
    let (half, other_half) = halved(&both(suite)?, &mut rng);
    let cases = [
        ("right from left", &left, &right, true),
        ("left from right", &right, &left, true),
        ("halves", &half, &other_half, false),
    ];
    for (case, atlas, subject, mirror) in cases {
        let mut grades = Vec::new();
        for trial in 0..TRIALS {
            let mut atlas = atlas.clone();
            rng.shuffle(&mut atlas);
            atlas.truncate(atlas.len() * [8, 7, 5, 3][trial % 4] / 10);
            grades.push(grade(
                &atlas,
                &disturbed(subject, 30.0 * rng.f64(), mirror, &mut rng),
                mirror,
            )?);
        }
        for left_out in 0..atlas.len() {
            let mut atlas = atlas.clone();
            atlas.remove(left_out);
            grades.push(grade(&atlas, subject, mirror)?);
        }
        let (known, unknown): (Vec<f64>, Vec<f64>) = grades.into_iter().unzip();
        suite.check(
            format!("{case}: unknown fibres left unlabelled, worst trial"),
            worst(&unknown),
            Target::AtLeast(0.8),
        );
        suite.report("  mean", mean(unknown));
        suite.report("  known fibres right, mean", mean(known));
    }
    Ok(())
}

/// Five different people's brains, each as the atlas of the others. They come with dipy.
pub fn people(suite: &Suite) -> Result<()> {
    let (folder, mut rng) = (tempfile::tempdir()?, Rng::with_seed(suite.seed));
    json_lines(peer("dipy_fibers.py").arg("people").arg(folder.path()))?;
    let person = |number| tracts::read(&folder.path().join(format!("sub_{number}")));
    let people: Vec<Bundles> = (1..=5).map(person).collect::<Result<_>>()?;
    let mut shares = Vec::new();
    for (atlas, subject) in (0..25).map(|pair| (pair / 5, pair % 5)).filter(|(a, b)| a != b) {
        shares.push(
            grade(&people[atlas], &disturbed(&people[subject], 30.0, false, &mut rng), false)?.0,
        );
    }
    suite.report("one person from another, share right, worst pair", worst(&shares));
    suite.report("  mean", mean(shares));
    Ok(())
}

pub fn clusters(suite: &Suite) -> Result<()> {
    let bundles = both(suite)?;
    let fibers = prepared(all_lines(&bundles));
    for (case, clusters) in [("by default", None), ("told that there are 20", Some(20))] {
        let found = cluster(&fibers, &ClusterOptions { clusters, ..ClusterOptions::default() })?;
        let index =
            adjusted_rand(names(&bundles).zip(found.fibers.iter().map(|fiber| fiber.bundle)));
        suite.report(format!("adjusted Rand index, {case} ({} clusters)", found.clusters), index);
    }
    for run in dipy("quickbundles", &bundles, None)? {
        let clusters = run["clusters"].as_array().into_iter().flatten().map(Value::as_u64);
        suite.report(
            format!("  QuickBundles at {} mm", run["threshold"]),
            adjusted_rand(names(&bundles).zip(clusters)),
        );
    }
    Ok(())
}

fn adjusted_rand<A: Ord + Copy, B: Ord + Copy>(pairs: impl Iterator<Item = (A, B)>) -> f64 {
    fn agreeing<K: Ord>(keys: impl Iterator<Item = K>) -> f64 {
        let mut counts = BTreeMap::new();
        keys.for_each(|key| *counts.entry(key).or_insert(0.0) += 1.0);
        counts.values().map(|count| count * (count - 1.0) / 2.0).sum()
    }
    let pairs: Vec<(A, B)> = pairs.collect();
    let (left, right) =
        (agreeing(pairs.iter().map(|pair| pair.0)), agreeing(pairs.iter().map(|pair| pair.1)));
    let chance = left * right / agreeing(pairs.iter().map(|_| ()));
    (agreeing(pairs.iter()) - chance) / (left.midpoint(right) - chance)
}

/// Files that nibabel wrote, read by both; and subsets that we wrote, read by nibabel.
pub fn formats(suite: &Suite) -> Result<()> {
    let folder = tempfile::tempdir()?;
    json_lines(peer("nibabel_tracks.py").arg("write").arg(folder.path()))?;
    fs::copy(suite.path("fibers/left/AR.trk"), folder.path().join("real.trk"))?;
    let mut paths = Vec::new();
    for entry in fs::read_dir(&folder)?.collect::<Result<Vec<_>, _>>()? {
        let file = Tractogram::read(fs::read(entry.path())?)?;
        let subset = folder.path().join(format!("subset-{}", entry.file_name().display()));
        fs::write(&subset, file.subset(&[2, 0]))?;
        paths.extend([entry.path(), subset]);
    }
    let mut farthest: f64 = 0.0;
    for (path, theirs) in
        paths.iter().zip(json_lines(peer("nibabel_tracks.py").arg("read").args(&paths))?)
    {
        let (ours, theirs): (_, Vec<Line>) =
            (tracts::lines(path)?, serde_json::from_value(theirs)?);
        anyhow::ensure!(
            ours.iter().map(Vec::len).eq(theirs.iter().map(Vec::len)),
            "{}",
            path.display()
        );
        let parts = ours.iter().flatten().flatten().zip(theirs.iter().flatten().flatten());
        farthest = parts.map(|(a, b)| f64::from((a - b).abs())).fold(farthest, f64::max);
    }
    suite.check(
        format!("millimetres from nibabel's coordinates, worst of {} files", paths.len()),
        farthest,
        Target::AtMost(1e-3),
    );
    Ok(())
}
