//! From the probabilities of all beads to one alignment.

use super::lattice::Bead;
use crate::corpus::Corpus;
use crate::learned::model::length::MAX_RUN;

/// A less likely bead is never chosen.
const MIN_PROBABILITY: f64 = 0.05;
/// A shorter stretch of beads is no sign of order, unless it is two whole documents.
const MIN_STRETCH: usize = 3;
/// A stretch of this many beads, or of a third of its document, is no accident.
const LONG_STRETCH: usize = 30;
/// In any other, three beads in four need this log likelihood ratio from their words.
const GOOD_WORDS: f32 = 8.0;

/// The likeliest beads that share no sentence, by source, of those that lie in stretches. Once the
/// texts are known to be in order, a stretch may be of any length.
pub(super) fn choose(corpus: &Corpus, mut candidates: Vec<Bead>, is_known: bool) -> Vec<Bead> {
    // For each sentence, the probability that it is in some bead.
    let mut paired = corpus.sides.each_ref().map(|side| vec![0.0; side.len()]);
    for Bead { runs, probability, .. } in &candidates {
        for (paired, run) in paired.iter_mut().zip(runs) {
            paired[run.clone()].iter_mut().for_each(|sum| *sum += probability);
        }
    }
    candidates.retain(|bead| bead.probability > MIN_PROBABILITY);
    candidates.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    candidates.retain(|Bead { runs, .. }| {
        let is_taken =
            (0..2).all(|side| paired[side][runs[side].clone()].iter().all(|it| *it > 0.5));
        (0..2).filter(|_| is_taken).for_each(|side| paired[side][runs[side].clone()].fill(0.0));
        is_taken
    });
    candidates.sort_unstable_by_key(|bead| bead.runs[0].start);
    let follows = |a: &Bead, b: &Bead| {
        (0..2).all(|it| (a.runs[it].end..=a.runs[it].end + 2 * MAX_RUN).contains(&b.runs[it].start))
    };
    let stretches = candidates.chunk_by(follows);
    stretches.filter(|stretch| shows_order(corpus, stretch, is_known)).flatten().cloned().collect()
}

fn shows_order(corpus: &Corpus, stretch: &[Bead], is_known: bool) -> bool {
    let (first, last) = (&stretch[0].runs, &stretch[stretch.len() - 1].runs);
    let documents = [0, 1].map(|side| {
        let documents = &corpus.sides[side].documents;
        &documents[documents.partition_point(|it| it.end <= first[side].start)]
    });
    let is_whole = (0..2).all(|side| *documents[side] == (first[side].start..last[side].end));
    let is_long = stretch.len() >= LONG_STRETCH.min(documents[0].len() / 3);
    let good = stretch.iter().filter(|bead| bead.words > GOOD_WORDS).count();
    is_whole
        || is_known && 2 * good >= stretch.len()
        || stretch.len() >= MIN_STRETCH && (is_long || 4 * good > 3 * stretch.len())
}
