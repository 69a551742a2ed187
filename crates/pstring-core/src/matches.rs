//! The relation that a metric uses in place of equality.

use crate::{Rules, Schema, Symbol};

/// Which left symbols match which right symbols: a schema and its rules, ready for lookups.
///
/// Memory grows with the number of pairs and with the largest left symbol.
///
/// ```
/// use pstring_core::{Edit, Matches, Metric};
///
/// let matches = Matches::from_pairs([(0, 7), (1, 8), (1, 9)]);
/// assert_eq!(matches.partners(1), [8, 9]);
/// assert_eq!(Edit.cost(&[0, 1, 1, 0], &[7, 8, 9], &matches), 1.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matches {
    /// Where each left symbol's partners end.
    ends: Vec<usize>,
    partners: Vec<Symbol>,
    right_bound: Symbol,
}

impl Matches {
    /// The pairs of `schema`, and those that `rules` hold for left symbols below `alphabet_len`.
    pub fn new(schema: &Schema, rules: &Rules, alphabet_len: usize) -> Self {
        let mut pairs: Vec<_> = schema.pairs().map(|(left, right)| (*left, *right)).collect();
        for left in 0..alphabet_len as Symbol {
            pairs.extend(rules.held_with(&left).map(|right| (left, *right)));
        }
        Self::from_pairs(pairs)
    }

    /// Any relation at all, as `(left, right)` pairs.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (Symbol, Symbol)>) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut ends = Vec::new();
        for (index, (left, _)) in pairs.iter().enumerate() {
            ends.resize(*left as usize + 1, index);
            ends[*left as usize] = index + 1;
        }
        let partners: Vec<_> = pairs.iter().map(|(_, right)| *right).collect();
        let right_bound = partners.iter().max().map_or(0, |largest| largest.saturating_add(1));
        Self { ends, partners, right_bound }
    }

    /// One more than the largest right symbol that matches anything.
    pub(crate) fn right_bound(&self) -> Symbol {
        self.right_bound
    }

    /// The right symbols that match `left`, in ascending order.
    #[inline]
    pub fn partners(&self, left: Symbol) -> &[Symbol] {
        let left = left as usize;
        let Some(&end) = self.ends.get(left) else { return &[] };
        &self.partners[left.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    /// Whether the two match.
    #[inline]
    pub fn contains(&self, left: Symbol, right: Symbol) -> bool {
        self.partners(left).binary_search(&right).is_ok()
    }
}
