//! Exact matches under a one-to-one renaming, in linear time.
//!
//! Two strings are renamings of each other when their constants agree and every other symbol lies
//! equally far from its previous occurrence (Baker, 1993). Knuth-Morris-Pratt works on those gaps
//! once a gap that reaches out of the current match is read as a first occurrence.

use crate::Symbol;
use crate::sequence::Shape;

/// What survives renaming at one position: a constant's name, or the gap to the symbol's previous
/// occurrence.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gap(i32);

impl Gap {
    const FIRST: Gap = Gap(0);

    /// The gaps of a string, where `constant` gives equal constants of both sides one number.
    pub(super) fn of(string: &Shape, constant: impl Fn(Symbol) -> Option<Symbol>) -> Vec<Gap> {
        let names: Vec<_> = (0..string.alphabet_len() as Symbol).map(constant).collect();
        let mut previous = vec![None; names.len()];
        let gap = |(position, &symbol): (i32, &Symbol)| match names[symbol as usize] {
            Some(name) => Gap(-1 - name as i32),
            None => Gap(position - previous[symbol as usize].replace(position).unwrap_or(position)),
        };
        (0..).zip(&string.symbols).map(gap).collect()
    }

    /// The gap as seen by a match that started `matched` symbols earlier.
    fn within(self, matched: usize) -> Gap {
        if self.0 > matched as i32 { Gap::FIRST } else { self }
    }
}

/// A non-empty stretch of the pattern, prepared for scanning.
pub(super) struct Needle {
    gaps: Vec<Gap>,
    /// For each length matched, the longest shorter match that ends at the same place.
    borders: Vec<usize>,
}

impl Needle {
    pub(super) fn new(gaps: &[Gap]) -> Self {
        let gaps = gaps.iter().enumerate().map(|(at, gap)| gap.within(at)).collect();
        let mut needle = Needle { gaps, borders: vec![0, 0] };
        for at in 1..needle.gaps.len() {
            let border = needle.advance(needle.borders[at], needle.gaps[at]);
            needle.borders.push(border);
        }
        needle
    }

    /// The offsets that introduce a renamable symbol: they alone decide the renaming.
    pub(super) fn first_occurrences(&self) -> impl Iterator<Item = usize> {
        (0..self.gaps.len()).filter(|at| self.gaps[*at] == Gap::FIRST)
    }

    /// Where the needle starts in `text`, overlapping matches included.
    pub(super) fn starts(&self, text: &[Gap]) -> impl Iterator<Item = usize> {
        let length = self.gaps.len();
        let mut matched = 0;
        text.iter().enumerate().filter_map(move |(at, gap)| {
            matched = self.advance(matched, *gap);
            (matched == length).then(|| {
                matched = self.borders[length];
                at + 1 - length
            })
        })
    }

    fn advance(&self, mut matched: usize, next: Gap) -> usize {
        while self.gaps[matched] != next.within(matched) {
            if matched == 0 {
                return 0;
            }
            matched = self.borders[matched];
        }
        matched + 1
    }
}
