//! What each step of the search costs. Budgets are counted in these units and not in time, so that
//! no clock can change an answer. A unit is roughly half a nanosecond.

use crate::kernel::{LANES, STRIP};

/// One column of one strip, for a single schema and for a schema in each lane.
pub(crate) const COLUMN: u64 = 3;
pub(crate) const COLUMN_IN_LANES: u64 = 4;
/// How much work a loop of small steps does before it asks whether to stop.
pub(crate) const BETWEEN_REPORTS: u64 = 1 << 20;
/// Starting a sweep.
pub(crate) const SWEEP: u64 = 50;
/// One pair of positions in the search over edit scripts.
pub(crate) const SCRIPT_VISIT: u64 = 16;

/// A plain edit distance, with no band.
pub(crate) fn edit_distance(rows: usize, columns: usize) -> u64 {
    match rows.div_ceil(STRIP) {
        ..=1 => 20 + COLUMN * columns as u64,
        strips => (8 + COLUMN * strips as u64) * columns as u64,
    }
}

pub(crate) fn hamming_distance(length: usize) -> u64 {
    100 + 3 * length as u64
}

/// A Hamming distance from the counts of this many different pairs of symbols.
pub(crate) fn hamming_from_counts(pairs: usize) -> u64 {
    10 + 2 * pairs as u64
}

pub(crate) fn jaccard_distance(symbols: usize, held_pairs: usize) -> u64 {
    (300 + 50 * symbols + 30 * held_pairs) as u64
}

/// A user's metric, which is taken to fill in a whole table.
pub(crate) fn custom_distance(symbols: usize, rows: usize, columns: usize) -> u64 {
    300 + 50 * symbols as u64 + rows as u64 * columns as u64
}

/// Listing a schema's pairs for a metric that has no kernel, and calling it.
pub(crate) fn call_with_pairs(call: u64, pairs: usize) -> u64 {
    call / 2 + 10 * pairs as u64
}

/// The match masks of one strip.
pub(crate) fn masks(lanes: usize, symbols: usize, held: usize) -> u64 {
    (lanes * (10 + symbols) + held) as u64
}

/// Reading an alignment back from a sweep.
pub(crate) fn traceback(columns: usize) -> u64 {
    8 * columns as u64
}

/// Lining two strings up by their repeats, with this many `cells` in the table.
pub(crate) fn repeats(symbols: usize, cells: u64) -> u64 {
    2_000 + 60 * symbols as u64 + cells / 6
}

/// One round of expectation-maximisation.
pub(crate) fn hmm_round(rows: usize, diagonals: usize, right_symbols: usize) -> u64 {
    (rows * (50 + 3 * diagonals / 2 + right_symbols)) as u64
}

/// Counting the pairs of symbols in these cells, of which so many are different.
pub(crate) fn votes_in_cells(cells: usize, pairs: usize) -> u64 {
    (500 + 3 * cells + 10 * pairs) as u64
}

pub(crate) fn votes_along(steps: usize, votes: usize) -> u64 {
    (300 + steps + 12 * votes) as u64
}

/// One pass that assigns the pairs that nothing rivals.
pub(crate) fn undisputed(symbols: usize, votes: usize) -> u64 {
    (150 + 2 * symbols + 10 * votes) as u64
}

/// Taking votes from the heaviest down.
pub(crate) fn greedy(votes: usize) -> u64 {
    500 + 40 * votes as u64
}

pub(crate) fn hungarian(smaller_side: usize, larger_side: usize) -> u64 {
    600 + (smaller_side * larger_side) as u64 * (smaller_side as u64 + 24) / 2
}

/// Adding up votes by block.
pub(crate) fn regroup(blocks: usize, votes: usize) -> u64 {
    20 * (blocks + votes) as u64
}

/// Annealing blocks on a table of votes.
pub(crate) fn co_clustering(moves: usize, symbols: usize, votes: usize) -> u64 {
    (2_000 + 40 * votes + moves * (8 + 3 * votes / symbols)) as u64
}

/// Making a neighbouring schema for each lane.
pub(crate) fn neighbours(symbols: usize) -> u64 {
    (LANES * (115 + 3 * symbols / 2)) as u64
}

/// Noting where an alignment misses.
pub(crate) fn follow(steps: usize) -> u64 {
    4 * steps as u64
}

/// Making one node of the proof's tree.
pub(crate) fn node(symbols: usize) -> u64 {
    60 + symbols as u64
}

/// Making and costing a node whose sweep goes to the end, from the work of a plain `call`.
pub(crate) fn whole_node(call: u64) -> u64 {
    100 + call / 4
}

/// The same for a node that a good schema cuts off early.
pub(crate) fn pruned_node(call: u64) -> u64 {
    150 + call / 12
}
