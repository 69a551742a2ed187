//! Definition 1: where two records differ.

use std::cmp::{Ordering, Reverse};

use super::{Cell, Forest, Role, UNORDERED, Units};
use crate::Metric;

/// Two incompatible subterms in one slot. One is empty if its record has nothing there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap<'a> {
    pub left: &'a [Cell],
    pub right: &'a [Cell],
    /// How far apart the values of a graded field are.
    pub grade: Option<f64>,
    /// Within unordered lists nothing counts as a repeat, or their order could leak in by a tie.
    pub unordered: bool,
}

/// Collects the differences between records.
pub(crate) struct Walker<'a> {
    pub(super) forest: &'a Forest,
    /// The weight of each node, by which unordered lists are matched.
    pub(super) units: &'a [Units],
    pub gaps: Vec<Gap<'a>>,
    /// If set, the cost of the items matched in unordered lists, whose gaps are then not listed.
    pub matched_cost: Option<Units>,
}

impl<'a> Walker<'a> {
    /// A walker that lists every gap.
    pub fn new(forest: &'a Forest, units: &'a [Units]) -> Self {
        Walker { forest, units, gaps: Vec::with_capacity(64), matched_cost: None }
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
                        && let Role::Graded(measure) = forest.node(a).role
                    {
                        let grade = Some(match forest.metric {
                            Metric::Ramon => 1.0,
                            _ => forest.grades.grade(measure, a.value, b.value, &forest.symbols),
                        });
                        self.gaps.push(Gap {
                            left: &left[..1],
                            right: &right[..1],
                            grade,
                            unordered,
                        });
                    }
                    (left, right) = (&left[1..], &right[1..]);
                    continue;
                }
            };
            self.gaps.push(Gap {
                left: if first.is_le() { forest.split_subterm(&mut left) } else { &[] },
                right: if first.is_ge() { forest.split_subterm(&mut right) } else { &[] },
                grade: None,
                unordered,
            });
        }
    }
}
