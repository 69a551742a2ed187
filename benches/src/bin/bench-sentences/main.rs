//! The time and memory of `termdist align`, through the command.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use termdist_benches::Target::{AtLeast, AtMost};
use termdist_benches::sentences::{APERTIUM, Corpus, Parallel};
use termdist_benches::{Suite, Usage, measure, peer, termdist};
use termdist_bitext::Accuracy;

fn main() -> Result<()> {
    Suite::run(&[("books", books), ("scale", scale), ("minilm", beside_minilm)])
}

/// Writes both texts of a corpus into a folder.
fn write(corpus: &Corpus, folder: &Path) -> Result<[PathBuf; 2]> {
    let paths = ["source.txt", "target.txt"].map(|name| folder.join(name));
    fs::write(&paths[0], corpus.source.join("\n"))?;
    fs::write(&paths[1], corpus.target.join("\n"))?;
    Ok(paths)
}

/// The cheapest of three runs on one thread, and the pairs that it finds.
fn align(
    texts: &[PathBuf; 2],
    dictionary: Option<PathBuf>,
) -> Result<(Usage, Vec<(usize, usize)>)> {
    let result = texts[0].with_file_name("pairs.tsv");
    let mut command = termdist()?;
    command.args(["align", "--quiet", "--threads", "1", "-o"]).arg(&result).args(texts);
    command.args(dictionary.iter().flat_map(|path| [Path::new("--dict"), path]));
    let runs = (0..3).map(|_| measure(&mut command)).collect::<Result<Vec<_>>>()?;
    let usage = runs.into_iter().min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    Ok((usage.context("no run")?, read_pairs(&result)?))
}

/// The first two columns of a table, as indices.
fn read_pairs(path: &Path) -> Result<Vec<(usize, usize)>> {
    let pair = |row: &str| {
        let mut lines =
            row.split('\t').map_while(|field| field.parse::<usize>().ok()?.checked_sub(1));
        lines.next().zip(lines.next())
    };
    Ok(fs::read_to_string(path)?.lines().filter_map(pair).collect())
}

/// A novel, and the Bible beside its first quarter, to show that time is linear.
fn books(suite: &Suite) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let run = |name: &str, file: &str, parts: usize| -> Result<Usage> {
        let read = |side: &str| -> Result<Vec<String>> {
            let text = suite.read(&format!("documents/{name}/{side}/{file}"))?;
            Ok(text.lines().take(text.lines().count() / parts).map(String::from).collect())
        };
        let corpus = Corpus { source: read("source")?, target: read("target")?, gold: Vec::new() };
        let (usage, _) = align(&write(&corpus, folder.path())?, None)?;
        suite.report(
            format!("{name}, {} sentences: CPU seconds", corpus.source.len()),
            usage.cpu_seconds,
        );
        Ok(usage)
    };
    run("1984hu", "1984hu.txt", 1)?;
    let (quarter, all) = (run("bible", "006.txt", 4)?, run("bible", "006.txt", 1)?);
    suite.check("  megabytes", all.megabytes, AtMost(500.0));
    suite.check(
        "  times the time of a quarter",
        all.cpu_seconds / quarter.cpu_seconds,
        AtMost(5.0),
    );
    Ok(())
}

fn scale(suite: &Suite) -> Result<()> {
    let (parallel, folder) = (Parallel::read(suite, "tatoeba-enes", "es")?, tempfile::tempdir()?);
    let run = |size: usize| -> Result<Usage> {
        let corpus = parallel.draw(size, size, 0, &mut Rng::with_seed(suite.seed));
        let (usage, pairs) = align(&write(&corpus, folder.path())?, None)?;
        // Sentences repeat, so a pair is right if its two texts are a pair anywhere in the files.
        let true_pairs: std::collections::HashSet<_> =
            parallel.0.iter().map(|[a, b]| (a, b)).collect();
        let right = pairs
            .iter()
            .filter(|&&(s, t)| true_pairs.contains(&(&corpus.source[s], &corpus.target[t])));
        let accuracy = Accuracy { found: pairs.len(), gold: size, right: right.count() };
        suite.report(format!("tatoeba, {size} a side: CPU seconds"), usage.cpu_seconds);
        suite.check("  precision", accuracy.precision(), AtLeast(0.95));
        suite.check("  recall", accuracy.recall(), AtLeast(0.7));
        Ok(usage)
    };
    let (tenth, all) = (run(parallel.0.len() / 10)?, run(parallel.0.len())?);
    suite.check("all of it: megabytes", all.megabytes, AtMost(1000.0));
    suite.check(
        "all of it: times the time of a tenth",
        all.cpu_seconds / tenth.cpu_seconds,
        AtMost(15.0),
    );
    Ok(())
}

fn beside_minilm(suite: &Suite) -> Result<()> {
    let parallel = Parallel::read(suite, "europarl", "it")?.unique();
    let (corpus, folder) =
        (parallel.table_2("C1", 2000, &mut Rng::with_seed(suite.seed)), tempfile::tempdir()?);
    let texts = write(&corpus, folder.path())?;
    let report = |name: &str, usage: &Usage, pairs: Vec<(usize, usize)>| {
        suite.report(format!("{name}, europarl C1: CPU seconds"), usage.cpu_seconds);
        suite.report("  megabytes", usage.megabytes);
        suite.report("  F1", Accuracy::new(pairs, corpus.gold.iter().copied()).f1());
    };
    let (ours, pairs) = align(&texts, Some(suite.path(APERTIUM)))?;
    report("termdist with Apertium", &ours, pairs);
    let result = folder.path().join("minilm.tsv");
    let theirs = measure(peer("minilm_align.py").args(&texts).arg(&result))?;
    report("MiniLM", &theirs, read_pairs(&result)?);
    suite.check("times less CPU than MiniLM", theirs.cpu_seconds / ours.cpu_seconds, AtLeast(50.0));
    Ok(())
}
