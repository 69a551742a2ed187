//! Memory for very many distances.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::{Error, Result};

/// The most distances that one matrix may hold: 32 GiB, or every pair of 92,682 items.
pub const MAX_MATRIX_VALUES: u64 = 1 << 32;

/// The number of distances in `rows` by `columns`, if one matrix may hold that many.
pub fn matrix_values(rows: usize, columns: usize) -> Result<usize> {
    let values = rows as u128 * columns as u128;
    let fits = values <= u128::from(MAX_MATRIX_VALUES).min(isize::MAX as u128 / 8);
    if fits { Ok(values as usize) } else { Err(Error::TooLarge { values }) }
}

/// The number of pairs of `len` items, if one matrix may hold that many.
pub fn pair_values(len: usize) -> Result<usize> {
    // Of `len` and `len - 1`, one is even and the other odd.
    matrix_values(len / 2, len.saturating_sub(1) | 1)
}

/// Floats in a mapping of their own. That can ask for huge pages, without which touching the
/// memory takes a good part of the time of filling it.
#[derive(Debug)]
pub struct Buffer<T = f64>(MmapMut, PhantomData<T>);

impl<T> Buffer<T> {
    /// Memory for [`cross`](crate::cross) or [`condensed`](crate::condensed) to fill.
    pub fn zeros(len: usize) -> Result<Self> {
        let map = MmapMut::map_anon(len.saturating_mul(size_of::<T>()));
        let map = map.map_err(|_| Error::TooLarge { values: len as u128 })?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map, PhantomData))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
