//! The library's cost of training on streams and of watching them, with no file to read.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use termdist_benches::samples::write_log;
use termdist_signals::Input;
use termdist_signals::streams::{Log, LogOptions, Model, Options, Recording};

const STEPS: usize = 5000;

fn recordings(streams: usize) -> anyhow::Result<[Recording; 2]> {
    let file = tempfile::Builder::new().suffix(".csv").tempfile()?;
    write_log(file.as_file(), streams / 2, 2 * STEPS, 1)?;
    let mut log = Log::open(file.path(), &LogOptions::default(), STEPS, &Input::new())?;
    Ok([log.record(STEPS)?, log.record(STEPS)?])
}

fn streams(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("streams");
    group.sample_size(10);
    for streams in [8, 40] {
        let ([training, later], options) = (recordings(streams).unwrap(), Options::default());
        let model = Model::train(&training, &options).unwrap();
        // An element is one reading.
        group.throughput(Throughput::Elements((streams * STEPS) as u64));
        group.bench_function(BenchmarkId::new("train", streams), |bencher| {
            bencher.iter(|| Model::train(&training, &options));
        });
        group.bench_function(BenchmarkId::new("watch", streams), |bencher| {
            bencher.iter(|| model.watch(&later));
        });
    }
    group.finish();
}

criterion_group!(benches, streams);
criterion_main!(benches);
