//! How far each bundle of the atlas reaches into a whole brain.
//!
//! There no gap ends a bundle: short, broken and stray fibres lie all around it. A member has to be
//! about as long as its atlas fibre, about as near as the bundle's nearest, and not run alone.

use rayon::prelude::*;

use super::index::Index;
use super::streamline::{Probe, Streamline};
use super::{Fiber, Nearest};
use crate::statistics::{mean, quantile, sample};

/// A subject is a whole brain if, among so many of its fibres, this share have no other within so many
/// millimetres. In dissected bundles it is about a tenth or less, and in a whole brain about half.
const SAMPLED: usize = 500;
const ISOLATED_SHARE: f64 = 0.25;
const ISOLATION_MM: f32 = 8.0;

/// Fewer fibres than this are too few to tell.
const FEWEST: usize = 100;

/// A fibre shorter than this share of its nearest atlas fibre is a fragment.
const WHOLE: f32 = 0.75;

/// A bundle's core is the distance of this share of its candidates, and at most the limit: a
/// bundle that the subject lacks has candidates too.
const CORE_SHARE: f64 = 0.1;
const FARTHEST_CORE: f32 = 7.0;
const CANDIDATE: f32 = 16.0;

/// A member's distance, plus the MDF to its nearest neighbour candidate, is this near the core.
const SPREAD: f32 = 7.0;

/// Neighbours are looked for among so many candidates of a bundle.
const MOST_NEIGHBOURS: usize = 1000;

/// Whether `subject` is like a whole brain, and not like dissected bundles.
pub(super) fn is_whole_brain(subject: &[&Fiber]) -> bool {
    let sampled: Vec<&Streamline> = sample(subject, SAMPLED).map(|it| &it.streamline).collect();
    let lonely = |(at, &streamline): (usize, &&Streamline)| {
        let probe = Probe::new(streamline.clone());
        let is_near =
            |(other, it): (usize, &&Streamline)| other != at && probe.is_within(it, ISOLATION_MM);
        f64::from(!sampled.iter().enumerate().any(is_near))
    };
    sampled.len() >= FEWEST && mean(sampled.iter().enumerate().map(lonely)) > ISOLATED_SHARE
}

/// Whether each fibre belongs to the bundle that it is nearest.
pub(super) fn members(subject: &[Fiber], nearest: &[Nearest], bundles: usize) -> Vec<bool> {
    let mut candidates = vec![Vec::new(); bundles];
    for (fiber, found) in nearest.iter().enumerate() {
        if found.distance < CANDIDATE && found.relative_length >= WHOLE {
            candidates[found.bundle].push(fiber);
        }
    }
    let of_bundle = |candidates: &Vec<usize>| -> Vec<usize> {
        let distances = candidates.iter().map(|&fiber| nearest[fiber].distance.into());
        let core = (quantile(distances, CORE_SHARE).unwrap_or(0.0) as f32).min(FARTHEST_CORE);
        let neighbours: Vec<usize> = sample(candidates, MOST_NEIGHBOURS).copied().collect();
        let index = Index::new(neighbours.iter().map(|&fiber| &subject[fiber].streamline));
        let belongs = |&fiber: &usize| {
            let room = core + SPREAD - nearest[fiber].distance;
            let probe = Probe::new(subject[fiber].streamline.clone());
            room >= SPREAD
                || index.any_within(&probe, room, |neighbour| neighbours[neighbour] != fiber)
        };
        candidates.par_iter().copied().filter(belongs).collect()
    };
    let mut belongs = vec![false; subject.len()];
    let members: Vec<usize> = candidates.par_iter().flat_map(of_bundle).collect();
    members.into_iter().for_each(|fiber| belongs[fiber] = true);
    belongs
}
