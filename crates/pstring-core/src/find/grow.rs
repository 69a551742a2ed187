//! Grows a seed into every occurrence that holds it, by branch and bound over schemas.
//!
//! Aligning as if every pair that may still match did match gives a lower bound for each end. If
//! one schema can hold all the pairs of that alignment, the bound is the answer. If not, one pair
//! in dispute is decided, first for and then against.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Haystack;
use super::draft::{Draft, Snapshot};
use super::pieces::Piece;
use super::waves::{Arrival, Waves};
use crate::Symbol;
use crate::limits::{LEFT, RIGHT};

/// The best occurrence known for one end.
#[derive(Clone, Debug)]
pub(super) struct Hit {
    pub start: usize,
    pub distance: usize,
    pub schema: Snapshot,
}

/// By the position after the last symbol.
pub(super) type Hits = BTreeMap<usize, Hit>;

/// A piece of the pattern, and where it starts in the text.
#[derive(Clone, Copy)]
pub(super) struct Seed<'a> {
    pub piece: &'a Piece,
    pub at: usize,
}

impl Seed<'_> {
    /// The positions in the pattern and in the text at some offsets outwards from the seed.
    #[inline]
    fn beside(self, side: usize, in_pattern: usize, in_text: usize) -> (usize, usize) {
        let span = &self.piece.span;
        match side {
            LEFT => (span.start - 1 - in_pattern, self.at - 1 - in_text),
            _ => (span.end + in_pattern, self.at + span.len() + in_text),
        }
    }
}

type Pair = (Symbol, Symbol);

pub(super) struct Grower<'a> {
    pattern: &'a [Symbol],
    text: &'a [Symbol],
    draft: Draft<'a>,
    /// The alignments to the left and to the right of the seed.
    waves: [Waves; 2],
    /// Roughly, the pairs of symbols looked at.
    pub work: u64,
}

impl<'a> Grower<'a> {
    pub fn new(haystack: &'a Haystack) -> Self {
        let &Haystack { pattern, text, metric, .. } = haystack;
        let draft = Draft::new(&haystack.limits, &haystack.held);
        Self { pattern, text, draft, waves: [Waves::new(metric), Waves::new(metric)], work: 0 }
    }

    /// Improves `hits` with the seed's occurrences. False if the work passed `budget` first.
    pub fn grow(&mut self, seed: Seed, hits: &mut Hits, budget: u64) -> bool {
        self.draft.undo(0);
        let fits = seed.piece.deciding.iter().all(|&at| {
            self.work += 1;
            self.draft.join(self.pattern[at], self.text[seed.at + at - seed.piece.span.start])
        });
        let mut untried = Vec::new();
        while fits && self.work <= budget {
            if let Some((a, b)) = self.next_dispute(seed, hits) {
                untried.push((self.draft.mark(), a, b));
                self.draft.join(a, b);
            } else if let Some((mark, a, b)) = untried.pop() {
                self.draft.undo(mark);
                self.draft.keep_apart(a, b);
            } else {
                return true;
            }
        }
        !fits
    }

    /// Records the occurrences that the draft settles, and returns a pair to decide if some end
    /// could do better still.
    fn next_dispute(&mut self, seed: Seed, hits: &mut Hits) -> Option<Pair> {
        let left = self.bound(seed)?;
        let unshifted = seed.at as isize - seed.piece.span.start as isize;
        let start = (unshifted - left.shift) as usize;
        let rights: Vec<Arrival> = self.waves[RIGHT].arrivals().collect();
        for right in rights {
            let end = (unshifted + self.pattern.len() as isize + right.shift) as usize;
            let distance = left.errors + right.errors;
            if hits.get(&end).is_some_and(|hit| hit.distance <= distance) {
                continue;
            }
            let mark = self.draft.mark();
            let dispute = self.join_all(seed, [left, right]);
            if dispute.is_none() {
                hits.insert(end, Hit { start, distance, schema: self.draft.snapshot() });
            }
            self.draft.undo(mark);
            if dispute.is_some() {
                return dispute;
            }
        }
        None
    }

    /// Fills the waves of both sides and returns the best left one, unless some run of pieces
    /// needs too many errors.
    fn bound(&mut self, seed: Seed) -> Option<Arrival> {
        let own = &seed.piece.span;
        let (mut covered, mut errors, mut max_errors) = ([0, 0], [0, 0], 0);
        for run in &seed.piece.runs {
            let wanted = [own.start - run.span.start, run.span.end - own.end];
            let side = if wanted[LEFT] > covered[LEFT] { LEFT } else { RIGHT };
            errors[side] =
                self.extend(seed, side, wanted[side], run.max_errors - errors[1 - side])?;
            (covered, max_errors) = (wanted, run.max_errors);
        }
        for side in [LEFT, RIGHT].into_iter().filter(|side| covered[*side] == 0) {
            self.extend(seed, side, 0, 0)?;
        }
        while errors[LEFT] + self.waves[RIGHT].len() <= max_errors {
            self.advance(seed, RIGHT);
        }
        self.waves[LEFT].arrivals().next()
    }

    /// The fewest errors that cover `length` pattern symbols on one side of the seed.
    fn extend(&mut self, seed: Seed, side: usize, length: usize, limit: usize) -> Option<usize> {
        let room = [seed.at, self.text.len() - seed.at - seed.piece.span.len()];
        self.waves[side].reset(length, room[side]);
        (0..=limit).find(|_| self.advance(seed, side))
    }

    fn advance(&mut self, seed: Seed, side: usize) -> bool {
        self.waves[side].advance(&mut self.work, |in_pattern, in_text| {
            let (i, j) = seed.beside(side, in_pattern, in_text);
            self.draft.may_match(self.pattern[i], self.text[j])
        })
    }

    /// Joins the pairs that an alignment matches. If some do not fit, returns the most frequent
    /// pair that has a part in that, since deciding against it costs the most.
    fn join_all(&mut self, seed: Seed, arrivals: [Arrival; 2]) -> Option<Pair> {
        let mut open: Vec<Pair> = Vec::new();
        for side in [LEFT, RIGHT] {
            self.waves[side].trace(arrivals[side], |in_pattern, in_text| {
                let (i, j) = seed.beside(side, in_pattern, in_text);
                let (a, b) = (self.pattern[i], self.text[j]);
                open.extend((!self.draft.matches(a, b)).then_some((a, b)));
            });
        }
        self.work += (self.pattern.len() + 4 * open.len()) as u64;
        open.sort_unstable();
        let mut repeats: Vec<&[Pair]> = open.chunk_by(Pair::eq).collect();
        repeats.sort_by_key(|repeats| Reverse(repeats.len()));
        let pairs = repeats.iter().map(|repeats| repeats[0]);
        let refused: Vec<Pair> = pairs.clone().filter(|&(a, b)| !self.draft.join(a, b)).collect();
        let blocks = |&(a, b): &Pair| self.draft.blocks(a, b);
        let mut disputed: Vec<_> = refused.iter().flat_map(blocks).collect();
        disputed.sort_unstable();
        pairs.into_iter().find(|pair| disputed.binary_search(&blocks(pair)[LEFT]).is_ok())
    }
}
