//! The speed of `terms dedupe` on one thread: beside Splink, and as files grow.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use fastrand::Rng;
use tempfile::NamedTempFile;
use termdist_benches::linkage::{Sheet, people, read_groups};
use termdist_benches::{Suite, Target, Usage, measure, peer, termdist};

fn main() -> Result<()> {
    // A child starts at its parent's size, so the part that needs least memory comes first.
    Suite::run(&[("splink", beside_splink), ("million", million)])
}

fn dedupe(file: &Path, flags: &[&str]) -> Result<Command> {
    let mut command = termdist()?;
    command.args(["terms", "dedupe", "--quiet", "--threads", "1"]).args(flags).arg(file).arg("-o");
    Ok(command)
}

/// Runs a command whose last argument is the file of its groups, and reports how it did.
fn run(
    suite: &Suite,
    what: &str,
    mut command: Command,
    sheet: impl FnOnce() -> Result<Sheet>,
) -> Result<(Usage, f64)> {
    let groups = NamedTempFile::with_suffix(".tsv")?;
    let usage = measure(command.arg(groups.path()))?;
    let f1 = sheet()?.f1(&read_groups(groups.path())?);
    suite.report(format!("{what}: CPU seconds"), usage.cpu_seconds);
    suite.report(format!("{what}: MB"), usage.megabytes);
    suite.report(format!("{what}: F1"), f1);
    Ok((usage, f1))
}

fn beside_splink(suite: &Suite) -> Result<()> {
    let file = suite.path("linkage/historical-50k/a.csv");
    let sheet = || Ok(Sheet::read_set(suite, "historical-50k")?.remove(0));
    let (ours, _) = run(suite, "termdist", dedupe(&file, &["--id", "id"])?, sheet)?;
    let mut splink = peer("splink_people.py");
    splink.arg(&file);
    let (splink, _) = run(suite, "Splink", splink, sheet)?;
    suite.check(
        "share of Splink's CPU time",
        ours.cpu_seconds / splink.cpu_seconds,
        Target::AtMost(0.5),
    );
    suite.check("share of its memory", ours.megabytes / splink.megabytes, Target::AtMost(1.0));
    Ok(())
}

fn million(suite: &Suite) -> Result<()> {
    let at = |count: usize| {
        let sheet = people::generate(count, &mut Rng::with_seed(suite.seed));
        let file = sheet.save()?;
        run(suite, &format!("{count} people"), dedupe(file.path(), &[])?, || Ok(sheet))
    };
    let ((small, small_f1), (large, large_f1)) = (at(50_000)?, at(1_000_000)?);
    suite.check("times the CPU time", large.cpu_seconds / small.cpu_seconds, Target::AtMost(30.0));
    suite.check("GB", large.megabytes / 1000.0, Target::AtMost(4.0));
    suite.check("F1 lost", small_f1 - large_f1, Target::AtMost(0.05));
    Ok(())
}
