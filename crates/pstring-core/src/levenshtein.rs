//! Plain edit distance, through the same kernel.

use crate::Symbol;
use crate::kernel::{Band, Columns, Edits, STRIP, Sweep, one_strip};

/// The edit distance of two strings in which only equal symbols match.
///
/// ```
/// assert_eq!(pstring_core::levenshtein(b"kitten", b"sitting"), 3);
/// assert_eq!(pstring_core::levenshtein(&['ё', 'ж'], &['е', 'ж']), 1);
/// ```
pub fn levenshtein<T: Copy + Eq + Into<Symbol>>(left: &[T], right: &[T]) -> usize {
    plain(left, right, None)
}

/// The same as [`levenshtein`] if that is `cutoff` or less. A low cut-off saves most of the work.
///
/// ```
/// use pstring_core::levenshtein_within;
///
/// assert_eq!(levenshtein_within(b"kitten", b"sitting", 3), Some(3));
/// assert_eq!(levenshtein_within(b"kitten", b"sitting", 2), None);
/// ```
pub fn levenshtein_within<T: Copy + Eq + Into<Symbol>>(
    left: &[T],
    right: &[T],
    cutoff: usize,
) -> Option<usize> {
    if left.len().abs_diff(right.len()) > cutoff {
        return None;
    }
    Some(plain(left, right, Some(cutoff))).filter(|distance| *distance <= cutoff)
}

fn plain<T: Copy + Eq + Into<Symbol>>(left: &[T], right: &[T], cutoff: Option<usize>) -> usize {
    let (short, long) = differing_middles(left, right);
    if short.is_empty() {
        return long.len();
    }
    // A strip costs the same however full it is, so the longer string takes it if it fits.
    let (rows, columns) = if long.len() <= STRIP { (long, short) } else { (short, long) };
    if rows.len() <= STRIP && rows.iter().all(|&symbol| symbol.into() < 256) {
        let mut table = [0u64; 256];
        for (row, &symbol) in rows.iter().enumerate() {
            table[symbol.into() as usize] |= 1 << row;
        }
        let mask = |&symbol: &T| table.get(symbol.into() as usize).copied().unwrap_or(0);
        return one_strip(rows.len(), columns.iter().map(mask));
    }
    let widen = |string: &[T]| string.iter().map(|&symbol| symbol.into()).collect::<Vec<_>>();
    long_strings(&widen(rows), &widen(columns), cutoff)
}

fn long_strings(rows: &[Symbol], columns: &[Symbol], cutoff: Option<usize>) -> usize {
    let columns = Columns::new(columns);
    let mut masks = columns.masks(rows, std::iter::once);
    let mut sweep = Sweep::new(Edits::All);
    match cutoff {
        Some(cutoff) => {
            sweep.run(&mut masks, rows.len() as u64, columns.symbols(), Band::Within(cutoff))
                as usize
        }
        None => sweep.distance(&mut masks, rows.len(), columns.symbols()),
    }
}

/// The two strings without their common prefix and suffix, the shorter first.
fn differing_middles<'a, T: Eq>(left: &'a [T], right: &'a [T]) -> (&'a [T], &'a [T]) {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    let prefix = short.iter().zip(long).take_while(|(a, b)| a == b).count();
    let (short, long) = (&short[prefix..], &long[prefix..]);
    let suffix = short.iter().rev().zip(long.iter().rev()).take_while(|(a, b)| a == b).count();
    (&short[..short.len() - suffix], &long[..long.len() - suffix])
}
