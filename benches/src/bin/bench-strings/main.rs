//! The speed of the search on one thread, in plain Levenshtein calls of rapidfuzz on the same pair.

mod collections;
mod evolution;

use anyhow::{Result, ensure};
use fastrand::Rng;
use pstring_core::{Edit, Options, Symbol, compare};
use termdist_benches::planted::{Cut, Recipe, Source, letters, options, rapidfuzz_call, sources};
use termdist_benches::{Suite, Target, seconds, seconds_per_call};

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    Suite::run(&[
        ("related", related),
        ("others", others),
        ("exact", exact),
        ("shortlist", collections::shortlist),
        ("plain", collections::plain),
        ("find", collections::plain_find),
        ("evolution", against_evolution),
    ])
}

fn english(suite: &Suite) -> Result<Vec<Symbol>> {
    Ok(letters(&suite.read("strings/frankenstein.txt")?))
}

/// The seconds of a comparison with its alignment: the less of two runs, since noise only adds.
fn search_seconds(left: &[Symbol], right: &[Symbol], options: &Options) -> Result<f64> {
    let (found, first) = seconds(|| compare(Edit, left, right, options));
    ensure!(found?.optimal || !options.exact, "an exact search ended without a proof");
    Ok(first.min(seconds(|| compare(Edit, left, right, options)).1))
}

/// The calls that each pair takes. All must be about as long as the first.
fn calls(pairs: &[[Vec<Symbol>; 2]], options: &Options) -> Result<Vec<f64>> {
    let call = seconds_per_call(rapidfuzz_call(&pairs[0][0], &pairs[0][1]));
    pairs.iter().map(|[left, right]| Ok(search_seconds(left, right, options)? / call)).collect()
}

fn planted_pairs(recipe: &Recipe, count: usize, rng: &mut Rng) -> Vec<[Vec<Symbol>; 2]> {
    (0..count).map(|_| recipe.pair(rng)).map(|pair| [pair.left, pair.right]).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}

fn related(suite: &Suite) -> Result<()> {
    let (english, mut rng) = (english(suite)?, Rng::with_seed(suite.seed));
    for (length, count) in [(200, 25), (1000, 6), (5000, 2)] {
        let mut all = Vec::new();
        for (_, source) in sources(&english) {
            for (edits, cut) in [
                (0.1, Cut::None),
                (0.2, Cut::None),
                (0.3, Cut::None),
                (0.3, Cut::Start),
                (0.3, Cut::Middle),
            ] {
                let recipe = Recipe { cut, ..Recipe::new(source, length, edits) };
                all.extend(calls(&planted_pairs(&recipe, count, &mut rng), &options(1))?);
            }
        }
        all.sort_by(f64::total_cmp);
        let target = Target::AtMost(300.0);
        suite.check(format!("calls, up to 30% edits, length {length}: mean"), mean(&all), target);
        suite.check("    99th percentile", all[all.len() * 99 / 100], target);
        suite.report("    slowest pair", largest(&all));
    }
    Ok(())
}

fn others(suite: &Suite) -> Result<()> {
    let (english, mut rng) = (english(suite)?, Rng::with_seed(suite.seed));
    for (length, count) in [(20, 10), (60, 10), (200, 5), (1000, 1), (5000, 1)] {
        for pi in [1, 2] {
            let mut all = Vec::new();
            for (_, source) in sources(&english).into_iter().skip(if length > 1000 { 3 } else { 0 })
            {
                let recipe = Recipe { pi, ..Recipe::new(source, length, 0.5) };
                let mut pairs: Vec<_> = (0..count).map(|_| recipe.unrelated(&mut rng)).collect();
                pairs.extend(planted_pairs(&recipe, count, &mut rng));
                all.extend(calls(&pairs, &options(pi))?);
            }
            let what = format!("calls, unrelated or 50% edits, length {length}, pi {pi}: slowest");
            suite.check(what, largest(&all), Target::AtMost(3000.0));
        }
    }
    Ok(())
}

fn exact(suite: &Suite) -> Result<()> {
    let (english, mut rng) = (english(suite)?, Rng::with_seed(suite.seed));
    let exact = Options { exact: true, ..options(1) };
    let pairs = planted_pairs(&Recipe::new(Source::English(&english), 1000, 0.2), 20, &mut rng);
    let what = "calls to prove English, length 1,000, 20% edits: slowest of 20";
    suite.check(what, largest(&calls(&pairs, &exact)?), Target::AtMost(30_000.0));
    let pairs = [(); 3].map(|()| Recipe::new(Source::Uniform(9), 500, 0.0).unrelated(&mut rng));
    let what = "calls to prove unrelated, 9 symbols, length 500: slowest of 3";
    suite.check(what, largest(&calls(&pairs, &exact)?), Target::AtMost(100_000.0));
    Ok(())
}

fn against_evolution(suite: &Suite) -> Result<()> {
    let mut rng = Rng::with_seed(suite.seed);
    for (symbols, pi, edits) in
        [(8, 1, Some(0.3)), (26, 1, Some(0.3)), (26, 2, Some(0.3)), (26, 1, None)]
    {
        let recipe =
            Recipe { pi, ..Recipe::new(Source::Uniform(symbols), 200, edits.unwrap_or(0.0)) };
        let ([left, right], kind) = match edits {
            Some(_) => (planted_pairs(&recipe, 1, &mut rng).remove(0), "30% edits"),
            None => (recipe.unrelated(&mut rng), "unrelated"),
        };
        let (theirs, their_seconds) =
            seconds(|| evolution::search(&left, &right, symbols, pi, &mut rng));
        let ratio = their_seconds / search_seconds(&left, &right, &options(pi))?;
        let what =
            format!("times as fast as the evolution strategy: {symbols} symbols, pi {pi}, {kind}");
        suite.report(what, ratio.round());
        suite.report("    our distance", compare(Edit, &left, &right, &options(pi))?.distance);
        suite.report("    its distance", theirs as f64);
    }
    Ok(())
}
