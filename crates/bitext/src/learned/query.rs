//! One source sentence, prepared once and compared with many targets.

use super::evidence::Evidence;
use super::guess::add_guesses;
use super::hmm::Link;
use super::lexicon::{Entry, WordLink};
use super::model::Model;
use super::text::Key;

/// A link with lower odds changes too little to be worth following.
const MIN_ODDS: f32 = 2.0;
/// A less likely link is not learned from.
const MIN_PROBABILITY: f32 = 0.05;
/// Bounds the work on two lines that repeat one word over and over.
const MAX_LINKS: usize = 4_000;
const END: u32 = u32::MAX;

/// An entry of the translation table, for one token of the source.
struct Translation {
    entry: Entry,
    token: u32,
    /// Turns the entry's count into odds, for the source token.
    weight: f32,
    source_rarity: f32,
    /// The next translation for the same key.
    next: u32,
}

pub(super) struct Query<'a> {
    pub model: &'a Model<'a>,
    pub source: usize,
    translations: Vec<Translation>,
    /// The first translation for each target key.
    heads: Vec<u32>,
    /// The odds of each source token and the target token at hand, as either side sees them.
    column: Vec<[f32; 2]>,
    touched: Vec<u32>,
    links: [Vec<Link>; 2],
    scratch: Vec<f64>,
}

impl<'a> Query<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        Query {
            model,
            source: 0,
            translations: Vec::new(),
            heads: vec![END; model.texts[1].counts.len()],
            column: Vec::new(),
            touched: Vec::new(),
            links: Default::default(),
            scratch: Vec::new(),
        }
    }

    pub fn prepare(&mut self, source: usize) {
        let Model { texts, lexicon, .. } = self.model;
        self.translations
            .drain(..)
            .for_each(|translation| self.heads[translation.entry.target as usize] = END);
        self.source = source;
        let own = [lexicon.sides[0].examples[source]; 2];
        let backoffs = &lexicon.sides[0].backoffs[texts[0].span(source)];
        self.column.resize(backoffs.len(), [0.0; 2]);
        for (token, (keys, backoff)) in (0..).zip(texts[0].sentence(source).iter().zip(backoffs)) {
            for (&key, weight) in keys.iter().zip(backoff.weights) {
                let source_rarity = texts[0].rarity(key);
                for &entry in lexicon.row(key).iter().filter(|entry| entry.leave_out(own) > 1e-3) {
                    let head = &mut self.heads[entry.target as usize];
                    let next = std::mem::replace(head, self.translations.len() as u32);
                    self.translations.push(Translation {
                        entry,
                        token,
                        weight,
                        source_rarity,
                        next,
                    });
                }
            }
        }
    }

    /// The target keys that the source's tokens may translate into, with the odds of each.
    pub fn translations(&self) -> impl Iterator<Item = (Key, f32)> {
        let own = [self.model.lexicon.sides[0].examples[self.source]; 2];
        self.translations.iter().map(move |translation| {
            (translation.entry.target, translation.entry.leave_out(own) * translation.weight)
        })
    }

    pub fn evidence(&mut self, target: usize) -> Evidence {
        self.link(target);
        let Model { texts, lexicon, lengths, jumps, .. } = self.model;
        let sentences = [self.source, target];
        let constants = [0, 1].map(|side| {
            self.model.constants.evidence(texts[side], side, sentences[side], &self.links[side])
        });
        for (side, other) in [target, self.source].into_iter().enumerate() {
            let novelties = &texts[1 - side].novelties[texts[1 - side].span(other)];
            self.links[side]
                .iter_mut()
                .for_each(|link| link.odds *= novelties[link.place as usize]);
        }
        Evidence::new(
            [0, 1].map(|side| jumps[side].log_odds(&self.links[side], &mut self.scratch)),
            [lexicon.sides[0].log_misses[self.source], lexicon.sides[1].log_misses[target]],
            lengths.evidence(texts[0].log_lengths[self.source], texts[1].log_lengths[target]),
            constants,
        )
    }

    fn sizes(&self, target: usize) -> [usize; 2] {
        [self.column.len(), self.model.texts[1].span(target).len()]
    }

    /// Lists, for each side, the partners that its tokens may have in the other sentence.
    fn link(&mut self, target: usize) {
        let Model { texts, lexicon, .. } = self.model;
        let sizes = self.sizes(target);
        let own = [lexicon.sides[0].examples[self.source], lexicon.sides[1].examples[target]];
        let backoffs = &lexicon.sides[1].backoffs[texts[1].span(target)];
        self.links.iter_mut().for_each(Vec::clear);
        for (j, (keys, backoff)) in (0..).zip(texts[1].sentence(target).iter().zip(backoffs)) {
            for (&key, weight) in keys.iter().zip(backoff.weights) {
                self.add_translations(key, weight, own);
            }
            for i in self.touched.drain(..) {
                let (tokens, distortion) = ([i, j], self.model.distortion([i, j], sizes));
                let ratios = std::mem::take(&mut self.column[i as usize]);
                for side in 0..2 {
                    if ratios[side] > MIN_ODDS {
                        let rarity = sizes[1 - side] as f32 / distortion;
                        let (step, place) = (tokens[side], tokens[1 - side]);
                        self.links[side].push(Link {
                            step,
                            place,
                            odds: ratios[side] / rarity,
                            rarity,
                        });
                    }
                }
            }
        }
        for links in &mut self.links {
            if links.len() > MAX_LINKS {
                links.sort_by(|a, b| b.odds.total_cmp(&a.odds));
                links.truncate(MAX_LINKS);
            }
            if !links.is_sorted_by_key(|link| link.step) {
                links.sort_unstable_by_key(|link| (link.step, link.place));
            }
        }
    }

    /// Adds the translations for one key of a target token to the column.
    fn add_translations(&mut self, key: Key, weight: f32, own: [u32; 2]) {
        let mut next = self.heads[key as usize];
        while let Some(translation) = self.translations.get(next as usize) {
            let count = translation.entry.leave_out(own).max(1e-6);
            let cell = &mut self.column[translation.token as usize];
            if cell[0] == 0.0 {
                self.touched.push(translation.token);
            }
            cell[0] += count * translation.weight * self.model.texts[1].rarity(key);
            cell[1] += count * weight * translation.source_rarity;
            next = translation.next;
        }
    }

    /// Which tokens translate each other, supposing that the sentences do.
    pub fn word_links(&mut self, target: usize) -> Vec<WordLink> {
        self.link(target);
        let sizes = self.sizes(target);
        let mut views = vec![[0.0; 2]; sizes[0] * sizes[1]];
        for (side, links) in self.links.iter().enumerate() {
            let posteriors = self.model.jumps[side].posteriors(links);
            for (link, posterior) in links.iter().zip(posteriors) {
                let (i, j) =
                    if side == 0 { (link.step, link.place) } else { (link.place, link.step) };
                views[i as usize * sizes[1] + j as usize][side] = posterior as f32;
            }
        }
        // A link counts as far as both sides agree on it.
        let mut cells: Vec<f32> = views.iter().map(|[a, b]| (a * b).sqrt()).collect();
        add_guesses(self.model, [self.source, target], &mut cells);
        let link = |(cell, probability): (usize, f32)| WordLink {
            tokens: [(cell / sizes[1]) as u16, (cell % sizes[1]) as u16],
            probability,
        };
        cells.into_iter().enumerate().filter(|cell| cell.1 > MIN_PROBABILITY).map(link).collect()
    }
}
