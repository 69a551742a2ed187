//! One source sentence, prepared once and compared with many targets.

use std::ops::Range;

use super::Model;
use super::encoded::{Key, Runs};
use super::evidence::Evidence;
use super::guess::{add_guesses, margins};
use super::hmm::Link;
use super::lexicon::{Entry, WordLink};

/// A link with lower odds changes too little to be worth following.
const MIN_ODDS: f32 = 2.0;
/// A less likely link is not learned from.
const MIN_PROBABILITY: f32 = 0.03;
/// Bounds the work on two lines that repeat one word over and over.
const MAX_LINKS: usize = 4_000;
const END: u32 = u32::MAX;

/// Absolute discounting of the learned counts. The first pairs that support a word match may have
/// been chosen only because they agree with the pair at hand.
#[derive(Clone, Copy)]
pub(crate) struct Discount {
    /// What is taken from each count.
    pub first: f32,
    /// The share of a count that is left in any case.
    pub floor: f32,
}

impl Discount {
    pub const NONE: Self = Discount { first: 0.0, floor: 1.0 };
    /// Leaves only the seeds, and the matches that many pairs support.
    pub const STRICT: Self = Discount { first: 4.0, floor: 0.0 };
}

/// A source token and a target token, by their positions in their sentences.
#[derive(Clone, Copy)]
pub(crate) struct TokenPair {
    pub tokens: [u16; 2],
    /// For each of the two, the odds that the other is its partner, against no known partner.
    pub odds: [f32; 2],
}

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

pub(crate) struct Query<'a> {
    pub model: &'a Model<'a>,
    pub source: usize,
    discount: Discount,
    translations: Vec<Translation>,
    /// The first translation for each target key.
    heads: Vec<u32>,
    /// The odds of each source token and the target token at hand, as either side sees them.
    column: Vec<[f32; 2]>,
    touched: Vec<u32>,
    pairs: Vec<TokenPair>,
    links: [Vec<Link>; 2],
    scratch: Vec<f64>,
}

