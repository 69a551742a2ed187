//! Collections of records in every format, as `terms show` prints them.

use crate::support::Sandbox;

/// The rows without the header, with `|` between cells and `;` between rows.
fn show(sandbox: &Sandbox, arguments: &str) -> String {
    let table = sandbox.stdout(&format!("terms show {arguments}"));
    table.lines().skip(1).collect::<Vec<_>>().join("; ").replace('\t', "|")
}

#[test]
fn every_format_gives_the_same_records() {
    let lines = "{\"id\": \"a\", \"n\": 1200.5}\n{\"id\": \"b\", \"n\": 2}";
    let array = format!("[{}]", lines.replace('\n', ","));
    for (name, text, options) in [
        ("r.jsonl", lines, ""),
        ("r.JSON", &array, ""),
        ("r.txt", &array, ""),
        ("r.json", &format!("{{\"data\": {array}}}"), "--records data"),
        ("r.txt", "id|n\na|1200.5\nb|2\n", ""),
        ("r.csv", "ID;n\r\na;1.200,5\r\nb;2\r\n", ""),
        ("r", "id,n\na,\"1,200.5\"\nb,2\n", ""),
        ("r.xml", "<r><x><id>a</id><n>1,200.5</n></x><x><id>b</id><n>2</n></x></r>", "--records x"),
        ("r.pl", "id(1, a). id(2, b). n(1, 1200.5). n(2, 2).", "--group-by 1"),
    ] {
        let (sandbox, file) =
            (Sandbox::new().file(name, text), format!("{name} --id id {options}"));
        let shown = show(&sandbox, &file);
        assert!(shown.starts_with("a|{n: ") && shown.ends_with("}; b|{n: 2}"), "{name}: {shown}");
        assert_eq!(
            sandbox.json(&format!("terms fields {file} --json"))[0]["max"],
            1200.5,
            "{name}"
        );
    }
}

#[test]
fn the_papers_table_2_reads_as_printed() {
    let table = "
<?xml version='1.0' ?>
<!DOCTYPE root SYSTEM \"cars.dtd\" >
<root>
  <car>
    <certifications> E3 </certifications>
    <certifications> D52 </certifications>
    <features> <power> 250 </power> </features>
    <baseprice> 60,000 </baseprice>
  </car>
</root>";
    assert_eq!(
        show(&Sandbox::new().file("cars.xml", table), "cars.xml"),
        "1|{#tag: car, certifications: [E3,D52], features: {power: 250}, baseprice: '60,000'}"
    );
}

#[test]
fn terms_take_labels_from_predicates_or_arguments() {
    let sandbox = Sandbox::new()
        .file("e.pl", "pos(f([1])).\nneg(g, h).\nother(X).")
        .file("g.pl", "pos(m). size(m, 1). neg(n). size(n, 2).")
        .file("t.txt", "car(c1, Ford, small)\n\ncar(c2, Chev, big)\n");
    assert_eq!(show(&sandbox, "e.pl --label pos,neg"), "1|f([1])|pos; 2|(g,h)|neg; 3|other(A)|");
    assert_eq!(
        show(&sandbox, "g.pl --group-by 1 --label pos,neg"),
        "m|{size: 1}|pos; n|{size: 2}|neg"
    );
    assert_eq!(show(&sandbox, "t.txt --id 1 --label 3"), "c1|car(Ford)|small; c2|car(Chev)|big");
}

