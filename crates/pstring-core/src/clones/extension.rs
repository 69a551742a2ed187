//! Maximal matches: pairs of matching windows, extended along their diagonal.

use std::ops::Range;

use hashbrown::HashMap;

use super::encoding::{Code, distance, is_constant, within};
use super::index::{ALONE, Index, Place, Ticker};
use super::lists::Lists;
use super::{CloneOptions, ClonePair, MAX_COPIES, Passage, Source};
use crate::Cancelled;

pub struct Search<'a> {
    sources: &'a [Source],
    options: &'a CloneOptions,
    index: &'a Index,
    ticker: &'a Ticker<'a>,
    /// The windows of each group that clones are grown from: the first of each repetition.
    seeds: Lists<Place>,
}

/// Splits a group into *repetitions*, in which each window overlaps the one before it. Two of them
/// match at every offset. Most are a single window, and in an exhaustive search all are.
fn repetitions<'a>(
    group: &'a [Place],
    length: usize,
    options: &'a CloneOptions,
) -> impl Iterator<Item = &'a [Place]> {
    group.chunk_by(move |a, b| {
        !options.exhaustive && a.file == b.file && ((b.token - a.token) as usize) < length
    })
}

impl<'a> Search<'a> {
    pub fn new(
        sources: &'a [Source],
        options: &'a CloneOptions,
        index: &'a Index,
        ticker: &'a Ticker<'a>,
    ) -> Self {
        let firsts = |group| repetitions(group, index.length, options).map(|windows| windows[0]);
        Self { sources, options, index, ticker, seeds: index.groups.iter().map(firsts).collect() }
    }

    /// The most seeds that one group has.
    pub fn most_copies(&self) -> usize {
        self.seeds.iter().map(<[_]>::len).max().unwrap_or(0)
    }

    /// The clones between a file and itself or those before it in the index.
    pub fn clones_of(&self, file: u32) -> Result<Vec<ClonePair>, Cancelled> {
        let mut pairs = Vec::new();
        // For each other file and diagonal, the window of this file that it has been followed to.
        let mut followed = HashMap::new();
        // The token that those runs reach to.
        let mut covered = 0;
        // The last window of the latest repetition that was matched with itself.
        let mut repeated = None;
        let windows = self.index.files[file as usize].groups.iter().zip(0_u32..);
        for (&group, token) in windows.filter(|(group, _)| **group != ALONE) {
            let (place, copies) = (Place { file, token }, self.seeds.get(group));
            // In repetitive code each window has another next copy, and one clone says enough.
            if self.options.chains(copies.len()) && token + self.index.length as u32 / 2 < covered {
                continue;
            }
            let Ok(own) = copies.binary_search(&place) else { continue };
            let has_repetitions = copies.len() < self.index.groups.get(group).len();
            if has_repetitions
                && repeated < Some(place)
                && let Some([middle, last]) = self.second_half(group, place)
            {
                self.extend([place, middle], &mut pairs);
                repeated = Some(last);
            }
            for &other in &copies[self.options.partners(own, copies.len()).start..own] {
                let end =
                    followed.entry((other.file, token.wrapping_sub(other.token))).or_insert(0);
                if token >= *end {
                    *end = token + self.extend([other, place], &mut pairs) as u32;
                    covered = covered.max(*end + self.index.length as u32 - 1);
                    self.ticker.advance(0)?;
                }
            }
        }
        self.ticker.advance(1).map(|()| pairs)
    }

    /// The first and last windows of the second half of the repetition that starts at a seed, if
    /// the halves are long enough to be clones of each other.
    fn second_half(&self, group: u32, seed: Place) -> Option<[Place; 2]> {
        let (group, length) = (self.index.groups.get(group), self.index.length);
        let from_seed = &group[group.partition_point(|place| *place < seed)..];
        let windows = repetitions(from_seed, length, self.options).next()?;
        let offset = |place: &Place| (place.token - seed.token) as usize;
        let last = windows.last()?;
        let middle = windows.iter().rfind(|place| 2 * offset(place) <= offset(last) + length)?;
        (offset(middle) >= length).then_some([*middle, *last])
    }

    /// Adds the clones in the run of matching windows through a pair of them. Returns how many
    /// windows the run has from that pair on.
    fn extend(&self, places: [Place; 2], pairs: &mut Vec<ClonePair>) -> usize {
        let [a, b] = places.map(|place| &self.index.files[place.file as usize]);
        let [i, j] = places.map(|place| place.token as usize);
        let matches = |(x, y): &(&u32, &u32)| x == y && **x != ALONE;
        let before = a.groups[..i].iter().rev().zip(b.groups[..j].iter().rev());
        let behind = before.take_while(matches).count();
        let ahead = a.groups[i..].iter().zip(&b.groups[j..]).take_while(matches).count();
        let (i, j, tokens) = (i - behind, j - behind, behind + ahead + self.index.length - 1);
        let longest_piece = if a.source == b.source { j - i } else { tokens };
        let mut spans = maximal_matches(&a.codes[i..i + tokens], &b.codes[j..j + tokens]);
        spans.retain(|span| span.len() >= self.index.length);
        for span in if self.options.exhaustive { spans } else { thinned(&spans) } {
            let starts = span.clone().step_by(longest_piece);
            let pieces = starts.map(|start| start..span.end.min(start + longest_piece));
            for piece in pieces.take_while(|piece| piece.len() >= self.index.length) {
                let passage = |source, from| {
                    Passage::new(self.sources, source, from + piece.start..from + piece.end)
                };
                let (x, y) = (passage(a.source, i), passage(b.source, j));
                let (left, right) = if a.source <= b.source { (x, y) } else { (y, x) };
                pairs.push(ClonePair { left, right });
            }
        }
        ahead
    }
}

/// The spans in which two strings of one length match, and which lie in no longer such span. They
/// may overlap, since a name that is renamed in two ways only bars a span from holding both.
fn maximal_matches(left: &[Code], right: &[Code]) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for (at, (&a, &b)) in left.iter().zip(right).enumerate() {
        let (a, b) = (within(a, at - start), within(b, at - start));
        if a != b {
            spans.push(start..at);
            // The next span starts after the nearer of the two previous occurrences.
            let nearer = distance(a).into_iter().chain(distance(b)).min();
            start = at + 1 - nearer.filter(|_| !is_constant(a) && !is_constant(b)).unwrap_or(0);
        }
    }
    spans.push(start..left.len());
    spans
}

/// Where more than [`MAX_COPIES`] spans overlap, keeps only enough of them to cover the same tokens.
fn thinned(spans: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut kept: Vec<Range<usize>> = Vec::new();
    for (at, span) in spans.iter().enumerate() {
        let neighbors = kept.last().zip(spans.get(at + MAX_COPIES));
        if neighbors.is_none_or(|(last, later)| last.end <= later.start) {
            kept.push(span.clone());
        }
    }
    kept
}
