//! First-order terms, hash-consed in an arena.

mod definitions;
mod lgg;
mod parse;
mod print;

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::interner::Interner;
pub use definitions::{DifferenceClass, Occurrence};

/// The symbol of a list cell.
pub(crate) const CONS: &str = ".";
/// The empty list.
pub(crate) const NIL: &str = "[]";
/// The symbol of a tuple.
const TUPLE: &str = "";

/// A term of one [`Terms`] arena, and meaningless in any other. Equal terms have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub(crate) u32);

/// What a symbol stands for. Symbols of different sorts differ even if they are spelled alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// A constant or a function symbol.
    Name,
    /// A number, compared by its spelling; in documents also `true`, `false` and `null`.
    Number,
    /// A Prolog string.
    Text,
    /// A variable.
    Variable,
    /// A document's object, whose arguments are its [`Key`](Sort::Key)s.
    Object,
    /// A key of an object, whose one argument is its value.
    Key,
}

impl Sort {
    pub(crate) const ALL: [Sort; 6] =
        [Sort::Name, Sort::Number, Sort::Text, Sort::Variable, Sort::Object, Sort::Key];
}

/// An arena that stores each distinct term once, arguments before their parents.
///
/// ```
/// use termdist_core::Terms;
///
/// let mut terms = Terms::new();
/// let a = terms.constant("a");
/// let list = terms.list(&[a, a], None);
/// let built = terms.compound("p", &[list]);
/// assert_eq!(terms.parse("p([a, a])")?, built);
/// assert_eq!(terms.display(built).to_string(), "p([a,a])");
/// # Ok::<(), termdist_core::SyntaxError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Terms {
    symbols: Interner,
    nodes: Vec<Node>,
    arguments: Vec<Term>,
    ids: HashTable<Term>,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    symbol: u32,
    arity: u32,
    first_argument: usize,
}

impl Node {
    fn key<'a>(&self, arguments: &'a [Term]) -> (u32, &'a [Term]) {
        (self.symbol, &arguments[self.first_argument..][..self.arity as usize])
    }
}

impl Terms {
    /// An empty arena.
    pub fn new() -> Self {
        Self::default()
    }

    /// The constant `name`.
    pub fn constant(&mut self, name: &str) -> Term {
        self.make(Sort::Name, name, &[])
    }

    /// The number spelled `digits`.
    pub fn number(&mut self, digits: &str) -> Term {
        self.make(Sort::Number, digits, &[])
    }

    /// A string, which differs from the constant of the same spelling.
    pub fn text(&mut self, text: &str) -> Term {
        self.make(Sort::Text, text, &[])
    }

    /// The variable `name`.
    pub fn variable(&mut self, name: &str) -> Term {
        self.make(Sort::Variable, name, &[])
    }

    /// The term `name(arguments)`; without arguments, the constant `name`.
    pub fn compound(&mut self, name: &str, arguments: &[Term]) -> Term {
        self.make(Sort::Name, name, arguments)
    }

    /// The cons cells `'.'(item, rest)` of `items`, ending in `tail` or else in `[]`.
    pub fn list(&mut self, items: &[Term], tail: Option<Term>) -> Term {
        let tail = tail.unwrap_or_else(|| self.constant(NIL));
        let cons = self.symbols.intern(Sort::Name as u32, CONS);
        items.iter().rev().fold(tail, |rest, &item| self.apply(cons, &[item, rest]))
    }

    /// The sort of the term's root symbol.
    pub fn sort(&self, term: Term) -> Sort {
        Sort::ALL[self.symbols.scope(self.symbol(term)) as usize]
    }

    /// The spelling of the term's root symbol.
    pub fn name(&self, term: Term) -> &str {
        self.symbols.text(self.symbol(term))
    }

    /// The term's arguments.
    pub fn arguments(&self, term: Term) -> &[Term] {
        self.nodes[term.0 as usize].key(&self.arguments).1
    }

    /// The items of the cons cells that `term` starts with, and what follows them unless that is
    /// `[]`. A term that is no list has no items and is its own tail.
    pub fn list_items(&self, mut term: Term) -> (Vec<Term>, Option<Term>) {
        let mut items = Vec::new();
        while let (CONS, &[item, rest]) = (self.name(term), self.arguments(term)) {
            items.push(item);
            term = rest;
        }
        (items, (!self.is_nil(term)).then_some(term))
    }

    /// Every subterm of `roots`, once for each of its occurrences.
    pub(crate) fn subterms(&self, roots: &[Term]) -> impl Iterator<Item = Term> {
        let mut pending = roots.to_vec();
        std::iter::from_fn(move || {
            pending.pop().inspect(|&term| pending.extend(self.arguments(term)))
        })
    }

    /// For each term, whether it is or holds a cons cell.
    pub(crate) fn holding_lists(&self) -> Vec<bool> {
        let mut holds: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for term in (0..self.nodes.len() as u32).map(Term) {
            let below = self.arguments(term).iter().any(|argument| holds[argument.0 as usize]);
            holds.push(below || self.name(term) == CONS);
        }
        holds
    }

    pub(crate) fn symbols(&self) -> &Interner {
        &self.symbols
    }

    pub(crate) fn is_nil(&self, term: Term) -> bool {
        self.sort(term) == Sort::Name && self.name(term) == NIL && self.arguments(term).is_empty()
    }

    pub(crate) fn symbol(&self, term: Term) -> u32 {
        self.nodes[term.0 as usize].symbol
    }

    pub(crate) fn make(&mut self, sort: Sort, name: &str, arguments: &[Term]) -> Term {
        let symbol = self.symbols.intern(sort as u32, name);
        self.apply(symbol, arguments)
    }

    fn apply(&mut self, symbol: u32, given: &[Term]) -> Term {
        let Self { nodes, arguments, ids, hasher, .. } = self;
        let hash = hasher.hash_one((symbol, given));
        let same = |term: &Term| nodes[term.0 as usize].key(arguments) == (symbol, given);
        if let Some(&term) = ids.find(hash, same) {
            return term;
        }
        let term = Term(nodes.len() as u32);
        nodes.push(Node { symbol, arity: given.len() as u32, first_argument: arguments.len() });
        arguments.extend_from_slice(given);
        let rehash = |term: &Term| hasher.hash_one(nodes[term.0 as usize].key(arguments));
        ids.insert_unique(hash, term, rehash);
        term
    }
}
