//! Whole tables, for a different left string in each lane.
//!
//! Each column waits for the one before it, so two vectors go through the processor side by side:
//! two strips of long strings, or twice the lanes of short ones. Very short strings also get more
//! and narrower lanes.

use fearless_simd::{dispatch, prelude::*, u8x64, u16x32, u32x16, u64x8};

use super::recurrence::{Carry, Column, Edits};
use super::sweep::descend;
use super::word::Bits;
use super::{LANES, Lanes, STRIP, Sweep, Word};
use crate::Symbol;

/// Two vectors of masks.
pub(crate) type Twin = [Lanes; 2];
/// Room for the cost in every lane, of any layout.
pub(crate) type Costs = [u32; 2 * size_of::<Lanes>()];

/// Gives the masks of every right symbol, for one pair of strips after another.
pub(crate) trait TwinMasks {
    fn twins(&mut self, index: usize) -> &[Twin];
}

/// How left strings lie in a [`Twin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layout {
    /// In lanes of this many bits, through both vectors.
    Short(usize),
    /// In words, with the first vector for one strip and the second for the next.
    Long,
}

impl Layout {
    pub fn holding(rows: usize) -> Self {
        if rows <= STRIP { Self::Short(rows.next_power_of_two().max(8)) } else { Self::Long }
    }

    pub fn lanes(self) -> usize {
        match self {
            Self::Short(bits) => 2 * LANES * STRIP / bits,
            Self::Long => LANES,
        }
    }

    /// The word of a twin that holds a lane's `strip`, and the lane's lowest bit in it.
    pub fn place(self, lane: usize, strip: usize) -> (usize, usize) {
        let Self::Short(bits) = self else { return (strip % 2 * LANES + lane, 0) };
        let (word, bit) = (lane * bits / STRIP, lane * bits % STRIP);
        (word, if cfg!(target_endian = "big") { STRIP - bits - bit } else { bit })
    }
}

impl Sweep<Lanes> {
    /// The cost in each lane. For short strings `heights` has a bit for each row; for long ones
    /// its first vector has the lengths.
    pub fn run_unbanded(
        &mut self,
        layout: Layout,
        masks: &mut impl TwinMasks,
        heights: &Twin,
        right: &[Symbol],
        costs: &mut Costs,
    ) {
        let job = Job { heights, right };
        let carries = &mut self.carries;
        // Naming the recurrence in each arm keeps the choice out of the loops.
        dispatch!(self.level, simd => match self.edits {
            Edits::All => job.run(simd, Edits::All, layout, masks, carries, costs),
            Edits::GapsOnly => job.run(simd, Edits::GapsOnly, layout, masks, carries, costs),
        });
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    heights: &'a Twin,
    right: &'a [Symbol],
}

impl Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        edits: Edits,
        layout: Layout,
        masks: &mut impl TwinMasks,
        carries: &mut Vec<Carry<Lanes>>,
        costs: &mut Costs,
    ) {
        match layout {
            Layout::Short(8) => self.short::<S, u8x64<S>>(simd, edits, masks.twins(0), costs),
            Layout::Short(16) => self.short::<S, u16x32<S>>(simd, edits, masks.twins(0), costs),
            Layout::Short(32) => self.short::<S, u32x16<S>>(simd, edits, masks.twins(0), costs),
            Layout::Short(_) => self.short::<S, u64x8<S>>(simd, edits, masks.twins(0), costs),
            Layout::Long => self.long(simd, edits, masks, carries, costs),
        }
    }

    #[inline(always)]
    fn short<S: Simd, V>(self, simd: S, edits: Edits, table: &[Twin], costs: &mut Costs)
    where
        V: Bits + SimdInt<S, Element: Into<u64>, ByteVector = u8x64<S>>,
    {
        let zero: V = Lanes::default().load(simd).bitcast();
        let mut columns = [Column { vp: !zero, vn: zero }; 2];
        for &symbol in self.right {
            for (column, matched) in columns.iter_mut().zip(&table[symbol as usize]) {
                let top = &mut Carry { not_hp: zero, hn: zero };
                column.step(edits, matched.load(simd).bitcast(), top);
            }
        }
        for ((column, rows), costs) in
            columns.iter().zip(self.heights).zip(costs.chunks_mut(V::LEN))
        {
            let rows: V = rows.load(simd).bitcast();
            let (up, down) = ((column.vp & rows).count_ones(), (column.vn & rows).count_ones());
            for ((cost, up), down) in costs.iter_mut().zip(up.as_slice()).zip(down.as_slice()) {
                *cost = self.right.len() as u32 + (*up).into() as u32 - (*down).into() as u32;
            }
        }
    }

    #[inline(always)]
    fn long<S: Simd>(
        self,
        simd: S,
        edits: Edits,
        masks: &mut impl TwinMasks,
        carries: &mut Vec<Carry<Lanes>>,
        costs: &mut Costs,
    ) {
        carries.clear();
        carries.resize(self.right.len(), Carry::default());
        let zero = Lanes::default().load(simd);
        let (mut cells, mut below) = (Lanes::splat(self.right.len() as u64), self.heights[0]);
        for index in 0..(below.greatest() as usize).div_ceil(2 * STRIP) {
            let table = masks.twins(index);
            let mut columns = [Column { vp: !zero, vn: zero }; 2];
            for (&symbol, edge) in self.right.iter().zip(carries.iter_mut()) {
                let mut carry = Carry { not_hp: edge.not_hp.load(simd), hn: edge.hn.load(simd) };
                for (column, matched) in columns.iter_mut().zip(&table[symbol as usize]) {
                    column.step(edits, matched.load(simd), &mut carry);
                }
                edge.hn = Lanes::store::<S>(carry.hn);
                // With gaps alone the recurrence never reads the other half.
                if edits == Edits::All {
                    edge.not_hp = Lanes::store::<S>(carry.not_hp);
                }
            }
            for column in columns {
                cells = descend::<Lanes, S>(cells, column, below);
                below = below.zip(Lanes::splat(STRIP as u64), u64::saturating_sub);
            }
        }
        costs.iter_mut().zip(cells.0).for_each(|(cost, cell)| *cost = cell as u32);
    }
}
