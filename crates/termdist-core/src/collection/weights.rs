//! The weight of each node, in the kind of number that suits the records.

use crate::forest::{
    Amount, Cell, Costs, Difference, Forest, UnitWeights, Units, Walker, to_float,
};
use crate::{Lists, Options, Profile};

pub(super) enum Weights {
    /// For the paper's own terms, whose differences may lie at any depth.
    Float(Vec<f64>),
    /// In multiples of `unit`, for everything that a scan or a matching sums in its own order.
    Fixed { units: UnitWeights, unit: f64 },
}

fn costs<'a>(forest: &'a Forest, weights: &'a [f64]) -> Costs<'a, impl Fn(Cell) -> f64> {
    Costs { forest, weight: |cell: Cell| weights[cell.node as usize] }
}

impl Weights {
    /// The unit depends on the profile and not on the records at hand, so that a pair's distance
    /// does not either.
    pub fn fixed(
        forest: &Forest,
        weights: &[f64],
        profile: &Profile,
        options: &Options,
    ) -> Weights {
        // Matching is exact only on whole numbers that an `f64` holds.
        let bits = if forest.lists == Lists::Unordered { 50 } else { 58 };
        let symbols = profile.size.max(1) as f64;
        // Each symbol has up to four parts, and those do not decay.
        let spread = if options.parts {
            4.0 * symbols
        } else {
            libm::pow(symbols, (1.0 - options.decay).max(0.0))
        };
        let unit = libm::scalbn(1.0, libm::ilogb(spread * options.greatest_weight()) - bits);
        let units =
            weights.iter().map(|weight| ((weight / unit).round() as Units).clamp(1, 1 << 61));
        Weights::Fixed { units: UnitWeights::new(forest, units.collect()), unit }
    }

    pub fn of(&self, node: u32) -> f64 {
        match self {
            Weights::Float(weights) => weights[node as usize],
            Weights::Fixed { units, unit } => to_float(units.nodes[node as usize]) * unit,
        }
    }

    pub fn walker<'a>(&'a self, forest: &'a Forest) -> Walker<'a> {
        Walker::new(
            forest,
            if let Weights::Fixed { units, .. } = self { Some(units) } else { None },
        )
    }

    pub fn size(&self, forest: &Forest, record: &[Cell]) -> f64 {
        match self {
            Weights::Float(weights) => costs(forest, weights).size(record),
            Weights::Fixed { units, unit } => to_float(units.costs(forest).size(record)) * unit,
        }
    }

    pub fn shares(&self, forest: &Forest, differences: &[Difference]) -> Vec<f64> {
        match self {
            Weights::Float(weights) => costs(forest, weights).shares(differences).to_vec(),
            Weights::Fixed { units, unit } => units
                .costs(forest)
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
                let listed: Units = units.costs(forest).shares(&walker.differences).iter().sum();
                to_float(listed + walker.settled.unwrap_or(0)) * unit
            }
        }
    }
}
