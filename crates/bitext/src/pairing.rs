//! The pairs found so far, and the sentences that are still free.
//!
//! A search sees a repeated sentence once, as its original. Its match is then spread over the
//! occurrences, one to one.

use hashbrown::HashMap;

use crate::corpus::Corpus;
use crate::pair::{Found, Pair};

/// For each original of each side, how many of its occurrences still need a translation.
pub(crate) struct Open([Vec<u32>; 2]);

impl Open {
    pub fn occurrences(&self, side: usize, sentence: usize) -> u32 {
        self.0[side][sentence]
    }

    pub fn has(&self, side: usize, sentence: usize) -> bool {
        self.0[side][sentence] > 0
    }

    pub fn has_both(&self, [source, target]: [usize; 2]) -> bool {
        self.has(0, source) && self.has(1, target)
    }

    /// The open sentences of a side.
    pub fn sentences(&self, side: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.0[side].len()).filter(move |sentence| self.has(side, *sentence))
    }

    /// The numbers of open sentences.
    pub fn counts(&self) -> [usize; 2] {
        [0, 1].map(|side| self.sentences(side).count())
    }

    /// The numbers of all sentences.
    pub fn sizes(&self) -> [usize; 2] {
        self.0.each_ref().map(Vec::len)
    }

    /// Takes each sentence as if it occurred once.
    pub fn once(self) -> Self {
        Open(self.0.map(|side| side.into_iter().map(|count| count.min(1)).collect()))
    }
}

pub(crate) struct Pairing<'a> {
    corpus: &'a Corpus<'a>,
    pairs: Vec<Pair>,
    free: [Vec<bool>; 2],
}

impl<'a> Pairing<'a> {
    pub fn new(corpus: &'a Corpus<'a>) -> Self {
        let free = corpus.sides.each_ref().map(|side| vec![true; side.len()]);
        Pairing { corpus, pairs: Vec::new(), free }
    }

    /// Takes a pair of these very sentences, unless one of them is taken.
    pub fn add(&mut self, pair: Pair) {
        if self.free.iter().zip(pair.sides()).any(|(free, run)| free[run].contains(&false)) {
            return;
        }
        for (free, sentences) in self.free.iter_mut().zip(pair.sides()) {
            free[sentences].fill(false);
        }
        self.pairs.push(pair);
    }

    pub fn open(&self) -> Open {
        Open([0, 1].map(|at| {
            let side = &self.corpus.sides[at];
            let mut open = vec![0; side.len()];
            for sentence in (0..side.len()).filter(|it| self.free[at][*it] && !side.foreign[*it]) {
                open[side.originals[sentence]] += 1;
            }
            open
        }))
    }

    /// Pairs the free occurrences of matched originals. A repeated sentence goes where its
    /// neighbour's partner points, and else in order.
    pub fn spread(&mut self, matches: &[Pair]) {
        let [sources, targets] = self.corpus.sides.each_ref().map(|side| &side.originals);
        let by_source: HashMap<usize, &Pair> = matches.iter().map(|it| (it.source, it)).collect();
        let mut occurrences: HashMap<usize, Vec<usize>> =
            matches.iter().map(|it| (it.target, Vec::new())).collect();
        for (target, original) in targets.iter().enumerate().rev() {
            occurrences.get_mut(original).into_iter().for_each(|all| all.push(target));
        }
        let mut next = None;
        for (source, original) in sources.iter().enumerate() {
            let found = by_source.get(original).filter(|_| self.free[0][source]);
            next = found.and_then(|found| {
                let fits =
                    |it: &usize| targets.get(*it) == Some(&found.target) && self.free[1][*it];
                let left = occurrences.get_mut(&found.target)?;
                let target =
                    next.filter(fits).or_else(|| std::iter::from_fn(|| left.pop()).find(fits))?;
                let (copy, words) = (found.copy, found.words.clone());
                self.add(Pair { copy, words, ..Pair::new([source, target], found.score) });
                Some(target + 1)
            });
        }
    }

    /// Adds the copies that found no translation, and then the `doubtful` matches of originals.
    pub fn finish(mut self, doubtful: &[Pair], threshold: f64) -> Found {
        self.spread(&self.corpus.copies.iter().map(|it| Pair::of_copy(*it)).collect::<Vec<_>>());
        let kept = self.pairs.len();
        self.spread(doubtful);
        let [sources, targets] = self.corpus.sides.each_ref().map(|side| &side.indices);
        for pair in &mut self.pairs {
            (pair.source, pair.source_last) = (sources[pair.source], sources[pair.source_last]);
            (pair.target, pair.target_last) = (targets[pair.target], targets[pair.target_last]);
        }
        let doubtful = self.pairs.split_off(kept);
        Found { pairs: self.pairs, doubtful, threshold, ..Found::default() }
    }
}
