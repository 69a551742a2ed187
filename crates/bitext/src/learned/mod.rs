//! The default method: match the sentences, learn word matches from the likely pairs, and repeat.

mod belief;
mod candidates;
mod constants;
mod evidence;
mod guess;
mod hmm;
mod length;
mod lexicon;
mod model;
mod query;
mod seeds;
mod spelling;
mod text;
mod words;

use rayon::prelude::*;

use self::belief::{Belief, Stage};
use self::candidates::Candidates;
use self::lexicon::Example;
use self::model::Model;
use self::query::Query;
use self::text::Text;
use crate::dictionary::Entry;
use crate::matching::{Scored, best_matching};
use crate::pair::Found;
use crate::{Error, Pair, Progress, report};

/// A pair is kept if it is more likely a translation than not.
const THRESHOLD: f64 = 0.5;
/// A pair below this is not reported, whatever the threshold.
const MIN_SCORE: f64 = 0.01;
/// A pair below this is not learned from.
const MIN_EXAMPLE: f64 = 0.1;
/// Rounds go on while they multiply the expected number of pairs by more than this.
const MIN_GROWTH: f64 = 1.03;
/// A lexicon that was learned from this many pairs gains little from another round.
const ENOUGH_PAIRS: f64 = 40_000.0;
const MIN_ROUNDS: u64 = 3;
const MAX_ROUNDS: u64 = 20;
const PAIRED_ROUNDS: usize = 4;

/// Pairs the sentences of two texts, neither of which is empty.
pub(crate) fn align(
    sentences: [&[&str]; 2],
    entries: &[Entry<&str>],
    match_words: bool,
    progress: Progress,
) -> Result<Found, Error> {
    let (source, target) = rayon::join(|| Text::new(sentences[0]), || Text::new(sentences[1]));
    let (texts, sizes) = ([&source, &target], sentences.map(<[_]>::len));
    let seeds = seeds::seeds(texts, entries);
    let mut model = Model::new(texts, &seeds, &[]);
    let mut candidates = Candidates::new(sizes);
    let mut belief = Belief::new(sizes);
    let matching = |candidates: &Candidates| {
        let scored: Vec<Scored> =
            candidates.live.iter().map(|c| (c.sentences, c.probability)).collect();
        best_matching(&scored, sizes, MIN_SCORE)
    };
    let mut most = 0.0;
    for round in 1..=MAX_ROUNDS {
        // The number of rounds is not known ahead, so the total grows with each extra one.
        let progress =
            |done, total| progress((round - 1) * total + done, (MIN_ROUNDS.max(round) + 1) * total);
        candidates.renew(&model, &belief, &progress)?;
        belief.update(&mut candidates.live, Stage::Learning);
        let pairs = matching(&candidates);
        let expected: f64 = pairs.iter().map(|pair| pair.1).sum();
        let has_learned_all = expected <= MIN_GROWTH * most || most >= ENOUGH_PAIRS;
        if round == MAX_ROUNDS || round >= MIN_ROUNDS && has_learned_all {
            break;
        }
        most = expected.max(most);
        model = relearn(model, &seeds, &pairs);
    }
    belief.update(&mut candidates.live, Stage::Verdict);
    Ok(finish(&model, sentences, &matching(&candidates), match_words))
}

/// Scores each source sentence with the target sentence of the same number.
pub(crate) fn score(
    sentences: [&[&str]; 2],
    entries: &[Entry<&str>],
    match_words: bool,
    progress: Progress,
) -> Result<Found, Error> {
    let mut pairs: Vec<Scored> = (0..sentences[0].len()).map(|line| ([line; 2], 1.0)).collect();
    if pairs.is_empty() {
        return Ok(Found { pairs: Vec::new(), threshold: THRESHOLD });
    }
    let (source, target) = rayon::join(|| Text::new(sentences[0]), || Text::new(sentences[1]));
    let texts = [&source, &target];
    let seeds = seeds::seeds(texts, entries);
    let mut model = Model::new(texts, &seeds, &[]);
    for round in 0..PAIRED_ROUNDS {
        report(progress, round, PAIRED_ROUNDS)?;
        model = relearn(model, &seeds, &pairs);
        let log_ratios = each_pair(&model, &pairs, |query, &([_, target], _)| {
            query.evidence(target).log_odds(0.0)
        });
        pairs
            .iter_mut()
            .zip(belief::mixture(&log_ratios))
            .for_each(|(pair, probability)| pair.1 = probability);
    }
    Ok(finish(&model, sentences, &pairs, match_words))
}

/// The model that the likely ones among `pairs` lead to.
fn relearn<'a>(model: Model<'a>, seeds: &[lexicon::Count], pairs: &[Scored]) -> Model<'a> {
    let likely: Vec<Scored> = pairs.iter().copied().filter(|pair| pair.1 > MIN_EXAMPLE).collect();
    let examples = each_pair(&model, &likely, |query, &(sentences, probability)| Example {
        sentences,
        weight: probability as f32,
        links: query.word_links(sentences[1]),
    });
    let texts = model.texts;
    drop(model);
    Model::new(texts, seeds, &examples)
}

fn finish(model: &Model, sentences: [&[&str]; 2], pairs: &[Scored], match_words: bool) -> Found {
    let pair = |&(sentences, score): &Scored| Pair::new(sentences, score);
    let explained = |query: &mut Query, scored @ &([source, target], _): &Scored| {
        let sides = [(0, source), (1, target)].map(|(side, number)| {
            words::Sentence::new(model.texts[side], number, sentences[side][number])
        });
        let words = words::spell(sides, query.word_links(target));
        Pair { words, ..pair(scored) }
    };
    let pairs = if match_words {
        each_pair(model, pairs, explained)
    } else {
        pairs.iter().map(pair).collect()
    };
    Found { pairs, threshold: THRESHOLD }
}

/// Calls `work` for each pair, with a query that is prepared for its source.
fn each_pair<T: Send>(
    model: &Model,
    pairs: &[Scored],
    work: impl Fn(&mut Query, &Scored) -> T + Sync,
) -> Vec<T> {
    let work = |query: &mut Query, pair: &Scored| {
        query.prepare(pair.0[0]);
        work(query, pair)
    };
    pairs.par_iter().with_min_len(64).map_init(|| Query::new(model), work).collect()
}
