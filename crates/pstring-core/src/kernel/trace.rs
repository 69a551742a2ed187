//! Recovers an alignment from a sweep, in bounded memory.

use std::ops::Range;

use fearless_simd::dispatch;

use super::sweep::Ways;
use super::{Band, Masks, STRIP, Sweep};
use crate::{Alignment, Step, Symbol};

/// The most columns of strips that are kept at once: 48 MB. Tests reach the limit on short strings.
const KEPT_COLUMNS: usize = if cfg!(test) { 512 } else { 2 << 20 };

/// A walk from the table's last corner back to its first.
struct Trace<'a> {
    masks: &'a mut dyn Masks<u64>,
    right: &'a [Symbol],
    band: Band<'a>,
    row: usize,
    column: usize,
    steps: Vec<Step>,
    ways: Vec<Ways<u64>>,
    /// The cost up to the present cell, once the first sweep has reached the corner.
    cost: Option<usize>,
}

impl Sweep<u64> {
    /// The cheapest alignment in the band, which must hold one.
    pub fn align(
        &mut self,
        masks: &mut dyn Masks<u64>,
        rows: usize,
        right: &[Symbol],
        band: Band,
    ) -> Alignment {
        self.start(rows as u64, right.len(), band);
        let (steps, ways) = (Vec::with_capacity(rows + right.len()), Vec::new());
        let mut trace =
            Trace { masks, right, band, row: rows, column: right.len(), steps, ways, cost: None };
        trace.back_to(self);
        // Rows are left only if the sweep was no longer wanted.
        trace.steps.extend(std::iter::repeat_n(Step::Delete, trace.row));
        trace.steps.extend(std::iter::repeat_n(Step::Insert, trace.column));
        trace.steps.reverse();
        Alignment::new(trace.steps)
    }
}

impl Trace<'_> {
    /// Walks up to the sweep's row. A stretch that is too large to keep is halved: the lower half
    /// is walked first, and the upper half is swept a second time, towards where that walk ended.
    fn back_to(&mut self, sweep: &mut Sweep<u64>) -> Option<()> {
        loop {
            let strips = (self.row - sweep.row).div_ceil(STRIP);
            let area = sweep.area(self.row, self.band);
            if strips <= 1 || area <= KEPT_COLUMNS {
                self.ways.clear();
                self.ways.reserve(area);
                let spans = (0..strips).map(|_| self.sweep_strip::<true>(sweep));
                let spans: Vec<_> = spans.collect::<Option<_>>()?;
                self.cost = self.cost.or_else(|| Some(sweep.corner(self.right.len())));
                spans.into_iter().rev().for_each(|span| self.walk_strip(span));
                return Some(());
            }
            let mut lower = sweep.clone();
            for _ in 0..strips / 2 {
                self.sweep_strip::<false>(&mut lower)?;
            }
            self.back_to(&mut lower)?;
            sweep.steps = lower.steps;
            if let (Band::Within(_), Some(cost)) = (self.band, self.cost) {
                self.right = &self.right[..self.column];
                sweep.aim_at(self.row, self.column, cost);
            }
        }
    }

    /// The strip's columns, unless the sweep is no longer wanted.
    fn sweep_strip<const RECORD: bool>(&mut self, sweep: &mut Sweep<u64>) -> Option<Range<usize>> {
        sweep.enter(self.right.len(), self.band);
        let (span, kept) = (sweep.span.clone(), self.ways.len());
        if RECORD {
            self.ways.resize(kept + span.len(), Ways::default());
        }
        let (table, ways) = (self.masks.strip(sweep.row / STRIP), &mut self.ways[kept..]);
        dispatch!(sweep.level, simd => {
            sweep.cross::<_, RECORD>(simd, table, self.right, ways);
            sweep.trim(simd, self.right.len(), self.band);
        });
        sweep.goes_on(self.masks).then_some(span)
    }

    /// Walks through the last strip that is kept, and forgets it.
    fn walk_strip(&mut self, span: Range<usize>) {
        let kept = self.ways.len() - span.len();
        let top = (self.row - 1) / STRIP * STRIP;
        while self.row > top {
            let step = if self.column > span.end {
                Step::Insert
            } else if self.column <= span.start {
                Step::Delete
            } else {
                let ways = self.ways[kept + self.column - 1 - span.start];
                let has = |rows: u64| rows >> (self.row - 1 - top) & 1 == 1;
                match (has(ways.matched), has(ways.diagonal), has(ways.above)) {
                    (true, ..) => Step::Match,
                    (_, true, _) => Step::Substitute,
                    (.., true) => Step::Delete,
                    _ => Step::Insert,
                }
            };
            self.row -= usize::from(step != Step::Insert);
            self.column -= usize::from(step != Step::Delete);
            self.cost = self.cost.map(|cost| cost - usize::from(step != Step::Match));
            self.steps.push(step);
        }
        self.ways.truncate(kept);
    }
}
