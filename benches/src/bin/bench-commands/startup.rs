//! What a command costs on the files in `examples/`, beside `termdist --version`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::tempdir;
use termdist_benches::{Suite, Target, measure, termdist};

const RUNS: usize = 101;

const COMMANDS: &[&str] = &[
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
    "terms link customers.csv subscribers.jsonl",
    "terms dedupe customers.csv",
    "strings clones code/submissions",
    "strings compare QQQx88yy8QQ KKHbEbbHEE",
    "strings fit strings/plain.txt strings/cipher.txt",
    "strings find abca strings/plain.txt",
    "strings matrix strings/tunes.csv --column notes",
    "strings nearest strings/tunes.csv --column notes",
    "strings pairs strings/tunes.csv --column notes --within 0.2",
    "strings classify strings/tunes.csv --column notes --label form",
    "strings cluster strings/tunes.csv --column notes",
    "align TINY/english.txt TINY/italian.txt",
    "streams mates TINY/greenhouse.csv --ignore fan --ignore noise",
    "streams watch TINY/greenhouse.csv --ignore fan --ignore noise --train-steps 40",
    "fibers label --atlas atlas atlas/hook.tck",
    "fibers cluster subject.trk",
];

/// `TINY` holds this many first lines of these examples.
const TINY: [(&str, usize); 3] = [("english.txt", 3), ("italian.txt", 3), ("greenhouse.csv", 51)];

/// The whole examples, which are already more work than starting.
const WHOLE: [&str; 4] = [
    "align english.txt italian.txt",
    "streams mates greenhouse.csv",
    "streams watch greenhouse.csv --train-steps 120",
    "fibers label --atlas atlas subject.trk",
];

pub fn run(suite: &Suite) -> Result<()> {
    let (examples, tiny) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples"), tempdir()?);
    for (name, lines) in TINY {
        let text = fs::read_to_string(examples.join(name))?;
        fs::write(
            tiny.path().join(name),
            String::from_iter(text.split_inclusive('\n').take(lines)),
        )?;
    }
    let seconds = |arguments: &str| {
        let tiny = tiny.path().to_string_lossy();
        let arguments = arguments.split(' ').map(|word| word.replace("TINY", &tiny));
        median_seconds(termdist()?.arg("--quiet").args(arguments).current_dir(&examples))
    };
    let ratio = |command| anyhow::Ok(seconds(command)? / seconds("--version")?);
    suite.report("--version: milliseconds", 1e3 * seconds("--version")?);
    for &command in COMMANDS {
        suite.check(command, ratio(command)?, Target::AtMost(2.0));
    }
    for command in WHOLE {
        suite.report(command, ratio(command)?);
    }
    Ok(())
}

fn median_seconds(command: &mut Command) -> Result<f64> {
    let runs = (0..RUNS).map(|_| Ok(measure(command)?.seconds));
    let mut runs = runs.collect::<Result<Vec<_>>>()?;
    runs.sort_by(f64::total_cmp);
    Ok(runs[RUNS / 2])
}
