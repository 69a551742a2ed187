//! What an analysis needs to know about a distance.

use std::cmp::Ordering;
use std::ops::Range;

use crate::{Cancelled, Error, Result};

/// Asked now and then during long work, which gives up when it returns `false`.
pub type KeepGoing<'a> = &'a (dyn Fn() -> bool + Sync);

/// Numbered items, and a symmetric distance between them.
///
/// The collection is `0..len()`. Queries, which are compared with the collection but are never
/// anyone's neighbour, follow it. Only `len` and `distance` are required: the other methods are
/// faster ways to the same answers, or with a shortlist to nearly the same.
pub trait Space: Sync {
    /// How many items the collection has.
    fn len(&self) -> usize;

    /// Whether the collection has no items.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The numbers of the queries.
    fn queries(&self) -> Range<usize> {
        self.len()..self.len()
    }

    /// The items that a search is for: the queries, or without any the whole collection.
    fn subjects(&self) -> Range<usize> {
        if self.queries().is_empty() { 0..self.len() } else { self.queries() }
    }

    /// The distance between two items or queries.
    fn distance(&self, a: usize, b: usize) -> f64;

    /// The distances from `item` to the items from `start` on, one for each slot of `row`. A
    /// distance above `cutoff` may be given as any finite value above it.
    ///
    /// # Errors
    /// If single distances take so long that the space asks `keep_going`, and it says no.
    fn fill_row(
        &self,
        item: usize,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
        keep_going: KeepGoing,
    ) -> Result<(), Cancelled> {
        let _ = (cutoff, keep_going);
        for (other, slot) in (start..).zip(row) {
            *slot = self.distance(item, other);
        }
        Ok(())
    }

    /// Whether two items at distance 0 are equally far from every other, so that one can stand for
    /// both. That holds for any metric.
    fn zero_means_same(&self) -> bool {
        false
    }

    /// A digest of an item's content, if there is one: equal for copies, seldom for others, and the
    /// same however the items are numbered. With it no clustering or tuning depends on the order of
    /// the items, and a vote is held once for all copies.
    fn fingerprint(&self, item: usize) -> Option<u64> {
        let _ = item;
        None
    }

    /// About how many distances take a tenth of a millisecond: the unit of work of a thread.
    fn grain(&self) -> usize {
        64
    }

    /// Called before `searches` searches, so that an index can be built if it would pay.
    fn prepare_searches(&self, searches: usize) {
        let _ = searches;
    }

    /// From an index, if there is one: the `k` items nearest to `item` that are no further than
    /// `radius`, `item` itself included, ordered by distance and then by number.
    fn search(&self, item: usize, k: usize, radius: f64) -> Option<Vec<Neighbor>> {
        let _ = (item, k, radius);
        None
    }

    /// The same as [`search`](Self::search), and all that are as near as the last of them.
    fn search_with_ties(&self, item: usize, k: usize, radius: f64) -> Option<Vec<Neighbor>> {
        let found = self.search(item, k, radius)?;
        self.search(item, usize::MAX, found.last().map_or(radius, |last| last.distance))
    }

    /// From a space whose distances are too costly to compute for every pair: the wanted neighbours
    /// among the candidates that look likely, and perhaps some more within the radius, in any
    /// order. Their distances are exact, but unlike the other methods this may miss a neighbour.
    ///
    /// # Errors
    /// If `keep_going` says no.
    fn shortlist(
        &self,
        wanted: &Wanted,
        keep_going: KeepGoing,
    ) -> Result<Option<Vec<Neighbor>>, Cancelled> {
        let _ = (wanted, keep_going);
        Ok(None)
    }
}

/// What one search asks for: the `k` candidates nearest to `item` that are within `radius`.
#[non_exhaustive]
pub struct Wanted<'a> {
    /// An item or a query.
    pub item: usize,
    /// At least 1.
    pub k: usize,
    /// The largest distance.
    pub radius: f64,
    pub(crate) range: Range<usize>,
    pub(crate) admits: &'a (dyn Fn(usize) -> bool + Sync),
}

impl Wanted<'_> {
    /// The items that may be neighbours, in order.
    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        self.range.clone().filter(|other| (self.admits)(*other))
    }
}

/// An item of the collection, and how far away it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor {
    /// The item's number.
    pub item: usize,
    /// Its distance.
    pub distance: f64,
}

impl Neighbor {
    pub(crate) fn rank(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.item.cmp(&other.item))
    }
}

/// The space of `len` items under `distance`.
///
/// ```
/// use termdist_analysis::{Space, from_fn};
///
/// let words = ["sun", "moon", "planet"];
/// let lengths = from_fn(3, |a, b| words[a].len().abs_diff(words[b].len()) as f64);
/// assert_eq!(lengths.distance(0, 2), 3.0);
/// ```
pub fn from_fn(len: usize, distance: impl Fn(usize, usize) -> f64 + Sync) -> impl Space {
    struct FromFn<F>(usize, F);

    impl<F: Fn(usize, usize) -> f64 + Sync> Space for FromFn<F> {
        fn len(&self) -> usize {
            self.0
        }

        fn distance(&self, a: usize, b: usize) -> f64 {
            self.1(a, b)
        }
    }

    FromFn(len, distance)
}

pub(crate) fn check_distances(distances: &[f64]) -> Result<()> {
    let valid = |distance: &f64| (*distance >= 0.0) & (*distance < f64::INFINITY);
    // Without an early exit the loop vectorises.
    if distances.iter().fold(true, |all, distance| all & valid(distance)) {
        return Ok(());
    }
    distances.iter().find(|distance| !valid(distance)).map_or(Ok(()), |d| Err(Error::Distance(*d)))
}
