//! The pattern cut into pieces, one of which every occurrence has without an error.
//!
//! A run of `n` pieces with fewer than `n` errors has a half of which the same is true (Navarro and
//! Baeza-Yates, 1999). So a seed is checked against runs that double, and most fail the first.

use std::ops::Range;

use super::renamed::{Gap, Needle};

pub(super) struct Piece {
    pub span: Range<usize>,
    /// Finds the piece in linear time, where the rules are one-to-one.
    pub needle: Option<Needle>,
    /// The offsets in the pattern whose partners decide whether the piece matches.
    pub deciding: Vec<usize>,
    /// The runs that hold the piece, from the shortest to the whole pattern.
    pub runs: Vec<Run>,
}

#[derive(Clone)]
pub(super) struct Run {
    pub span: Range<usize>,
    pub max_errors: usize,
}

/// The pieces of a pattern that is longer than `max_errors`.
pub(super) fn cut(length: usize, max_errors: usize, gaps: Option<&[Gap]>) -> Vec<Piece> {
    let count = max_errors + 1;
    let span = |pieces: &Range<usize>| pieces.start * length / count..pieces.end * length / count;
    let piece = |index: usize| {
        let (mut pieces, mut runs) = (0..count, Vec::new());
        while pieces.len() > 1 {
            runs.insert(0, Run { span: span(&pieces), max_errors: pieces.len() - 1 });
            let middle = pieces.start.midpoint(pieces.end);
            pieces = if index < middle { pieces.start..middle } else { middle..pieces.end };
        }
        let span = span(&pieces);
        let needle = gaps.map(|gaps| Needle::new(&gaps[span.clone()]));
        let deciding = match &needle {
            Some(needle) => needle.first_occurrences().map(|at| span.start + at).collect(),
            None => span.clone().collect(),
        };
        Piece { span, needle, deciding, runs }
    };
    (0..count).map(piece).collect()
}
