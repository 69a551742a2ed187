//! The three ways to align, on two made-up languages that share only their numbers.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use termdist_benches::samples::word;
use termdist_bitext::{Method, Options, align_sentences};

const SENTENCES: usize = 2_000;

fn translations(rng: &mut Rng) -> (Vec<String>, Vec<String>) {
    let words =
        Vec::from_iter((0..3_000).map(|_| [(); 2].map(|()| word(rng.usize(3..9), 26, rng))));
    let pair = |_| {
        // Zipf's law, roughly.
        let ranks =
            Vec::from_iter((0..rng.usize(5..30)).map(|_| 3_000_f64.powf(rng.f64()) as usize - 1));
        let number = if rng.u8(..4) == 0 { rng.u32(..5_000).to_string() } else { String::new() };
        let side =
            |side: usize| String::from_iter(ranks.iter().flat_map(|it| [&words[*it][side], " "]));
        (side(0) + &number, side(1) + &number)
    };
    (0..SENTENCES).map(pair).unzip()
}

fn align(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let (source, target) = translations(rng);
    let mut shuffled = target.clone();
    rng.shuffle(&mut shuffled);
    let mut group = criterion.benchmark_group("align");
    group.sample_size(10).throughput(Throughput::Elements(SENTENCES as u64));
    for (name, target, options) in [
        ("in order", &target, Options::default()),
        ("shuffled", &shuffled, Options::default()),
        ("paired", &target, Options::default().with_method(Method::Paired)),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| align_sentences(&source, target, &options))
        });
    }
    group.finish();
}

criterion_group!(benches, align);
criterion_main!(benches);
