//! The nearest records to a query, without looking at most of them.
//!
//! Records are sorted by which of the weightiest nodes they hold, so that a tile has records that
//! are alike. A search starts at the query's place in that order, which soon gives it a small
//! radius, and then the [`Sieve`] rules out most other tiles.

use std::collections::BinaryHeap;

use super::Collection;
use super::columns::{Columns, TILE, ones, span};
use super::scan::Scan;
use super::sieve::Sieve;
use crate::Metric;
use crate::forest::Forest;

/// The records' sort key has a bit for this many nodes.
const KEY_BITS: usize = u128::BITS as usize;
/// Beside its own nodes, a query is tested on this many common ones.
const COMMON_NODES: usize = 256;
/// How common a node is, is judged on about this many records.
const SAMPLED: usize = 20_000;
/// Scanning part of a tile takes about as long as walking this many pairs.
const FEW: usize = 4;

/// Finds neighbours in a [`Collection`], with exactly the answers of a full scan.
///
/// It gains most where records differ in keys and categories. It gains nothing where they differ
/// only in numbers and text, or under Nienhuys-Cheng's and Ramon's distances.
///
/// ```
/// use termdist_core::{Options, Records, Terms};
///
/// let mut terms = Terms::new();
/// let roots = ["p(a,f(b))", "p(c,f(b))", "p(a,f(c))"].map(|text| terms.parse(text).unwrap());
/// let records = Records::from_terms(terms, roots.to_vec());
/// let collection = records.prepare(&Options::default())?;
/// let index = collection.index();
/// assert_eq!(index.search(0, usize::MAX, 0.05), [(0, 0.0), (2, 1.0 / 48.0)]);
/// # Ok::<(), termdist_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Index<'a> {
    collection: &'a Collection,
    layout: &'a Layout,
}

/// The records in the index's order.
pub(super) struct Layout {
    columns: Columns,
    scan: Option<Scan>,
    /// For each node, its bit in the sort key, if it has one.
    key_bits: Vec<u128>,
    tiles: Vec<Tile>,
    /// For each node, the share of the records that hold it.
    shares: Vec<f32>,
    common: Vec<u32>,
}

struct Tile {
    first_key: u128,
    earliest_record: u32,
    /// 0 unless distances are normalised.
    greatest_size: f64,
}

impl Collection {
    /// The index of the records, without the queries. The first call builds it, which takes about
    /// as long as fifty full scans, and less memory than the collection does.
    pub fn index(&self) -> Index<'_> {
        Index { collection: self, layout: self.index.get_or_init(|| self.lay_out()) }
    }

    /// The [`index`](Self::index), if it has been built.
    pub fn built_index(&self) -> Option<Index<'_>> {
        self.index.get().map(|layout| Index { collection: self, layout })
    }

    fn lay_out(&self) -> Layout {
        let (forest, shares) = (&self.forest, shares(&self.forest, self.len()));
        let best = |count, gain: &dyn Fn(f32) -> f32| {
            let worth = |node: u32| self.weights.of(node) * f64::from(gain(shares[node as usize]));
            let mut nodes: Vec<u32> =
                (0..shares.len() as u32).filter(|&node| worth(node) > 0.0).collect();
            nodes.sort_by(|&first, &second| worth(second).total_cmp(&worth(first)));
            nodes.truncate(count);
            nodes
        };
        let mut key_bits = vec![0; shares.len()];
        for (rank, node) in best(KEY_BITS, &|share| share.min(1.0 - share)).into_iter().enumerate()
        {
            key_bits[node as usize] = 1 << (KEY_BITS - 1 - rank);
        }
        let keyed = (0..self.len()).map(|record| (key(forest, record, &key_bits), record as u32));
        let mut keyed: Vec<(u128, u32)> = keyed.collect();
        keyed.sort_unstable();
        let size = |&(_, record): &(u128, u32)| {
            self.sizes.as_ref().map_or(0.0, |sizes| sizes[record as usize])
        };
        let tiles = keyed
            .chunks(TILE)
            .map(|tile| Tile {
                first_key: tile[0].0,
                earliest_record: tile.iter().map(|keyed| keyed.1).fold(u32::MAX, u32::min),
                greatest_size: tile.iter().map(size).fold(0.0, f64::max),
            })
            .collect();
        let columns = Columns::new(forest, keyed.into_iter().map(|(_, record)| record).collect());
        let (scan, common) = (Scan::new(self, &columns), best(COMMON_NODES, &|share| share));
        Layout { columns, scan, key_bits, tiles, shares, common }
    }
}

