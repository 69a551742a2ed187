//! One document against many, 64 at a time.
//!
//! The strict distance is the two records' sizes less twice the weight of the nodes that they share,
//! so a query adds up the columns of its own nodes only. Components, matched lists and repeated
//! differences are then corrections to that sum. All of it is in whole units, so the result has the
//! same bits as that of walking each pair.

use std::ops::Range;

use fearless_simd::{Level, dispatch, i64x8, mask64x8, prelude::*, u64x4};

use super::Collection;
use super::columns::{Bits, Column, Columns, TILE, span};
use super::components::{ComponentColumn, ListColumn};
use super::repeats::{Repeatable, Repeats};
use crate::forest::{Cell, Measure, Role, Scaler, Units};

/// Shorter runs do not repay preparing the query.
pub(super) const SHORTEST_RUN: usize = 12;

/// Two records of at most this size, in units, cannot overflow a lane.
const GREATEST_SIZE: Units = (1 << 62) - 1;

/// What a scan needs of the records in some [`Columns`], beside those.
pub(super) struct Scan {
    repeatable: Repeatable,
    /// The size of each lane's record, padded to whole tiles.
    sizes: Vec<i64>,
    /// What each lane's record adds to the divisor of a distance, if there is one.
    divisors: Vec<f64>,
    /// The lanes whose records are too large.
    oversized: Vec<usize>,
}

impl Scan {
    /// Nothing if the collection's distance is not a sum over shared nodes.
    pub fn new(collection: &Collection, columns: &Columns) -> Option<Scan> {
        let (forest, (units, _)) = (&collection.forest, collection.scan_weights()?);
        // Reading the records in their own order is several times faster than in the lanes'.
        let by_record: Vec<Units> = (0..forest.len())
            .map(|record| units.costs(forest).size(forest.record(record)))
            .collect();
        let (mut sizes, mut oversized) = (Vec::new(), Vec::new());
        for (lane, &record) in columns.records().iter().enumerate() {
            let size = by_record[record as usize];
            oversized.extend((size > GREATEST_SIZE).then_some(lane));
            sizes.push(size.min(GREATEST_SIZE) as i64);
        }
        sizes.resize(sizes.len().next_multiple_of(TILE), 0);
        let of_lanes = |divisors: &Vec<f64>| {
            columns.records().iter().map(|&record| divisors[record as usize]).collect()
        };
        let divisors = collection.divisors.as_ref().map(of_lanes).unwrap_or_default();
        Some(Scan { repeatable: Repeatable::new(forest), sizes, divisors, oversized })
    }

    /// Prepares a query, unless it is too large.
    pub fn probe<'a>(
        &'a self,
        collection: &'a Collection,
        columns: &'a Columns,
        query: usize,
    ) -> Option<Probe<'a>> {
        let (forest, (units, unit)) = (&collection.forest, collection.scan_weights()?);
        let cells = forest.record(query);
        let size =
            Some(units.costs(forest).size(cells)).filter(|size| *size <= GREATEST_SIZE)? as i64;
        let both = |cell: &Cell| 2 * units.nodes[cell.node as usize] as i64;
        let components = cells.iter().filter_map(|cell| {
            let Role::Component(measure) = forest.node(*cell).role else { return None };
            let (column, scaler) = (columns.of(cell.node), Scaler::new(both(cell)));
            let text =
                (measure == Measure::Text).then(|| forest.components.texts.probe(cell.value));
            Some(ComponentColumn { column, scaler, measure, symbol: cell.value, text })
        });
        let (slow, quick) = components.partition(ComponentColumn::is_slow);
        let lists = cells.iter().filter_map(|cell| {
            let Role::Matched(store) = forest.node(*cell).role else { return None };
            Some(ListColumn::new(columns.of(cell.node), units.matcher(forest, store), cell.value))
        });
        let mut shared: Vec<_> =
            cells.iter().map(|cell| (columns.of(cell.node), both(cell))).collect();
        shared.sort_unstable_by_key(|shared| shared.1);
        Some(Probe {
            scan: self,
            collection,
            records: columns.records(),
            query,
            size,
            unit,
            shared,
            repeats: self.repeatable.against(cells, &units.nodes, columns),
            quick,
            slow,
            lists: lists.collect(),
            divisor: collection.divisors.as_ref().map(|divisors| divisors[query]),
        })
    }
}

/// A query, ready to be compared with runs of lanes.
pub(super) struct Probe<'a> {
    scan: &'a Scan,
    collection: &'a Collection,
    records: &'a [u32],
    query: usize,
    size: i64,
    unit: f64,
    /// The query's nodes, each with the weight of two such symbols, in order of that.
    shared: Vec<(&'a Column, i64)>,
    repeats: Repeats<'a>,
    quick: Vec<ComponentColumn<'a>>,
    slow: Vec<ComponentColumn<'a>>,
    lists: Vec<ListColumn<'a>>,
    divisor: Option<f64>,
}

