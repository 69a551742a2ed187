//! Reads the best local alignments back from a profile's table.

use super::profile::{BLOCK, JUMP, MARGIN, SHIFT, WINDOW};
use super::{Profile, Repeats};

/// A run counts if it scores at least this share of the best run's score. The others line up by
/// chance, and each would widen the band that the strings are then aligned in.
const STRONG: f64 = 0.25;

/// A block of the other string, placed on the profile.
#[derive(Clone, Copy)]
struct Placed {
    column: usize,
    /// The block's first position in the other string.
    start: usize,
    /// What it adds to the alignment's score.
    gain: i32,
}

impl Profile {
    /// The positions in this string and in the other that the best alignments pair.
    pub(crate) fn path(&mut self, other: &Repeats) -> Vec<(usize, usize)> {
        let mut blocks = Vec::new();
        for (index, window) in other.0.chunks(WINDOW).enumerate() {
            self.fill(window);
            blocks.extend(self.traceback(index * WINDOW));
        }
        blocks.retain(|block| block.column < self.len());
        let diagonal =
            |block: &Placed| block.start as isize - self.positions[block.column] as isize;
        let runs = || blocks.chunk_by(|a, b| diagonal(a).abs_diff(diagonal(b)) <= 2);
        let score = |run: &[Placed]| f64::from(run.iter().map(|block| block.gain).sum::<i32>());
        let best = runs().map(score).fold(0.0, f64::max);
        let pairs = runs().filter(|run| score(run) >= STRONG * best).flatten().flat_map(|block| {
            let own = self.positions[block.column];
            (own..=self.positions[self.len() - 1]).zip(block.start..other.0.len()).take(BLOCK)
        });
        pairs.collect()
    }

    /// The best alignment of the last window, which starts at `offset`, from its end backwards.
    fn traceback(&self, offset: usize) -> Vec<Placed> {
        let cell = |row: usize, column| {
            i32::from(self.cells[row * self.stride + column]) + self.floors[row]
        };
        let mut best_so_far = vec![0; self.peaks.len()];
        for row in 1..self.peaks.len() {
            let before = best_so_far[row - 1];
            best_so_far[row] = if self.peaks[row] > self.peaks[before] { row } else { before };
        }
        let peak_of =
            |row: usize| (MARGIN..self.stride).find(|it| cell(row, *it) == self.peaks[row]);
        let mut row = best_so_far[self.peaks.len() - 1];
        let (mut column, mut blocks) = (peak_of(row), Vec::new());
        while let Some(here) = column.filter(|_| row > 0) {
            let ways = [2, -2, 1, -1, 0].map(|shift: i16| {
                let from = (here - BLOCK).wrapping_add_signed(shift.into());
                (cell(row - 1, from) - i32::from(shift.abs() * SHIFT), from)
            });
            let (score, from) = ways.into_iter().max_by_key(|way| way.0).unwrap_or_default();
            let gain = cell(row, here) - cell(row - 1, from).max(self.floors[row]);
            blocks.push(Placed { column: here - MARGIN, start: offset + (row - 1) * BLOCK, gain });
            let best = best_so_far[row - 1];
            (row, column) = match self.peaks[best] - JUMP {
                jump if score > jump.max(0) => (row - 1, Some(from)),
                1.. => (best, peak_of(best)),
                _ => break,
            };
        }
        blocks
    }
}
