//! `dedupe` and `link` on generated people, with no file to read.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use termdist_analysis::link::{LinkOptions, Table, dedupe, link};
use termdist_benches::linkage::{Row, people};

fn people(criterion: &mut Criterion) {
    let (mut group, options) = (criterion.benchmark_group("people"), LinkOptions::default());
    group.sample_size(10);
    for count in [1_000, 10_000] {
        let sheet = people::generate(count, &mut Rng::with_seed(1));
        let header = Vec::from_iter(sheet.header.iter().map(String::as_str));
        let table = |rows: &[Row]| Table::from_rows(&header, rows.iter().map(|it| &it.cells));
        let (first, second) = sheet.rows.split_at(count / 2);
        let [all, left, right] = [&sheet.rows, first, second].map(table);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("dedupe", count), |bencher| {
            bencher.iter(|| dedupe(&all, &options));
        });
        group.bench_function(BenchmarkId::new("link", count), |bencher| {
            bencher.iter(|| link(&left, &right, &options));
        });
    }
    group.finish();
}

criterion_group!(benches, people);
criterion_main!(benches);
