//! The spread of the distances, from which a user can choose `--within`.

use termdist_analysis::{Quantiles, Space};

use crate::context::Context;
use crate::output::rounded;

const SHARES: [f64; 7] = [0.0, 0.01, 0.1, 0.25, 0.5, 0.9, 1.0];
const NAMES: [&str; 7] = ["least", "1%", "10%", "25%", "median", "90%", "most"];

pub fn note_spread(what: &str, mut spread: Quantiles, context: &Context) {
    let Some(values) = spread.at(SHARES) else { return };
    let named = NAMES.iter().zip(values).map(|(name, value)| format!("{name} {}", rounded(value)));
    let sampled = if spread.is_sampled() { " (a sample)" } else { "" };
    context.note(format!("{what}{sampled}: {}", named.collect::<Vec<_>>().join(", ")));
}

/// Notes the spread of all pairs, from a sample that costs little beside the command's own work.
pub fn note_all_pairs(space: &dyn Space, context: &Context) {
    if !context.is_quiet() {
        let budget = match space.grain() {
            // Distances this costly come from a shortlist, which computes very few of them.
            ..=1 => (space.len() / 8).max(10),
            grain => space.len().saturating_mul(2).max(8 * grain).max(50),
        };
        note_spread("distances of all pairs", Quantiles::of_pairs(space, budget), context);
    }
}
