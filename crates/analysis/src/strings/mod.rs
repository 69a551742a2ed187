//! Strings as a space: the normalised distance under each pair's best schema.

mod copies;
mod fixed;
#[cfg(feature = "sources")]
pub(crate) mod load;
mod shortlist;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pstring_core::{
    Builtin, Error, Metric, Options, Repeats, Rules, Sequence, distance_watched,
    normalized_lower_bound,
};

use crate::{Cancelled, KeepGoing, Neighbor, Space, Wanted};
use copies::{Copies, Stage};
use fixed::Fixed;

/// Strings under one metric and one set of rules.
///
/// A query is the left string of its pairs. Within the collection neither string is, so under
/// rules that tell the sides apart a pair has the lesser distance of its two orders.
///
/// Every distance is the one that [`compare`](pstring_core::compare) gives. A search for
/// neighbours, though, compares only a shortlist, unless it is made
/// [exhaustive](Self::with_exhaustive).
///
/// ```
/// use pstring_core::{Edit, Options, Sequence};
/// use termdist_analysis::{StringSpace, matrix, unwatched};
///
/// let words = [b"deed", b"noon", b"mama"].map(|word| Sequence::new(&word.map(u32::from)));
/// let space = StringSpace::new(Edit, words.to_vec(), 0, Options::default())?;
/// assert_eq!(matrix(&space, &unwatched)?.condensed(), [0.0, 0.5, 0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StringSpace<M = Builtin> {
    metric: M,
    options: Options,
    sequences: Vec<Sequence>,
    len: usize,
    grain: usize,
    is_symmetric: bool,
    has_sided_queries: bool,
    is_exhaustive: bool,
    /// Set if the rules leave no schema to search for.
    fixed: Option<Fixed>,
    copies: OnceLock<Copies>,
    repeats: OnceLock<Vec<Repeats>>,
    unproved: AtomicU64,
    skipped: AtomicU64,
}

impl<M: Metric> StringSpace<M> {
    /// The strings of a collection, of which the last `queries` are queries.
    pub fn new(
        metric: M,
        sequences: Vec<Sequence>,
        queries: usize,
        options: Options,
    ) -> Result<Self, Error> {
        // No pair can fail later if every string can be compared with the first.
        let mut lengths = sequences.iter().map(Sequence::len);
        let first = lengths.next().unwrap_or(0);
        options.check(&metric, first, first)?;
        lengths.try_for_each(|length| options.check(&metric, first, length))?;
        let len = sequences.len().saturating_sub(queries);
        let fixed = metric.builtin().and_then(|it| Fixed::new(it, &sequences, len, &options.rules));
        let mean = sequences.iter().map(Sequence::len).sum::<usize>() / sequences.len().max(1);
        let steps = (mean + 1) * (mean / 64 + 1);
        Ok(Self {
            // A row in the vector lanes is wasteful unless it fills many vectors.
            grain: if fixed.is_some() {
                ((1 << 18) / steps).max(128)
            } else {
                (1 << 7) / steps + 1
            },
            is_symmetric: is_symmetric(&options.rules),
            has_sided_queries: true,
            is_exhaustive: false,
            metric,
            options,
            sequences,
            len,
            fixed,
            copies: OnceLock::new(),
            repeats: OnceLock::new(),
            unproved: AtomicU64::new(0),
            skipped: AtomicU64::new(0),
        })
    }

    /// Treats the queries as members of the collection, as a tile of its matrix has to.
    #[must_use]
    pub fn with_peers_as_queries(self) -> Self {
        Self { has_sided_queries: false, ..self }
    }

    /// Makes a search for neighbours compare every pair, and not a shortlist.
    #[must_use]
    pub fn with_exhaustive(self, is_exhaustive: bool) -> Self {
        Self { is_exhaustive, ..self }
    }

    /// The strings, and after them the queries.
    pub fn sequences(&self) -> &[Sequence] {
        &self.sequences
    }

    /// How many of the distances computed so far are not proved to be the least possible.
    pub fn unproved(&self) -> u64 {
        self.unproved.load(Relaxed)
    }

    /// How many pairs the shortlists have left out so far.
    pub fn skipped(&self) -> u64 {
        self.skipped.load(Relaxed)
    }

    /// What a user should know about the distances computed so far: that all are proved, if they
    /// are, and the [`doubts`](Self::doubts).
    pub fn notes(&self) -> Vec<String> {
        let proved = (self.unproved() == 0).then(|| "every distance is proved optimal".into());
        proved.into_iter().chain(self.doubts()).collect()
    }

