//! One document against many, 64 at a time.
//!
//! The strict distance is the two records' sizes less twice the weight of the nodes that they share,
//! so a query adds up the columns of its own nodes only. Graded values and repeated differences are
//! then corrections to that sum. All of it is in whole units, so the result has the same bits as
//! that of walking each pair.

use std::ops::Range;

use fearless_simd::{Level, dispatch, i64x8, mask64x8, prelude::*};

use super::Collection;
use super::columns::{Bits, Column, Columns, TILE, WORDS, ones, span};
use super::repeats::{Repeatable, Repeats};
use crate::forest::{Cell, Grader, Measure, Role, Units, number_grade};

/// Shorter runs do not repay preparing the query.
pub(super) const SHORTEST_RUN: usize = 12;

/// Two records of at most this size, in units, cannot overflow a lane.
const GREATEST_SIZE: Units = (1 << 62) - 1;

/// What a scan needs of the records in some [`Columns`], beside those.
pub(super) struct Scan {
    repeatable: Repeatable,
    /// The size of each lane's record, padded to whole tiles.
    sizes: Vec<i64>,
    /// The lanes whose records are too large.
    oversized: Vec<usize>,
}

fn size(cells: &[Cell], units: &[Units]) -> Units {
    cells.iter().map(|cell| units[cell.node as usize]).sum()
}

impl Scan {
    /// Nothing if the collection's distance is not a sum over shared nodes.
    pub fn new(collection: &Collection, columns: &Columns) -> Option<Scan> {
        let (forest, (units, _)) = (&collection.forest, collection.scan_weights()?);
        // Reading the records in their own order is several times faster than in the lanes'.
        let by_record: Vec<Units> =
            (0..forest.len()).map(|record| size(forest.record(record), units)).collect();
        let (mut sizes, mut oversized) = (Vec::new(), Vec::new());
        for (lane, &record) in columns.records().iter().enumerate() {
            let size = by_record[record as usize];
            oversized.extend((size > GREATEST_SIZE).then_some(lane));
            sizes.push(size.min(GREATEST_SIZE) as i64);
        }
        sizes.resize(sizes.len().next_multiple_of(TILE), 0);
        Some(Scan { repeatable: Repeatable::new(forest), sizes, oversized })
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
        let size = Some(size(cells, units)).filter(|size| *size <= GREATEST_SIZE)? as i64;
        let term = |cell: &Cell| Shared {
            column: columns.of(cell.node),
            both: 2 * units[cell.node as usize] as i64,
        };
        let graded = cells.iter().filter_map(|cell| match forest.node(*cell).role {
            Role::Graded(measure) => Some((term(cell), measure, cell.value)),
            _ => None,
        });
        Some(Probe {
            scan: self,
            collection,
            records: columns.records(),
            query,
            size,
            unit,
            shared: cells.iter().map(term).collect(),
            graded: graded.collect(),
            repeats: self.repeatable.against(cells, units, columns),
        })
    }
}

/// One of the query's nodes.
struct Shared<'a> {
    column: &'a Column,
    /// The weight of two such symbols.
    both: i64,
}

/// A query, ready to be compared with runs of lanes.
pub(super) struct Probe<'a> {
    scan: &'a Scan,
    collection: &'a Collection<'a>,
    records: &'a [u32],
    query: usize,
    size: i64,
    unit: f64,
    shared: Vec<Shared<'a>>,
    /// The graded nodes again, with the query's symbols.
    graded: Vec<(Shared<'a>, Measure, u32)>,
    repeats: Repeats<'a>,
}

