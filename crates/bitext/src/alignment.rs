//! The result of aligning two texts.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use crate::dictionary::{Coverage, Dictionary, Entry};
use crate::note::Note;
use crate::pair::Pair;

/// What [`align_texts`](crate::align_texts) finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alignment {
    /// The pairs, by source. No sentence is in two of them. Copies are among them unless
    /// [`Options::min_score`](crate::Options::min_score) is above 0.
    pub pairs: Vec<Pair>,
    /// The source's sentences that are in no pair, and the target's. Blank ones are left out.
    pub unpaired: [Vec<usize>; 2],
    /// Whether most pairs lie in stretches where the texts are in the same order.
    pub in_order: bool,
    /// What the user should know.
    pub notes: Vec<Note>,
    /// The least score that was kept. Where the texts are in order, the automatic choice also
    /// keeps a pair below it whose sentences are translated, but may be grouped another way.
    pub threshold: f64,
    /// How each of [`Options::dictionaries`](crate::Options::dictionaries) fits the texts.
    pub coverage: Vec<Coverage>,
    /// Whether too few pairs were found to learn from. The texts then hold few translations, or
    /// share too few names, numbers and spellings to start without a dictionary.
    pub shares_little: bool,
}

impl Alignment {
    /// The word matches of all pairs, most frequent first, as a dictionary for other texts. It is
    /// empty unless [`Options::match_words`](crate::Options::match_words) was set.
    pub fn lexicon(&self) -> Dictionary {
        // A repeated pair is no new evidence.
        let mut seen = HashSet::new();
        let fresh = self.pairs.iter().filter(|pair| {
            seen.insert((
                pair.score.to_bits(),
                pair.words.iter().map(|word| &word.source).collect::<Vec<_>>(),
            ))
        });
        let mut counts: BTreeMap<(&str, &str), f32> = BTreeMap::new();
        for word in fresh.flat_map(|pair| &pair.words) {
            *counts.entry((&word.source, &word.target)).or_default() += word.probability;
        }
        let entry = |((source, target), weight): ((&str, &str), f32)| Entry {
            source: source.into(),
            target: target.into(),
            weight,
        };
        let mut entries: Vec<Entry> = counts.into_iter().map(entry).collect();
        entries.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Dictionary::from_entries(entries)
    }
}