    /// What a longer search could change about the distances computed so far.
    pub fn doubts(&self) -> Vec<String> {
        let proofs = Some(self.unproved()).filter(|count| *count > 0).map(|count| {
            format!(
                "unproved distances: {count}; each is the cost of the best schema found, and \
                 --effort or --exact searches further"
            )
        });
        let shortlist = Some(self.skipped()).filter(|count| *count > 0).map(|count| {
            format!("pairs that looked too far apart to search: {count}; --exhaustive searches all")
        });
        proofs.into_iter().chain(shortlist).collect()
    }

    /// A pair as a left and a right string, in each order that counts.
    fn orders(&self, a: usize, b: usize) -> impl Iterator<Item = [usize; 2]> + use<M> {
        let (later, earlier) = (a.max(b), a.min(b));
        let is_one_way = self.is_symmetric || self.has_sided_queries && later >= self.len;
        [[later, earlier], [earlier, later]].into_iter().take(if is_one_way { 1 } else { 2 })
    }

    fn copies(&self) -> &Copies {
        self.copies.get_or_init(|| Copies::new(&self.sequences, &self.options.rules))
    }

    /// A value above `cutoff` may be only a lower bound.
    fn distance_within(
        &self,
        [a, b]: [usize; 2],
        cutoff: f64,
        keep_going: KeepGoing,
    ) -> Result<f64, Cancelled> {
        if a == b {
            return Ok(0.0);
        }
        let mut distances = self.orders(a, b).map(|pair| self.directed(pair, cutoff, keep_going));
        let first = distances.next().unwrap_or(Ok(0.0))?;
        distances.try_fold(first, |least, distance| Ok(least.min(distance?)))
    }

    fn directed(&self, pair: [usize; 2], cutoff: f64, go: KeepGoing) -> Result<f64, Cancelled> {
        let [left, right] = pair.map(|item| &self.sequences[item]);
        if cutoff < 1.0 {
            let bound = normalized_lower_bound(&self.metric, left, right, &self.options.rules);
            if bound > cutoff {
                return Ok(bound);
            }
        }
        let (distance, is_proved) = self.copies().once(Stage::Search, pair, || {
            match distance_watched(&self.metric, left, right, &self.options, &|_, _| go()) {
                Ok(score) => Ok((score.normalized, score.optimal)),
                Err(Error::Cancelled(cancelled)) => Err(cancelled),
                // Only a user's metric can fail now, and every analysis refuses NaN.
                Err(_) => Ok((f64::NAN, true)),
            }
        })?;
        if !is_proved {
            self.unproved.fetch_add(1, Relaxed);
        }
        Ok(distance)
    }
}

impl<M: Metric> Space for StringSpace<M> {
    fn len(&self) -> usize {
        self.len
    }

    fn queries(&self) -> Range<usize> {
        self.len..self.sequences.len()
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        self.distance_within([a, b], f64::INFINITY, &|| true).expect("nothing cancels it")
    }

    fn fill_row(
        &self,
        item: usize,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
        keep_going: KeepGoing,
    ) -> Result<(), Cancelled> {
        if let Some(fixed) = &self.fixed {
            let is_two_way = self.orders(item, 0).count() == 2;
            fixed.fill_row(&self.sequences[item], is_two_way, start, cutoff, row);
            // A string is at 0 from itself, even where a schema would not match it with itself.
            item.checked_sub(start)
                .and_then(|own| row.get_mut(own))
                .into_iter()
                .for_each(|it| *it = 0.0);
            return Ok(());
        }
        for (other, slot) in (start..).zip(row) {
            *slot = self.distance_within([item, other], cutoff, keep_going)?;
        }
        Ok(())
    }

    fn zero_means_same(&self) -> bool {
        let rules = &self.options.rules;
        let is_ordered = self.metric.builtin().is_some_and(|metric| metric != Builtin::Jaccard);
        is_ordered && (*rules == Rules::default() || *rules == Rules::new(0, 0).with_identity(true))
    }

    /// The symbols' numbers in the alphabet follow the order of the input, so they play no part.
    fn fingerprint(&self, item: usize) -> Option<u64> {
        Some(
            BuildHasherDefault::<DefaultHasher>::default().hash_one(self.sequences[item].numbers()),
        )
    }

    fn grain(&self) -> usize {
        self.grain
    }

    fn shortlist(
        &self,
        wanted: &Wanted,
        keep_going: KeepGoing,
    ) -> Result<Option<Vec<Neighbor>>, Cancelled> {
        self.search_shortlist(wanted, keep_going)
    }
}

fn is_symmetric(rules: &Rules) -> bool {
    let (pi1, pi2) = rules.pi();
    (pi1 == pi2 || pi1.min(pi2) == 0)
        && rules.forbidden().all(|(left, right)| !rules.allows(right, left))
        && rules.known().all(|(left, right)| rules.holds(right, left))
}
