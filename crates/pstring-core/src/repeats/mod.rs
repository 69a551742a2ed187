//! Lines two strings up without a schema, by where their symbols repeat.
//!
//! Renaming keeps the gaps from a symbol to its other occurrences (Baker, 1993), and edits only
//! blur them. So a [`Profile`] of one string's gaps, like the position-specific scoring matrix of a
//! protein, is aligned locally (Smith-Waterman) with the [`Repeats`] of the other.

mod path;
mod profile;
#[cfg(test)]
mod tests;

pub use profile::Profile;

use crate::Sequence;
use crate::sequence::Shape;

/// How many other occurrences are looked at, before a position and after it.
const DEPTH: usize = 4;
/// Longer gaps drift too far to say anything.
const LONGEST_GAP: u32 = 1000;

/// A gap's rough length, doubled, and plus 1 if it looks ahead. 0 stands for no gap.
type Class = u8;
/// The gaps of one position.
type Gaps = [Class; 2 * DEPTH];

/// Edits change a gap by about its square root, so classes on that scale are all equally sure.
fn class_of(gap: u32) -> Class {
    2 * (4.0 * (gap as f32).sqrt() + 0.5) as Class
}

/// For each position of a string, the gaps to the nearest other occurrences of its symbol.
/// A [`Profile`] tells how alike two strings are in that.
#[derive(Clone, Debug)]
pub struct Repeats(Vec<Gaps>);

impl Repeats {
    /// The repeats of a string, in 8 bytes a symbol.
    pub fn new<T>(string: &Sequence<T>) -> Self {
        Self::of(&string.shape)
    }

    pub(crate) fn of(shape: &Shape) -> Self {
        const NEVER: u32 = u32::MAX / 2;
        let mut gaps = vec![Gaps::default(); shape.len()];
        let mut latest = vec![[NEVER; DEPTH]; shape.alphabet_len()];
        for (at, &symbol) in (0u32..).zip(&shape.symbols) {
            let before = latest[symbol as usize];
            for (nth, earlier) in before.into_iter().enumerate() {
                let gap = at.wrapping_sub(earlier);
                if gap <= LONGEST_GAP {
                    let class = class_of(gap);
                    gaps[at as usize][nth] = class;
                    gaps[earlier as usize][DEPTH + nth] = class + 1;
                }
            }
            latest[symbol as usize] =
                std::array::from_fn(|nth| nth.checked_sub(1).map_or(at, |it| before[it]));
        }
        Self(gaps)
    }
}
