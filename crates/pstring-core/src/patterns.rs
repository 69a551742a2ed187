//! Many left strings or many schemas at once, one in each vector lane.

use crate::kernel::{Band, LANES, Lanes, Masks, STRIP, Sweep, Word};
use crate::{Builtin, Matches, Metric, Symbol};

/// The most memory that the tables of one pattern may take, for each of its symbols.
const TABLE_BYTES_A_SYMBOL: usize = 512;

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
    /// One more than the largest right symbol that matches anything.
    unmatched: Symbol,
    /// Empty if the costs are found one by one.
    batches: Vec<Batch>,
}

#[derive(Clone, Debug)]
struct Batch {
    heights: Lanes,
    /// For each strip, the masks of the right symbols up to `unmatched`.
    tables: Vec<Lanes>,
    width: usize,
}

impl<'a> Patterns<'a> {
    /// Prepares the left strings.
    pub fn new(
        metric: Builtin,
        patterns: impl IntoIterator<Item = (&'a [Symbol], &'a Matches)>,
    ) -> Self {
        let patterns: Vec<_> = patterns.into_iter().collect();
        let unmatched = patterns.iter().map(|(_, matches)| matches.right_bound()).max();
        let unmatched = unmatched.unwrap_or(0);
        let width = unmatched as usize + 1;
        let fits = width * size_of::<u64>() <= TABLE_BYTES_A_SYMBOL * STRIP;
        let batches = match metric.edits() {
            Some(_) if fits => patterns.chunks(LANES).map(|it| Batch::new(it, width)).collect(),
            _ => Vec::new(),
        };
        Self { metric, patterns, unmatched, batches }
    }

    /// Replaces the contents of `costs` with each pattern's cost against `right`.
    pub fn costs(&self, right: &[Symbol], costs: &mut Vec<f64>) {
        costs.clear();
        let Some(edits) = self.metric.edits().filter(|_| !self.batches.is_empty()) else {
            let patterns = self.patterns.iter();
            return costs.extend(patterns.map(|(left, it)| self.metric.cost(left, right, it)));
        };
        let columns: Vec<_> = right.iter().map(|symbol| self.unmatched.min(*symbol)).collect();
        let mut sweep = Sweep::new(edits);
        for mut batch in &self.batches {
            let heights = batch.heights;
            let found = sweep.run(&mut batch, heights, &columns, Band::FULL);
            costs.extend(found.0.map(|cost| f64::from(cost as u32)));
        }
        costs.truncate(self.patterns.len());
    }
}

impl Batch {
    fn new(patterns: &[(&[Symbol], &Matches)], width: usize) -> Self {
        let heights = Lanes::from_fn(|lane| patterns[lane % patterns.len()].0.len() as u64);
        let mut tables =
            vec![Lanes::default(); (heights.greatest() as usize).div_ceil(STRIP) * width];
        for (lane, (left, matches)) in patterns.iter().enumerate() {
            for (rows, table) in left.chunks(STRIP).zip(tables.chunks_mut(width)) {
                for (row, &symbol) in rows.iter().enumerate() {
                    for &partner in matches.partners(symbol) {
                        table[partner as usize].0[lane] |= 1 << row;
                    }
                }
            }
        }
        Self { heights, tables, width }
    }
}

impl Masks<Lanes> for &Batch {
    fn strip(&mut self, index: usize) -> &[Lanes] {
        &self.tables[index * self.width..][..self.width]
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
pub fn costs(metric: Builtin, left: &[Symbol], right: &[Symbol], schemas: &[Matches]) -> Vec<f64> {
    let (mut all, mut some) = (Vec::with_capacity(schemas.len()), Vec::new());
    for schemas in schemas.chunks(LANES) {
        let patterns = schemas.iter().map(|matches| (left, matches));
        Patterns::new(metric, patterns).costs(right, &mut some);
        all.extend_from_slice(&some);
    }
    all
}
