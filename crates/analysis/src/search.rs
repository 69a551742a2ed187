//! Nearest neighbours and close pairs, a batch at a time.

use std::ops::Range;

use rayon::prelude::*;

use crate::progress::Ticker;
use crate::space::check_distances;
use crate::{Neighbor, Progress, Result, Space, Wanted, require};

/// How many neighbours to list when the user does not say.
pub const DEFAULT_NEIGHBORS: usize = 5;

/// The most results that a batch may hold, unless single items have more.
const BATCH_RESULTS: usize = 1 << 22;

/// With fewer searches than this, each is split so that every core has work.
const ENOUGH_TASKS: usize = 32;

/// Each of `items` with its `k` nearest others in the collection, nearest first.
///
/// ```
/// use termdist_analysis::{from_fn, nearest, unwatched};
///
/// let years = [1969_u32, 1492, 1961, 1519];
/// let events = from_fn(4, |a, b| years[a].abs_diff(years[b]).into());
/// for found in nearest(&events, 0..4, 1, &unwatched) {
///     let (item, neighbors) = found?;
///     assert_eq!(neighbors[0].item, (item + 2) % 4);
/// }
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn nearest<'a>(
    space: &'a dyn Space,
    items: Range<usize>,
    k: usize,
    progress: Progress<'a>,
) -> impl Iterator<Item = Result<(usize, Vec<Neighbor>)>> + 'a {
    let search = Search { space, k, radius: f64::INFINITY, scope: Scope::Others };
    search.run(items.collect(), progress)
}

/// Each of `items` with the items no further than `radius` from it, in input order. An item of
/// the collection lists only later ones, so that each pair comes once.
///
/// ```
/// use termdist_analysis::{from_fn, pairs, unwatched};
///
/// let years = [1969_u32, 1492, 1961, 1519];
/// let events = from_fn(4, |a, b| years[a].abs_diff(years[b]).into());
/// let (left, right) = pairs(&events, 0..4, 8.0, &unwatched).next().unwrap()?;
/// assert_eq!((left, right[0].item), (0, 2));
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn pairs<'a>(
    space: &'a dyn Space,
    items: Range<usize>,
    radius: f64,
    progress: Progress<'a>,
) -> impl Iterator<Item = Result<(usize, Vec<Neighbor>)>> + 'a {
    let search = Search { space, k: usize::MAX, radius, scope: Scope::Later };
    search.run(items.collect(), progress)
}

pub(crate) fn check_items(space: &dyn Space, end: usize) -> Result<()> {
    let known = space.queries().end;
    require(end <= known, || format!("there are only {known} items and queries"))
}

/// Who may be an item's neighbour.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    Others,
    /// Others that have a label. All that tie with the k-th are listed.
    Labelled(&'a [Option<usize>]),
    /// Later items, which are listed in input order.
    Later,
}

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub space: &'a dyn Space,
    pub k: usize,
    pub radius: f64,
    pub scope: Scope<'a>,
}

