//! How documents become terms.

use serde_json::{Value as Json, json};
use termdist_core::{Error, FieldRule, Kind, Lists, Options, Profile, Records, Value};

use crate::support::*;

fn between(left: Json, right: Json, options: &Options) -> String {
    exact(&documents([&left, &right]), options)
}

#[test]
fn objects_with_the_same_keys_are_the_papers_terms() {
    let left = json!({"a": "x", "b": "x", "c": {"d": "z"}});
    let right = json!({"c": {"d": "y"}, "b": "y", "a": "y"});
    assert_eq!(between(left, right, &Options::default()), "17/128");
    let cons = with_lists(Lists::Cons);
    assert_eq!(
        between(json!(["a", "b"]), json!(["a"]), &cons),
        exact(&terms(&["[a,b]", "[a]"]), &cons)
    );
}

#[test]
fn a_missing_key_costs_its_own_value_only() {
    let (left, right) = (json!({"a": "x", "b": "x", "c": "x"}), json!({"a": "x", "b": "x"}));
    assert_eq!(between(left, right, &Options::default()), "1/32");
}

#[test]
fn spellings_of_one_record_are_at_zero() {
    let options = Options::default();
    assert_eq!(between(json!({"n": 1.0, "t": "a"}), json!({"t": "a", "n": 1}), &options), "0");
    assert_eq!(between(json!({"é": "ü"}), json!({"e\u{301}": "u\u{308}"}), &options), "0");
    let cell = |text: &'static str| Value::Cell(text.into());
    let mut records = Records::new();
    for entries in [
        [("price", cell("60,000")), ("tag", cell("a")), ("tag", cell("?"))].to_vec(),
        [
            ("tag", Value::Array(vec![cell("a"), Value::Null])),
            ("price", Value::Number("6e4".into())),
        ]
        .to_vec(),
    ] {
        records
            .push(&Value::Object(entries.into_iter().map(|(k, v)| (k.into(), v)).collect()))
            .unwrap();
    }
    assert_eq!(exact(&records, &options), "0");
}

#[test]
fn records_that_differ_at_all_are_not_at_zero() {
    for (left, right) in [
        (json!({"a": 9007199254740993u64}), json!({"a": 9007199254740992u64})),
        (json!({"a": 1}), json!({"a": "1"})),
        (json!({"a": "3.10"}), json!({"a": "3.1"})),
        (json!({"a": true}), json!({"a": "true"})),
        (json!({"a": null}), json!({})),
        (json!({"a": null}), json!({"a": ""})),
        (json!({"a": ["x"]}), json!({"a": "x"})),
        (json!({"a": [["x"]]}), json!({"a": ["x"]})),
        (json!({"a": []}), json!({})),
        (json!({"a": []}), json!({"a": {}})),
        (json!({"hist": [1, 1, 2]}), json!({"hist": [2, 2, 4]})),
    ] {
        let records = documents([&left, &right]);
        assert!(
            records.prepare(&Options::default()).unwrap().distance(0, 1) > 0.0,
            "{left} {right}"
        );
    }
}

#[test]
fn numbers_differ_by_their_share_of_the_range() {
    let prices = [10, 20, 50].map(|price| json!({"price": price}));
    assert_eq!(exact(&documents(&prices), &Options::default()), "1/32");
    let with_outlier: Vec<_> =
        (0..100).map(|n| json!({"age": if n == 99 { 99999 } else { n % 41 }})).collect();
    assert_eq!(exact(&documents(&with_outlier), &Options::default()), "1/320");
}

#[test]
fn histograms_differ_by_the_earth_moved() {
    let options = with_rules([FieldRule::kind("h", Kind::Histogram)]);
    assert_eq!(between(json!({"h": [4, 0, 0]}), json!({"h": [0, 0, 9]}), &options), "1/8");
    assert_eq!(between(json!({"h": [4, 0, 0]}), json!({"h": "0 1 0"}), &options), "1/16");
}

#[test]
fn an_attribute_does_not_hide_an_elements_text() {
    let records =
        documents(&[json!({"by": "Ann"}), json!({"by": {"@role": "editor", "#text": "Ann"}})]);
    let differences = records.prepare(&Options::default()).unwrap().explain(0, 1).differences;
    assert_eq!(differences.iter().map(|part| &part.position).collect::<Vec<_>>(), ["by.@role"]);
}

