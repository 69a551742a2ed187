//! One 64-bit word or eight, behind the same operations.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{prelude::*, u8x64, u16x32, u32x16, u64x8};

/// The same on every processor, so that no result depends on the width of its vectors.
pub(crate) const LANES: usize = 8;

/// A word for each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [u64; LANES]);

/// Words in registers.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn plus(self, other: Self) -> Self;
    fn top_bit(self) -> Self;
}

impl Bits for u64 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn top_bit(self) -> Self {
        self >> 63
    }
}

macro_rules! impl_bits {
    ($($vector:ident: $top:literal),*) => {$(
        impl<S: Simd> Bits for $vector<S> {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn top_bit(self) -> Self {
                self >> $top
            }
        }
    )*};
}

impl_bits!(u8x64: 7, u16x32: 15, u32x16: 31, u64x8: 63);

/// Words in memory.
pub(crate) trait Word: Copy + Default + PartialEq {
    type Register<S: Simd>: Bits;

    fn load<S: Simd>(&self, simd: S) -> Self::Register<S>;
    fn store<S: Simd>(register: Self::Register<S>) -> Self;
    fn from_fn(lane: impl FnMut(usize) -> u64) -> Self;
    fn lanes(&self) -> &[u64];
    fn lanes_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self::from_fn(|_| value)
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_fn(|lane| combine(self.lanes()[lane], other.lanes()[lane]))
    }

    #[inline(always)]
    fn least(&self) -> u64 {
        self.lanes().iter().copied().fold(u64::MAX, Ord::min)
    }

    #[inline(always)]
    fn greatest(&self) -> u64 {
        self.lanes().iter().copied().fold(0, Ord::max)
    }
}

impl Word for u64 {
    type Register<S: Simd> = u64;

    #[inline(always)]
    fn load<S: Simd>(&self, _: S) -> u64 {
        *self
    }

    #[inline(always)]
    fn store<S: Simd>(register: u64) -> Self {
        register
    }

    #[inline(always)]
    fn from_fn(mut lane: impl FnMut(usize) -> u64) -> Self {
        lane(0)
    }

    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

impl Word for Lanes {
    type Register<S: Simd> = u64x8<S>;

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn store<S: Simd>(register: u64x8<S>) -> Self {
        Self(register.to_array())
    }

    #[inline(always)]
    fn from_fn(mut lane: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; LANES];
        for (index, word) in words.iter_mut().enumerate() {
            *word = lane(index);
        }
        Self(words)
    }

    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
