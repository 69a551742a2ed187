use super::*;
use crate::MAX_DEPTH;
use crate::testing::{mutations, show};

fn read_in_chunks(
    text: &[u8],
    records: JsonRecords<'_>,
    chunk: usize,
) -> Result<Vec<String>, String> {
    let mut found = Vec::new();
    let record = |value: Value<'_>, place: Place| {
        found.push(format!("{}:{}", place.line, show(&value)));
        Ok::<_, Error>(())
    };
    let text = TextReader::new("f".into(), BufReader::with_capacity(chunk, text), None).unwrap();
    Reader { window: Window::new(text, chunk), record }.file(records).map_err(|e| e.to_string())?;
    Ok(found)
}

fn read(text: &str, records: JsonRecords<'_>) -> String {
    read_in_chunks(text.as_bytes(), records, CHUNK).map_or_else(|error| error, |all| all.join(" "))
}

#[test]
fn the_shape_of_the_file_decides_what_a_record_is() {
    use JsonRecords::{At, Items, Lines};
    for (text, records, expected) in [
        ("[1,\r\n[2]]", Items, "1:1 2:[2]"),
        ("[1,2]\r[3]\n", Items, "1:[1,2] 2:[3]"),
        ("{\n\"a\":1\n}\n\n{}", Items, "1:{a=1} 5:{}"),
        ("[1,2]", Lines, "1:[1,2]"),
        ("[{},{}]", Lines, "1:{} 1:{}"),
        (r#"{"n":[0],"data":{"rows":[1,2],"row":3}}"#, At("data.rows"), "1:1 1:2"),
        (r#"[{"a.b":1},{"a":{"b":2}}]"#, At("a.b"), "1:1 1:2"),
        ("[{},{}]", JsonRecords::Documents, "1:[{},{}]"),
        (" ", Items, ""),
    ] {
        assert_eq!(read(text, records), expected, "{text}");
    }
}

#[test]
fn nothing_is_lost_or_rounded() {
    let text = r#"// note
        {"a": 12345678901234567890123, /* twice */ "a": "\u00e9\ud83d\ude00\n", "b": NaN,}"#;
    assert_eq!(read(text, JsonRecords::Items), "2:{a=12345678901234567890123,a=\"é😀\\n\",b=null}");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("{\"é\": 1\n \"b\": 2}", "line 2, column 2: expected `,` or `}`, found `\"b\":`"),
        ("{'a': 1}", "line 1, column 2: expected a key in double quotes, found `'a':`"),
        ("[007]", "line 1, column 2: expected a JSON value"),
        ("[\"C:\\dir\"]", "line 1, column 5: expected an escape"),
        ("[{\"a\": 1}", "line 1, column 10: expected `,` or `]`, but the text ends here"),
    ] {
        let error = read(text, JsonRecords::Items);
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn the_nesting_limit_holds_from_both_sides() {
    let nested = |depth| "{\"a\":".repeat(depth) + "1" + &"}".repeat(depth);
    assert!(read(&format!("[{}]", nested(MAX_DEPTH)), JsonRecords::Items).starts_with("1:{a="));
    assert!(read(&nested(MAX_DEPTH + 1), JsonRecords::Items).ends_with("256 levels deep"));
    assert!(read(&"[".repeat(100_000), JsonRecords::At("a")).ends_with("256 levels deep"));
}

#[test]
fn mutated_text_reads_as_serde_json_reads_it_in_chunks_of_any_size() {
    fn plain(value: Value<'_>) -> serde_json::Value {
        match value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(truth) => truth.into(),
            Value::Number(digits) => digits.parse().unwrap_or_default(),
            Value::Text(text) | Value::Cell(text) => text.into(),
            Value::Array(items) => items.into_iter().map(plain).collect(),
            Value::Object(entries) => entries.into_iter().map(|(k, v)| (k, plain(v))).collect(),
        }
    }
    let seed = "[{\"a\": [1.5e-3, -20, true, null], \"é\": \"\\u00e9\\ud83d\\ude00\\\\\"},\r\n{\"b\": {}}, 0]";
    for text in mutations(seed, 4000) {
        for records in [JsonRecords::Items, JsonRecords::At("a")] {
            let whole = read_in_chunks(&text, records, CHUNK).ok();
            assert_eq!(whole, read_in_chunks(&text, records, 1).ok(), "{}", text.escape_ascii());
        }
        if let Ok(expected) = serde_json::from_slice::<serde_json::Value>(&text) {
            assert_eq!(plain(json_document(str::from_utf8(&text).unwrap()).unwrap()), expected);
        }
    }
}
