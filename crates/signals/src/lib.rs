#![doc = include_str!("../README.md")]

pub mod fibers;
mod statistics;
pub mod streams;

/// Told how much of how much is done. Returning `false` cancels the work.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> bool + Sync);
