//! Votes from all the alignments in a window at once, each weighed by its probability.
//!
//! This is expectation-maximisation on a pair hidden Markov model whose state is the diagonal. It
//! finds relations too faint for the repeats, because it commits to no schema and to no alignment. Each
//! row is scored with the counts of the other rows alone, so that no pair vouches for itself.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::Symbol;
use crate::assign::Vote;
use crate::search::Problem;

/// Larger alphabets would make the dense counts slow, and their repeats serve them well.
const MOST_SYMBOLS: usize = 128;
const ROUNDS: usize = 16;
/// The odds of an insertion or a deletion, and of a jump to any one diagonal.
const GAP: f32 = 0.15;
const JUMP: f32 = 1e-4;
/// The chance that an aligned pair is noise.
const NOISE: f32 = 0.15;
/// How many rows' worth of plain frequencies each symbol's counts start with.
const PRIOR: f32 = 2.0;
/// Sums are taken over this many lanes, in the same order on every processor.
const CHUNK: usize = 8;

/// A band of the table, and the diagonals on which an alignment enters and leaves it, if known.
pub(super) struct Window {
    rows: Range<usize>,
    diagonals: Range<isize>,
    anchors: [Option<isize>; 2],
}

/// The whole band between the corners if it is small, and else its two ends.
pub(super) fn windows(problem: &Problem) -> Vec<Window> {
    const MOST_CELLS: usize = 1 << 17;
    const END_ROWS: usize = 1024;
    if problem.limits.sizes.iter().any(|size| *size > MOST_SYMBOLS) {
        return Vec::new();
    }
    let rows = problem.left.len();
    let corner = problem.right.len() as isize - rows as isize;
    let window = |rows: Range<usize>, from: isize, to: isize, anchors| {
        let drift = 1 + rows.len().isqrt() as isize;
        Window { rows, diagonals: from.min(to) - drift..from.max(to) + drift, anchors }
    };
    let whole = window(0..rows, 0, corner, [Some(0), Some(corner)]);
    let is_small = rows * whole.diagonals.len() <= MOST_CELLS;
    let mut windows = Vec::from_iter(is_small.then_some(whole));
    if !is_small || corner.unsigned_abs() > rows.isqrt() {
        let length = rows.min(END_ROWS);
        windows.push(window(rows - length..rows, corner, corner, [None, Some(corner)]));
        windows.push(window(0..length, 0, 0, [Some(0), None]));
    }
    windows
}

pub(super) fn work(problem: &Problem, window: &Window) -> u64 {
    let symbols = problem.right.alphabet_len();
    ROUNDS as u64 * crate::work::hmm_round(window.rows.len(), window.diagonals.len(), symbols)
}

/// How far each pair's expected count lies above chance.
pub(super) fn votes(problem: &Problem, window: &Window) -> Vec<Vote> {
    let mut model = Model::new(problem, window);
    for _ in 0..ROUNDS {
        dispatch!(Level::new(), _simd => {
            model.forward();
            model.backward();
        });
    }
    let mut votes = Vec::new();
    for (counts, left) in model.counts.chunks(model.symbols).zip(0..) {
        let total = sum(counts);
        let rights = counts.iter().zip(&model.frequencies).take(problem.right.alphabet_len());
        votes.extend(rights.zip(0..).map(|((count, frequency), right)| Vote {
            left,
            right,
            weight: (64.0 * (count - 0.5 * total * frequency)) as i32,
        }));
    }
    votes
}

struct Model<'a> {
    window: &'a Window,
    left: &'a [Symbol],
    /// The right string from the window's first cell on; one more symbol stands for "outside".
    right: Vec<u8>,
    /// The lengths of a row of states and of a row of right symbols, both in whole chunks.
    width: usize,
    symbols: usize,
    frequencies: Vec<f32>,
    rarities: Vec<f32>,
    /// How often each left symbol meets each right one, and each row's part in that.
    counts: Vec<f32>,
    parts: Vec<f32>,
    /// For each cell, the weight of the ways to it, and how much likelier than chance its pair is.
    reach: Vec<f32>,
    odds: Vec<f32>,
}

impl<'a> Model<'a> {
    fn new(problem: &'a Problem, window: &'a Window) -> Self {
        let (left, outside) =
            (&problem.left.symbols[window.rows.clone()], problem.right.alphabet_len());
        let width = window.diagonals.len().next_multiple_of(CHUNK);
        let symbols = (outside + 1).next_multiple_of(CHUNK);
        let first = window.rows.start as isize + window.diagonals.start;
        let at = |column: isize| problem.right.symbols.get(usize::try_from(column).ok()?);
        let columns: Range<isize> = first..first + (left.len() + width) as isize;
        let right = columns.map(|column| at(column).map_or(outside as u8, |b| *b as u8)).collect();
        let (mut frequencies, mut rarities) = (vec![0.0; symbols], vec![0.0; symbols]);
        for &(symbol, count) in &problem.right.by_frequency {
            frequencies[symbol as usize] = count as f32 / problem.right.len() as f32;
            rarities[symbol as usize] = 1.0 / frequencies[symbol as usize];
        }
        let counts = vec![0.0; problem.left.alphabet_len() * symbols];
        let parts = vec![0.0; left.len() * symbols];
        let (reach, odds) = (vec![0.0; (left.len() + 1) * width], vec![0.0; left.len() * width]);
        Self {
            window,
            left,
            right,
            width,
            symbols,
            frequencies,
            rarities,
            counts,
            parts,
            reach,
            odds,
        }
    }

