//! Ruling out whole tiles of records with a few columns.
//!
//! Each node that only one of two records has adds its weight to their distance, or three quarters
//! of it if the difference may repeat. Summing that over any nodes gives a lower bound, whatever the
//! fields' own distances are, and without the triangle inequality.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use hashbrown::HashSet;

use super::Collection;
use super::columns::{Bits, Column, Columns, WORDS};
use crate::Metric;
use crate::forest::{Cell, Role};

/// Later columns rule out too few records to repay reading them.
const MOST_TESTS: usize = 128;
/// The radius in the steps that a byte counts.
const STEPS: f64 = 250.0;

/// One query's tests, the most telling first.
pub(super) struct Sieve<'a> {
    tests: Vec<Test<'a>>,
    /// The radius for which the tests' steps were worked out.
    radius: f64,
}

struct Test<'a> {
    column: &'a Column,
    /// All ones if the query has the node, so that `bits ^ flip` are the records that fail.
    flip: u64,
    weight: f64,
    /// The share of all records that fail.
    failing: f64,
    steps: u8,
}

impl<'a> Sieve<'a> {
    /// Tests the query's nodes and the `common` ones. `shares` has the share of the records that
    /// hold each node.
    pub fn new(
        collection: &Collection,
        columns: &'a Columns,
        query: usize,
        common: &[u32],
        shares: &[f32],
    ) -> Self {
        let (forest, cells) = (&collection.forest, collection.forest.record(query));
        let mut own = HashSet::with_capacity(2 * cells.len());
        forest.visit(cells, &mut |cell| _ = own.insert(cell.node));
        let repeated = repeated_slots(collection, cells);
        let test = |node: u32| {
            let (is_own, share) = (own.contains(&node), f64::from(shares[node as usize]));
            // In terms whole subterms repeat, anywhere above the node, but never without a symbol.
            let may_repeat = match collection.has_terms {
                true => !repeated.is_empty(),
                false => repeated.contains(&forest.nodes[node as usize].slot.id()),
            };
            let discount = if forest.metric == Metric::Estruch && may_repeat { 0.75 } else { 1.0 };
            Test {
                column: columns.of(node),
                flip: if is_own { u64::MAX } else { 0 },
                weight: collection.weights.of(node) * discount,
                failing: if is_own { 1.0 - share } else { share },
                steps: 0,
            }
        };
        let others = common.iter().filter(|node| !own.contains(*node));
        Sieve {
            tests: own.iter().chain(others).map(|&node| test(node)).collect(),
            radius: f64::INFINITY,
        }
    }

    /// Those of a tile's `lanes` whose distance, before any normalisation, may be `radius` or less.
    pub fn sift(&mut self, tile: usize, lanes: Bits, radius: f64) -> Bits {
        if !(0.5 * self.radius..=self.radius).contains(&radius) {
            self.rescale(radius * 1.2);
        }
        if !self.radius.is_normal() && self.radius != 0.0 {
            return lanes;
        }
        // Weights round down and the budget rounds up, so a record at the radius has a step left.
        let budget = ((radius / self.radius * STEPS) as u8).saturating_add(2);
        dispatch!(Level::new(), simd => self.run(simd, tile, lanes, budget))
    }

    fn rescale(&mut self, radius: f64) {
        let gain = |test: &Test| test.weight.min(radius.max(f64::MIN_POSITIVE)) * test.failing;
        self.tests.sort_unstable_by(|first, second| gain(second).total_cmp(&gain(first)));
        self.tests.iter_mut().for_each(|test| test.steps = (test.weight / radius * STEPS) as u8);
        self.radius = radius;
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, tile: usize, lanes: Bits, budget: u8) -> Bits {
        let (zero, budget) = (u8x64::splat(simd, 0), u8x64::splat(simd, budget));
        let mut left = [zero; WORDS];
        for (left, lanes) in left.iter_mut().zip(lanes) {
            *left = mask8x64::from_bitmask(simd, lanes).select(budget, zero);
        }
        for tests in self.tests[..self.tests.len().min(MOST_TESTS)].chunks(4) {
            for test in tests {
                let steps = u8x64::splat(simd, test.steps);
                for (left, bits) in left.iter_mut().zip(test.column.bits(tile)) {
                    let failed = mask8x64::from_bitmask(simd, bits ^ test.flip);
                    *left = failed.select(left.saturating_sub(steps), *left);
                }
            }
            if (left[0] | left[1] | left[2] | left[3]).simd_eq(zero).all_true() {
                return [0; WORDS];
            }
        }
        let mut passed = [0; WORDS];
        for (passed, left) in passed.iter_mut().zip(left) {
            *passed = !left.simd_eq(zero).to_bitmask();
        }
        passed
    }
}

/// The slots in which a record has a symbol that it also has elsewhere.
fn repeated_slots(collection: &Collection, cells: &[Cell]) -> HashSet<u64> {
    let nodes = cells.iter().map(|&cell| collection.forest.node(cell));
    let constants = nodes.filter_map(|node| match node.role {
        Role::Constant(symbol) | Role::Function(symbol) => Some((symbol, node.slot.id())),
        _ => None,
    });
    let mut constants: Vec<(u32, u64)> = constants.collect();
    constants.sort_unstable();
    let repeated =
        constants.chunk_by(|first, second| first.0 == second.0).filter(|equal| equal.len() > 1);
    repeated.flatten().map(|constant| constant.1).collect()
}
