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
    ids: HashTable<u32>,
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

impl Interner {
    pub fn intern(&mut self, scope: u32, name: &str) -> u32 {
        if let Some(id) = self.find(scope, name) {
            return id;
        }
        if !name.is_ascii() && !is_nfc(name) {
            return self.intern(scope, &name.nfc().collect::<String>());
        }
        let Self { text, entries, ids, hasher } = self;
        let id = entries.len() as u32;
        entries.push(Entry { start: text.len(), length: name.len() as u32, scope });
        text.push_str(name);
        let hash = |id: &u32| hasher.hash_one(entries[*id as usize].key(text));
        ids.insert_unique(hash(&id), id, hash);
        id
    }

    #[inline]
    fn find(&self, scope: u32, name: &str) -> Option<u32> {
        let key = (scope, name.as_bytes());
        let same = |id: &u32| self.entries[*id as usize].key(&self.text) == key;
        self.ids.find(self.hasher.hash_one(key), same).copied()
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
