//! Jaccard distance under a schema (section IV-A of the paper).

use smallvec::{SmallVec, smallvec};

use crate::{Matches, Symbol};

/// The parts of the Jaccard distance: the intersection is `pairs`, the union `pairs + alone`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// Matching pairs with one token in each set.
    pub pairs: usize,
    /// Tokens of either set that match nothing in the other.
    pub alone: usize,
}

impl Overlap {
    /// One minus the intersection over the union, and 0 for two empty sets.
    pub fn distance(self) -> f64 {
        self.alone as f64 / (self.pairs + self.alone).max(1) as f64
    }
}

/// How two sets overlap under `matches`. Each must be in ascending order, without repeats.
///
/// ```
/// use pstring_core::{Matches, overlap};
///
/// let block = Matches::from_pairs([(0, 5), (0, 6), (1, 5), (1, 6)]);
/// let found = overlap(&[0, 1, 2], &[5, 6], &block);
/// assert_eq!((found.pairs, found.alone), (4, 1));
/// assert_eq!(found.distance(), 0.2);
/// ```
pub fn overlap(left: &[Symbol], right: &[Symbol], matches: &Matches) -> Overlap {
    let mut reached: SmallVec<[bool; 128]> = smallvec![false; right.len()];
    let mut found = Overlap::default();
    for &token in left {
        let before = found.pairs;
        for partner in matches.partners(token) {
            if let Ok(index) = right.binary_search(partner) {
                reached[index] = true;
                found.pairs += 1;
            }
        }
        found.alone += usize::from(found.pairs == before);
    }
    found.alone += reached.iter().filter(|reached| !**reached).count();
    found
}
