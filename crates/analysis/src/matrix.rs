//! All distances at once.

use std::ops::Range;

use rayon::prelude::*;

use crate::progress::Ticker;
use crate::space::check_distances;
use crate::{Error, Progress, Result, Space, require};

/// The most distances that one matrix may hold: 32 GiB, or every pair of 92,682 items.
pub const MAX_MATRIX_VALUES: u64 = 1 << 32;

/// A symmetric matrix with zeros on its diagonal, which stores each pair once.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    len: usize,
    condensed: Vec<f64>,
}

/// The distances between all items of the collection.
///
/// ```
/// use termdist_analysis::{from_fn, matrix, unwatched};
///
/// let line = from_fn(3, |a, b| a.abs_diff(b) as f64);
/// assert_eq!(matrix(&line, &unwatched)?.condensed(), [1.0, 2.0, 1.0]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn matrix(space: &dyn Space, progress: Progress) -> Result<Matrix> {
    let len = space.len();
    let mut condensed = zeros(len as u128 * len.saturating_sub(1) as u128 / 2)?;
    let starts: Vec<usize> = (0..len).map(|item| row_start(len, item)).collect();
    let locate = |offset| {
        let item = starts.partition_point(|start| *start <= offset) - 1;
        (item, item + 1 + offset - starts[item])
    };
    fill(space, &mut condensed, &locate, progress)?;
    Ok(Matrix { len, condensed })
}

/// The distances from each of `items` to every item of the collection, row after row.
///
/// ```
/// use termdist_analysis::{cross, from_fn, unwatched};
///
/// let line = from_fn(3, |a, b| a.abs_diff(b) as f64);
/// assert_eq!(cross(&line, 1..3, &unwatched)?, [1.0, 0.0, 1.0, 2.0, 1.0, 0.0]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn cross(space: &dyn Space, items: Range<usize>, progress: Progress) -> Result<Vec<f64>> {
    crate::search::check_items(space, items.end)?;
    let len = space.len();
    let mut values = zeros(items.len() as u128 * len as u128)?;
    fill(space, &mut values, &|offset| (items.start + offset / len, offset % len), progress)?;
    Ok(values)
}

pub(crate) fn zeros(values: u128) -> Result<Vec<f64>> {
    let count = usize::try_from(values).ok().filter(|_| values <= MAX_MATRIX_VALUES.into());
    let allocated = count.and_then(|count| bytemuck::try_zeroed_vec(count).ok());
    allocated.ok_or(Error::TooLarge { values })
}

/// Fills rows that each run to the end of the collection; `locate` gives the pair at an offset.
fn fill(
    space: &dyn Space,
    values: &mut [f64],
    locate: &(dyn Fn(usize) -> (usize, usize) + Sync),
    progress: Progress,
) -> Result<()> {
    let (ticker, grain) = (Ticker::new(values.len() as u64, progress), space.grain().max(1));
    let fill_chunk = |(index, chunk): (usize, &mut [f64])| {
        let mut done = 0;
        while done < chunk.len() {
            let (item, start) = locate(index * grain + done);
            let end = chunk.len().min(done + space.len() - start);
            space.fill_row(item, start, f64::INFINITY, &mut chunk[done..end]);
            done = end;
        }
        check_distances(chunk)?;
        ticker.advance(done)
    };
    if values.len() <= grain {
        return fill_chunk((0, values));
    }
    values.par_chunks_mut(grain).with_max_len(16).enumerate().try_for_each(fill_chunk)
}

/// Where the distances from `item` to later items begin.
fn row_start(len: usize, item: usize) -> usize {
    item * (2 * len - item - 1) / 2
}

impl Matrix {
    /// The matrix of `len` items from the values above its diagonal, row after row.
    pub fn from_condensed(len: usize, condensed: Vec<f64>) -> Result<Self> {
        let pairs = len as u128 * len.saturating_sub(1) as u128 / 2;
        require(condensed.len() as u128 == pairs, || format!("{len} items have {pairs} pairs"))?;
        check_distances(&condensed)?;
        Ok(Self { len, condensed })
    }

    /// The values above the diagonal, row after row: the order of SciPy's `pdist`.
    pub fn condensed(&self) -> &[f64] {
        &self.condensed
    }

    /// [`condensed`](Self::condensed), without a copy.
    pub fn into_condensed(self) -> Vec<f64> {
        self.condensed
    }

    /// The distances from `item` to the items after it.
    pub fn later(&self, item: usize) -> &[f64] {
        &self.condensed[row_start(self.len, item)..][..self.len - item - 1]
    }

    /// Calls `visit` with each item and its whole row, in order.
    pub fn try_for_each_row<E>(
        &self,
        mut visit: impl FnMut(usize, &[f64]) -> Result<(), E>,
    ) -> Result<(), E> {
        // Left of the diagonal a row is stored as a column, so rows are gathered a cache line wide.
        const BLOCK: usize = 16;
        let len = self.len;
        let mut rows = vec![0.0; BLOCK.min(len) * len];
        for first in (0..len).step_by(BLOCK) {
            let end = len.min(first + BLOCK);
            for earlier in 0..end {
                let from = first.max(earlier + 1);
                for (item, value) in (from..end).zip(&self.later(earlier)[from - earlier - 1..]) {
                    rows[(item - first) * len + earlier] = *value;
                }
            }
            for (item, row) in (first..end).zip(rows.chunks_exact_mut(len)) {
                row[item] = 0.0;
                row[item + 1..].copy_from_slice(self.later(item));
                visit(item, row)?;
            }
        }
        Ok(())
    }
}

impl Space for Matrix {
    fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn distance(&self, a: usize, b: usize) -> f64 {
        if a == b { 0.0 } else { self.condensed[row_start(self.len, a.min(b)) + a.abs_diff(b) - 1] }
    }

    fn grain(&self) -> usize {
        1 << 14
    }
}
