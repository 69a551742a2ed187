//! The kinds inferred for fields as they come in real files.

use fastrand::Rng;
use serde_json::json;
use termdist_core::Kind::{self, Category, Histogram, Id, Number, Text, Time};
use termdist_core::{Error, FieldRule, Options, Records, Value};

use crate::support::*;

fn word(rng: &mut Rng) -> String {
    (0..rng.usize(4..9)).map(|_| rng.lowercase()).collect()
}

/// The kind of a column of 200 cells, beside one that is plainly a category, and whether it has
/// an id's weight.
fn kind(key: &str, cell: fn(usize, &mut Rng) -> String) -> (Kind, bool) {
    let (mut records, rng) = (Records::new(), &mut Rng::with_seed(1));
    for row in 0..200 {
        let cells = [(key, cell(row, rng)), ("side", ["left", "right"][row % 2].into())];
        let entries = cells.map(|(key, cell)| (key.into(), Value::Cell(cell.into())));
        records.push(&Value::Object(entries.into())).unwrap();
    }
    let all = records.prepare(&Options::default()).unwrap();
    let is_light = all.fields()[0].weight < 1.0;
    assert_eq!(
        is_light,
        all.notes().iter().any(|note| note.contains("thousandth") && note.contains(key))
    );
    (all.fields()[0].kind, is_light)
}

