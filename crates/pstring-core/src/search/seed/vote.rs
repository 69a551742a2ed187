//! Symbols that lie near each other along an alignment, guessed or real, vote for matching.

use crate::assign::{Vote, tally};
use crate::search::Problem;
use crate::{Alignment, Step};

/// The weight of one aligned pair in [`along`].
pub(super) const WHOLE: i32 = 16;

/// How far above chance each pair of symbols meets, within `radius` columns of these cells.
pub(super) fn near(
    problem: &Problem,
    cells: &[(usize, usize)],
    radius: usize,
    work: &mut u64,
) -> Vec<Vote> {
    let (left, right) = (&problem.left.symbols, &problem.right.symbols);
    let pairs = cells.iter().flat_map(|&(row, column)| {
        let columns = column.saturating_sub(radius)..right.len().min(column + radius + 1);
        right[columns].iter().map(move |&b| Vote::one(left[row], b))
    });
    let count = cells.len() * (2 * radius + 1);
    let mut votes = tally(problem.limits.sizes, count, pairs);
    *work += crate::work::votes_in_cells(count, votes.len());
    let [mut lefts, mut rights] = problem.limits.sizes.map(|size| vec![0.0f32; size]);
    for vote in &votes {
        lefts[vote.left as usize] += vote.weight as f32;
        rights[vote.right as usize] += vote.weight as f32;
    }
    let total: f32 = lefts.iter().sum();
    for vote in &mut votes {
        let count = vote.weight as f32;
        let expected = lefts[vote.left as usize] * rights[vote.right as usize] / total;
        // The half keeps one meeting of two rare symbols from outweighing everything.
        vote.weight = (64.0 * (count - expected) / (expected + 0.5).sqrt()) as i32;
    }
    votes
}

/// The pairs that an alignment matches, and those that it could pair between two matches at no
/// extra cost. Without the latter, an arbitrary choice of where to put a gap hides true matches.
pub(super) fn along(problem: &Problem, path: &Alignment, work: &mut u64) -> Vec<Vote> {
    const MOST_SHIFTS: usize = 8;
    let (left, right) = (&problem.left.symbols, &problem.right.symbols);
    let mut votes = Vec::with_capacity(2 * left.len());
    let (mut row, mut column) = (0, 0);
    let matches = path.walk().filter(|(step, ..)| *step == Step::Match).map(|(_, i, j)| (i, j));
    for (i, j) in matches.chain([(left.len(), right.len())]) {
        let (lefts, rights) = (&left[row..i], &right[column..j]);
        let gaps = lefts.len().abs_diff(rights.len());
        let weight = if gaps < 3 { WHOLE } else { WHOLE / 2 };
        for shift in 0..=gaps.min(MOST_SHIFTS) {
            // The last shift lines up the two ends, however long the gap.
            let shift = if shift == MOST_SHIFTS { gaps } else { shift };
            let (a, b) = if lefts.len() > rights.len() { (shift, 0) } else { (0, shift) };
            // On a tie the pairs of one shift win together, since those of two may cross.
            let weight = weight - i32::from(shift > 0);
            let pairs = lefts[a..].iter().zip(&rights[b..]);
            votes.extend(pairs.map(|(&left, &right)| Vote { left, right, weight }));
        }
        if i < left.len() {
            votes.push(Vote { left: left[i], right: right[j], weight: WHOLE });
        }
        (row, column) = (i + 1, j + 1);
    }
    *work += crate::work::votes_along(path.steps().len(), votes.len());
    tally(problem.limits.sizes, votes.len(), votes.into_iter())
}
