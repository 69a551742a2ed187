//! The match masks of as many patterns as are swept at once.

use crate::kernel::{LANES, Layout, Masks, STRIP, Twin, TwinMasks, rows_by_symbol};
use crate::{Matches, Symbol};

#[derive(Clone, Debug)]
pub(super) struct Batch {
    /// Each lane's length, or for short strings a bit for each of its rows.
    pub heights: Twin,
    pub shortest: usize,
    pub longest: usize,
    table: Table,
}

#[derive(Clone, Debug)]
enum Table {
    /// For each pair of strips, the masks of every right symbol.
    Dense(Vec<Twin>),
    /// For each pair of strips, only the masks that are not empty. Large alphabets need that.
    Sparse(Vec<Vec<Entry>>),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    right: Symbol,
    word: u32,
    rows: u64,
}

impl Batch {
    /// The table is dense if it is given a number of right `symbols`.
    pub fn new<'a>(
        patterns: impl Iterator<Item = (&'a [Symbol], &'a Matches)> + Clone,
        layout: Layout,
        symbols: Option<usize>,
    ) -> Self {
        let lengths = patterns.clone().map(|(string, _)| string.len());
        let (shortest, longest) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
        let twins = longest.div_ceil(2 * STRIP).max(1);
        let mut table = match symbols {
            Some(symbols) => Table::Dense(vec![Twin::default(); twins * symbols]),
            None => Table::Sparse(vec![Vec::new(); twins]),
        };
        let mut heights = Twin::default();
        let (mut previous, mut rows): (&[Symbol], Vec<_>) = (&[], Vec::new());
        for (lane, (string, matches)) in patterns.enumerate() {
            let (word, shift) = layout.place(lane, 0);
            *word_of(&mut heights, word) |= match layout {
                Layout::Short(_) => (((1u128 << string.len()) - 1) as u64) << shift,
                Layout::Long => string.len() as u64,
            };
            if !std::ptr::eq(string, previous) {
                (previous, rows) = (string, string.chunks(STRIP).map(rows_by_symbol).collect());
            }
            for (strip, rows) in rows.iter().enumerate() {
                let (word, _) = layout.place(lane, strip);
                for &(left, rows) in rows {
                    for &right in matches.partners(left) {
                        let entry = Entry { right, word: word as u32, rows: rows << shift };
                        table.add(strip / 2, symbols.unwrap_or(0), entry);
                    }
                }
            }
        }
        Self { heights, shortest, longest, table }
    }

    pub fn masks<'a>(&'a self, right: &'a mut RightSymbols) -> BatchMasks<'a> {
        BatchMasks { table: &self.table, right }
    }
}

impl Table {
    #[inline]
    fn add(&mut self, twin: usize, symbols: usize, entry: Entry) {
        match self {
            Self::Dense(masks) => entry.add_to(&mut masks[twin * symbols + entry.right as usize]),
            Self::Sparse(twins) => twins[twin].push(entry),
        }
    }
}

impl Entry {
    #[inline]
    fn add_to(self, masks: &mut Twin) {
        *word_of(masks, self.word as usize) |= self.rows;
    }
}

#[inline]
fn word_of(twin: &mut Twin, word: usize) -> &mut u64 {
    &mut twin[word / LANES % 2].0[word % LANES]
}

/// How the symbols of one right string index a strip's masks.
pub(super) struct RightSymbols {
    /// How many masks a strip has.
    count: usize,
    /// For sparse tables, each symbol's mask. Mask 0 takes those that the string lacks.
    slots: Vec<Symbol>,
    masks: Vec<Twin>,
}

impl RightSymbols {
    /// Also returns the string as indices. Symbols from `unmatched` on match nothing.
    pub fn new(right: &[Symbol], unmatched: Symbol, is_dense: bool) -> (Self, Vec<Symbol>) {
        let symbols = right.iter().map(|symbol| unmatched.min(*symbol));
        if is_dense {
            let count = unmatched as usize + 1;
            return (Self { count, slots: Vec::new(), masks: Vec::new() }, symbols.collect());
        }
        let (mut slots, mut count) = (vec![0; unmatched as usize + 1], 1);
        let slot = |symbol: Symbol| {
            if slots[symbol as usize] == 0 {
                slots[symbol as usize] = count as Symbol;
                count += 1;
            }
            slots[symbol as usize]
        };
        let columns = symbols.map(slot).collect();
        (Self { count, slots, masks: vec![Twin::default(); count] }, columns)
    }
}

pub(super) struct BatchMasks<'a> {
    table: &'a Table,
    right: &'a mut RightSymbols,
}

impl TwinMasks for BatchMasks<'_> {
    #[inline]
    fn twins(&mut self, index: usize) -> &[Twin] {
        let RightSymbols { count, slots, masks } = self.right;
        match self.table {
            Table::Dense(table) => &table[index * *count..][..*count],
            Table::Sparse(twins) => {
                masks.fill(Twin::default());
                for entry in &twins[index] {
                    entry.add_to(&mut masks[slots[entry.right as usize] as usize]);
                }
                masks
            }
        }
    }
}

/// The masks of one lane, for a pattern that is swept alone.
pub(super) struct LaneMasks<'a> {
    pub all: BatchMasks<'a>,
    pub lane: usize,
    pub table: &'a mut Vec<u64>,
}

impl Masks<u64> for LaneMasks<'_> {
    fn strip(&mut self, index: usize) -> &[u64] {
        self.table.clear();
        self.table
            .extend(self.all.twins(index / 2).iter().map(|masks| masks[index % 2].0[self.lane]));
        self.table
    }
}
