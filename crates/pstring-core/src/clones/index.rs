//! The windows that occur more than once, in groups of those that match.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::encoding::{Code, Encoder, Members};
use super::lists::Lists;
use super::windows::Hasher;
use super::{CloneOptions, Source};
use crate::{Cancelled, Error, Progress};

/// The group of a window that matches no other.
pub const ALONE: u32 = u32::MAX;

/// Where a window starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// An index into [`Index::files`].
    pub file: u32,
    pub token: u32,
}

pub struct File {
    /// The index of its source. Starter code comes after the sources.
    pub source: usize,
    pub codes: Vec<Code>,
    /// The group of the window that starts at each token.
    pub groups: Vec<u32>,
    /// How many of its tokens are not starter code.
    pub own_tokens: usize,
}

pub struct Index {
    /// The length of a window.
    pub length: usize,
    /// By length and then by content, so that a chain of copies links the files that are most alike.
    pub files: Vec<File>,
    /// The windows of each group, in order.
    pub groups: Lists<Place>,
}

/// Counts the files that have been through a pass. There are two passes.
pub struct Ticker<'a> {
    done: AtomicU64,
    total: u64,
    progress: Progress<'a>,
}

impl<'a> Ticker<'a> {
    pub fn new(sources: &[Source], options: &CloneOptions, progress: Progress<'a>) -> Self {
        let total = 2 * (sources.len() + options.ignore_like.len()) as u64;
        Self { done: AtomicU64::new(0), total, progress }
    }

    pub fn advance(&self, files: u64) -> Result<(), Cancelled> {
        let done = self.done.fetch_add(files, Ordering::Relaxed) + files;
        Cancelled::check(self.progress, done, self.total)
    }
}

impl Index {
    pub fn new(
        sources: &[Source],
        length: usize,
        members: Members,
        options: &CloneOptions,
        ticker: &Ticker,
    ) -> Result<Self, Error> {
        if length == 0 {
            return Err(Error::MinLength);
        }
        let all: Vec<&Source> = sources.iter().chain(&options.ignore_like).collect();
        let length = length.min(1 + all.iter().map(|source| source.len()).max().unwrap_or(0));
        let (encoder, hasher) = (Encoder::new(&options.constants, members), Hasher::new(length));
        let hash = |(index, source): (usize, &Source)| {
            let codes = encoder.encode(source);
            let mut hashes = hasher.hashes(&codes);
            if !options.exhaustive {
                hasher.pin_tables(source, &mut hashes);
            }
            let file = File { source: index, codes, groups: Vec::new(), own_tokens: source.len() };
            ticker.advance(1).map(|()| (file, hashes))
        };
        let mut hashed: Vec<_> =
            all.into_par_iter().enumerate().map(hash).collect::<Result<_, _>>()?;
        hashed.sort_by(|a, b| (a.1.len(), &a.1).cmp(&(b.1.len(), &b.1)));
        let (files, hashes): (Vec<_>, Vec<_>) = hashed.into_iter().unzip();
        let mut index = Self { length, files, groups: equal_hashes(hashes) };
        if !options.ignore_like.is_empty() {
            index.drop_starter_code(sources.len());
        }
        index.number_windows();
        Ok(index)
    }

    /// Leaves out every window that shares a token with a copy of a window of starter code.
    fn drop_starter_code(&mut self, first_starter: usize) {
        let mut copied = vec![Vec::new(); self.files.len()];
        let is_starter = |place: &Place| self.files[place.file as usize].source >= first_starter;
        for place in self.groups.iter().filter(|group| group.iter().any(is_starter)).flatten() {
            copied[place.file as usize].push(place.token as usize);
        }
        let length = self.length;
        for (file, starts) in self.files.iter_mut().zip(&mut copied) {
            starts.sort_unstable();
            let gaps = starts.windows(2).map(|pair| length.min(pair[1] - pair[0]));
            file.own_tokens -= gaps.chain(starts.last().map(|_| length)).sum::<usize>();
        }
        let is_own = |place: &Place| {
            let (starts, token) = (&copied[place.file as usize], place.token as usize);
            let nearest = starts.partition_point(|start| start + length <= token);
            starts.get(nearest).is_none_or(|start| *start >= token + length)
        };
        self.groups =
            self.groups.iter().map(|group| group.iter().copied().filter(is_own)).collect();
    }

    fn number_windows(&mut self) {
        let windows = |file: &File| (file.codes.len() + 1).saturating_sub(self.length);
        self.files.par_iter_mut().for_each(|file| file.groups = vec![ALONE; windows(file)]);
        for (group, number) in self.groups.iter().zip(0..) {
            for place in group {
                self.files[place.file as usize].groups[place.token as usize] = number;
            }
        }
    }
}

/// The places of each hash that occurs more than once.
fn equal_hashes(hashes: Vec<Vec<u64>>) -> Lists<Place> {
    // Most windows are unique. A filter with two bits a slot, for "seen" and "seen again", keeps
    // nine in ten of those out of the sort.
    let slots = (8 * hashes.iter().map(Vec::len).sum::<usize>()).next_power_of_two().max(4);
    let slot = |hash: u64| ((hash as usize & (slots - 1)) / 4, 2 * (hash % 4));
    let mut filter = vec![0_u8; slots / 4];
    for (byte, shift) in hashes.iter().flatten().map(|hash| slot(*hash)) {
        let seen = 1 << shift;
        filter[byte] |= seen | (filter[byte] & seen) << 1;
    }
    let may_repeat = |(hash, _): &(u64, Place)| {
        let (byte, shift) = slot(*hash);
        filter[byte] >> shift & 2 != 0
    };
    let places = |(file, hashes): (usize, Vec<u64>)| {
        let place = move |(hash, token)| (hash, Place { file: file as u32, token });
        hashes.into_iter().zip(0..).map(place).filter(may_repeat)
    };
    let mut windows: Vec<_> = hashes.into_par_iter().enumerate().flat_map_iter(places).collect();
    windows.par_sort_unstable_by_key(|(hash, place)| {
        u128::from(*hash) << 64 | u128::from(place.file) << 32 | u128::from(place.token)
    });
    let groups = windows.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|(_, place)| *place)).collect()
}
