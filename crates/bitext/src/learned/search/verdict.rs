//! The printed score of a pair: a logistic regression, fitted on shuffled texts with known pairs.

use super::competition::Candidate;
use crate::learned::model::encoded::{COARSEST, single};
use crate::learned::model::evidence::Evidence;
use crate::learned::model::query::{Discount, Query};

/// The one other pair that supports a word match may have been chosen for agreeing with this one.
const WITHOUT_FIRST_SUPPORT: Discount = Discount { first: 1.0, floor: 0.0 };

/// What the two sentences add to the log odds, apart from the prior and the rivals.
pub(super) fn log_odds(query: &mut Query, candidate: &Candidate) -> f32 {
    let runs = single(candidate.sentences);
    let Evidence { found, temper, length, constants, .. } = candidate.evidence;
    let supported = query.evidence(&runs, WITHOUT_FIRST_SUPPORT).found;
    let unexplained = query.unexplained(&runs);
    // A sentence of common words has many look-alikes.
    let [source, target] = [0, 1].map(|side| {
        let text = query.model.texts[side];
        text.run(&runs[side]).iter().map(|keys| libm::logf(text.rarity(keys[COARSEST])))
    });
    let tokens = source.len() + target.len();
    let information = source.chain(target).sum::<f32>() / tokens as f32;
    // The first few matches tell most.
    let matched = 0.09 * supported - 15.08 / (1.0 + found / 8.0).sqrt();
    let words = matched + 1.29 * temper * unexplained + 0.54 * information;
    words + 0.37 * length + 0.82 * constants + 14.93
}
