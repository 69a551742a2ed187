//! Definition 4: what differences cost, in any kind of number.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Amount, Cell, Difference, Forest};
use crate::Metric;

/// The costs of differences, given the `weight` of each cell. That of a matched list includes its
/// items.
pub(crate) struct Costs<'a, W> {
    pub forest: &'a Forest,
    pub weight: W,
}

impl<A: Amount, W: Fn(Cell) -> A> Costs<'_, W> {
    /// Size'(t|o) / C(o) of a subterm. Nienhuys-Cheng's distance sees only its topmost symbol.
    #[inline]
    pub fn size(&self, subterm: &[Cell]) -> A {
        let counted = if self.forest.metric == Metric::NienhuysCheng { 1 } else { usize::MAX };
        A::sum(subterm.iter().take(counted).map(|cell| (self.weight)(*cell)))
    }

    /// What a difference costs where it occurs first.
    #[inline]
    pub fn cost(&self, difference: &Difference) -> A {
        let both = A::sum([self.size(difference.left), self.size(difference.right)].into_iter());
        match difference.distance {
            Some(distance) => both.scaled(distance),
            None => both,
        }
    }

    /// What each difference adds to the distance.
    pub fn shares(&self, differences: &[Difference]) -> SmallVec<[A; 64]> {
        let mut shares: SmallVec<[A; 64]> =
            differences.iter().map(|difference| self.cost(difference)).collect();

        let classed = differences
            .iter()
            .enumerate()
            .filter_map(|(at, difference)| Some((difference.class(self.forest)?, at)));
        let mut classed: SmallVec<[(u64, usize); 64]> = classed.collect();
        classed.sort_unstable();
        for class in classed
            .chunk_by_mut(|first, second| first.0 == second.0)
            .filter(|class| class.len() > 1)
        {
            // The least context has the greatest cost.
            class.sort_by(|a, b| shares[b.1].partial_cmp(&shares[a.1]).unwrap_or(Ordering::Equal));
            for (rank, &(_, at)) in (2..).zip(&class[1..]) {
                shares[at] = shares[at].clone().repeated(rank);
            }
        }
        shares
    }
}
