//! How the commands' time grows with the rows of a table.

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::{Suite, Target, measure, termdist};

const ROWS: usize = 200_000;

/// A row under the header `a,b,c`, from its number.
type Row = fn(u64) -> String;

fn numbers(row: u64) -> String {
    let rng = &mut Rng::with_seed(row);
    format!("{:.6},{:.6},{:.6}", rng.f64(), rng.f64().powi(3), rng.f64() + rng.f64())
}

/// Every row comes twice.
fn copies(row: u64) -> String {
    let rng = &mut Rng::with_seed(row / 2);
    let mut word = || (0..rng.usize(4..9)).map(|_| rng.lowercase()).collect::<String>();
    format!("{} {},{},{}", word(), word(), word(), row / 2 % 90)
}

fn ties(row: u64) -> String {
    let rng = &mut Rng::with_seed(row);
    format!("{},{},{}", rng.char('p'..='r'), rng.char('u'..='v'), rng.bool())
}

pub fn run(suite: &Suite) -> Result<()> {
    let jobs: [(&str, Row, &str); 6] = [
        ("three numbers", numbers, "pairs --within 0.0001"),
        ("three numbers", numbers, "cluster --within 0.0001"),
        ("copies with text", copies, "pairs --within 0"),
        ("copies with text", copies, "cluster --within 0"),
        ("twelve distinct rows", ties, "classify --label c"),
        ("three numbers", numbers, "cluster"),
    ];
    let file = tempfile::Builder::new().suffix(".csv").tempfile()?;
    for (name, row, job) in jobs {
        let run = |rows: usize| {
            let rows: Vec<String> = (0..rows as u64).map(row).collect();
            std::fs::write(&file, format!("a,b,c\n{}\n", rows.join("\n")))?;
            measure(
                termdist()?
                    .arg("terms")
                    .args(job.split(' '))
                    .args(["--threads", "1", "--quiet"])
                    .arg(file.path()),
            )
        };
        let (quarter, whole) = (run(ROWS / 4)?.cpu_seconds, run(ROWS)?.cpu_seconds);
        suite.report(format!("{job}, {ROWS} rows of {name}: seconds"), whole);
        // Linear is 4 and quadratic 16.
        suite.check("  time against a quarter of the rows", whole / quarter, Target::AtMost(7.0));
    }
    Ok(())
}
