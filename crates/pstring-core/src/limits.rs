//! The rules, restated for two particular alphabets whose symbols are numbered from 0.

use crate::{Rules, Symbol};

/// Indices for anything that comes as a left and a right.
pub(crate) const LEFT: usize = 0;
pub(crate) const RIGHT: usize = 1;

/// All lists are in ascending order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Limits {
    /// The sizes of the two alphabets.
    pub sizes: [usize; 2],
    /// The largest blocks, which are no larger than the alphabets.
    pub pi: [usize; 2],
    /// The pairs that match under every schema.
    pub held: Vec<(Symbol, Symbol)>,
    pub forbidden: Vec<(Symbol, Symbol)>,
    pub constants: [Vec<Symbol>; 2],
}

impl Limits {
    pub fn new<T: Ord>(rules: &Rules<T>, left: &[T], right: &[T]) -> Self {
        let sizes = [left.len(), right.len()];
        let pi = [rules.pi().0.min(left.len()), rules.pi().1.min(right.len())];
        let (held, forbidden, constants) = Default::default();
        let mut limits = Self { sizes, pi, held, forbidden, constants };
        if rules.is_plain() {
            return limits;
        }
        let mut sorted: Vec<(&T, Symbol)> = right.iter().zip(0..).collect();
        sorted.sort_unstable();
        let find = |symbol| Some(sorted[sorted.binary_search_by_key(&symbol, |it| it.0).ok()?].1);
        for (symbol, a) in left.iter().zip(0..) {
            limits.held.extend(rules.held_with(symbol).filter_map(find).map(|b| (a, b)));
            limits.forbidden.extend(rules.forbidden_with(symbol).filter_map(find).map(|b| (a, b)));
        }
        limits.constants = [left, right].map(|alphabet| {
            let numbered = alphabet.iter().zip(0..);
            numbered.filter(|(symbol, _)| rules.is_constant(symbol)).map(|(_, id)| id).collect()
        });
        limits.sorted()
    }

    /// The same limits with the sides exchanged.
    pub fn transposed(mut self) -> Self {
        self.sizes.reverse();
        self.pi.reverse();
        self.constants.reverse();
        for (a, b) in self.held.iter_mut().chain(&mut self.forbidden) {
            std::mem::swap(a, b);
        }
        self.sorted()
    }

    fn sorted(mut self) -> Self {
        self.held.sort_unstable();
        self.held.dedup();
        self.forbidden.sort_unstable();
        self
    }

    /// Whether pi is the only limit.
    pub fn is_plain(&self) -> bool {
        self.held.is_empty() && self.forbidden.is_empty() && self.free() == self.sizes
    }

    pub fn is_one_to_one(&self) -> bool {
        self.pi == [1, 1]
    }

    /// How many symbols of each side a schema can use.
    pub fn free(&self) -> [usize; 2] {
        [LEFT, RIGHT].map(|side| self.sizes[side] - self.constants[side].len())
    }

    /// Whether the empty schema is the only one.
    pub fn leaves_no_choice(&self) -> bool {
        self.pi.contains(&0) || self.free().contains(&0)
    }

    pub fn is_constant(&self, side: usize, symbol: Symbol) -> bool {
        self.constants[side].binary_search(&symbol).is_ok()
    }

    pub fn holds(&self, a: Symbol, b: Symbol) -> bool {
        self.held.binary_search(&(a, b)).is_ok()
    }

    pub fn forbids(&self, a: Symbol, b: Symbol) -> bool {
        self.forbidden.binary_search(&(a, b)).is_ok()
    }

    /// Whether the two may share a block, and gain a match by it.
    pub fn is_open(&self, a: Symbol, b: Symbol) -> bool {
        !(self.is_constant(LEFT, a)
            || self.is_constant(RIGHT, b)
            || self.forbids(a, b)
            || self.holds(a, b))
    }
}

/// A symbol of `side` and one of the other side, as a left and a right.
pub(crate) fn ordered<T>(side: usize, own: T, other: T) -> (T, T) {
    if side == LEFT { (own, other) } else { (other, own) }
}
