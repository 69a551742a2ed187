//! Rules that leave no schema to search for, as plain metrics and saved schemas do. The collection
//! then lies in vector lanes, and a whole row comes at once.

use std::sync::OnceLock;

use pstring_core::{Builtin, Matches, Patterns, Rules, Schema, Sequence, Symbol};

/// Longer strings are compared one by one, in bands that widen and in steps that can be cancelled.
const LONGEST: usize = 20_000;
/// The table of matches has an entry for every symbol up to the largest.
const MOST_SYMBOLS: Symbol = 1 << 24;

pub(super) struct Fixed {
    metric: Builtin,
    strings: Vec<Vec<Symbol>>,
    /// With the collection as the right strings, and as the left ones.
    matches: [Matches; 2],
    patterns: [OnceLock<Patterns>; 2],
}

impl Fixed {
    /// The collection is the first `len` of the strings.
    pub fn new(metric: Builtin, sequences: &[Sequence], len: usize, rules: &Rules) -> Option<Self> {
        if rules.pi().0.min(rules.pi().1) > 0 || sequences.iter().any(|it| it.len() > LONGEST) {
            return None;
        }
        let largest = sequences.iter().flat_map(Sequence::alphabet).copied().max().unwrap_or(0);
        let symbols = (largest < MOST_SYMBOLS).then_some(largest + 1)?;
        let forward = Matches::new(&Schema::default(), rules, symbols as usize);
        let pairs = (0..symbols).flat_map(|a| forward.partners(a).iter().map(move |b| (*b, a)));
        let backward = Matches::from_pairs(pairs.filter(|(b, _)| *b < symbols));
        let strings = sequences[..len].iter().map(|it| it.iter().copied().collect()).collect();
        Some(Self { metric, strings, matches: [backward, forward], patterns: Default::default() })
    }

    /// The distances with `item` as the left string, or the lesser of the two orders.
    pub fn fill_row(
        &self,
        item: &Sequence,
        is_two_way: bool,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
    ) {
        let item: Vec<_> = item.iter().copied().collect();
        self.patterns(0).normalized(&item, start, cutoff, row);
        if is_two_way {
            let mut other_way = vec![0.0; row.len()];
            self.patterns(1).normalized(&item, start, cutoff, &mut other_way);
            row.iter_mut().zip(other_way).for_each(|(slot, other)| *slot = slot.min(other));
        }
    }

    fn patterns(&self, order: usize) -> &Patterns {
        let strings = self.strings.iter().map(|string| (&string[..], &self.matches[order]));
        self.patterns[order].get_or_init(|| Patterns::new(self.metric, strings))
    }
}
