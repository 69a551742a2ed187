//! The part of the table that a sweep fills in. Whatever it is, the result is the cost of a real
//! alignment, so it is never too low.

use std::ops::Range;

use super::STRIP;
use crate::{Alignment, Step};

#[derive(Clone, Copy)]
pub(crate) enum Band<'a> {
    /// Every alignment of this cost or less. A dearer result only says that there is none.
    Within(usize),
    /// The alignments that stay in a corridor.
    Along(&'a Corridor),
}

impl Band<'_> {
    pub const FULL: Self = Self::Within(usize::MAX);
}

/// The columns of each strip. Insertions along a strip's edge bridge any distance between them.
pub(crate) struct Corridor {
    pub(super) spans: Vec<Range<usize>>,
}

impl Corridor {
    /// `reach` gives the columns wanted in a row; both ends must grow with the row.
    pub fn new(rows: usize, columns: usize, reach: impl Fn(usize) -> Range<isize>) -> Self {
        let clamp = |column: isize| column.clamp(0, columns as isize) as usize;
        let span = |top| clamp(reach(top).start)..clamp(reach(rows.min(top + STRIP)).end);
        Self { spans: (0..rows).step_by(STRIP).map(span).collect() }
    }

    /// Everything within `radius` columns of an alignment.
    pub fn around(alignment: &Alignment, rows: usize, columns: usize, radius: usize) -> Self {
        let on_edge = |(step, row, _): &(Step, usize, usize)| {
            *step != Step::Insert && row.is_multiple_of(STRIP)
        };
        let crossings: Vec<_> = alignment.walk().filter(on_edge).map(|at| at.2 as isize).collect();
        Self::new(rows, columns, |row| {
            let crossing = if row == rows { columns as isize } else { crossings[row / STRIP] };
            (if row == 0 { 0 } else { crossing - radius as isize })..crossing + radius as isize
        })
    }
}
