use std::collections::HashSet;

use fastrand::Rng;
use termdist_analysis::link::{LinkOptions, Linker, Links, Match, Table, link};
use termdist_analysis::unwatched;

use crate::people::{Row, f1, housemate, people, spoiled, table, word};

fn linked(links: &Links) -> HashSet<(usize, usize)> {
    links.matches.iter().map(|pair| (pair.left, pair.right)).collect()
}

/// 400 people, and 300 of whom the first `shared` are spoiled copies of theirs.
fn overlapping(rng: &mut Rng, shared: usize) -> [Vec<Row>; 2] {
    let left = people(rng, 400);
    let mut right = Vec::from_iter(left[..shared].iter().map(|row| spoiled(rng, row)));
    right.extend(people(rng, 300 - shared));
    [left, right]
}

#[test]
fn columns_may_be_named_and_split_differently() {
    for shared in [5, 150, 300] {
        let [left, right] = overlapping(&mut Rng::with_seed(1), shared);
        let merged = right.iter().map(|row| {
            let born = Vec::from_iter(row[5].rsplit('-')).join("/");
            [
                format!("{}, {}", row[1].to_uppercase(), row[0]),
                row[2..4].join(", "),
                row[4].replace('-', ""),
                born,
            ]
        });
        let tables =
            [table(&left), Table::from_rows(&["Kunde", "Anschrift", "Tel", "Geboren"], merged)];
        let links = link(&tables[0], &tables[1], &LinkOptions::default()).unwrap();
        assert!(f1(&linked(&links), (0..shared).map(|row| (row, row))) >= 0.97, "{shared} shared");
    }
}

#[test]
fn strangers_and_spouses_are_not_linked() {
    let rng = &mut Rng::with_seed(2);
    let [left, strangers] = overlapping(rng, 0);
    let spouses = Vec::from_iter(left.iter().map(|row| housemate(rng, row)));
    for (right, most) in [(strangers, 0), (spouses, 6), (Vec::new(), 0)] {
        let tables = [table(&left), table(&right)];
        assert!(
            link(&tables[0], &tables[1], &LinkOptions::default()).unwrap().matches.len() <= most
        );
    }
}

#[test]
fn titles_that_are_never_worded_alike_are_linked() {
    let rng = &mut Rng::with_seed(3);
    let products =
        Vec::from_iter((0..300).map(|_| (word(rng, 20, 0), word(rng, 40, 1), rng.u16(100..9999))));
    let mut shop = |separator: &str, salt: u64| {
        let title = |(brand, kind, model): &(String, String, u16)| {
            [format!(
                "{brand} {} {kind} XR{separator}{model} {}",
                word(rng, 50, salt),
                word(rng, 50, salt + 1)
            )]
        };
        Table::from_rows(&["title"], products.iter().map(title))
    };
    let tables = [shop("-", 2), shop("", 4)];
    let links = link(&tables[0], &tables[1], &LinkOptions::default()).unwrap();
    assert!(f1(&linked(&links), (0..300).map(|row| (row, row))) >= 0.97);
}

#[test]
fn a_cut_gives_what_filtering_would() {
    let tables = overlapping(&mut Rng::with_seed(4), 100).map(|rows| table(&rows));
    for many in [false, true] {
        let at = |cut| {
            link(
                &tables[0],
                &tables[1],
                &LinkOptions::default().with_many(many).with_min_score(cut),
            )
            .unwrap()
            .matches
        };
        let all = at(0.0);
        let lowest =
            all.iter().map(|pair| pair.score).filter(|&score| score > 0.0).fold(1.0, f64::min);
        for cut in [lowest, 0.5, 1.0] {
            assert_eq!(
                at(cut),
                Vec::from_iter(all.iter().copied().filter(|pair| pair.score >= cut))
            );
        }
    }
}

#[test]
fn a_record_has_one_match_unless_many_are_allowed() {
    let rng = &mut Rng::with_seed(5);
    let left = people(rng, 200);
    let mut right = Vec::from_iter((0..300).map(|row| spoiled(rng, &left[row % 100])));
    right.extend(Vec::from_iter((0..40).map(|_| spoiled(rng, &left[100]))));
    let tables = [table(&left), table(&right)];
    let one = linked(&link(&tables[0], &tables[1], &LinkOptions::default()).unwrap());
    assert_eq!(
        (one.len(), HashSet::<usize>::from_iter(one.iter().map(|pair| pair.0)).len()),
        (101, 101)
    );
    let many =
        linked(&link(&tables[0], &tables[1], &LinkOptions::default().with_many(true)).unwrap());
    assert!(f1(&many, (0..340).map(|row| (if row < 300 { row % 100 } else { 100 }, row))) >= 0.99);
}

#[test]
fn identical_rows_are_paired_off_in_order() {
    let rows = people(&mut Rng::with_seed(6), 20);
    let tables = [&[0, 0, 0, 1, 2, 3][..], &[4, 0, 5, 0, 6]]
        .map(|picks| table(&Vec::from_iter(picks.iter().map(|&row| rows[row].clone()))));
    let links = link(&tables[0], &tables[1], &LinkOptions::default()).unwrap();
    assert_eq!(linked(&links), HashSet::from([(0, 1), (1, 3)]));
}

#[test]
fn queries_in_chunks_give_the_rows_of_one_call() {
    let [mut left, right] = overlapping(&mut Rng::with_seed(7), 150);
    left.extend_from_within(..20);
    let (right, options) = (table(&right), LinkOptions::default().with_many(true));
    let expected = link(&table(&left), &right, &options).unwrap().matches;

    let sample = |chunk: &[Row]| {
        Vec::from_iter(
            Linker::sample(&table(chunk), &options)
                .unwrap()
                .into_iter()
                .map(|row| chunk[row].clone()),
        )
    };
    let samples = Vec::from_iter(left.chunks(64).rev().flat_map(sample));
    let linker = Linker::new(&table(&samples), right, &options).unwrap();
    let mut found: Vec<Match> = Vec::new();
    for (chunk, first) in left.chunks(64).zip((0..).step_by(64)) {
        let mut matches = linker.link(&table(chunk), &unwatched).unwrap().matches;
        matches.iter_mut().for_each(|pair| pair.left += first);
        found.extend(matches);
    }
    assert!(expected.len() >= 165);
    assert_eq!(found, expected);
}
