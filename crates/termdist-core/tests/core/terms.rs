//! Plain terms against the paper's definitions, written out recursively in fractions.

use std::collections::BTreeMap;

use num_traits::{One, ToPrimitive, Zero};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use termdist_core::{FieldRule, Fraction, Kind, Lists, Metric, Options, Terms};

use crate::support::{exact, terms, with_lists, with_rules};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tree(&'static str, Vec<Tree>);

fn ratio(above: usize, below: usize) -> Fraction {
    Fraction::new(above.into(), below.into())
}

impl Tree {
    fn text(&self) -> String {
        let arguments: Vec<String> = self.1.iter().map(Tree::text).collect();
        if self.1.is_empty() {
            self.0.into()
        } else {
            format!("{}({})", self.0, arguments.join(","))
        }
    }

    fn compatible(&self, other: &Tree) -> bool {
        self.0 == other.0 && self.1.len() == other.1.len()
    }

    fn size(&self) -> Fraction {
        let own = if self.0 == "X" || self.0 == "Y" { ratio(1, 2) } else { ratio(1, 1) };
        own + self.1.iter().map(Tree::size).sum::<Fraction>() * ratio(1, 2 * self.1.len() + 2)
    }
}

type Classes<'a> = BTreeMap<(&'a Tree, &'a Tree), Vec<usize>>;

fn gather<'a>(s: &'a Tree, t: &'a Tree, context: usize, classes: &mut Classes<'a>) {
    if !s.compatible(t) {
        return classes.entry((s, t)).or_default().push(context);
    }
    for (left, right) in s.1.iter().zip(&t.1) {
        gather(left, right, context * 2 * (s.1.len() + 1), classes);
    }
}

fn naive(s: &Tree, t: &Tree, metric: Metric) -> Fraction {
    if metric == Metric::NienhuysCheng {
        let below = s.1.iter().zip(&t.1).map(|(s, t)| naive(s, t, metric));
        return match s.compatible(t) {
            true => below.sum::<Fraction>() * ratio(1, 2 * s.1.len().max(1)),
            false => Fraction::one(),
        };
    }
    let (mut classes, mut total) = (Classes::new(), Fraction::zero());
    gather(s, t, 1, &mut classes);
    for ((left, right), mut contexts) in classes {
        contexts.sort();
        for (rank, context) in (1..).zip(contexts) {
            let rank = if metric == Metric::Strict { 1 } else { rank };
            total += ratio(3 * rank + 1, 4 * rank)
                * (left.size() + right.size())
                * ratio(1, 4 * context);
        }
    }
    total
}

/// Terms of one outline, so that they differ in many places and not just at the root.
fn tree() -> impl Strategy<Value = Tree> {
    let leaf = prop::sample::select(&["a", "a", "b", "b", "X", "Y"][..])
        .prop_map(|name| Tree(name, vec![]));
    let part = leaf.prop_recursive(3, 8, 2, |inner| {
        prop::collection::vec(inner, 1..3).prop_map(|all| Tree("f", all))
    });
    let branch = prop::collection::vec(part.clone(), 3).prop_map(|all| Tree("g", all));
    (part.clone(), branch, part).prop_map(|(a, b, c)| Tree("p", vec![a, b, c]))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn fractions_and_floats_follow_the_definitions(s in tree(), t in tree()) {
        let records = terms(&[&s.text(), &t.text()]);
        for metric in [Metric::Estruch, Metric::Strict, Metric::NienhuysCheng] {
            let pair = records.prepare(&Options { metric, ..Options::default() }).unwrap();
            let (expected, distance) = (naive(&s, &t, metric), pair.distance(0, 1));
            prop_assert_eq!(&pair.exact(0, 1).unwrap(), &expected);
            prop_assert!((distance - expected.to_f64().unwrap()).abs() <= 1e-15 * distance);
            prop_assert_eq!(distance, pair.distance(1, 0));
            let shares: f64 = pair.explain(0, 1).differences.iter().map(|part| part.share).sum();
            prop_assert!((shares - distance).abs() <= 1e-15);
        }
    }

    #[test]
    fn the_arenas_definitions_are_the_recursive_ones(s in tree(), t in tree()) {
        let mut arena = Terms::new();
        let (left, right) = (arena.parse(&s.text()).unwrap(), arena.parse(&t.text()).unwrap());
        prop_assert_eq!(arena.estruch(left, right), naive(&s, &t, Metric::Estruch));
        prop_assert_eq!(arena.strict(left, right), naive(&s, &t, Metric::Strict));
        prop_assert_eq!(arena.nienhuys_cheng(left, right), naive(&s, &t, Metric::NienhuysCheng));
    }

    #[test]
    fn ramons_shares_sum_to_its_first_number(s in tree(), t in tree()) {
        let records = terms(&[&s.text(), &t.text()]);
        let pair = records.prepare(&Options { metric: Metric::Ramon, ..Options::default() }).unwrap();
        prop_assert_eq!(pair.ramon(0, 1).0 as f64, pair.distance(0, 1));
        prop_assert_eq!(pair.ramon(0, 1), pair.ramon(1, 0));
    }

    #[test]
    fn strict_is_a_metric_under_weights_and_decay(r in tree(), s in tree(), t in tree()) {
        let records = terms(&[&r.text(), &s.text(), &t.text()]);
        let options = Options {
            metric: Metric::Strict,
            decay: 2.0,
            symbol_weights: vec![("a".into(), 5.0), ("f".into(), 0.1)],
            ..with_rules([FieldRule::weight("2.*", 7.0)])
        };
        let three = records.prepare(&options).unwrap();
        let d = |left, right| three.exact(left, right).unwrap();
        prop_assert!(d(0, 2) <= d(0, 1) + d(1, 2));
    }
}

