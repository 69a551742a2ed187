//! What the comparisons take as a string.

use std::borrow::Cow;
use std::hash::Hash;

use crate::{Alphabet, Sequence, Unit};

/// A string of symbols: text, a slice of any hashable and ordered type, or a [`Sequence`].
///
/// The symbols of text are its grapheme clusters, each as a `String`, and never its bytes.
///
/// ```
/// use pstring_core::{Edit, Options, distance};
///
/// assert_eq!(distance(Edit, "ёж и уж", "ab c db", &Options::default())?.distance, 0.0);
/// assert_eq!(distance(Edit, &[60, 62, 60], &[7, 9, 9], &Options::default())?.distance, 1.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub trait Symbols {
    /// The type of one symbol.
    type Symbol: Ord + Hash + Clone;

    /// The string, prepared for comparing.
    fn sequence(&self) -> Cow<'_, Sequence<Self::Symbol>>;
}

impl<T: Ord + Hash + Clone> Symbols for Sequence<T> {
    type Symbol = T;

    fn sequence(&self) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }
}

impl<T: Ord + Hash + Clone> Symbols for [T] {
    type Symbol = T;

    fn sequence(&self) -> Cow<'_, Sequence<T>> {
        Cow::Owned(self.iter().collect())
    }
}

impl<T: Ord + Hash + Clone, const N: usize> Symbols for [T; N] {
    type Symbol = T;

    fn sequence(&self) -> Cow<'_, Sequence<T>> {
        self.as_slice().sequence()
    }
}

impl<T: Ord + Hash + Clone> Symbols for Vec<T> {
    type Symbol = T;

    fn sequence(&self) -> Cow<'_, Sequence<T>> {
        self.as_slice().sequence()
    }
}

impl Symbols for str {
    type Symbol = String;

    fn sequence(&self) -> Cow<'_, Sequence<String>> {
        let mut alphabet = Alphabet::new();
        let symbols = alphabet.encode_text(self, Unit::Graphemes);
        Cow::Owned(Sequence::numbered(symbols, alphabet.symbols().to_vec()))
    }
}

impl Symbols for String {
    type Symbol = String;

    fn sequence(&self) -> Cow<'_, Sequence<String>> {
        self.as_str().sequence()
    }
}

impl<S: Symbols + ?Sized> Symbols for &S {
    type Symbol = S::Symbol;

    fn sequence(&self) -> Cow<'_, Sequence<S::Symbol>> {
        (**self).sequence()
    }
}
