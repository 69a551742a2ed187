//! An IBM Model 1 lexicon with leave-one-out counts: how often each source key is linked to each
//! target key.
//!
//! A pair must not vouch for itself, or the rare words of a wrong pair would confirm it. So every
//! sentence is judged with the counts of its own pair left out.

use super::encoded::{Encoded, Key, Keys, Runs, VIEWS};

/// A key's counts are half believed once it has been seen this often.
const SMOOTHING: f32 = 2.0;
/// However well a word is known, a free translation may do without it.
const MAX_KNOWN: f32 = 0.92;
/// A count is dropped if it is a smaller share of either key's occurrences.
const MIN_SHARE: f32 = 0.006;
/// Stands for the pair of a sentence that is in none.
const NO_EXAMPLE: u32 = u32::MAX;

/// How often a source key and a target key were linked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    pub keys: [Key; 2],
    pub count: f32,
}

/// A pair to learn from. No sentence is in two, nor is a repeat of it.
pub(crate) struct Example {
    pub runs: Runs,
    /// The probability that the pair is a translation.
    pub weight: f32,
    pub links: Vec<WordLink>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WordLink {
    /// The positions of the two tokens in their runs.
    pub tokens: [u16; 2],
    pub probability: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub target: Key,
    count: f32,
    /// The part of the count that dictionaries and spelling gave.
    pub seed: f32,
    /// The two examples that gave most to the count. Any other's part is a third at most.
    contributors: [(u32, f32); 2],
}

impl Entry {
    /// The count without what two examples gave to it.
    pub fn leave_out(&self, examples: [u32; 2]) -> f32 {
        let [(first, most), (second, next)] = self.contributors;
        match (examples.contains(&first), examples.contains(&second)) {
            (false, false) => self.count,
            (true, true) => self.count - most - next,
            (true, false) => self.count - most,
            (false, true) => self.count - next,
        }
    }

    fn add(&mut self, contributor: u32, part: f32) {
        self.count += part;
        if contributor == NO_EXAMPLE {
            self.seed += part;
            return;
        }
        match &mut self.contributors {
            [same, _] | [_, same] if same.0 == contributor => same.1 += part,
            [_, least] if least.1 < part => *least = (contributor, part),
            _ => {}
        }
        if self.contributors[0].1 < self.contributors[1].1 {
            self.contributors.swap(0, 1);
        }
    }
}

/// How one token's views are interpolated, from the finest to the coarsest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Backoff {
    /// Turns a count in each view into the odds of that partner against no known partner.
    pub weights: [f32; VIEWS],
}

#[derive(Default)]
pub(crate) struct Side {
    /// The example that each sentence is in.
    pub examples: Vec<u32>,
    pub backoffs: Vec<Backoff>,
    /// For each token, the log of the chance that a translation shows no known partner for it.
    pub log_misses: Vec<f32>,
}

#[derive(Default)]
pub(crate) struct Lexicon {
    starts: Vec<usize>,
    entries: Vec<Entry>,
    pub sides: [Side; 2],
}

impl Lexicon {
    pub fn new(texts: [&Encoded; 2], seeds: &[Count], examples: &[Example]) -> Self {
        let mut seen = texts.map(|text| vec![0.0; text.counts.len()]);
        for side in 0..2 {
            seeds.iter().for_each(|seed| seen[side][seed.keys[side] as usize] += seed.count);
            for example in examples {
                let keys = texts[side].run(&example.runs[side]).as_flattened();
                keys.iter().for_each(|key| seen[side][*key as usize] += example.weight);
            }
        }
        let (starts, entries) = tabulate(texts, seeds, examples, &seen);
        let mut linked = texts.map(|text| vec![0.0; text.counts.len()]);
        let mut own = texts.map(|_| vec![Vec::new(); examples.len()]);
        for (source, row) in starts.windows(2).enumerate() {
            for entry in &entries[row[0]..row[1]] {
                let keys = [source as Key, entry.target];
                for (side, key) in keys.into_iter().enumerate() {
                    // A link counts by its partner's novelty, and so must its absence.
                    let novelty = texts[1 - side].mean_novelties[keys[1 - side] as usize];
                    linked[side][key as usize] += entry.count * novelty;
                    for (contributor, part) in
                        entry.contributors.into_iter().filter(|contributor| contributor.1 > 0.0)
                    {
                        own[side][contributor as usize].push((key, part * novelty));
                    }
                }
            }
        }
        let sides = [0, 1].map(|side| {
            let totals = seen[side].iter().zip(&linked[side]);
            let totals = totals.map(|(&seen, &linked)| Total { seen, linked }).collect();
            Side::new(texts[side], totals, examples, side, &own[side])
        });
        Lexicon { starts, entries, sides }
    }

