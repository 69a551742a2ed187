//! The speed of record distances, beside tree edit distance and SciPy.

mod growth;
mod large;
mod matrix;
mod mutants;
mod search;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use termdist_benches::Suite;
use termdist_benches::records::{documents, take_labels};
use termdist_core::Value;

fn main() -> Result<()> {
    // The parts that measure the command's memory come first, while this process is small.
    Suite::run(&[
        ("large", large::run),
        ("growth", growth::run),
        ("load", search::command),
        ("matrix", matrix::beside_peers),
    ])
}

fn unlabelled(suite: &Suite, file: &str, label: &str) -> Result<Vec<Value<'static>>> {
    let mut documents = documents(suite, file)?;
    take_labels(&mut documents, label);
    Ok(documents)
}

/// Writes documents whose text is plain as JSON Lines, and returns the file's size in megabytes.
fn write_lines<'a>(path: &Path, documents: impl Iterator<Item = Value<'a>>) -> Result<f64> {
    let mut file = BufWriter::new(File::create(path)?);
    for document in documents {
        writeln!(file, "{}", document.to_text())?;
    }
    Ok(file.into_inner()?.metadata()?.len() as f64 / 1e6)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work))
}
