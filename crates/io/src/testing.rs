//! What the tests of all the readers share.

/// Seeded copies of `text`, each with a few bytes dropped, changed, repeated or moved.
pub fn mutations(text: &str, count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..count).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..=bytes.len());
            let end = bytes.len().min(at + random.usize(..4));
            let from = random.usize(..text.len());
            let replacement = match random.u8(..3) {
                0 => Vec::new(),
                1 => vec![random.u8(..0x90)],
                _ => text.bytes().skip(from).take(random.usize(1..8)).collect(),
            };
            bytes.splice(at..end, replacement);
        }
        bytes
    })
}

/// A value in short: cells and keys bare, text in quotes.
pub fn show(value: &crate::Value<'_>) -> String {
    use crate::Value;
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(text) | Value::Cell(text) => text.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(","))
        }
        Value::Object(entries) => {
            let entries: Vec<_> = entries.iter().map(|(k, v)| format!("{k}={}", show(v))).collect();
            format!("{{{}}}", entries.join(","))
        }
    }
}
