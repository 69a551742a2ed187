//! The definitions, by brute force.

use std::collections::BTreeSet;

use pstring_core::clones::Source;
use pstring_core::code::Token;

/// A file and a token in it.
pub type Place = (usize, usize);
/// Two places and a length.
pub type Match = (Place, Place, usize);

pub struct Naive<'a> {
    pub files: Vec<Vec<Token<'a>>>,
}

/// Whether the constants are equal, and two parameters are equal on one side just if on the other.
fn matches(left: &[Token], right: &[Token]) -> bool {
    let pairs = || left.iter().zip(right);
    pairs().all(|(a, b)| match a.kind.is_constant() || b.kind.is_constant() {
        true => a.text == b.text,
        false => pairs().all(|(c, d)| (a.text == c.text) == (b.text == d.text)),
    })
}

impl<'a> Naive<'a> {
    pub fn new(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        Self { files: sources.into_iter().map(|it| it.tokens(0..it.len()).collect()).collect() }
    }

    pub fn is_match(&self, a: Place, b: Place, length: usize) -> bool {
        let passage = |(file, at): Place| self.files[file].get(at..at + length);
        passage(a).zip(passage(b)).is_some_and(|(a, b)| matches(a, b))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let files = self.files.iter().enumerate();
        files.flat_map(|(file, tokens)| (0..tokens.len()).map(move |at| (file, at)))
    }

    /// The places of the passages that match this one, itself included.
    pub fn copies(&self, place: Place, length: usize) -> Vec<Place> {
        self.places().filter(|other| self.is_match(place, *other, length)).collect()
    }

    /// The matches that can be extended on neither side, cut where they overlap themselves.
    pub fn clones(&self, min_length: usize) -> BTreeSet<Match> {
        let mut clones = BTreeSet::new();
        for a in self.places() {
            for b in self.copies(a, min_length).into_iter().filter(|b| a < *b) {
                let length =
                    (min_length..).find(|length| !self.is_match(a, b, length + 1)).unwrap();
                if a.1.min(b.1) > 0 && self.is_match((a.0, a.1 - 1), (b.0, b.1 - 1), length + 1) {
                    continue;
                }
                let step = if a.0 == b.0 { b.1 - a.1 } else { length };
                let piece = |at: usize| ((a.0, a.1 + at), (b.0, b.1 + at), step.min(length - at));
                let pieces = (0..length).step_by(step).map(piece);
                clones.extend(pieces.filter(|piece| piece.2 >= min_length));
            }
        }
        clones
    }

    /// The tokens of `file` in a window of which `other` has more copies than came before it.
    pub fn shared(&self, file: usize, other: usize, length: usize) -> usize {
        let is_shared = |at: &usize| {
            let copies = self.copies((file, *at), length);
            let earlier = copies.iter().filter(|copy| copy.0 == file && copy.1 < *at).count();
            copies.iter().filter(|copy| copy.0 == other).count() > earlier
        };
        let windows = (0..self.files[file].len()).filter(is_shared);
        windows.flat_map(|at| at..at + length).collect::<BTreeSet<_>>().len()
    }
}
