//! Deep, long and wide records.

use serde_json::{Value as Json, json};
use termdist_core::{Error, FieldRule, Fraction, Lists, MAX_DEPTH, Options, Records, Value};

use crate::support::*;

/// Two lists that differ in their last item.
fn lists(length: usize) -> Records {
    let start = "a,".repeat(length - 1);
    terms(&[&format!("[{start}b]"), &format!("[{start}c]")])
}

#[test]
fn a_late_item_of_a_cons_list_is_small_but_never_nothing() {
    for length in [1, 25, 300, 416, 3000] {
        let records = lists(length);
        let pair = records.prepare(&Options::default()).unwrap();
        let expected =
            Fraction::new(1.into(), 6.into()).pow(length as i32) / Fraction::from_integer(2.into());
        assert_eq!(pair.exact(0, 1).unwrap(), expected);
        let float = (0.5 / 6f64.powi(length as i32)).max(f64::MIN_POSITIVE);
        assert!((pair.distance(0, 1) / float - 1.0).abs() < 1e-12);
        assert_eq!(pair.explain(0, 1).differences[0].share, pair.distance(0, 1));
    }
}

#[test]
fn depth_overflows_no_stack() {
    let nested = |leaf| format!("{}{leaf}{}", "f(".repeat(100_000), ")".repeat(100_000));
    let records = terms(&[&nested("a"), &nested("b")]);
    let pair = records.prepare(&Options::default()).unwrap();
    assert_eq!(pair.explain(0, 1).lgg, nested("X"));
    assert_eq!(pair.ramon(0, 1), (2, -2));
    assert_eq!(pair.exact(0, 1), Err(Error::ExactTooDeep(10_000)));
}

#[test]
fn documents_nest_to_the_limit_and_no_further() {
    let nested = |depth, leaf: &'static str| {
        let wrap = |inner, _| Value::Array(vec![inner, Value::Array(vec![Value::Null])]);
        (1..depth).fold(Value::Text(leaf.into()), wrap)
    };
    let mut records = Records::new();
    assert_eq!(records.push(&nested(MAX_DEPTH + 1, "a")), Err(Error::TooDeep));
    records.push(&nested(MAX_DEPTH, "a")).unwrap();
    records.push(&nested(MAX_DEPTH, "b")).unwrap();
    for lists in Lists::ALL {
        let explanation = records.prepare(&with_lists(lists)).unwrap().explain(0, 1);
        assert!(
            explanation.distance > 0.0
                && explanation.differences.len() == 1 + usize::from(lists == Lists::Unordered)
        );
    }
}

#[test]
fn the_last_item_of_a_long_array_weighs_as_the_first() {
    let with_change = |at| (0..20_000).map(|n| if n == at { "b" } else { "a" }).collect::<Json>();
    let records = documents(&[-1, 0, 19_999].map(with_change));
    let three = records.prepare(&Options::default()).unwrap();
    assert_eq!(three.exact(0, 2).unwrap().to_string(), "1/40000");
    assert_eq!(three.distance(0, 1), three.distance(0, 2));
}

#[test]
fn the_entries_of_a_map_share_one_field() {
    let map = |first_age| {
        let entry = |n| (format!("u{n}"), json!({"age": if n == 0 { first_age } else { n % 51 }}));
        Json::Object((0..999).map(entry).collect())
    };
    let records = documents(&[map(0), map(25)]);
    let pair = records.prepare(&Options::default()).unwrap();
    assert_eq!(pair.fields().iter().map(|field| &field.path).collect::<Vec<_>>(), ["*.age"]);
    assert_eq!(pair.exact(0, 1).unwrap().to_string(), "1/32000");
}

#[test]
fn what_cannot_work_is_refused() {
    let long = documents(&[(0..1001).map(|n| json!({"n": n})).collect()]);
    assert!(matches!(long.prepare(&with_lists(Lists::Unordered)), Err(Error::ListTooLong { .. })));
    assert!(matches!(
        long.prepare(&Options { decay: -1.0, ..Options::default() }),
        Err(Error::Decay(_))
    ));
    let not_a_number = with_rules([FieldRule::weight("n", f64::NAN)]);
    assert!(matches!(long.prepare(&not_a_number), Err(Error::Weight { .. })));
    let mut mixed = terms(&["a"]);
    mixed.push(&Value::Null).unwrap();
    assert!(matches!(mixed.prepare(&Options::default()), Err(Error::Mixed)));
    assert!(Records::new().prepare(&Options::default()).unwrap().is_empty());
}
