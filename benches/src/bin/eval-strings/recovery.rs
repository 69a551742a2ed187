//! How often the default search does as well as the schema that made the pair.

use anyhow::Result;
use fastrand::Rng;
use pstring_core::{Alphabet, Edit, Lcs, distance};
use rayon::prelude::*;
use termdist_benches::planted::{Cut, Recipe, Source, UNSEEN_TEXT, letters, options, sources};
use termdist_benches::{Suite, Target};

/// Lengths and their numbers of pairs. Short strings are the hard ones, so they get the most.
const LENGTHS: [(usize, usize); 3] = [(200, 300), (1000, 30), (5000, 5)];
const LOW_EDITS: [f64; 3] = [0.1, 0.2, 0.3];

pub fn planted(suite: &Suite) -> Result<()> {
    table(suite, "up to 30% edits", &LOW_EDITS, &[Cut::None], 1, Some(99.0))?;
    table(suite, "50% edits", &[0.5], &[Cut::None], 1, Some(95.0))
}

pub fn cut(suite: &Suite) -> Result<()> {
    table(
        suite,
        "a fifth cut, up to 30% edits",
        &LOW_EDITS,
        &[Cut::Start, Cut::Middle],
        1,
        Some(95.0),
    )
}

pub fn blocks(suite: &Suite) -> Result<()> {
    table(suite, "pi 2, up to 30% edits", &LOW_EDITS, &[Cut::None], 2, Some(90.0))?;
    table(
        suite,
        "pi 2, a fifth cut, up to 30% edits",
        &LOW_EDITS,
        &[Cut::Start, Cut::Middle],
        2,
        Some(90.0),
    )?;
    table(suite, "pi 2, 50% edits", &[0.5], &[Cut::None], 2, None)
}

/// Strings that share only a part, and blocks so large that each pair of symbols is seen once.
pub fn overlaps(suite: &Suite) -> Result<()> {
    let (english, rng) = (letters(&suite.read(UNSEEN_TEXT)?), &mut Rng::with_seed(suite.seed));
    let mut check = |what: String, recipes: &[Recipe], pairs, target| {
        let reached = percent_reached(recipes, pairs, rng)?;
        suite.check(format!("% planted or better: {what}"), reached, Target::AtLeast(target));
        anyhow::Ok(())
    };
    for (name, cut) in [("an excerpt of half", Cut::Excerpt), ("an overlap of 3/4", Cut::Shift)] {
        for (edits, target) in [(0.0, 98.0), (0.1, 95.0)] {
            let recipe = Recipe { cut, ..Recipe::new(Source::English(&english), 100, edits) };
            check(
                format!("100 letters, {name}, {}% edits", 100.0 * edits),
                &[recipe],
                500,
                target,
            )?;
        }
    }
    for metric in [Edit, Lcs] {
        for symbols in [26, 60, 100, 200, 300, 500, 1000] {
            let recipe = Recipe { metric, ..Recipe::new(Source::Uniform(symbols), 300, 0.1) };
            let recipes = [Cut::Shift, Cut::Rotation].map(|cut| Recipe { cut, ..recipe });
            check(
                format!("shifted by a quarter, {metric}, {symbols} symbols"),
                &recipes,
                50,
                95.0,
            )?;
        }
    }
    let recipe = Recipe { pi: 3, ..Recipe::new(Source::Uniform(78), 300, 0.2) };
    check("26 blocks of three a side".into(), &[recipe], 200, 80.0)
}

/// English with a word for a symbol: thousands of symbols, most of them rare.
pub fn words(suite: &Suite) -> Result<()> {
    let text = suite.read("strings/frankenstein.txt")?.to_lowercase();
    let words = text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    let words = Alphabet::new().encode(words);
    let mut rng = Rng::with_seed(suite.seed);
    for (length, pairs) in [(100, 100), (2000, 10), (20_000, 3)] {
        let recipes = LOW_EDITS.map(|edits| Recipe::new(Source::English(&words), length, edits));
        let reached = percent_reached(&recipes, pairs, &mut rng)?;
        suite.report(format!("% planted or better: {length} words, up to 30% edits"), reached);
    }
    Ok(())
}

/// Prints the share of all pairs at each length, and that of the worst source.
fn table(
    suite: &Suite,
    what: &str,
    edits: &[f64],
    cuts: &[Cut],
    pi: usize,
    target: Option<f64>,
) -> Result<()> {
    let english = letters(&suite.read("strings/frankenstein.txt")?);
    let mut rng = Rng::with_seed(suite.seed);
    for (length, pairs) in LENGTHS {
        let mut shares = Vec::new();
        for (name, source) in sources(&english) {
            let recipe = |&edits| {
                cuts.iter().map(move |&cut| Recipe {
                    pi,
                    cut,
                    ..Recipe::new(source, length, edits)
                })
            };
            let recipes: Vec<_> = edits.iter().flat_map(recipe).collect();
            let pairs = pairs.div_ceil(cuts.len() * pi * pi);
            shares.push((percent_reached(&recipes, pairs, &mut rng)?, name));
        }
        let mean = shares.iter().map(|it| it.0).sum::<f64>() / shares.len() as f64;
        shares.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (worst, name) = shares[0];
        let all = format!("% planted or better: {what}, length {length}");
        let lines = [(all, mean), (format!("    the worst source ({name})"), worst)];
        for (line, share) in lines.into_iter().take(if worst < 100.0 { 2 } else { 1 }) {
            match target {
                Some(target) => suite.check(line, share, Target::AtLeast(target)),
                None => suite.report(line, share),
            }
        }
    }
    Ok(())
}

fn percent_reached(recipes: &[Recipe], pairs_each: usize, rng: &mut Rng) -> Result<f64> {
    let repeated = recipes.iter().cycle().take(recipes.len() * pairs_each);
    let pairs: Vec<_> = repeated.map(|recipe| (recipe.pair(rng), recipe)).collect();
    let reached = pairs.par_iter().map(|(pair, recipe)| {
        let found = distance(recipe.metric, &pair.left, &pair.right, &options(recipe.pi))?;
        Ok(usize::from(found.distance <= pair.planted))
    });
    Ok(100.0 * reached.sum::<Result<usize>>()? as f64 / pairs.len() as f64)
}