impl Probe<'_> {
    /// A distance above `cutoff` may come out lower, but still above it.
    pub fn distances(&self, lanes: Range<usize>, cutoff: f64, out: &mut [f64]) {
        dispatch!(Level::new(), simd => self.fill(simd, lanes.clone(), cutoff, out));
        for &lane in self.scan.oversized.iter().filter(|lane| lanes.contains(lane)) {
            out[lane - lanes.start] =
                self.collection.distance(self.query, self.records[lane] as usize);
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, lanes: Range<usize>, cutoff: f64, out: &mut [f64]) {
        let forest = &self.collection.forest;
        let mut present = Vec::with_capacity(self.shared.len());
        let (mut totals, mut scratch) = ([0; TILE], [0; TILE]);
        for tile in lanes.start / TILE..lanes.end.div_ceil(TILE) {
            let first = tile * TILE;
            let wanted = lanes.start.max(first) - first..(lanes.end - first).min(TILE);
            present.clear();
            for equal in self.shared.chunk_by(|first, second| first.1 == second.1) {
                count_shared(simd, equal, tile, &mut present);
            }
            for word in wanted.start / 64..wanted.end.div_ceil(64) {
                let (sizes, totals) =
                    (&self.scan.sizes[first + 64 * word..], &mut totals[64 * word..]);
                subtract_shared(simd, self.size, &sizes[..64], &present, word, &mut totals[..64]);
            }
            self.repeats.subtract_savings(tile, span(&wanted), &mut totals);
            for component in &self.quick {
                component.add_all(forest, tile, &wanted, &mut scratch, &mut totals);
            }
            let is_exact = |list: &ListColumn| cutoff == f64::INFINITY || list.remembers();
            for list in &self.lists {
                list.add_all(tile, &wanted, is_exact(list), &mut totals);
            }
            // From here on totals only grow.
            let needed = |lane: usize, total: i64| {
                cutoff == f64::INFINITY || self.scaled(total, first + lane) <= cutoff
            };
            for component in &self.slow {
                component.add_where(forest, tile, &wanted, needed, &mut totals);
            }
            for list in self.lists.iter().filter(|list| !is_exact(list)) {
                list.add_where(tile, &wanted, needed, &mut totals);
            }
            let out = &mut out[first + wanted.start - lanes.start..][..wanted.len()];
            for (out, &total) in out.iter_mut().zip(&totals[wanted.clone()]) {
                *out = total as f64 * self.unit;
            }
            if let Some(own) = self.divisor {
                let divisors = &self.scan.divisors[first + wanted.start..];
                out.iter_mut().zip(divisors).for_each(|(out, other)| *out /= own + other);
            }
        }
    }

    #[inline(always)]
    fn scaled(&self, total: i64, lane: usize) -> f64 {
        total as f64 * self.unit / self.divisor.map_or(1.0, |own| own + self.scan.divisors[lane])
    }
}

/// Siblings weigh the same, so their bits are counted in binary first, which takes a few operations
/// for a whole tile. Then only each digit of the count has to be weighed.
#[inline(always)]
fn count_shared<S: Simd>(
    simd: S,
    equal: &[(&Column, i64)],
    tile: usize,
    weighed: &mut Vec<(Bits, i64)>,
) {
    let first = weighed.len();
    for (column, weight) in equal {
        let mut carry = u64x4::from_slice(simd, &column.bits(tile));
        for (bits, _) in &mut weighed[first..] {
            let digit = u64x4::from_slice(simd, bits);
            (digit ^ carry).store_slice(bits);
            carry &= digit;
        }
        if !carry.simd_eq(u64x4::splat(simd, 0)).all_true() {
            weighed.push((carry.into(), weight << (weighed.len() - first)));
        }
    }
}

/// For 64 lanes: the two sizes, less each weight whose bit is set.
#[inline(always)]
fn subtract_shared<S: Simd>(
    simd: S,
    query_size: i64,
    sizes: &[i64],
    present: &[(Bits, i64)],
    word: usize,
    totals: &mut [i64],
) {
    let (mut sums, zero) = ([i64x8::splat(simd, query_size); 8], i64x8::splat(simd, 0));
    for (bits, weight) in present {
        let weight = i64x8::splat(simd, *weight);
        for (sum, byte) in sums.iter_mut().zip(bits[word].to_le_bytes()) {
            *sum -= mask64x8::from_bitmask(simd, u64::from(byte)).select(weight, zero);
        }
    }
    for ((sum, sizes), totals) in
        sums.iter().zip(sizes.chunks_exact(8)).zip(totals.chunks_exact_mut(8))
    {
        (*sum + i64x8::from_slice(simd, sizes)).store_slice(totals);
    }
}
