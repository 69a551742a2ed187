//! Finding duplicates that were planted in a bibliography.

use anyhow::Result;
use fastrand::Rng;
use termdist_analysis::{nearest, pairs, unwatched};
use termdist_benches::records::{documents, entries, records};
use termdist_benches::{Suite, Target};
use termdist_core::Value;

const ROUNDS: u64 = 10;
const PLANTED: usize = 40;

pub fn run(suite: &Suite) -> Result<()> {
    let originals = documents(suite, "dblp.xml")?;
    let (mut found, mut scores) = (0, Vec::new());
    for round in 0..ROUNDS {
        let rng = &mut Rng::with_seed(suite.seed + round);
        let sources = rng.choose_multiple(0..originals.len(), PLANTED);
        let copies = sources.iter().map(|&source| spoiled(&originals[source], rng));
        let records = records(originals.iter().chain(&copies.collect::<Result<Vec<_>>>()?))?;
        let collection = records.prepare(&Default::default())?;
        let source_of =
            |record: usize| record.checked_sub(originals.len()).map(|copy| sources[copy]);
        for answer in nearest(&collection, originals.len()..records.len(), 1, &unwatched) {
            let (copy, neighbors) = answer?;
            if source_of(copy) == Some(neighbors[0].item) {
                found += 1;
            } else {
                println!(
                    "missed: {}\nnearest: {}",
                    collection.show(copy),
                    collection.show(neighbors[0].item)
                );
            }
        }
        let mut judged = Vec::new();
        for answer in pairs(&collection, 0..records.len(), f64::INFINITY, &unwatched) {
            let (left, rights) = answer?;
            judged.extend(
                rights.iter().map(|right| (right.distance, source_of(right.item) == Some(left))),
            );
        }
        scores.push(best_f1(judged));
    }
    let share = found as f64 / (ROUNDS as f64 * PLANTED as f64);
    suite.check(
        "planted duplicates whose nearest record is their original",
        share,
        Target::AtLeast(1.0),
    );
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    suite.check(
        format!("F1 of the best --within, mean of {ROUNDS} plantings"),
        mean,
        Target::AtLeast(0.95),
    );
    suite.report("the same, worst planting", scores.into_iter().fold(1.0, f64::min));
    Ok(())
}

/// A copy with a new key, a field missing, the title's punctuation changed, and typos.
fn spoiled(original: &Value<'static>, rng: &mut Rng) -> Result<Value<'static>> {
    let mut copy = original.clone();
    let fields = entries(&mut copy)?;
    let optional =
        (0..fields.len()).filter(|&at| !fields[at].0.starts_with('@') && fields[at].0 != "title");
    if let Some(missing) = rng.choice(optional.collect::<Vec<_>>()) {
        fields.remove(missing);
    }
    for (key, value) in fields {
        let Value::Cell(text) = value else { continue };
        match key.as_ref() {
            "@key" => *text = format!("homepages/{}/{}", rng.u8(..), rng.u32(..)).into(),
            "title" => {
                *text = typo(&typo(&text.replace('.', "").replace('-', " "), rng), rng).into()
            }
            "author" | "booktitle" if rng.bool() => {
                *text = typo(&text.replace(',', ":"), rng).into()
            }
            _ => {}
        }
    }
    Ok(copy)
}

fn typo(text: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let at = rng.usize(..letters.len());
    match rng.u8(..3) {
        0 if letters.len() > 1 => drop(letters.remove(at)),
        1 if at > 0 => letters.swap(at - 1, at),
        _ => letters[at] = rng.lowercase(),
    }
    letters.into_iter().collect()
}

/// The F1 of the best threshold on pairs, each a distance and whether it is a planted one.
fn best_f1(mut pairs: Vec<(f64, bool)>) -> f64 {
    pairs.sort_by(|first, second| first.0.total_cmp(&second.0));
    let (mut kept, mut right, mut best) = (0, 0, 0.0f64);
    for tied in pairs.chunk_by(|first, second| first.0 == second.0) {
        kept += tied.len();
        right += tied.iter().filter(|pair| pair.1).count();
        best = best.max(2.0 * right as f64 / (kept + PLANTED) as f64);
    }
    best
}
