//! Where the kernel gets its match masks.

use std::borrow::Cow;

use super::STRIP;
use crate::Symbol;
use crate::alphabet::distinct;

/// The matches of a strip of rows.
pub(crate) trait Masks<W> {
    /// For each right symbol, the rows of this strip that it matches.
    fn strip(&mut self, index: usize) -> &[W];

    /// Asked between wide strips. If not, the sweep gives up with a cost that is too high.
    fn is_wanted(&self) -> bool {
        true
    }
}

/// Each symbol of a strip with its rows, which is what any schema's masks are put together from.
/// A symbol's rows may be split over several entries.
pub(crate) fn rows_by_symbol(strip: &[Symbol]) -> Vec<(Symbol, u64)> {
    let mut found: Vec<(Symbol, u64)> = Vec::with_capacity(strip.len());
    // Remembers where each symbol was put, unless another with the same low bits came since.
    let mut places = [0u8; 256];
    for (row, &symbol) in strip.iter().enumerate() {
        let place = &mut places[symbol as usize % 256];
        match found.get_mut(usize::from(*place)) {
            Some((known, rows)) if *known == symbol => *rows |= 1 << row,
            _ => {
                *place = found.len() as u8;
                found.push((symbol, 1 << row));
            }
        }
    }
    found
}

/// A right string whose symbols are small enough to index a table.
pub(crate) struct Columns<'a> {
    symbols: Cow<'a, [Symbol]>,
    /// The original symbols by their new numbers, if they had to be renumbered.
    originals: Option<Vec<Symbol>>,
    table_len: usize,
}

impl<'a> Columns<'a> {
    pub fn new(right: &'a [Symbol]) -> Self {
        let largest = right.iter().copied().max().unwrap_or(0) as usize;
        if largest < 256 + 8 * right.len().min(1024) {
            return Self { symbols: right.into(), originals: None, table_len: largest + 1 };
        }
        let originals = distinct(right.iter().copied());
        let rank = |symbol| originals.partition_point(|other| other < symbol) as Symbol;
        let symbols = right.iter().map(rank).collect();
        Self { symbols, table_len: originals.len(), originals: Some(originals) }
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The masks of `left`, whose symbols match their `partners`.
    pub fn masks<P: Iterator<Item = Symbol>>(
        &self,
        left: &[Symbol],
        partners: impl Fn(Symbol) -> P,
    ) -> impl Masks<u64> {
        let slot = |partner: Symbol| match &self.originals {
            Some(originals) => originals.binary_search(&partner).ok(),
            None => Some(partner as usize).filter(|slot| *slot < self.table_len),
        };
        let slots = move |symbol| partners(symbol).filter_map(slot);
        PartnerMasks { left, slots, table: vec![0; self.table_len] }
    }
}

struct PartnerMasks<'a, F> {
    left: &'a [Symbol],
    slots: F,
    table: Vec<u64>,
}

impl<F: Fn(Symbol) -> I, I: Iterator<Item = usize>> Masks<u64> for PartnerMasks<'_, F> {
    fn strip(&mut self, index: usize) -> &[u64] {
        self.table.fill(0);
        for (row, &symbol) in self.left[index * STRIP..].iter().take(STRIP).enumerate() {
            (self.slots)(symbol).for_each(|slot| self.table[slot] |= 1 << row);
        }
        &self.table
    }
}
