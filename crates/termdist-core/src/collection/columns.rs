//! Records turned on their side: for each node, a bit for each record.

use std::ops::Range;

use crate::forest::{Cell, Forest, Measure, Role};

pub(super) const WORDS: usize = 4;
/// Records are stored in tiles of this many, and a rare node has bits only for the tiles that hold it.
pub(super) const TILE: usize = 64 * WORDS;

pub(super) type Bits = [u64; WORDS];

/// Some of a forest's records in some order. A record's place in that order is its lane.
pub(super) struct Columns {
    by_node: Vec<Column>,
    records: Vec<u32>,
}

/// The records that hold one node.
#[derive(Clone, Default)]
pub(super) struct Column {
    /// The tile of each entry of `bits`, or nothing if every tile has an entry.
    tiles: Vec<u32>,
    bits: Vec<Bits>,
    values: Option<Box<Values>>,
}

/// The values of a component's or a matched list's node, outside any item.
#[derive(Clone, Default)]
struct Values {
    /// In lane order. For a number, its identity; for a matched list, its number.
    symbols: Vec<u32>,
    /// What they stand for, if the field is numeric.
    numbers: Vec<f64>,
    /// Where the symbols for each entry of `bits` start.
    starts: Vec<u32>,
}

impl Columns {
    /// The nodes within the items of matched lists get bits only `with_items`.
    pub fn new(forest: &Forest, records: Vec<u32>, with_items: bool) -> Columns {
        let mut by_node = vec![Column::default(); forest.nodes.len()];
        let has_values = forest.nodes.iter().map(|node| {
            !node.in_item && matches!(node.role, Role::Component(_) | Role::Matched(_))
        });
        // Each node's state in the current tile, kept small because every cell touches it.
        let mut open: Vec<(Bits, bool, bool)> =
            has_values.map(|has_values| ([0; WORDS], false, has_values)).collect();
        let mut touched = Vec::new();
        for (tile, records) in records.chunks(TILE).enumerate() {
            // Looking up all the records first lets their cache misses overlap.
            let cells: Vec<&[Cell]> =
                records.iter().map(|&record| forest.record(record as usize)).collect();
            for (lane, cells) in cells.into_iter().enumerate() {
                let mut add = |cell: Cell| {
                    let (bits, is_touched, has_values) = &mut open[cell.node as usize];
                    bits[lane / 64 % WORDS] |= 1 << (lane % 64);
                    if !std::mem::replace(is_touched, true) {
                        touched.push(cell.node as usize);
                        by_node[cell.node as usize].start_tile(tile, *has_values);
                    }
                    if *has_values {
                        by_node[cell.node as usize].push_value(forest, cell);
                    }
                };
                if with_items {
                    forest.visit(cells, &mut add)
                } else {
                    cells.iter().copied().for_each(add)
                }
            }
            for node in touched.drain(..) {
                by_node[node].bits.push(std::mem::take(&mut open[node].0));
                open[node].1 = false;
            }
        }
        let tiles = records.len().div_ceil(TILE);
        by_node
            .iter_mut()
            .filter(|column| column.tiles.len() * 4 >= tiles)
            .for_each(|column| column.pad(tiles));
        Columns { by_node, records }
    }

    pub fn of(&self, node: u32) -> &Column {
        &self.by_node[node as usize]
    }

    /// The record in each lane.
    pub fn records(&self) -> &[u32] {
        &self.records
    }
}

impl Column {
    fn start_tile(&mut self, tile: usize, has_values: bool) {
        if self.tiles.is_empty() {
            // Most nodes of long lists and of maps are in one tile only.
            self.bits.reserve_exact(1);
        }
        self.tiles.push(tile as u32);
        if has_values {
            let values = self.values.get_or_insert_default();
            values.starts.push(values.symbols.len() as u32);
        }
    }

    fn push_value(&mut self, forest: &Forest, cell: Cell) {
        let values = self.values.get_or_insert_default();
        if let Role::Component(Measure::Number { .. }) = forest.node(cell).role {
            let (number, identity) = forest.components.number(cell.value);
            values.numbers.push(number);
            values.symbols.push(identity);
        } else {
            values.symbols.push(cell.value);
        }
    }

    /// Gives each of `count` tiles an entry, which spares searching for it.
    fn pad(&mut self, count: usize) {
        fn spread<T: Copy + Default>(entries: &mut Vec<T>, tiles: &[u32], count: usize) {
            let mut all = vec![T::default(); count];
            tiles.iter().zip(&*entries).for_each(|(&tile, &entry)| all[tile as usize] = entry);
            *entries = all;
        }
        let tiles = std::mem::take(&mut self.tiles);
        spread(&mut self.bits, &tiles, count);
        if let Some(values) = &mut self.values {
            spread(&mut values.starts, &tiles, count);
        }
    }

    #[inline(always)]
    fn entry(&self, tile: usize) -> Option<usize> {
        match self.tiles.is_empty() {
            true => (tile < self.bits.len()).then_some(tile),
            false => self.tiles.binary_search(&(tile as u32)).ok(),
        }
    }

    /// The lanes of a tile that hold the node.
    #[inline(always)]
    pub fn bits(&self, tile: usize) -> Bits {
        self.entry(tile).map_or([0; WORDS], |entry| self.bits[entry])
    }

    /// Calls `visit` with each of a tile's `lanes` that holds the node, and with its value.
    #[inline(always)]
    pub fn for_each(&self, tile: usize, lanes: &Range<usize>, mut visit: impl FnMut(usize, u32)) {
        let (bits, within) = (self.bits(tile), span(lanes));
        let mut values = self.values(tile).0[count(bits, span(&(0..lanes.start)))..].iter();
        for word in 0..WORDS {
            for (lane, &value) in ones(bits[word] & within[word], word).zip(&mut values) {
                visit(lane, value);
            }
        }
    }

    /// For a component's node, the symbols of those lanes in order, and any numbers that they stand for.
    #[inline(always)]
    pub fn values(&self, tile: usize) -> (&[u32], &[f64]) {
        let (Some(entry), Some(values)) = (self.entry(tile), &self.values) else {
            return (&[], &[]);
        };
        let start = values.starts[entry] as usize;
        let count: u32 = self.bits[entry].iter().map(|bits| bits.count_ones()).sum();
        let range = start..start + count as usize;
        (&values.symbols[range.clone()], values.numbers.get(range).unwrap_or_default())
    }
}

/// The lanes of the bits that are set in a tile's `word`.
#[inline(always)]
pub(super) fn ones(mut bits: u64, word: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| (64 * word + bits.trailing_zeros() as usize) % TILE);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// The bits of a tile's `lanes`.
#[inline(always)]
pub(super) fn span(lanes: &Range<usize>) -> Bits {
    std::array::from_fn(|word| {
        let from = |lane: usize| u64::MAX.unbounded_shl(lane.saturating_sub(64 * word) as u32);
        from(lanes.start) & !from(lanes.end)
    })
}

/// How many of `lanes` have their bit set.
#[inline(always)]
pub(super) fn count(bits: Bits, lanes: Bits) -> usize {
    (0..WORDS).map(|word| (bits[word] & lanes[word]).count_ones() as usize).sum()
}
