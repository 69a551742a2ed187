//! Whether only a part of one side is translated: a half translation, or an added sentence.

use std::ops::Range;

use crate::learned::model::diagonal::{Diagonal, WORD_WEIGHT};
use crate::learned::model::encoded::{read, single};
use crate::learned::model::query::Query;
use crate::tokens::Token;

/// The spare part may end or start the source, or the target.
pub(super) const PARTS: usize = 4;
/// Where no sentence ends, a line is cut after these tenths of its tokens.
const TENTHS: [usize; 5] = [3, 4, 5, 6, 7];
/// A shorter part is no more than free translation.
const MIN_TOKENS: usize = 3;
/// A free translation may leave out a few words, but hardly half of its length.
const LENGTH_WEIGHT: f64 = 2.0;
const MAX_SENTENCES: usize = 6;

/// For each kind of spare part, its likelihood over that of a whole translation.
pub(super) fn partial_odds(query: &mut Query, line: usize, sentences: [&str; 2]) -> [f64; PARTS] {
    let model = query.model;
    let pairs = &mut Vec::new();
    query.novel_pairs([line; 2], pairs);
    let spans = model.texts.map(|text| text.span(line));
    let starts = spans.each_ref().map(|span| span.start);
    let tokens = sentences.map(read);
    let mut diagonal = Diagonal::default();
    let mut log_odds = |side: usize, kept: Range<usize>| {
        let mut lengths = model.lengths.of(&single([line; 2]));
        lengths[side].log +=
            libm::logf(characters(&tokens[side][kept.clone()]) / characters(&tokens[side]));
        let mut spans = spans.clone();
        spans[side] = starts[side] + kept.start..starts[side] + kept.end;
        diagonal.start(spans);
        diagonal.add(starts, pairs);
        WORD_WEIGHT * diagonal.log_ratio(model)
            + LENGTH_WEIGHT * f64::from(libm::logf(model.ratio.odds(lengths)))
    };
    let whole = log_odds(0, 0..tokens[0].len());
    let mut odds = [0.0; PARTS];
    for side in 0..2 {
        for (cut, prior) in cuts(&tokens[side]) {
            for (end, kept) in [0..cut, cut..tokens[side].len()].into_iter().enumerate() {
                odds[2 * side + end] +=
                    prior * libm::exp((log_odds(side, kept) - whole).min(100.0));
            }
        }
    }
    odds
}

fn characters(tokens: &[Token]) -> f32 {
    tokens.iter().map(|token| token.form.chars().count() + 1).sum::<usize>() as f32
}

/// The places where a spare part may begin or end, each with its weight.
fn cuts(tokens: &[Token]) -> Vec<(usize, f64)> {
    let is_inside =
        |cut: &usize| (MIN_TOKENS..=tokens.len().saturating_sub(MIN_TOKENS)).contains(cut);
    let ends =
        (1..tokens.len()).filter(|cut| matches!(&*tokens[cut - 1].form, "." | "?" | "!" | "|"));
    let ends: Vec<usize> = ends.filter(is_inside).take(MAX_SENTENCES).collect();
    let tenths = TENTHS.iter().map(|tenths| tokens.len() * tenths / 10).filter(is_inside);
    let ends = ends.iter().map(|cut| (*cut, 2.0 / ends.len() as f64));
    ends.chain(tenths.map(|cut| (cut, 1.0 / TENTHS.len() as f64))).collect()
}
