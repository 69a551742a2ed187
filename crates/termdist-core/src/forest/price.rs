//! Definition 4: what differences cost, in any kind of number.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Amount, Cell, Forest, Gap};
use crate::Metric;

/// Prices gaps, given the `weight` of each node.
pub(crate) struct Prices<'a, W> {
    pub forest: &'a Forest,
    pub weight: W,
}

impl<A: Amount, W: Fn(u32) -> A> Prices<'_, W> {
    /// Size'(t|o) / C(o) of a subterm. Nienhuys-Cheng's distance sees only its topmost symbol.
    #[inline]
    pub fn mass(&self, subterm: &[Cell]) -> A {
        let counted = if self.forest.metric == Metric::NienhuysCheng { 1 } else { usize::MAX };
        A::sum(subterm.iter().take(counted).map(|cell| (self.weight)(cell.node)))
    }

    /// What a gap costs where it occurs first.
    #[inline]
    pub fn cost(&self, gap: &Gap) -> A {
        let both = A::sum([self.mass(gap.left), self.mass(gap.right)].into_iter());
        match gap.grade {
            Some(grade) => both.graded(grade),
            None => both,
        }
    }

    /// What each gap adds to the distance.
    pub fn shares(&self, gaps: &[Gap]) -> SmallVec<[A; 64]> {
        let mut shares: SmallVec<[A; 64]> = gaps.iter().map(|gap| self.cost(gap)).collect();

        let classed =
            gaps.iter().enumerate().filter_map(|(at, gap)| Some((gap.class(self.forest)?, at)));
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
