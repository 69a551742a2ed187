//! Matrices and searches on generated orders, which have categories, numbers and a list.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use serde_json::json;
use termdist_analysis::Analyze;
use termdist_core::{Lists, Options, Records, read};

fn orders(count: usize) -> Records {
    let (mut records, rng) = (Records::new(), &mut Rng::with_seed(1));
    for _ in 0..count {
        let tags: Vec<char> = (0..rng.usize(1..4)).map(|_| rng.char('a'..='f')).collect();
        let order = json!({
            "shop": rng.char('a'..='t'),
            "total": rng.u32(..50_000),
            "delivery": {"zone": rng.char('a'..='h'), "express": rng.bool(), "days": rng.u8(..9)},
            "tags": tags,
        });
        records.push(&read::json_document(&order.to_string()).unwrap()).unwrap();
    }
    records
}

fn matrix(criterion: &mut Criterion) {
    let (records, mut group) = (orders(3_000), criterion.benchmark_group("matrix"));
    group.throughput(Throughput::Elements(3_000 * 2_999 / 2)).sample_size(10);
    for (lists, threads) in
        Lists::ALL.map(|lists| (lists, 1)).into_iter().chain([(Lists::Aligned, 2)])
    {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let work = || records.prepare(&Options::default().with_lists(lists)).unwrap().matrix();
        group.bench_function(format!("{lists} lists, threads: {threads}"), |bencher| {
            bencher.iter(|| pool.install(work))
        });
    }
    group.finish();
}

fn search(criterion: &mut Criterion) {
    let all = orders(200_000).prepare(&Options::default()).unwrap();
    let (index, mut row, mut queries) = (all.index(), vec![0.0; all.len()], (0..1_000).cycle());
    let mut query = || queries.next().unwrap_or(0);
    let mut group = criterion.benchmark_group("one query in 200,000");
    group.sample_size(10);
    group.bench_function("scan", |bencher| {
        bencher.iter(|| all.row(query(), 0..all.len(), &mut row))
    });
    group.bench_function("index, ten nearest", |bencher| {
        bencher.iter(|| index.search(query(), 10, f64::INFINITY))
    });
    group.finish();
}

criterion_group!(benches, matrix, search);
criterion_main!(benches);
