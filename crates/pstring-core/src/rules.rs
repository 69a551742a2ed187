//! What a schema may do, and which matches hold without it.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Schema, Symbol};

/// The paper's ⟨π₁, π₂, χ⟩, with known matches and constants. The default is one-to-one matching.
///
/// A symbol that occurs in both strings is two unrelated symbols, unless identity is on or it is a
/// constant. Where rules conflict, a forbidden pair never matches, and a constant matches only
/// itself.
///
/// ```
/// use pstring_core::Rules;
///
/// let rules = Rules::new(2, 1).forbid('Q', 'K').know('a', 'A').constant('=');
/// assert!(rules.allows(&'Q', &'H') && !rules.allows(&'Q', &'K') && !rules.allows(&'=', &'H'));
/// assert!(rules.holds(&'a', &'A') && rules.holds(&'=', &'=') && !rules.holds(&'b', &'b'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules<T = Symbol> {
    pi: (usize, usize),
    identity: bool,
    forbidden: BTreeMap<T, BTreeSet<T>>,
    known: BTreeMap<T, BTreeSet<T>>,
    constants: BTreeSet<T>,
}

impl<T> Default for Rules<T> {
    fn default() -> Self {
        Self::new(1, 1)
    }
}

impl<T> Rules<T> {
    /// Blocks hold up to `pi1` left symbols and `pi2` right ones. With 0, there is no schema.
    pub fn new(pi1: usize, pi2: usize) -> Self {
        let (forbidden, known, constants) = Default::default();
        Self { pi: (pi1, pi2), identity: false, forbidden, known, constants }
    }

    /// Sets the largest left and right blocks.
    #[must_use]
    pub fn with_pi(self, pi1: usize, pi2: usize) -> Self {
        Self { pi: (pi1, pi2), ..self }
    }

    /// Makes equal symbols match besides the schema.
    #[must_use]
    pub fn with_identity(mut self, identity: bool) -> Self {
        self.identity = identity;
        self
    }

    /// The largest left and right blocks.
    pub fn pi(&self) -> (usize, usize) {
        self.pi
    }

    /// Whether equal symbols match besides the schema.
    pub fn identity(&self) -> bool {
        self.identity
    }

    /// The forbidden pairs, in order.
    pub fn forbidden(&self) -> impl Iterator<Item = (&T, &T)> {
        pairs(&self.forbidden)
    }

    /// The known matches, in order.
    pub fn known(&self) -> impl Iterator<Item = (&T, &T)> {
        pairs(&self.known)
    }

    /// The constants, in order.
    pub fn constants(&self) -> impl Iterator<Item = &T> {
        self.constants.iter()
    }

    /// The same rules with other names for their symbols.
    pub fn map<U: Ord>(&self, mut rename: impl FnMut(&T) -> U) -> Rules<U> {
        let mut rules = Rules::new(self.pi.0, self.pi.1).with_identity(self.identity);
        rules = self.forbidden().fold(rules, |rules, (a, b)| rules.forbid(rename(a), rename(b)));
        rules = self.known().fold(rules, |rules, (a, b)| rules.know(rename(a), rename(b)));
        self.constants().map(rename).fold(rules, Rules::constant)
    }

    /// Whether pi is the only rule, so that the symbols' names play no part.
    pub fn is_plain(&self) -> bool {
        !self.identity && self.names_no_symbol()
    }

    /// Whether symbols match exactly when they are equal.
    pub(crate) fn is_equality(&self) -> bool {
        self.identity && self.pi.0.min(self.pi.1) == 0 && self.names_no_symbol()
    }

    fn names_no_symbol(&self) -> bool {
        self.forbidden.is_empty() && self.known.is_empty() && self.constants.is_empty()
    }
}

impl<T: Ord> Rules<T> {
    /// Never lets this left symbol match this right one.
    #[must_use]
    pub fn forbid(mut self, left: T, right: T) -> Self {
        self.forbidden.entry(left).or_default().insert(right);
        self
    }

    /// Makes a pair match besides the schema. Known matches may be many-to-many.
    #[must_use]
    pub fn know(mut self, left: T, right: T) -> Self {
        self.known.entry(left).or_default().insert(right);
        self
    }

    /// Makes a symbol match itself and nothing else, as in Baker's parameterised strings.
    #[must_use]
    pub fn constant(mut self, symbol: T) -> Self {
        self.constants.insert(symbol);
        self
    }

    /// Makes a schema's pairs known matches and allows no others, so that any search applies it.
    #[must_use]
    pub fn fixed_to(self, schema: &Schema<T>) -> Self
    where
        T: Clone,
    {
        let rules = self.with_pi(0, 0);
        schema.pairs().fold(rules, |rules, (a, b)| rules.know(a.clone(), b.clone()))
    }

    /// Whether a symbol is a constant.
    pub fn is_constant(&self, symbol: &T) -> bool {
        self.constants.contains(symbol)
    }

    /// Whether a pair is forbidden.
    pub fn forbids(&self, left: &T, right: &T) -> bool {
        has(&self.forbidden, left, right)
    }

    /// Whether a schema may put these two in one block, given room.
    pub fn allows(&self, left: &T, right: &T) -> bool {
        !self.is_constant(left) && !self.is_constant(right) && !self.forbids(left, right)
    }

    /// Whether these two match under every schema.
    pub fn holds(&self, left: &T, right: &T) -> bool {
        if left == right && self.is_constant(left) {
            return !self.forbids(left, right);
        }
        (self.identity && left == right || has(&self.known, left, right))
            && self.allows(left, right)
    }

    /// The right symbols that match `left` under every schema, perhaps with a repeat.
    pub(crate) fn held_with<'a>(&'a self, left: &'a T) -> impl Iterator<Item = &'a T> {
        let candidates = self.known.get(left).into_iter().flatten().chain([left]);
        candidates.filter(move |right| self.holds(left, right))
    }

    pub(crate) fn forbidden_with(&self, left: &T) -> impl Iterator<Item = &T> {
        self.forbidden.get(left).into_iter().flatten()
    }
}

fn pairs<T>(relation: &BTreeMap<T, BTreeSet<T>>) -> impl Iterator<Item = (&T, &T)> {
    relation.iter().flat_map(|(left, rights)| rights.iter().map(move |right| (left, right)))
}

fn has<T: Ord>(relation: &BTreeMap<T, BTreeSet<T>>, left: &T, right: &T) -> bool {
    relation.get(left).is_some_and(|rights| rights.contains(right))
}
