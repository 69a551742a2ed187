//! Strings stored once, end to end, and named by small numbers.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Numbers `(scope, text)` pairs from 0, in order of first appearance. Texts are kept in NFC, so
/// an accent is the same however it was typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    text: String,
    entries: Vec<Entry>,
    /// Each id beside its hash, so that growing the table reads no text.
    ids: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    start: usize,
    length: u32,
    scope: u32,
}

impl Entry {
    fn key<'a>(&self, text: &'a str) -> (u32, &'a [u8]) {
        (self.scope, &text.as_bytes()[self.start..][..self.length as usize])
    }
}

/// The table wants entropy in both the top and the bottom bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Interner {
    #[inline]
    pub fn intern(&mut self, scope: u32, name: &str) -> u32 {
        let key = (scope, name.as_bytes());
        let hash = self.hasher.hash_one(key) as u32;
        let same = |&(found, id): &(u32, u32)| {
            found == hash && self.entries[id as usize].key(&self.text) == key
        };
        match self.ids.find(widen(hash), same) {
            Some(&(_, id)) => id,
            None => self.insert(scope, name, hash),
        }
    }

    #[inline(never)]
    fn insert(&mut self, scope: u32, name: &str, hash: u32) -> u32 {
        if !name.is_ascii() && !is_nfc(name) {
            return self.intern(scope, &name.nfc().collect::<String>());
        }
        let id = self.entries.len() as u32;
        self.entries.push(Entry { start: self.text.len(), length: name.len() as u32, scope });
        self.text.push_str(name);
        self.ids.insert_unique(widen(hash), (hash, id), |&(hash, _)| widen(hash));
        id
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn text(&self, id: u32) -> &str {
        let entry = self.entries[id as usize];
        &self.text[entry.start..][..entry.length as usize]
    }

    pub fn scope(&self, id: u32) -> u32 {
        self.entries[id as usize].scope
    }
}
