//! Every public file through the command, as it is.

use std::fs;

use anyhow::Result;
use termdist_benches::{Suite, Target, json_lines, seconds, termdist};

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
    Ok(())
}

/// This takes minutes, since each pair is a search for a schema.
pub fn proteins(suite: &Suite) -> Result<()> {
    let name = "strings/proteins.fasta";
    let sequences = suite.read(name)?.lines().filter(|line| line.starts_with('>')).count();
    for flags in [&["--pi", "0", "--identity"][..], &[]] {
        let mut command = termdist()?;
        command.args(["strings", "cluster", "--json"]).args(flags).arg(suite.path(name));
        let (rows, taken) = seconds(|| json_lines(&mut command));
        let what = format!("strings cluster {}: sequences clustered", flags.join(" "));
        suite.check(what, rows?.len() as f64, Target::AtLeast(sequences as f64));
        suite.report("  seconds", taken);
    }
    Ok(())
}
