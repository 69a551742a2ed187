//! The kinds inferred for fields as they come in real files.

use fastrand::Rng;
use serde_json::json;
use termdist_core::Kind::{self, Category, Histogram, Id, Number, Text};
use termdist_core::{Options, Records, Value};

use crate::support::documents;

fn word(rng: &mut Rng) -> String {
    (0..rng.usize(4..9)).map(|_| rng.lowercase()).collect()
}

/// The kind of a column of 200 cells, beside one that is plainly a category.
fn kind(key: &str, cell: fn(usize, &mut Rng) -> String) -> Kind {
    let (mut records, rng) = (Records::new(), &mut Rng::with_seed(1));
    for row in 0..200 {
        let cells = [(key, cell(row, rng)), ("side", ["left", "right"][row % 2].into())];
        let entries = cells.map(|(key, cell)| (key.into(), Value::Cell(cell.into())));
        records.push(&Value::Object(entries.into())).unwrap();
    }
    records.prepare(&Options::default()).unwrap().fields()[0].kind
}

#[test]
fn columns_get_the_kind_that_a_person_would_give() {
    type Column = (&'static str, fn(usize, &mut Rng) -> String, Kind);
    let columns: [Column; 27] = [
        ("x", |row, _| (row + 1).to_string(), Id),
        ("userId", |_, rng| rng.u16(..).to_string(), Id),
        ("x", |_, rng| format!("{:032x}", rng.u128(..)), Id),
        ("x", |row, _| format!("S-{row}"), Id),
        ("x", |row, _| format!("{:05}", row * 7), Id),
        ("x", |_, rng| (0..10).map(|_| rng.alphabetic()).collect(), Id),
        ("x", |_, rng| format!("https://example.org/{}", word(rng)), Id),
        ("x", |row, _| format!("2024-03-01 {}:{:02}:00", row / 60, row % 60), Id),
        ("x", |row, _| format!("Tue, 02 Jan 2024 1{}:{:02}:00 GMT", row / 60, row % 60), Id),
        ("x", |_, rng| format!("2024-0{}-1{}", rng.u8(1..9), rng.u8(..9)), Id),
        ("x", |_, rng| rng.u64(1_600_000_000..1_700_000_000).to_string(), Id),
        ("x", |_, rng| format!("{:.2}", rng.f64() * 9.0), Number),
        ("x", |row, _| if row % 4 == 0 { "?".into() } else { (row % 50).to_string() }, Number),
        ("x", |row, _| (1800 + row).to_string(), Number),
        ("x", |_, rng| rng.u32(20_000..150_000).to_string(), Number),
        ("x", |_, rng| format!("${},500", rng.u8(1..90)), Number),
        ("zip", |_, rng| (10_000 + rng.u16(..20)).to_string(), Category),
        ("atom_type", |_, rng| rng.u8(..9).to_string(), Category),
        ("x", |row, _| format!("0{}", row % 5), Category),
        ("x", |row, _| ["private room", "shared room"][row % 2].into(), Category),
        ("x", |row, _| format!("c{}", row % 30), Category),
        ("x", |_, rng| format!("{} {}", word(rng), word(rng)), Text),
        ("x", |_, rng| word(rng), Text),
        ("x", |_, rng| format!("{}@example.org", word(rng)), Text),
        ("x", |_, _| "Proceedings of the Annual Meeting".into(), Text),
        ("x", |row, _| format!("{}-{}", row * 5, row * 5 + 4), Text),
        ("birth_date", |row, _| format!("19{}-01-1{}", 10 + row % 80, row % 7), Text),
    ];
    for (key, cell, expected) in columns {
        assert_eq!(kind(key, cell), expected, "{key}: {}", cell(17, &mut Rng::with_seed(2)));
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
