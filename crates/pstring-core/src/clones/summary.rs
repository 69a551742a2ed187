//! Pairs of files, by the share of their tokens that matching windows cover.

use rayon::prelude::*;

use super::encoding::Members;
use super::index::{ALONE, Index, Place, Ticker};
use super::lists::Lists;
use super::{CloneOptions, MAX_COPIES, Source};
use crate::{Cancelled, Error, Progress, unwatched};

/// The shortest passage that counts towards a share, unless `min_length` is shorter still. It is
/// about two lines, so that a small function counts wherever it was moved.
pub const PIECE_LENGTH: usize = 16;

/// Two files that have code in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FilePair {
    /// The index of the source that comes first.
    pub left: usize,
    /// The index of the other.
    pub right: usize,
    /// The shared tokens of both files over all their tokens, starter code aside.
    pub share: f64,
    /// The same for the left file alone. It is 1 if the right file holds all of it.
    pub left_share: f64,
    /// The same for the right file alone.
    pub right_share: f64,
    /// How many tokens are shared, in the file that shares fewer.
    pub length: usize,
}

/// What [`summarize`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// By falling share, then by falling length, and then in the order of the sources.
    pub pairs: Vec<FilePair>,
    /// What the user should know about the result.
    pub notes: Vec<String>,
}

/// Ranks the pairs of files by the share of their code that they have in common, in any order.
///
/// A token is shared if it lies in a passage of [`PIECE_LENGTH`] that the other file has too, and
/// a passage is shared only as often as the other file has it. A pair is listed if each file shares
/// [`min_length`](CloneOptions::min_length) tokens, so near-empty files are not copies.
pub fn summarize(sources: &[Source], options: &CloneOptions) -> Result<Summary, Error> {
    summarize_watched(sources, options, &unwatched)
}

/// [`summarize`], with progress and a way to cancel.
pub fn summarize_watched(
    sources: &[Source],
    options: &CloneOptions,
    progress: Progress,
) -> Result<Summary, Error> {
    let ticker = Ticker::new(sources, options, progress);
    let length = options.min_length.min(PIECE_LENGTH);
    let index = Index::new(sources, length, Members::Apart, options, &ticker)?;
    let holders: Lists<Holder> = index.groups.iter().map(holders_of).collect();
    let counter = || Counter::new(&index, &holders, options);
    let files = (0..index.files.len() as u32).into_par_iter();
    let shared: Vec<_> = files
        .map_init(counter, |counter, file| ticker.advance(1).map(|()| counter.shared_tokens(file)))
        .collect::<Result<_, Cancelled>>()?;

    let mut sides: Vec<Side> = shared.into_iter().flatten().collect();
    sides.par_sort_unstable_by_key(|side| (side.pair(), side.source));
    let both_sides = sides.chunk_by(|a, b| a.pair() == b.pair()).filter_map(|sides| match sides {
        [left, right] => Some(FilePair::new(left, right)),
        _ => None,
    });
    let mut pairs: Vec<_> = both_sides.collect();
    pairs.par_sort_by(|a, b| b.share.total_cmp(&a.share).then(b.length.cmp(&a.length)));

    let mut notes = Vec::new();
    if pairs.is_empty() {
        notes.push(format!("no two files have {} tokens in common", options.min_length));
    } else if holders.iter().any(|files| options.chains(files.len())) {
        notes.push(format!(
            "files that share only what over {MAX_COPIES} files have are each paired with the next \
             and not with all; --exhaustive lists every pair"
        ));
    }
    Ok(Summary { pairs, notes })
}

/// How much of one source another has.
struct Side {
    source: usize,
    other: usize,
    shared: usize,
    tokens: usize,
}

impl Side {
    fn pair(&self) -> (usize, usize) {
        (self.source.min(self.other), self.source.max(self.other))
    }
}

impl FilePair {
    fn new(left: &Side, right: &Side) -> Self {
        Self {
            left: left.source,
            right: right.source,
            share: (left.shared + right.shared) as f64 / (left.tokens + right.tokens) as f64,
            left_share: left.shared as f64 / left.tokens as f64,
            right_share: right.shared as f64 / right.tokens as f64,
            length: left.shared.min(right.shared),
        }
    }
}

/// A file that has the windows of some group.
struct Holder {
    file: u32,
    windows: u32,
}

fn holders_of(group: &[Place]) -> impl Iterator<Item = Holder> {
    let files = group.chunk_by(|a, b| a.file == b.file);
    files.map(|places| Holder { file: places[0].file, windows: places.len() as u32 })
}

/// The union of some windows, which are added from left to right.
#[derive(Clone, Copy, Default)]
struct Cover {
    tokens: u32,
    end: u32,
}

impl Cover {
    fn add(&mut self, start: u32, length: u32) {
        self.tokens += length.min(start + length - self.end);
        self.end = start + length;
    }
}

struct Counter<'a> {
    index: &'a Index,
    holders: &'a Lists<Holder>,
    options: &'a CloneOptions,
    /// For each partner of the file in hand, what it covers of that file.
    covers: Vec<Option<Cover>>,
}

impl<'a> Counter<'a> {
    fn new(index: &'a Index, holders: &'a Lists<Holder>, options: &'a CloneOptions) -> Self {
        Self { index, holders, options, covers: vec![None; index.files.len()] }
    }

    /// The repeated windows of a file: each one's first token and group.
    fn windows(&self, file: u32) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let groups = self.index.files[file as usize].groups.iter().copied();
        (0..).zip(groups).filter(|(_, group)| *group != ALONE)
    }

    /// The files that this one is paired with, each of which gets an empty cover.
    fn open_covers(&mut self, file: u32) -> Vec<u32> {
        let mut partners = Vec::new();
        for (_, group) in self.windows(file) {
            let holders = self.holders.get(group);
            let own = holders.partition_point(|holder| holder.file < file);
            for holder in &holders[self.options.partners(own, holders.len())] {
                let cover = &mut self.covers[holder.file as usize];
                if holder.file != file && cover.replace(Cover::default()).is_none() {
                    partners.push(holder.file);
                }
            }
        }
        partners
    }

    fn shared_tokens(&mut self, file: u32) -> Vec<Side> {
        let partners = self.open_covers(file);
        for (token, group) in self.windows(file) {
            let (holders, places) = (self.holders.get(group), self.index.groups.get(group));
            let before = |token| places.partition_point(|place| *place < Place { file, token });
            let earlier = (before(token) - before(0)) as u32;
            let cover = |holder: &Holder| {
                if let Some(cover) = &mut self.covers[holder.file as usize]
                    && holder.windows > earlier
                {
                    cover.add(token, self.index.length as u32);
                }
            };
            // The cheaper way round, so that thousands of copies cost no more than a few.
            if holders.len() <= partners.len() * holders.len().ilog2() as usize {
                holders.iter().for_each(cover);
            } else {
                let find = |other| holders.binary_search_by_key(other, |holder| holder.file).ok();
                partners.iter().filter_map(find).map(|at| &holders[at]).for_each(cover);
            }
        }
        let own = &self.index.files[file as usize];
        let side = |other: u32| {
            let shared = self.covers[other as usize].take()?.tokens as usize;
            let other = self.index.files[other as usize].source;
            let side = Side { source: own.source, other, shared, tokens: own.own_tokens };
            (shared >= self.options.min_length).then_some(side)
        };
        partners.into_iter().filter_map(side).collect()
    }
}
