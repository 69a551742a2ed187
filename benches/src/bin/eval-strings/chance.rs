//! How often unrelated strings pass for related, and related ones are recognised.

use anyhow::Result;
use fastrand::Rng;
use pstring_core::{DEFAULT_SHUFFLES, Edit, Options, Symbol, significance};
use rayon::prelude::*;
use termdist_benches::planted::{Recipe, Source, letters};
use termdist_benches::{Suite, Target};

const LENGTH: usize = 200;
const UNRELATED_PAIRS: usize = 200;
const RELATED_PAIRS: usize = 30;

type Draw<'a> = &'a dyn Fn(&mut Rng) -> Vec<Symbol>;

pub fn p_values(suite: &Suite) -> Result<()> {
    let text = suite.read("strings/frankenstein.txt")?;
    let english = letters(&text);
    let words: Vec<_> = text.split_whitespace().collect();
    let prose: Vec<Symbol> = words.join(" ").chars().map(Symbol::from).collect();
    let rng = &mut Rng::with_seed(suite.seed);
    let sources: [(&str, Draw); 4] = [
        ("English letters", &|rng| Source::English(&english).draw(LENGTH, rng)),
        ("English with spaces", &|rng| Source::English(&prose).draw(LENGTH, rng)),
        ("long runs", &|rng| runs(rng, |rng, _| rng.u32(..8))),
        ("a slow walk", &|rng| runs(rng, |rng, level| (level + rng.u32(..2) * 2 + 11) % 12)),
    ];
    for (name, draw) in sources {
        let pairs: Vec<_> = (0..UNRELATED_PAIRS).map(|_| [draw(rng), draw(rng)]).collect();
        let what = format!("% with p <= 0.05: unrelated, {name}");
        suite.check(what, percent_significant(&pairs)?, Target::AtMost(7.0));
    }
    let recipe = Recipe::new(Source::English(&english), LENGTH, 0.5);
    let pairs: Vec<_> =
        (0..RELATED_PAIRS).map(|_| recipe.pair(rng)).map(|it| [it.left, it.right]).collect();
    let what = "% with p <= 0.05: related, English letters, 50% edits";
    suite.check(what, percent_significant(&pairs)?, Target::AtLeast(95.0));
    let with_runs = |_| {
        let string = runs(rng, |rng, _| rng.u32(..8));
        let pair = Recipe::new(Source::English(&string), LENGTH, 0.1).pair(rng);
        [pair.left, pair.right]
    };
    let pairs: Vec<_> = (0..RELATED_PAIRS).map(with_runs).collect();
    let what = "% with p <= 0.05: related, long runs, 10% edits";
    suite.check(what, percent_significant(&pairs)?, Target::AtLeast(95.0));
    Ok(())
}

/// Runs of 1 to 15 symbols, where `next` picks each run's symbol from the last one's.
fn runs(rng: &mut Rng, next: impl Fn(&mut Rng, Symbol) -> Symbol) -> Vec<Symbol> {
    let (mut string, mut symbol) = (Vec::new(), 0);
    while string.len() < LENGTH {
        symbol = next(rng, symbol);
        string.resize(LENGTH.min(string.len() + rng.usize(1..16)), symbol);
    }
    string
}

fn percent_significant(pairs: &[[Vec<Symbol>; 2]]) -> Result<f64> {
    let is_significant = |pair: &[Vec<Symbol>; 2]| {
        let found = significance(Edit, &pair[0], &pair[1], DEFAULT_SHUFFLES, &Options::default())?;
        anyhow::Ok(usize::from(found.p_value <= 0.05))
    };
    let count: usize = pairs.par_iter().map(is_significant).sum::<Result<_>>()?;
    Ok(100.0 * count as f64 / pairs.len() as f64)
}
