use fastrand::Rng;

use super::*;
use crate::{Edit, Hamming, Lcs, Options, apply, compare};

fn found(
    metric: Builtin,
    pattern: &[u8],
    text: &[u8],
    options: &FindOptions<u8>,
) -> Vec<Occurrence<u8>> {
    let found = find(metric, pattern, text, options).unwrap();
    assert_eq!(found.complete_up_to, options.max_errors);
    found.iter().collect()
}

fn spans(occurrences: &[Occurrence<u8>]) -> Vec<(usize, usize, usize)> {
    occurrences.iter().map(|it| (it.span.start, it.span.end, it.distance)).collect()
}

fn random(rng: &mut Rng, length: usize, alphabet: u8) -> Vec<u8> {
    (0..length).map(|_| rng.u8(..alphabet)).collect()
}

fn random_rules(rng: &mut Rng) -> Rules<u8> {
    let pi = rng.choice([(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (0, 0)]).unwrap();
    let mut rules = Rules::new(pi.0, pi.1).with_identity(rng.u8(..5) == 0);
    for _ in 0..rng.u8(..4) {
        let (a, b) = (rng.u8(..5), rng.u8(..5));
        rules = match rng.u8(..5) {
            0 => rules.know(a, b),
            1 | 2 => rules.forbid(a, b),
            _ => rules.constant(a),
        };
    }
    rules
}

/// For each end, the least distance of any part of the text that ends there, if it is in reach.
fn by_every_window(
    metric: Builtin,
    pattern: &[u8],
    text: &[u8],
    options: &FindOptions<u8>,
) -> Vec<Option<usize>> {
    let exact =
        Options { rules: options.rules.clone(), exact: true, effort: 0.0, time_limit: None };
    let least = |end: usize| {
        let starts =
            (0..end).filter(|start| (end - start).abs_diff(pattern.len()) <= options.max_errors);
        let scores =
            starts.filter_map(|start| compare(metric, pattern, &text[start..end], &exact).ok());
        scores.map(|score| score.distance as usize).filter(|it| *it <= options.max_errors).min()
    };
    (0..=text.len()).map(least).collect()
}

#[test]
fn agrees_with_comparing_every_window() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..400 {
        let metric = rng.choice([Edit, Edit, Lcs, Hamming]).unwrap();
        let (length, text_length, alphabet) = (rng.usize(1..11), rng.usize(..24), rng.u8(1..6));
        let (pattern, text) = (random(rng, length, alphabet), random(rng, text_length, alphabet));
        let max_errors = rng.usize(..length.min(5));
        let options = FindOptions { rules: random_rules(rng), max_errors, effort: 1.0 };
        let case = format!("{metric} {pattern:?} in {text:?}, {options:?}");
        let least = by_every_window(metric, &pattern, &text, &options);
        let found = found(metric, &pattern, &text, &options);
        for Occurrence { span, distance, schema } in &found {
            let replayed = apply(metric, &pattern, &text[span.clone()], schema, &options.rules);
            assert_eq!(replayed.unwrap().distance, *distance as f64, "{case}");
            assert_eq!(least[span.end], Some(*distance), "{case}");
        }
        for (end, distance) in least.iter().enumerate().filter_map(|(end, it)| Some((end, (*it)?)))
        {
            let reach = if distance == 0 { 0 } else { length / 2 };
            let stands_for_it =
                |it: &Occurrence<u8>| it.distance <= distance && it.span.end.abs_diff(end) <= reach;
            assert!(found.iter().any(stands_for_it), "end {end} of {case}");
        }
    }
}

#[test]
fn exact_occurrences_may_overlap_and_variants_are_reported_once() {
    let exact = found(Edit, b"aba", b"xyxyx", &FindOptions::default());
    assert_eq!(spans(&exact), [(0, 3, 0), (1, 4, 0), (2, 5, 0)]);
    let options = FindOptions { max_errors: 2, ..FindOptions::default() };
    let text = b"0123456789TGCCGCCGPPG0123456789ABCCBCxCBDDB0123456789";
    assert_eq!(spans(&found(Edit, b"mississippi", text, &options)), [(10, 21, 0), (31, 43, 1)]);
}

#[test]
fn finds_planted_copies_across_the_stretches_of_a_long_text() {
    let rng = &mut Rng::with_seed(2);
    let (pattern, mut text) = (random(rng, 120, 12), random(rng, 40_000, 12));
    let starts = [0, 8_072, 16_300, 24_570, 39_881];
    for (start, shift) in starts.into_iter().zip(1..) {
        let mut copy: Vec<u8> = pattern.iter().map(|symbol| (symbol + shift) % 12).collect();
        copy.remove(60);
        (1..shift).for_each(|nth| copy[20 * usize::from(nth)] = 12);
        text[start..start + 119].copy_from_slice(&copy);
    }
    let options = FindOptions { max_errors: 9, ..FindOptions::default() };
    let expected: Vec<_> =
        starts.into_iter().zip(1..).map(|(at, errors)| (at, at + 119, errors)).collect();
    assert_eq!(spans(&found(Edit, &pattern, &text, &options)), expected);
}

#[test]
fn the_direct_way_finds_copies_across_its_stretches() {
    let rng = &mut Rng::with_seed(4);
    let (pattern, mut text) = (random(rng, 150, 4), random(rng, 140_000, 4));
    let starts = [0, 65_450, 130_922, 139_851];
    for start in starts {
        text[start..start + 70].copy_from_slice(&pattern[..70]);
        text[start + 70..start + 149].copy_from_slice(&pattern[71..]);
    }
    let rules = Rules::new(0, 0).with_identity(true);
    let options = FindOptions::default().with_rules(rules).with_max_errors(30).with_effort(0.0);
    assert_eq!(spans(&found(Edit, &pattern, &text, &options)), starts.map(|at| (at, at + 149, 1)));
}

#[test]
fn says_how_far_it_got_when_the_budget_runs_out() {
    let rng = &mut Rng::with_seed(3);
    let text = random(rng, 3_000, 20);
    let options = FindOptions { max_errors: 16, effort: 1e-3, ..FindOptions::default() };
    let found = find(Edit, &text[2_900..2_940], &text, &options).unwrap();
    assert!((1..16).contains(&found.complete_up_to), "{}", found.complete_up_to);
    assert!(found.iter().any(|it| it.span == (2_900..2_940) && it.distance == 0));
}

#[test]
fn refuses_what_cannot_be_searched_and_can_be_cancelled() {
    let options = |max_errors| FindOptions { max_errors, ..FindOptions::default() };
    let error = |metric, pattern: &[u8], max_errors, go_on| {
        find_watched(metric, pattern, b"text", &options(max_errors), &|_, _| go_on)
            .unwrap_err()
            .to_string()
    };
    assert!(error(Edit, b"", 0, true).contains("empty"));
    assert!(error(Edit, b"ab", 2, true).contains("anywhere"));
    assert!(error(Edit, &[0; 3_000], MAX_ERRORS + 1, true).contains("limit"));
    assert!(error(Builtin::Jaccard, b"ab", 0, true).contains("ignores order"));
    assert_eq!(error(Edit, b"ab", 0, false), "cancelled");
}