type Column = (&'static str, fn(usize, &mut Rng) -> String, Kind);

fn check(columns: &[Column], is_light: bool) {
    for &(key, cell, expected) in columns {
        assert_eq!(
            kind(key, cell),
            (expected, is_light),
            "{key}: {}",
            cell(17, &mut Rng::with_seed(2))
        );
    }
}

#[test]
fn ids_and_time_stamps_weigh_little_and_get_a_note() {
    let columns: [Column; 8] = [
        ("x", |row, _| (row + 1).to_string(), Id),
        ("userId", |_, rng| rng.u16(..).to_string(), Id),
        ("x", |_, rng| format!("{:032x}", rng.u128(..)), Id),
        ("x", |row, _| format!("S-{row}"), Id),
        ("x", |_, rng| format!("https://example.org/{}", word(rng)), Id),
        ("x", |row, _| format!("2024-03-01 {}:{:02}:00", row / 60, row % 60), Time),
        ("x", |row, _| format!("Tue, 02 Jan 2024 1{}:{:02}:00 GMT", row / 60, row % 60), Time),
        ("created_at", |_, rng| rng.u64(1_600_000_000..1_700_000_000).to_string(), Time),
    ];
    check(&columns, true);
}

#[test]
fn other_columns_get_the_kind_that_a_person_would_give() {
    let columns: [Column; 24] = [
        ("x", |_, rng| format!("{:.2}", rng.f64() * 9.0), Number),
        ("pk", |_, rng| format!("{:.2}", rng.f64() * 9.0), Number),
        ("x", |row, _| if row % 4 == 0 { "?".into() } else { (row % 50).to_string() }, Number),
        ("x", |row, _| if row % 4 == 0 { "5+".into() } else { (row % 5).to_string() }, Number),
        ("x", |row, _| (1800 + row).to_string(), Number),
        ("place", |row, _| (row * 7 % 200 + 1).to_string(), Number),
        ("x", |_, rng| rng.u64(1_100_000_000..2_100_000_000).to_string(), Number),
        ("size_of_code", |_, rng| rng.u32(20..15_000).to_string(), Number),
        ("x", |_, rng| format!("${},500", rng.u8(1..90)), Number),
        ("x", |_, rng| format!("2024-0{}-1{}", rng.u8(1..9), rng.u8(..9)), Time),
        ("born", |row, _| format!("{}/{}/{}", row % 12 + 1, row % 28 + 1, 1800 + row), Time),
        ("x", |row, _| format!("{}:{:02}", row / 60, row % 60), Time),
        ("zip", |_, rng| (10_000 + rng.u16(..20)).to_string(), Category),
        ("atom_type", |_, rng| rng.u8(..20).to_string(), Category),
        ("shop_id", |_, rng| rng.u8(..20).to_string(), Category),
        ("x", |row, _| format!("{:05}", row * 7), Category),
        ("x", |row, _| format!("{}-555-{}", 200 + row, 9000 - row), Category),
        ("x", |row, _| ["private room", "shared room"][row % 2].into(), Category),
        ("x", |row, _| format!("c{}", row % 30), Category),
        ("x", |row, _| format!("{}-{}", row * 5, row * 5 + 4), Category),
        ("x", |_, rng| format!("{} {}", word(rng), word(rng)), Text),
        ("x", |_, rng| word(rng), Text),
        ("x", |_, rng| format!("{}@example.org", word(rng)), Text),
        ("x", |_, _| "Proceedings of the Annual Meeting".into(), Text),
    ];
    check(&columns, false);
}

#[test]
fn two_records_are_enough() {
    let pair = table(
        "who,fuel,day,kg,tag",
        &["Margaret,gas,2021-05-01,70,a", "Margeret,oil,2021-05-02,71,b"],
    );
    let pair = pair.prepare(&Options::default()).unwrap();
    let kinds: Vec<Kind> = pair.fields().iter().map(|field| field.kind).collect();
    assert_eq!(kinds, [Text, Category, Time, Number, Category]);
    let shares: Vec<f64> = pair.explain(0, 1).differences.iter().map(|it| it.share).collect();
    assert!([0, 2, 3].iter().all(|&near| shares[near] < shares[1] / 10.0));
}

#[test]
fn nearer_times_are_nearer_in_any_spelling() {
    for times in [
        ["2019-06-30", "2019-07-01", "1961-02-03", "30 June 2019"],
        ["2019-06-30T08:00Z", "2019-06-30T08:01Z", "2019-06-30T23:00Z", "2019-06-30T10:00+02:00"],
    ] {
        let rows: Vec<String> =
            times.iter().map(|time| format!("{time},a")).chain(["?,b".into()]).collect();
        let all = table("when,side", &rows.iter().map(String::as_str).collect::<Vec<_>>());
        let all = all.prepare(&Options::default()).unwrap();
        assert!(
            all.distance(0, 3) == 0.0
                && 0.0 < all.distance(0, 1)
                && all.distance(0, 1) < all.distance(0, 2)
        );
    }
}

#[test]
fn a_cell_keeps_its_text_and_is_a_number_only_if_its_field_is_one() {
    let releases = table("v", &["2.10", "2.1", "3.0"]);
    let numbers = releases.prepare(&Options::default()).unwrap();
    assert_eq!((numbers.show(0).as_str(), numbers.distance(0, 1)), ("{v: 2.10}", 0.0));
    assert_eq!(numbers.template(&[0, 1]), "{v: 2.10}");
    for kind in [Text, Category, Id] {
        assert!(
            releases.prepare(&with_rules([FieldRule::kind("v", kind)])).unwrap().distance(0, 1)
                > 0.0
        );
    }
    let padded = documents(&["€70 ", " €1,200.50"].map(|fee| json!({"fee": fee})));
    assert_eq!(padded.prepare(&Options::default()).unwrap().fields()[0].kind, Number);
}

#[test]
fn a_kind_that_no_value_has_is_refused() {
    for kind in [Number, Time] {
        let refused =
            table("x", &["oak", "elm"]).prepare(&with_rules([FieldRule::kind("x", kind)]));
        assert_eq!(refused.err(), Some(Error::NotOfKind { path: "x".into(), kind }));
    }
}

#[test]
fn shares_of_a_whole_are_a_histogram_and_other_numbers_are_not() {
    let records = documents(&[
        json!({"tone": [0.5, 0.25, 0.25], "point": [3, 1, 4], "one_hot": [0, 1, 0]}),
        json!({"tone": [0.1, 0.2, 0.7], "point": [1, 5, 9], "one_hot": [1, 0, 0]}),
    ]);
    let all = records.prepare(&Options::default()).unwrap();
    assert_eq!(
        all.fields().iter().map(|field| field.kind).collect::<Vec<_>>(),
        [Histogram, Number, Number]
    );
}

#[test]
fn a_counter_that_is_all_the_data_is_a_number() {
    let records = documents(&(0..50).map(|n| json!({"x": n})).collect::<Vec<_>>());
    assert_eq!(records.prepare(&Options::default()).unwrap().fields()[0].kind, Number);
}

#[test]
fn likely_slips_are_remarked_on() {
    let mut rows: Vec<_> = (0..30).map(|n| json!({"kg": n % 7, "spots": "absent"})).collect();
    rows.push(json!({"kg": "heavy", "spots": "Absent"}));
    let records = documents(&rows);
    let all = records.prepare(&Options::default()).unwrap();
    let remarks: Vec<_> = all.fields().iter().filter_map(|field| field.remark.as_deref()).collect();
    assert!(remarks[0].starts_with("`heavy` is not a number"));
    assert_eq!(remarks[1], "`absent` and `Absent` count as different categories");
}
