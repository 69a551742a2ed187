//! Numbers for symbols of any type, and symbols for text.

use std::borrow::{Borrow, Cow};
use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_segmentation::UnicodeSegmentation;

use crate::code::Language;

/// A symbol's number in an [`Alphabet`].
pub type Symbol = u32;

/// Numbers symbols from 0 in the order that they first appear.
///
/// Use one alphabet for both sides of a comparison, so that equal symbols get equal numbers.
///
/// ```
/// use pstring_core::{Alphabet, Unit};
///
/// let mut alphabet = Alphabet::new();
/// assert_eq!(alphabet.encode_text("to be or not to be", Unit::Tokens), [0, 1, 2, 3, 0, 1]);
/// assert_eq!(alphabet.symbol(3), "not");
/// assert_eq!(alphabet.get("or"), Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct Alphabet<T> {
    symbols: Vec<T>,
    ids: HashTable<Symbol>,
    hasher: DefaultHashBuilder,
    /// The numbers of the ASCII characters that text has brought, which spares hashing them.
    ascii: [Option<Symbol>; 128],
}

impl<T> Default for Alphabet<T> {
    fn default() -> Self {
        let hasher = DefaultHashBuilder::default();
        Self { symbols: Vec::new(), ids: HashTable::new(), hasher, ascii: [None; 128] }
    }
}

impl<T: Hash + Eq> Alphabet<T> {
    /// An alphabet with no symbols yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of `symbol`, which is added if it is new.
    pub fn intern(&mut self, symbol: T) -> Symbol {
        self.get(&symbol).unwrap_or_else(|| self.add(symbol))
    }

    /// The numbers of a string's symbols, adding those that are new.
    pub fn encode(&mut self, string: impl IntoIterator<Item = T>) -> Vec<Symbol> {
        string.into_iter().map(|symbol| self.intern(symbol)).collect()
    }

    /// The number of `symbol`, if it has one.
    pub fn get<Q: Hash + Eq + ?Sized>(&self, symbol: &Q) -> Option<Symbol>
    where
        T: Borrow<Q>,
    {
        let is_it = |id: &Symbol| self.symbols[*id as usize].borrow() == symbol;
        self.ids.find(self.hasher.hash_one(symbol), is_it).copied()
    }

    /// The symbol with this number.
    ///
    /// # Panics
    /// If this alphabet did not give out the number.
    pub fn symbol(&self, id: Symbol) -> &T {
        &self.symbols[id as usize]
    }

    /// All the symbols, by number.
    pub fn symbols(&self) -> &[T] {
        &self.symbols
    }

    /// How many symbols there are.
    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Whether there are no symbols.
    pub fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    /// Gives a number to a symbol that no lookup will find.
    pub(crate) fn add_unlisted(&mut self, symbol: T) -> Symbol {
        self.symbols.push(symbol);
        self.symbols.len() as Symbol - 1
    }

    fn add(&mut self, symbol: T) -> Symbol {
        let id = self.add_unlisted(symbol);
        let hash = |id: &Symbol| self.hasher.hash_one(&self.symbols[*id as usize]);
        self.ids.insert_unique(hash(&id), id, hash);
        id
    }
}

/// What counts as one symbol of a text. The text is put in Unicode's composed form (NFC) first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Unit {
    /// Grapheme clusters: what a reader sees as one character.
    #[default]
    Graphemes,
    /// Whatever lies between white space.
    Tokens,
    /// The tokens of [source code](crate::code). An [`Alphabet`] reads the generic language, and a
    /// [`Setup`](crate::Setup) any.
    Code,
}

impl Alphabet<String> {
    /// The numbers of a text's symbols, adding those that are new.
    pub fn encode_text(&mut self, text: &str, unit: Unit) -> Vec<Symbol> {
        // CR LF is the only cluster of more than one ASCII character.
        if unit == Unit::Graphemes && text.is_ascii() && !text.contains('\r') {
            return text.bytes().map(|byte| self.intern_ascii(byte)).collect();
        }
        let text = composed(text);
        let intern = |symbol| self.intern_str(symbol);
        match unit {
            Unit::Graphemes => text.graphemes(true).map(intern).collect(),
            Unit::Tokens => text.split_whitespace().map(intern).collect(),
            Unit::Code => {
                Language::GENERIC.tokens(&text).map(|token| token.text).map(intern).collect()
            }
        }
    }

    /// The number of a whole token, which is composed as text is.
    pub fn intern_composed(&mut self, token: &str) -> Symbol {
        self.intern_str(&composed(token))
    }

    fn intern_str(&mut self, symbol: &str) -> Symbol {
        self.get(symbol).unwrap_or_else(|| self.add(symbol.to_owned()))
    }

    fn intern_ascii(&mut self, byte: u8) -> Symbol {
        self.ascii[usize::from(byte)].unwrap_or_else(|| {
            let id = self.intern(char::from(byte).to_string());
            self.ascii[usize::from(byte)] = Some(id);
            id
        })
    }
}

pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text.into()
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// The distinct symbols in ascending order.
pub(crate) fn distinct(symbols: impl IntoIterator<Item = Symbol>) -> Vec<Symbol> {
    let mut symbols: Vec<_> = symbols.into_iter().collect();
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_is_what_a_reader_sees() {
        let mut alphabet = Alphabet::new();
        assert_eq!(alphabet.encode_text("ab\n", Unit::Graphemes), [0, 1, 2]);
        assert_eq!(alphabet.encode_text("e\u{301}\u{e9}a🇮🇹", Unit::Graphemes), [3, 3, 0, 4]);
        assert_eq!(alphabet.encode_text("a\r\nb", Unit::Graphemes), [0, 5, 1]);
        assert_eq!(alphabet.encode_text(" b\u{a0}e\u{301} ", Unit::Tokens), [1, 3]);
        assert_eq!(alphabet.encode_text("a+=b_1 (b)", Unit::Code), [0, 6, 7, 8, 9, 1, 10]);
    }
}
