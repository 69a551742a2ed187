//! Blocking: the few records worth comparing with a query, from an inverted index of rare keys.

use hashbrown::HashMap;

use super::corpus::{Cell, Corpus, Record, Word};
use super::words::{extend, hash};
use crate::Result;
use crate::progress::Ticker;

/// Letters at each end of a word that are keys too. One typing error spares one end.
const AFFIX: usize = 4;
/// The weight of an affix or a pair of words, beside a word's.
const DERIVED: f32 = 0.7;
/// The postings that a query may read for each of its keys. It spends them on its rarest keys, so
/// the work for a query does not grow with the file.
const POSTINGS_A_KEY: usize = 20;
/// The queries of a small file share this many postings, if that gives each one more.
const POSTINGS_IN_ALL: usize = 4_000_000;

#[derive(Clone, Copy, Default)]
struct Posting {
    record: u32,
    weight: f32,
}

pub(super) struct Index {
    /// The start and the length of each key's postings.
    lists: HashMap<u64, (u32, u32)>,
    postings: Vec<Posting>,
    records: usize,
}

/// Space that one thread reuses from query to query.
#[derive(Default)]
pub(super) struct Search {
    keys: Keys,
    lists: Vec<(u32, u32, f32)>,
    scores: Vec<f32>,
    found: Vec<(u32, f32)>,
}

impl Index {
    pub fn new(corpus: &Corpus, ticker: &Ticker) -> Result<Index> {
        let mut keys = Keys::default();
        let mut lists: HashMap<u64, (u32, u32)> = HashMap::new();
        let heed =
            |record: u32| if record.is_multiple_of(4096) { ticker.advance(0) } else { Ok(()) };
        for record in 0..corpus.len() as u32 {
            heed(record)?;
            for &(key, _) in keys.of(corpus.record(record)) {
                lists.entry(key).or_default().1 += 1;
            }
        }
        let mut end = 0;
        for (start, length) in lists.values_mut() {
            end += *length;
            *start = end;
        }
        let mut postings = vec![Posting::default(); end as usize];
        for record in (0..corpus.len() as u32).rev() {
            heed(record)?;
            for &(key, weight) in keys.of(corpus.record(record)) {
                let (start, _) = lists.entry(key).or_default();
                *start -= 1;
                postings[*start as usize] = Posting { record, weight };
            }
        }
        Ok(Index { lists, postings, records: corpus.len() })
    }

    /// Up to `count` records that share the most with `query`, best first.
    pub fn search<'a>(
        &self,
        query: Record,
        count: usize,
        search: &'a mut Search,
    ) -> &'a [(u32, f32)] {
        let Search { keys, lists, scores, found } = search;
        scores.resize(self.records, 0.0);
        lists.clear();
        lists.extend(keys.of(query).iter().filter_map(|(key, weight)| {
            self.lists.get(key).map(|&(start, length)| (start, length, *weight))
        }));
        lists.sort_by_key(|&(_, length, _)| length);
        found.clear();
        let mut budget = (POSTINGS_A_KEY * lists.len()).max(POSTINGS_IN_ALL / self.records.max(1));
        for &(start, length, weight) in lists.iter() {
            if length as usize > budget && found.len() >= count {
                break;
            }
            let rarity = libm::logf((self.records + 1) as f32 / length as f32);
            let read = budget.min(length as usize);
            budget -= read;
            for posting in &self.postings[start as usize..][..read] {
                let score = &mut scores[posting.record as usize];
                if *score == 0.0 {
                    found.push((posting.record, 0.0));
                }
                *score += rarity * rarity * weight * posting.weight;
            }
        }
        for (record, score) in found.iter_mut() {
            *score = std::mem::take(&mut scores[*record as usize]);
        }
        let best_first = |a: &(u32, f32), b: &(u32, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if found.len() > count {
            found.select_nth_unstable_by(count, best_first);
            found.truncate(count);
        }
        found.sort_unstable_by(best_first);
        found
    }
}

#[derive(Default)]
struct Keys {
    keys: Vec<(u64, f32)>,
    in_order: Vec<Word>,
}

impl Keys {
    /// The record's words, their ends, its pairs of adjacent words and its whole values. The keys
    /// of a long value weigh less each.
    fn of(&mut self, record: Record) -> &[(u64, f32)] {
        let Keys { keys, in_order } = self;
        keys.clear();
        in_order.clear();
        in_order.extend(record.words);
        in_order.sort_unstable_by_key(|word| word.span.start);
        let weight = |cell: &Cell| 1.0 / (cell.span.len() as f32 + 10.0).sqrt();
        let mut before: Option<&[u8]> = None;
        for word in in_order.iter() {
            let weight = weight(&record.cells[word.cell as usize]);
            let letters = record.spelling(word.span).letters;
            keys.push((word.key, weight));
            if letters.len() > AFFIX {
                keys.push((hash(&letters[..AFFIX]), weight * DERIVED));
                keys.push((!hash(&letters[letters.len() - AFFIX..]), weight * DERIVED));
            }
            if let Some(before) = before.replace(letters) {
                keys.push((extend(hash(before), letters), weight * DERIVED));
            }
        }
        keys.extend(record.cells.iter().map(|cell| (cell.key, weight(cell))));
        keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        keys.dedup_by_key(|key| key.0);
        let norm = keys.iter().map(|key| key.1 * key.1).sum::<f32>().sqrt();
        keys.iter_mut().for_each(|key| key.1 /= norm);
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::super::matcher::Side;
    use super::super::{Table, fields};
    use super::*;

    /// A small file is within the budget, so nothing may be missed.
    #[test]
    fn the_index_gives_what_comparing_all_keys_gives() {
        let rng = &mut fastrand::Rng::with_seed(3);
        let mut text =
            || String::from_iter((0..12).map(|_| rng.choice(['a', 'b', 'c', 'd', ' ']).unwrap()));
        let table = Table::from_rows(&["x", "y"], (0..60).map(|_| [text(), text()]));
        let ticker = &Ticker::new(0, &crate::unwatched);
        let (fields, _) = fields::of_table(&table, &[]).unwrap();
        let corpus = Side::new(&table, fields, usize::MAX, 2, ticker).unwrap().0.corpus;
        let keys = Vec::from_iter(
            corpus
                .records()
                .map(|record| HashMap::<_, _>::from_iter(Keys::default().of(record).to_vec())),
        );
        let (index, mut search) = (Index::new(&corpus, ticker).unwrap(), Search::default());
        for (query, own) in corpus.records().zip(&keys) {
            let similarity = |other: &HashMap<u64, f32>| {
                let rarity = |key| {
                    (61.0 / keys.iter().filter(|keys| keys.contains_key(key)).count() as f32).ln()
                };
                own.iter()
                    .filter_map(|(key, weight)| {
                        Some(weight * other.get(key)? * rarity(key).powi(2))
                    })
                    .sum::<f32>()
            };
            let mut expected = Vec::from_iter(keys.iter().map(similarity));
            expected.sort_by(|first, second| second.total_cmp(first));
            let found = index.search(query, 5, &mut search);
            assert_eq!(found.len(), expected[..5].iter().filter(|&&score| score > 0.0).count());
            for (&(record, score), expected) in found.iter().zip(expected) {
                assert!(
                    (score - expected).abs() < 1e-4
                        && (score - similarity(&keys[record as usize])).abs() < 1e-4
                );
            }
        }
    }
}
