//! Strings as a space: the normalised distance under each pair's best schema.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pstring_core::{
    Builtin, Error, Metric, Options, Rules, Sequence, Symbol, distance_watched, levenshtein_within,
    normalized_lower_bound,
};

use crate::{Cancelled, KeepGoing, Space};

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
/// let space = StringSpace::new(Edit, words.to_vec(), 0, Options::default())?;
/// assert_eq!(matrix(&space, &unwatched)?.condensed(), [0.0, 0.5, 0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StringSpace<M = Builtin> {
    metric: M,
    options: Options,
    sequences: Vec<Sequence>,
    /// The strings' own symbols for the plain edit distance, which needs no search; else empty.
    plain: Vec<Vec<Symbol>>,
    len: usize,
    grain: usize,
    symmetric: bool,
    sided_queries: bool,
    unproved: AtomicU64,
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
        let is_plain = metric.builtin() == Some(Builtin::Edit)
            && options.rules == Rules::new(0, 0).with_identity(true);
        let plain = sequences.iter().filter(|_| is_plain).map(|it| it.iter().copied().collect());
        let mean = sequences.iter().map(Sequence::len).sum::<usize>() / sequences.len().max(1);
        let steps_a_grain = if is_plain { 1 << 15 } else { 1 << 7 };
        Ok(Self {
            plain: plain.collect(),
            len: sequences.len().saturating_sub(queries),
            grain: steps_a_grain / ((mean + 1) * (mean / 64 + 1)) + 1,
            symmetric: is_symmetric(&options.rules),
            metric,
            options,
            sequences,
            sided_queries: true,
            unproved: AtomicU64::new(0),
        })
    }

    /// Treats the queries as members of the collection, as a tile of its matrix has to.
    pub fn with_peers_as_queries(self) -> Self {
        Self { sided_queries: false, ..self }
    }

    /// The strings, and after them the queries.
    pub fn sequences(&self) -> &[Sequence] {
        &self.sequences
    }

    /// How many of the distances computed so far are not proved to be the least possible.
    pub fn unproved(&self) -> u64 {
        self.unproved.load(Relaxed)
    }

    fn distance_within(
        &self,
        a: usize,
        b: usize,
        cutoff: f64,
        go: KeepGoing,
    ) -> Result<f64, Cancelled> {
        if a == b {
            Ok(0.0)
        } else if !self.plain.is_empty() {
            Ok(plain_distance(&self.plain[a], &self.plain[b], cutoff))
        } else if self.symmetric || (self.sided_queries && a.max(b) >= self.len) {
            self.directed(a.max(b), a.min(b), cutoff, go)
        } else {
            Ok(self.directed(a, b, cutoff, go)?.min(self.directed(b, a, cutoff, go)?))
        }
    }

    fn directed(
        &self,
        left: usize,
        right: usize,
        cutoff: f64,
        go: KeepGoing,
    ) -> Result<f64, Cancelled> {
        let (left, right) = (&self.sequences[left], &self.sequences[right]);
        if let Some(metric) = self.metric.builtin().filter(|_| cutoff < 1.0) {
            let bound = normalized_lower_bound(metric, left, right, &self.options.rules);
            if bound > cutoff {
                return Ok(bound);
            }
        }
        match distance_watched(&self.metric, left, right, &self.options, &|_, _| go()) {
            Ok(found) => {
                self.unproved.fetch_add(u64::from(!found.optimal), Relaxed);
                Ok(found.normalized)
            }
            Err(Error::Cancelled(cancelled)) => Err(cancelled),
            Err(_) => Ok(f64::NAN),
        }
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
        self.distance_within(a, b, f64::INFINITY, &|| true).expect("nothing cancels it")
    }

    fn fill_row(
        &self,
        item: usize,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
        keep_going: KeepGoing,
    ) -> Result<(), Cancelled> {
        for (other, slot) in (start..).zip(row) {
            *slot = self.distance_within(item, other, cutoff, keep_going)?;
        }
        Ok(())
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
