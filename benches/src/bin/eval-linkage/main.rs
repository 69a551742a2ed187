//! The quality of `terms link` and `terms dedupe` with their default settings.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::{Context, Result};
use fastrand::Rng;
use termdist_benches::linkage::{Row, Sheet};
use termdist_benches::{Suite, Target, json_lines, peer};

/// Each set, and the F1 that it should reach.
const LINKED: [(&str, f64); 5] = [
    ("fodors-zagats", 0.96),
    ("dblp-acm", 0.97),
    ("abt-buy", 0.93),
    ("amazon-google", 0.68),
    ("imdb-dbpedia", 0.72),
];
const DEDUPLICATED: [(&str, f64); 4] =
    [("fake1000", 0.93), ("febrl3", 0.98), ("cora", 0.82), ("historical-50k", 0.85)];
/// How many random draws each figure on samples is the mean of.
const DRAWS: usize = 5;

fn main() -> Result<()> {
    Suite::run(&[
        ("sets", sets),
        ("others", others),
        ("alone", alone),
        ("rare", rare),
        ("unmatched", unmatched),
        ("overlap", overlap),
        ("tfidf", tfidf),
    ])
}

fn mean(figures: impl Iterator<Item = Result<f64>>) -> Result<f64> {
    let figures = figures.collect::<Result<Vec<_>>>()?;
    Ok(figures.iter().sum::<f64>() / figures.len() as f64)
}

fn shared_things(sheets: &[Sheet]) -> Vec<usize> {
    let right: HashSet<_> = sheets[1].rows.iter().map(|row| row.thing).collect();
    sheets[0].rows.iter().map(|row| row.thing).filter(|thing| right.contains(thing)).collect()
}

fn f1(sheets: &[Sheet]) -> Result<f64> {
    let [left, right] = sheets else { return Ok(sheets[0].f1(&sheets[0].dedupe()?)) };
    let links = left.link(right)?;
    let true_links =
        links.iter().filter(|link| left.rows[link[0]].thing == right.rows[link[1]].thing);
    Ok(2.0 * true_links.count() as f64 / (links.len() + shared_things(sheets).len()) as f64)
}

fn sets(suite: &Suite) -> Result<()> {
    let figures = LINKED.iter().chain(&DEDUPLICATED).map(|&(name, target)| {
        let f1 = f1(&Sheet::read_set(suite, name)?)?;
        suite.check(format!("{name}: F1"), f1, Target::AtLeast(target));
        Ok(f1)
    });
    suite.check("mean F1", mean(figures)?, Target::AtLeast(0.89));
    Ok(())
}

/// Any further sets in the folder, which have no targets.
fn others(suite: &Suite) -> Result<()> {
    let entries = std::fs::read_dir(suite.path("linkage"))?.collect::<Result<Vec<_>, _>>()?;
    let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
    for name in BTreeSet::from_iter(names) {
        if !LINKED.iter().chain(&DEDUPLICATED).any(|known| known.0 == name) {
            suite.report(format!("{name}: F1"), f1(&Sheet::read_set(suite, &name)?)?);
        }
    }
    Ok(())
}

/// The percentage of rows that share a group with a row which is not identical.
fn merged(sheet: &Sheet) -> Result<f64> {
    let mut groups: HashMap<_, HashSet<_>> = HashMap::new();
    for (row, group) in sheet.rows.iter().zip(sheet.dedupe()?) {
        groups.entry(group).or_default().insert(row.cells.join("\t").to_lowercase());
    }
    let merged: usize = groups.values().map(HashSet::len).filter(|&distinct| distinct > 1).sum();
    Ok(100.0 * merged as f64 / sheet.rows.len() as f64)
}