#[test]
fn weights_scale_symbols_and_positions() {
    let pair = terms(&["p(a,f(b))", "p(c,f(d))"]);
    assert_eq!(exact(&pair, &Options::default()), "5/48");
    assert_eq!(exact(&pair, &with_rules([FieldRule::weight("2", 4.0)])), "1/6");
    assert_eq!(exact(&pair, &with_rules([FieldRule::ignore("2.1")])), "1/12");
    let symbol_weights = vec![("a".into(), 3.0)];
    assert_eq!(exact(&pair, &Options { symbol_weights, ..Options::default() }), "3/16");
    assert_eq!(exact(&pair, &Options { decay: 0.0, ..Options::default() }), "1");
    let apart = terms(&["p(a)", "q(b,c)"]);
    assert_eq!(exact(&apart, &Options { normalize: true, ..Options::default() }), "1");
}

#[test]
fn a_position_can_hold_numbers() {
    let pair = terms(&["car(75)", "car(100)"]);
    assert_eq!(exact(&pair, &with_rules([FieldRule::kind("1", Kind::Number)])), "1/32");
}

#[test]
fn unordered_lists_hide_their_order_from_the_discount_too() {
    let unordered = with_lists(Lists::Unordered);
    assert_eq!(exact(&terms(&["p([a,[b,c]])", "p([[c,b],a])"]), &unordered), "0");
    assert_eq!(
        exact(&terms(&["p(f([a,b]),f([a,b]))", "p(c,c)"]), &unordered),
        exact(&terms(&["p(f([a,b]),f([b,a]))", "p(c,c)"]), &unordered),
    );
    assert_eq!(exact(&terms(&["p(a,a)", "p(f(b),f(b))"]), &unordered), "45/256");
}

#[test]
fn a_generalisation_never_captures_a_variable() {
    let records = terms(&["p(X,a,a,b)", "p(X,c,c,c)", "p(X,d,e,d)"]);
    let all = records.prepare(&Options::default()).unwrap();
    assert_eq!(all.template(&[0, 1]), "p(X,Y,Y,Z)");
    assert_eq!(all.template(&[0, 1, 2]), "p(X,Y,Z,A)");
}

#[test]
fn a_cut_off_keeps_a_distance_that_equals_it() {
    for metric in Metric::ALL {
        let (s, t, options) =
            ("p(a,a,f(c))", "p(b,b,f(b))", Options::default().with_metric(metric));
        let distance = termdist_core::distance_with(s, t, &options).unwrap();
        let within = |cutoff| termdist_core::distance_within(s, t, cutoff, &options).unwrap();
        assert_eq!([within(distance), within(distance.next_down())], [Some(distance), None]);
    }
}