impl<'a> Search<'a> {
    pub fn run(
        self,
        items: Vec<usize>,
        progress: Progress<'a>,
    ) -> impl Iterator<Item = Result<(usize, Vec<Neighbor>)>> + 'a {
        self.run_while_needed(items, |_| true, progress)
    }

    /// Leaves out the items that are no longer needed when their batch comes up.
    pub fn run_while_needed(
        self,
        items: Vec<usize>,
        is_needed: impl Fn(usize) -> bool + 'a,
        progress: Progress<'a>,
    ) -> impl Iterator<Item = Result<(usize, Vec<Neighbor>)>> + 'a {
        let mut fault = self.check(&items).err();
        self.space.prepare_searches(items.len());
        let work = items.iter().map(|item| self.candidates(*item).len() as u64).sum();
        let ticker = Ticker::new(work, progress);
        let ties = if self.lists_ties() { self.space.len() / 16 } else { 0 };
        let most = self.k.max(ties).min(self.space.len()).max(1);
        let batch = (BATCH_RESULTS / most).clamp(ENOUGH_TASKS, 1024);
        let parts = ENOUGH_TASKS.div_ceil(items.len().max(1));
        let (mut next, mut ready) = (0, Vec::new().into_iter());
        std::iter::from_fn(move || {
            while ready.len() == 0 && next < items.len() && fault.is_none() {
                let batch = &items[next..items.len().min(next + batch)];
                next += batch.len();
                let (batch, spared): (Vec<usize>, Vec<usize>) =
                    batch.iter().partition(|&&at| is_needed(at));
                let spared = spared.iter().map(|item| self.candidates(*item).len()).sum();
                let find = |item: &usize| Ok((*item, self.find(*item, parts, &ticker)?));
                let distances = batch.len() * self.space.len();
                match ticker.advance(spared).and_then(|()| self.map(&batch, distances, find)) {
                    Ok(found) => ready = found.into_iter(),
                    Err(error) => fault = Some(error),
                }
            }
            if fault.is_some() {
                next = items.len();
            }
            fault.take().map(Err).or_else(|| ready.next().map(Ok))
        })
    }

    fn check(&self, items: &[usize]) -> Result<()> {
        require(self.k > 0, || "k has to be 1 or more".into())?;
        require(self.radius >= 0.0, || "the distance to search within has to be 0 or more".into())?;
        check_items(self.space, items.iter().max().map_or(0, |last| last + 1))
    }

    /// Maps `tasks` on all threads, unless they come to too few `distances` to be worth waking any.
    fn map<T: Sync, U: Send>(
        &self,
        tasks: &[T],
        distances: usize,
        work: impl Fn(&T) -> Result<U> + Sync + Send,
    ) -> Result<Vec<U>> {
        if tasks.len() == 1 || distances <= self.space.grain() {
            return tasks.iter().map(work).collect();
        }
        tasks.par_iter().with_max_len(8).map(work).collect()
    }

    fn candidates(&self, item: usize) -> Range<usize> {
        let len = self.space.len();
        if matches!(self.scope, Scope::Later) && item < len { item + 1..len } else { 0..len }
    }

    fn lists_ties(&self) -> bool {
        matches!(self.scope, Scope::Labelled(_))
    }

    fn admits(&self, item: usize, other: usize) -> bool {
        match self.scope {
            Scope::Others => other != item,
            Scope::Labelled(labels) => other != item && labels[other].is_some(),
            Scope::Later => self.candidates(item).contains(&other),
        }
    }

    fn find(&self, item: usize, parts: usize, ticker: &Ticker) -> Result<Vec<Neighbor>> {
        let candidates = self.candidates(item);
        let (range, admits) = (candidates.clone(), &|other| self.admits(item, other));
        let wanted = Wanted { item, k: self.k, radius: self.radius, range, admits };
        let shortlisted = self.space.shortlist(&wanted, &|| ticker.keep_going())?;
        let mut found = if let Some(found) = shortlisted.or_else(|| self.ask_index(item)) {
            ticker.advance(candidates.len())?;
            found
        } else {
            let step = candidates.len().div_ceil(parts).max(self.space.grain()).max(1);
            let part = |start: usize| start..candidates.end.min(start + step);
            let parts: Vec<_> = candidates.clone().step_by(step).map(part).collect();
            self.map(&parts, candidates.len(), |part| self.scan(item, part, ticker))?.concat()
        };
        match self.scope {
            Scope::Later => found.sort_unstable_by_key(|neighbor| neighbor.item),
            _ => self.keep_nearest(&mut found),
        }
        found.shrink_to_fit();
        Ok(found)
    }

    fn ask_index(&self, item: usize) -> Option<Vec<Neighbor>> {
        let search = if self.lists_ties() { Space::search_with_ties } else { Space::search };
        // The item itself is found too, and so are others that may not be its neighbours.
        let mut asked = self.k.saturating_add(1);
        loop {
            let mut found = search(self.space, item, asked, self.radius)?;
            let is_exhausted = found.len() < asked;
            found.retain(|neighbor| self.admits(item, neighbor.item));
            if is_exhausted || found.len() >= self.k {
                return Some(found);
            }
            asked = asked.saturating_mul(4);
        }
    }

    fn scan(&self, item: usize, part: &Range<usize>, ticker: &Ticker) -> Result<Vec<Neighbor>> {
        let mut row = vec![0.0; self.space.grain().clamp(1, part.len())];
        let (mut found, mut kept, mut cutoff) = (Vec::new(), self.k, self.radius);
        for start in part.clone().step_by(row.len()) {
            let length = row.len().min(part.end - start);
            let row = &mut row[..length];
            self.space.fill_row(item, start, cutoff, row, &|| ticker.keep_going())?;
            check_distances(row)?;
            for (other, &distance) in (start..).zip(row.iter()) {
                if distance <= cutoff && self.admits(item, other) {
                    found.push(Neighbor { item: other, distance });
                    if found.len() / 2 >= kept {
                        self.keep_nearest(&mut found);
                        // Unless ties are listed, a later item at the same distance would lose.
                        let last = found[self.k - 1].distance;
                        (kept, cutoff) =
                            (found.len(), if self.lists_ties() { last } else { last.next_down() });
                    }
                }
            }
            ticker.advance(length)?;
            if cutoff < 0.0 {
                ticker.advance(part.end - start - length)?;
                break;
            }
        }
        Ok(found)
    }

    fn keep_nearest(&self, found: &mut Vec<Neighbor>) {
        found.sort_unstable_by(Neighbor::rank);
        let last = found.get(self.k - 1).filter(|_| self.lists_ties()).map(|last| last.distance);
        found.truncate(last.map_or(self.k, |last| found.partition_point(|it| it.distance <= last)));
    }
}
