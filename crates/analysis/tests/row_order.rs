//! No vote and no grouping depends on the order of the rows, in a collection of any size.
#![cfg(feature = "terms")]

use termdist_analysis::{
    Analyze, ClusterOptions, Fixed, Method, Partition, from_fn, tune_records, unwatched,
};
use termdist_core::{Options, Records, Value};

/// Rows of three categories, which tie all the time, and a label that mostly follows the first.
fn rows(count: usize) -> Vec<([u8; 3], Option<usize>)> {
    let rng = &mut fastrand::Rng::with_seed(6);
    let mut row = |_| {
        let cells = [rng.u8(..3), rng.u8(..4), rng.u8(..5)];
        (cells, Some(if rng.bool() { cells[0].into() } else { rng.usize(..3) }))
    };
    (0..count).map(&mut row).collect()
}

fn records(rows: &[([u8; 3], Option<usize>)]) -> Records {
    let mut records = Records::new();
    for (cells, _) in rows {
        let cell = |(key, cell): (&'static str, &u8)| {
            (key.into(), Value::Cell(format!("{key}{cell}").into()))
        };
        records
            .push(&Value::Object(["a", "b", "c"].into_iter().zip(cells).map(cell).collect()))
            .unwrap();
    }
    records
}

/// The distinct rows of each cluster.
fn contents(partition: &Partition, rows: &[([u8; 3], Option<usize>)]) -> Vec<Vec<[u8; 3]>> {
    let sorted = |members: Vec<usize>| {
        let mut cells: Vec<[u8; 3]> = members.iter().map(|member| rows[*member].0).collect();
        cells.sort_unstable();
        cells
    };
    let mut clusters: Vec<_> = partition.members().into_iter().map(sorted).collect();
    clusters.sort_unstable();
    clusters
}

#[test]
fn reversing_the_rows_changes_nothing() {
    for (count, methods) in
        [(150, &[Method::Ward, Method::Average, Method::Medoids][..]), (4_100, &[Method::Ward])]
    {
        let mut rows = rows(count);
        let mut results = || {
            rows.reverse();
            let (records, labels) = (records(&rows), Vec::from_iter(rows.iter().map(|row| row.1)));
            let all = records.prepare(&Options::default()).unwrap();
            let cluster = |method: &Method| {
                let options = ClusterOptions::default().with_method(*method);
                contents(&all.cluster(&options).unwrap().partition, &rows)
            };
            let tuned =
                tune_records(&records, &Options::default(), Fixed::default(), &labels, &unwatched)
                    .unwrap();
            (
                all.cross_validate(&labels, 3).unwrap(),
                tuned.vote(),
                tuned.validation,
                Vec::from_iter(methods.iter().map(cluster)),
            )
        };
        assert_eq!(results(), results());
    }
}

#[test]
fn large_collections_find_the_clusters_that_small_ones_do() {
    for (count, method, sample) in [
        (4_200, Method::Average, None),
        (4_200, Method::Medoids, Some(4_000)),
        (33_001, Method::Ward, Some(4_000)),
    ] {
        let place = |item: usize| (item % 3 * 1_000 + item % 17) as f64;
        let options = ClusterOptions { method, clusters: (method == Method::Medoids).then_some(3) };
        let found = from_fn(count, |a, b| (place(a) - place(b)).abs()).cluster(&options).unwrap();
        assert_eq!(found.sample, sample);
        assert!(found.partition.labels().iter().copied().eq((0..count).map(|item| item % 3)));
    }
}
