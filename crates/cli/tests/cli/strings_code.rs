//! `--code`, in the commands that compare strings.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn comments_and_literals_do_not_count_but_keywords_do() {
    let sandbox = Sandbox::new()
        .file("a.c", "int twice(int n) { return puts(\"a b c\") * n; }\n")
        .file(
            "b.txt",
            "/* It's\r\n   twice. */\r\nint f(int k) { return say(\"x\") * k; } // k\r\n",
        )
        .file("a.py", "x = size // two thirds # of it\n")
        .file("b.py", "y = count\n");
    for (arguments, distance) in [
        ("--code --files a.c b.txt", 0),
        ("--code --files b.txt a.c", 0),
        ("--code --files a.py b.py", 4),
        ("--language c --files a.py b.py", 0),
        ("--code 'while (a) return b;' 'if (a) throw b;'", 2),
        ("--code 'while (a) return b; // c' 'while (x) return y;'", 0),
        ("--language sql 'SELECT a FROM t' 'select b from u -- c'", 0),
    ] {
        let found = sandbox.json(&format!("strings compare {arguments}"));
        assert_eq!(found[0]["distance"], distance, "{arguments}");
    }
}

#[test]
fn a_pattern_is_read_in_the_language_of_each_file() {
    let sandbox = Sandbox::new()
        .file("a.rs", "/* m = m + 1\n*/ loop = loop + 1;\nn = // c\n n + 2")
        .file("b.py", "'''\nk = k + 1\n'''\nloop = loop + 1\n");
    let found = sandbox.json("strings find 'i = i + 1' a.rs b.py --code");
    let places: Vec<_> =
        found.iter().map(|it| json!([it["file"], it["line"], it["end_line"]])).collect();
    assert_eq!(places, [json!(["a.rs", 3, 4]), json!(["b.py", 4, 4])]);
}

#[test]
fn a_saved_schema_may_rename_a_keyword() {
    let schema = r#"{"format": "termdist-schema", "version": 1, "units": ["code", "code"],
        "pi": [1, 1], "constants": [";"],
        "schema": [{"left": ["while"], "right": ["if"]}, {"left": ["a"], "right": ["b"]}]}"#;
    let sandbox = Sandbox::new().file("key.json", schema);
    let found = sandbox.json("strings compare 'while (a);' 'if (b);' --schema key.json");
    assert_eq!(found[0]["distance"], 0);
}
