//! Many left strings or many schemas at once, one in each vector lane.

use std::borrow::Borrow;

use smallvec::SmallVec;

use crate::kernel::{Band, Edits, LANES, Lanes, Masks, STRIP, Sweep, Word, rows_by_symbol};
use crate::{Builtin, Matches, Metric, Symbol};

/// Tables hold a mask for every right symbol below this, which is up to 512 bytes a left symbol.
const MOST_SYMBOLS: Symbol = 4096;

/// Left strings, each with its own [`Matches`], prepared once to be compared with many right ones.
///
/// That covers a library of strings under one schema, and one string under many schemas. Edit and
/// LCS costs come eight at a time, as long as the right symbols are numbered below a few thousand;
/// other cases go one by one. Neighbours of similar length waste the least.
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
pub struct Patterns<'a> {
    metric: Builtin,
    patterns: Vec<(&'a [Symbol], &'a Matches)>,
    /// `None` if the costs are found one by one.
    layout: Option<Layout>,
    batches: Vec<Batch>,
}

impl<'a> Patterns<'a> {
    /// Prepares the left strings.
    pub fn new(
        metric: Builtin,
        patterns: impl IntoIterator<Item = (&'a [Symbol], &'a Matches)>,
    ) -> Self {
        let patterns: Vec<_> = patterns.into_iter().collect();
        let layout = Layout::new(metric, patterns.iter().map(|(_, matches)| *matches));
        let batch = |(layout, patterns): (&Layout, &[(&[Symbol], &Matches)])| {
            let lefts: Vec<_> = patterns.iter().map(|(left, _)| Left::new(left)).collect();
            layout.batch(lefts.iter().zip(patterns.iter().map(|(_, matches)| *matches)))
        };
        let batches = layout.iter().cycle().zip(patterns.chunks(LANES)).map(batch).collect();
        Self { metric, patterns, layout, batches }
    }

    /// Replaces the contents of `costs` with each pattern's cost against `right`.
    pub fn costs(&self, right: &[Symbol], costs: &mut Vec<f64>) {
        costs.clear();
        match &self.layout {
            Some(layout) => layout.run(&self.batches, right, costs),
            None => costs
                .extend(self.patterns.iter().map(|(left, it)| self.metric.cost(left, right, it))),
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
    let Some(layout) = metric.builtin().and_then(|it| Layout::new(it, schemas.iter())) else {
        return schemas.iter().map(|matches| metric.cost(left, right, matches)).collect();
    };
    let (left, mut costs) = (Left::new(left), Vec::with_capacity(schemas.len()));
    let batch = |schemas: &[Matches]| layout.batch(schemas.iter().map(|matches| (&left, matches)));
    layout.run(schemas.chunks(LANES).map(batch), right, &mut costs);
    costs
}

struct Left {
    length: usize,
    strips: Vec<Vec<(Symbol, u64)>>,
}

impl Left {
    fn new(left: &[Symbol]) -> Self {
        Self { length: left.len(), strips: left.chunks(STRIP).map(rows_by_symbol).collect() }
    }
}

/// What all the batches of a job have in common.
#[derive(Clone, Debug)]
struct Layout {
    edits: Edits,
    /// Stands for every right symbol from this one on, none of which matches anything.
    unmatched: Symbol,
}

/// Up to eight patterns.
#[derive(Clone, Debug)]
struct Batch {
    lanes: usize,
    heights: Lanes,
    /// For each strip, the masks of `width` right symbols.
    tables: Vec<Lanes>,
    width: usize,
}

impl Layout {
    fn new<'a>(metric: Builtin, relations: impl Iterator<Item = &'a Matches>) -> Option<Self> {
        let unmatched = relations.map(Matches::right_bound).max()?;
        (unmatched <= MOST_SYMBOLS).then_some(Self { edits: metric.edits()?, unmatched })
    }

    fn batch<'a>(&self, patterns: impl Iterator<Item = (&'a Left, &'a Matches)>) -> Batch {
        let patterns: SmallVec<[_; LANES]> = patterns.collect();
        let (lanes, width) = (patterns.len(), self.unmatched as usize + 1);
        let heights = Lanes::from_fn(|lane| patterns[lane.min(lanes - 1)].0.length as u64);
        let strips = (heights.greatest() as usize).div_ceil(STRIP);
        let mut tables = vec![Lanes::default(); strips * width];
        for (lane, (left, matches)) in patterns.into_iter().enumerate() {
            for (strip, table) in left.strips.iter().zip(tables.chunks_mut(width)) {
                for &(symbol, rows) in strip {
                    for &partner in matches.partners(symbol) {
                        table[partner as usize].0[lane] |= rows;
                    }
                }
            }
        }
        Batch { lanes, heights, tables, width }
    }

    fn run(
        &self,
        batches: impl IntoIterator<Item: Borrow<Batch>>,
        right: &[Symbol],
        costs: &mut Vec<f64>,
    ) {
        let columns: SmallVec<[_; 128]> = right.iter().map(|it| self.unmatched.min(*it)).collect();
        let mut sweep = Sweep::new(self.edits);
        for batch in batches {
            let mut batch: &Batch = batch.borrow();
            let (heights, lanes) = (batch.heights, batch.lanes);
            let found = sweep.run(&mut batch, heights, &columns, Band::FULL);
            costs.extend(found.0[..lanes].iter().map(|cost| f64::from(*cost as u32)));
        }
    }
}

impl Masks<Lanes> for &Batch {
    fn strip(&mut self, index: usize) -> &[Lanes] {
        &self.tables[index * self.width..][..self.width]
    }
}
