//! The experiments of the string paper's sections IV-C and IV-D.

use anyhow::Result;
use pstring_core::{Edit, Jaccard, Lcs, Metric, Rules, Sequence, Symbol, distance};
use termdist_benches::sentences::{Parallel, TABLE_2};
use termdist_benches::{Suite, Target};
use termdist_bitext::paper::Lemmatized;
use termdist_bitext::{Method, Options};

use crate::{Outcome, rng, with_apertium};

/// The paper's s1, s2 and s3 on C1 to C8.
pub fn settings(suite: &Suite) -> Result<()> {
    let parallel = Parallel::read(suite, "europarl", "it")?.unique();
    for (pi, printed) in ["0.70 to 0.72", "s1 and 0.02 to 0.05", "up to 0.78"].iter().enumerate() {
        let options = Options { method: Method::Paper { pi }, ..with_apertium(suite)? };
        let (rng, mut sum) = (&mut rng(suite), 0.0);
        for (name, ..) in TABLE_2 {
            let f1 = Outcome::of([parallel.table_2(name, 2000, rng)], &options)?.all.f1();
            let what = format!("s{} (pi {pi}), {name}: F1", pi + 1);
            if name == "C4" && options.method == Method::PAPER {
                suite.check(what, f1, Target::AtLeast(0.7));
            } else {
                suite.report(what, f1);
            }
            sum += f1;
        }
        suite.report(format!("s{}: mean F1 (the paper: {printed})", pi + 1), sum / 8.0);
    }
    Ok(())
}

/// How often each metric puts a sentence nearest to its translation, among those of a sample.
pub fn metrics(suite: &Suite) -> Result<()> {
    let corpus =
        Parallel::read(suite, "europarl", "it")?.unique().table_2("C4", 2000, &mut rng(suite));
    let [source, target] = [&corpus.source, &corpus.target]
        .map(|text| text.iter().map(String::as_str).collect::<Vec<_>>());
    let texts = Lemmatized::new(&source, &target, &with_apertium(suite)?.dictionaries);
    let matches = texts.solve(2, &|_, _| true)?.matches;
    let [sources, targets] = &texts.sentences;
    let pairs: Vec<[&[Symbol]; 2]> =
        corpus.gold.iter().map(|&(s, t)| [&*sources[s], &*targets[t]]).collect();

    for metric in [Jaccard, Lcs, Edit] {
        let shared = |a: &[Symbol], b: &[Symbol]| {
            Ok(metric.cost(a, b, &matches) / metric.scale(a.len(), b.len()))
        };
        let own = |a: &[Symbol], b: &[Symbol]| {
            let known = texts.known.iter().filter(|(x, y)| a.contains(x) && b.contains(y));
            let rules = known.fold(Rules::new(1, 1), |rules, &(x, y)| rules.know(x, y));
            let options = pstring_core::Options { rules, effort: 0.1, ..Default::default() };
            Ok(distance(metric, &Sequence::new(a), &Sequence::new(b), &options)?.normalized)
        };
        suite.report(
            format!("{metric}, the matches of s3: nearest of 1,000 is right"),
            nearest(&pairs, shared)?,
        );
        suite.report(
            format!("{metric}, the matches of s3: nearest of 40 is right"),
            nearest(&pairs[..40], shared)?,
        );
        suite.report(
            format!("{metric}, a schema for each pair: nearest of 40 is right"),
            nearest(&pairs[..40], own)?,
        );
    }
    Ok(())
}

/// The share of sources whose nearest target is their own. A tie counts in part.
fn nearest(
    pairs: &[[&[Symbol]; 2]],
    distance: impl Fn(&[Symbol], &[Symbol]) -> Result<f64>,
) -> Result<f64> {
    let mut right = 0.0;
    for (own, [source, _]) in pairs.iter().enumerate() {
        let row =
            pairs.iter().map(|[_, target]| distance(source, target)).collect::<Result<Vec<_>>>()?;
        if row.iter().all(|other| *other >= row[own]) {
            right += 1.0 / row.iter().filter(|other| **other == row[own]).count() as f64;
        }
    }
    Ok(right / pairs.len() as f64)
}
