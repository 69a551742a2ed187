//! Runs every seed of the text, in stretches that share one budget of work.
//!
//! The stretches and their shares depend on the input alone, so the threads cannot change what is
//! found before the budget runs out.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::Haystack;
use super::grow::{Grower, Hits, Seed};
use super::pieces::{Piece, cut};
use crate::Error;
use crate::Progress;

const SHORTEST_STRETCH: usize = 8192;

pub(super) struct Stretch {
    /// The positions in the text where this stretch's seeds would end the pattern, given no gaps.
    ends: Range<usize>,
    pub hits: Hits,
    /// How many seeds have been grown in full; `None` once that is all of them.
    grown: Option<usize>,
}

/// Stretches for a search within `max_errors`, each long enough to outweigh its margins.
pub(super) fn stretches(haystack: &Haystack, max_errors: usize) -> Vec<Stretch> {
    let length = SHORTEST_STRETCH.max(4 * haystack.pattern.len());
    let stretch = |start| Stretch { ends: start..start + length, hits: Hits::new(), grown: None };
    (0..=haystack.text.len() + max_errors).step_by(length).map(stretch).collect()
}

/// Adds the occurrences within `max_errors` to the stretches, and says whether that is all of them.
pub(super) fn scan(
    haystack: &Haystack,
    stretches: &mut [Stretch],
    max_errors: usize,
    mut budget: u64,
    progress: Progress,
) -> Result<bool, Error> {
    let gaps = haystack.gaps.as_ref().map(|[pattern, _]| &pattern[..]);
    let pieces = cut(haystack.pattern.len(), max_errors, gaps);
    stretches.iter_mut().for_each(|stretch| stretch.grown = Some(0));
    let (done, total) = (AtomicU64::new(0), stretches.len() as u64);
    let mut open: Vec<&mut Stretch> = stretches.iter_mut().collect();
    // What the easy stretches leave of their shares goes to the hard ones.
    loop {
        let share = budget / open.len() as u64;
        let run = |grower: &mut Grower, stretch: &mut &mut Stretch| {
            grower.work = 0;
            stretch.grown = stretch.resume(haystack, &pieces, grower, share);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(done.min(total), total)
                .then_some(grower.work)
                .ok_or(Error::Cancelled(crate::Cancelled))
        };
        let spent: Result<u64, Error> =
            open.par_iter_mut().map_init(|| Grower::new(haystack), run).sum();
        budget = budget.saturating_sub(spent?);
        let before = open.len();
        open.retain(|stretch| stretch.grown.is_some());
        if open.is_empty() || open.len() == before {
            return Ok(open.is_empty());
        }
    }
}

impl Stretch {
    /// Grows the seeds that remain, and returns the one at which the budget ran out.
    fn resume(
        &mut self,
        haystack: &Haystack,
        pieces: &[Piece],
        grower: &mut Grower,
        budget: u64,
    ) -> Option<usize> {
        let seeds = pieces.iter().flat_map(|piece| seeds(haystack, piece, &self.ends));
        let mut remaining = seeds.enumerate().skip(self.grown?);
        Some(remaining.find(|(_, seed)| !grower.grow(*seed, &mut self.hits, budget))?.0)
    }
}

/// The places where the piece may occur: all of them, unless it has a needle.
fn seeds<'a>(
    haystack: &'a Haystack,
    piece: &'a Piece,
    ends: &Range<usize>,
) -> impl Iterator<Item = Seed<'a>> + use<'a> {
    let (length, to_end) = (piece.span.len(), haystack.pattern.len() - piece.span.start);
    let past_last = (haystack.text.len() + 1).saturating_sub(length);
    let [first, past] = [ends.start, ends.end].map(|end| end.saturating_sub(to_end).min(past_last));
    let starts: Box<dyn Iterator<Item = usize>> = match (&piece.needle, &haystack.gaps) {
        (Some(needle), Some([_, text])) if first < past => {
            Box::new(needle.starts(&text[first..past + length - 1]).map(move |at| first + at))
        }
        _ => Box::new(first..past),
    };
    starts.map(move |at| Seed { piece, at })
}
