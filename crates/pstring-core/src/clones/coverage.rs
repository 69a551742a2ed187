//! How many tokens of a file lie in windows that another file has too.

use hashbrown::HashMap;

use super::index::{ALONE, Index, Place};
use super::lists::Lists;
use super::{CloneOptions, MAX_COPIES};

/// How much of one source another has.
pub struct Side {
    pub source: usize,
    pub other: usize,
    pub shared: usize,
    pub tokens: usize,
}

impl Side {
    pub fn pair(&self) -> (usize, usize) {
        (self.source.min(self.other), self.source.max(self.other))
    }
}

/// A file that has the windows of some group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Holder {
    file: u32,
    windows: u32,
}

/// The files that have each group.
pub struct Holders {
    lists: Lists<Holder>,
    /// For each group, the first with the same holders. The windows of a copied passage have one
    /// such list, and are counted in one step.
    first_alike: Vec<u32>,
    /// A bit for each file, for the long lists where that takes no more room than the list.
    bits: HashMap<u32, Vec<u64>>,
}

impl Holders {
    pub fn new(index: &Index) -> Self {
        let holder =
            |places: &[Place]| Holder { file: places[0].file, windows: places.len() as u32 };
        let groups = index.groups.iter();
        let lists: Lists<_> =
            groups.map(|group| group.chunk_by(|a, b| a.file == b.file).map(holder)).collect();
        let mut first = HashMap::new();
        let groups = lists.iter().zip(0..);
        let first_alike = groups.map(|(list, group)| *first.entry(list).or_insert(group)).collect();
        let words = index.files.len().div_ceil(64);
        let as_bits = |(list, group): (&[Holder], u32)| {
            let mut bits = vec![0; words];
            list.iter().for_each(|it| bits[it.file as usize / 64] |= 1 << (it.file % 64));
            (group, bits)
        };
        let long = first.into_iter().filter(|(list, _)| list.len() > words.max(MAX_COPIES));
        Self { bits: long.map(as_bits).collect(), lists, first_alike }
    }

    /// The most files that have one group.
    pub fn most(&self) -> usize {
        self.lists.iter().map(<[_]>::len).max().unwrap_or(0)
    }
}

/// Tokens of a file whose windows have the same holders.
struct Stretch {
    start: u32,
    end: u32,
    /// A group that has those holders.
    group: u32,
    /// How often each of the windows has come before in this file.
    earlier: u32,
}

/// The union of some stretches, which are added from left to right.
#[derive(Clone, Copy, Default)]
struct Cover {
    tokens: u32,
    end: u32,
}

impl Cover {
    fn add(&mut self, stretch: &Stretch) {
        self.tokens += stretch.end - stretch.start.max(self.end);
        self.end = stretch.end;
    }
}

pub struct Counter<'a> {
    index: &'a Index,
    holders: &'a Holders,
    options: &'a CloneOptions,
    /// For each partner of the file in hand, what it covers of that file.
    covers: Vec<Option<Cover>>,
}

impl<'a> Counter<'a> {
    pub fn new(index: &'a Index, holders: &'a Holders, options: &'a CloneOptions) -> Self {
        Self { index, holders, options, covers: vec![None; index.files.len()] }
    }

    /// What each file that is paired with this one has of it, if that is enough to list.
    pub fn shared_tokens(&mut self, file: u32) -> Vec<Side> {
        let stretches = self.stretches(file);
        let partners = self.open_covers(file, &stretches);
        stretches.iter().for_each(|stretch| self.cover(stretch, &partners));
        let own = &self.index.files[file as usize];
        let side = |other: u32| {
            let shared = self.covers[other as usize].take()?.tokens as usize;
            let other = self.index.files[other as usize].source;
            let side = Side { source: own.source, other, shared, tokens: own.own_tokens };
            (shared >= self.options.min_length).then_some(side)
        };
        partners.into_iter().filter_map(side).collect()
    }

    /// Adds a stretch to the covers of the partners that have it. It goes through the holders or
    /// through the partners, whichever is cheaper, so that a crowd costs no more than a few copies.
    fn cover(&mut self, stretch: &Stretch, partners: &[u32]) {
        let holders = self.holders.lists.get(stretch.group);
        let add = |file: u32| self.covers[file as usize].iter_mut().for_each(|it| it.add(stretch));
        let has_enough = |holder: &&Holder| holder.windows > stretch.earlier;
        let is_cheap = partners.len() < holders.len() && stretch.earlier == 0;
        if is_cheap && let Some(bits) = self.holders.bits.get(&stretch.group) {
            let holds = |file: &u32| bits[*file as usize / 64] >> (file % 64) & 1 == 1;
            partners.iter().copied().filter(holds).for_each(add);
        } else if partners.len() * (holders.len().ilog2() as usize) < holders.len() {
            let find = |file| holders.binary_search_by_key(file, |holder| holder.file).ok();
            let found = partners.iter().filter_map(find).map(|at| &holders[at]);
            found.filter(has_enough).map(|holder| holder.file).for_each(add);
        } else {
            holders.iter().filter(has_enough).map(|holder| holder.file).for_each(add);
        }
    }

    fn stretches(&self, file: u32) -> Vec<Stretch> {
        let (mut stretches, mut seen) = (Vec::<Stretch>::new(), HashMap::new());
        let windows = (0..).zip(&self.index.files[file as usize].groups);
        for (start, &group) in windows.filter(|(_, group)| **group != ALONE) {
            let earlier = *seen.entry(group).and_modify(|count| *count += 1).or_insert(0);
            let group = self.holders.first_alike[group as usize];
            let end = start + self.index.length as u32;
            match stretches.last_mut() {
                Some(last)
                    if last.end >= start && (last.group, last.earlier) == (group, earlier) =>
                {
                    last.end = end;
                }
                _ => stretches.push(Stretch { start, end, group, earlier }),
            }
        }
        stretches
    }

    /// The files that this one is paired with, each of which gets an empty cover.
    fn open_covers(&mut self, file: u32, stretches: &[Stretch]) -> Vec<u32> {
        let mut partners = Vec::new();
        for stretch in stretches {
            let holders = self.holders.lists.get(stretch.group);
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
}