fn shares(forest: &Forest, records: usize) -> Vec<f32> {
    let sample = (0..records).step_by(records / SAMPLED + 1);
    let (mut shares, each) = (vec![0.0f32; forest.nodes.len()], 1.0 / sample.len() as f32);
    for cell in sample.flat_map(|record| forest.record(record)) {
        shares[cell.node as usize] = (shares[cell.node as usize] + each).min(1.0);
    }
    shares
}

fn key(forest: &Forest, record: usize, bits: &[u128]) -> u128 {
    forest.record(record).iter().fold(0, |key, cell| key | bits[cell.node as usize])
}

impl Index<'_> {
    /// The `k` records nearest to `record` that are at most `radius` from it, itself included,
    /// by distance and then in input order.
    pub fn search(&self, record: usize, k: usize, radius: f64) -> Vec<(usize, f64)> {
        let (collection, Layout { columns, scan, tiles, shares, common, .. }) =
            (self.collection, self.layout);
        let probe = scan.as_ref().and_then(|scan| scan.probe(collection, columns, record));
        let is_bounded = matches!(collection.forest.metric, Metric::Estruch | Metric::Strict);
        let mut sieve = is_bounded.then(|| Sieve::new(collection, columns, record, common, shares));
        let (mut best, mut distances) = (Best { heap: BinaryHeap::new(), k, radius }, [0.0; TILE]);
        for tile in self.tiles_around(record).filter(|_| k > 0 && radius >= 0.0) {
            if best.is_closed_to(tiles[tile].earliest_record) {
                continue;
            }
            let records = &columns.records()[tile * TILE..];
            let mut passed = span(&(0..records.len().min(TILE)));
            if let Some(sieve) = &mut sieve {
                let sizes = collection
                    .sizes
                    .as_ref()
                    .map_or(1.0, |sizes| sizes[record] + tiles[tile].greatest_size);
                passed = sieve.sift(tile, passed, best.radius * sizes);
            }
            let lanes = || passed.into_iter().enumerate().flat_map(|(word, bits)| ones(bits, word));
            let count: u32 = passed.iter().map(|bits| bits.count_ones()).sum();
            if let Some(probe) = probe.as_ref().filter(|_| count as usize > FEW) {
                let (first, end) = (lanes().next().unwrap_or(0), lanes().last().unwrap_or(0) + 1);
                probe.distances(
                    tile * TILE + first..tile * TILE + end,
                    best.radius,
                    &mut distances[first..end],
                );
            } else {
                lanes().for_each(|lane| {
                    distances[lane] = collection.distance(record, records[lane] as usize)
                });
            }
            lanes().for_each(|lane| best.offer(distances[lane], records[lane]));
        }
        let found = best.heap.into_sorted_vec().into_iter();
        found.map(|(distance, record)| (record as usize, f64::from_bits(distance))).collect()
    }

    /// Every tile, starting with the first in which `record` could be and moving outwards.
    fn tiles_around(&self, record: usize) -> impl Iterator<Item = usize> {
        let Layout { key_bits, tiles, .. } = self.layout;
        let (key, count) = (key(&self.collection.forest, record, key_bits), tiles.len());
        let after = tiles.partition_point(|tile| tile.first_key < key);
        let both_ways = move |step: usize| [after.wrapping_sub(step + 1), after + step];
        (0..after.max(count - after)).flat_map(both_ways).filter(move |&tile| tile < count)
    }
}

/// The nearest records so far. Distances are never negative, so their bits sort as they do.
struct Best {
    heap: BinaryHeap<(u64, u32)>,
    k: usize,
    /// No record further than this can still be among them.
    radius: f64,
}

impl Best {
    /// Whether it is full of copies of the query, to which `record` and later ones lose the tie.
    fn is_closed_to(&self, record: u32) -> bool {
        self.heap.len() == self.k && self.heap.peek().is_some_and(|&last| last < (0, record))
    }

    #[inline]
    fn offer(&mut self, distance: f64, record: u32) {
        if distance > self.radius {
            return;
        }
        self.heap.push((distance.to_bits(), record));
        if self.heap.len() > self.k {
            self.heap.pop();
        }
        if let Some(&(furthest, _)) = self.heap.peek().filter(|_| self.heap.len() == self.k) {
            self.radius = f64::from_bits(furthest);
        }
    }
}