#[test]
fn differences_have_the_users_paths() {
    let left = json!({"engine": {"type": "gas"}, "parts": [{"n": "a"}, {"n": "b"}]});
    let right =
        json!({"engine": {"type": "diesel"}, "parts": [{"n": "a"}, {"n": "c"}, {"n": "d"}]});
    let records = documents([&left, &right]);
    let positions = |lists| {
        let differences = records.prepare(&with_lists(lists)).unwrap().explain(0, 1).differences;
        differences.into_iter().map(|part| part.position).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(positions(Lists::Position), "engine.type parts[2].n parts[3]");
    assert_eq!(positions(Lists::Cons), "engine.type parts[2].n parts[3..]");
    assert_eq!(positions(Lists::Unordered), "engine.type parts[*].n parts[*]");
    let lgg = records.prepare(&Options::default()).unwrap().explain(0, 1).lgg;
    assert_eq!(lgg, "{engine: {type: X}, parts: [{n: a},{n: Y}]}");
}

#[test]
fn ignoring_a_field_is_deleting_it() {
    let options = with_rules([FieldRule::ignore("**.b"), FieldRule::ignore("typo")]);
    let records = documents(&[
        json!({"a": {"b": 1, "c": "x"}, "b": 1}),
        json!({"a": {"b": 2, "c": "y"}, "b": 2}),
    ]);
    let deleted = between(json!({"a": {"c": "x"}}), json!({"a": {"c": "y"}}), &Options::default());
    assert_eq!(exact(&records, &options), deleted);
    assert_eq!(records.prepare(&options).unwrap().unmatched_rules(), ["typo"]);
}

#[test]
fn queries_change_nothing_and_their_new_keys_count() {
    let known = [json!({"n": 1}), json!({"n": 2}), json!({"n": 5})];
    let mut records = documents(&known);
    records.begin_queries();
    for query in [json!({"n": 1, "new": {"k": [1, 2]}}), json!({"n": 900}), json!({"n": [1]})] {
        records.push(&value(&query)).unwrap();
    }
    let all = records.prepare(&Options::default()).unwrap();
    assert_eq!(all.profile(), documents(&known).prepare(&Options::default()).unwrap().profile());
    assert_eq!(all.explain(3, 0).differences[0].position, "new");
    assert_eq!([all.distance(4, 0), all.distance(5, 0)], [0.125, 0.0]);
}

#[test]
fn an_ambiguous_number_is_refused_unless_it_is_not_read() {
    let mut records = Records::new();
    for cell in ["1,234", "5,678"] {
        records.push(&Value::Object(vec![("w".into(), Value::Cell(cell.into()))])).unwrap();
    }
    assert!(matches!(records.prepare(&Options::default()), Err(Error::AmbiguousNumber { .. })));
    assert!(records.prepare(&with_rules([FieldRule::kind("w", Kind::Category)])).is_ok());
}

#[test]
fn a_version_1_profile_opens() {
    let saved = r#"{"version": 1, "records": 3, "size": 2, "list_length": 1, "fields": [
        {"parent": 0, "step": "root", "kind": "category", "present": 3, "occurrences": 3, "objects": 3, "distinct": 0},
        {"parent": 0, "step": {"key": "price"}, "kind": "number", "present": 3, "occurrences": 3, "objects": 0,
         "distinct": 3, "numbers": {"range": [0.0, 200.0], "notation": "decimal-point"}}]}"#;
    let options = Options { profile: serde_json::from_str(saved).unwrap(), ..Options::default() };
    assert_eq!(between(json!({"price": 10}), json!({"price": 60}), &options), "1/32");
    let later = serde_json::from_str::<Profile>(&saved.replacen('1', "3", 1));
    assert!(later.unwrap_err().to_string().contains("has format 3"));
}

#[test]
fn a_profile_fits_keys_in_another_case_and_must_fit_some() {
    let rows = ["blue mug,4", "blue jug,9", "tall vase,30"];
    let saved = table("item,price", &rows).prepare(&Options::default()).unwrap();
    let options = Options::default().with_profile(saved.profile().clone());
    assert_eq!(
        table("Item,PRICE", &rows[..2]).prepare(&options).unwrap().distance(0, 1),
        saved.distance(0, 1)
    );
    assert!(matches!(table("name,cost", &rows).prepare(&options), Err(Error::Profile(_))));
}

#[test]
fn queries_must_share_a_field() {
    let mut records = table("name,city", &["Ada,Bath", "Bo,York"]);
    records.begin_queries();
    records.push(&value(&json!({"person": "Bo", "town": "York"}))).unwrap();
    assert_eq!(records.prepare(&Options::default()).err(), Some(Error::NoSharedField));
}

#[test]
fn a_shared_blank_is_no_likeness() {
    let rows = [
        "elm,7,oslo,red,cod,jan",
        "elm,7,,,,",
        "fir,90,,,,",
        "ash,40,rome,tan,eel,may",
        "fir,90,,,,",
    ];
    let cells = table("a,b,c,d,e,f", &rows);
    let keyed = |row: &&str| -> Json {
        let filled = "abcdef".chars().zip(row.split(',')).filter(|(_, cell)| !cell.is_empty());
        Json::Object(filled.map(|(key, cell)| (key.into(), json!(cell))).collect())
    };
    for records in [cells, documents(&rows.iter().map(keyed).collect::<Vec<_>>())] {
        let all = records.prepare(&Options::default()).unwrap();
        assert!(all.distance(1, 0) < all.distance(1, 2) && all.distance(0, 1) < all.distance(0, 3));
        assert_eq!(all.distance(2, 4), 0.0);
    }
}
