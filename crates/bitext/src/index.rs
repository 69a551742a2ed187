//! An inverted index, which finds the sentences worth scoring without reading the others.

/// A term is common if it occurs in one of this many sentences.
const COMMON: usize = 512;
/// How many common terms a search looks up, of those whose lists it cannot read.
const MAX_LOOKED_UP: usize = 6;

pub(crate) struct Index {
    /// The sentences in which each term occurs.
    lists: Vec<Vec<u32>>,
    /// The same with a bit for each sentence, for the common terms; empty for the others.
    bitmaps: Vec<Vec<u64>>,
    sentences: usize,
}

impl Index {
    pub fn new(terms: usize, text: impl Iterator<Item = impl Iterator<Item = u32>>) -> Self {
        let (mut lists, mut sentences) = (vec![Vec::new(); terms], 0);
        for (number, sentence) in (0..).zip(text) {
            for term in sentence {
                let list = &mut lists[term as usize];
                if list.last() != Some(&number) {
                    list.push(number);
                }
            }
            sentences += 1;
        }
        let bitmap = |list: &Vec<u32>| {
            if list.len() <= sentences / COMMON {
                return Vec::new();
            }
            let mut bitmap = vec![0; usize::div_ceil(sentences, 64)];
            list.iter()
                .for_each(|sentence| bitmap[*sentence as usize / 64] |= 1 << (sentence % 64));
            bitmap
        };
        Index { bitmaps: lists.iter().map(bitmap).collect(), lists, sentences }
    }

    pub fn searcher(&self) -> Searcher<'_> {
        Searcher { index: self, sums: vec![0.0; self.sentences], reached: Vec::new() }
    }
}

/// Scratch space for one search after another.
pub(crate) struct Searcher<'a> {
    index: &'a Index,
    /// By sentence, and zero between searches.
    sums: Vec<f32>,
    /// The sentences that the lists have reached, with their sums.
    reached: Vec<(u32, f32)>,
}

impl Searcher<'_> {
    /// The `wanted` best sentences. Each gains from the `(term, gain)` that it holds, and its sum
    /// is divided by its `penalty`, which is at least 1.
    ///
    /// The lists that gain most for the work are read first, and `budget` occurrences at most, so
    /// a search takes no longer in a long text than in a short one. Common terms beyond the
    /// budget still count, for the sentences that other terms have reached.
    pub fn search(
        &mut self,
        mut terms: Vec<(u32, f32)>,
        budget: usize,
        wanted: usize,
        penalty: impl Fn(usize) -> f32,
    ) -> Vec<usize> {
        self.read_lists(&mut terms, budget);
        terms.retain(|(term, _)| !self.index.bitmaps[*term as usize].is_empty());
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        for &(term, gain) in terms.iter().take(MAX_LOOKED_UP) {
            let (bitmap, gains) = (&self.index.bitmaps[term as usize], [0.0, gain]);
            for (sentence, sum) in &mut self.reached {
                *sum += gains[(bitmap[*sentence as usize / 64] >> (*sentence % 64)) as usize & 1];
            }
        }
        let mut best: Vec<(f32, usize)> = Vec::with_capacity(wanted + 1);
        let mut floor = 0.0;
        for &(sentence, sum) in &self.reached {
            let score = if sum > floor { sum / penalty(sentence as usize) } else { continue };
            if score > floor {
                best.insert(
                    best.partition_point(|other| other.0 >= score),
                    (score, sentence as usize),
                );
                best.truncate(wanted);
                floor = best.get(wanted - 1).map_or(floor, |last| last.0);
            }
        }
        best.into_iter().map(|(_, sentence)| sentence).collect()
    }

    /// Fills `reached`, and leaves the terms whose lists did not fit the budget.
    fn read_lists(&mut self, terms: &mut Vec<(u32, f32)>, budget: usize) {
        let list = |term: u32| &self.index.lists[term as usize];
        terms.sort_by_cached_key(|&(term, gain)| (list(term).len() as f32 / gain).to_bits());
        self.reached.clear();
        terms.retain(|&(term, gain)| {
            let (list, left) = (list(term), budget - self.reached.len());
            // Part of a list is better than nothing, but no fair evidence beside other lists.
            if list.len() > left && left < budget {
                return true;
            }
            let list = &list[..list.len().min(left)];
            list.iter().for_each(|sentence| self.sums[*sentence as usize] += gain);
            self.reached.extend(list.iter().map(|sentence| (*sentence, 0.0)));
            false
        });
        for (sentence, sum) in &mut self.reached {
            // A sentence that was reached twice is ruled out the second time, with no branch.
            *sum = std::mem::replace(&mut self.sums[*sentence as usize], f32::NEG_INFINITY);
        }
        self.reached.iter().for_each(|(sentence, _)| self.sums[*sentence as usize] = 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_equals_scoring_every_sentence_once_it_reaches_them_all() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            // Term 0 is in every sentence and is read first, so any budget reaches them all.
            let sentence = |rng: &mut fastrand::Rng| {
                (0..100).filter(|term| *term == 0 || rng.bool()).collect()
            };
            let sentences: Vec<Vec<u32>> = (0..30).map(|_| sentence(&mut rng)).collect();
            let mut terms = vec![(0, 1000.0)];
            terms.extend((0..MAX_LOOKED_UP).map(|_| (rng.u32(1..100), rng.u8(1..9) as f32)));
            let penalty = |sentence: usize| (1 << (sentence % 2)) as f32;
            let score = |sentence: usize| {
                let held = terms.iter().filter(|(term, _)| sentences[sentence].contains(term));
                held.map(|(_, gain)| gain).sum::<f32>() / penalty(sentence)
            };
            let mut expected: Vec<usize> = (0..30).collect();
            expected.sort_by(|a, b| score(*b).total_cmp(&score(*a)));

            let index = Index::new(100, sentences.iter().map(|terms| terms.iter().copied()));
            let found = index.searcher().search(terms.clone(), rng.usize(30..200), 4, penalty);
            assert_eq!(found, expected[..4]);
        }
    }
}
