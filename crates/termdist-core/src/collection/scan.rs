//! One document against many, 64 at a time.
//!
//! The strict distance is the two records' sizes less twice the weight of the nodes that they share.
//! So each node keeps a bit for each record, and a query adds up the bits of its own nodes only.
//! Graded values and repeated differences are then corrections to that sum. All of it is in whole
//! units, so the result has the same bits as that of walking each pair.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{Level, dispatch, i64x8, mask64x8, prelude::*};
use hashbrown::HashMap;

use super::{Collection, Weights};
use crate::forest::{Amount, Cell, Measure, NONE, Role, Units, saving};
use crate::{Lists, Metric};

/// Shorter runs do not repay preparing the query.
pub(super) const SHORTEST_RUN: usize = 12;

const WORDS: usize = 4;
/// Records are stored in tiles of this many, and a node has bits only for the tiles that hold it.
const TILE: usize = 64 * WORDS;
/// Two records of at most this size, in units, cannot overflow a lane.
const GREATEST_SIZE: Units = (1 << 62) - 1;

type Bits = [u64; WORDS];

/// Some of a collection's records in some order, by node. A record's place in it is its lane.
pub(super) struct Scan {
    columns: Vec<Column>,
    /// For each node that is a constant, its slot's number among `repeatable`.
    slots: Vec<u32>,
    /// For each slot, its constants that also occur in another slot, as `(symbol, node)`.
    repeatable: Vec<Vec<(u32, u32)>>,
    /// The size of each lane's record, padded to whole tiles.
    sizes: Vec<i64>,
    records: Vec<u32>,
    /// The lanes whose records are too large, in order.
    oversized: Vec<usize>,
    level: Level,
}

/// The records that hold one node.
#[derive(Clone, Default)]
struct Column {
    tiles: Vec<u32>,
    bits: Vec<Bits>,
    /// For a graded node: its values in lane order, and where each tile's start.
    graded: Option<Box<(Vec<u32>, Vec<u32>)>>,
}

impl Column {
    fn push(&mut self, lane: usize, graded_value: Option<u32>) {
        let is_new_tile = self.tiles.last() != Some(&((lane / TILE) as u32));
        if is_new_tile {
            if self.tiles.is_empty() {
                // Most nodes of long lists and of maps are in one tile only.
                self.bits.reserve_exact(1);
            }
            self.tiles.push((lane / TILE) as u32);
            self.bits.push([0; WORDS]);
        }
        self.bits[self.tiles.len() - 1][lane % TILE / 64] |= 1 << (lane % 64);
        if let Some(value) = graded_value {
            let (values, starts) = &mut **self.graded.get_or_insert_default();
            starts.extend(is_new_tile.then_some(values.len() as u32));
            values.push(value);
        }
    }

    #[inline(always)]
    fn find(&self, tile: usize) -> Option<usize> {
        // A common node is in every tile.
        match self.tiles.get(tile) {
            Some(&found) if found as usize == tile => Some(tile),
            _ => self.tiles.binary_search(&(tile as u32)).ok(),
        }
    }

    #[inline(always)]
    fn bits(&self, tile: usize) -> Option<&Bits> {
        self.find(tile).map(|at| &self.bits[at])
    }
}

impl Scan {
    /// Nothing if the collection's distance is not a sum over shared nodes.
    pub fn new(collection: &Collection, records: impl Iterator<Item = usize>) -> Option<Scan> {
        let forest = &collection.forest;
        let Weights::Fixed { units, .. } = &collection.weights else { return None };
        let is_overlap = matches!(forest.metric, Metric::Estruch | Metric::Strict);
        if !is_overlap
            || collection.lists == Lists::Unordered
            || !collection.records.roots.is_empty()
        {
            return None;
        }
        let mut scan = Scan {
            columns: vec![Column::default(); forest.nodes.len()],
            slots: vec![NONE; forest.nodes.len()],
            repeatable: Vec::new(),
            sizes: Vec::new(),
            records: records.map(|record| record as u32).collect(),
            oversized: Vec::new(),
            level: Level::new(),
        };
        let mut constants = vec![NONE; forest.nodes.len()];
        for (lane, &record) in scan.records.iter().enumerate() {
            let mut size = 0;
            for &cell in forest.record(record as usize) {
                let (node, role) = (cell.node as usize, forest.node(cell).role);
                scan.columns[node]
                    .push(lane, matches!(role, Role::Graded(_)).then_some(cell.value));
                size += units[node];
                if matches!(role, Role::Symbol(_)) {
                    constants[node] = cell.value;
                }
            }
            scan.oversized.extend((size > GREATEST_SIZE).then_some(lane));
            scan.sizes.push(size.min(GREATEST_SIZE) as i64);
        }
        scan.sizes.resize(scan.records.len().next_multiple_of(TILE), 0);
        if forest.metric == Metric::Estruch {
            scan.find_repeatable(collection, &constants);
        }
        Some(scan)
    }

