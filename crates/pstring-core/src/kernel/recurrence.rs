//! One column of one strip. Neighbouring cells differ by at most 1, so bits hold the differences.

use super::STRIP;
use super::word::Bits;

/// The edits that cost 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edits {
    All,
    GapsOnly,
}

/// Myers' vertical deltas: the rows whose cell is one more (VP), and one less (VN), than the cell
/// above.
#[derive(Clone, Copy)]
pub(super) struct Column<B> {
    pub vp: B,
    pub vn: B,
}

/// Myers' horizontal delta on a strip's edge: a cell less its left neighbour is `1 - not_hp - hn`.
///
/// HP is stored negated. That makes the table's top row all zeros, and takes two negations out of
/// the loop's longest chain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Carry<B> {
    pub not_hp: B,
    pub hn: B,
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
        let Self { vp, vn } = *self;
        let eq = matched | carry.hn;
        let seeds = eq & vp;
        // The addition runs each free step down the rising rows below it.
        let sum = seeds.plus(vp);
        let not_hp = (sum | (vp | eq)) & !vn;
        let hn = (vp & !sum) | seeds;
        let not_hp_above = not_hp.plus(not_hp) | carry.not_hp;
        let hn_above = hn.plus(hn) | carry.hn;
        *carry = Carry { not_hp: not_hp.top_bit(), hn: hn.top_bit() };
        let xv = matched | vn;
        *self = Self { vp: hn_above | (not_hp_above & !xv), vn: xv & !not_hp_above };
        matched | !(vn | eq | hn | (sum & !vp))
    }

    #[inline(always)]
    fn gap_step(&mut self, matched: B, carry: &mut Carry<B>) -> B {
        let vp = self.vp;
        let seeds = vp & matched;
        let sum = vp.plus(carry.hn).plus(seeds);
        let overflow = (seeds | (vp & !sum)).top_bit();
        *carry = Carry { not_hp: overflow, hn: overflow };
        let vp = sum | (vp & !matched);
        *self = Self { vp, vn: !vp };
        matched
    }
}

/// The last cell of a column less its first, over the first `rows` rows, in wrapping arithmetic.
#[inline(always)]
pub(super) fn climb(vp: u64, vn: u64, rows: u64) -> u64 {
    let used = if rows >= STRIP as u64 { !0 } else { (1 << rows) - 1 };
    u64::from((vp & used).count_ones()).wrapping_sub((vn & used).count_ones().into())
}

/// The edit distance of a table of up to 64 `rows`, from each column's matches.
#[inline]
pub(crate) fn one_strip(rows: usize, columns: impl ExactSizeIterator<Item = u64>) -> usize {
    let width = columns.len() as u64;
    let mut column = Column { vp: !0, vn: 0 };
    for matched in columns {
        column.edit_step(matched, &mut Carry::default());
    }
    width.wrapping_add(climb(column.vp, column.vn, rows as u64)) as usize
}
