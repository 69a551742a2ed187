//! Whether disguised copies that are planted in real source trees head the summary.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use pstring_core::clones::{CloneOptions, Source, summarize};
use termdist_analysis::read_sources;
use termdist_benches::trees::tree;
use termdist_benches::{Suite, Target, json_lines, peer};
use termdist_io::Input;

/// Each language and its extension. The constants were chosen on the first four.
const LANGUAGES: [(&str, &str); 8] = [
    ("python", "py"),
    ("rust", "rs"),
    ("javascript", "js"),
    ("c", "c"),
    ("java", "java"),
    ("go", "go"),
    ("ruby", "rb"),
    ("php", "php"),
];
const FILES: usize = 200;
const COPIES: usize = 20;
const SAMPLES: u64 = 5;
/// The length of the baseline's n-grams.
const GRAM: usize = 8;

/// Two indices of sources, the lesser first.
type Pair = (usize, usize);

fn main() -> Result<()> {
    Suite::run(&[("planted", planted)])
}

fn planted(suite: &Suite) -> Result<()> {
    for (language, extension) in LANGUAGES {
        let Some(tree) = tree(suite, language) else { continue };
        let (mut ours, mut baseline, mut closest, mut shares, mut unrelated) = (0, 0, 0, 0.0, 0);
        for seed in suite.seed..suite.seed + SAMPLES {
            let (sources, copies) = sample(&tree, extension, seed)?;
            let summary = summarize(&sources, &CloneOptions::default())?.pairs;
            let ranking: Vec<Pair> = summary.iter().map(|pair| (pair.left, pair.right)).collect();
            let heading = |ranking: &[Pair]| {
                ranking.iter().take(COPIES).filter(|pair| copies.contains(pair)).count()
            };
            ours += heading(&ranking);
            baseline += heading(&by_shared_grams(&sources));
            let is_closest = |(a, b): &&Pair| {
                let holds = |pair: &&Pair| [a, b].iter().any(|it| [pair.0, pair.1].contains(it));
                ranking.iter().find(holds) == Some(&(*a, *b))
            };
            closest += copies.iter().filter(is_closest).count();
            for pair in &summary {
                match copies.contains(&(pair.left, pair.right)) {
                    true => shares += pair.share,
                    false => unrelated += usize::from(pair.share >= 0.5),
                }
            }
        }
        let planted = (SAMPLES as usize * COPIES) as f64;
        let what = format!("{language}: planted copies in the first {COPIES} rows");
        suite.check(what, ours as f64 / planted, Target::AtLeast(0.95));
        suite.report(format!("  by Jaccard on {GRAM}-grams"), baseline as f64 / planted);
        suite.report("  above every other row of their two files", closest as f64 / planted);
        suite.report("  their mean share", shares / planted);
        suite.report("  other pairs with a share of 0.5 or more, in all samples", unrelated as f64);
    }
    Ok(())
}

/// Some files of a tree, and which of them are planted pairs.
fn sample(tree: &Path, extension: &str, seed: u64) -> Result<(Vec<Source>, HashSet<Pair>)> {
    let folder = tempfile::tempdir()?;
    let mut plant = peer("plant_copies.py");
    plant.arg(tree).arg(extension).arg(folder.path());
    let names =
        json_lines(plant.args([FILES as u64, COPIES as u64, seed].map(|it| it.to_string())))?;
    let sources = read_sources(&[folder.path()], None, &Input::new())?;
    let index = |name: &serde_json::Value| {
        sources.iter().position(|source| {
            Some(true) == name.as_str().map(|name| Path::new(source.name()).ends_with(name))
        })
    };
    let pair = |names: &serde_json::Value| {
        let (a, b) =
            index(&names[0]).zip(index(&names[1])).context("a planted file was not read")?;
        Ok((a.min(b), a.max(b)))
    };
    let copies = names.iter().map(pair).collect::<Result<_>>()?;
    Ok((sources, copies))
}

/// The baseline: pairs by the Jaccard index of their n-grams of tokens, with all names alike.
fn by_shared_grams(sources: &[Source]) -> Vec<Pair> {
    let grams = |source: &Source| {
        let tokens = source.tokens(0..source.len());
        let words: Vec<_> =
            tokens.map(|it| if it.kind.is_constant() { it.text } else { "x" }).collect();
        words.windows(GRAM).map(|gram| gram.join(" ")).collect()
    };
    let sets: Vec<HashSet<String>> = sources.iter().map(grams).collect();
    let jaccard = |(a, b): Pair| {
        let shared = sets[a].intersection(&sets[b]).count();
        (shared as f64 / (sets[a].len() + sets[b].len() - shared).max(1) as f64, (a, b))
    };
    let pairs = (0..sets.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut scored: Vec<_> = pairs.map(jaccard).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, pair)| pair).collect()
}