    /// The weights of the diagonals at one end of the window.
    fn end(&self, anchor: Option<isize>) -> Vec<f32> {
        let diagonals = (self.window.diagonals.start..).take(self.width);
        diagonals
            .map(|it| if anchor.is_none_or(|anchor| anchor == it) { 1.0 } else { JUMP })
            .collect()
    }

    #[inline(always)]
    fn forward(&mut self) {
        let (width, symbols) = (self.width, self.symbols);
        let start = self.end(self.window.anchors[0]);
        self.reach[..width].copy_from_slice(&start);
        let mut by_symbol = [0.0; 256];
        let mut arrived = vec![0.0; width + 2];
        for (row, &a) in self.left.iter().enumerate() {
            let counts = &self.counts[a as usize * symbols..][..symbols];
            let part = &self.parts[row * symbols..][..symbols];
            let beliefs = &mut by_symbol[..symbols];
            for b in 0..symbols {
                let count = (counts[b] - part[b]).abs() + PRIOR * self.frequencies[..symbols][b];
                // A symbol has few partners, so a high count is worth more than its share.
                beliefs[b] = count * (1.0 + count);
            }
            let scale = (1.0 - NOISE) / sum(beliefs);
            for (belief, rarity) in beliefs.iter_mut().zip(&self.rarities) {
                *belief = NOISE + *belief * rarity * scale;
            }
            let odds = &mut self.odds[row * width..][..width];
            for (odds, &b) in odds.iter_mut().zip(&self.right[row..]) {
                *odds = by_symbol[usize::from(b)];
            }
            let (here, below) = self.reach[row * width..][..2 * width].split_at_mut(width);
            let paired = &mut arrived[2..];
            for k in 0..width {
                paired[k] = here[k] * odds[k];
            }
            let scale = 1.0 / sum(paired);
            let ways = [2, 1, 0].map(|start| &arrived[start..][..width]);
            for (k, below) in below.iter_mut().enumerate() {
                *below = with_insertions(ways, k) * scale + JUMP;
            }
            for (below, deleted) in below.iter_mut().zip(&here[1..]) {
                *below += GAP * scale * deleted;
            }
        }
    }

    #[inline(always)]
    fn backward(&mut self) {
        let (width, symbols) = (self.width, self.symbols);
        let mut onward = self.end(self.window.anchors[1]);
        onward.extend([0.0; 2]);
        let (mut after_pair, mut through) = (vec![0.0; width], vec![0.0; width]);
        let mut by_symbol = [0.0; 256];
        for (row, &a) in self.left.iter().enumerate().rev() {
            let (reach, odds) =
                (&self.reach[row * width..][..width], &self.odds[row * width..][..width]);
            let scale = 1.0 / sum(&onward[..width]);
            let ways = [0, 1, 2].map(|inserted| &onward[inserted..][..width]);
            for k in 0..width {
                after_pair[k] = (with_insertions(ways, k) * scale + JUMP) * odds[k];
                through[k] = after_pair[k] * reach[k];
            }
            by_symbol[..symbols].fill(0.0);
            for (weight, &b) in through.iter().zip(&self.right[row..]) {
                by_symbol[usize::from(b)] += weight;
            }
            for (after, deleted) in after_pair[1..].iter_mut().zip(ways[0]) {
                *after += GAP * scale * deleted;
            }
            for k in 0..width {
                through[k] = after_pair[k] * reach[k];
            }
            onward[..width].copy_from_slice(&after_pair);
            let scale = 1.0 / sum(&through);
            let counts = &mut self.counts[a as usize * symbols..][..symbols];
            let part = &mut self.parts[row * symbols..][..symbols];
            for b in 0..symbols {
                let share = if self.rarities[..symbols][b] > 0.0 {
                    by_symbol[..symbols][b] * scale
                } else {
                    0.0
                };
                counts[b] += share - part[b];
                part[b] = share;
            }
        }
    }
}

/// The weight of a state from those that are none, one and two insertions away.
#[inline(always)]
fn with_insertions(ways: [&[f32]; 3], k: usize) -> f32 {
    ways[0][k] + GAP * (ways[1][k] + GAP * ways[2][k])
}

#[inline(always)]
fn sum(values: &[f32]) -> f32 {
    let mut sums = [0.0; CHUNK];
    for chunk in values.as_chunks::<CHUNK>().0 {
        for (sum, value) in sums.iter_mut().zip(chunk) {
            *sum += value;
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
