//! The default method: pair the sentences, learn word matches from the likely pairs, and repeat.
//!
//! In each round of the `learner`, `search` pairs single sentences wherever they stand, and `order`
//! aligns the stretches where those pairs follow each other. Both use one `model`, and both teach
//! it. `holdout` tests what was learned.

mod holdout;
mod learner;
mod model;
mod order;
mod paired;
mod search;

use self::holdout::Outcome;
use self::learner::Learner;
use self::model::Basis;
use self::model::encoded::Encoded;
use self::order::Start;
pub(crate) use self::paired::score;
use crate::corpus::{Corpus, Side};
use crate::dictionary::Entry;
use crate::matching::Scored;
use crate::pair::Found;
use crate::pairing::Pairing;
use crate::{Error, Pair, Progress};

/// A pair is kept if it is more likely a translation than not.
pub(crate) const THRESHOLD: f64 = 0.5;
/// Among this many sentences a search overlooks partners, so those that are left are searched again.
const LONG: usize = 5_000;
/// That goes on while a search pairs this share of its sentences.
const MIN_YIELD: f64 = 0.03;
const MAX_SEARCHES: usize = 5;

/// Pairs the sentences of two texts, neither of which is empty.
pub(crate) fn align(
    corpus: &Corpus,
    entries: &[Entry<&str>],
    match_words: bool,
    progress: Progress,
) -> Result<Found, Error> {
    let encode = |side: &Side| Encoded::with_repeats(&side.sentences, side.originals.clone());
    let texts = rayon::join(|| encode(&corpus.sides[0]), || encode(&corpus.sides[1]));
    let basis = Basis::new([&texts.0, &texts.1], entries);
    let start = |start| Learner::start(corpus, &basis, start, progress);
    let mut learner = start(Start::Strict)?;
    let outcome = learner.learn(progress)?;
    if outcome != Outcome::Confirmed {
        let mut second = start(Start::Hopeful)?;
        if second.is_in_order()
            && second.learn(progress)? == Outcome::Confirmed
            && second.is_in_order()
        {
            return conclude(corpus, second, match_words, progress);
        }
    }
    match outcome {
        Outcome::Refuted if entries.is_empty() => {
            Ok(Found { by_chance: true, ..Pairing::new(corpus).finish(&[], THRESHOLD) })
        }
        // Nothing that was learned can be trusted, which leaves dictionaries and spelling.
        Outcome::Refuted | Outcome::Unsupported => {
            conclude(corpus, Learner::untaught(corpus, &basis, progress)?, match_words, progress)
        }
        Outcome::Undecided => {
            learner.search.doubt_lexicon();
            conclude(corpus, learner, match_words, progress)
        }
        Outcome::Confirmed => conclude(corpus, learner, match_words, progress),
    }
}

/// Takes the beads, and then the pairs that searches find among the other sentences.
fn conclude(
    corpus: &Corpus,
    learner: Learner,
    match_words: bool,
    progress: Progress,
) -> Result<Found, Error> {
    let in_order = learner.is_in_order();
    let Learner { model, mut search, order, .. } = learner;
    let sentences = corpus.sides.each_ref().map(|side| &*side.sentences);
    let explained = |pairs: Vec<Pair>| {
        if match_words { model.explain(sentences, &pairs, progress) } else { Ok(pairs) }
    };
    let (copies, beads): (Vec<_>, Vec<_>) =
        order.beads.iter().partition(|it| corpus.is_copy(&it.runs));
    let mut pairing = Pairing::new(corpus);
    let beads = beads.iter().map(|bead| Pair::of_runs(&bead.runs, bead.probability));
    explained(beads.collect())?.into_iter().for_each(|pair| pairing.add(pair));

    let part = |scored: Vec<Scored>| -> (Vec<Pair>, Vec<Pair>) {
        scored.into_iter().map(|it| Pair::new(it.0, it.1)).partition(|it| it.score >= THRESHOLD)
    };
    let mut open = pairing.open().once();
    let (mut kept, mut doubtful) = part(search.verdict(&model, &open, progress)?);
    for _ in 1..MAX_SEARCHES {
        let searched = open.counts().into_iter().min().unwrap_or(0);
        if searched < LONG || (kept.len() as f64) < MIN_YIELD * searched as f64 {
            break;
        }
        pairing.spread(&explained(kept)?);
        open = pairing.open();
        (kept, doubtful) = part(search.again(&model, &open, progress)?);
    }
    pairing.spread(&explained(kept)?);
    copies.iter().for_each(|it| pairing.add(Pair::of_copy([it.runs[0].start, it.runs[1].start])));
    Ok(Found { in_order, ..pairing.finish(&explained(doubtful)?, THRESHOLD) })
}
