//! How well the nearest records tell a record's class.

use anyhow::Result;
use fastrand::Rng;
use termdist_analysis::{Fixed, cross_validate, from_fn, tune_records, unwatched};
use termdist_benches::records::{documents, entries, records, take_labels};
use termdist_benches::{Suite, Target};
use termdist_core::Value;

/// The accuracy in percent of each record's nearest other record, under the default settings.
fn default_accuracy(documents: &[Value], labels: &[Option<usize>]) -> Result<f64> {
    let records = records(documents)?;
    let collection = records.prepare(&Default::default())?;
    Ok(100.0 * cross_validate(&collection, labels, 1, &unwatched)?.accuracy())
}

fn hamming_accuracy(rows: &[Value], labels: &[Option<usize>]) -> Result<f64> {
    let hamming = from_fn(rows.len(), |left, right| match (&rows[left], &rows[right]) {
        (Value::Object(left), Value::Object(right)) => {
            left.iter().zip(right).filter(|(left, right)| left.1 != right.1).count() as f64
        }
        _ => f64::NAN,
    });
    Ok(100.0 * cross_validate(&hamming, labels, 1, &unwatched)?.accuracy())
}

pub fn tuned(suite: &Suite) -> Result<()> {
    for (file, label) in
        [("sponges.jsonl", "order"), ("soybean.csv", "class"), ("mutagenesis.json", "mutagenic")]
    {
        let mut documents = documents(suite, file)?;
        let labels = take_labels(&mut documents, label);
        let target = match file {
            "sponges.jsonl" => Some(87.0),
            "soybean.csv" => Some(hamming_accuracy(&documents, &labels)?),
            _ => {
                for molecule in &mut documents {
                    entries(molecule)?.retain(|(key, _)| key == "atoms");
                }
                None
            }
        };
        suite
            .report(format!("{file}: default settings, %"), default_accuracy(&documents, &labels)?);
        let tuning = tune_records(
            &records(&documents)?,
            &Default::default(),
            Fixed::default(),
            &labels,
            &unwatched,
        )?;
        let (choice, accuracy) = (tuning.choice, 100.0 * tuning.validation.accuracy());
        let lists = choice.lists.map_or("", |lists| lists.name());
        let normalize = if choice.normalize { ", normalised" } else { "" };
        let what = format!(
            "{file}: tuned (decay {}, {lists}{normalize}, k {}), %",
            choice.decay, tuning.k
        );
        match target {
            Some(target) => suite.check(what, accuracy, Target::AtLeast(target)),
            None => suite.report(what, accuracy),
        }
    }
    Ok(())
}

/// The fields have keys that give nothing away, so their kinds are inferred from the values.
pub fn with_ids(suite: &Suite) -> Result<()> {
    let mut sponges = documents(suite, "sponges.jsonl")?;
    let labels = take_labels(&mut sponges, "order");
    let clean = default_accuracy(&sponges, &labels)?;
    for as_numbers in [false, true] {
        let (mut noisy, rng) = (sponges.clone(), &mut Rng::with_seed(suite.seed));
        for (row, sponge) in noisy.iter_mut().enumerate() {
            let text = |text: String| Value::Text(text.into());
            let number = |number: u64| Value::Number(number.to_string().into());
            let (day, hour, minute) = (rng.u8(1..29), rng.u8(..24), rng.u8(..60));
            let (id, time) = match as_numbers {
                true => (number(row as u64 + 1), number(rng.u64(1_600_000_000..1_700_000_000))),
                false => (
                    text(format!("SP-{:06x}", rng.u32(..1 << 24))),
                    text(format!("2025-03-{day:02}T{hour:02}:{minute:02}:00Z")),
                ),
            };
            let url = text(format!("https://example.org/specimens/{}", rng.u32(..)));
            entries(sponge)?.extend([("a".into(), id), ("b".into(), url), ("c".into(), time)]);
        }
        let form = if as_numbers { "numbers" } else { "text" };
        let moved = (default_accuracy(&noisy, &labels)? - clean).abs();
        suite.check(
            format!("points moved by a URL, and an id and a time as {form}"),
            moved,
            Target::AtMost(1.0),
        );
    }
    Ok(())
}
