//! Strings prepared for the search.

use std::cmp::Reverse;
use std::hash::Hash;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::{Symbol, Symbols};

/// A string without its symbols' names: they are numbered in the order that they first appear.
///
/// The search sees nothing else, so renaming cannot change its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub symbols: Box<[Symbol]>,
    /// Each symbol with its number of occurrences, the most frequent first.
    pub by_frequency: Box<[(Symbol, u32)]>,
}

impl Shape {
    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    pub fn alphabet_len(&self) -> usize {
        self.by_frequency.len()
    }
}

/// A string that is prepared once, to be compared often by [`distance`](crate::distance).
///
/// ```
/// let sequence = pstring_core::Sequence::new(b"banana");
/// assert_eq!((sequence.len(), sequence.alphabet()), (6, &b"ban"[..]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sequence<T = Symbol> {
    pub(crate) shape: Shape,
    alphabet: Box<[T]>,
}

impl<T: Clone> Sequence<T> {
    /// Prepares a string.
    pub fn new(string: &(impl Symbols<Symbol = T> + ?Sized)) -> Self {
        string.sequence().into_owned()
    }
}

impl<'a, T: Hash + Eq + Clone> FromIterator<&'a T> for Sequence<T> {
    fn from_iter<I: IntoIterator<Item = &'a T>>(string: I) -> Self {
        let (mut ids, mut alphabet) = (HashMap::with_capacity(28), Vec::new());
        let number = |symbol: &'a T| {
            *ids.entry(symbol).or_insert_with(|| {
                alphabet.push(symbol.clone());
                alphabet.len() as Symbol - 1
            })
        };
        let symbols = string.into_iter().map(number).collect();
        Self::numbered(symbols, alphabet)
    }
}

impl Sequence {
    /// From symbols below `bound`, in their own memory and with no hashing.
    pub(crate) fn renumbered(mut symbols: Vec<Symbol>, bound: usize) -> Self {
        let (mut numbers, mut alphabet) = (vec![None; bound], Vec::new());
        for symbol in &mut symbols {
            *symbol = *numbers[*symbol as usize].get_or_insert_with(|| {
                alphabet.push(*symbol);
                alphabet.len() as Symbol - 1
            });
        }
        Self::numbered(symbols, alphabet)
    }
}

impl<T: Eq> Sequence<T> {
    /// This string in the numbers of another's symbols, with one more for all that it lacks.
    /// Each symbol is looked for in turn, so this is for small alphabets.
    pub(crate) fn numbered_as(&self, other: &Self) -> SmallVec<[Symbol; 64]> {
        let number =
            |symbol| other.alphabet.iter().take_while(|it| *it != symbol).count() as Symbol;
        let numbers: SmallVec<[Symbol; 64]> = self.alphabet.iter().map(number).collect();
        self.shape.symbols.iter().map(|symbol| numbers[*symbol as usize]).collect()
    }
}

impl<T> Sequence<T> {
    /// From symbols that are numbered by first appearance already, and their names.
    pub(crate) fn numbered(symbols: Vec<Symbol>, alphabet: Vec<T>) -> Self {
        let mut by_frequency: Box<[_]> = (0..alphabet.len() as Symbol).map(|it| (it, 0)).collect();
        symbols.iter().for_each(|symbol| by_frequency[*symbol as usize].1 += 1);
        by_frequency.sort_by_key(|(_, count)| Reverse(*count));
        Self { shape: Shape { symbols: symbols.into(), by_frequency }, alphabet: alphabet.into() }
    }

    /// The number of symbols.
    pub fn len(&self) -> usize {
        self.shape.len()
    }

    /// Whether there are no symbols.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The distinct symbols, in the order that they first appear.
    pub fn alphabet(&self) -> &[T] {
        &self.alphabet
    }

    /// Each symbol's place in the [alphabet](Self::alphabet). Renaming leaves these as they are.
    pub fn numbers(&self) -> &[Symbol] {
        &self.shape.symbols
    }

    /// The string's symbols.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.shape.symbols.iter().map(|id| &self.alphabet[*id as usize])
    }
}
