//! `strings find`.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// These fields of each occurrence.
fn find(sandbox: &Sandbox, arguments: &str, fields: &str) -> Value {
    let rows = sandbox.json(&format!("strings find {arguments}"));
    rows.iter()
        .map(|row| fields.split(' ').map(|field| row[field].clone()).collect::<Value>())
        .collect()
}

#[test]
fn a_line_end_is_a_space_in_prose_and_nothing_in_a_sequence() {
    let sandbox = Sandbox::new()
        .file("prose.txt", "it is\r\nsaid noon \r\n\r\n  onion is\r\n")
        .file("wrapped.txt", "qrstabb\nabauvw\n");
    let fields = "line column end_line start end text";
    assert_eq!(
        find(&sandbox, "ABBA_BACBA prose.txt", fields),
        json!([[2, 6, 4, 12, 25, "noon onion"]])
    );
    assert_eq!(find(&sandbox, "XYYXYX wrapped.txt", fields), json!([[1, 5, 2, 5, 11, "abbaba"]]));
    assert_eq!(
        find(&sandbox, "XYY/XYX wrapped.txt --line-ends keep", "text"),
        json!([["abb\naba"]])
    );
    assert_eq!(find(&sandbox, "'XYY\nXYX' wrapped.txt", "start"), json!([[5]]));
}

#[test]
fn an_occurrence_comes_with_its_errors_and_its_schema() {
    let sandbox = Sandbox::new().file("code", "a = b + c ;\nn = n\n+ - k ;\n");
    let arguments = "'x = x + y ;' code --tokens both --constants '= + - ;'";
    assert!(sandbox.notes(&format!("strings find {arguments}")).contains("does not occur"));
    let found =
        find(&sandbox, &format!("{arguments} --max-errors 1"), "line start end distance schema");
    let schema = json!([{"left": ["x"], "right": ["n"]}, {"left": ["y"], "right": ["k"]}]);
    assert_eq!(found[1], json!([2, 7, 13, 1, schema]));
    assert_eq!(found.as_array().unwrap().len(), 2);
}

#[test]
fn files_and_fasta_records_are_searched_apart() {
    let sandbox =
        Sandbox::new().file("a.fa", ">one abba\nGTAC\n>two\nCAGT\nTGC\n").file("b.txt", "noon");
    let expected = json!([["a.fa", "two", 4, 3, 6], ["b.txt", null, 1, 1, 4]]);
    assert_eq!(find(&sandbox, "abba a.fa b.txt", "file record line start end"), expected);
}

#[test]
fn an_unfinished_search_prints_what_it_has_and_fails() {
    let sandbox = Sandbox::new().file("text", "one mississippi two");
    let output = sandbox.run("strings find ABCCBCCBDDB text --max-errors 4 --effort 0 --quiet");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("mississippi"));
    assert!(
        String::from_utf8(output.stderr).unwrap().contains("complete only up to --max-errors 0")
    );
}