impl<'a> Query<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        Query {
            model,
            source: usize::MAX,
            discount: Discount::NONE,
            translations: Vec::new(),
            heads: vec![END; model.texts[1].counts.len()],
            column: Vec::new(),
            touched: Vec::new(),
            pairs: Vec::new(),
            links: Default::default(),
            scratch: Vec::new(),
        }
    }

    pub fn prepare(&mut self, source: usize) {
        if source == self.source {
            return;
        }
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

    /// The evidence for a pair, by the HMM.
    pub fn evidence(&mut self, runs: &Runs, discount: Discount) -> Evidence {
        let Model { texts, lengths, ratio, jumps, constants, .. } = self.model;
        self.discount = discount;
        self.link(runs);
        self.discount = Discount::NONE;
        let constants = [0, 1]
            .map(|side| constants.evidence(texts[side], side, &runs[side], &self.links[side]));
        // As far as the counts are doubted, so are set phrases, which look-alikes share.
        let power = 1.0 + 4.0 * (1.0 - discount.floor);
        for (side, links) in self.links.iter_mut().enumerate() {
            let novelties = &texts[1 - side].novelties[texts[1 - side].run_span(&runs[1 - side])];
            for link in links {
                let novelty = novelties[link.place as usize];
                link.odds *= if power > 1.0 { libm::powf(novelty, power) } else { novelty };
            }
        }
        Evidence::new(
            [0, 1].map(|side| jumps[side].log_odds(&self.links[side], &mut self.scratch)),
            [0, 1].map(|side| self.model.log_miss(side, &runs[side])),
            libm::logf(ratio.odds(lengths.of(runs)).max(0.01)),
            constants,
        )
    }

    /// Appends the tokens of two sentences that may translate each other, with odds that count
    /// each partner by its novelty.
    pub fn novel_pairs(&mut self, sentences: [usize; 2], pairs: &mut Vec<TokenPair>) {
        let start = pairs.len();
        self.prepare(sentences[0]);
        self.token_pairs(sentences[1], pairs);
        let [sources, targets] = [0, 1].map(|side| {
            let text = self.model.texts[side];
            &text.novelties[text.span(sentences[side])]
        });
        for TokenPair { tokens: [i, j], odds } in &mut pairs[start..] {
            odds[0] *= targets[usize::from(*j)];
            odds[1] *= sources[usize::from(*i)];
        }
    }

    /// Appends the tokens of the source and of a target that may translate each other.
    fn token_pairs(&mut self, target: usize, pairs: &mut Vec<TokenPair>) {
        let Model { texts, lexicon, .. } = self.model;
        let own = [lexicon.sides[0].examples[self.source], lexicon.sides[1].examples[target]];
        let backoffs = &lexicon.sides[1].backoffs[texts[1].span(target)];
        let start = pairs.len();
        for (j, (keys, backoff)) in (0..).zip(texts[1].sentence(target).iter().zip(backoffs)) {
            for (&key, weight) in keys.iter().zip(backoff.weights) {
                self.add_translations(key, weight, own);
            }
            for i in self.touched.drain(..) {
                let odds = std::mem::take(&mut self.column[i as usize]);
                if odds[0].max(odds[1]) > MIN_ODDS {
                    pairs.push(TokenPair { tokens: [i as u16, j], odds });
                }
            }
        }
        if pairs.len() > start + MAX_LINKS {
            pairs[start..].sort_by(|a, b| b.odds[0].total_cmp(&a.odds[0]));
            pairs.truncate(start + MAX_LINKS);
        }
    }

    /// Lists, for each side, the partners that its tokens may have in the other run. Returns the
    /// numbers of tokens.
    fn link(&mut self, runs: &Runs) -> [usize; 2] {
        let model = self.model;
        let spans = [0, 1].map(|side| model.texts[side].run_span(&runs[side]));
        let sizes = spans.each_ref().map(Range::len);
        let mut pairs = std::mem::take(&mut self.pairs);
        self.links.iter_mut().for_each(Vec::clear);
        for source in runs[0].clone() {
            self.prepare(source);
            for target in runs[1].clone() {
                let before = |side: usize, it| model.texts[side].span(it).start - spans[side].start;
                let offsets = [before(0, source), before(1, target)];
                self.token_pairs(target, &mut pairs);
                for TokenPair { tokens, odds } in pairs.drain(..) {
                    let tokens = [0, 1].map(|side| offsets[side] as u32 + u32::from(tokens[side]));
                    let distortion = model.distortion(tokens, sizes);
                    for side in (0..2).filter(|side| odds[*side] > MIN_ODDS) {
                        let rarity = sizes[1 - side] as f32 / distortion;
                        let (step, place) = (tokens[side], tokens[1 - side]);
                        let odds = odds[side] / rarity;
                        self.links[side].push(Link { step, place, odds, rarity });
                    }
                }
            }
        }
        self.pairs = pairs;
        for links in &mut self.links {
            if !links.is_sorted_by_key(|link| link.step) {
                links.sort_unstable_by_key(|link| (link.step, link.place));
            }
        }
        sizes
    }

    /// Adds the translations for one key of a target token to the column.
    fn add_translations(&mut self, key: Key, weight: f32, own: [u32; 2]) {
        let mut next = self.heads[key as usize];
        while let Some(translation) = self.translations.get(next as usize) {
            let Discount { first, floor } = self.discount;
            let learned = translation.entry.leave_out(own) - translation.entry.seed;
            let count = (translation.entry.seed + (learned - first).max(learned * floor)).max(1e-6);
            let cell = &mut self.column[translation.token as usize];
            if cell[0] == 0.0 {
                self.touched.push(translation.token);
            }
            cell[0] += count * translation.weight * self.model.texts[1].rarity(key);
            cell[1] += count * weight * translation.source_rarity;
            next = translation.next;
        }
    }

    /// The probability that each source token is linked to each target token, by source token. A
    /// link counts as far as both sides agree on it. Also returns the numbers of tokens.
    fn agreed_links(&mut self, runs: &Runs) -> (Vec<f32>, [usize; 2]) {
        let sizes = self.link(runs);
        let mut views = vec![[0.0; 2]; sizes[0] * sizes[1]];
        for (side, links) in self.links.iter().enumerate() {
            let posteriors = self.model.jumps[side].posteriors(links);
            for (link, posterior) in links.iter().zip(posteriors) {
                let (i, j) =
                    if side == 0 { (link.step, link.place) } else { (link.place, link.step) };
                views[i as usize * sizes[1] + j as usize][side] = posterior as f32;
            }
        }
        (views.iter().map(|[a, b]| (a * b).sqrt()).collect(), sizes)
    }

    /// The log of the chance that a translation leaves these tokens without an agreed link, as the
    /// mean of both sides.
    pub fn unexplained(&mut self, runs: &Runs) -> f32 {
        let (cells, sizes) = self.agreed_links(runs);
        let side = |(side, linked): (usize, Vec<f32>)| -> f32 {
            let span = self.model.texts[side].run_span(&runs[side]);
            let misses = &self.model.lexicon.sides[side].log_misses[span];
            linked.iter().zip(misses).map(|(linked, miss)| (1.0 - linked).max(0.0) * miss).sum()
        };
        margins(&cells, sizes).into_iter().enumerate().map(side).sum::<f32>() / 2.0
    }

    /// Which tokens translate each other, supposing that the sentences do.
    pub fn word_links(&mut self, runs: &Runs) -> Vec<WordLink> {
        let (mut cells, sizes) = self.agreed_links(runs);
        add_guesses(self.model, runs, &mut cells);
        let link = |(cell, probability): (usize, f32)| WordLink {
            tokens: [(cell / sizes[1]) as u16, (cell % sizes[1]) as u16],
            probability,
        };
        cells.into_iter().enumerate().filter(|cell| cell.1 > MIN_PROBABILITY).map(link).collect()
    }
}