    /// `constants` has the symbol of each node that is a constant of a scanned record.
    fn find_repeatable(&mut self, collection: &Collection, constants: &[u32]) {
        let mut uses = vec![0u8; collection.forest.symbols.len()];
        for &symbol in constants.iter().filter(|&&symbol| symbol != NONE) {
            uses[symbol as usize] = uses[symbol as usize].saturating_add(1);
        }
        let place = |node: usize| {
            let slot = collection.forest.nodes[node].slot;
            (slot.parent, slot.order)
        };
        let mut numbers = HashMap::new();
        for (node, &symbol) in constants.iter().enumerate() {
            if symbol != NONE && uses[symbol as usize] > 1 {
                let slot = *numbers.entry(place(node)).or_insert_with(|| {
                    self.repeatable.push(Vec::new());
                    self.repeatable.len() as u32 - 1
                });
                self.repeatable[slot as usize].push((symbol, node as u32));
            }
        }
        for (node, slot) in self.slots.iter_mut().enumerate() {
            *slot = numbers.get(&place(node)).copied().unwrap_or(NONE);
        }
    }

    /// The record in a lane.
    pub fn record(&self, lane: usize) -> usize {
        self.records[lane] as usize
    }

    /// Prepares a query, unless it is too large.
    pub fn probe<'a>(&'a self, collection: &'a Collection, query: usize) -> Option<Probe<'a>> {
        let (forest, cells) = (&collection.forest, collection.forest.record(query));
        let Weights::Fixed { units, unit } = &collection.weights else { return None };
        let size: Units = cells.iter().map(|cell| units[cell.node as usize]).sum();
        if size > GREATEST_SIZE {
            return None;
        }
        let mut probe = Probe {
            scan: self,
            collection,
            query,
            size: size as i64,
            unit: *unit,
            shared: Vec::with_capacity(cells.len()),
            graded: Vec::new(),
            repeats: Vec::new(),
        };
        let mut constants = Vec::with_capacity(cells.len());
        for &cell in cells {
            let column = &self.columns[cell.node as usize];
            let both = 2 * units[cell.node as usize] as i64;
            probe.shared.push((column, both));
            match forest.node(cell).role {
                Role::Graded(measure) => probe.graded.push((column, both, measure, cell.value)),
                Role::Symbol(_) if cell.value != NONE && self.slots[cell.node as usize] != NONE => {
                    constants.push(cell);
                }
                _ => {}
            }
        }
        constants.sort_unstable_by_key(|cell| cell.value);
        for equal in constants.chunk_by(|a, b| a.value == b.value).filter(|equal| equal.len() > 1) {
            self.add_repeats(equal, units, &mut probe.repeats);
        }
        Some(probe)
    }

    /// Lists the differences that can repeat among the slots where the query has one constant.
    fn add_repeats<'a>(&'a self, equal: &[Cell], units: &[Units], repeats: &mut Vec<Repeat<'a>>) {
        let mut rivals = Vec::with_capacity(4 * equal.len());
        for cell in equal {
            let others = &self.repeatable[self.slots[cell.node as usize] as usize];
            for &(symbol, node) in others.iter().filter(|other| other.0 != cell.value) {
                let cost = (units[cell.node as usize] + units[node as usize]) as i64;
                rivals.push((symbol, Reverse(cost), node));
            }
        }
        rivals.sort_unstable();
        for class in rivals.chunk_by(|a, b| a.0 == b.0).filter(|class| class.len() > 1) {
            repeats.extend(class.iter().enumerate().map(|(index, &(_, Reverse(cost), node))| {
                Repeat {
                    column: &self.columns[node as usize],
                    cost: cost as f64,
                    starts_class: index == 0,
                }
            }));
        }
    }
}

/// One place of a difference that may repeat. A class lists its places by falling cost.
struct Repeat<'a> {
    column: &'a Column,
    cost: f64,
    starts_class: bool,
}

