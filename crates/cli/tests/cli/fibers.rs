use std::fs;

use serde_json::Value;
use termdist_signals::fibers::{Point, Tractogram, Transform};

use crate::support::Sandbox;

const LABEL: &str = "fibers label --atlas examples/atlas";

fn read(sandbox: &Sandbox, name: &str) -> Tractogram {
    Tractogram::read(fs::read(sandbox.path(name)).unwrap()).unwrap()
}

/// The examples, and their subject under `transform` as `moved.tck`.
fn moved(transform: &Transform) -> Sandbox {
    let sandbox = Sandbox::new().with_examples();
    let subject = read(&sandbox, "examples/subject.trk");
    let line = |fiber| subject.points(fiber).map(|point| transform.apply(point)).collect();
    let lines: Vec<Vec<Point>> = (0..subject.len()).map(line).collect();
    sandbox.file("moved.tck", Tractogram::write_tck(&lines))
}

fn labels(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.json(&format!("{LABEL} {arguments}")).iter().map(|row| row["label"].clone()).collect()
}

#[test]
fn labels_survive_every_swap_of_axes() {
    let expected = labels(&Sandbox::new().with_examples(), "examples/subject.trk");
    assert_eq!(expected.iter().filter(|label| label.is_null()).count(), 2);
    for swap in Transform::axis_swaps().step_by(5) {
        let sandbox = moved(&swap.then(&Transform::rotation([1.0, 2.0, 3.0], 20.0)));
        assert_eq!(labels(&sandbox, "moved.tck --allow-mirror"), expected, "{swap:?}");
    }
}

#[test]
fn a_subject_is_reflected_only_when_that_is_allowed() {
    let sandbox = moved(&Transform::axis_swaps().find(Transform::reflects).unwrap());
    let notes = sandbox.notes(&format!("{LABEL} moved.tck"));
    assert!(!notes.contains("(mirrored)") && notes.contains("add --allow-mirror"), "{notes}");
    assert!(sandbox.notes(&format!("{LABEL} moved.tck --allow-mirror")).contains("(mirrored)"));
    let unneeded = sandbox.notes(&format!("{LABEL} examples/subject.trk --allow-mirror"));
    assert!(!unneeded.contains("(mirrored)"));
}

#[test]
fn written_bundles_keep_the_subjects_header_and_coordinates() {
    let sandbox = Sandbox::new().with_examples();
    sandbox.stdout(&format!("{LABEL} examples/subject.trk --bundles out"));
    let expected = read(&sandbox, "examples/subject.trk").subset(&[11, 12, 13, 14]);
    assert_eq!(fs::read(sandbox.path("out/hook.trk")).unwrap(), expected);
    let message =
        sandbox.error(&format!("{LABEL} examples/atlas/hook.tck --bundles examples/atlas"));
    assert!(message.contains("is also an input"), "{message}");
}

#[test]
fn clusters_follow_the_bundles_across_files() {
    let sandbox = Sandbox::new().with_examples();
    let files = "examples/atlas/arch.tck examples/atlas/hook.tck examples/atlas/stem.tck";
    for options in ["", "--clusters 3"] {
        let rows = sandbox.json(&format!("fibers cluster {files} {options}"));
        let expected = (0..15).map(|row| (Some(row % 5 + 1), Some(row / 5 + 1)));
        assert!(
            rows.iter().map(|row| (row["fiber"].as_u64(), row["cluster"].as_u64())).eq(expected)
        );
    }
    sandbox.stdout(&format!("fibers cluster {files} -o report.html"));
    assert!(sandbox.read("report.html").contains("cluster-3"));
}

#[test]
fn a_registered_subject_is_not_fitted_and_a_poor_fit_is_told() {
    let sandbox = Sandbox::new().with_examples();
    let rows = sandbox.json(&format!("{LABEL} examples/atlas/hook.tck --registered --summary"));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["count"])), [0, 5, 0]);
    let notes = sandbox.notes(&format!("{LABEL} examples/subject.trk --registered"));
    assert!(notes.contains("left where it lies") && notes.contains("doubtful"), "{notes}");
}

#[test]
fn mistakes_name_their_cause() {
    let sandbox = Sandbox::new().with_examples().file("empty/notes.txt", "none");
    let cut = fs::read(sandbox.path("examples/subject.trk")).unwrap()[..1150].to_vec();
    let sandbox = sandbox.file("cut.trk", cut);
    for (arguments, cause) in [
        ("cluster cut.trk", "cut.trk: the file is cut short at fibre 2"),
        ("cluster empty/notes.txt", "neither a TrackVis"),
        ("cluster examples/subject.trk --clusters 18", "ask for 1 to 17"),
        ("cluster examples/subject.trk --within NaN", "zero or more"),
        ("label --atlas empty examples/subject.trk", "empty holds no fibres"),
    ] {
        let message = sandbox.error(&format!("fibers {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn bundles_appear_together_and_never_join_the_atlas() {
    let sandbox = Sandbox::new().with_examples().file("out/cluster-3.trk/in-the-way", "");
    let cluster = "fibers cluster examples/subject.trk --bundles";
    sandbox.error(&format!("{cluster} out"));
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    sandbox.error(&format!("{cluster} new -o absent/fibres.tsv"));
    assert!(!sandbox.path("new/cluster-1.trk").exists());

    sandbox.stdout(&format!("{cluster} twice -o twice/fibres.tsv"));
    assert!(sandbox.notes(&format!("{cluster} twice --clusters 3")).contains("cluster-4.trk"));
    let message =
        sandbox.error(&format!("{LABEL} examples/subject.trk --bundles ./examples/atlas/"));
    assert!(message.contains("would join the atlas"), "{message}");
}
