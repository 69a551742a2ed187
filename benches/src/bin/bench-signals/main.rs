//! The speed of `termdist fibers` beside dipy, and of `termdist streams` beside NumPy, all on one thread.

#[path = "../eval-signals/tracts.rs"]
mod tracts;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use fastrand::Rng;
use termdist_benches::samples::write_log;
use termdist_benches::{Suite, Target, json_lines, measure, peer, termdist};
use termdist_signals::fibers::Tractogram;

const FIBERS: usize = 100_000;

fn main() -> Result<()> {
    // Streams come first: they report memory, which a child inherits from a parent that holds much.
    Suite::run(&[("streams", streams), ("server", server), ("brain", brain), ("fibers", fibers)])
}

fn command(arguments: &str) -> Result<Command> {
    let mut command = termdist()?;
    command.args(["--threads", "1", "--quiet"]).args(arguments.split(' '));
    Ok(command)
}

fn streams(suite: &Suite) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("log.csv");
    for steps in [100_000, 1_000_000] {
        let (reader, writer) = std::io::pipe()?;
        let seed = suite.seed;
        let feeder = std::thread::spawn(move || write_log(writer, 4, steps, seed));
        let used = measure(command("streams watch - --train-steps 5000")?.stdin(reader))?;
        feeder.join().ok().context("the feeder panicked")??;
        suite.report(
            format!("watch, 8 streams, {steps} steps on a pipe: CPU seconds"),
            used.cpu_seconds,
        );
        suite.report("  megabytes", used.megabytes);
    }
    for (pairs, steps) in [(4, 10_000), (4, 1_000_000), (100, 10_000)] {
        write_log(File::create(&log)?, pairs, steps, suite.seed)?;
        let used = measure(command("streams mates")?.arg(&log))?;
        suite.report(
            format!("mates, {} streams of {steps} steps: CPU seconds", 2 * pairs),
            used.cpu_seconds,
        );
    }
    Ok(())
}

/// A real server's log of 38 streams, half of it training. The peer's time leaves out its imports.
fn server(suite: &Suite) -> Result<()> {
    let (log, steps) = (suite.path("plants/smd/machine-1-6.csv.gz"), "23688");
    let model = tempfile::NamedTempFile::new()?;
    let mut train = command(&format!("streams watch --events --train-steps {steps} --save-model"))?;
    suite.report("train and watch: seconds", measure(train.arg(model.path()).arg(&log))?.seconds);
    let mut watch = command("streams watch --events --model")?;
    let seconds = measure(watch.arg(model.path()).arg(&log))?.seconds;
    suite.report("  watch all of it with a saved model: seconds", seconds);
    let theirs = peer_seconds(peer("hotelling.py").arg(&log).arg(steps))?;
    suite.report("  T² alone, by pandas and NumPy: seconds", theirs);
    Ok(())
}

fn brain(suite: &Suite) -> Result<()> {
    let (atlas, subject) = (suite.path("brain/atlas"), suite.path("brain/generated.tck"));
    let ours = measure(command("fibers label --atlas")?.arg(&atlas).arg(&subject))?.seconds;
    // dipy's work grows in step with the fibres, so a tenth of them will do.
    let (whole, tenth) = (
        Tractogram::read(fs::read(&subject)?)?,
        tempfile::Builder::new().suffix(".tck").tempfile()?,
    );
    fs::write(&tenth, whole.subset(&Vec::from_iter((0..whole.len()).step_by(10))))?;
    let theirs = 10.0 * dipy_seconds("nearest", tenth.path(), Some(&atlas))?;
    suite.report("label a whole brain: seconds", ours);
    suite.report("  dipy, nearest by bundles_distances_mdf: seconds", theirs);
    suite.check("  times faster", theirs / ours, Target::AtLeast(20.0));
    Ok(())
}

fn peer_seconds(peer: &mut Command) -> Result<f64> {
    let results = json_lines(peer)?;
    results.first().and_then(|result| result["seconds"].as_f64()).context("the peer gave no time")
}

fn dipy_seconds(job: &str, subject: &Path, atlas: Option<&Path>) -> Result<f64> {
    peer_seconds(peer("dipy_fibers.py").arg(job).arg(subject).args(atlas))
}

/// Both sides read the file and label it. Only ours also finds the orientation, starts a process
/// and prints the result.
fn fibers(suite: &Suite) -> Result<()> {
    let (atlas, mut rng) = (suite.path("fibers/left"), Rng::with_seed(suite.seed));
    let bundles = tracts::read(&suite.path("fibers/right"))?;
    let noisy = |line: &tracts::Line| {
        let shift: [f32; 3] = std::array::from_fn(|_| 3.0 * (rng.f32() - 0.5));
        let moved = |point: &[f32; 3]| {
            std::array::from_fn(|axis| point[axis] + shift[axis] + 0.2 * (rng.f32() - 0.5))
        };
        line.iter().map(moved).collect()
    };
    let subject = tempfile::Builder::new().suffix(".tck").tempfile()?;
    let lines: Vec<tracts::Line> =
        tracts::all_lines(&bundles).cycle().take(FIBERS).map(noisy).collect();
    fs::write(&subject, Tractogram::write_tck(&lines))?;

    let mut label = command("fibers label --allow-mirror --json --atlas")?;
    let ours = measure(label.arg(&atlas).arg(subject.path()))?.seconds;
    let theirs = dipy_seconds("nearest", subject.path(), Some(&atlas))?;
    suite.report(format!("label {FIBERS} fibres: seconds"), ours);
    suite.report("  dipy, nearest by bundles_distances_mdf: seconds", theirs);
    suite.check("  times faster", theirs / ours, Target::AtLeast(20.0));
    let names = bundles.iter().flat_map(|(name, lines)| lines.iter().map(move |_| name)).cycle();
    let rows = json_lines(label.stdout(Stdio::piped()))?;
    let right = rows.iter().zip(names).filter(|(row, name)| row["label"] == **name).count();
    suite.check("  share right", right as f64 / FIBERS as f64, Target::AtLeast(0.95));

    let ours = measure(command("fibers cluster")?.arg(subject.path()))?.seconds;
    suite.report(format!("cluster {FIBERS} fibres: seconds"), ours);
    suite.report(
        "  dipy, QuickBundles at 15 mm: seconds",
        dipy_seconds("timed", subject.path(), None)?,
    );
    Ok(())
}
