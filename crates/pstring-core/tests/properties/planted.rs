//! The default search finds a renaming through each kind of disturbance.

use fastrand::Rng;
use pstring_core::{Builtin, Edit, Lcs, Rules, Symbol, definitions};

use crate::case::Case;

/// Renames a random string within blocks of `pi`, edits a fifth of it and disturbs it further.
fn recovers(metric: Builtin, symbols: Symbol, pi: (usize, usize), disturb: fn(&mut Vec<Symbol>)) {
    let (pi1, pi2) = (pi.0 as Symbol, pi.1 as Symbol);
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let left: Vec<_> = (0..300).map(|_| rng.u32(..symbols)).collect();
        let mut right = Vec::new();
        for symbol in &left {
            let renamed = symbol / pi1 * pi2 + rng.u32(..pi2);
            match rng.u32(..15) {
                0 => right.push(rng.u32(..symbols)),
                1 => right.extend([rng.u32(..symbols), renamed]),
                2 => {}
                _ => right.push(renamed),
            }
        }
        disturb(&mut right);
        let planted = definitions::cost(metric, &left, &right, |a, b| a / pi1 == b / pi2);
        let case = Case { metric, left, right, rules: Rules::new(pi.0, pi.1) };
        assert!(case.compare(&case.options()).distance <= planted, "seed {seed}");
    }
}

#[test]
fn through_edits() {
    recovers(Edit, 26, (1, 1), |_| ());
    recovers(Lcs, 26, (1, 1), |_| ());
}

#[test]
fn through_a_long_gap() {
    recovers(Edit, 26, (1, 1), |right| drop(right.drain(..100)));
    recovers(Edit, 26, (1, 1), |right| drop(right.drain(100..200)));
}

#[test]
fn through_an_offset_that_the_lengths_do_not_show() {
    recovers(Edit, 26, (1, 1), |right| right.rotate_left(50));
    recovers(Edit, 60, (1, 1), |right| right.rotate_left(75));
    recovers(Lcs, 100, (1, 1), |right| right.rotate_right(75));
}

#[test]
fn in_an_excerpt() {
    recovers(Edit, 26, (1, 1), |right| *right = right[90..210].to_vec());
    let found = pstring_core::mped("theferrywaitedoutsidethebreakwater", "WAITEDOUTSIDETHE");
    assert_eq!(found, Ok(34 - 16));
}

#[test]
fn in_blocks() {
    for pi in [(2, 2), (3, 1), (1, 2)] {
        recovers(Edit, 24, pi, |_| ());
    }
}

#[test]
fn among_symbols_that_hardly_repeat() {
    recovers(Edit, 200, (1, 1), |_| ());
}
