//! The ten nearest of a million records.

use anyhow::Result;
use termdist_benches::{Suite, Target, measure, termdist};

use crate::mutants::Mutants;
use crate::{unlabelled, write_lines};

const RECORDS: usize = 1_000_000;
const QUERIES: usize = 1000;
const MUTATION_RATE: f64 = 0.1;

fn sponges(suite: &Suite) -> Result<Mutants> {
    Ok(Mutants::new(unlabelled(suite, "sponges.jsonl", "order")?, MUTATION_RATE, suite.seed))
}

pub fn command(suite: &Suite) -> Result<()> {
    let (folder, mut sponges) = (tempfile::tempdir()?, sponges(suite)?);
    let [records, queries] =
        ["records.jsonl", "queries.jsonl"].map(|name| folder.path().join(name));
    let megabytes = write_lines(&records, sponges.by_ref().take(RECORDS))?;
    write_lines(&queries, sponges.take(QUERIES))?;
    let mut command = termdist()?;
    command
        .args(["terms", "nearest", "-k", "10", "--threads", "1"])
        .arg(records)
        .arg("--query")
        .arg(queries);
    let used = measure(&mut command)?;
    suite.report("the command from start to end, one thread, seconds", used.seconds);
    suite.check(
        "its memory beside the file's size, megabytes",
        used.megabytes,
        Target::AtMost(megabytes),
    );
    Ok(())
}
