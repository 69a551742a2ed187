//! All distances at once.

use std::ops::Range;

use rayon::prelude::*;

use crate::buffer::{Buffer, matrix_values, pair_values};
use crate::progress::Ticker;
use crate::space::check_distances;
use crate::{Progress, Result, Space, require};

/// A symmetric matrix with zeros on its diagonal, which stores each pair once.
#[derive(Debug, PartialEq)]
pub struct Matrix {
    len: usize,
    condensed: Buffer,
    fingerprints: Option<Vec<u64>>,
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
    let mut values = Buffer::zeros(pair_values(space.len())?)?;
    condensed(space, &mut values, progress)?;
    let fingerprints = (0..space.len()).map(|item| space.fingerprint(item)).collect();
    Ok(Matrix { len: space.len(), condensed: values, fingerprints })
}

/// Writes what [`Matrix::condensed`] would hold into memory of your own, [`pair_values`] long.
///
/// ```
/// use termdist_analysis::{condensed, from_fn, unwatched};
///
/// let mut values = [0.0; 3];
/// condensed(&from_fn(3, |a, b| a.abs_diff(b) as f64), &mut values, &unwatched)?;
/// assert_eq!(values, [1.0, 2.0, 1.0]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn condensed(space: &dyn Space, values: &mut [f64], progress: Progress) -> Result<()> {
    let len = space.len();
    check_room(values, pair_values(len)?)?;
    let ticker = Ticker::new(values.len() as u64, progress);
    condensed_part(space, 0, values, &ticker)
}

/// Writes the run of [`condensed`] that starts at the offset `first`.
pub(crate) fn condensed_part(
    space: &dyn Space,
    first: usize,
    values: &mut [f64],
    ticker: &Ticker,
) -> Result<()> {
    let len = space.len();
    let starts: Vec<usize> = (0..len).map(|item| row_start(len, item)).collect();
    let locate = |offset| {
        let offset = first + offset;
        let item = starts.partition_point(|start| *start <= offset) - 1;
        (item, item + 1 + offset - starts[item])
    };
    fill(space, values, &locate, ticker)
}

/// Writes the distances from each of `items` to every item of the collection, row after row.
///
/// ```
/// use termdist_analysis::{cross, from_fn, unwatched};
///
/// let mut values = [0.0; 6];
/// cross(&from_fn(3, |a, b| a.abs_diff(b) as f64), 1..3, &mut values, &unwatched)?;
/// assert_eq!(values, [1.0, 0.0, 1.0, 2.0, 1.0, 0.0]);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn cross(
    space: &dyn Space,
    items: Range<usize>,
    values: &mut [f64],
    progress: Progress,
) -> Result<()> {
    crate::search::check_items(space, items.end)?;
    let len = space.len();
    check_room(values, matrix_values(items.len(), len)?)?;
    let ticker = Ticker::new(values.len() as u64, progress);
    fill(space, values, &|offset| (items.start + offset / len, offset % len), &ticker)
}

fn check_room(values: &[f64], needed: usize) -> Result<()> {
    require(values.len() == needed, || {
        format!("there are {needed} distances, not {}", values.len())
    })
}

/// Fills rows that each run to the end of the collection; `locate` gives the pair at an offset.
fn fill(
    space: &dyn Space,
    values: &mut [f64],
    locate: &(dyn Fn(usize) -> (usize, usize) + Sync),
    ticker: &Ticker,
) -> Result<()> {
    let grain = space.grain().max(1);
    let fill_chunk = |(index, chunk): (usize, &mut [f64])| {
        let mut done = 0;
        while done < chunk.len() {
            let (item, start) = locate(index * grain + done);
            let end = chunk.len().min(done + space.len() - start);
            space.fill_row(item, start, f64::INFINITY, &mut chunk[done..end], &|| {
                ticker.keep_going()
            })?;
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
pub(crate) fn row_start(len: usize, item: usize) -> usize {
    item * (2 * len - item - 1) / 2
}

impl Matrix {
    /// The values above the diagonal, row after row: the order of SciPy's `pdist`.
    pub fn condensed(&self) -> &[f64] {
        &self.condensed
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

    fn fingerprint(&self, item: usize) -> Option<u64> {
        Some(self.fingerprints.as_ref()?[item])
    }

    fn grain(&self) -> usize {
        1 << 14
    }
}
