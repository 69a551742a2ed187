//! Lists, the order of siblings, and parts.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use termdist_core::{FieldRule, Kind, Lists, Options};

use crate::support::*;

fn listed(left: Json, right: Json) -> Vec<String> {
    changes(&documents(&[json!({"s": left}), json!({"s": right})]))
}

#[test]
fn one_edit_of_a_list_is_one_difference() {
    assert_eq!(listed(json!(["p", "q", "r"]), json!(["n", "p", "q", "r"])), ["s[1] - n"]);
    assert_eq!(listed(json!(["p", "q", "r"]), json!(["p", "n", "r"])), ["s[2] q n"]);
    assert_eq!(listed(json!(["p", "q", "r"]), json!(["q", "r", "n"])), ["s[1] p -", "s[3] - n"]);
    assert_eq!(listed(json!("p"), json!(["p", "q"])), ["s[2] - q"]);
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|it| json!({"k": it, "v": it}));
    assert_eq!(
        listed(json!([a, b, c]), json!([b, c, d])),
        ["s[1] {k: a, v: a} -", "s[3] - {k: d, v: d}"]
    );
    let step = |run: &str, env: Json| json!({"run": run, "env": env});
    assert_eq!(
        listed(
            json!([step("b", json!(["u"])), step("c", json!(["v", "w"]))]),
            json!([
                step("a", json!([])),
                step("b", json!(["u"])),
                step("c", json!(["t", "v", "w"]))
            ])
        ),
        ["s[1] - {run: a, env: []}", "s[3].env[1] - t"]
    );
}

#[test]
fn lists_of_one_length_keep_their_positions() {
    assert_eq!(listed(json!([1, 5, 9]), json!([5, 9, 1])), ["s[1] 1 5", "s[2] 5 9", "s[3] 9 1"]);
    let rows = [["p", "q"], ["q", "p"], ["p", "p"]].map(|pair| json!({"s": pair}));
    assert_eq!(changes(&documents(&rows)), ["s[1] p q", "s[2] q p"]);
}

/// The least cost over every alignment, where an item's size is 1.
fn edit_distance(left: &[u8], right: &[u8]) -> f64 {
    let ([a, rest_left @ ..], [b, rest_right @ ..]) = (left, right) else {
        return (left.len() + right.len()) as f64;
    };
    let paired = 2.0 * f64::from(a.abs_diff(*b)) / 8.0 + edit_distance(rest_left, rest_right);
    paired.min(1.0 + edit_distance(rest_left, right)).min(1.0 + edit_distance(left, rest_right))
}

#[test]
fn an_alignment_costs_the_least_that_any_does() {
    let rng = &mut Rng::with_seed(2);
    let mut lists = vec![vec![0], vec![]];
    lists.extend((0..40).map(|_| (0..rng.usize(..8)).map(|_| rng.u8(..=8)).collect::<Vec<_>>()));
    let all = documents(&lists.iter().map(|list| json!(list)).collect::<Vec<_>>())
        .prepare(&with_lists(Lists::Aligned).with_metric(termdist_core::Metric::Strict))
        .unwrap();
    for (a, b) in (0..lists.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert_close(all.distance(a, b) / all.distance(0, 1), edit_distance(&lists[a], &lists[b]));
    }
}

#[test]
fn long_lists_are_aligned_too() {
    let rng = &mut Rng::with_seed(4);
    for kinds in [2, 5000] {
        let left: Vec<u16> = (0..20_000).map(|_| rng.u16(..kinds)).collect();
        let mut right = left.clone();
        right.drain(15_000..15_040);
        right.insert(90, 7);
        let other: Vec<u16> = (0..9_000).map(|_| rng.u16(..kinds)).collect();
        let records = documents(&[left, right, other].map(|list| json!({"s": list})));
        let all = records.prepare(&with_rules([FieldRule::kind("s", Kind::Category)])).unwrap();
        assert_eq!(all.explain(0, 1).differences.len(), 41);
        assert_eq!(all.distance(0, 2), all.distance(2, 0));
        assert_close(
            all.explain(0, 2).differences.iter().map(|it| it.share).sum(),
            all.distance(0, 2),
        );
    }
}

#[test]
fn the_order_of_elements_counts_and_that_of_keys_does_not() {
    let pair = [
        json!({"@u": "1", "@v": "2", "p": "", "q": ""}),
        json!({"@v": "2", "@u": "1", "q": "", "p": ""}),
    ];
    assert_eq!(changes(&elements(&pair)), ["#order [p,q] [q,p]"]);
    assert_eq!(exact(&documents(&pair), &Options::default()), "0");
    for options in [
        with_lists(Lists::Unordered),
        Options::default().with_order(0.0),
        with_rules([FieldRule::ignore("p")]),
    ] {
        assert_eq!(exact(&elements(&pair), &options), "0");
    }
    let longer = json!({"@u": "1", "@v": "2", "p": "", "n": "x", "q": ""});
    assert_eq!(changes(&elements([&pair[0], &longer])), ["n - x"]);
}

#[test]
fn parts_count_wherever_they_stand() {
    let records = terms(&["f(g(a,b),c)", "h(c,k(g(a,b)))", "h(d,k(m(e,n)))"]);
    let nearer = |options: Options| {
        let all = records.prepare(&options.with_normalize(true)).unwrap();
        all.distance(0, 1) < all.distance(0, 2)
    };
    assert!(!nearer(Options::default()) && nearer(Options::default().with_parts(true)));
    assert_eq!(
        records.prepare(&Options::default().with_parts(true)).unwrap().show(0),
        "f(g(a,b),c)"
    );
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
