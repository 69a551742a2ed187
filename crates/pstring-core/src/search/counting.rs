//! What follows from counting symbols, whatever their order.

use super::Problem;
use crate::grouping::Grouping;
use crate::limits::{LEFT, Limits, RIGHT};
use crate::sequence::Shape;
use crate::{Builtin, Overlap, Symbol};

/// A cost that no schema can beat.
pub(crate) fn lower_bound(problem: &Problem) -> f64 {
    let (n, m) = (problem.left.len(), problem.right.len());
    match problem.builtin {
        Some(Builtin::Edit | Builtin::Hamming) => (n.max(m) - most_matches(problem)) as f64,
        Some(Builtin::Lcs) => (n + m - 2 * most_matches(problem)) as f64,
        Some(Builtin::Jaccard) => best_overlap(&problem.limits).distance(),
        None => 0.0,
    }
}

/// About the least edit or LCS cost that unrelated strings like these reach.
///
/// If two symbols match with probability p, an alignment finds about sqrt(p n m) matches, or twice
/// that with gaps alone (Chvátal and Sankoff). Picking the best schema adds more.
pub(crate) fn chance_cost(problem: &Problem) -> f64 {
    let limits = &problem.limits;
    let [lefts, rights] = [LEFT, RIGHT].map(|side| {
        let blocks = problem.shapes()[side].by_frequency.chunks(limits.pi[side].max(1));
        blocks.map(|block| block.iter().map(|it| f64::from(it.1)).sum::<f64>())
    });
    let mut matching_cells: f64 = lefts.zip(rights).map(|(a, b)| a * b).sum();
    if !limits.held.is_empty() {
        let (lefts, rights) = (counts(problem.left), counts(problem.right));
        let held = limits.held.iter().filter(|(a, _)| !limits.is_constant(LEFT, *a));
        let cells =
            held.map(|&(a, b)| f64::from(lefts[a as usize]) * f64::from(rights[b as usize]));
        matching_cells += cells.sum::<f64>();
    }
    let (shorter, longer) = (problem.left.len() as f64, problem.right.len() as f64);
    let matches = |factor: f64| {
        (factor * matching_cells.sqrt() + 0.6 * problem.most_matches_by_selection()).min(shorter)
    };
    let cost = match problem.builtin {
        Some(Builtin::Lcs) => {
            let p = matching_cells / (shorter * longer);
            shorter + longer - 2.0 * matches(2.0 / (1.0 + p.sqrt()))
        }
        // The gaps that the lengths force come free, so they move this towards the above.
        _ => longer - matches(1.5 - 0.5 * shorter / longer),
    };
    cost.max(lower_bound(problem))
}

/// Two symbols match no more often than the rarer of them occurs.
fn most_matches(problem: &Problem) -> usize {
    let Problem { limits, left, right, .. } = problem;
    let frequent = |side: usize| {
        let all = problem.shapes()[side].by_frequency.iter();
        all.filter(move |(symbol, _)| !limits.is_constant(side, *symbol)).map(|it| it.1 as usize)
    };
    let by_schema = if limits.is_one_to_one() {
        frequent(LEFT).zip(frequent(RIGHT)).map(|(a, b)| a.min(b)).sum()
    } else {
        let blocks =
            if limits.leaves_no_choice() { 0 } else { limits.free()[0].min(limits.free()[1]) };
        let covered = |side| frequent(side).take(blocks * limits.pi[side]).sum::<usize>();
        covered(LEFT).min(covered(RIGHT))
    };
    let mut by_rules = 0;
    if !limits.held.is_empty() {
        let (lefts, rights) = (counts(left), counts(right));
        let rarer = |&(a, b): &(Symbol, Symbol)| lefts[a as usize].min(rights[b as usize]) as usize;
        by_rules = limits.held.iter().map(rarer).sum();
    }
    (by_schema + by_rules).min(left.len()).min(right.len())
}

fn counts(shape: &Shape) -> Vec<u32> {
    let mut counts = vec![0; shape.alphabet_len()];
    shape.by_frequency.iter().for_each(|&(symbol, count)| counts[symbol as usize] = count);
    counts
}

/// For each symbol of each side, whether the rules give it a match.
fn held_symbols(limits: &Limits) -> [Vec<bool>; 2] {
    let mut held = limits.sizes.map(|size| vec![false; size]);
    for &(a, b) in &limits.held {
        (held[LEFT][a as usize], held[RIGHT][b as usize]) = (true, true);
    }
    held
}

/// The most pairs and the fewest lone tokens there can be. With no limit but pi, both are reached.
fn best_overlap(limits: &Limits) -> Overlap {
    let (held, free) = (held_symbols(limits), limits.free());
    let pi = if limits.leaves_no_choice() { [0, 0] } else { limits.pi };
    let alone = |side: usize| {
        let lone = held[side].iter().filter(|held| !**held).count();
        let stuck = limits.constants[side].iter().filter(|it| !held[side][**it as usize]).count();
        stuck.max(lone.saturating_sub(pi[side] * free[1 - side]))
    };
    let pairs = limits.held.len() + (free[LEFT] * pi[RIGHT]).min(free[RIGHT] * pi[LEFT]);
    Overlap { pairs, alone: alone(LEFT) + alone(RIGHT) }
}

/// Deals the tokens round as few blocks as hold them all, those without a match first.
/// With no limit but pi, this is the best schema for Jaccard.
pub(super) fn cover(limits: &Limits) -> Grouping {
    let held = held_symbols(limits);
    let [left, mut right] = [LEFT, RIGHT].map(|side| {
        let all = 0..limits.sizes[side] as Symbol;
        let mut free: Vec<_> = all.filter(|it| !limits.is_constant(side, *it)).collect();
        free.sort_by_key(|symbol| held[side][*symbol as usize]);
        free
    });
    // Tokens that match already gain nothing from each other, so move each on to the next.
    let lone = right.partition_point(|symbol| !held[RIGHT][*symbol as usize]);
    for index in lone..right.len().min(left.len()) {
        if !limits.is_open(left[index], right[index]) {
            let next = if index + 1 < right.len() { index + 1 } else { index.saturating_sub(1) };
            right.swap(index, next);
        }
    }
    let needed = left.len().div_ceil(limits.pi[LEFT]).max(right.len().div_ceil(limits.pi[RIGHT]));
    let blocks = needed.min(left.len()).min(right.len());
    let lefts = left.iter().copied().zip(right[..blocks].iter().copied().cycle());
    let rights = left[..blocks].iter().copied().cycle().zip(right.iter().copied());
    Grouping::joining(limits, lefts.chain(rights))
}
