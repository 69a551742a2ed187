//! The part of the grid of source and target positions that is worth aligning.

use std::ops::Range;

/// Two stretches of a row that lie this close are joined, so that a gap can lead across.
const JOINED: usize = 12;

/// A point `[row, column]` lies before that source sentence and that target sentence. The points
/// are numbered by row and then by column.
pub(super) struct Band {
    /// The columns of each stretch, and the number of its first point.
    stretches: Vec<(Range<usize>, usize)>,
    /// Where each row's stretches start.
    rows: Vec<usize>,
    points: usize,
}

impl Band {
    /// The union of some stretches, each a row and its columns, in a grid of `rows` rows.
    pub fn new(rows: usize, mut parts: Vec<(usize, Range<usize>)>) -> Self {
        parts.sort_unstable_by_key(|(row, columns)| (*row, columns.start));
        parts.dedup_by(|(row, columns), (last_row, last)| {
            let joins = row == last_row && columns.start <= last.end + JOINED;
            if joins {
                last.end = last.end.max(columns.end);
            }
            joins
        });
        let rows = (0..=rows).map(|row| parts.partition_point(|part| part.0 < row)).collect();
        let mut points = 0;
        let number = |(_, columns): (usize, Range<usize>)| {
            points += columns.len();
            (columns.clone(), points - columns.len())
        };
        let stretches = parts.into_iter().map(number).collect();
        Band { stretches, rows, points }
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.points
    }

    pub fn rows(&self) -> usize {
        self.rows.len() - 1
    }

    /// The column and the number of each point of a row.
    pub fn row(&self, row: usize) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let stretches = self.stretches[self.rows[row]..self.rows[row + 1]].iter();
        stretches.flat_map(|(columns, first)| columns.clone().zip(*first..first + columns.len()))
    }

    /// The number of points in the rows before this one.
    pub fn before(&self, row: usize) -> usize {
        self.stretches.get(self.rows[row]).map_or(self.points, |stretch| stretch.1)
    }

    /// The number of the first of some points of a row, if the band holds them all.
    pub fn find(&self, row: usize, wanted: Range<usize>) -> Option<usize> {
        let stretches = &self.stretches[self.rows[row]..self.rows[row + 1]];
        let (columns, first) = stretches.iter().find(|(columns, _)| wanted.end <= columns.end)?;
        Some(first + wanted.start.checked_sub(columns.start)?)
    }

    pub fn point(&self, [row, column]: [usize; 2]) -> Option<usize> {
        self.find(row, column..column + 1)
    }
}
