//! Bit-parallel edit and LCS distance (Myers 1999; Hyyrö 2004), for one relation or for eight.
//!
//! The table has a row for each left symbol and a column for each right one. It is swept in strips
//! of 64 rows, so a strip's state stays in registers and only its match masks need to exist. A
//! schema changes nothing but those masks, which is why each vector lane can carry its own.

mod band;
mod masks;
mod recurrence;
mod scan;
mod single;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod trace;
mod unbanded;
mod word;

pub(crate) use band::{Band, Corridor};
pub(crate) use masks::{Columns, Masks, rows_by_symbol};
pub(crate) use recurrence::{Edits, one_strip};
pub(crate) use scan::Scanner;
pub(crate) use sweep::Sweep;
pub(crate) use unbanded::{Layout, Twin, TwinMasks};
pub(crate) use word::{LANES, Lanes, Word};

/// The rows of a strip: one for each bit of a word.
pub(crate) const STRIP: usize = 64;
