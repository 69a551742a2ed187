//! Costs under a given schema, and the best schema for given counts.

use fastrand::Rng;
use pstring_core::*;

use crate::case::Case;

#[test]
fn every_way_to_apply_a_schema_gives_its_cost() {
    let mut rng = Rng::with_seed(9);
    for metric in Builtin::ALL.into_iter().cycle().take(200) {
        let symbols = [4, 40, 5000][rng.usize(..3)];
        let case = Case::random(metric, 200, symbols, &mut rng);
        let Case { left, right, rules, .. } = &case;
        let schema = |_| {
            let pairs = left.iter().zip(right).map(|(a, b)| (*a, *b, rng.f64()));
            best_schema(pairs, rules)
        };
        let schemas: Vec<_> = (0..1 + left.len() % 11).map(schema).collect();
        let matches: Vec<_> =
            schemas.iter().map(|it| Matches::new(it, rules, symbols as usize)).collect();
        let expected: Vec<_> = schemas.iter().map(|schema| case.cost(schema)).collect();
        assert_eq!(costs(metric, left, right, &matches), expected);
        assert_eq!(metric.cost(left, right, &matches[0]), expected[0]);
        case.check(&apply(metric, left, right, &schemas[0], rules).unwrap());
    }
}

#[test]
fn patterns_of_mixed_lengths_cost_what_each_does_alone() {
    let mut rng = Rng::with_seed(10);
    for metric in [Edit, Lcs, Jaccard].into_iter().cycle().take(90) {
        // A large symbol makes the masks sparse, and a huge one has no table at all.
        let far = [4, 4, 900_000, 1 << 30][rng.usize(..4)];
        let matches = Matches::from_pairs([(0, 1), (1, 0), (1, 2), (3, 3), (4, far)]);
        let (longest, count) = [(0, 3), (9, 300), (70, 60), (200, 19), (700, 4)][rng.usize(..5)];
        let mut string =
            |least| Vec::from_iter((0..rng.usize(least..=longest)).map(|_| rng.u32(..6)));
        let mut library =
            Vec::from_iter((0..count).map(|_| string(if count < 9 { longest * 4 / 5 } else { 0 })));
        let right = Vec::from_iter(library[0].iter().map(|it| [1, 0, 5, 3, far, 5][*it as usize]));
        library.rotate_left(1);
        let patterns = Patterns::new(metric, library.iter().map(|it| (&it[..], &matches)));
        let cost = |left: &Vec<_>| {
            definitions::cost(metric, left, &right, |a, b| matches.contains(*a, *b))
        };
        let (mut found, truth) = (Vec::new(), Vec::from_iter(library.iter().map(cost)));
        patterns.costs(&right, &mut found);
        assert_eq!(found, truth);

        let scale = |at: usize| metric.scale(library[at].len(), right.len()).max(1.0);
        let start = rng.usize(..count);
        let truth = Vec::from_iter((start..count).map(|at| truth[at] / scale(at)));
        for cutoff in [f64::INFINITY, 0.2, truth[truth.len() - 1]] {
            let mut row = vec![f64::NAN; truth.len()];
            patterns.normalized(&right, start, cutoff, &mut row);
            let kept = |distance: &f64| distance.min(cutoff.next_up());
            assert!(row.iter().map(kept).eq(truth.iter().map(kept)), "{metric} {cutoff}");
        }
    }
}

#[test]
fn levenshtein_is_the_edit_distance_under_equality() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..400 {
        let (longest, symbols) = [(10, 3), (70, 4), (140, 300), (1500, 3)][rng.usize(..31) / 10];
        let Case { left, mut right, .. } = Case::random(Edit, longest, symbols, &mut rng);
        if rng.bool() {
            right = left.iter().copied().filter(|_| rng.u32(..8) > 0).collect();
        }
        let spread = [1, 1 << 22][rng.usize(..2)];
        let [left, right] = [left, right].map(|it| Vec::from_iter(it.iter().map(|it| it * spread)));
        let truth = definitions::cost(Edit, &left, &right, |a, b| a == b) as usize;
        assert_eq!(levenshtein(&left, &right), truth);
        assert_eq!(levenshtein_within(&left, &right, truth), Some(truth));
        assert_eq!(truth.checked_sub(1).and_then(|it| levenshtein_within(&left, &right, it)), None);
        let options = Options { rules: Rules::new(0, 0).with_identity(true), ..Options::default() };
        let found = distance(Edit, &Sequence::new(&left), &Sequence::new(&right), &options);
        assert_eq!(found.unwrap().distance, truth as f64);
    }
}

#[test]
fn the_best_schema_for_counts_is_the_best_when_either_pi_is_one() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..600 {
        // Hamming distance is the length less the counts that a schema collects.
        let case = Case::random(Hamming, 30, 5, &mut rng);
        let counts = case.left.iter().zip(&case.right).map(|(a, b)| (*a, *b, 1.0));
        let schema = best_schema(counts, &case.rules);
        Schema::new(schema.blocks().to_vec(), &case.rules).unwrap();
        if case.rules.pi().0.min(case.rules.pi().1) == 1 {
            assert_eq!(case.cost(&schema), case.minimum(), "{case:?}");
        }
    }
}

#[test]
fn sparse_counts_over_large_alphabets_need_no_table() {
    let chain = (0..60_000).flat_map(|a| [(a, a, 3.0), (a, a + 1, 2.0), (a, a + 2, 2.0)]);
    let schema = best_schema(chain, &Rules::default());
    assert_eq!(schema.pairs().filter(|(a, b)| a == b).count(), 60_000);
}
