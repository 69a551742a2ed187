use fastrand::Rng;

use super::profile::{BLOCK, JUMP, SHIFT};
use super::*;
use crate::kernel::tests::levels;

fn random(rng: &mut Rng, length: usize, symbols: u32) -> Vec<u32> {
    (0..length).map(|_| rng.u32(..symbols)).collect()
}

fn repeats(string: &[u32]) -> Repeats {
    Repeats::new(&Sequence::new(string))
}

/// The recurrence, one cell at a time.
fn naive_score(profile: &Profile, other: &Repeats) -> f64 {
    let (mut above, mut best) = (vec![0i32; profile.len().next_multiple_of(64)], 0);
    for block in other.0.chunks(BLOCK) {
        let cell = |column: usize| {
            let mut sums = [0i8; 2];
            for (offset, gaps) in block.iter().enumerate() {
                for (nth, class) in gaps.iter().enumerate() {
                    sums[nth % 2] =
                        sums[nth % 2].saturating_add(profile.odds(*class, column + offset));
                }
            }
            let ways = (-2..=2i16).filter_map(|shift| {
                let from = column.checked_add_signed(isize::from(shift) - BLOCK as isize)?;
                Some(above[from] - i32::from(shift.abs() * SHIFT))
            });
            ways.fold((best - JUMP).max(0), i32::max) + i32::from(sums[0].saturating_add(sums[1]))
        };
        above = (0..above.len()).map(cell).collect();
        best = above.iter().copied().fold(best, i32::max);
    }
    f64::from(best) / 4.0
}

#[test]
fn the_score_follows_the_recurrence_at_every_vector_level() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let (length, symbols) = (rng.usize(..200), [1, 3, 26, 300][rng.usize(..4)]);
        let left = random(rng, length, symbols);
        let right = [random(rng, length % 50, symbols), left[length / 3..].to_vec()].concat();
        let (mut profile, right) = (Profile::new(&repeats(&left)), repeats(&right));
        for level in levels() {
            profile.level = level;
            assert_eq!(profile.score(&right), naive_score(&profile, &right), "{level:?}");
        }
    }
}

#[test]
fn the_path_finds_a_passage_in_a_long_string_from_either_side() {
    let rng = &mut Rng::with_seed(2);
    let long = random(rng, 9_000, 40);
    let passage = &long[5_000..6_500];
    let on_diagonal =
        |cells: Vec<(usize, usize)>| cells.iter().filter(|(a, b)| a.abs_diff(*b) == 5_000).count();
    assert!(on_diagonal(Profile::new(&repeats(passage)).path(&repeats(&long))) > 1_400);
    assert!(on_diagonal(Profile::new(&repeats(&long)).path(&repeats(passage))) > 200);
}
