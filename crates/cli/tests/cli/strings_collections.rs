//! How collections of strings are read.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_folder_has_a_string_in_each_file() {
    let sandbox = Sandbox::new()
        .file("tunes/reels/a.txt", "abab\r\ncc\r\n")
        .file("tunes/reels/b.txt", "xyxy\nzz")
        .file("tunes/jigs/c.fa", ">c\nAAAB\nBBA\n")
        .file("tunes/jigs/d.txt", "nnnmmmn\n")
        .file("tunes/blank.txt", "\n")
        .file("tunes/cover.png", b"\x89PNG\xff");
    let found = sandbox.stdout("strings pairs tunes --within 0");
    let expected =
        "tunes/jigs/c.fa\ttunes/jigs/d.txt\t0.0\ntunes/reels/a.txt\ttunes/reels/b.txt\t0.0\n";
    assert!(found.ends_with(expected), "{found}");
    let notes = sandbox.notes("strings pairs tunes --within 0");
    assert!(notes.contains("cover.png") && notes.contains("blank files skipped: 1"), "{notes}");
    assert_eq!(sandbox.json("strings classify tunes --label folder -k 1")[0]["accuracy"], 1.0);
    assert!(sandbox.error("strings classify tunes --label form").contains("--label folder"));
}

#[test]
fn a_folder_of_code_is_read_in_each_files_language() {
    let sandbox = Sandbox::new()
        .file("src/a.py", "# adds\ndef f(x): return x + 1\n")
        .file("src/deep/b.py", "def g(y):\n    return y + 1  # the same\n")
        .file("src/notes.txt", "def h(z): return z + 1\n");
    let found = sandbox.json("strings pairs src --code --within 0");
    assert_eq!(found, [json!({"left": "src/a.py", "right": "src/deep/b.py", "distance": 0.0})]);
    let found = sandbox.json("strings find 'return n + 1' src --code");
    let places = found.iter().map(|it| json!([it["file"], it["line"]]));
    assert!(places.eq([json!(["src/a.py", 2]), json!(["src/deep/b.py", 2])]));
}

#[test]
fn what_only_looks_like_another_format_is_read_as_it_stands() {
    let sandbox = Sandbox::new()
        .file("mail.txt", "> are you in\nyes I am\n> good\nsee you\n")
        .file("code.csv", "id,code\nNA,\"i=0;\nj=1;\n\"\nEU,\"m=0;\nn=1;\n\"\n")
        .file("pairs.tsv", "before\tafter\nabab\tXYXY\n");
    assert_eq!(sandbox.json("strings nearest mail.txt -k 1").len(), 4);
    let found = sandbox.json("strings pairs code.csv --id id --within 0");
    assert_eq!(found, [json!({"left": "NA", "right": "EU", "distance": 0.0})]);
    assert!(sandbox.notes("strings compare --pairs pairs.tsv").contains("pass --header 1"));
}

#[test]
fn queries_may_be_split_in_another_way_than_the_collection() {
    let sandbox = Sandbox::new().file("words", "letter\npapaya\n").file("query", "3 9 3 5 8 9\n");
    let found = sandbox.json("strings nearest words --query query --tokens left --pi 2,1 -k 1");
    assert_eq!((&found[0]["neighbor"], &found[0]["distance"]), (&json!(2), &json!(0.0)));
}

#[test]
fn a_shortlist_is_pointed_out_and_can_be_turned_off() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut lines = |count| {
        String::from_iter(
            (0..count * 201).map(|at| if at % 201 == 200 { '\n' } else { rng.lowercase() }),
        )
    };
    let sandbox = Sandbox::new().file("all", lines(45)).file("query", lines(1));
    let notes =
        |flag| sandbox.notes(&format!("strings pairs all --query query --within 0.3 {flag}"));
    assert!(notes("").contains("too far apart to search: 45"));
    assert!(!notes("--exhaustive").contains("too far apart"));
}