    pub fn row(&self, source: Key) -> &[Entry] {
        &self.entries[self.starts[source as usize]..self.starts[source as usize + 1]]
    }
}

/// Sums the counts by source key, and drops those too small to matter.
fn tabulate(
    texts: [&Encoded; 2],
    seeds: &[Count],
    examples: &[Example],
    seen: &[Vec<f32>; 2],
) -> (Vec<usize>, Vec<Entry>) {
    let mut rows: Vec<Vec<(Key, u32, f32)>> = vec![Vec::new(); seen[0].len()];
    for seed in seeds {
        rows[seed.keys[0] as usize].push((seed.keys[1], NO_EXAMPLE, seed.count));
    }
    for (contributor, example) in examples.iter().enumerate() {
        let [source, target] = [0, 1].map(|side| texts[side].run(&example.runs[side]));
        for link in &example.links {
            let [i, j] = link.tokens.map(usize::from);
            for (from, to) in source[i].into_iter().zip(target[j]) {
                rows[from as usize].push((
                    to,
                    contributor as u32,
                    example.weight * link.probability,
                ));
            }
        }
    }
    let (mut starts, mut entries) = (vec![0], Vec::new());
    let (mut slots, mut sums) = (vec![usize::MAX; seen[1].len()], Vec::<Entry>::new());
    for (source, row) in rows.into_iter().enumerate() {
        for (target, contributor, part) in row {
            let slot = &mut slots[target as usize];
            if sums.get(*slot).is_none_or(|entry| entry.target != target) {
                *slot = sums.len();
                sums.push(Entry {
                    target,
                    count: 0.0,
                    seed: 0.0,
                    contributors: [(NO_EXAMPLE, 0.0); 2],
                });
            }
            sums[*slot].add(contributor, part);
        }
        let most_seen = |entry: &Entry| seen[0][source].max(seen[1][entry.target as usize]);
        entries.extend(sums.drain(..).filter(|entry| entry.count >= MIN_SHARE * most_seen(entry)));
        starts.push(entries.len());
    }
    (starts, entries)
}

/// How often a key occurs in the seeds and examples, and how often with a link.
#[derive(Clone, Copy)]
struct Total {
    seen: f32,
    linked: f32,
}

impl Side {
    fn new(
        text: &Encoded,
        totals: Vec<Total>,
        examples: &[Example],
        side: usize,
        own: &[Vec<(Key, f32)>],
    ) -> Self {
        let mut numbers = vec![NO_EXAMPLE; text.len()];
        for (number, example) in examples.iter().enumerate() {
            example.runs[side].clone().for_each(|it| numbers[text.originals[it]] = number as u32);
        }
        let numbers: Vec<u32> = text.originals.iter().map(|original| numbers[*original]).collect();
        let mut others = totals.clone();
        let (mut backoffs, mut log_misses) = (Vec::with_capacity(text.token_count()), Vec::new());
        for (sentence, &number) in numbers.iter().enumerate() {
            let tokens = text.sentence(sentence);
            let mut left_out: &[Key] = &[];
            if let Some(example) = examples.get(number as usize) {
                left_out = text.run(&example.runs[side]).as_flattened();
                for &key in left_out {
                    others[key as usize].seen -= example.weight;
                }
                for &(key, part) in &own[number as usize] {
                    others[key as usize].linked -= part;
                }
            }
            for keys in tokens {
                let (backoff, miss) = backoff(keys, &others);
                backoffs.push(backoff);
                log_misses.push(libm::logf(miss));
            }
            left_out.iter().for_each(|&key| others[key as usize] = totals[key as usize]);
        }
        Side { examples: numbers, backoffs, log_misses }
    }
}

/// Each view leaves a share to the next coarser one, a large share if it has seen little.
/// Also returns the chance that the token has no known partner in a translation.
fn backoff(keys: &Keys, totals: &[Total]) -> (Backoff, f32) {
    let (mut left, mut known) = (MAX_KNOWN, 0.0);
    let weights: [f32; VIEWS] = std::array::from_fn(|view| {
        let Total { seen, linked } = totals[keys[view] as usize];
        let weight = left / (seen.max(linked) + SMOOTHING);
        known += weight * linked;
        left = weight * SMOOTHING;
        weight
    });
    let miss = 1.0 - known;
    (Backoff { weights: weights.map(|weight| weight / miss) }, miss)
}
