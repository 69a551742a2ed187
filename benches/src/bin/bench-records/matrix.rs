//! All the distances of a collection.

use anyhow::{Context, Result};
use termdist_analysis::{matrix, unwatched};
use termdist_benches::records::records;
use termdist_benches::{Suite, Target, json_lines, peer, seconds_per_call};
use termdist_core::Records;

use crate::{on_threads, unlabelled, write_lines};

/// Includes preparing the records, which the peers' figures do not.
fn pairs_a_second(records: &Records) -> Result<f64> {
    let work = || anyhow::Ok(matrix(&records.prepare(&Default::default())?, &unwatched)?);
    let pairs = work()?.condensed().len() as f64;
    Ok(pairs / on_threads(1, || seconds_per_call(work))?)
}

pub fn beside_peers(suite: &Suite) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for (name, label, flags) in
        [("soybean.csv", "class", &["--flat"][..]), ("sponges.jsonl", "order", &[])]
    {
        let documents = unlabelled(suite, name, label)?;
        let rate = pairs_a_second(&records(&documents)?)?;
        write_lines(file.path(), documents.into_iter())?;
        let peers = json_lines(peer("records.py").arg(file.path()).args(flags))?.remove(0);
        let edist = peers["edist"].as_f64().context("the peer gave no figure")?;
        suite.report(format!("{name}: million pairs a second, one thread"), rate / 1e6);
        suite.report(format!("{name}: pairs a second of edist"), edist);
        suite.check(
            format!("{name}: times as fast as edist"),
            rate / edist,
            Target::AtLeast(2000.0),
        );
        if let Some(hamming) = peers["hamming"].as_f64() {
            suite.report(
                format!("{name}: million pairs a second of SciPy's Hamming pdist"),
                hamming / 1e6,
            );
        }
    }
    Ok(())
}
