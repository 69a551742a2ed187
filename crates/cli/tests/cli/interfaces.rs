//! The crates and the command give one answer on awkward files, and our tables read back.

use pstring_core::Setup;
use serde_json::{Value, json};
use termdist_analysis::{Analyze, Space, StringLoader};
use termdist_bitext::{ReadOptions, Text, align_texts};
use termdist_core::load::{self, LoadOptions};
use termdist_io::{Input, Names};

use crate::support::Sandbox;

/// The rows of `nearest -k 1`.
fn nearest(space: &impl Space, names: &Names) -> Vec<Value> {
    let found = space.nearest(1).unwrap().into_iter().enumerate();
    let row = |(query, near): (usize, Vec<termdist_analysis::Neighbor>)| {
        let (neighbor, distance) = (names.get(near[0].item), near[0].distance);
        json!({"query": names.get(query), "neighbor": neighbor, "rank": 1, "distance": distance})
    };
    found.map(row).collect()
}

#[test]
fn records_are_the_same_through_the_crate_and_the_command() {
    let workbook = include_bytes!("../../../io/tests/files/stock.xlsx");
    let parquet = include_bytes!("../../../io/tests/files/stock.parquet");
    let files: [(&str, &[u8]); 7] = [
        ("t.csv", "\u{feff}Stock;;\r\n;;\r\nITEM;kg;note\r\nNA;1,250;\"red, hot\"\r\nb; 0,5 ;red hot\r\nc;;cold\r\n".as_bytes()),
        ("t.tsv", b"item\tsize\tseen\na\t\"7\t2024-01-02\nb\t12\"\t2024-03-04\nc\t007\tNA\n"),
        ("t.jsonl", br#"{"Item": 1, "x": NaN, "x": [1, 2],} {"item": 2, "x": "$4,000 "} // end"#),
        ("t.xml", b"<?xml version='1.0' encoding='latin-1'?><r><p><item>\xe9</item><a/><b/></p><p><item>f</item><b/><a/></p></r>"),
        ("t.txt", b"item|tags\n---|---\na|x y\nb|y x\n"),
        ("t.xlsx", workbook),
        ("t.parquet", parquet),
    ];
    for (name, bytes) in files {
        let (sandbox, input) = (Sandbox::new().file(name, bytes), Input::new());
        let options = LoadOptions::default().with_id("item");
        let loaded = load::records(sandbox.path(name), None, &options, &input).unwrap();
        let records = loaded.prepare(&Default::default(), &input).unwrap();
        let command = format!("terms nearest {name} --id item -k 1");
        assert_eq!(sandbox.json(&command), nearest(&records, &loaded.names), "{name}");
        let (printed, folder) = (sandbox.notes(&command), sandbox.path("").display().to_string());
        assert!(input.take_notes().iter().all(|note| printed.contains(&note.replace(&folder, ""))));
    }
}

#[test]
fn strings_are_the_same_through_the_crate_and_the_command() {
    for (name, text) in [
        ("s.txt", "> шалаш\r\nre\u{301}fe\u{301}r\r\n\r\nab\rba\nlevel\n"),
        ("s.csv", "text\r\n\"a,b,a\"\r\n\r\n xyzyx \r\nxxyyz"),
        ("s.fa", ";old\n>p\nAC GT\nAC\n>q\nTGCATT\n"),
    ] {
        let sandbox = Sandbox::new().file(name, text);
        let loader = StringLoader::default();
        let loaded = loader.collection(&sandbox.path(name), None, Setup::default(), &Input::new());
        let expected = loaded.map(|strings| nearest(&strings.space, &strings.names)).unwrap();
        assert_eq!(sandbox.json(&format!("strings nearest {name} -k 1")), expected, "{name}");
    }
}

#[test]
fn sentences_are_the_same_through_the_crate_and_the_command() {
    let plain = Sandbox::new().with_examples();
    let quoted: String =
        plain.read("examples/italian.txt").lines().map(|it| format!("\"{it}\"\r\n")).collect();
    let sandbox = plain.file("it.csv", quoted);
    let [english, italian] = ["examples/english.txt", "it.csv"].map(|name| {
        Text::read(sandbox.path(name), &ReadOptions::default(), &Input::new()).unwrap()
    });
    let pairs = align_texts(&english, &italian, &Default::default()).unwrap().pairs;
    let expected = Vec::from_iter(pairs.iter().map(|pair| json!(italian.passage(pair.targets()))));
    let printed = sandbox.json("align examples/english.txt it.csv");
    assert_eq!(Vec::from_iter(printed.iter().map(|row| row["target"].clone())), expected);
    assert!(expected.len() > 5);
}

#[test]
fn every_table_that_we_write_reads_back() {
    let ids =
        ["\"open", "Total", "# note", "a\tb", "two\nlines", "shut\"", "---", "1,5;2", "```", "=1"];
    let records =
        ids.iter().zip(0..).map(|(id, at)| format!("{}\n", json!({"id": id, "x": at % 4})));
    let sandbox = Sandbox::new().file("r.jsonl", String::from_iter(records));
    for command in ["show", "matrix", "nearest -k 2", "pairs --within 1", "cluster --within 0"] {
        for file in ["out.tsv", "out.csv"] {
            sandbox.stdout(&format!("terms {command} r.jsonl --id id -o {file}"));
            let mut table = Input::new().open_table(sandbox.path(file)).unwrap();
            let rows = std::iter::from_fn(|| table.next_row().unwrap().map(drop)).count();
            let printed = sandbox.stdout(&format!("terms {command} r.jsonl --id id"));
            let columns = printed.lines().next().unwrap().split('\t').count();
            let expected = (printed.lines().count() - 1, columns);
            assert_eq!((rows, table.columns().len()), expected, "{command}, {file}");
        }
    }
}
