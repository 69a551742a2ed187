//! Collections of strings against one comparison at a time.
#![cfg(feature = "strings")]

use fastrand::Rng;
use pstring_core::{Edit, Hamming, Jaccard, Lcs, Options, Rules, Sequence, distance};
use termdist_analysis::{
    Cancelled, Error, Space, StringSpace, cross, matrix, nearest, pairs, unwatched,
};

fn random(rng: &mut Rng, length: usize, symbols: u32) -> Vec<u32> {
    (0..length).map(|_| rng.u32(..symbols)).collect()
}

fn space(strings: &[Vec<u32>], options: &Options) -> StringSpace {
    StringSpace::new(Edit, strings.iter().map(Sequence::new).collect(), 0, options.clone()).unwrap()
}

/// Unrelated strings, then renamed and edited copies of the first twelve, then exact copies.
fn with_copies(rng: &mut Rng, count: usize, pi: u32) -> Vec<Vec<u32>> {
    let mut strings: Vec<_> = (0..count).map(|_| random(rng, 150, 20)).collect();
    for original in 0..12 {
        let copy = strings[original].iter().filter_map(|symbol| match rng.u8(..16) {
            0 => None,
            1 => Some(rng.u32(..20)),
            _ => Some((symbol / pi * pi + rng.u32(..pi) + 6) % 20),
        });
        strings.push(copy.skip(original).collect());
    }
    strings.extend_from_within(..3);
    strings
}

#[test]
fn rows_without_a_search_equal_single_distances() {
    let rng = &mut Rng::with_seed(1);
    let one_way = Rules::new(0, 0).know(0, 1).know(1, 2).know(1, 3).know(3, 9);
    for rules in [Rules::new(0, 0).with_identity(true), one_way, Rules::new(0, 3).constant(2)] {
        for metric in [Edit, Lcs, Hamming, Jaccard] {
            let length = |item: usize| if metric == Hamming { 9 } else { item * item / 4 };
            let strings: Vec<_> = (0..24).map(|item| random(rng, length(item), 5)).collect();
            let options = Options::default().with_rules(rules.clone());
            let sequences = strings.iter().map(Sequence::new).collect();
            let space = StringSpace::new(metric, sequences, 3, options.clone()).unwrap();
            let mut rows = vec![0.0; 24 * 21];
            cross(&space, 0..24, &mut rows, &unwatched).unwrap();
            let alone = |a: usize, b: usize| {
                distance(metric, &strings[a], &strings[b], &options).unwrap().normalized
            };
            for (a, b) in (0..24).flat_map(|a| (0..21).map(move |b| (a, b))) {
                let expected = match a {
                    _ if a == b => 0.0,
                    ..21 => alone(a, b).min(alone(b, a)),
                    _ => alone(a, b),
                };
                assert_eq!(rows[a * 21 + b], expected, "{metric} {a} {b}");
            }
        }
    }
}

#[test]
fn a_shortlist_finds_the_copies_at_the_distance_of_a_comparison() {
    for pi in [1, 2] {
        let strings = with_copies(&mut Rng::with_seed(2), 50, pi);
        let options = Options::default().with_pi(pi as usize, pi as usize);
        let space = space(&strings, &options);
        let mut found = Vec::new();
        for result in pairs(&space, 0..space.len(), 0.3, &unwatched) {
            let (item, neighbors) = result.unwrap();
            for it in neighbors {
                assert_eq!(
                    it.distance,
                    distance(Edit, &strings[item], &strings[it.item], &options).unwrap().normalized
                );
                found.push((item, it.item));
            }
        }
        let mut planted = Vec::from_iter((0..12).map(|item| (item, 50 + item)));
        planted.extend((0..3).flat_map(|item| [(item, 62 + item), (50 + item, 62 + item)]));
        planted.sort_unstable();
        assert_eq!(found, planted);
        assert!(space.skipped() > 2_000 && space.notes()[1].contains("--exhaustive"));
        for result in nearest(&space, 50..62, 1, &unwatched) {
            let (item, neighbors) = result.unwrap();
            assert_eq!(neighbors[0].item, item - 50);
        }
    }
}

#[test]
fn a_shortlist_keeps_the_pairs_that_are_close_by_chance() {
    let rng = &mut Rng::with_seed(3);
    // Where symbols hardly repeat, or one has most of the string, unrelated strings are close.
    let mut strings: Vec<_> = (0..150).map(|_| random(rng, 60, 12)).collect();
    strings.extend((0..8).map(|_| random(rng, 60, 400)));
    strings.extend((0..8).map(|_| Vec::from_iter(random(rng, 60, 9).iter().map(|it| it / 8))));
    rng.shuffle(&mut strings);
    let shortlisted = space(&strings, &Options::default());
    let close = |space: &StringSpace| {
        pairs(space, 0..40, 0.2, &unwatched).collect::<Result<Vec<_>, _>>().unwrap()
    };
    let exhaustive = space(&strings, &Options::default()).with_exhaustive(true);
    let truth = close(&exhaustive);
    assert_eq!(close(&shortlisted), truth);
    assert!(truth.iter().map(|it| it.1.len()).sum::<usize>() > 10);
    assert!(shortlisted.skipped() > 0 && exhaustive.skipped() == 0);
}

#[test]
fn copies_share_their_searches() {
    let rng = &mut Rng::with_seed(4);
    let [a, b] = [(); 2].map(|()| random(rng, 400, 26));
    let renamed = |shift| Vec::from_iter([&a, &b][shift as usize % 2].iter().map(|it| it + shift));
    let strings: Vec<_> = (0..300).map(renamed).collect();
    // One by one, these would be 22,500 searches of some milliseconds.
    let found = matrix(&space(&strings, &Options::default()), &unwatched).unwrap();
    let apart = distance(Edit, &a, &b, &Options::default()).unwrap().normalized;
    assert_eq!(found.later(296), [apart, 0.0, apart]);
}

#[test]
fn a_cancelled_analysis_has_no_result() {
    let space = space(&with_copies(&mut Rng::with_seed(5), 50, 1), &Options::default());
    let asked = std::sync::atomic::AtomicU64::new(0);
    let for_a_while = |_, _| asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 80;
    let found: Vec<_> = nearest(&space, 0..9, 1, &for_a_while).collect();
    assert_eq!(found, [Err(Error::Cancelled(Cancelled))]);
}
