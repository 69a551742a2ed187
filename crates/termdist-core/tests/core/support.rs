use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value as Json, json};
use termdist_core::{FieldRule, Lists, Metric, Options, Records, Terms, Value};

pub fn value(json: &Json) -> Value<'_> {
    match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => Value::Number(number.to_string().into()),
        Json::String(text) => Value::Text(text.into()),
        Json::Array(items) => Value::Array(items.iter().map(value).collect()),
        Json::Object(map) => Value::Object(map.iter().map(|(k, v)| (k.into(), value(v))).collect()),
    }
}

pub fn documents<'a>(documents: impl IntoIterator<Item = &'a Json>) -> Records {
    let mut records = Records::new();
    documents.into_iter().for_each(|document| records.push(&value(document)).unwrap());
    records
}

/// Documents whose keys are in an order that counts.
pub fn elements<'a>(documents: impl IntoIterator<Item = &'a Json>) -> Records {
    let mut records = Records::new();
    documents.into_iter().for_each(|document| records.push_ordered(&value(document)).unwrap());
    records
}

/// Rows of cells under a header, each given with commas.
pub fn table(header: &str, rows: &[&str]) -> Records {
    let mut records = Records::new();
    for row in rows {
        let cells = header.split(',').zip(row.split(','));
        records
            .push(&Value::Object(
                cells.map(|(key, cell)| (key.into(), Value::Cell(cell.into()))).collect(),
            ))
            .unwrap();
    }
    records
}

/// The differences of the first two records, each as `position left right`.
pub fn changes(records: &Records) -> Vec<String> {
    let differences = records.prepare(&Options::default()).unwrap().explain(0, 1).differences;
    let side = |side: Option<String>| side.unwrap_or("-".into());
    differences
        .into_iter()
        .map(|it| [it.position, side(it.left), side(it.right)].join(" "))
        .collect()
}

pub fn terms(texts: &[&str]) -> Records {
    let mut terms = Terms::new();
    let roots = texts.iter().map(|text| terms.parse(text).unwrap()).collect();
    Records::from_terms(terms, roots)
}

/// The exact distance between the first two records.
pub fn exact(records: &Records, options: &Options) -> String {
    records.prepare(options).unwrap().exact(0, 1).unwrap().to_string()
}

pub fn with_rules(fields: impl Into<Vec<FieldRule>>) -> Options {
    Options { fields: fields.into(), ..Options::default() }
}

pub fn with_lists(lists: Lists) -> Options {
    Options { lists: Some(lists), ..Options::default() }
}

/// A messy document from so few keys and values that differences often repeat.
pub fn random_document(rng: &mut Rng, depth: u32) -> Json {
    let mut object = serde_json::Map::new();
    let mut keys = ["a", "b", "c", "d", "size", "note", "id", "#text"];
    keys.swap(rng.usize(..4), rng.usize(..4));
    for key in keys {
        if rng.u8(..4) == 0 {
            continue;
        }
        let value = match key {
            _ if rng.u8(..12) == 0 => Json::Null,
            "size" => json!(f64::from(rng.i8(..)) / 10.0),
            "note" => json!(format!("one of many {}", "long ".repeat(rng.usize(1..5)))),
            "id" => json!(rng.u32(..)),
            "#text" if depth != 1 => continue,
            _ => random_value(rng, depth),
        };
        object.insert(key.to_owned(), value);
    }
    Json::Object(object)
}

fn random_value(rng: &mut Rng, depth: u32) -> Json {
    match rng.u8(..8) {
        0 if depth > 0 => (0..rng.u8(..5)).map(|_| random_value(rng, depth - 1)).collect(),
        1 | 2 if depth > 0 => random_document(rng, depth - 1),
        _ => json!(["yes", "no", "maybe"][rng.usize(..3)]),
    }
}

pub fn random_options(rng: &mut Rng) -> Options {
    let rules =
        [FieldRule::weight("a", 3.0), FieldRule::weight("**.b", 0.3), FieldRule::ignore("c.*")];
    // Neither symmetric nor a metric, as a caller's need not be.
    let by_length =
        |left: &str, right: &str| (left.len() as f64 / right.len() as f64).powi(2) / 3.0;
    Options {
        metric: [Metric::Estruch, Metric::Estruch, Metric::Strict, Metric::NienhuysCheng]
            [rng.usize(..4)],
        decay: [1.0, 1.0, 0.25, 0.0][rng.usize(..4)],
        normalize: rng.u8(..3) == 0,
        lists: Lists::ALL.get(rng.usize(..6)).copied(),
        order: [0.25, 0.0, 4.0][rng.usize(..3)],
        parts: rng.u8(..4) == 0,
        fields: rules.into_iter().filter(|_| rng.u8(..3) == 0).collect(),
        symbol_weights: if rng.bool() { vec![("no".into(), 2.5)] } else { Vec::new() },
        text_distance: rng.bool().then_some(Arc::new(by_length)),
        ..Options::default()
    }
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-11 * expected.max(1.0), "{found} is not {expected}");
}
