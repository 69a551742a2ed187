//! The search against enumeration, and what its answer must not depend on.

use std::time::Duration;

use fastrand::Rng;
use pstring_core::*;

use crate::case::Case;

fn cases(
    count: usize,
    seed: u64,
    make: fn(Builtin, &mut Rng) -> Case,
) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    Builtin::ALL.into_iter().cycle().take(count).map(move |metric| make(metric, &mut rng))
}

/// Too large to enumerate, with alphabets on both sides of every size at which the method changes.
fn large(metric: Builtin, rng: &mut Rng) -> Case {
    let (longest, symbols) = [(30, 12), (70, 20), (150, 8), (200, 300)][rng.usize(..4)];
    Case::random(metric, longest, symbols, rng)
}

#[test]
fn exact_and_every_proof_equal_enumeration() {
    for case in cases(1600, 3, Case::small) {
        let truth = case.minimum();
        // With little or no effort, the proof has to find the best schema by itself.
        for (effort, exact) in [(1.0, false), (0.02, false), (0.0, true)] {
            let found = case.compare(&Options { effort, exact, ..case.options() });
            assert!(found.lower_bound <= truth, "{case:?}");
            assert!(found.optimal || !exact, "{case:?}");
        }
    }
}

#[test]
fn the_two_kinds_of_proof_agree_on_larger_alphabets() {
    for case in cases(300, 4, |metric, rng| Case::random(metric, 14, 8, rng)) {
        let [by_script, by_tree] = [50.0, 0.0]
            .map(|effort| case.compare(&Options { effort, exact: true, ..case.options() }));
        assert_eq!(by_script.distance, by_tree.distance, "{case:?}");
    }
}

#[test]
fn the_distance_depends_on_neither_names_nor_order_nor_entry_point() {
    for mut case in cases(240, 5, large).chain(cases(400, 6, Case::small)) {
        if case.left.len() % 8 == 0 {
            // One shape on both sides leaves only the rules to tell the two apart.
            case.right = case.left.iter().map(|symbol| symbol ^ 1).collect();
        }
        let expected = case.compare(&Options { effort: 0.2, ..case.options() });
        let rename = |symbol: &Symbol| format!("{:x}", symbol.wrapping_mul(0x9e37_79b9));
        let (pi1, pi2) = case.rules.pi();
        let mut rules = Rules::new(pi2, pi1).with_identity(case.rules.identity());
        rules = case.rules.forbidden().fold(rules, |it, (a, b)| it.forbid(rename(b), rename(a)));
        rules = case.rules.known().fold(rules, |it, (a, b)| it.know(rename(b), rename(a)));
        rules = case.rules.constants().fold(rules, |it, symbol| it.constant(rename(symbol)));
        let [left, right] = [&case.right, &case.left]
            .map(|it| Sequence::new(&Vec::from_iter(it.iter().map(rename))));
        let floor = normalized_lower_bound(case.metric, &left, &right, &rules);
        let options = Options { rules, effort: 0.2, ..Options::default() };
        let found = distance(case.metric, &left, &right, &options).unwrap();
        assert_eq!(
            (found.distance, found.lower_bound),
            (expected.distance, expected.lower_bound),
            "{case:?}"
        );
        assert!(floor <= found.normalized);
        let within = |cutoff| distance_within(case.metric, &left, &right, cutoff, &options);
        assert_eq!(within(found.distance), Ok(Some(found)));
        assert_eq!(within(found.distance.next_down()), Ok(None));
    }
}

fn hard_case(symbols: Symbol) -> Case {
    let mut rng = Rng::with_seed(7);
    let [left, right] = [(); 2].map(|()| (0..90).map(|_| rng.u32(..symbols)).collect());
    Case { metric: Edit, left, right, rules: Rules::default() }
}

#[test]
fn a_proof_gives_the_same_schema_on_any_number_of_threads() {
    let case = hard_case(7);
    let options = Options { effort: 0.0, exact: true, ..case.options() };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| case.compare(&options))
    });
    assert_eq!(one, three);
}

#[test]
fn a_proof_that_cannot_finish_stops_at_its_time_limit_or_when_cancelled() {
    let case = hard_case(26);
    let mut options = Options { exact: true, time_limit: Some(Duration::ZERO), ..case.options() };
    let found = case.compare(&options);
    assert!(0.0 < found.lower_bound && found.lower_bound < found.distance);
    options.time_limit = None;
    let (left, right) = (Sequence::new(&case.left), Sequence::new(&case.right));
    let cancelled = compare_watched(Edit, &left, &right, &options, &|_, _| false);
    assert_eq!(cancelled, Err(Error::Cancelled(pstring_core::Cancelled)));
}

#[test]
fn the_bound_at_a_time_limit_is_true_wherever_it_falls() {
    let case = hard_case(8);
    let options = Options { effort: 0.0, exact: true, ..case.options() };
    let truth = case.compare(&options).distance;
    for micros in [30, 100, 300, 1000, 3000, 10_000] {
        let time_limit = Some(Duration::from_micros(micros));
        assert!(case.compare(&Options { time_limit, ..options.clone() }).lower_bound <= truth);
    }
}

