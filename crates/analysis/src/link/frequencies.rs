//! How rare each word and each value is in its field, and so how much sharing it says.

use hashbrown::HashMap;
use libm::logf;

use super::corpus::{Cell, Corpus, Word};

/// No file is large enough to show how rare a model number or a phone number is. A code that no
/// other record has gains this much for each character past the fourth, up to the tenth.
const CODE_CHARACTER: f32 = 1.5;

pub(super) struct Frequencies {
    fields: Vec<Counts>,
    records: f32,
    /// How many of a word's occurrences are those of the pair being compared: two within one file,
    /// and one across two. They are left out of its count.
    own: u32,
}

#[derive(Clone, Default)]
struct Counts {
    words: HashMap<u64, u32>,
    values: HashMap<u64, u32>,
    filled: f32,
    discount: f32,
}

impl Frequencies {
    pub fn new(corpus: &Corpus, fields: usize, own: u32) -> Self {
        let mut fields = vec![Counts::default(); fields];
        for record in corpus.records() {
            for word in record.words {
                let counts = &mut fields[record.cell(word).field as usize];
                *counts.words.entry(word.key).or_default() += 1;
            }
            for cell in record.cells {
                let counts = &mut fields[cell.field as usize];
                *counts.values.entry(cell.key).or_default() += 1;
                counts.filled += 1.0;
            }
        }
        for counts in &mut fields {
            // Ney's absolute discount, which nears 1 in a field whose words seldom recur.
            let seen =
                |times| counts.words.values().filter(|&&count| count == times).count() as f32;
            counts.discount = ((seen(1) + 1.0) / (seen(1) + 2.0 * seen(2) + 2.0)).min(0.95);
        }
        Self { fields, records: corpus.len() as f32, own }
    }

    /// Gives the words and the cells of `corpus` their information.
    pub fn weigh(&self, corpus: &mut Corpus) {
        corpus.update(|cells, words| {
            for word in words {
                let cell = &mut cells[word.cell as usize];
                word.information = self.of_word(word, &self.fields[cell.field as usize]);
                cell.total += word.information;
            }
            for cell in cells {
                cell.information = self.of_cell(cell, &self.fields[cell.field as usize]);
            }
        });
    }

    fn of_word(&self, word: &Word, counts: &Counts) -> f32 {
        let count = counts.words.get(&word.key).copied().unwrap_or(0);
        let is_unique_code = word.span.alphabet.has_digits() && count <= self.own;
        let characters = if is_unique_code { word.span.len().clamp(4, 10) - 4 } else { 0 };
        self.information(count, counts) + CODE_CHARACTER * characters as f32
    }

    /// The words of a value depend on each other. Once they single out a record, more of them add
    /// little, and a value that recurs says no more than its own frequency does.
    fn of_cell(&self, cell: &Cell, counts: &Counts) -> f32 {
        let knee = logf(self.records + 100.0) + 2.0;
        let damped = match cell.total {
            total if total > knee => knee * (1.0 + logf(total / knee)),
            total => total,
        };
        match counts.values.get(&cell.key) {
            Some(&count) if count > 2 => damped.min(self.information(count, counts)),
            _ => damped,
        }
    }

    fn information(&self, count: u32, counts: &Counts) -> f32 {
        // To fill a sparse field at all is some evidence, though records of one source do it alike.
        let population = (counts.filled * self.records).sqrt() + 1.0;
        // A file of ten records cannot show that a word is rarer than one in ten, but most are.
        let population = if count <= self.own { population.max(50.0) } else { population };
        let others = count.saturating_sub(self.own) as f32 + 1.0 - counts.discount;
        logf(population / others)
    }
}
