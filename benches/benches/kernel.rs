//! The kernel's cost for each schema, beside one Levenshtein call of rapidfuzz.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use pstring_core::{Edit, Lcs, costs};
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

criterion_group!(benches, kernel);
criterion_main!(benches);
