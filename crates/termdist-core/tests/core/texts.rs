//! The distance of text fields.

use serde_json::json;
use termdist_core::{FieldRule, Kind, Options};

use crate::support::*;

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
    let costs = [("garden", "warden"), ("камень", "камерь"), ("あいうえおか", "あいきえおか")].map(
        |(left, right)| exact(&documents(&[json!({"w": left}), json!({"w": right})]), &options),
    );
    assert_eq!([&costs[1], &costs[2]], [&costs[0]; 2]);
}
