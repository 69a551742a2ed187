//! What a document's layout adds to its values: the order of an element's children, and the
//! brackets around a single value. Neither differs where the values already show the change.

use smallvec::SmallVec;

use super::Units;
use super::aligned::{ItemCosts, align};

/// How a field that is sometimes a list was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brackets {
    None,
    AroundOne,
    AroundOthers,
}

impl Brackets {
    /// The name of its symbol.
    pub fn name(self) -> &'static str {
        match self {
            Brackets::None => "(a single value)",
            Brackets::AroundOne => "(a list of one)",
            Brackets::AroundOthers => "(a list)",
        }
    }
}

/// The distance of two different [`Brackets`], by their names.
pub(super) fn brackets_distance(names: [&str; 2]) -> Option<f64> {
    (!names.contains(&Brackets::AroundOthers.name())).then_some(1.0)
}

/// Of the children that two elements share, the share that has to move. Nothing if none has to.
pub(super) fn order_distance(left: &[u32], right: &[u32]) -> Option<f64> {
    let sorted = |tags: &[u32]| {
        let mut tags: SmallVec<[u32; 32]> = tags.into();
        tags.sort_unstable();
        tags
    };
    let shared = super::count_shared(&sorted(left), &sorted(right));
    let in_order = (left.len() + right.len() - align(&Tags, left, right, None) as usize) / 2;
    (in_order < shared).then(|| ((shared - in_order) as f64 / (shared - 1) as f64).min(1.0))
}

/// The costs under which an alignment is a longest common subsequence.
struct Tags;

impl ItemCosts for Tags {
    fn size(&self, _: u32) -> Units {
        1
    }

    fn cost(&self, _: u32, _: u32) -> Units {
        2
    }
}
