//! Maximal matches: pairs of matching windows, extended along their diagonal.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;

use super::encoding::{Code, Members, distance, is_constant, within};
use super::index::{ALONE, Index, Place, Ticker};
use super::lists::Lists;
use super::{CloneOptions, MAX_COPIES, Passage, Source};
use crate::code::Token;
use crate::{Cancelled, Error, Progress, unwatched};

/// Two passages that are equal up to renaming, and do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClonePair {
    /// The one that comes first in the sources.
    pub left: Passage,
    /// The other.
    pub right: Passage,
}

impl ClonePair {
    /// The number of tokens on each side.
    pub fn length(&self) -> usize {
        self.left.tokens.len()
    }

    /// Each left token that differs from its right token, with that token.
    ///
    /// # Panics
    /// Possibly, if these are not the sources that the clone was found in.
    pub fn renamed_tokens<'a>(
        &self,
        sources: &'a [Source],
    ) -> impl Iterator<Item = (Token<'a>, Token<'a>)> + use<'a> {
        let tokens = |side: &Passage| sources[side.file].tokens(side.tokens.clone());
        let pairs = tokens(&self.left).zip(tokens(&self.right));
        pairs.filter(|(left, right)| !left.kind.is_constant() && left.text != right.text)
    }

    /// The schema, less the symbols that stay the same, in order of first appearance.
    ///
    /// # Panics
    /// As [`renamed_tokens`](Self::renamed_tokens).
    pub fn renaming<'a>(&self, sources: &'a [Source]) -> Vec<(&'a str, &'a str)> {
        let mut seen = HashSet::new();
        let pairs = self.renamed_tokens(sources).map(|(left, right)| (left.text, right.text));
        pairs.filter(|(left, _)| seen.insert(*left)).collect()
    }
}

/// What [`find_clones`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clones {
    /// The longest first, and then in the order of the sources.
    pub pairs: Vec<ClonePair>,
    /// What the user should know about the result.
    pub notes: Vec<String>,
}

/// The passages that are equal up to renaming, within and between sources.
///
/// Each pair is as long as it can be. Where a pair would overlap itself, as when copies follow each
/// other, it is cut into pieces that do not.
pub fn find_clones(sources: &[Source], options: &CloneOptions) -> Result<Clones, Error> {
    find_clones_watched(sources, options, &unwatched)
}

/// [`find_clones`], with progress and a way to cancel.
pub fn find_clones_watched(
    sources: &[Source],
    options: &CloneOptions,
    progress: Progress,
) -> Result<Clones, Error> {
    let length = options.min_length;
    let ticker = Ticker::new(sources, options, progress);
    let index = Index::new(sources, length, Members::LikeOtherNames, options, &ticker)?;
    let search = Search { seeds: seeds(&index, options), index, sources, options, ticker };
    let files = (0..search.index.files.len() as u32).into_par_iter();
    let found: Vec<_> = files.map(|file| search.clones_of(file)).collect::<Result<_, _>>()?;
    let mut pairs: Vec<_> = found.into_iter().flatten().collect();
    pairs.par_sort_unstable_by_key(|pair @ ClonePair { left, right }| {
        (Reverse(pair.length()), left.file, left.tokens.start, right.file, right.tokens.start)
    });
    // Two matches that overlap may be cut into the same piece.
    pairs.dedup();
    let mut notes = Vec::new();
    if pairs.is_empty() {
        notes.push(format!("no passage of {length} tokens or more occurs twice"));
    } else if search.seeds.iter().any(|copies| options.chains(copies.len())) {
        notes.push(format!(
            "where a passage has over {MAX_COPIES} copies, each is paired with the next and not with \
             all; --exhaustive lists every pair"
        ));
    }
    Ok(Clones { pairs, notes })
}

/// The windows of each group that a clone is grown from. One that overlaps the one before it only
/// continues a repetition, which would otherwise match another at every offset.
fn seeds(index: &Index, options: &CloneOptions) -> Lists<Place> {
    let overlaps = |a: &Place, b: &Place| {
        !options.exhaustive && a.file == b.file && ((b.token - a.token) as usize) < index.length
    };
    index.groups.iter().map(|group| group.chunk_by(overlaps).map(|run| run[0])).collect()
}

struct Search<'a> {
    sources: &'a [Source],
    options: &'a CloneOptions,
    index: Index,
    seeds: Lists<Place>,
    ticker: Ticker<'a>,
}

impl Search<'_> {
    /// The clones between a file and itself or those before it in the index.
    fn clones_of(&self, file: u32) -> Result<Vec<ClonePair>, Cancelled> {
        let mut pairs = Vec::new();
        // For each other file and diagonal, the window of this file that it has been followed to.
        let mut followed = HashMap::new();
        // The token that those runs reach to.
        let mut covered = 0;
        let windows = self.index.files[file as usize].groups.iter().zip(0_u32..);
        for (&group, token) in windows.filter(|(group, _)| **group != ALONE) {
            let (place, copies) = (Place { file, token }, self.seeds.get(group));
            let Ok(own) = copies.binary_search(&place) else { continue };
            // In repetitive code each window has another next copy, and one clone says enough.
            if self.options.chains(copies.len()) && token + self.index.length as u32 / 2 < covered {
                continue;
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
