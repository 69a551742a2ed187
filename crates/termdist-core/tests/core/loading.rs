//! Files into records, and back.

use std::io::Cursor;

use termdist_core::Value;
use termdist_core::load::{Input, LoadOptions, Loader, Source};

fn source(name: &str, bytes: impl AsRef<[u8]>) -> Source {
    Source::new(name, Cursor::new(bytes.as_ref().to_vec()))
}

/// The file less its second record.
fn kept(name: &str, bytes: &[u8], options: &LoadOptions) -> Vec<u8> {
    let input = Input::new();
    let mut loader = Loader::new(options, &input).with_original();
    loader.read_source(source(name, bytes)).unwrap();
    loader.finish().unwrap().original.unwrap().keeping(|record| record != 1)
}

#[test]
fn a_file_less_a_record_is_otherwise_as_it_was_saved() {
    let plain = LoadOptions::default();
    for (name, before, record, after, options) in [
        ("t.csv", "\u{feff}Title;\r\na;b\r\nx;1\r\n", "\"y\r\nz\";2\r\n", "w;3", &plain),
        ("t.jsonl", "{\"a\": 1.50}\n", "{\"a\": 2}\n", "{}\n", &plain),
        ("t.json", "[{\"a\":1},", "{\"a\":2},", "{}]", &plain),
        ("t.json", "{\"r\":{\"k\":{}", ",\"m\":{}", "}}", &plain.clone().with_records("r.*")),
        (
            "t.xml",
            "<r k='1'>\n  <a/>\n",
            "  <a>\n x &amp; y</a>\n",
            "  <!-- so --><b/>\n</r>",
            &plain,
        ),
        ("t.pl", "% facts\np(a).\n", "p(\n b).\n", "p(c).", &plain),
        ("t.pl", "p(a).\n", "p(b).\nq(b, 1).\n", "q(a, 2).\n", &plain.clone().with_group_by(1)),
        ("t.txt", "f(a)\n", "f(b)\n", "f(c)\n", &plain),
    ] {
        let kept = kept(name, [before, record, after].concat().as_bytes(), options);
        assert_eq!(String::from_utf8(kept).unwrap(), [before, after].concat());
    }
    let start = &b"<?xml version='1.0' encoding='latin1'?><r><a>\xe9</a>"[..];
    assert_eq!(kept("t.xml", &[start, b"<a/></r>"].concat(), &plain), [start, b"</r>"].concat());
}

#[test]
fn a_visitor_gets_every_format_as_documents_without_their_ids() {
    let input = Input::new();
    for (name, text, id, expected) in [
        ("t.csv", "ID,size\nk,5", "id", r#"{"size":"5"}"#),
        ("t.jsonl", r#"{"id": "k", "size": [5]}"#, "id", r#"{"size":[5]}"#),
        ("t.pl", "size(k, 5).", "1", r#"{"size":5}"#),
    ] {
        let (options, mut seen) = (LoadOptions::default().with_id(id), String::new());
        let mut visit = |document: &Value| seen.push_str(&document.to_text());
        let mut loader = Loader::new(&options, &input).with_visitor(&mut visit);
        loader.read_source(source(name, text)).unwrap();
        assert_eq!(loader.finish().unwrap().names.get(0).to_string(), "k");
        assert_eq!(seen, expected);
    }
}

#[test]
fn the_first_call_takes_documents_too() {
    assert_eq!(termdist_core::distance(r#"{"a":"x"}"#, r#"{"a":"y"}"#), Ok(0.125));
    assert!(termdist_core::distance("<r><a/><b/></r>", "<r><b/><a/></r>").unwrap() > 0.0);
}
