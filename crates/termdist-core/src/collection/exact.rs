//! Distances as fractions.

use hashbrown::HashMap;

use super::Collection;
use crate::forest::{Amount, Cell, Costs};
use crate::{Error, Fraction, Metric};

/// An exact distance has about as many digits as its terms have levels.
const MAX_DEPTH: usize = 10_000;

impl Collection {
    /// The distance as a fraction. A weight, or the distance of two numbers or texts, enters as the
    /// simplest fraction that rounds to it.
    ///
    /// # Errors
    /// If the decay is not whole, or a record is more than 10,000 levels deep.
    pub fn exact(&self, left: usize, right: usize) -> Result<Fraction, Error> {
        if self.decay.fract() != 0.0 || self.decay > 8.0 {
            return Err(Error::InexactDecay(self.decay));
        }
        let (forest, weights) = (&self.forest, self.exact_weights([left, right])?);
        let weight = |cell: Cell| {
            let mut all = Vec::new();
            forest.visit(&[cell], &mut |cell| all.push(&weights[&cell.node]));
            let counted = if forest.metric == Metric::NienhuysCheng { 1 } else { usize::MAX };
            Fraction::sum(all.into_iter().take(counted).cloned())
        };
        let costs = Costs { forest, weight };
        let differences = self.weights.walker(forest).between(left, right).differences;
        let total = Fraction::sum(costs.shares(&differences).into_iter()).reduced();
        Ok(match (self.is_normalized, &self.filled) {
            (false, Some(filled)) => total / filled.divisor(left, right),
            (true, _) => {
                total
                    / Fraction::sum(
                        [left, right].map(|record| costs.size(forest.record(record))).into_iter(),
                    )
            }
            (false, None) => total,
        })
    }

    /// The weight of each node of the records.
    fn exact_weights(&self, records: [usize; 2]) -> Result<HashMap<u32, Fraction>, Error> {
        let (forest, mut cells) = (&self.forest, Vec::new());
        records
            .iter()
            .for_each(|record| forest.visit(forest.record(*record), &mut |cell| cells.push(cell)));
        if cells.iter().any(|&cell| forest.node(cell).depth as usize > MAX_DEPTH) {
            return Err(Error::ExactTooDeep(MAX_DEPTH));
        }
        let (mut contexts, one) = (HashMap::new(), Fraction::from_integer(1.into()));
        for cell in cells {
            let node = forest.node(cell);
            let parent = contexts.get(&node.slot.parent).unwrap_or(&one);
            contexts.insert(cell.node, node.context(parent, forest.metric, self.decay));
        }
        let weight = |(node, context): (u32, Fraction)| {
            (node, forest.nodes[node as usize].weight(&context, forest.metric))
        };
        Ok(contexts.into_iter().map(weight).collect())
    }
}
