//! The ten nearest of a million records.

use anyhow::{Result, ensure};
use termdist_analysis::{Space, nearest, unwatched};
use termdist_benches::{Suite, Target, measure, seconds, termdist};
use termdist_core::Records;

use crate::mutants::Mutants;
use crate::{on_threads, unlabelled, write_lines};

const RECORDS: usize = 1_000_000;
const QUERIES: usize = 1000;
/// The queries that are also answered by a scan.
const SCANNED: usize = 50;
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

pub fn beside_scan(suite: &Suite) -> Result<()> {
    let (mut records, mut sponges) = (Records::new(), sponges(suite)?);
    sponges.by_ref().take(RECORDS).try_for_each(|sponge| records.push(&sponge))?;
    records.begin_queries();
    sponges.take(QUERIES).try_for_each(|sponge| records.push(&sponge))?;
    let collection = records.prepare(&Default::default())?;
    let answers = |count| -> Result<Vec<_>> {
        Ok(nearest(&collection, RECORDS..RECORDS + count, 10, &unwatched)
            .collect::<Result<_, _>>()?)
    };
    on_threads(1, || {
        let scanned = answers(SCANNED)?;
        let mut row = vec![0.0; RECORDS];
        let scan = |query| collection.row(RECORDS + query, 0..RECORDS, &mut row);
        let scan = seconds(|| (0..SCANNED).for_each(scan)).1 / SCANNED as f64 * QUERIES as f64;
        let build = seconds(|| collection.prepare_searches(QUERIES)).1;
        let (found, search) = seconds(|| answers(QUERIES));
        ensure!(found?[..SCANNED] == scanned, "the index and the scan disagree");
        suite.report("a scan's distances alone, for all queries, seconds", scan);
        suite.report("building the index, seconds", build);
        suite.report("searching it, seconds", search);
        suite.check("times as fast as the scan", scan / search, Target::AtLeast(10.0));
        suite.report("the same, counting the building", scan / (build + search));
        Ok(())
    })?
}
