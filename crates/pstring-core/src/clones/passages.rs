//! Pairs of passages that are equal up to renaming.

use std::cmp::Reverse;

use hashbrown::HashSet;
use rayon::prelude::*;

use super::encoding::Members;
use super::extension::Search;
use super::index::{Index, Ticker};
use super::{CloneOptions, MAX_COPIES, Passage, Source};
use crate::code::Token;
use crate::{Error, Progress, unwatched};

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
    let search = Search::new(sources, options, &index, &ticker);
    let files = (0..index.files.len() as u32).into_par_iter();
    let found: Vec<_> = files.map(|file| search.clones_of(file)).collect::<Result<_, _>>()?;
    let mut pairs: Vec<_> = found.into_iter().flatten().collect();
    pairs.par_sort_unstable_by_key(|pair @ ClonePair { left, right }| {
        (Reverse(pair.length()), left.file, left.tokens.start, right.file, right.tokens.start)
    });
    // Two matches that overlap may be cut into the same piece.
    pairs.dedup();
    let mut notes = Vec::new();
    if pairs.is_empty() {
        notes.push(format!("found no copied passage of {length} tokens or more"));
    } else if options.chains(search.most_copies()) {
        notes.push(format!(
            "where a passage has over {MAX_COPIES} copies, each is paired with the next and not with \
             all; --exhaustive lists every pair"
        ));
    }
    Ok(Clones { pairs, notes })
}
