//! Schemas planted in two collections, and patterns planted in a novel.

use anyhow::Result;
use fastrand::Rng;
use pstring_core::{Builtin, Edit, FindOptions, Jaccard, Lcs, Metric, Pairing, Symbol, find, fit};
use termdist_benches::planted::{Recipe, Source, letters, options, random_schema};
use termdist_benches::{Suite, Target};

const TRIALS: usize = 10;

pub fn collections(suite: &Suite) -> Result<()> {
    let english = letters(&suite.read("strings/frankenstein.txt")?);
    let rng = &mut Rng::with_seed(suite.seed);
    for (name, source) in
        [("26 symbols", Source::Uniform(26)), ("English", Source::English(&english))]
    {
        for (metric, pi, count, length) in [
            (Edit, 1, 200, 8),
            (Edit, 1, 10, 200),
            (Edit, 2, 50, 40),
            (Lcs, 1, 50, 40),
            (Jaccard, 1, 200, 12),
        ] {
            let recipe = Recipe { pi, ..Recipe::new(source, length, 0.2) };
            let mut reached = [0, 0];
            for _ in 0..TRIALS {
                let outcome = reaches_planted(metric, &recipe, count, rng)?;
                reached = [0, 1].map(|at| reached[at] + usize::from(outcome[at]));
            }
            for (pairing, reached) in ["by line", "unordered"].into_iter().zip(reached) {
                let what = format!(
                    "% planted or better: {count} x {length}, {name}, {metric}, pi {pi}, {pairing}"
                );
                suite.report(what, 100.0 * reached as f64 / TRIALS as f64);
            }
        }
    }
    Ok(())
}

/// Whether the fit does as well as the planted schema: by line, and with one side shuffled.
fn reaches_planted(
    metric: Builtin,
    recipe: &Recipe,
    count: usize,
    rng: &mut Rng,
) -> Result<[bool; 2]> {
    let schema = random_schema(recipe.source.symbols(), recipe.pi, rng);
    let pairs = (0..count).map(|_| recipe.pair_under(&schema, rng));
    let (left, mut right): (Vec<_>, Vec<_>) = pairs.map(|pair| (pair.left, pair.right)).unzip();
    let planted: f64 = left.iter().zip(&right).map(|(a, b)| metric.cost(a, b, &schema)).sum();
    let reaches = |right: &[Vec<Symbol>], pairing| {
        let found = fit(metric, &left, right, pairing, &options(recipe.pi))?;
        anyhow::Ok(found.total <= planted + 1e-9)
    };
    let by_line = reaches(&right, Pairing::InOrder)?;
    rng.shuffle(&mut right);
    Ok([by_line, reaches(&right, Pairing::Unordered)?])
}

/// Renamed and edited passages, each sought within its true number of errors.
pub fn patterns(suite: &Suite) -> Result<()> {
    let english = letters(&suite.read("strings/frankenstein.txt")?);
    let rng = &mut Rng::with_seed(suite.seed);
    for (length, edits) in [(30, 0.1), (100, 0.1), (100, 0.15), (500, 0.1)] {
        let (mut located, mut complete) = (0, 0);
        for _ in 0..TRIALS {
            let pair = Recipe::new(Source::English(&english), length, edits).pair(rng);
            let options =
                FindOptions { max_errors: pair.planted as usize, ..FindOptions::default() };
            let found = find(Edit, &pair.right, &english, &options)?;
            let middle = &pair.left[length / 4..3 * length / 4];
            let holds_middle = |text: &[Symbol]| text.windows(middle.len()).any(|it| it == middle);
            located += usize::from(found.iter().any(|it| holds_middle(&english[it.span])));
            complete += usize::from(found.complete_up_to == options.max_errors);
        }
        let percent = |count: usize| 100.0 * count as f64 / TRIALS as f64;
        let what = format!("{length} letters, {}% edits", 100.0 * edits);
        suite.check(
            format!("% of passages found: {what}"),
            percent(located),
            Target::AtLeast(100.0),
        );
        suite.report("    % of searches complete", percent(complete));
    }
    Ok(())
}
