//! Guesses at where two strings line up.

use std::ops::Range;

use crate::search::Problem;

/// The most rows that vote in one stretch.
const LONGEST: usize = 1 << 14;

/// A straight piece of a guessed alignment.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub rows: Range<usize>,
    /// The diagonals (column less row) at its two ends.
    from: isize,
    to: isize,
    /// How many columns to either side take part.
    radius: usize,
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

    pub fn cells(&self) -> usize {
        self.rows.len() * (2 * self.radius + 1)
    }

    /// The column of the stretch, or of its extension, in a row.
    pub fn centre(&self, row: usize) -> isize {
        let slope = (self.to - self.from) as i64 * (row as i64 - self.rows.start as i64);
        row as isize + self.from + (slope / self.rows.len() as i64) as isize
    }

    /// The columns that take part in one row of a table that has `columns`.
    pub fn columns(&self, row: usize, columns: usize) -> Range<usize> {
        let centre = self.centre(row);
        let clamp = |column: isize| column.clamp(0, columns as isize) as usize;
        clamp(centre - self.radius as isize)..clamp(centre + self.radius as isize + 1)
    }
}

/// From corner to corner; inwards from both ends; and, if a piece must be missing, from each end.
pub(super) fn guesses(problem: &Problem, width: f64) -> Vec<Vec<Stretch>> {
    let rows = problem.left.len();
    let corner = problem.right.len() as isize - rows as isize;
    // This many rows show most symbols often enough.
    let enough = (16 * problem.left.alphabet_len()).clamp(1024, LONGEST);
    let head = |length: usize| Stretch::level(0..length.min(enough), 0, width);
    let tail = |length: usize| Stretch::level(rows - length.min(enough)..rows, corner, width);
    let mut guesses = vec![vec![head(rows.div_ceil(2)), tail(rows / 2)]];
    if rows <= LONGEST {
        guesses.push(vec![Stretch { to: corner, ..Stretch::level(0..rows, 0, width) }]);
    }
    if corner.unsigned_abs() > rows.isqrt() {
        guesses.extend([vec![tail(rows)], vec![head(rows)]]);
    }
    guesses
}

/// A band of the table, and the diagonals on which an alignment enters and leaves it, if known.
pub(super) struct Window {
    pub rows: Range<usize>,
    pub diagonals: Range<isize>,
    pub anchors: [Option<isize>; 2],
}

/// The whole band between the corners if it is small, and else its two ends.
pub(super) fn windows(problem: &Problem) -> Vec<Window> {
    const MOST_CELLS: usize = 1 << 17;
    const END_ROWS: usize = 1024;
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
