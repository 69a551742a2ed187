//! `pstring-core` alone: the kernel beside rapidfuzz, pairs of words, and `find`.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use pstring_core::{Edit, FindOptions, Lcs, Options, Sequence, costs, distance, find, levenshtein};
use termdist_benches::planted::{Recipe, Source, random_schema, rapidfuzz_call};

fn kernel(criterion: &mut Criterion) {
    let mut rng = Rng::with_seed(1);
    let schemas: Vec<_> = (0..256).map(|_| random_schema(26, 1, &mut rng)).collect();
    // An element is one distance, so the throughputs compare directly.
    let mut group = criterion.benchmark_group("distances");
    for length in [200, 1000] {
        let pair = Recipe::new(Source::Uniform(26), length, 0.2).pair(&mut rng);
        let call = rapidfuzz_call(&pair.left, &pair.right);
        group.throughput(Throughput::Elements(1));
        group.bench_function(BenchmarkId::new("rapidfuzz", length), |bencher| bencher.iter(&call));
        group.bench_function(BenchmarkId::new("levenshtein", length), |bencher| {
            bencher.iter(|| levenshtein(&pair.left, &pair.right));
        });
        group.throughput(Throughput::Elements(schemas.len() as u64));
        for metric in [Edit, Lcs] {
            group.bench_function(
                BenchmarkId::new(format!("{metric} schemas"), length),
                |bencher| {
                    bencher.iter(|| costs(metric, &pair.left, &pair.right, &schemas));
                },
            );
        }
    }
    group.finish();
}

/// All pairs of many short strings, as in a matrix.
fn words(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(2);
    let word = |_| Sequence::new(&Source::Uniform(12).draw(rng.usize(3..12), rng));
    let (words, options): (Vec<_>, _) = ((0..100).map(word).collect(), Options::default());
    let pairs = || words.iter().flat_map(|left| words.iter().map(move |right| (left, right)));
    let mut group = criterion.benchmark_group("words");
    group.throughput(Throughput::Elements(pairs().count() as u64));
    group.bench_function("mped", |bencher| {
        bencher.iter(|| pairs().flat_map(|(a, b)| distance(Edit, a, b, &options)).count());
    });
    group.finish();
}

/// A renamed passage in a text as long as a novel.
fn renamed_passage(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(3);
    let text = Source::Uniform(16).draw(350_000, rng);
    let mut group = criterion.benchmark_group("find");
    group.sample_size(10);
    for (length, max_errors) in [(30, 0), (30, 3), (100, 10), (1000, 100)] {
        let pattern = Recipe::new(Source::English(&text), length, 0.0).pair(rng).right;
        let options = FindOptions::default().with_max_errors(max_errors);
        group.bench_function(format!("{length} within {max_errors}"), |bencher| {
            bencher.iter(|| find(Edit, &pattern, &text, &options));
        });
    }
    group.finish();
}

criterion_group!(benches, kernel, words, renamed_passage);
criterion_main!(benches);
