//! Rough orientations of a subject, from its strings of directions.
//!
//! Those strings do not change under a shift, and a swap of axes only renames their symbols. So
//! each swap is a schema, and the schemas under which the subject's strings are nearest the atlas's
//! say which orientations to try and which fibres belong together.

use std::collections::BTreeSet;

use pstring_core::{Edit, Patterns, Symbol};
use rayon::prelude::*;

use super::geometry::{minus, separation};
use super::{Fiber, Point, Transform, direction};
use crate::statistics::sample;

/// How many fibres of the subject vote.
const VOTERS: usize = 48;

/// Every swap of axes, best schema first, with the shift that its nearest strings agree on.
pub(super) fn vote(subject: &[&Fiber], atlas: &[&Fiber]) -> Vec<Transform> {
    let subject: Vec<&Fiber> = sample(subject, VOTERS).copied().collect();
    let left: Vec<Vec<Symbol>> =
        subject.iter().flat_map(|fiber| [fiber.string(false), fiber.string(true)]).collect();
    let right: Vec<Vec<Symbol>> = atlas.iter().map(|fiber| fiber.string(false)).collect();
    let used: BTreeSet<Symbol> = left.iter().flatten().copied().collect();

    let judge = |swap: &Transform| {
        let schema = direction::partial_schema(swap, |symbol| used.contains(&symbol));
        let patterns = Patterns::new(Edit, left.iter().map(|string| (&string[..], &schema)));
        let mut nearest = vec![(f64::INFINITY, 0); subject.len()];
        let mut costs = Vec::new();
        for (partner, string) in right.iter().enumerate() {
            costs.clear();
            patterns.costs(string, &mut costs);
            for (index, cost) in costs.iter().enumerate() {
                let distance = cost / left[index].len().max(string.len()) as f64;
                if distance < nearest[index / 2].0 {
                    nearest[index / 2] = (distance, partner);
                }
            }
        }
        let offset = |(fiber, &(distance, partner)): (&&Fiber, &(f64, usize))| {
            let offset =
                minus(atlas[partner].streamline.centre, swap.apply(fiber.streamline.centre));
            (offset, (1.0 - distance as f32).powi(2))
        };
        let offsets: Vec<(Point, f32)> = subject.iter().zip(&nearest).map(offset).collect();
        let (shift, support) = most_agreed(&offsets);
        (Transform { shift: shift.map(f64::from), ..*swap }, support)
    };
    let swaps: Vec<Transform> = Transform::axis_swaps().collect();
    let mut votes: Vec<(Transform, f32)> = swaps.par_iter().map(judge).collect();
    votes.sort_by(|a, b| b.1.total_cmp(&a.1));
    votes.into_iter().map(|(transform, _)| transform).collect()
}

/// The weighted offset with the most weight around it, and that weight.
fn most_agreed(offsets: &[(Point, f32)]) -> (Point, f32) {
    // Wide, because a tilt that is still to be found spreads the offsets.
    const AGREEMENT: f32 = 30.0;
    let support = |offset: Point| -> f32 {
        let nearness = |other| 1.0 / (1.0 + (separation(offset, other) / AGREEMENT).powi(2));
        offsets.iter().map(|&(other, weight)| weight * nearness(other)).sum()
    };
    let supported = offsets.iter().map(|&(offset, _)| (offset, support(offset)));
    supported.fold(([0.0; 3], -1.0), |a, b| if b.1 > a.1 { b } else { a })
}
