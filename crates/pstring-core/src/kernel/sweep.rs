//! Fills in the table strip by strip, keeping only the edge between two strips.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::recurrence::{Carry, Column, Edits, climb};
use super::word::{Bits, Word};
use super::{Band, Masks, STRIP};
use crate::Symbol;

/// Columns are dropped from the band this many at a time.
const TRIM: usize = 8;
/// A strip of this many columns takes some microseconds.
const WIDE: usize = 4096;

/// The best ways into the cells of one column of a strip; if neither, it is from the left.
#[derive(Clone, Copy, Default)]
pub(super) struct Ways<W> {
    pub matched: W,
    pub diagonal: W,
    pub above: W,
}

/// A sweep in progress. It can be run again, and then reuses its memory.
#[derive(Clone)]
pub(crate) struct Sweep<W> {
    pub(super) level: Level,
    pub(super) edits: Edits,
    /// Each lane's number of rows.
    pub(super) heights: W,
    pub(super) rows: usize,
    /// The row of the edge: the number of left symbols that are done.
    pub(super) row: usize,
    /// The edge is known from cell `span.start` to cell `span.end`.
    pub(super) span: Range<usize>,
    pub(super) carries: Vec<Carry<W>>,
    /// The cells at the two ends of the span.
    first: W,
    pub(super) last: W,
    /// The least and the greatest `column - row` that an alignment within the cut-off can reach.
    pub(super) diagonals: (isize, isize),
    pub(super) cutoff: usize,
    /// Columns crossed since this sweep was made: the measure of its work.
    pub steps: u64,
}

impl<W: Word> Sweep<W> {
    pub fn new(edits: Edits) -> Self {
        let zero = W::default();
        Self {
            level: Level::new(),
            edits,
            heights: zero,
            rows: 0,
            row: 0,
            span: 0..0,
            carries: Vec::new(),
            first: zero,
            last: zero,
            diagonals: (0, 0),
            cutoff: 0,
            steps: 0,
        }
    }

    /// The cost in each lane, whose left string has `heights` symbols.
    pub fn run(&mut self, masks: &mut dyn Masks<W>, heights: W, right: &[Symbol], band: Band) -> W {
        dispatch!(self.level, simd => self.run_with(simd, masks, heights, right, band))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        masks: &mut dyn Masks<W>,
        heights: W,
        right: &[Symbol],
        band: Band,
    ) -> W {
        if (1..=STRIP as u64).contains(&heights.greatest()) && matches!(band, Band::Within(_)) {
            return self.only_strip(simd, masks.strip(0), heights, right);
        }
        let mut alive = self.start(heights, right.len(), band);
        while alive && self.row < self.rows {
            self.enter(right.len(), band);
            self.cross::<S, false>(simd, masks.strip(self.row / STRIP), right, &mut []);
            alive = self.trim(simd, right.len(), band) && self.goes_on(masks);
        }
        let rest = (right.len() - self.span.end) as u64;
        if alive { W::from_fn(|lane| self.last.lanes()[lane] + rest) } else { self.over_cutoff() }
    }

    /// Narrow strips are over too soon for the question to be worth its cost.
    #[inline(always)]
    pub(super) fn goes_on(&self, masks: &dyn Masks<W>) -> bool {
        self.span.len() < WIDE || masks.is_wanted()
    }

    fn over_cutoff(&self) -> W {
        W::splat(self.cutoff as u64 + 1)
    }

    /// A table of one strip needs no edge in memory.
    #[inline(always)]
    fn only_strip<S: Simd>(&mut self, simd: S, table: &[W], heights: W, right: &[Symbol]) -> W {
        let zero = W::default().load(simd);
        let mut column = Column { vp: !zero, vn: zero };
        for &symbol in right {
            let mut top = Carry { not_hp: zero, hn: zero };
            column.step(self.edits, table[symbol as usize].load(simd), &mut top);
        }
        self.steps += right.len() as u64;
        descend::<W, S>(W::splat(right.len() as u64), column, heights)
    }

    /// Goes to the table's top row. False if the lengths alone exceed the cut-off.
    #[inline(always)]
    pub(super) fn start(&mut self, heights: W, columns: usize, band: Band) -> bool {
        (self.heights, self.rows) = (heights, heights.greatest() as usize);
        (self.row, self.span, self.first, self.last) = (0, 0..0, W::default(), W::default());
        self.carries.resize(columns, Carry::default());
        let dearest = match self.edits {
            Edits::All if heights.least() == self.rows as u64 => self.rows.max(columns),
            Edits::GapsOnly if heights.least() == self.rows as u64 => self.rows + columns,
            // Lanes that end on different diagonals share no band.
            _ => 4 * (self.rows + columns),
        };
        self.cutoff = match band {
            Band::Within(cutoff) => cutoff.min(dearest),
            Band::Along(_) => dearest,
        };
        let goal = columns as isize - self.rows as isize;
        let slack = self.cutoff as isize - goal.abs();
        self.diagonals = (goal.min(0) - slack / 2, goal.max(0) + slack / 2);
        slack >= 0
    }

    /// An upper limit on the columns of the strips that remain before row `end`.
    pub(super) fn area(&self, end: usize, band: Band) -> usize {
        let strips = self.row / STRIP..end.div_ceil(STRIP);
        match band {
            Band::Along(corridor) => corridor.spans[strips].iter().map(Range::len).sum(),
            Band::Within(_) => {
                let width = self.diagonals.0.abs_diff(self.diagonals.1) + STRIP;
                strips.len() * width.min(self.carries.len())
            }
        }
    }

