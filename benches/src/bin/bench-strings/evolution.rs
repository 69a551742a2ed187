//! A baseline: the evolution strategy of the string paper's authors, written anew from its
//! parameters. It is not their code.
//!
//! An individual orders each alphabet, and the blocks are runs of pi symbols. A child swaps two
//! symbols of a parent, the fittest of parents and children survive, and fitness is plain dynamic
//! programming.

use fastrand::Rng;
use pstring_core::Symbol;

const PARENTS: usize = 30;
const CHILDREN: usize = 139;
const GENERATIONS: usize = 120;

/// The block of each left symbol and of each right one.
type Blocks = [Vec<usize>; 2];

/// The lowest edit distance found, for two alphabets of `symbols` each.
pub fn search(left: &[Symbol], right: &[Symbol], symbols: Symbol, pi: usize, rng: &mut Rng) -> u32 {
    let symbols = symbols as usize;
    let scored = |blocks: Blocks| (edit_distance(left, right, &blocks), blocks);
    let mut shuffled = || {
        let mut blocks: Vec<_> = (0..symbols).map(|place| place / pi).collect();
        rng.shuffle(&mut blocks);
        blocks
    };
    let mut population: Vec<_> = (0..PARENTS).map(|_| scored([shuffled(), shuffled()])).collect();
    for _ in 0..GENERATIONS {
        for _ in 0..CHILDREN {
            let mut child = population[rng.usize(..PARENTS)].1.clone();
            child[rng.usize(..2)].swap(rng.usize(..symbols), rng.usize(..symbols));
            population.push(scored(child));
        }
        population.sort_by_key(|(cost, _)| *cost);
        population.truncate(PARENTS);
    }
    population[0].0
}

fn edit_distance(left: &[Symbol], right: &[Symbol], [lefts, rights]: &Blocks) -> u32 {
    let mut row: Vec<_> = (1..=right.len() as u32).collect();
    for (&a, mut diagonal) in left.iter().zip(0..) {
        let mut before = diagonal + 1;
        for (cell, &b) in row.iter_mut().zip(right) {
            let paired = diagonal + u32::from(lefts[a as usize] != rights[b as usize]);
            diagonal = *cell;
            before = paired.min(diagonal + 1).min(before + 1);
            *cell = before;
        }
    }
    row.last().copied().unwrap_or(left.len() as u32)
}
