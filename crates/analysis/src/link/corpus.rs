//! One file's distinct records, as words.

use std::ops::Range;

use rayon::prelude::*;

use super::fields::Rows;
use super::spelling::{Alphabet, Spelling};
use super::words::{Words, hash};
use crate::Result;
use crate::progress::Ticker;

/// Records are stored in blocks of this many, which threads fill side by side.
const BLOCK: usize = 1024;

/// A word of a record.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub key: u64,
    /// Minus the log of the chance that another record has the word in this field.
    pub information: f32,
    /// Its place among the record's cells.
    pub cell: u32,
    pub span: Span,
}

/// All that a record holds in one field.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// The hash of its letters, without the breaks between words.
    pub key: u64,
    pub field: u32,
    /// How many words it has, with repeats.
    pub words: u16,
    pub has_decimal: bool,
    /// The sum of its words' information.
    pub total: f32,
    /// The information of the whole, which is less, since the words of a value go together.
    pub information: f32,
    pub span: Span,
}

/// A piece of a record's letters.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    end: u32,
    pub alphabet: Alphabet,
}

impl Span {
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    /// In the order of their fields.
    pub cells: &'a [Cell],
    /// In the order of their keys, and then of their cells.
    pub words: &'a [Word],
    letters: &'a [u8],
}

impl<'a> Record<'a> {
    pub fn spelling(&self, span: Span) -> Spelling<'a> {
        let letters = &self.letters[span.start as usize..span.end as usize];
        Spelling { letters, alphabet: span.alphabet }
    }

    pub fn cell(&self, word: &Word) -> &'a Cell {
        &self.cells[word.cell as usize]
    }

    /// The place of `field` among the cells, if the record fills it.
    pub fn find(&self, field: u32) -> Option<usize> {
        self.cells.binary_search_by_key(&field, |cell| cell.field).ok()
    }
}

/// The records are in the order of their fingerprints. So no result depends on the order of the
/// rows, and the first records are a random sample.
pub(super) struct Corpus {
    blocks: Vec<Block>,
    /// The rows that are not blank, with identical ones together.
    rows: Vec<usize>,
    /// Where each record's rows start, and where the last one's end.
    starts: Vec<usize>,
}

impl Corpus {
    /// The first `limit` distinct records of `rows`, with no information in their words yet.
    pub fn new(rows: &Rows, limit: usize, ticker: &Ticker) -> Result<Corpus> {
        let (order, starts) = distinct(rows, limit);
        let blocks = starts[..starts.len() - 1].par_chunks(BLOCK).map(|starts| {
            let (mut block, mut words) = (Block::default(), Words::default());
            starts.iter().for_each(|&start| block.push(&rows.cells(order[start]), &mut words));
            block.words.shrink_to_fit();
            block.cells.shrink_to_fit();
            ticker.advance(0).map(|()| block)
        });
        Ok(Corpus { blocks: blocks.collect::<Result<_>>()?, rows: order, starts })
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn record(&self, record: u32) -> Record<'_> {
        let block = &self.blocks[record as usize / BLOCK];
        let [cells, words, letters] = block.ranges(record as usize % BLOCK);
        Record {
            cells: &block.cells[cells],
            words: &block.words[words],
            letters: &block.letters[letters],
        }
    }

    pub fn records(&self) -> impl DoubleEndedIterator<Item = Record<'_>> + ExactSizeIterator {
        (0..self.len() as u32).map(|record| self.record(record))
    }

    /// The identical rows that `record` stands for, in order.
    pub fn rows(&self, record: u32) -> &[usize] {
        &self.rows[self.starts[record as usize]..self.starts[record as usize + 1]]
    }

    /// The record of each of `count` rows, unless the row is blank.
    pub fn records_of_rows(&self, count: usize) -> Vec<Option<u32>> {
        let mut records = vec![None; count];
        for record in 0..self.len() as u32 {
            self.rows(record).iter().for_each(|&row| records[row] = Some(record));
        }
        records
    }

    /// Lets `update` change each record's cells and words.
    pub fn update(&mut self, update: impl Fn(&mut [Cell], &mut [Word]) + Sync) {
        self.blocks.par_iter_mut().for_each(|block| {
            for record in 0..block.ends.len() {
                let [cells, words, _] = block.ranges(record);
                update(&mut block.cells[cells], &mut block.words[words]);
            }
        });
    }
}

/// The rows that are not blank by fingerprint, and the bounds of the first `limit` runs of them.
pub(super) fn distinct(rows: &Rows, limit: usize) -> (Vec<usize>, Vec<usize>) {
    let print = |row| rows.fingerprint(row).map(|print| (print, row));
    let mut prints: Vec<_> = (0..rows.len()).into_par_iter().filter_map(print).collect();
    prints.par_sort_unstable();
    let mut starts = vec![0];
    for run in prints.chunk_by(|first, second| first.0 == second.0).take(limit) {
        starts.push(starts[starts.len() - 1] + run.len());
    }
    (prints.into_iter().map(|(_, row)| row).collect(), starts)
}

#[derive(Default)]
struct Block {
    cells: Vec<Cell>,
    words: Vec<Word>,
    letters: Vec<u8>,
    /// Where each record ends in those three.
    ends: Vec<[usize; 3]>,
}

impl Block {
    fn ranges(&self, record: usize) -> [Range<usize>; 3] {
        let starts = record.checked_sub(1).map_or([0; 3], |before| self.ends[before]);
        [0, 1, 2].map(|part| starts[part]..self.ends[record][part])
    }

    fn push(&mut self, cells: &[(u32, &str)], read: &mut Words) {
        let (first_cell, first_letter) = (self.cells.len(), self.letters.len());
        let mut words = Vec::new();
        for &(field, text) in cells {
            read.read(text);
            if read.spans.is_empty() {
                continue;
            }
            let offset = self.letters.len() - first_letter;
            let span = |range: &Range<usize>| Span {
                start: (offset + range.start) as u32,
                end: (offset + range.end) as u32,
                alphabet: Alphabet::of(&read.letters[range.clone()]),
            };
            let cell = (self.cells.len() - first_cell) as u32;
            let word =
                |(range, key): &_| Word { key: *key, information: 0.0, cell, span: span(range) };
            words.extend(read.spans.iter().map(word));
            self.cells.push(Cell {
                key: hash(&read.letters),
                field,
                words: read.spans.len().try_into().unwrap_or(u16::MAX),
                has_decimal: read.has_decimal,
                total: 0.0,
                information: 0.0,
                span: span(&(0..read.letters.len())),
            });
            self.letters.extend(&read.letters);
        }
        words.sort_by_key(|word| word.key);
        words.dedup_by_key(|word| (word.key, word.cell));
        self.words.extend(words);
        self.ends.push([self.cells.len(), self.words.len(), self.letters.len()]);
    }
}
