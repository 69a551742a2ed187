//! The spaces of strings and records against one comparison at a time.
#![cfg(all(feature = "strings", feature = "terms"))]

use termdist_analysis::{Space, StringSpace, from_fn, nearest, pairs, unwatched};

/// Whatever a space prunes, its searches equal those over its plain distances.
fn check_searches(space: &dyn Space, radius: f64) {
    let (all, plain) = (0..space.len(), from_fn(space.len(), |a, b| space.distance(a, b)));
    let near = |space| nearest(space, all.clone(), 3, &unwatched).collect::<Vec<_>>();
    let close = |space| pairs(space, all.clone(), radius, &unwatched).collect::<Vec<_>>();
    assert_eq!(near(space), near(&plain));
    assert_eq!(close(space), close(&plain));
}

#[test]
fn strings_have_the_distance_of_compare() {
    use pstring_core::{Edit, Jaccard, Lcs, Options, Rules, Sequence, compare};

    let mut rng = fastrand::Rng::with_seed(3);
    let strings: Vec<Vec<u32>> =
        (0..16).map(|_| (0..rng.usize(..10)).map(|_| rng.u32(..4)).collect()).collect();
    let sequences: Vec<_> = strings.iter().map(Sequence::new).collect();
    let plain = Rules::new(0, 0).with_identity(true);
    for rules in [Rules::default(), plain, Rules::new(2, 1), Rules::default().forbid(0, 1)] {
        let options = Options { rules, ..Options::default() };
        for metric in [Edit, Lcs, Jaccard] {
            let space = StringSpace::new(metric, sequences.clone(), 2, options.clone()).unwrap();
            let alone = |a: usize, b: usize| {
                compare(metric, &strings[a], &strings[b], &options).unwrap().normalized
            };
            for (a, b) in (0..16).flat_map(|a| (0..a.min(14)).map(move |b| (a, b))) {
                let expected = if a < 14 { alone(a, b).min(alone(b, a)) } else { alone(a, b) };
                assert_eq!((space.distance(a, b), space.distance(b, a)), (expected, expected));
            }
            check_searches(&space, 1.0 / 3.0);
        }
    }
}
