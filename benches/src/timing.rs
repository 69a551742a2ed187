//! Wall-clock timing.

use std::hint::black_box;
use std::time::Instant;

/// Runs `work` once, and returns its result and the seconds that it took.
pub fn seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The seconds that one call takes: the least of five rounds, since noise only ever adds time.
pub fn seconds_per_call<T>(mut work: impl FnMut() -> T) -> f64 {
    const ROUND_SECONDS: f64 = 0.01;
    let calls = (ROUND_SECONDS / seconds(&mut work).1.max(1e-8)).ceil() as u32;
    let mut round = || seconds(|| (0..calls).for_each(|_| drop(black_box(work())))).1;
    (0..5).map(|_| round()).fold(f64::INFINITY, f64::min) / f64::from(calls)
}
