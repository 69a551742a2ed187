//! Every way to a distance gives the same bits.

use fastrand::Rng;
use num_traits::ToPrimitive;
use serde_json::{Value as Json, json};
use termdist_core::{Collection, Options};

use crate::support::*;

fn sample(rng: &mut Rng, count: usize) -> Vec<Json> {
    (0..count).map(|_| random_document(rng, 2)).collect()
}

/// Every record with its distance from `query`, nearest first and then in input order.
fn scan(all: &Collection, query: usize) -> Vec<(usize, f64)> {
    let mut scanned: Vec<_> =
        (0..all.len()).map(|other| (other, all.distance(query, other))).collect();
    scanned.sort_by(|first, second| first.1.total_cmp(&second.1));
    scanned
}

#[test]
fn rows_pairs_fractions_and_shares_agree() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let sample = sample(rng, if seed % 8 == 0 { 4000 } else { 300 });
        let records = if seed % 2 == 0 { documents(&sample) } else { elements(&sample) };
        let options = random_options(rng);
        let all = records.prepare(&options).unwrap();
        for _ in 0..6 {
            let (query, others) = (rng.usize(..300), rng.usize(..100)..rng.usize(200..=300));
            let mut row = vec![0.0; others.len()];
            all.row(query, others.clone(), &mut row);
            for (other, distance) in others.zip(row) {
                assert_eq!(distance, all.distance(other, query), "{options:?}");
            }
            let (cutoff, mut row) = (all.distance(query, 1), [0.0; 300]);
            all.row_within(query, 0..300, cutoff, &mut row);
            for (other, found) in row.into_iter().enumerate() {
                assert!(
                    found == all.distance(query, other)
                        || found.min(all.distance(query, other)) > cutoff
                );
            }
            let explanation = all.explain(query, 0);
            assert_close(
                explanation.differences.iter().map(|part| part.share).sum(),
                explanation.distance,
            );
            if let Ok(fraction) = all.exact(query, 0) {
                assert_close(explanation.distance, fraction.to_f64().unwrap());
            }
        }
    }
}

#[test]
fn a_part_read_with_the_saved_profile_has_the_distances_of_the_whole() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (sample, options) = (sample(rng, 60), random_options(rng));
        let records = elements(&sample);
        let whole = records.prepare(&options).unwrap();
        let profile =
            serde_json::from_str(&serde_json::to_string(whole.profile()).unwrap()).unwrap();
        let part = elements(sample.iter().rev().take(15));
        let part = part.prepare(&Options { profile, ..options }).unwrap();
        for (left, right) in (0..15).flat_map(|left| (0..left).map(move |right| (left, right))) {
            assert_eq!(part.distance(left, right), whole.distance(59 - left, 59 - right), "{seed}");
            assert_eq!(part.fingerprint(left), whole.fingerprint(59 - left));
        }
    }
}

#[test]
fn a_record_too_large_for_the_scan_is_walked() {
    let mut sample: Vec<Json> = (0..600).map(|n| json!({"a": [n % 3]})).collect();
    let profile = Some(documents(&sample).prepare(&Options::default()).unwrap().profile().clone());
    sample[7] = json!({"a": vec![1; 5000]});
    let records = documents(&sample);
    let all = records.prepare(&Options { profile, ..Options::default() }).unwrap();
    for query in [0, 7] {
        let mut row = [0.0; 600];
        all.row(query, 0..600, &mut row);
        assert!((0..600).all(|other| row[other] == all.distance(query, other)));
    }
    assert!(all.distance(0, 7) > 300.0);
}

#[test]
fn the_index_returns_what_a_scan_does() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        // Families of near and exact copies, which give the index something to prune, and ties.
        let parents = sample(rng, 25);
        let mut family = |_| {
            let (mut child, donor) =
                (rng.choice(&parents).unwrap().clone(), rng.choice(&parents).unwrap());
            for key in ["a", "b", "d", "size", "note"].into_iter().filter(|_| rng.u8(..5) == 0) {
                child[key] = donor[key].clone();
            }
            child
        };
        let children: Vec<Json> = (0..1210).map(&mut family).collect();
        let mut records = elements(&children[..1200]);
        records.begin_queries();
        children[1200..].iter().for_each(|query| records.push(&value(query)).unwrap());
        let options = random_options(rng);
        let all = records.prepare(&options).unwrap();
        let index = all.index();
        for query in 1196..1210 {
            let mut scanned = scan(&all, query);
            let (k, radius) = (rng.usize(..30), scanned[rng.usize(..60)].1);
            assert_eq!(index.search(query, k, f64::INFINITY), scanned[..k], "{options:?}");
            let tied = scanned.partition_point(|found| found.1 <= scanned[k].1);
            assert_eq!(index.search_with_ties(query, k + 1, f64::INFINITY), scanned[..tied]);
            scanned.retain(|found| found.1 <= radius);
            assert_eq!(index.search(query, usize::MAX, radius), scanned, "{options:?}");
            scanned.retain(|found| found.1 == 0.0);
            assert_eq!(index.search(query, usize::MAX, 0.0), scanned, "{options:?}");
        }
    }
}

#[test]
fn the_index_of_plain_terms_does_too() {
    let rng = &mut Rng::with_seed(9);
    let mut part = || ["a", "a", "a", "b", "f(a)", "f(b)", "[a,b]", "[b,a]"][rng.usize(..8)];
    let texts: Vec<String> =
        (0..1500).map(|_| format!("p({},{},g({},{}))", part(), part(), part(), part())).collect();
    let records = terms(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    for _ in 0..12 {
        let all = records.prepare(&random_options(rng)).unwrap();
        let index = all.index();
        for query in 0..8 {
            assert_eq!(index.search(query, 20, f64::INFINITY), scan(&all, query)[..20]);
        }
    }
}

#[test]
fn the_index_of_numbers_does_too() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut row = |_| {
            let y = if rng.u8(..20) == 0 { Json::Null } else { json!(rng.f64().powi(4) * 1e6) };
            json!({"x": rng.i16(-300..300), "y": y, "side": rng.bool()})
        };
        let rows: Vec<Json> = (0..5000).map(&mut row).collect();
        let all = documents(&rows).prepare(&random_options(rng)).unwrap();
        for query in 0..12 {
            let mut scanned = scan(&all, query);
            assert_eq!(all.index().search(query, 9, f64::INFINITY), scanned[..9]);
            let radius = scanned[rng.usize(..400)].1;
            scanned.retain(|found| found.1 <= radius);
            assert_eq!(all.index().search(query, usize::MAX, radius), scanned);
        }
    }
}

#[test]
fn many_lists_of_few_items_are_aligned_as_a_pair_is() {
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let mut order = |at| {
            let line = |rng: &mut Rng| match rng.u8(..8) {
                0 => json!(rng.char('a'..='c')),
                _ => {
                    json!({"part": rng.char('a'..='f'), "count": rng.u8(..4), "tags": vec![1; rng.usize(..3)]})
                }
            };
            let count = rng.usize(..if at % 10 == 0 { 45 } else { 7 });
            json!({"lines": Vec::from_iter((0..count).map(|_| line(rng)))})
        };
        let orders: Vec<Json> = (0..2000).map(&mut order).collect();
        let all = documents(&orders).prepare(&Options::default()).unwrap();
        for query in (0..100).step_by(5) {
            let mut row = [0.0; 2000];
            all.row(query, 0..2000, &mut row);
            assert!((0..2000).all(|other| row[other] == all.distance(query, other)));
            assert_eq!(all.index().search(query, 9, f64::INFINITY), scan(&all, query)[..9]);
        }
    }
}
