//! Definition 1: where two records differ.

use std::cmp::{Ordering, Reverse};

use super::{Cell, Costs, Forest, NONE, Role, UNORDERED, Units};
use crate::Metric;

/// Two incompatible subterms in one slot. One is empty if its record has nothing there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference<'a> {
    pub left: &'a [Cell],
    pub right: &'a [Cell],
    /// How far apart the values of a field with a component distance are.
    pub distance: Option<f64>,
    /// Within unordered lists nothing counts as a repeat, or their order could leak in by a tie.
    pub unordered: bool,
}

impl Difference<'_> {
    /// Equal for differences that repeat each other, having the same two subterms.
    #[inline(always)]
    pub fn class(&self, forest: &Forest) -> Option<u64> {
        let identity = |subterm: &[Cell]| {
            let cell = subterm.first().filter(|cell| cell.value != NONE)?;
            matches!(forest.node(*cell).role, Role::Constant(_) | Role::Function(_))
                .then_some(u64::from(cell.value))
        };
        if self.unordered || forest.metric != Metric::Estruch {
            return None;
        }
        Some(identity(self.left)? << 32 | identity(self.right)?)
    }
}

/// Collects the differences between records.
pub(crate) struct Walker<'a> {
    pub(super) forest: &'a Forest,
    /// The weight of each node, by which unordered lists are matched.
    pub(super) units: &'a [Units],
    pub differences: Vec<Difference<'a>>,
    /// If set, the cost of the differences that cannot repeat, which are then not listed.
    pub settled: Option<Units>,
}

impl<'a> Walker<'a> {
    /// A walker that lists every difference.
    pub fn new(forest: &'a Forest, units: &'a [Units]) -> Self {
        Walker { forest, units, differences: Vec::with_capacity(32), settled: None }
    }

    /// Makes this a walker that lists only what is needed for the total, if the weights allow that.
    pub fn totalling(self) -> Self {
        Walker { settled: (!self.units.is_empty()).then_some(0), ..self }
    }

    pub(super) fn costs(&self) -> Costs<'a, impl Fn(u32) -> Units + use<'a>> {
        let units = self.units;
        Costs { forest: self.forest, weight: move |node| units[node as usize] }
    }

    #[inline(always)]
    pub(super) fn found(&mut self, difference: Difference<'a>) {
        match self.settled {
            Some(settled) if difference.class(self.forest).is_none() => {
                self.settled = Some(settled + self.costs().cost(&difference));
            }
            _ => self.differences.push(difference),
        }
    }

    /// Both records are in preorder, so this is a merge.
    pub fn walk(&mut self, mut left: &'a [Cell], mut right: &'a [Cell], unordered: bool) {
        let forest = self.forest;
        let place = |cell: Cell| (Reverse(forest.node(cell).depth), forest.node(cell).slot.order);
        loop {
            let first = match (left.first(), right.first()) {
                (None, None) => return,
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some(&a), Some(&b)) if a.node != b.node => place(a).cmp(&place(b)),
                (Some(a), _) if a.value == UNORDERED => {
                    self.match_items(
                        forest.split_subterm(&mut left),
                        forest.split_subterm(&mut right),
                    );
                    continue;
                }
                (Some(&a), Some(&b)) => {
                    if a.value != b.value
                        && let Role::Component(measure) = forest.node(a).role
                    {
                        let distance = Some(match forest.metric {
                            Metric::Ramon => 1.0,
                            _ => forest.components.distance(
                                measure,
                                a.value,
                                b.value,
                                &forest.symbols,
                            ),
                        });
                        self.found(Difference {
                            left: &left[..1],
                            right: &right[..1],
                            distance,
                            unordered,
                        });
                    }
                    (left, right) = (&left[1..], &right[1..]);
                    continue;
                }
            };
            self.found(Difference {
                left: if first.is_le() { forest.split_subterm(&mut left) } else { &[] },
                right: if first.is_ge() { forest.split_subterm(&mut right) } else { &[] },
                distance: None,
                unordered,
            });
        }
    }
}
