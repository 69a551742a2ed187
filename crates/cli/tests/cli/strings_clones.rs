//! `strings clones`, and the reading of source trees.

use serde_json::{Value, json};

use crate::support::Sandbox;

const CLAMP: &str = "int clamp(int *xs, int n, int top) {
    int changed = 0; /* café */
    for (int i = 0; i < n; i++)
        if (xs[i] > top) { xs[i] = top; changed++; }
    return changed;
}
";

fn files(rows: &[Value]) -> Vec<String> {
    let name = |row: &Value, side: &str| row[side].as_str().unwrap().replace('\\', "/");
    rows.iter()
        .map(|row| format!("{} {}", name(row, "left_file"), name(row, "right_file")))
        .collect()
}

#[test]
fn a_passage_comes_with_its_lines_and_its_renaming() {
    let copy = format!("// Mine.\n\n  {}", CLAMP.replace("top", "limit"));
    let sandbox = Sandbox::new().file("a.c", CLAMP).file("b.c", copy);
    let expected = json!({
        "left_file": "a.c", "left_line": 1, "left_end_line": 6,
        "right_file": "b.c", "right_line": 3, "right_end_line": 8,
        "length": 60, "schema": [{"left": ["top"], "right": ["limit"]}],
        "left_column": 1, "right_column": 3,
    });
    assert_eq!(sandbox.json("strings clones a.c b.c --code --min-length 60"), [expected]);
    assert!(sandbox.notes("strings clones a.c b.c --min-length 61").contains("no copied passage"));
    for flags in ["--constants top", "--ignore-like a.c", "--summary --ignore-like a.c"] {
        assert!(sandbox.json(&format!("strings clones a.c b.c {flags}")).is_empty(), "{flags}");
    }
}

#[test]
fn odd_files_neither_stop_a_run_nor_vanish() {
    let latin1: Vec<u8> = CLAMP.chars().map(|c| c as u8).collect();
    let utf16: Vec<u8> =
        format!("\u{feff}{CLAMP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new()
        .file("t/a.c", latin1)
        .file("t/b.c", utf16)
        .file("t/binary.c", b"\x7fELF\0\0")
        .file("t/notes.md", CLAMP)
        .file("t/LICENSE", CLAMP)
        .file("t/script", format!("#!/usr/bin/tcc -run\n{CLAMP}"))
        .file("t/build/c.c", CLAMP)
        .file("t/.gitignore", "build/");
    let found = sandbox.json("strings clones t t/a.c ./t --summary");
    assert_eq!(files(&found), ["t/a.c t/b.c", "t/a.c t/script", "t/b.c t/script"]);
    let notes = sandbox.notes("strings clones t");
    for expected in ["2 files of no known language (.md, LICENSE)", "binary.c", "a.c"] {
        assert!(notes.contains(expected), "{notes}");
    }
    assert!(!sandbox.notes("strings clones t/a.c --encoding latin1").contains("a.c"));
    assert_eq!(sandbox.json("strings clones t --language c").len(), 10);
}

#[test]
fn a_folder_of_no_known_language_is_read_whole() {
    let sandbox = Sandbox::new().file("t/a.txt", CLAMP).file("t/b.xyz", CLAMP);
    assert_eq!(files(&sandbox.json("strings clones t")), ["t/a.txt t/b.xyz"]);
}

#[test]
fn bad_arguments_are_refused_and_no_input_is_replaced() {
    let sandbox = Sandbox::new().file("t/a.tsv", CLAMP).file("empty/.keep", "");
    for (arguments, expected) in [
        ("t missing.c", "cannot open missing.c"),
        ("empty", "no source code in empty"),
        ("t --min-length 0", "1 token or more"),
        ("t --language cobol", "choose one of c, c++"),
        ("t -o t/a.tsv", "also an input"),
    ] {
        let error = sandbox.error(&format!("strings clones {arguments}"));
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(sandbox.read("t/a.tsv"), CLAMP);
}

#[test]
fn the_case_of_keywords_does_not_count_in_sql() {
    let query = "SELECT a, b FROM t WHERE a IS NULL AND b IS NOT NULL ORDER BY a;\n";
    let sandbox = Sandbox::new().file("t/a.sql", query).file("t/b.sql", query.to_lowercase());
    assert_eq!(files(&sandbox.json("strings clones t --min-length 19")), ["t/a.sql t/b.sql"]);
}

#[test]
fn a_program_is_one_query() {
    let sandbox = Sandbox::new().file("t/a.c", CLAMP).file("t/b.c", "int x;").file("q.c", CLAMP);
    let rows = sandbox.json("strings nearest t --code --query q.c -k 1");
    assert_eq!((rows.len(), rows[0]["distance"].as_f64()), (1, Some(0.0)));
}
