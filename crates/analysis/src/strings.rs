//! Strings as a space: the normalised distance under each pair's best schema.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pstring_core::{
    Builtin, Error, Metric, Options, Rules, Sequence, Symbol, compare_prepared, distance,
    levenshtein_within, normalized_lower_bound,
};

use crate::Space;

/// Strings under one metric and one set of rules.
///
/// A query is the left string of its pairs. Within the collection neither string is, so under
/// rules that tell the sides apart a pair has the lesser distance of its two orders.
///
/// ```
/// use pstring_core::{Edit, Options, Sequence};
/// use termdist_analysis::{StringSpace, matrix, unwatched};
///
/// let words = [b"deed", b"noon", b"mama"].map(|word| Sequence::new(&word.map(u32::from)));
/// let options = Options::default();
/// let space = StringSpace::new(&Edit, &words, 0, &options)?;
/// assert_eq!(matrix(&space, &unwatched)?.condensed(), [0.0, 0.5, 0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StringSpace<'a> {
    metric: &'a dyn Metric,
    options: &'a Options,
    sequences: &'a [Sequence],
    /// The strings' own symbols for the plain edit distance, which needs no search; else empty.
    plain: Vec<Vec<Symbol>>,
    len: usize,
    grain: usize,
    symmetric: bool,
    sided_queries: bool,
    keep_going: Option<&'a (dyn Fn() -> bool + Sync)>,
    unproved: AtomicU64,
}

impl<'a> StringSpace<'a> {
    /// The strings of a collection, of which the last `queries` are queries.
    pub fn new(
        metric: &'a dyn Metric,
        sequences: &'a [Sequence],
        queries: usize,
        options: &'a Options,
    ) -> Result<Self, Error> {
        // No pair can fail later if every string can be compared with the first.
        let mut lengths = sequences.iter().map(Sequence::len);
        let first = lengths.next().unwrap_or(0);
        options.check(metric, first, first)?;
        lengths.try_for_each(|length| options.check(metric, first, length))?;
        let is_plain = metric.builtin() == Some(Builtin::Edit)
            && options.rules == Rules::new(0, 0).with_identity(true);
        let plain = sequences.iter().filter(|_| is_plain).map(|it| it.iter().copied().collect());
        let mean = sequences.iter().map(Sequence::len).sum::<usize>() / sequences.len().max(1);
        let steps_a_grain = if is_plain { 1 << 15 } else { 1 << 7 };
        Ok(Self {
            metric,
            options,
            sequences,
            plain: plain.collect(),
            len: sequences.len().saturating_sub(queries),
            grain: steps_a_grain / ((mean + 1) * (mean / 64 + 1)) + 1,
            symmetric: is_symmetric(&options.rules),
            sided_queries: true,
            keep_going: None,
            unproved: AtomicU64::new(0),
        })
    }

    /// Treats the queries as members of the collection, as a tile of its matrix has to.
    pub fn with_peers_as_queries(self) -> Self {
        Self { sided_queries: false, ..self }
    }

    /// Gives up a pair's search as soon as `keep_going` returns `false`. The distance is then
    /// meaningless, so the analysis has to be cancelled by the same condition.
    pub fn interruptible(self, keep_going: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { keep_going: Some(keep_going), ..self }
    }

    /// How many of the distances computed so far are not proved to be the least possible.
    pub fn unproved(&self) -> u64 {
        self.unproved.load(Relaxed)
    }

    fn distance_within(&self, a: usize, b: usize, cutoff: f64) -> f64 {
        if a == b {
            0.0
        } else if !self.plain.is_empty() {
            plain_distance(&self.plain[a], &self.plain[b], cutoff)
        } else if self.symmetric || (self.sided_queries && a.max(b) >= self.len) {
            self.directed(a.max(b), a.min(b), cutoff)
        } else {
            self.directed(a, b, cutoff).min(self.directed(b, a, cutoff))
        }
    }

    fn directed(&self, left: usize, right: usize, cutoff: f64) -> f64 {
        let (left, right) = (&self.sequences[left], &self.sequences[right]);
        if let Some(metric) = self.metric.builtin().filter(|_| cutoff < 1.0) {
            let bound = normalized_lower_bound(metric, left, right, &self.options.rules);
            if bound > cutoff {
                return bound;
            }
        }
        let slow =
            self.options.exact || self.options.effort > 1.0 || left.len() + right.len() > 2_000;
        let found = match self.keep_going.filter(|_| slow) {
            Some(go) => compare_prepared(self.metric, left, right, self.options, &|_, _| go())
                .map(|found| (found.normalized, found.optimal)),
            None => distance(self.metric, left, right, self.options)
                .map(|found| (found.normalized, found.optimal)),
        };
        match found {
            Ok((normalized, true)) => normalized,
            Ok((normalized, false)) => {
                self.unproved.fetch_add(1, Relaxed);
                normalized
            }
            Err(Error::Cancelled(_)) => 0.0,
            Err(_) => f64::NAN,
        }
    }
}

impl Space for StringSpace<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn queries(&self) -> Range<usize> {
        self.len..self.sequences.len()
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        self.distance_within(a, b, f64::INFINITY)
    }

    fn fill_row(&self, item: usize, start: usize, cutoff: f64, row: &mut [f64]) {
        for (other, slot) in (start..).zip(row) {
            *slot = self.distance_within(item, other, cutoff);
        }
    }

    fn grain(&self) -> usize {
        self.grain
    }
}

fn is_symmetric(rules: &Rules) -> bool {
    rules.pi().0 == rules.pi().1
        && rules.forbidden().all(|(left, right)| !rules.allows(right, left))
        && rules.known().all(|(left, right)| rules.holds(right, left))
}

fn plain_distance(left: &[Symbol], right: &[Symbol], cutoff: f64) -> f64 {
    let longer = left.len().max(right.len()).max(1);
    // One edit of slack keeps rounding from rejecting a distance equal to the cut-off.
    let edits = (cutoff.min(1.0) * longer as f64) as usize + 1;
    levenshtein_within(left, right, edits).unwrap_or(edits + 1) as f64 / longer as f64
}
