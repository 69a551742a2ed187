//! Symbols that lie near each other along a guessed alignment vote for matching.

use std::ops::Range;

use crate::assign::{Vote, tally};
use crate::search::Problem;

/// A straight piece of a guessed alignment.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub rows: Range<usize>,
    /// The diagonals (column less row) at its two ends.
    pub from: isize,
    pub to: isize,
    /// How many columns to either side take part.
    pub radius: usize,
}

impl Stretch {
    /// A stretch along one diagonal. Edits drift by about the square root of the length, of which
    /// `width` is the share that is allowed for.
    pub fn level(rows: Range<usize>, diagonal: isize, width: f64) -> Self {
        let radius = (width * (rows.len() as f64).sqrt()).ceil() as usize;
        Self { rows, from: diagonal, to: diagonal, radius }
    }

    pub fn diagonals(&self) -> [isize; 2] {
        [self.from, self.to]
    }

    fn columns(&self, row: usize, columns: usize) -> Range<usize> {
        let slope = (self.to - self.from) as i64 * (row - self.rows.start) as i64;
        let centre = row as isize + self.from + (slope / self.rows.len() as i64) as isize;
        let clamp = |column: isize| column.clamp(0, columns as isize) as usize;
        clamp(centre - self.radius as isize)..clamp(centre + self.radius as isize + 1)
    }
}

/// The guesses to try, the likeliest first: end to end, and from the two ends for a string with a
/// piece missing.
pub(super) fn likely_stretches(problem: &Problem) -> Vec<Vec<Stretch>> {
    let rows = problem.left.len();
    let corner = problem.right.len() as isize - rows as isize;
    // This many rows show most symbols often enough.
    let enough = 1024.max(16 * problem.left.alphabet_len()).min(1 << 14);
    let head = |length: usize, width| Stretch::level(0..length.min(enough), 0, width);
    let tail =
        |length: usize, width| Stretch::level(rows - length.min(enough)..rows, corner, width);
    let whole = |width| Stretch { to: corner, ..Stretch::level(0..rows, 0, width) };
    let mut guesses = Vec::new();
    if corner == 0 {
        guesses.push(vec![whole(0.0)]);
    }
    let has_gap = corner.unsigned_abs() > rows.isqrt();
    for width in [0.2, 0.08, 0.4] {
        if !has_gap && rows <= 2 * enough {
            guesses.push(vec![whole(width)]);
        }
        guesses.push(vec![head(rows.div_ceil(2), width), tail(rows / 2, width)]);
        if has_gap {
            guesses.extend([vec![tail(rows, width)], vec![head(rows, width)]]);
            if rows <= 1 << 14 {
                guesses.push(vec![whole(width)]);
            }
        }
    }
    guesses
}

/// For each pair of symbols in the stretches, how far its count lies above chance.
pub(super) fn above_chance(problem: &Problem, stretches: &[Stretch], work: &mut u64) -> Vec<Vote> {
    let (left, right) = (&problem.left.symbols, &problem.right.symbols);
    let cells = stretches.iter().map(|it| it.rows.len() * (2 * it.radius + 1)).sum();
    let pairs = stretches.iter().flat_map(|stretch| {
        stretch.rows.clone().flat_map(move |row| {
            right[stretch.columns(row, right.len())].iter().map(move |&b| Vote::one(left[row], b))
        })
    });
    let mut votes = tally(problem.limits.sizes, cells, pairs);
    *work += (cells + 20 * votes.len()) as u64;
    if stretches.iter().all(|stretch| stretch.radius == 0) {
        // These counts are an alignment's own, so the best schema for them is the best for it.
        return votes;
    }
    let [mut lefts, mut rights] = problem.limits.sizes.map(|size| vec![0.0f32; size]);
    for vote in &votes {
        lefts[vote.left as usize] += vote.weight as f32;
        rights[vote.right as usize] += vote.weight as f32;
    }
    let total: f32 = lefts.iter().sum();
    for vote in &mut votes {
        let expected = lefts[vote.left as usize] * rights[vote.right as usize] / total;
        vote.weight = (64.0 * (vote.weight as f32 - expected) / (expected + 0.5).sqrt()) as i32;
    }
    votes.retain(|vote| vote.weight > 0);
    votes
}