/// A query, ready to be compared with runs of lanes.
pub(super) struct Probe<'a> {
    scan: &'a Scan,
    collection: &'a Collection<'a>,
    query: usize,
    size: i64,
    unit: f64,
    /// The query's nodes, each with the weight of two such symbols.
    shared: Vec<(&'a Column, i64)>,
    /// The same for the graded ones, with the query's value.
    graded: Vec<(&'a Column, i64, Measure, u32)>,
    repeats: Vec<Repeat<'a>>,
}

impl Probe<'_> {
    pub fn distances(&self, lanes: Range<usize>, out: &mut [f64]) {
        dispatch!(self.scan.level, simd => self.fill(simd, lanes.clone(), out));
        let record = |lane| self.scan.record(lane);
        if self.collection.sizes.is_some() {
            for (lane, out) in lanes.clone().zip(&mut *out) {
                *out = self.collection.scaled(*out, self.query, record(lane));
            }
        }
        for &lane in self.scan.oversized.iter().filter(|lane| lanes.contains(lane)) {
            out[lane - lanes.start] = self.collection.distance(self.query, record(lane));
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, lanes: Range<usize>, out: &mut [f64]) {
        let mut present = Vec::with_capacity(self.shared.len());
        let mut totals = [0; TILE];
        for tile in lanes.start / TILE..lanes.end.div_ceil(TILE) {
            let first = tile * TILE;
            let wanted = lanes.start.max(first) - first..(lanes.end - first).min(TILE);
            present.clear();
            for &(column, both) in &self.shared {
                if let Some(bits) = column.bits(tile) {
                    present.push((*bits, both));
                }
            }
            let mut wanted_bits = [0; WORDS];
            for word in wanted.start / 64..wanted.end.div_ceil(64) {
                let (sizes, totals) =
                    (&self.scan.sizes[first + 64 * word..], &mut totals[64 * word..]);
                subtract_shared(simd, self.size, &sizes[..64], &present, word, &mut totals[..64]);
                let below =
                    |lane: usize| !u64::MAX.unbounded_shl(lane.saturating_sub(64 * word) as u32);
                wanted_bits[word] = below(wanted.end) & !below(wanted.start);
            }
            self.add_grades(tile, &wanted, &mut totals);
            self.subtract_savings(tile, &wanted_bits, &mut totals);
            let out = &mut out[first + wanted.start - lanes.start..];
            for (out, &total) in out.iter_mut().zip(&totals[wanted]) {
                *out = total as f64 * self.unit;
            }
        }
    }

    #[inline(always)]
    fn add_grades(&self, tile: usize, wanted: &Range<usize>, totals: &mut [i64; TILE]) {
        let forest = &self.collection.forest;
        for &(column, both, measure, own) in &self.graded {
            let (Some(at), Some(graded)) = (column.find(tile), &column.graded) else { continue };
            let mut values = graded.0[graded.1[at] as usize..].iter();
            let cost = |value| {
                let grade = forest.grades.grade(measure, own, value, &forest.symbols);
                Units::from(both).graded(grade) as i64
            };
            for (word, &bits) in column.bits[at].iter().enumerate() {
                for (lane, &value) in ones(bits, word).zip(&mut values) {
                    if value != own && wanted.contains(&lane) {
                        totals[lane] = totals[lane].wrapping_add(cost(value));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn subtract_savings(&self, tile: usize, wanted: &Bits, totals: &mut [i64; TILE]) {
        // The lanes that have had the current difference once, and more than once; and how often.
        let (mut once, mut more) = ([0; WORDS], [0; WORDS]);
        let mut ranks = [0u32; TILE];
        for repeat in &self.repeats {
            if repeat.starts_class {
                (once, more) = ([0; WORDS], [0; WORDS]);
            }
            let Some(bits) = repeat.column.bits(tile) else { continue };
            for word in 0..WORDS {
                let again = bits[word] & once[word] & wanted[word];
                for lane in ones(again, word) {
                    ranks[lane] =
                        if more[word] >> (lane % 64) & 1 == 1 { ranks[lane] + 1 } else { 2 };
                    totals[lane] = totals[lane].wrapping_sub(saving(repeat.cost, ranks[lane]));
                }
                once[word] |= bits[word];
                more[word] |= again;
            }
        }
    }
}

/// The lanes of the bits that are set in a tile's `word`.
#[inline(always)]
fn ones(mut bits: u64, word: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| (64 * word + bits.trailing_zeros() as usize) % TILE);
        bits &= bits.wrapping_sub(1);
        lane
    })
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
