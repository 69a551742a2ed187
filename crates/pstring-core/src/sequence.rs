//! Strings prepared for the search.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::Symbol;

/// A string without its symbols' names: they are numbered in the order that they first appear.
///
/// The search sees nothing else, so renaming cannot change its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence<T = Symbol> {
    pub(crate) shape: Shape,
    alphabet: Box<[T]>,
}

impl<T: Ord + Clone> Sequence<T> {
    /// Prepares a string.
    pub fn new(string: &[T]) -> Self {
        let mut ids = BTreeMap::new();
        let (mut alphabet, mut counts) = (Vec::new(), Vec::new());
        let number = |symbol| {
            let id = *ids.entry(symbol).or_insert_with(|| {
                counts.push((alphabet.len() as Symbol, 0u32));
                alphabet.push(T::clone(symbol));
                alphabet.len() - 1
            });
            counts[id].1 += 1;
            id as Symbol
        };
        let symbols = string.iter().map(number).collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        Self { shape: Shape { symbols, by_frequency: counts.into() }, alphabet: alphabet.into() }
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

    /// The string's symbols.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.shape.symbols.iter().map(|id| &self.alphabet[*id as usize])
    }
}
