//! What a command costs on the files in `examples/`, beside `termdist --version`.

use std::path::Path;

use anyhow::Result;
use termdist_benches::{Suite, Target, measure, termdist};

const RUNS: usize = 101;

const COMMANDS: [&str; 24] = [
    "terms compare p(a,a,f(c)) p(b,b,f(b))",
    "terms explain new-products.jsonl 1 2",
    "terms show library.xml",
    "terms show trains.pl",
    "terms fields new-products.jsonl",
    "terms matrix new-products.jsonl",
    "terms nearest new-products.jsonl",
    "terms pairs new-products.jsonl --within 0.1",
    "terms classify strings/tunes.csv --label form",
    "terms cluster new-products.jsonl",
    "terms cluster products.jsonl",
    "strings compare QQQx88yy8QQ KKHbEbbHEE",
    "strings fit strings/plain.txt strings/cipher.txt",
    "strings find abca strings/plain.txt",
    "strings matrix strings/tunes.csv --column notes",
    "strings nearest strings/tunes.csv --column notes",
    "strings pairs strings/tunes.csv --column notes --within 0.2",
    "strings classify strings/tunes.csv --column notes --label form",
    "strings cluster strings/tunes.csv --column notes",
    "align english.txt italian.txt",
    "streams mates greenhouse.csv",
    "streams watch greenhouse.csv --train-steps 120",
    "fibers label --atlas atlas subject.trk",
    "fibers cluster subject.trk",
];

pub fn run(suite: &Suite) -> Result<()> {
    suite.report("--version: milliseconds", 1e3 * median_seconds("--version")?);
    for command in COMMANDS {
        let ratio = median_seconds(&format!("--quiet {command}"))? / median_seconds("--version")?;
        suite.check(command, ratio, Target::AtMost(2.0));
    }
    Ok(())
}

fn median_seconds(arguments: &str) -> Result<f64> {
    let mut command = termdist()?;
    command.args(arguments.split(' '));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples"));
    let runs = (0..RUNS).map(|_| Ok(measure(&mut command)?.seconds));
    let mut runs = runs.collect::<Result<Vec<_>>>()?;
    runs.sort_by(f64::total_cmp);
    Ok(runs[RUNS / 2])
}
