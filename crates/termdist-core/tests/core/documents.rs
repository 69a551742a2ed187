//! How documents become terms.

use fastrand::Rng;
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
    assert_eq!(between(json!({"n": 1.0, "t": "a"}), json!({"t": ["a"], "n": 1}), &options), "0");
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
        (json!({"a": true}), json!({"a": "true"})),
        (json!({"a": null}), json!({})),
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
    assert_eq!(lgg, "{engine: {type: X}, parts: [{n: a},{n: Y}|Z]}");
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
    let later = serde_json::from_str::<Profile>(&saved.replacen('1', "2", 1));
    assert!(later.unwrap_err().to_string().contains("has format 2"));
}

#[test]
fn unordered_items_are_paired_as_well_as_any_order_pairs_them() {
    let mut rng = Rng::with_seed(5);
    let strict = |lists| Options { metric: termdist_core::Metric::Strict, ..with_lists(lists) };
    for _ in 0..60 {
        let mut item = |_| json!({"k": rng.char('a'..='c'), "n": rng.u8(..9)});
        let [left, right]: [[Json; 4]; 2] = std::array::from_fn(|_| std::array::from_fn(&mut item));
        let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
        let orders = orders.filter(|order| (0..4).all(|index| order.contains(&index)));
        let mut all = vec![json!(left)];
        all.extend(orders.map(|order: [usize; 4]| json!(order.map(|index| &right[index]))));
        let records = documents(&all);
        let by_position = records.prepare(&strict(Lists::Position)).unwrap();
        let best = (1..all.len()).map(|other| by_position.distance(0, other)).fold(1.0, f64::min);
        let unordered = records.prepare(&strict(Lists::Unordered)).unwrap();
        assert_close(unordered.distance(0, 1), best);
        assert!(
            (2..all.len()).all(|other| unordered.distance(0, other) == unordered.distance(0, 1))
        );
    }
}

#[test]
fn punctuation_costs_less_than_a_typo_and_that_far_less_than_another_text() {
    let titles = ["Corner detection", "Corner Detection.", "Corner detectiom", "Colour constancy"];
    let records = documents(&titles.map(|title| json!({"title": title})));
    let all = records.prepare(&Options::default()).unwrap();
    let [punctuation, typo, other] = [1, 2, 3].map(|title| all.distance(0, title) * 8.0);
    assert!(0.0 < punctuation && punctuation < typo && typo < 0.02 && (0.8..1.0).contains(&other));
}

#[test]
fn the_order_of_words_hardly_counts() {
    let names = ["Okafor, Grace", "Grace Okafor", "Grace Okafer", "Liam Novak"];
    let all =
        documents(&names.map(|name| json!({"name": name}))).prepare(&Options::default()).unwrap();
    let [reordered, typo, other] = [1, 2, 3].map(|name| all.distance(0, name) * 8.0);
    assert!(0.0 < reordered && reordered < typo && typo < 0.05 && other > 0.99);
}

#[test]
fn a_changed_letter_costs_the_same_in_any_script_and_place() {
    let options = with_rules([FieldRule::kind("w", Kind::Text)]);
    let costs = [("garden", "warden"), ("камень", "камерь"), ("あいうえおか", "あいきえおか")]
        .map(|(left, right)| between(json!({"w": left}), json!({"w": right}), &options));
    assert_eq!([&costs[1], &costs[2]], [&costs[0]; 2]);
}
