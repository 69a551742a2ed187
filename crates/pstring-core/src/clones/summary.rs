//! Pairs of files, by the share of their tokens that matching windows cover.

use rayon::prelude::*;

use super::coverage::{Counter, Holders, Side};
use super::encoding::Members;
use super::index::{Index, Ticker};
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
    let holders = Holders::new(&index);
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
    } else if options.chains(holders.most()) {
        notes.push(format!(
            "files that share only what over {MAX_COPIES} files have are each paired with the next \
             and not with all; --exhaustive lists every pair"
        ));
    }
    Ok(Summary { pairs, notes })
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
