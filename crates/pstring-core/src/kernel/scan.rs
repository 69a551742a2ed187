//! The edit distance from a pattern to the best substring that ends at each place of a text: Myers'
//! algorithm, column by column, with Ukkonen's cut-off on the strips.

use fearless_simd::{Level, dispatch};

use super::STRIP;
use super::recurrence::{Carry, Column, Edits};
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
struct Strip {
    column: Column<u64>,
    /// The cell in its last row.
    bottom: usize,
}

impl Strip {
    /// Moves one column right. `carry` comes in for the top edge and leaves for the bottom one.
    #[inline(always)]
    fn step(&mut self, matched: u64, carry: &mut Carry<u64>) {
        self.column.step(Edits::All, matched, carry);
        self.bottom = self.bottom + 1 - (carry.not_hp + carry.hn) as usize;
    }
}

/// An occurrence may start anywhere, so the top row is all zeros.
const TOP_ROW: Carry<u64> = Carry { not_hp: 1, hn: 0 };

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
        dispatch!(Level::new(), _simd => self.scan(text, max_errors))
    }

    #[inline(always)]
    fn scan(&self, text: &[Symbol], max_errors: usize) -> Vec<(usize, usize)> {
        let count = self.masks.len() / self.symbols;
        let below =
            |above: usize| Strip { column: Column { vp: !0, vn: 0 }, bottom: above + STRIP };
        // The first strip stays in registers, since most columns need no other.
        let column = Column { vp: !0 << self.padding, vn: 0 };
        let mut first = Strip { column, bottom: STRIP - self.padding };
        let (mut rest, mut ends) = (Vec::<Strip>::new(), Vec::new());
        let mut bottom = first.bottom;
        for (at, &symbol) in text.iter().enumerate() {
            while bottom <= max_errors && rest.len() + 1 < count {
                rest.push(below(bottom));
                bottom += STRIP;
            }
            let mut carry = TOP_ROW;
            first.step(self.masks[symbol as usize], &mut carry);
            bottom = first.bottom;
            if rest.is_empty() && bottom > max_errors {
                continue;
            }
            let mut needed = 0;
            for (index, strip) in rest.iter_mut().enumerate() {
                strip.step(self.masks[(index + 1) * self.symbols + symbol as usize], &mut carry);
                // No cell of a strip is lower than the one above it less all its falls.
                if bottom <= max_errors + strip.column.vn.count_ones() as usize {
                    needed = index + 1;
                }
                bottom = strip.bottom;
            }
            rest.truncate(needed);
            bottom = rest.last().map_or(first.bottom, |strip| strip.bottom);
            if rest.len() + 1 == count && bottom <= max_errors {
                ends.push((at + 1, bottom));
            }
        }
        ends
    }
}