#[test]
fn each_document_of_a_folder_is_a_record() {
    let sandbox = Sandbox::new()
        .file("d/b.json", r#"{"k": "x"}"#)
        .file("d/a/c.pl", "k(y).")
        .file("d/.hidden.json", "")
        .file("d/notes.md", "");
    assert_eq!(show(&sandbox, "d"), "a/c.pl|{k: y}; b.json|{k: x}");
    assert!(sandbox.notes("terms show d").contains("notes.md"));
}

#[test]
fn a_dtd_is_read_only_from_the_documents_own_folder() {
    let document = |dtd| format!("<!DOCTYPE r SYSTEM '{dtd}'><r><a>&e;</a></r>");
    let sandbox = Sandbox::new()
        .file("d/near.dtd", "<!ENTITY e 'near'>")
        .file("far.dtd", "<!ENTITY e 'far'>")
        .file("d/near.xml", document("near.dtd"))
        .file("d/far.xml", document("../far.dtd"));
    assert_eq!(show(&sandbox, "d/near.xml --records a"), "1|near");
    assert!(sandbox.error("terms show d/far.xml").contains("in the same folder"));
}

#[test]
fn an_unclear_number_needs_the_decimal_mark() {
    let sandbox = Sandbox::new().file("t.csv", "k;n\na;1,234\nb;5,678\n");
    assert!(sandbox.error("terms show t.csv").contains("--decimal"));
    assert_eq!(sandbox.json("terms fields t.csv --decimal comma --id k --json")[0]["min"], 1.234);
}

#[test]
fn records_inside_a_lone_one_are_pointed_out() {
    let sandbox = Sandbox::new()
        .file("m.json", r#"{"users": {"a": {"n": 1}, "b": {"n": 2}}}"#)
        .file("f.xml", "<rss><channel><item><n>1</n></item><item><n>2</n></item></channel></rss>");
    assert!(sandbox.notes("terms show m.json").contains("--records 'users.*'"));
    assert_eq!(show(&sandbox, "m.json --records users.* --id '#key'"), "a|{n: 1}; b|{n: 2}");
    assert!(sandbox.notes("terms show f.xml").contains("--records item"));
}

#[test]
fn a_query_in_another_format_or_spelling_finds_its_record() {
    let sandbox = Sandbox::new()
        .file("c.csv", "Size,Kind\n5,a\n9,b\n")
        .file("c.jsonl", "{\"Size\": 5, \"Kind\": \"a\"}\n{\"Size\": 9, \"Kind\": \"b\"}")
        .file("q.csv", "size\n9\n")
        .file("q.jsonl", "{\"size\": 9}")
        .file("bare.csv", "9,b\n");
    for files in ["c.csv --query q.jsonl", "c.jsonl --query q.csv", "c.csv --query bare.csv"] {
        let found = &sandbox.json(&format!("terms classify {files} --label Kind"))[0];
        assert_eq!((found["label"].as_str(), found["distance"].as_f64()), (Some("b"), Some(0.0)));
    }
}

#[test]
fn numbers_as_ids_and_labels_are_not_mistaken() {
    let sandbox = Sandbox::new().file("t.csv", "id,x,c\n10,1,1\n20,2,1.0\n30,8,2\n40,9,2.0\n");
    assert!(sandbox.error("terms explain t.csv 10 2 --id id").contains("no record has the id `2`"));
    assert_eq!(sandbox.json("terms classify t.csv --id id --label c")[0]["correct"], 4);
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    for (name, text, options, expected) in [
        ("r.jsonl", "{}\n{\"a\" 1}", "", "r.jsonl, line 2, column 6: expected `:`"),
        ("r.txt", "f(a)\r\nf(b c)", "", "r.txt, line 2, column 5"),
        ("r.txt", "f(a b)", "", "read as plain terms; --format"),
        ("r.json", "[]", "", "r.json holds no records"),
        ("r.xml", "<r><a/></r>", "--records b", "no records named `b`"),
        ("r.csv", "k,v\na,1\na,2", "--id k", "r.csv, line 3: record 1 has the id `a` too"),
        ("r.csv", "k,v\na,1\n,2", "--id k", "r.csv, line 3: this record has no id"),
        ("r.jsonl", "{\"kind\": 1}", "--label class", "the fields are kind"),
        ("r.csv", "k,v\na,1", "--group-by 1", "--group-by is for Prolog"),
    ] {
        let error = Sandbox::new().file(name, text).error(&format!("terms show {name} {options}"));
        assert!(error.contains(expected), "{error}");
    }
}
