//! Scores pairs that are given: a mixture model of translations and of kinds of noise, fitted by EM.

mod language;
mod partial;

use self::partial::{PARTS, partial_odds};
use super::model::encoded::{Encoded, single};
use super::model::query::Discount;
use super::model::{Basis, Model};
use crate::dictionary::Entry;
use crate::{Error, Pair, Progress, report};

const ROUNDS: usize = 4;
/// A line is a translation, is unrelated, or has a part that the other side lacks.
const KINDS: usize = 2 + PARTS;
/// The imagined lines of each kind, which decide in a short file.
const IMAGINED: [f64; KINDS] = [2.0, 1.0, 0.1, 0.1, 0.1, 0.1];

/// Two neighbouring lines that are both wrong may share their rare words, and vouch for each other.
const DISCOUNT: Discount = Discount { first: 1.5, floor: 0.1 };
/// A wrong line is often on the same subject, which is worth about this much evidence.
const SUSPICION: f64 = 2.5;

/// Scores each source sentence with the target sentence of the same number.
pub(crate) fn score(
    sentences: [&[&str]; 2],
    entries: &[Entry<&str>],
    match_words: bool,
    progress: Progress,
) -> Result<Vec<Pair>, Error> {
    let lines: Vec<usize> = (0..sentences[0].len()).collect();
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    let texts = rayon::join(|| Encoded::new(sentences[0]), || Encoded::new(sentences[1]));
    let basis = Basis::new([&texts.0, &texts.1], entries);
    let mut model = Model::new(&basis);
    let in_language = language::in_language(sentences);
    let mut scores = in_language.clone();
    for round in 0..ROUNDS {
        report(progress, round, ROUNDS)?;
        let examples: Vec<_> =
            lines.iter().map(|line| (single([*line; 2]), scores[*line])).collect();
        model.relearn(&examples, progress)?;
        let odds = model.each(&lines, progress, |query, &line| {
            let evidence = query
                .evidence(&single([line; 2]), if round == 0 { Discount::NONE } else { DISCOUNT });
            let whole = libm::exp(evidence.hopeful_log_odds(-SUSPICION).clamp(-200.0, 200.0));
            let mut odds = [whole, 1.0, 0.0, 0.0, 0.0, 0.0];
            // Parts are told by their words, which takes a lexicon.
            if round > 0 {
                let parts = partial_odds(query, line, sentences.map(|side| side[line]));
                odds[2..].copy_from_slice(&parts.map(|part| whole * part));
            }
            odds
        })?;
        scores =
            mixture(&odds).zip(&in_language).map(|(whole, language)| whole * language).collect();
    }
    let pairs: Vec<Pair> = lines.iter().map(|line| Pair::new([*line; 2], scores[*line])).collect();
    if match_words { model.explain(sentences, &pairs, progress) } else { Ok(pairs) }
}

/// The probability of the first kind for each line, from the likelihood ratios of all kinds.
fn mixture(lines: &[[f64; KINDS]]) -> impl Iterator<Item = f64> {
    let posteriors = |odds: &[f64; KINDS], counts: &[f64; KINDS]| {
        let joint: [f64; KINDS] = std::array::from_fn(|kind| odds[kind] * counts[kind]);
        let total: f64 = joint.iter().sum();
        joint.map(|it| it / total)
    };
    let recount = |counts, _| {
        let add = |sums: [f64; KINDS], odds| {
            let line = posteriors(odds, &counts);
            std::array::from_fn(|kind| sums[kind] + line[kind])
        };
        lines.iter().fold(IMAGINED, add)
    };
    let counts = (0..20).fold(IMAGINED, recount);
    lines.iter().map(move |odds| posteriors(odds, &counts)[0])
}
