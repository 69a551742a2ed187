//! Many left strings or many schemas at once, one in each vector lane.

mod batch;
mod packed;

use fearless_simd::{Level, dispatch};
use packed::Packed;

use crate::{Builtin, Matches, Metric, Symbol};

/// Left strings, each with its own [`Matches`], prepared once to be compared with many right ones.
///
/// That covers a library of strings under one schema, and one string under many schemas. Edit and
/// LCS costs come 8 at a time, or up to 128 for short strings; the other metrics go one by one.
///
/// ```
/// use pstring_core::{Edit, Matches, Patterns};
///
/// let library = [vec![0, 0, 1], vec![1, 1], vec![0, 1, 0, 1]];
/// let swap = Matches::from_pairs([(0, 1), (1, 0)]);
/// let patterns = Patterns::new(Edit, library.iter().map(|string| (&string[..], &swap)));
/// let mut costs = Vec::new();
/// patterns.costs(&[1, 1, 0], &mut costs);
/// assert_eq!(costs, [0.0, 2.0, 1.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Patterns {
    metric: Builtin,
    lengths: Vec<f64>,
    store: Store,
}

#[derive(Clone, Debug)]
enum Store {
    Packed(Packed),
    /// Each string with the index of its relation.
    OneByOne(Vec<(Box<[Symbol]>, usize)>, Vec<Matches>),
}

impl Patterns {
    /// Prepares the left strings.
    pub fn new<'a>(
        metric: Builtin,
        patterns: impl IntoIterator<Item = (&'a [Symbol], &'a Matches)>,
    ) -> Self {
        let patterns: Vec<_> = patterns.into_iter().collect();
        let lengths = patterns.iter().map(|(string, _)| string.len() as f64).collect();
        let packed = metric.edits().and_then(|edits| Packed::new(edits, &patterns));
        let store = packed.map(Store::Packed).unwrap_or_else(|| {
            let sharing = || patterns.chunk_by(|a, b| std::ptr::eq(a.1, b.1));
            let strings = sharing().enumerate().flat_map(|(relation, patterns)| {
                patterns.iter().map(move |(string, _)| (Box::from(*string), relation))
            });
            Store::OneByOne(strings.collect(), sharing().map(|it| it[0].1.clone()).collect())
        });
        Self { metric, lengths, store }
    }

    /// Replaces the contents of `costs` with each pattern's cost against `right`.
    pub fn costs(&self, right: &[Symbol], costs: &mut Vec<f64>) {
        costs.resize(self.lengths.len(), 0.0);
        self.fill(right, 0, f64::INFINITY, costs);
    }

    /// The normalised distances from `right` to the patterns from `start` on, one for each slot of
    /// `row` that has a pattern. One above `cutoff` may come as any finite value above it.
    pub fn normalized(&self, right: &[Symbol], start: usize, cutoff: f64, row: &mut [f64]) {
        let lengths = self.lengths.get(start..).unwrap_or_default();
        let count = row.len().min(lengths.len());
        self.fill(right, start, cutoff, &mut row[..count]);
        let (slots, own) = (row.iter_mut().zip(lengths), right.len() as f64);
        let at_least = |value: f64, least: f64| if value > least { value } else { least };
        dispatch!(Level::new(), _simd => match self.metric {
            Builtin::Jaccard => {}
            Builtin::Lcs => slots.for_each(|(cost, length)| *cost /= at_least(length + own, 1.0)),
            _ => slots.for_each(|(cost, length)| *cost /= at_least(*length, at_least(own, 1.0))),
        });
    }

    fn fill(&self, right: &[Symbol], start: usize, normalized_cutoff: f64, costs: &mut [f64]) {
        match &self.store {
            Store::Packed(packed) => packed.fill(right, start, normalized_cutoff, costs),
            Store::OneByOne(strings, relations) => {
                for (cost, (left, relation)) in costs.iter_mut().zip(strings.iter().skip(start)) {
                    *cost = self.metric.cost(left, right, &relations[*relation]);
                }
            }
        }
    }
}

/// The cost of one pair of strings under each of many schemas.
///
/// ```
/// use pstring_core::{Edit, Matches, costs};
///
/// let schemas = [Matches::from_pairs([(0, 0), (1, 1)]), Matches::from_pairs([(0, 1), (1, 0)])];
/// assert_eq!(costs(Edit, &[0, 0, 1], &[1, 1, 0], &schemas), [3.0, 0.0]);
/// ```
pub fn costs(
    metric: impl Metric,
    left: &[Symbol],
    right: &[Symbol],
    schemas: &[Matches],
) -> Vec<f64> {
    /// So many schemas fill the lanes of any length, and their masks stay in the cache.
    const AT_ONCE: usize = 64;
    let Some(builtin) = metric.builtin().filter(|builtin| builtin.edits().is_some()) else {
        return schemas.iter().map(|matches| metric.cost(left, right, matches)).collect();
    };
    let mut costs = vec![0.0; schemas.len()];
    for (schemas, costs) in schemas.chunks(AT_ONCE).zip(costs.chunks_mut(AT_ONCE)) {
        let patterns = Patterns::new(builtin, schemas.iter().map(|matches| (left, matches)));
        patterns.fill(right, 0, f64::INFINITY, costs);
    }
    costs
}
