//! The Python package beside the crates that it calls, beside rapidfuzz, and on Dask.

use std::io::Write;

use anyhow::{Context, Result};
use fastrand::Rng;
use pstring_core::{Alphabet, Edit, Options, Sequence, Unit};
use serde_json::{Value, json};
use termdist_analysis::link::{LinkOptions, dedupe};
use termdist_analysis::{Buffer, Space, StringSpace, cross, matrix, nearest, unwatched};
use termdist_benches::samples::{order, word};
use termdist_benches::{Suite, Target, json_lines, peer, seconds};
use termdist_core::{Records, read};

const CALLS: [&str; 3] = ["pdist", "cdist", "nearest"];

/// The benchmarks take the least of this many runs, on both sides.
const RUNS: usize = 5;

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    Suite::run(&[("batch", batch), ("small", small), ("sizes", sizes), ("dask", dask)])
}

/// What `python_calls.py` measures for a job.
fn python(job: &Value) -> Result<Value> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(job.to_string().as_bytes())?;
    json_lines(peer("python_calls.py").arg(file.path()))?.pop().context("no figures")
}

fn figure(figures: &Value, name: &str) -> Result<f64> {
    figures[name].as_f64().with_context(|| format!("no figure for {name}"))
}

fn least_seconds(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    (0..RUNS).try_fold(f64::INFINITY, |least, _| {
        let (result, taken) = seconds(&mut work);
        result.map(|()| least.min(taken))
    })
}

fn call(name: &str, space: &dyn Space) -> Result<()> {
    match name {
        "pdist" => drop(matrix(space, &unwatched)?),
        "cdist" => {
            let mut values = Buffer::zeros(space.queries().len() * space.len())?;
            cross(space, space.queries(), &mut values, &unwatched)?;
        }
        _ => nearest(space, 0..space.len(), 5, &unwatched).try_for_each(|found| found.map(drop))?,
    }
    Ok(())
}

/// Both sides start from records and strings in memory, on one thread. `cdist` is of all with all.
fn batch(suite: &Suite) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    for size in [1_000, 10_000] {
        let orders: Vec<Value> = (0..size).map(|number| order(number, rng)).collect();
        let texts: Vec<String> = orders.iter().map(Value::to_string).collect();
        let documents = texts.iter().map(|text| read::json_document(text));
        let documents = documents.collect::<Result<Vec<_>, _>>()?;
        compare(suite, "terms", &["dedupe"], &json!(orders), |_| {
            Ok(dedupe(&documents.iter().collect(), &LinkOptions::default()).map(drop)?)
        })?;
        compare(suite, "terms", &CALLS, &json!(orders), |name| {
            let mut records = Records::new();
            documents.iter().try_for_each(|document| records.push(document))?;
            records.begin_queries();
            documents.iter().filter(|_| name == "cdist").try_for_each(|it| records.push(it))?;
            call(name, &records.prepare(&Default::default())?)
        })?;
    }
    for size in [40, 400] {
        let words: Vec<String> = (0..size).map(|_| word(rng.usize(8..20), 5, rng)).collect();
        compare(suite, "strings", &CALLS, &json!(words), |name| {
            let (mut alphabet, queries) = (Alphabet::new(), if name == "cdist" { size } else { 0 });
            let prepare =
                |word: &String| Sequence::new(&alphabet.encode_text(word, Unit::Graphemes));
            let sequences: Vec<_> = words.iter().chain(&words[..queries]).map(prepare).collect();
            call(name, &StringSpace::new(Edit, sequences, queries, Options::default())?)
        })?;
    }
    Ok(())
}

fn compare(
    suite: &Suite,
    kind: &str,
    calls: &[&str],
    items: &Value,
    ours: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let size = items.as_array().map_or(0, Vec::len);
    for &name in calls {
        let job =
            json!({ "part": "batch", "kind": kind, "call": name, "items": items, "runs": RUNS });
        let (theirs, ours) = (figure(&python(&job)?, "seconds")?, least_seconds(|| ours(name))?);
        suite.report(format!("{kind}.{name} of {size}: seconds"), theirs);
        suite.check("  times the crate's", theirs / ours, Target::AtMost(1.1));
    }
    Ok(())
}

fn small(suite: &Suite) -> Result<()> {
    let figures = python(&json!({ "part": "small" }))?;
    for name in figures.as_object().into_iter().flat_map(|all| all.keys()) {
        suite.report(format!("{name}: microseconds"), 1e6 * figure(&figures, name)?);
    }
    Ok(())
}

/// Every call on a frame: small, of a usual size, and ten times that.
fn sizes(suite: &Suite) -> Result<()> {
    let figures = python(&json!({ "part": "sizes", "seed": suite.seed }))?;
    for name in figures.as_object().into_iter().flat_map(|all| all.keys()) {
        suite.report(format!("{name}: milliseconds"), 1e3 * figure(&figures, name)?);
    }
    Ok(())
}

fn dask(suite: &Suite) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    let words: Vec<String> = (0..200).map(|_| word(100, 12, rng)).collect();
    let figures = python(&json!({ "part": "dask", "items": words }))?;
    let (one, two) = (figure(&figures, "1")?, figure(&figures, "2")?);
    suite.report("MPED matrix of 200 strings of 100 symbols, one worker: seconds", one);
    suite.check("  two workers, times as fast", one / two, Target::AtLeast(1.7));
    Ok(())
}
