//! Whole collections and long texts, beside rapidfuzz and edlib.

use std::fs;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use pstring_core::{Edit, FindOptions, Lcs, Options, Rules, Sequence, Symbol, find};
use serde_json::{Value, json};
use termdist_analysis::{Buffer, Space, StringSpace, cross, nearest, pairs, unwatched};
use termdist_benches::planted::{
    Source, UNSEEN_TEXT, letters, options, passages_with_copies, rapidfuzz_call,
};
use termdist_benches::{Suite, Target, json_lines, peer, seconds, seconds_per_call};

pub fn shortlist(suite: &Suite) -> Result<()> {
    let (english, rng) = (letters(&suite.read(UNSEEN_TEXT)?), &mut Rng::with_seed(suite.seed));
    for (pi, target) in [(1, 10.0), (2, 50.0)] {
        let mut strings = passages_with_copies(&english, pi, rng);
        let call = seconds_per_call(rapidfuzz_call(&strings[0], &strings[2]));
        rng.shuffle(&mut strings);
        let space =
            StringSpace::new(Edit, strings.iter().map(Sequence::new).collect(), 0, options(pi))?;
        let (all, len) = (0..space.len(), space.len() as f64);
        let calls = |taken: f64| taken / call / (len * (len - 1.0) / 2.0);
        let (found, taken) = seconds(|| {
            pairs(&space, all.clone(), 0.35, &unwatched).try_for_each(|it| it.map(drop))
        });
        found?;
        suite.check(
            format!("calls a pair: pairs within 0.35, pi {pi}"),
            calls(taken),
            Target::AtMost(target),
        );
        let (found, taken) =
            seconds(|| nearest(&space, all.clone(), 1, &unwatched).try_for_each(|it| it.map(drop)));
        found?;
        suite.check("    the nearest of each", calls(taken), Target::AtMost(50.0));
        let taken = seconds(|| (2..22).map(|other| space.distance(0, other)).sum::<f64>()).1;
        suite.report("    a search of every pair, from 20 of them", (taken / 20.0 / call).round());
    }
    Ok(())
}

/// The normalised distances from each query to each string, with our preparation included.
pub fn plain(suite: &Suite) -> Result<()> {
    let (english, rng) = (letters(&suite.read(UNSEEN_TEXT)?), &mut Rng::with_seed(suite.seed));
    for (length, count) in
        [(10, 3000), (20, 3000), (50, 2000), (100, 800), (300, 300), (1000, 100), (5000, 24)]
    {
        let draw = |_| Source::English(&english).draw(length - rng.usize(..length / 5), rng);
        let strings: Vec<_> = (0..2 * count).map(draw).collect();
        let texts: Vec<_> = strings.iter().map(|string| text(string)).collect();
        let theirs = ask_peer(&json!({"strings": texts[..count], "queries": texts[count..]}))?;
        // The queries in another alphabet, and the schema that undoes that.
        let renamed = strings.iter().enumerate().map(|(index, string)| {
            Vec::from_iter(string.iter().map(|it| if index < count { *it } else { 51 - it }))
        });
        let schema =
            (0..26).fold(Rules::new(0, 0), |rules, letter| rules.know(51 - letter, letter));
        let (renamed, equality) = (Vec::from_iter(renamed), Rules::new(0, 0).with_identity(true));
        for (name, metric, strings, rules) in [
            ("edit", Edit, &strings, &equality),
            ("lcs", Lcs, &strings, &equality),
            ("edit under a schema", Edit, &renamed, &schema),
        ] {
            let ours = || -> Result<_> {
                let sequences = strings.iter().map(Sequence::new).collect();
                let options = Options::default().with_rules(rules.clone());
                let space = StringSpace::new(metric, sequences, count, options)?;
                let mut values = Buffer::zeros(count * count)?;
                cross(&space, space.queries(), &mut values, &unwatched)?;
                Ok(values)
            };
            let (values, taken) = best_of_three(ours)?;
            let [their_seconds, their_mean] = figures(&theirs[metric.name()])?;
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            ensure!((mean - their_mean).abs() < 1e-9, "rapidfuzz has other distances");
            let what = format!("times as fast as rapidfuzz's cdist: {name}, length {length}");
            suite.check(what, their_seconds / taken, Target::AtLeast(1.0));
            suite.report("    nanoseconds a pair", 1e9 * taken / values.len() as f64);
        }
    }
    Ok(())
}

pub fn plain_find(suite: &Suite) -> Result<()> {
    let (english, rng) = (letters(&suite.read(UNSEEN_TEXT)?), &mut Rng::with_seed(suite.seed));
    for (length, max_errors) in [(30, 3), (100, 10), (300, 30), (1000, 100)] {
        let mut pattern = Source::English(&english).draw(length, rng);
        (0..max_errors).for_each(|_| pattern[rng.usize(..length)] = rng.u32(..26));
        let job = json!({"pattern": text(&pattern), "text": text(&english), "errors": max_errors});
        let [their_seconds, their_distance] = figures(&ask_peer(&job)?["find"])?;
        let rules = Rules::new(0, 0).with_identity(true);
        let options = FindOptions::default().with_rules(rules).with_max_errors(max_errors);
        let (found, taken) = best_of_three(|| Ok(find(Edit, &pattern, &english, &options)?))?;
        let least = found.iter().map(|occurrence| occurrence.distance).min();
        ensure!(least == Some(their_distance as usize), "edlib has another distance");
        let what = format!("times as fast as edlib: {length} letters within {max_errors} errors");
        suite.check(what, their_seconds / taken, Target::AtLeast(1.0));
        suite.report("    milliseconds", 1e3 * taken);
    }
    Ok(())
}

fn text(letters: &[Symbol]) -> String {
    letters.iter().map(|letter| char::from(b'a' + *letter as u8)).collect()
}

/// As the peer's script times its calls.
fn best_of_three<T>(work: impl Fn() -> Result<T>) -> Result<(T, f64)> {
    let (result, first) = seconds(&work);
    Ok((result?, first.min(seconds(&work).1).min(seconds(&work).1)))
}

fn ask_peer(job: &Value) -> Result<Value> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, job.to_string())?;
    json_lines(peer("strings.py").arg(file.path()))?.pop().context("the peer printed nothing")
}

/// The peer's seconds, and the value that shows that it did the same work.
fn figures(answer: &Value) -> Result<[f64; 2]> {
    Ok(serde_json::from_value(answer.clone())?)
}
