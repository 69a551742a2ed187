//! The search against enumeration, and what its answer must not depend on.

use fastrand::Rng;
use pstring_core::*;

use crate::naive;

/// Checks that the schema is valid, and that it and the alignment both cost the distance.
pub fn check(
    metric: Builtin,
    left: &[Symbol],
    right: &[Symbol],
    rules: &Rules,
    found: &Comparison,
) {
    Schema::new(found.schema.blocks().to_vec(), rules).unwrap();
    let pairs = naive::pairs(&found.schema);
    let matched = |a, b| pairs.contains(&(a, b)) || rules.holds(&a, &b);
    assert_eq!(found.distance, naive::cost(metric, left, right, matched));
    assert_eq!(found.optimal, found.lower_bound == found.distance);
    assert_eq!(found.alignment.is_none(), metric == Jaccard);
    let Some(alignment) = &found.alignment else { return };
    assert_eq!(alignment.cost() as f64, found.distance);
    assert!(alignment.columns().filter_map(|it| it.1).eq(0..left.len()));
    assert!(alignment.columns().filter_map(|it| it.2).eq(0..right.len()));
    for (step, i, j) in alignment.columns() {
        assert_eq!(step == Step::Match, i.zip(j).is_some_and(|(i, j)| matched(left[i], right[j])));
    }
}

fn random_pair(
    rng: &mut Rng,
    metric: Builtin,
    longest: usize,
    symbols: Symbol,
) -> [Vec<Symbol>; 2] {
    let (n, m) = (rng.usize(..=longest), rng.usize(..=longest));
    [n, if metric == Hamming { n } else { m }].map(|length| {
        let symbols = rng.u32(symbols / 2..=symbols);
        naive::string(rng, length, symbols)
    })
}

#[test]
fn exact_and_every_proof_equal_enumeration() {
    let mut rng = Rng::with_seed(3);
    for case in 0..1200 {
        let metric = Builtin::ALL[case % 4];
        let (longest, symbols) = [(7, 4), (14, 4), (14, 5), (45, 4), (80, 3)][case % 5];
        let [left, right] = random_pair(&mut rng, metric, longest, symbols);
        let rules = naive::rules(&mut rng, symbols);
        let cost = |pairs: &naive::Pairs| {
            naive::cost(metric, &left, &right, |a, b| {
                pairs.contains(&(a, b)) || rules.holds(&a, &b)
            })
        };
        let schemas = naive::schemas(&naive::set(&left), &naive::set(&right), &rules);
        let truth = schemas.iter().map(cost).fold(f64::INFINITY, f64::min);
        // With little or no effort, the proof has to find the best schema by itself.
        for (effort, exact) in [(1.0, false), (0.02, false), (0.0, true)] {
            let options = Options { rules: rules.clone(), effort, exact, time_limit: None };
            let found = compare(&metric, &left, &right, &options).unwrap();
            check(metric, &left, &right, &rules, &found);
            assert!(found.lower_bound <= truth, "{metric} {left:?} {right:?} {options:?}");
            assert!(found.optimal || !exact);
        }
    }
}