/// Each side of a set of two files holds no known duplicates.
fn alone(suite: &Suite) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    let mut samples: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
    for (name, _) in LINKED {
        for (sheet, side) in Sheet::read_set(suite, name)?.iter().zip(["a", "b"]) {
            suite.check(
                format!("{name}, {side} alone: % of records merged"),
                merged(sheet)?,
                Target::AtMost(2.0),
            );
            for size in [30, 100, 300, 1000].into_iter().filter(|&size| size < sheet.rows.len()) {
                for _ in 0..DRAWS {
                    let sample =
                        sheet.with(rng.choose_multiple(&sheet.rows, size).into_iter().cloned());
                    samples.entry(size).or_default().push(merged(&sample)?);
                }
            }
        }
    }
    for (size, shares) in samples {
        let over = shares.iter().filter(|&&share| share > 2.0).count();
        let what = format!("{} samples of {size} rows", shares.len());
        suite.check(
            format!("{what}: mean % merged"),
            mean(shares.into_iter().map(Ok))?,
            Target::AtMost(2.0),
        );
        suite.report(format!("{what}: those above 2%"), over as f64);
    }
    Ok(())
}

/// One record of each thing, and a second for a few of them.
fn rare(suite: &Suite) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    for percent in [2, 10] {
        let figures = ["fodors-zagats", "dblp-acm", "fake1000", "febrl3", "historical-50k"]
            .into_iter()
            .map(|name| {
                let sheets = Sheet::read_set(suite, name)?;
                let mut rows = Vec::from_iter(sheets.iter().flat_map(|sheet| &sheet.rows));
                let f1 = mean((0..DRAWS).map(|_| {
                    rng.shuffle(&mut rows);
                    rows.sort_by_key(|row| row.thing);
                    let things =
                        Vec::from_iter(rows.chunk_by(|first, second| first.thing == second.thing));
                    let seconds = rng.choose_multiple(
                        things.iter().filter_map(|rows| rows.get(1)),
                        things.len() * percent / 100,
                    );
                    let chosen = things.iter().map(|rows| &rows[0]).chain(seconds);
                    f1(&[sheets[0].with(chosen.map(|&row| row.clone()))])
                }))?;
                suite.report(format!("{name}, {percent}% duplicated: F1"), f1);
                Ok(f1)
            });
        suite.report(format!("{percent}% duplicated: mean F1"), mean(figures)?);
    }
    Ok(())
}

/// The two files with all but `percent` of their matches broken, each by dropping either record.
fn thinned(sheets: &[Sheet], percent: u8, rng: &mut Rng) -> [Sheet; 2] {
    let side = |thing| (rng.u8(..100) >= percent).then(|| (thing, rng.usize(..2)));
    let dropped: HashMap<_, _> = shared_things(sheets).into_iter().filter_map(side).collect();
    [0, 1].map(|side| {
        let is_kept = |row: &&Row| dropped.get(&row.thing) != Some(&side);
        sheets[side].with(sheets[side].rows.iter().filter(is_kept).cloned())
    })
}

fn unmatched(suite: &Suite) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    for (name, _) in LINKED {
        let (sheets, mut most) = (Sheet::read_set(suite, name)?, 0.0f64);
        for _ in 0..DRAWS {
            let [left, right] = thinned(&sheets, 0, rng);
            most = most.max(
                100.0 * left.link(&right)?.len() as f64
                    / left.rows.len().min(right.rows.len()) as f64,
            );
        }
        suite.check(
            format!("{name} without matches: % of the smaller file linked, worst draw"),
            most,
            Target::AtMost(2.0),
        );
    }
    Ok(())
}

fn overlap(suite: &Suite) -> Result<()> {
    let rng = &mut Rng::with_seed(suite.seed);
    for (name, _) in LINKED {
        let sheets = Sheet::read_set(suite, name)?;
        for percent in [15, 50] {
            let f1 = mean((0..DRAWS).map(|_| f1(&thinned(&sheets, percent, rng))))?;
            suite.report(format!("{name} with {percent}% of its matches: F1"), f1);
        }
    }
    Ok(())
}

/// The simplest baseline. It compares all pairs, so the largest set is left out.
fn tfidf(suite: &Suite) -> Result<()> {
    for (name, _) in LINKED.iter().chain(&DEDUPLICATED[..3]) {
        let figures = json_lines(peer("tfidf_linkage.py").arg(suite.path("linkage").join(name)))?;
        let f1 = figures[0]["f1"].as_f64().context("the peer gave no figure")?;
        suite.report(format!("{name}: F1 of TF-IDF at the best threshold"), f1);
    }
    Ok(())
}
