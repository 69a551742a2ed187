//! The index against the definitions, on small random programs that are full of repeats.

use std::collections::BTreeSet;

use fastrand::Rng;
use pstring_core::clones::{CloneOptions, MAX_COPIES, Source, find_clones, summarize};

use crate::naive::{Match, Naive, Place};

/// Files made of pieces of one text, some renamed, and none with a literal.
fn sources(rng: &mut Rng, count: usize, tokens: usize) -> Vec<Source> {
    let words = &["a", "+", "b", "c", "if", "d", "e", ";"][..rng.usize(2..=8)];
    let model: Vec<_> = (0..30).map(|_| *rng.choice(words).unwrap()).collect();
    let file = |_| {
        let (mut text, length) = (Vec::new(), rng.usize(..tokens));
        while text.len() < length {
            let (start, from, to) = (rng.usize(..25), rng.choice(words), rng.choice(["a", "x"]));
            let piece = &model[start..rng.usize(start..=30)];
            text.extend(
                piece.iter().map(|word| if Some(word) == from { to.unwrap() } else { word }),
            );
        }
        Source::new("file.c", text[..length].join(" ")).unwrap()
    };
    (0..count).map(file).collect()
}

fn clones(sources: &[Source], options: &CloneOptions) -> BTreeSet<Match> {
    let pairs = find_clones(sources, options).unwrap().pairs;
    let found: BTreeSet<_> = (pairs.iter())
        .map(|it| {
            (it.left.file, it.left.tokens.start, it.right.file, it.right.tokens.start, it.length())
        })
        .map(|(left, i, right, j, length)| ((left, i), (right, j), length))
        .collect();
    assert_eq!(found.len(), pairs.len(), "a clone is listed twice");
    found
}

fn cases(count: u64) -> impl Iterator<Item = (Rng, CloneOptions)> {
    (0..count).map(|seed| {
        let options = CloneOptions::default().with_min_length(1 + seed as usize % 12);
        (Rng::with_seed(seed), options)
    })
}

#[test]
fn the_exhaustive_search_lists_the_maximal_matches() {
    for (mut rng, options) in cases(240) {
        let sources = sources(&mut rng, 3, 50);
        let expected = Naive::new(&sources).clones(options.min_length);
        assert_eq!(clones(&sources, &options.with_exhaustive(true)), expected);
    }
}

#[test]
fn the_default_search_leaves_out_only_repetitions_and_crowds() {
    let mut required = 0;
    for (mut rng, options) in cases(240) {
        let (sources, length) = (sources(&mut rng, 4, 40), options.min_length);
        let naive = Naive::new(&sources);
        let (found, all) = (clones(&sources, &options), naive.clones(length));
        assert!(found.is_subset(&all));
        let continues = |(file, at): Place| {
            (at.saturating_sub(length - 1)..at)
                .any(|by| naive.is_match((file, by), (file, at), length))
        };
        let is_seed = |a: Place, b: Place| {
            let copies = || naive.copies(a, length).into_iter().filter(|copy| !continues(*copy));
            !continues(a) && !continues(b) && copies().count() <= MAX_COPIES
        };
        for &(a, b, tokens) in all.difference(&found) {
            assert!(!(0..=tokens - length).any(|at| is_seed((a.0, a.1 + at), (b.0, b.1 + at))));
        }
        required += found.len();
    }
    assert!(required > 1_000);
}

#[test]
fn starter_code_is_as_if_it_were_unique() {
    for (mut rng, options) in cases(120) {
        let mut sources = sources(&mut rng, 4, 50);
        let (starter, length) = (sources.split_off(3), options.min_length);
        let mut naive = Naive::new(sources.iter().chain(&starter));
        let is_starter = |place: &Place| naive.copies(*place, length).iter().any(|it| it.0 == 3);
        let windows: Vec<_> = naive.places().filter(is_starter).collect();
        let marks: Vec<_> = ('\u{2600}'..'\u{2700}').map(String::from).collect();
        let masked: BTreeSet<_> = windows
            .iter()
            .flat_map(|&(file, at)| (at..at + length).map(move |at| (file, at)))
            .collect();
        for ((file, at), mark) in masked.into_iter().zip(&marks) {
            naive.files[file][at] = sources[0].language().tokens(mark).next().unwrap();
        }
        naive.files.pop();
        let options = options.with_exhaustive(true).with_ignore_like(starter.clone());
        assert_eq!(clones(&sources, &options), naive.clones(length));
    }
}

#[test]
fn every_listed_share_is_exact() {
    for (mut rng, options) in cases(36) {
        let (sources, length) = (sources(&mut rng, 14, 30), options.min_length);
        let naive = Naive::new(&sources);
        let all = summarize(&sources, &options.clone().with_exhaustive(true)).unwrap().pairs;
        for right in 0..sources.len() {
            for left in 0..right {
                let shared = [naive.shared(left, right, length), naive.shared(right, left, length)];
                let tokens = sources[left].len() + sources[right].len();
                let share = (shared[0] + shared[1]) as f64 / tokens as f64;
                let expected = (shared[0] > 0).then_some((share, shared[0].min(shared[1])));
                let pair = all.iter().find(|pair| (pair.left, pair.right) == (left, right));
                assert_eq!(pair.map(|pair| (pair.share, pair.length)), expected);
            }
        }
        assert!(all.is_sorted_by(|a, b| a.share >= b.share));
        assert!(summarize(&sources, &options).unwrap().pairs.iter().all(|pair| all.contains(pair)));
    }
}
