//! The targets for records.

use termdist_core::load::{Input, LoadOptions, Loaded, Loader};
use termdist_core::read::json_document;
use termdist_core::{Options, Terms, Value};

use crate::source;

fn load(name: &str, bytes: &[u8]) -> Option<Loaded> {
    let (options, input) = (LoadOptions::default(), Input::new());
    let mut loader = Loader::new(&options, &input).with_original();
    loader.read_source(source(name, bytes)).ok()?;
    loader.finish().ok()
}

/// Records can be compared and cut out, and a file that keeps them all has them all.
pub fn kept_records_read_back(name: &str, bytes: &[u8]) {
    let Some(loaded) = load(name, bytes) else { return };
    if let Ok(records) = loaded.prepare(&Options::default(), &Input::new()) {
        assert_eq!(records.distance(0, 0), 0.0);
        assert!(records.explain(0, records.len() - 1).distance.is_finite());
    }
    let Some(original) = loaded.original else { return };
    assert!(original.keeping(|record| record == 0).len() <= original.keeping(|_| true).len());
    let again = load(name, &original.keeping(|_| true));
    assert!(again.is_none_or(|again| again.names.len() == loaded.names.len()));
}

/// Whatever is strict JSON has the same value for us.
pub fn json_agrees_with_serde(text: &str) {
    fn plain(value: Value<'_>) -> serde_json::Value {
        match value {
            Value::Text(text) | Value::Cell(text) => text.into(),
            Value::Array(items) => items.into_iter().map(plain).collect(),
            Value::Object(entries) => {
                entries.into_iter().map(|(key, it)| (key, plain(it))).collect()
            }
            bare => bare.to_text().parse().unwrap_or_default(),
        }
    }
    if let Ok(expected) = text.parse::<serde_json::Value>() {
        assert_eq!(json_document(text).map(plain).ok(), Some(expected));
    }
}

pub fn a_term_prints_as_itself(text: &str) {
    let mut terms = Terms::new();
    if let Ok(term) = terms.parse(text) {
        let printed = terms.display(term).to_string();
        assert_eq!(terms.parse(&printed), Ok(term), "{printed}");
    }
}
