//! `terms compare`, `explain`, `show` and `fields`.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn compare(arguments: &str) -> Value {
    Sandbox::new().json(&format!("terms compare {arguments}")).remove(0)
}

#[test]
fn compare_gives_the_distance_its_fraction_and_its_reasons() {
    let expected = json!({
        "distance": 0.125,
        "fraction": "1/8",
        "differences": [{"position": "1", "left": "a", "right": "b", "share": 0.125}],
        "lgg": "f(X)",
    });
    assert_eq!(compare("'f(a)' 'f(b)' --exact"), expected);
    assert_eq!(compare("'p(a,a)' 'p(b,b)' --metric ramon")["distance"], json!([4, -8]));
}

#[test]
fn compare_reads_each_syntax() {
    for (arguments, is_same) in [
        ("'p(Ford)' 'p(Chev)'", false),
        ("'p(Ford)' 'p(Chev)' --syntax prolog", true),
        (r#"'{"a": 1, "b": "x"}' '{"b": "x", "a": 1.0}'"#, true),
        (r#"'[]' '["a"]'"#, false),
        (r#"'<p:a xmlns:p="u"> x </p:a>' '<a xmlns="u">x</a>'"#, true),
        ("-1 -2", false),
    ] {
        assert_eq!(compare(arguments)["distance"] == 0.0, is_same, "{arguments}");
    }
}

#[test]
fn compare_reads_files_and_names_the_faulty_side() {
    let sandbox = Sandbox::new().file("a.pl", "X + 1.\n").file("b.pl", "+(Y, 1).\n");
    assert_eq!(sandbox.stdout("terms compare --files a.pl b.pl"), "distance 0\n");
    assert!(sandbox.notes("terms compare a.pl b.pl").contains("--files"));
    assert!(sandbox.error("terms compare 'f(a)' 'f(a'").contains("B, line 1, column 4"));
}

#[test]
fn a_person_sees_every_difference_and_no_control_codes() {
    let list = |item: &str| format!("'[{}]'", vec![item; 50].join(","));
    let text =
        Sandbox::new().stdout(&format!("terms compare {} {}", list(r#""\u001b[2J""#), list("1")));
    assert!(text.contains("[50]") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn a_position_of_any_depth_fits_the_line() {
    let nested = |leaf| "f(".repeat(40_000) + leaf + &")".repeat(40_000);
    let sandbox = Sandbox::new().file("a", nested("a")).file("b", nested("b"));
    let text = sandbox.stdout("terms compare --files a b");
    let row = text.lines().nth(3).unwrap();
    assert!(row.contains('…') && row.ends_with('b') && row.chars().count() <= 100, "{row}");
}

#[test]
fn explain_finds_records_by_number_or_id_and_its_shares_add_up() {
    let sandbox = Sandbox::new().with_examples();
    let explain = |pair| format!("terms explain examples/products.jsonl {pair} --id sku");
    let result = sandbox.json(&explain("K-101 K-106")).remove(0);
    assert_eq!(result, sandbox.json(&explain("1 21"))[0]);
    let differences = result["differences"].as_array().unwrap();
    assert!(differences.iter().any(|difference| difference["position"] == "power.source"));
    let sum: f64 = differences.iter().map(|d| d["share"].as_f64().unwrap()).sum();
    assert!((sum - result["distance"].as_f64().unwrap()).abs() < 1e-12);
    assert!(sandbox.error(&explain("1 25")).contains("from 1 to 24"));
}

#[test]
fn fields_shows_what_was_inferred_and_what_the_user_said() {
    let sandbox = Sandbox::new().file("t.csv", "Unit Price,zip,size\n1.5,02139,1\n3,10001,2\n");
    let fields = sandbox.json("terms fields t.csv --field SIZE=category --weight unit_price=2");
    let price = ["kind", "weight", "max"].map(|name| fields[0][name].clone());
    assert_eq!(price, [json!("number"), json!(2.0), json!(3.0)]);
    assert_ne!(fields[1]["kind"], "number");
    assert_eq!(fields[2]["kind"], "category");
    assert!(sandbox.error("terms fields t.csv --ignore colour").contains("`colour`"));
}

#[test]
fn a_saved_profile_carries_distances_over_to_another_file() {
    let sandbox = Sandbox::new().file("all.csv", "x\n10\n20\n90\n").file("two.csv", "x\n10\n20\n");
    let distance =
        |arguments| sandbox.json(&format!("terms explain {arguments} 1 2"))[0]["distance"].clone();
    let in_all = distance("all.csv --save-profile p.json");
    assert_ne!(distance("two.csv"), in_all);
    assert_eq!(distance("two.csv --profile p.json"), in_all);
    assert!(sandbox.error("terms show two.csv --profile all.csv").contains("not a profile"));
}

#[test]
fn a_change_late_in_a_long_value_is_shown() {
    let note = |end: &str| format!("'{{\"note\": \"{}{end}\"}}'", "so it goes on ".repeat(30));
    let text = Sandbox::new().stdout(&format!("terms compare {} {}", note("left"), note("over")));
    assert!(text.contains("on left") && text.contains("on over"), "{text}");
}

#[test]
fn the_order_of_xml_siblings_counts() {
    let compare = |flags| {
        Sandbox::new()
            .json(&format!("terms compare '<r><p/><q/></r>' '<r><q/><p/></r>' --json {flags}"))
    };
    assert_eq!(compare("")[0]["differences"][0]["position"], "#order");
    assert_eq!(compare("--order 0")[0]["distance"], 0.0);
}

#[test]
fn a_tied_vote_does_not_go_to_the_first_row() {
    for rows in ["5,oak\n5,elm\n5,elm\n8,oak\n", "5,oak\n5,elm\n", "5,elm\n5,oak\n"] {
        let sandbox =
            Sandbox::new().file("t.csv", format!("age,tree\n{rows}")).file("q.csv", "age\n5\n");
        assert_eq!(
            sandbox.json("terms classify t.csv --label tree --query q.csv --json")[0]["label"],
            "elm"
        );
    }
}
