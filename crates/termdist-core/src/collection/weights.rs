//! The weight of each node, in the kind of number that suits the records.

use crate::forest::{Amount, Cell, Costs, Difference, Forest, Units, Walker, to_float};
use crate::{Lists, Options, Profile};

pub(super) enum Weights {
    /// For the paper's own terms, whose differences may lie at any depth.
    Float(Vec<f64>),
    /// In multiples of `unit`, for everything that a scan or a matching sums in its own order.
    Fixed { units: Vec<Units>, unit: f64 },
}

fn costs<'a, A: Copy>(forest: &'a Forest, weights: &'a [A]) -> Costs<'a, impl Fn(u32) -> A> {
    Costs { forest, weight: |node| weights[node as usize] }
}

impl Weights {
    /// The unit depends on the profile and not on the records at hand, so that a pair's distance
    /// does not either.
    pub fn fixed(weights: &[f64], profile: &Profile, options: &Options, lists: Lists) -> Weights {
        // Matching is exact only on whole numbers that an `f64` holds.
        let bits = if lists == Lists::Unordered { 50 } else { 58 };
        let spread = libm::pow(profile.size.max(1) as f64, (1.0 - options.decay).max(0.0));
        let unit = libm::scalbn(1.0, libm::ilogb(spread * options.greatest_weight()) - bits);
        let units =
            weights.iter().map(|weight| ((weight / unit).round() as Units).clamp(1, 1 << 61));
        Weights::Fixed { units: units.collect(), unit }
    }

    pub fn of(&self, node: u32) -> f64 {
        match self {
            Weights::Float(weights) => weights[node as usize],
            Weights::Fixed { units, unit } => to_float(units[node as usize]) * unit,
        }
    }

    pub fn walker<'a>(&'a self, forest: &'a Forest) -> Walker<'a> {
        Walker::new(forest, if let Weights::Fixed { units, .. } = self { units } else { &[] })
    }

    pub fn size(&self, forest: &Forest, record: &[Cell]) -> f64 {
        match self {
            Weights::Float(weights) => costs(forest, weights).size(record),
            Weights::Fixed { units, unit } => to_float(costs(forest, units).size(record)) * unit,
        }
    }

    pub fn shares(&self, forest: &Forest, differences: &[Difference]) -> Vec<f64> {
        match self {
            Weights::Float(weights) => costs(forest, weights).shares(differences).to_vec(),
            Weights::Fixed { units, unit } => costs(forest, units)
                .shares(differences)
                .iter()
                .map(|share| to_float(*share) * unit)
                .collect(),
        }
    }

    /// The cost of all that a walker found.
    pub fn total(&self, forest: &Forest, walker: &Walker) -> f64 {
        match self {
            Weights::Float(weights) => {
                Amount::sum(costs(forest, weights).shares(&walker.differences).into_iter())
            }
            Weights::Fixed { units, unit } => {
                let listed: Units = costs(forest, units).shares(&walker.differences).iter().sum();
                to_float(listed + walker.settled.unwrap_or(0)) * unit
            }
        }
    }
}