impl Probe<'_> {
    pub fn distances(&self, lanes: Range<usize>, out: &mut [f64]) {
        dispatch!(Level::new(), simd => self.fill(simd, lanes.clone(), out));
        if self.collection.sizes.is_some() {
            for (&record, out) in self.records[lanes.clone()].iter().zip(&mut *out) {
                *out = self.collection.scaled(*out, self.query, record as usize);
            }
        }
        for &lane in self.scan.oversized.iter().filter(|lane| lanes.contains(lane)) {
            out[lane - lanes.start] =
                self.collection.distance(self.query, self.records[lane] as usize);
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, lanes: Range<usize>, out: &mut [f64]) {
        let mut present = vec![([0; WORDS], 0); self.shared.len()];
        let mut totals = [0; TILE];
        for tile in lanes.start / TILE..lanes.end.div_ceil(TILE) {
            let first = tile * TILE;
            let wanted = lanes.start.max(first) - first..(lanes.end - first).min(TILE);
            for (present, shared) in present.iter_mut().zip(&self.shared) {
                *present = (shared.column.bits(tile), shared.both);
            }
            for word in wanted.start / 64..wanted.end.div_ceil(64) {
                let (sizes, totals) =
                    (&self.scan.sizes[first + 64 * word..], &mut totals[64 * word..]);
                subtract_shared(simd, self.size, &sizes[..64], &present, word, &mut totals[..64]);
            }
            self.add_grades(tile, &wanted, &mut totals);
            self.repeats.subtract_savings(tile, span(&wanted), &mut totals);
            let out = &mut out[first + wanted.start - lanes.start..];
            for (out, &total) in out.iter_mut().zip(&totals[wanted]) {
                *out = total as f64 * self.unit;
            }
        }
    }

    #[inline(always)]
    fn add_grades(&self, tile: usize, wanted: &Range<usize>, totals: &mut [i64; TILE]) {
        let (mut costs, before, within) = ([0; TILE], span(&(0..wanted.start)), span(wanted));
        for (shared, measure, own) in &self.graded {
            let (bits, (symbols, numbers)) = (shared.column.bits(tile), shared.column.values(tile));
            let count = |lanes: Bits| {
                (0..WORDS).map(|word| (bits[word] & lanes[word]).count_ones() as usize).sum()
            };
            let (skipped, count): (usize, usize) = (count(before), count(within));
            let (symbols, costs) = (&symbols[skipped..][..count], &mut costs[..count]);
            let numbers = numbers.get(skipped..).unwrap_or_default();
            self.grade(Grader::new(shared.both), *measure, *own, symbols, numbers, costs);
            if count == wanted.len() {
                for (total, cost) in totals[wanted.clone()].iter_mut().zip(&*costs) {
                    *total = total.wrapping_add(*cost);
                }
                continue;
            }
            let mut costs = costs.iter();
            for word in 0..WORDS {
                for (lane, cost) in ones(bits[word] & within[word], word).zip(&mut costs) {
                    totals[lane] = totals[lane].wrapping_add(*cost);
                }
            }
        }
    }

    /// The costs of some `symbols` of one field against the query's `own`.
    #[inline(always)]
    fn grade(
        &self,
        grader: Grader,
        measure: Measure,
        own: u32,
        symbols: &[u32],
        numbers: &[f64],
        costs: &mut [i64],
    ) {
        let forest = &self.collection.forest;
        let unless_own = |symbol: u32, cost: i64| if symbol == own { 0 } else { cost };
        match measure {
            Measure::Number { span } => {
                let own = forest.grades.number(own);
                for ((cost, &symbol), &number) in costs.iter_mut().zip(symbols).zip(numbers) {
                    *cost = unless_own(symbol, grader.cost(number_grade(own, number, span)));
                }
            }
            Measure::Id => {
                for (cost, &symbol) in costs.iter_mut().zip(symbols) {
                    *cost = unless_own(symbol, grader.cost(1.0));
                }
            }
            _ => {
                // These grades are slow, and a field often has a few values over and over.
                let mut recent = [(own, 0); 64];
                for (cost, &symbol) in costs.iter_mut().zip(symbols) {
                    let known = &mut recent[symbol as usize % 64];
                    if known.0 != symbol && symbol != own {
                        *known = (
                            symbol,
                            grader.cost(forest.grades.grade(measure, own, symbol, &forest.symbols)),
                        );
                    }
                    *cost = unless_own(symbol, known.1);
                }
            }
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
    let mut sums = [i64x8::splat(simd, query_size); 8];
    for (bits, weight) in present {
        let weight = i64x8::splat(simd, *weight);
        for (sum, byte) in sums.iter_mut().zip(bits[word].to_le_bytes()) {
            *sum = mask64x8::from_bitmask(simd, u64::from(byte)).select(*sum - weight, *sum);
        }
    }
    for ((sum, sizes), totals) in
        sums.iter().zip(sizes.chunks_exact(8)).zip(totals.chunks_exact_mut(8))
    {
        (*sum + i64x8::from_slice(simd, sizes)).store_slice(totals);
    }
}
