//! Every public file through the command, as it is.

use std::fs;

use anyhow::Result;
use termdist_benches::{Suite, Target, json_lines, termdist};

const PROTEINS: usize = 20;

pub fn run(suite: &Suite) -> Result<()> {
    let mut files: Vec<_> = fs::read_dir(suite.path("records"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension != "dtd"));
    files.sort();
    for file in files {
        let rows =
            json_lines(termdist()?.args(["terms", "nearest", "-k", "1", "--json"]).arg(&file))?;
        let name = file.file_name().unwrap_or_default().display();
        suite.check(
            format!("{name}: records given a nearest one"),
            rows.len() as f64,
            Target::AtLeast(2.0),
        );
    }
    // All 364 would take many minutes, since each pair is a search for a schema.
    let (proteins, sample) = (
        suite.read("strings/proteins.fasta")?,
        tempfile::Builder::new().suffix(".fasta").tempfile()?,
    );
    fs::write(&sample, proteins.split('>').take(PROTEINS + 1).collect::<Vec<_>>().join(">"))?;
    let rows = json_lines(termdist()?.args(["strings", "cluster", "--json"]).arg(sample.path()))?;
    suite.check(
        format!("proteins.fasta: sequences clustered, of the first {PROTEINS}"),
        rows.len() as f64,
        Target::AtLeast(PROTEINS as f64),
    );
    Ok(())
}
