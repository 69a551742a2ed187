//! The edit distance from a pattern to the best substring that ends at each place of a text: Myers'
//! algorithm, column by column, with Ukkonen's cut-off on the strips. Each lane takes one part of
//! the text.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::recurrence::{Carry, Column, Edits};
use super::{LANES, STRIP};
use crate::{Matches, Symbol};

/// The most masks that a pattern's table may hold: 128 MB.
const MOST_MASKS: usize = 1 << 24;

pub(crate) struct Scanner {
    /// For each strip, the masks of every symbol of the text.
    masks: Vec<u64>,
    symbols: usize,
    /// The first strip starts with this many rows that match anything, so that the last is full.
    padding: usize,
}

#[derive(Clone, Copy)]
struct Strip<S: Simd> {
    column: Column<u64x8<S>>,
    /// The cell in its last row.
    bottom: u64x8<S>,
}

impl<S: Simd> Strip<S> {
    /// A strip whose cells rise from the one `above` it, past its first `padding` rows.
    #[inline(always)]
    fn below(above: u64x8<S>, padding: usize) -> Self {
        let [vp, vn] = [!0 << padding, 0].map(|bits: u64| u64x8::splat(above.simd, bits));
        Strip { column: Column { vp, vn }, bottom: above + (STRIP - padding) as u64 }
    }

    /// Moves one column right. `carry` comes in for the top edge and leaves for the bottom one.
    #[inline(always)]
    fn step(&mut self, matched: u64x8<S>, carry: &mut Carry<u64x8<S>>) {
        self.column.step(Edits::All, matched, carry);
        self.bottom = self.bottom + 1 - (carry.not_hp + carry.hn);
    }
}

impl Scanner {
    /// For a text whose symbols are below `symbols`, unless the table would be too large.
    pub fn new(pattern: &[Symbol], matches: &Matches, symbols: usize) -> Option<Self> {
        let (strips, symbols) = (pattern.len().div_ceil(STRIP), symbols.max(1));
        let padding = strips * STRIP - pattern.len();
        let mut masks = vec![0; strips.checked_mul(symbols).filter(|it| *it <= MOST_MASKS)?];
        masks[..symbols].fill((1 << padding) - 1);
        for (row, &symbol) in (padding..).zip(pattern) {
            for &partner in matches.partners(symbol) {
                masks[row / STRIP * symbols + partner as usize] |= 1 << (row % STRIP);
            }
        }
        Some(Self { masks, symbols, padding })
    }

    /// Each position after a substring that is within `max_errors`, with the least distance there.
    pub fn ends(&self, text: &[Symbol], max_errors: usize) -> Vec<(usize, usize)> {
        let mut ends = dispatch!(Level::new(), simd => self.scan(simd, text, max_errors));
        ends.sort_unstable();
        ends
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, text: &[Symbol], max_errors: usize) -> Vec<(usize, usize)> {
        let count = self.masks.len() / self.symbols;
        // The parts overlap by the longest occurrence, so that each lies whole in one of them.
        let overlap = count * STRIP - self.padding + max_errors;
        let length = (text.len() + (LANES - 1) * overlap).div_ceil(LANES).min(text.len());
        let starts: [usize; LANES] = std::array::from_fn(|lane| {
            (lane * length.saturating_sub(overlap)).min(text.len() - length)
        });
        let parts = starts.map(|start| &text[start..][..length]);

        let [zero, one, most] = [0, 1, max_errors as u64].map(|it| u64x8::splat(simd, it));
        let (mut strips, mut ends) = (vec![Strip::below(zero, self.padding)], Vec::new());
        let mut bottom = strips[0].bottom;
        for at in 0..length {
            while strips.len() < count && bottom.simd_le(most).any_true() {
                strips.push(Strip::below(bottom, 0));
                bottom += STRIP as u64;
            }
            // An occurrence may start anywhere, so the top row is all zeros.
            let (mut carry, mut above, mut needed) = (Carry { not_hp: one, hn: zero }, zero, 0);
            for (index, strip) in strips.iter_mut().enumerate() {
                let masks = &self.masks[index * self.symbols..][..self.symbols];
                strip
                    .step(u64x8::from_fn(simd, |lane| masks[parts[lane][at] as usize]), &mut carry);
                // No cell of a strip is lower than the one above it less all its falls.
                if index == 0 || above.simd_le(most + strip.column.vn.count_ones()).any_true() {
                    (needed, bottom) = (index + 1, strip.bottom);
                }
                above = strip.bottom;
            }
            strips.truncate(needed);
            if needed == count && bottom.simd_le(most).any_true() {
                for (lane, distance) in bottom.to_array().into_iter().enumerate() {
                    let end = starts[lane] + at + 1;
                    let is_own = lane == 0 || end > starts[lane - 1] + length;
                    ends.extend(
                        Some((end, distance as usize)).filter(|it| is_own && it.1 <= max_errors),
                    );
                }
            }
        }
        ends
    }
}