/// Wants exactly three edits, so more matches can cost more.
struct ThreeEdits;

impl Metric for ThreeEdits {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        (Edit.cost(left, right, matches) - 3.0).abs() / 2.0
    }
}

/// A built-in metric that the search cannot recognise.
struct Disguised(Builtin);

impl Metric for Disguised {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        self.0.cost(left, right, matches)
    }

    fn is_monotone(&self) -> bool {
        true
    }
}

#[test]
fn a_users_metric_gets_true_proofs_whether_or_not_it_is_monotone() {
    for case in cases(240, 8, |metric, rng| Case::random(metric, 9, 4, rng)) {
        let Case { left, right, rules, .. } = &case;
        let options = Options { effort: 0.05, exact: true, ..case.options() };
        let found = compare(Disguised(case.metric), left, right, &options).unwrap();
        assert_eq!((found.distance, case.cost(&found.schema)), (case.minimum(), case.minimum()));
        let cost = |schema: &Schema| {
            (definitions::generalized_metric(Edit, [left, right], schema, rules) - 3.0).abs() / 2.0
        };
        let [lefts, rights] = [left, right].map(|string| definitions::alphabet(string));
        let schemas = definitions::schemas(&lefts, &rights, rules);
        let found = compare(ThreeEdits, left, right, &options).unwrap();
        assert_eq!(found.distance, schemas.iter().map(cost).fold(f64::INFINITY, f64::min));
        assert_eq!(found.distance, cost(&found.schema));
    }
}

#[test]
fn bad_input_is_an_error() {
    struct Broken;
    impl Metric for Broken {
        fn cost(&self, _: &[Symbol], _: &[Symbol], _: &Matches) -> f64 {
            f64::NAN
        }
    }
    let options = Options::default();
    let error = |metric: &dyn Metric, left: &[u8], options| {
        compare(metric, left, b"xy", options).unwrap_err()
    };
    assert_eq!(error(&Hamming, b"abc", &options), Error::UnequalLengths { left: 3, right: 2 });
    assert_eq!(error(&Edit, &vec![0; MAX_LENGTH + 1], &options), Error::TooLong(MAX_LENGTH + 1));
    assert_eq!(error(&Broken, b"ab", &options), Error::NotANumber);
    let negative = Options { effort: -1.0, ..Options::default() };
    assert_eq!(error(&Edit, b"ab", &negative), Error::Effort(-1.0));
}

#[test]
fn text_is_compared_by_what_a_reader_sees() {
    assert_eq!(mped("абракадабра", "1231415123"), Ok(1));
    assert_eq!(mped("e\u{301}🇮🇹é", &"aba".to_owned()), Ok(0));
    assert_eq!(mpjd("日本日", "ab"), Ok(0.0));
    let options = Options::default();
    assert_eq!(fit(Hamming, &["ёж"], &["ab"], Pairing::InOrder, &options).unwrap().total, 0.0);
    let found = find(Edit, "aba", "я мама", &FindOptions::default()).unwrap();
    assert_eq!(found.iter().map(|it| it.span).collect::<Vec<_>>(), [2..5, 3..6]);
}

#[test]
fn a_time_limit_asks_for_a_proof() {
    let case = hard_case(6);
    let options = case.options().with_effort(0.0);
    assert!(!case.compare(&options).optimal);
    assert!(case.compare(&options.with_time_limit(Duration::from_secs(600))).optimal);
}

fn long_case() -> Case {
    let mut rng = Rng::with_seed(8);
    let [left, right] = [(); 2].map(|()| (0..6_000).map(|_| rng.u32(..26)).collect());
    Case { metric: Edit, left, right, rules: Rules::default() }
}

#[test]
fn a_time_limit_cuts_the_default_search_short_and_leaves_a_true_cost() {
    let Case { left, right, rules, .. } = long_case();
    for millis in [0, 5, 20, 60] {
        // At this effort the default search alone would take days.
        let options =
            Options::default().with_effort(1e7).with_time_limit(Duration::from_millis(millis));
        let found = compare(Edit, &left, &right, &options).unwrap();
        assert_eq!(
            found.distance,
            apply(Edit, &left, &right, &found.schema, &rules).unwrap().distance
        );
        assert_eq!(found.alignment.unwrap().cost() as f64, found.distance);
        assert!(!found.optimal);
    }
}

#[test]
fn a_cancel_at_any_moment_gives_no_distance() {
    use std::sync::atomic::{AtomicU64, Ordering};

    let Case { left, right, .. } = long_case();
    for (pi, refused) in [(0, 0), (0, 9), (1, 0), (1, 3), (1, 40), (1, 200)] {
        let asked = AtomicU64::new(0);
        let once = |_, _| asked.fetch_add(1, Ordering::Relaxed) != refused;
        let found =
            compare_watched(Edit, &left, &right, &Options::default().with_pi(pi, pi), &once);
        assert_eq!(found, Err(Error::Cancelled(Cancelled)), "{pi} {refused}");
    }
}
