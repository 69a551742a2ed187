//! An inverted index, which finds the sentences worth scoring without reading the others.

/// The sentences in which each term occurs.
pub(crate) struct Index {
    lists: Vec<Vec<u32>>,
    sentences: usize,
}

impl Index {
    pub fn new(terms: usize, sentences: impl Iterator<Item = impl Iterator<Item = u32>>) -> Self {
        let mut index = Index { lists: vec![Vec::new(); terms], sentences: 0 };
        for (number, sentence) in (0..).zip(sentences) {
            for term in sentence {
                let list = &mut index.lists[term as usize];
                if list.last() != Some(&number) {
                    list.push(number);
                }
            }
            index.sentences += 1;
        }
        index
    }

    pub fn searcher(&self) -> Searcher<'_> {
        Searcher { index: self, gains: vec![0.0; self.sentences], reached: Vec::new() }
    }
}

/// Scratch space for one search after another.
pub(crate) struct Searcher<'a> {
    index: &'a Index,
    gains: Vec<f32>,
    reached: Vec<u32>,
}

impl Searcher<'_> {
    /// The `wanted` best sentences. Each gains from the `(term, gain)` that it holds, and its sum
    /// is divided by its `handicap`, which is at least 1.
    ///
    /// Terms that gain most for the work are read first, and `budget` occurrences are read at
    /// most, so a search takes no longer in a long text than in a short one.
    pub fn search(
        &mut self,
        terms: &mut [(u32, f32)],
        mut budget: usize,
        wanted: usize,
        handicap: impl Fn(usize) -> f32,
    ) -> Vec<usize> {
        let list = |term: u32| &self.index.lists[term as usize];
        terms.sort_by_cached_key(|&(term, gain)| (list(term).len() as f32 / gain).to_bits());
        self.reached.resize(budget + 1, 0);
        let mut reached = 0;
        for &mut (term, gain) in terms {
            let read = list(term).len().min(budget);
            for &sentence in &list(term)[..read] {
                // Whether a sentence is new cannot be predicted, so this does not branch on it.
                self.reached[reached] = sentence;
                reached += usize::from(self.gains[sentence as usize] == 0.0);
                self.gains[sentence as usize] += gain;
            }
            budget -= read;
        }
        let mut best: Vec<(f32, usize)> = Vec::with_capacity(wanted + 1);
        let mut floor = 0.0;
        for sentence in self.reached[..reached].iter().map(|sentence| *sentence as usize) {
            let gain = std::mem::take(&mut self.gains[sentence]);
            if gain > floor && gain > floor * handicap(sentence) {
                let score = gain / handicap(sentence);
                best.insert(best.partition_point(|other| other.0 >= score), (score, sentence));
                best.truncate(wanted);
                floor = best.get(wanted - 1).map_or(floor, |last| last.0);
            }
        }
        best.into_iter().map(|(_, sentence)| sentence).collect()
    }
}
