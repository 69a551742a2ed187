//! How time and memory grow when the input grows tenfold.

use std::path::Path;

use anyhow::Result;
use termdist_benches::{Suite, Target, measure, termdist};

use crate::inputs::*;

/// Writes inputs of a size into a folder.
type Writer = fn(&Suite, &Path, usize) -> Result<()>;

/// A command, its input and usual size, and the power of the size that the job itself needs.
const JOBS: &[(&str, Writer, usize, i32)] = &[
    ("strings compare --files a.txt b.txt", ciphers, 2_000, 2),
    ("strings fit a.txt b.txt", lines, 2_000, 1),
    ("strings find abcabdab a.txt --max-errors 1", ciphers, 100_000, 1),
    ("strings find abcabdabeeca a.txt -k 1 --pi 0 --identity", ciphers, 1_000_000, 1),
    ("strings decode --files a.txt --schema key.json", schema, 1_000_000, 1),
    ("strings clones a", code, 100_000, 1),
    ("strings clones a --summary", code, 100_000, 1),
    ("strings clones a -o r.html", code, 100_000, 1),
    ("strings nearest a.txt --query b.txt -k 1", passages, 100, 2),
    ("strings pairs a.txt --within 0.35", passages, 100, 2),
    ("strings matrix a.csv --column word -o m.npy", words, 100, 2),
    ("strings nearest a.csv --column word", words, 100, 2),
    ("strings pairs a.csv --column word --within 0.2", words, 100, 2),
    ("strings classify a.csv --column word --label class", words, 100, 2),
    ("strings cluster a.csv --column word", words, 100, 2),
    ("align a.txt b.txt", sentences, 2_000, 1),
    ("align a.txt b.txt -o in-order.tsv", book, 2_000, 1),
    ("align a.txt b.txt -o r.html", book, 2_000, 1),
    ("align a b", book, 2_000, 1),
    ("align a.txt b.txt --paired", book, 2_000, 1),
    ("streams mates a.csv", log, 50_000, 1),
    ("streams watch a.csv --train-steps 5000", log, 50_000, 1),
    ("streams watch a.csv --train-steps 5000 --events", log, 50_000, 1),
    ("streams watch a.csv --train-steps 5000 -o r.html", log, 50_000, 1),
    ("fibers label --allow-mirror --atlas atlas a.trk", fibers, 10_000, 1),
    ("fibers cluster a.trk", fibers, 10_000, 1),
    // Last, since their inputs leave this program large, and a child starts at its size.
    ("terms compare --files a.json b.json", documents, 2_000, 1),
    ("terms explain a.jsonl 1 2", orders, 20_000, 1),
    ("terms show a.jsonl", orders, 20_000, 1),
    ("terms fields a.jsonl", orders, 20_000, 1),
    ("terms matrix a.jsonl --condensed -o m.npy", orders, 1_000, 2),
    ("terms nearest a.jsonl --query b.jsonl", orders, 20_000, 1),
    ("terms nearest a.jsonl", orders, 5_000, 2),
    ("terms pairs a.jsonl --within 0.005", orders, 5_000, 2),
    ("terms classify a.jsonl --label segment", orders, 5_000, 2),
    ("terms classify a.jsonl --label segment --tune", orders, 200, 2),
    ("terms cluster a.jsonl", orders, 1_000, 2),
    ("terms cluster a.jsonl -o r.html", orders, 1_000, 2),
    ("terms link a.csv b.csv", people, 20_000, 1),
    ("terms dedupe all.csv", people, 20_000, 1),
    ("terms dedupe all.csv -o r.html", people, 20_000, 1),
];

/// Caches and sorting may add this much to what the job needs.
const SLACK: f64 = 1.5;

pub fn run(suite: &Suite) -> Result<()> {
    for &(arguments, write, usual, power) in JOBS {
        let run = |size| {
            let folder = tempfile::tempdir()?;
            write(suite, folder.path(), size)?;
            measure(termdist()?.arg("--quiet").args(arguments.split(' ')).current_dir(&folder))
        };
        let (small, large) = (run(usual)?, run(10 * usual)?);
        let allowed = Target::AtMost(SLACK * 10f64.powi(power));
        suite.report(format!("{arguments}, size {}: seconds", 10 * usual), large.seconds);
        suite.report("  megabytes", large.megabytes);
        suite.check("  times the time of a tenth", large.seconds / small.seconds, allowed);
        suite.check("  times the memory", large.megabytes / small.megabytes, allowed);
    }
    Ok(())
}
