//! One column of one strip. Neighbouring cells differ by at most 1, so bits hold the differences.

use super::STRIP;
use super::word::Bits;

/// The edits that cost 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edits {
    All,
    GapsOnly,
}

/// The rows whose cell is one more, and one less, than the cell above.
#[derive(Clone, Copy)]
pub(super) struct Column<B> {
    pub rises: B,
    pub falls: B,
}

/// How a cell on a strip's edge differs from its left neighbour: `1 - holds - falls`.
///
/// The table's top row rises all along, so it is all zeros. Storing "does not rise" also takes two
/// negations out of the loop's longest chain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Carry<B> {
    pub holds: B,
    pub falls: B,
}

impl<B: Bits> Column<B> {
    /// Moves one column right. `carry` comes in for the top edge and leaves for the bottom one.
    /// Returns the rows whose cell is best reached along the diagonal.
    #[inline(always)]
    pub fn step(&mut self, edits: Edits, matched: B, carry: &mut Carry<B>) -> B {
        match edits {
            Edits::All => self.edit_step(matched, carry),
            Edits::GapsOnly => self.gap_step(matched, carry),
        }
    }

    #[inline(always)]
    fn edit_step(&mut self, matched: B, carry: &mut Carry<B>) -> B {
        let Self { rises, falls } = *self;
        let free = matched | carry.falls;
        let seeds = free & rises;
        // The addition runs each free step down the rising rows below it.
        let sum = seeds.plus(rises);
        let across_holds = (sum | (rises | free)) & !falls;
        let across_falls = (rises & !sum) | seeds;
        let holds_above = across_holds.plus(across_holds) | carry.holds;
        let falls_above = across_falls.plus(across_falls) | carry.falls;
        *carry = Carry { holds: across_holds.top_bit(), falls: across_falls.top_bit() };
        let level = matched | falls;
        *self = Self { rises: falls_above | (holds_above & !level), falls: level & !holds_above };
        matched | !(falls | free | across_falls | (sum & !rises))
    }

    #[inline(always)]
    fn gap_step(&mut self, matched: B, carry: &mut Carry<B>) -> B {
        let rises = self.rises;
        let seeds = rises & matched;
        let sum = rises.plus(carry.falls).plus(seeds);
        let overflow = (seeds | (rises & !sum)).top_bit();
        *carry = Carry { holds: overflow, falls: overflow };
        let rises = sum | (rises & !matched);
        *self = Self { rises, falls: !rises };
        matched
    }
}

/// The last cell of a column less its first, over the first `rows` rows, in wrapping arithmetic.
#[inline(always)]
pub(super) fn climb(rises: u64, falls: u64, rows: u64) -> u64 {
    let used = if rows >= STRIP as u64 { !0 } else { (1 << rows) - 1 };
    u64::from((rises & used).count_ones()).wrapping_sub((falls & used).count_ones().into())
}

/// The edit distance of a table of up to 64 `rows`, from each column's matches.
#[inline]
pub(crate) fn one_strip(rows: usize, columns: impl ExactSizeIterator<Item = u64>) -> usize {
    let width = columns.len() as u64;
    let mut column = Column { rises: !0, falls: 0 };
    for matched in columns {
        column.edit_step(matched, &mut Carry::default());
    }
    width.wrapping_add(climb(column.rises, column.falls, rows as u64)) as usize
}
