//! How well the nearest records tell a record's class.

use anyhow::Result;
use fastrand::Rng;
use termdist_analysis::{
    Analyze, Fixed, Prediction, Space, Tuning, from_fn, tune_records, unwatched,
};
use termdist_benches::records::{documents, entries, load, numbered, records, take_labels};
use termdist_benches::{Suite, Target};
use termdist_core::load::LoadOptions;
use termdist_core::{Options, Records, Value};

/// The accuracy in percent of each record's nearest other record, under the default settings.
fn default_accuracy(documents: &[Value], labels: &[Option<usize>]) -> Result<f64> {
    let records = records(documents)?;
    let collection = records.prepare(&Default::default())?;
    Ok(100.0 * collection.cross_validate(labels, 1)?.accuracy())
}

fn hamming_accuracy(rows: &[Value], labels: &[Option<usize>]) -> Result<f64> {
    let hamming = from_fn(rows.len(), |left, right| match (&rows[left], &rows[right]) {
        (Value::Object(left), Value::Object(right)) => {
            left.iter().zip(right).filter(|(left, right)| left.1 != right.1).count() as f64
        }
        _ => f64::NAN,
    });
    Ok(100.0 * hamming.cross_validate(labels, 1)?.accuracy())
}

/// The tuning, and what it chose in words.
fn tune(records: &Records, labels: &[Option<usize>]) -> Result<(Tuning<Options>, String)> {
    let tuning = tune_records(records, &Options::default(), Fixed::default(), labels, &unwatched)?;
    let Options { decay, lists, normalize, order, parts, .. } = tuning.choice;
    let switches =
        [(normalize, ", normalised"), (parts, ", parts"), (tuning.weighted, ", weighted")];
    let switches: String =
        switches.iter().filter(|switch| switch.0).map(|switch| switch.1).collect();
    let lists = lists.map_or("", |lists| lists.name());
    let words = format!("decay {decay}, {lists}, order {order}, k {}{switches}", tuning.k);
    Ok((tuning, words))
}

pub fn tuned(suite: &Suite) -> Result<()> {
    for (file, label, targets) in [
        ("sponges.jsonl", "order", [80.1, 90.3]),
        ("soybean.csv", "class", [91.7, 92.5]),
        ("mutagenesis.json", "mutagenic", [89.3, 89.3]),
    ] {
        let mut documents = documents(suite, file)?;
        let labels = take_labels(&mut documents, label);
        if file == "soybean.csv" {
            suite.report(
                format!("{file}: Hamming distance, %"),
                hamming_accuracy(&documents, &labels)?,
            );
        } else if file == "mutagenesis.json" {
            for molecule in &mut documents {
                entries(molecule)?.retain(|(key, _)| key == "atoms");
            }
        }
        let accuracy = default_accuracy(&documents, &labels)?;
        suite.check(format!("{file}: default settings, %"), accuracy, Target::AtLeast(targets[0]));
        let (tuning, words) = tune(&records(&documents)?, &labels)?;
        let accuracy = 100.0 * tuning.validation.accuracy();
        suite.check(format!("{file}: tuned ({words}), %"), accuracy, Target::AtLeast(targets[1]));
    }
    Ok(())
}

/// Settings are chosen on the training file, and the test file is labelled from it.
pub fn trees(suite: &Suite) -> Result<()> {
    for (name, target) in [("ast", 55.0), ("glycan", 76.0)] {
        let [train, test] = ["train", "test"].map(|part| format!("trees/{name}.{part}.xml"));
        let loaded = load(suite, &train, Some(&test), &LoadOptions::default().with_label("class"))?;
        let labels = numbered(&loaded.labels);
        let (labels, answers) = labels.split_at(loaded.records.len());
        let accuracy = |predictions: Vec<Prediction>| {
            let right = predictions
                .iter()
                .zip(answers)
                .filter(|(found, answer)| Some(found.label) == **answer);
            100.0 * right.count() as f64 / answers.len() as f64
        };
        let plain = loaded.records.prepare(&Options::default())?;
        suite.report(
            format!("{name}: default settings, {} test trees, %", plain.queries().len()),
            accuracy(plain.classify(labels, 1)?),
        );
        let (tuning, words) = tune(&loaded.records, labels)?;
        let tuned = loaded.records.prepare(&tuning.choice)?.classify(labels, tuning.vote())?;
        suite.check(
            format!("{name}: tuned ({words}), %"),
            accuracy(tuned),
            Target::AtLeast(target),
        );
        suite.report(
            "  its cross-validation on the training trees, %",
            100.0 * tuning.validation.accuracy(),
        );
    }
    Ok(())
}

/// The fields have keys that give nothing away, so their kinds are inferred from the values. Only
/// a time that is a plain number needs a key that says so.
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
            entries(sponge)?.extend([
                ("a".into(), id),
                ("b".into(), url),
                (if as_numbers { "timestamp" } else { "c" }.into(), time),
            ]);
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
