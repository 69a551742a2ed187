use fastrand::Rng;

use super::*;
use crate::{Edit, Hamming, Jaccard, Lcs, Matches, Rules, definitions};

type Strings = Vec<Vec<Symbol>>;

/// A user's metric, for which a match can do harm: it wants half of the left symbols matched.
struct HalfMatched;

impl Metric for HalfMatched {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        let matched = left.iter().filter(|a| right.iter().any(|b| matches.contains(**a, *b)));
        (2 * matched.count()).abs_diff(left.len()) as f64
    }
}

/// The edit distance as a user would supply it, with no fast path.
struct Disguised;

impl Metric for Disguised {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        Edit.cost(left, right, matches)
    }
}

fn random(
    rng: &mut Rng,
    count: usize,
    lengths: std::ops::Range<usize>,
    alphabet: Symbol,
) -> Strings {
    let string = |_| (0..rng.usize(lengths.clone())).map(|_| rng.u32(..alphabet)).collect();
    (0..count).map(string).collect()
}

fn least_total(cost: &dyn Fn(usize, usize) -> f64, counts: [usize; 2], pairing: Pairing) -> f64 {
    let orders: &[[usize; 3]] = match pairing {
        Pairing::InOrder => &[[0, 1, 2]],
        Pairing::Unordered => &[[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]],
    };
    let total = |order: &[usize; 3]| {
        let pairs: Vec<_> = (0..counts[0]).zip(*order).filter(|pair| pair.1 < counts[1]).collect();
        (pairs.len() == counts[0].min(counts[1]))
            .then(|| pairs.iter().map(|(a, b)| cost(*a, *b)).sum())
    };
    orders.iter().filter_map(total).fold(f64::INFINITY, f64::min)
}

#[test]
fn agrees_with_every_schema_and_every_pairing() {
    let rng = &mut Rng::with_seed(1);
    let metrics: [&dyn Metric; 5] = [&Edit, &Lcs, &Hamming, &Jaccard, &HalfMatched];
    for case in 0..200 {
        let metric = metrics[case % 5];
        let pairing = rng.choice([Pairing::InOrder, Pairing::Unordered]).unwrap();
        let mut counts = [rng.usize(1..4); 2];
        if pairing == Pairing::Unordered {
            counts[1] = rng.usize(1..4);
        }
        let lengths = if metric.builtin() == Some(Hamming) { 4..5 } else { 0..7 };
        let [left, right] = counts.map(|count| random(rng, count, lengths.clone(), 3));
        let rules = Rules::new(rng.usize(..3), rng.usize(1..3)).with_identity(rng.u8(..6) == 0);
        let rules = match rng.u8(..4) {
            0 => rules.forbid(0, 1),
            1 => rules.constant(2).know(0, 1).know(1, 9),
            _ => rules,
        };
        let under = |schema: &Schema| {
            let matches = Matches::new(schema, &rules, 3);
            least_total(&|a, b| metric.cost(&left[a], &right[b], &matches), counts, pairing)
        };
        let schemas = definitions::schemas(&[0, 1, 2], &[0, 1, 2], &rules);
        let least = schemas.iter().map(under).fold(f64::INFINITY, f64::min);
        let options = Options { rules: rules.clone(), exact: rng.bool(), ..Options::default() };
        let found = fit(metric, &left, &right, pairing, &options).unwrap();
        let case = format!("case {case}: {left:?} {right:?} {pairing:?} {options:?} {found:?}");
        assert!((found.total - least).abs() < 1e-9 && found.optimal, "{least} in {case}");
        assert!((under(&found.schema) - least).abs() < 1e-9, "{case}");
        assert_eq!(found.schema.check(&rules), Ok(()));
        if let Some(metric) = metric.builtin() {
            let by_definition = match pairing {
                Pairing::InOrder => definitions::in_order(metric, [&left, &right], &rules),
                Pairing::Unordered => definitions::unordered(metric, [&left, &right], &rules),
            };
            assert!((found.distance - by_definition).abs() < 1e-9, "{case}");
        }
    }
}

/// Renames `a` to `a + 100`, and edits about one symbol in seven.
fn noisy_copy(rng: &mut Rng, string: &[Symbol], alphabet: Symbol, gaps: bool) -> Vec<Symbol> {
    let edit = |&symbol: &Symbol| match rng.u8(..21) {
        0 if gaps => vec![],
        1 if gaps => vec![symbol, rng.u32(..alphabet)],
        0..3 => vec![rng.u32(..alphabet)],
        _ => vec![symbol],
    };
    string.iter().flat_map(edit).map(|symbol| symbol + 100).collect()
}

#[test]
fn reaches_a_planted_schema_with_and_without_the_pairing() {
    let rng = &mut Rng::with_seed(2);
    let planted = Matches::from_pairs((0..26).map(|symbol| (symbol, symbol + 100)));
    let cases: [(&dyn Metric, _, _); 6] = [
        (&Edit, 150, 5..10),
        (&Edit, 12, 90..100),
        (&Lcs, 40, 20..40),
        (&Hamming, 60, 16..17),
        (&Jaccard, 100, 8..9),
        (&Disguised, 30, 20..40),
    ];
    for (case, (metric, count, lengths)) in cases.into_iter().enumerate() {
        let left = random(rng, count, lengths, 26);
        let gaps = metric.builtin() != Some(Hamming);
        let mut right: Strings = left.iter().map(|it| noisy_copy(rng, it, 26, gaps)).collect();
        let total: f64 = left.iter().zip(&right).map(|(a, b)| metric.cost(a, b, &planted)).sum();
        let options = Options { effort: 0.1, ..Options::default() };
        for pairing in [Pairing::InOrder, Pairing::Unordered] {
            let found = fit(metric, &left, &right, pairing, &options).unwrap();
            assert!(
                found.total <= total + 1e-9,
                "case {case}, {pairing:?}: {} > {total}",
                found.total
            );
            rng.shuffle(&mut right);
        }
    }
}

#[test]
fn says_why_there_is_no_fit() {
    let error = |left: &[&str], right: &[&str], pairing| {
        fit(Hamming, left, right, pairing, &Options::default()).unwrap_err()
    };
    assert_eq!(error(&[], &["a"], Pairing::Unordered), Error::EmptyCollection);
    assert_eq!(error(&["a", "b"], &["a"], Pairing::InOrder), Error::UnequalCounts(2, 1));
    assert!(error(&["a", "b"], &["a", "bc"], Pairing::InOrder).to_string().starts_with("pair 2: "));
    assert_eq!(error(&["a", "b"], &["a", "bc"], Pairing::Unordered), Error::NoPairing);
    let many = ["a"; 5_001];
    assert_eq!(error(&many, &many, Pairing::Unordered), Error::TooManyChoices(5_001, 5_001));
    let words = ["ab", "ba"];
    let cancelled =
        fit_watched(Edit, &words, &words, Pairing::Unordered, &Options::default(), &|_, _| false);
    assert_eq!(cancelled, Err(Error::Cancelled(crate::Cancelled)));
}
