//! Everything that is learned from the pairs found so far.

mod constants;
pub(crate) mod diagonal;
pub(crate) mod encoded;
pub(crate) mod evidence;
mod guess;
mod hmm;
pub(crate) mod length;
pub(crate) mod lexicon;
pub(crate) mod query;
mod seeds;
mod spelling;
mod words;

use std::ops::Range;

use rayon::prelude::*;

use self::constants::Constants;
use self::encoded::{Encoded, Runs};
use self::hmm::{JumpCounts, Jumps};
use self::length::{Lengths, Ratio};
use self::lexicon::{Count, Example, Lexicon};
use self::query::Query;
use self::words::Passage;
use crate::dictionary::Entry;
use crate::{Error, Pair, Progress, report};

/// A pair below this is not learned from.
const MIN_EXAMPLE: f64 = 0.1;
/// Pairs are worked on in batches, between which the work can be cancelled.
const BATCH: usize = 128;
/// The share of links that are expected to ignore the diagonal, whatever the examples say.
const ANYWHERE: f32 = 0.1;
/// Distances from the diagonal are counted in this many bins.
const DISTORTION_BINS: usize = 16;

/// What is known before any pair is found.
pub(crate) struct Basis<'a> {
    texts: [&'a Encoded; 2],
    seeds: Vec<Count>,
    lengths: Lengths,
}

impl<'a> Basis<'a> {
    pub fn new(texts: [&'a Encoded; 2], entries: &[Entry<&str>]) -> Self {
        Basis { texts, seeds: seeds::seeds(texts, entries), lengths: Lengths::new(texts) }
    }
}

pub(crate) struct Model<'a> {
    basis: &'a Basis<'a>,
    pub texts: [&'a Encoded; 2],
    pub lexicon: Lexicon,
    pub lengths: &'a Lengths,
    pub ratio: Ratio,
    pub constants: Constants,
    /// Word order, as each side's tokens step through the other side.
    pub jumps: [Jumps; 2],
    /// How much likelier than chance a link is at each distance from the diagonal.
    distortions: [f32; DISTORTION_BINS],
}

impl<'a> Model<'a> {
    /// The model before any pair is known.
    pub fn new(basis: &'a Basis<'a>) -> Self {
        Self::from_examples(basis, &[])
    }

    /// Learns from the likely ones among some pairs. A repeated sentence teaches once.
    pub fn relearn(&mut self, pairs: &[(Runs, f64)], progress: Progress) -> Result<(), Error> {
        let mut has_taught = self.texts.map(|text| vec![false; text.len()]);
        let mut is_new = |runs: &Runs| {
            let originals = |side: usize| self.texts[side].originals[runs[side].clone()].iter();
            let is_new = (0..2).all(|side| originals(side).all(|it| !has_taught[side][*it]));
            for side in (0..2).filter(|_| is_new) {
                originals(side).for_each(|it| has_taught[side][*it] = true);
            }
            is_new
        };
        let likely: Vec<_> =
            pairs.iter().filter(|(runs, weight)| *weight > MIN_EXAMPLE && is_new(runs)).collect();
        let examples = self.each(&likely, progress, |query, (runs, probability)| Example {
            runs: runs.clone(),
            weight: *probability as f32,
            links: query.word_links(runs),
        })?;
        // The old table is freed before the new one is built.
        self.lexicon = Lexicon::default();
        *self = Self::from_examples(self.basis, &examples);
        Ok(())
    }

    /// Calls `work` for each item in parallel, with a query to use. Progress stands still meanwhile,
    /// but the work can be cancelled.
    pub fn each<I: Sync, T: Send>(
        &self,
        items: &[I],
        progress: Progress,
        work: impl Fn(&mut Query, &I) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let batch = |query: &mut Query, items: &[I]| {
            report(progress, 0, 0)?;
            Ok(items.iter().map(|item| work(query, item)).collect::<Vec<T>>())
        };
        let batches = items.par_chunks(BATCH).map_init(|| Query::new(self), batch);
        Ok(batches.collect::<Result<Vec<_>, Error>>()?.into_iter().flatten().collect())
    }

    /// Adds to each pair the words that match in it.
    pub fn explain(
        &self,
        sentences: [&[&str]; 2],
        pairs: &[Pair],
        progress: Progress,
    ) -> Result<Vec<Pair>, Error> {
        self.each(pairs, progress, |query, pair| {
            let runs = pair.sides();
            let sides =
                [0, 1].map(|side| Passage::new(self.texts[side], &runs[side], sentences[side]));
            let words =
                if pair.copy { Vec::new() } else { words::spell(sides, query.word_links(&runs)) };
            Pair { words, ..pair.clone() }
        })
    }

    fn from_examples(basis: &'a Basis<'a>, examples: &[Example]) -> Self {
        let Basis { texts, ref seeds, ref lengths } = *basis;
        let mut jumps = [0, 1].map(|_| JumpCounts::new(50.0, 0.3));
        // The share of all cells that lies at each distance, and a mild leaning to the diagonal.
        let chance = |bin: usize| {
            (2 * (DISTORTION_BINS - bin) - 1) as f32 / (DISTORTION_BINS * DISTORTION_BINS) as f32
        };
        let mut distortions: [f32; DISTORTION_BINS] =
            std::array::from_fn(|bin| 100.0 * chance(bin) / (2 + bin) as f32);
        for example in examples {
            let sizes = [0, 1].map(|side| texts[side].run_span(&example.runs[side]).len());
            let sure = example.links.iter().filter(|link| link.probability > 0.5);
            let mut sure: Vec<(u32, u32)> =
                sure.map(|link| (link.tokens[0].into(), link.tokens[1].into())).collect();
            sure.iter().for_each(|&(i, j)| distortions[distortion_bin([i, j], sizes)] += 1.0);
            for side in 0..2 {
                sure.sort_unstable();
                jumps[side].add(&sure, sizes[1 - side]);
                sure.iter_mut().for_each(|link| *link = (link.1, link.0));
            }
        }
        let total: f32 = distortions.iter().sum();
        let pairs: Vec<_> = examples.iter().map(|it| (lengths.of(&it.runs), it.weight)).collect();
        Model {
            basis,
            texts,
            lexicon: Lexicon::new(texts, seeds, examples),
            constants: Constants::new(texts, seeds, examples),
            lengths,
            ratio: Ratio::of_sentences(lengths.backgrounds.each_ref()).fitted(&pairs),
            jumps: jumps.map(|counts| counts.estimate()),
            distortions: std::array::from_fn(|bin| {
                ANYWHERE + (1.0 - ANYWHERE) * distortions[bin] / total / chance(bin)
            }),
        }
    }

    /// The log of the chance that a translation shows no known partner for any token of a run.
    pub fn log_miss(&self, side: usize, run: &Range<usize>) -> f32 {
        self.lexicon.sides[side].log_misses[self.texts[side].run_span(run)].iter().sum()
    }

    /// How much likelier than chance it is that these two tokens are linked.
    pub fn distortion(&self, tokens: [u32; 2], sizes: [usize; 2]) -> f32 {
        self.distortions[distortion_bin(tokens, sizes)]
    }
}

fn distortion_bin(tokens: [u32; 2], sizes: [usize; 2]) -> usize {
    let [source, target] = [0, 1].map(|side| (tokens[side] as f32 + 0.5) / sizes[side] as f32);
    ((source - target).abs() * DISTORTION_BINS as f32) as usize
}