    /// Sets the span of the next strip. Cells right of the known edge are reached by insertions.
    #[inline(always)]
    pub(super) fn enter(&mut self, columns: usize, band: Band) {
        let wanted = match band {
            Band::Along(corridor) => corridor.spans[self.row / STRIP].clone(),
            Band::Within(_) => {
                let end = self.rows.min(self.row + STRIP) as isize + self.diagonals.1;
                self.span.start..end.clamp(0, columns as isize) as usize
            }
        };
        let end = wanted.end.max(self.span.end);
        self.carries[self.span.end..end].fill(Carry::default());
        self.last = self.last.zip(W::splat((end - self.span.end) as u64), u64::wrapping_add);
        self.span = wanted.start..end;
    }

    /// Moves the edge down one strip, and with `RECORD` notes the ways into each column.
    #[inline(always)]
    pub(super) fn cross<S: Simd, const RECORD: bool>(
        &mut self,
        simd: S,
        table: &[W],
        right: &[Symbol],
        ways: &mut [Ways<W>],
    ) {
        let (right, carries) = (&right[self.span.clone()], &mut self.carries[self.span.clone()]);
        // Naming the recurrence in each arm keeps the choice out of the loop.
        let column = match self.edits {
            Edits::All => across::<W, S, RECORD>(simd, Edits::All, table, right, carries, ways),
            Edits::GapsOnly => {
                across::<W, S, RECORD>(simd, Edits::GapsOnly, table, right, carries, ways)
            }
        };
        let below = self.heights.zip(W::splat(self.row as u64), u64::saturating_sub);
        self.last = descend::<W, S>(self.last, column, below);
        self.first = self.first.zip(W::splat(STRIP as u64), u64::wrapping_add);
        self.row = self.rows.min(self.row + STRIP);
        self.steps += right.len() as u64;
    }

    /// Drops the diagonals that no lane can use within the cut-off. False if none is left.
    ///
    /// Cells never fall along a diagonal, so one that is too dear here stays too dear.
    #[inline(always)]
    pub(super) fn trim<S: Simd>(&mut self, simd: S, columns: usize, band: Band) -> bool {
        if self.row == self.rows || matches!(band, Band::Along(_)) {
            return true;
        }
        let row = self.row as isize;
        let goal = columns as isize - self.rows as isize + row;
        let Range { mut start, mut end } = self.span;
        let inside = (row + self.diagonals.0).max(start as isize) as usize;
        self.first = self.first.zip(self.rise(simd, start..inside), u64::wrapping_add);
        start = inside;
        while (start as isize) < goal {
            let next = (start + TRIM).min(goal as usize);
            let cell = self.first.zip(self.rise(simd, start..next), u64::wrapping_add);
            if !self.is_too_dear(cell, goal - next as isize) {
                break;
            }
            (start, self.first, self.diagonals.0) = (next, cell, next as isize - row);
        }
        if start as isize == goal && self.is_too_dear(self.first, 0) {
            return false;
        }
        while end >= goal.max(0) as usize + TRIM {
            let next = end - TRIM;
            let cell = self.last.zip(self.rise(simd, next..end), u64::wrapping_sub);
            if !self.is_too_dear(cell, next as isize - goal) {
                break;
            }
            (end, self.last, self.diagonals.1) = (next, cell, next as isize - row);
        }
        self.span = start..end;
        true
    }

    #[inline(always)]
    fn is_too_dear(&self, cell: W, gaps_to_come: isize) -> bool {
        cell.least() + gaps_to_come as u64 > self.cutoff as u64
    }

    /// How much the edge grows over these columns, in wrapping arithmetic.
    #[inline(always)]
    pub(super) fn rise<S: Simd>(&self, simd: S, columns: Range<usize>) -> W {
        let length = W::splat(columns.len() as u64);
        let mut lost = W::default().load(simd);
        for carry in &self.carries[columns] {
            lost = lost.plus(carry.not_hp.load(simd).plus(carry.hn.load(simd)));
        }
        length.zip(W::store::<S>(lost), u64::wrapping_sub)
    }
}

/// Sweeps one strip from a left edge that rises all the way down, and returns its right edge.
#[inline(always)]
fn across<W: Word, S: Simd, const RECORD: bool>(
    simd: S,
    edits: Edits,
    table: &[W],
    right: &[Symbol],
    carries: &mut [Carry<W>],
    ways: &mut [Ways<W>],
) -> Column<W::Register<S>> {
    let zero = W::default().load(simd);
    let mut column = Column { vp: !zero, vn: zero };
    for (index, (&symbol, edge)) in right.iter().zip(carries).enumerate() {
        let matched = &table[symbol as usize];
        let mut carry = Carry { not_hp: edge.not_hp.load(simd), hn: edge.hn.load(simd) };
        let diagonal = column.step(edits, matched.load(simd), &mut carry);
        *edge = Carry { not_hp: W::store::<S>(carry.not_hp), hn: W::store::<S>(carry.hn) };
        if RECORD {
            let (diagonal, above) = (W::store::<S>(diagonal), W::store::<S>(column.vp));
            ways[index] = Ways { matched: *matched, diagonal, above };
        }
    }
    column
}

/// The cell `rows` below `top` in a column, or at the strip's end if that comes first.
#[inline(always)]
pub(super) fn descend<W: Word, S: Simd>(mut top: W, column: Column<W::Register<S>>, rows: W) -> W {
    let (vp, vn) = (W::store::<S>(column.vp), W::store::<S>(column.vn));
    for (lane, cell) in top.lanes_mut().iter_mut().enumerate() {
        let climb = climb(vp.lanes()[lane], vn.lanes()[lane], rows.lanes()[lane]);
        *cell = cell.wrapping_add(climb);
    }
    top
}
