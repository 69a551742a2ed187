//! The entities that a document declares, in its DOCTYPE or in the DTD that this names.

use std::rc::Rc;

use hashbrown::HashMap;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::BytesRef;

use super::Dtd;

/// Entities may add this many bytes, and [`GROWTH`] more for each byte of the file so far.
const ALLOWANCE: u64 = 1 << 20;
const GROWTH: u64 = 10;
const MAX_NESTING: usize = 16;

/// What a reference stands for.
pub(super) enum Replacement {
    Character(char),
    /// Text that may hold elements and further references.
    Markup(Rc<str>),
}

pub(super) struct Entities<'a> {
    /// `None` for an entity that names a file or a URL.
    declared: HashMap<String, Option<Rc<str>>>,
    /// The DTD's name, until an entity is needed from it.
    unread_dtd: Option<String>,
    dtd: Dtd<'a>,
    expanded: u64,
    pub bytes_read: u64,
}

impl<'a> Entities<'a> {
    pub fn new(dtd: Dtd<'a>) -> Self {
        Self { declared: HashMap::new(), unread_dtd: None, dtd, expanded: 0, bytes_read: 0 }
    }

    /// Takes in what stands between `<!DOCTYPE` and its `>`.
    pub fn read_doctype(&mut self, doctype: &str) {
        let (words, subset) = declaration(doctype);
        self.unread_dtd = words.last().and_then(|word| unquote(word)).map(str::to_owned);
        self.declare_all(subset);
    }

    fn declare_all(&mut self, mut dtd: &str) {
        while let Some((_, markup)) = dtd.split_once('<') {
            if let Some(comment) = markup.strip_prefix("!--") {
                dtd = comment.split_once("-->").map_or("", |(_, rest)| rest);
                continue;
            }
            let (words, rest) = declaration(markup);
            dtd = rest;
            if let ["!ENTITY", name, value, ..] = words[..] {
                // The first declaration of a name is the one that holds.
                let value = || unquote(value).map(|text| replace_characters(text).into());
                self.declared.entry_ref(name).or_insert_with(value);
            }
        }
    }

    /// What `&name;` stands for, inside `nesting` other entities.
    pub fn resolve(&mut self, name: &str, nesting: usize) -> Result<Replacement, String> {
        if let Some(character) =
            character(name).or_else(|| resolve_xml_entity(name)?.chars().next())
        {
            return Ok(Replacement::Character(character));
        }
        if !self.declared.contains_key(name)
            && let Some(file) = self.unread_dtd.take()
        {
            let dtd = (self.dtd)(&file)
                .map_err(|error| format!("`&{name};` needs the DTD `{file}`: {error}"))?;
            self.declare_all(&dtd);
        }
        let text = match self.declared.get(name) {
            Some(Some(text)) => text,
            Some(None) => {
                return Err(format!(
                    "`&{name};` names a file or URL, which is never read; put its text in its place"
                ));
            }
            None => {
                return Err(format!(
                    "`&{name};` is not declared; write the character itself, or `&amp;` for an ampersand"
                ));
            }
        };
        self.expanded += text.len() as u64;
        if nesting >= MAX_NESTING {
            Err(format!(
                "`&{name};` lies more than {MAX_NESTING} entities deep; does it refer to itself?"
            ))
        } else if self.expanded > ALLOWANCE + GROWTH * self.bytes_read {
            Err(format!("entities expand to more than {GROWTH} times the size of the file"))
        } else {
            Ok(Replacement::Markup(Rc::clone(text)))
        }
    }

    /// Appends an attribute's value, with its references replaced.
    pub fn expand(
        &mut self,
        mut value: &str,
        nesting: usize,
        out: &mut String,
    ) -> Result<(), String> {
        while let Some((before, name, after)) = split_reference(value) {
            out.push_str(before);
            match self.resolve(name, nesting)? {
                Replacement::Character(character) => out.push(character),
                Replacement::Markup(text) => self.expand(&text, nesting + 1, out)?,
            }
            value = after;
        }
        out.push_str(value);
        Ok(())
    }
}

/// The words and quoted literals up to a `>` or `[`, and the text after that.
fn declaration(mut text: &str) -> (Vec<&str>, &str) {
    let mut words = Vec::new();
    loop {
        text = text.trim_start();
        let length = match text.chars().next() {
            None => return (words, text),
            Some('>' | '[') => return (words, &text[1..]),
            Some(quote @ ('"' | '\'')) => text[1..].find(quote).map(|end| end + 2),
            Some(_) => text.find(|c: char| c.is_whitespace() || matches!(c, '>' | '[')),
        };
        let (word, rest) = text.split_at(length.unwrap_or(text.len()));
        words.push(word);
        text = rest;
    }
}

fn unquote(word: &str) -> Option<&str> {
    word.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The text before the first reference, its name, and the text after it.
fn split_reference(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('&').find_map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(|c: char| matches!(c, ';' | '&' | '=') || c.is_whitespace())?;
        Some((&text[..at], &rest[..end], rest[end..].strip_prefix(';')?))
    })
}

fn character(name: &str) -> Option<char> {
    BytesRef::new(name).resolve_char_ref().ok().flatten()
}

/// XML replaces character references where an entity is declared, and others where it is used.
fn replace_characters(mut value: &str) -> String {
    let mut text = String::new();
    while let Some((before, name, after)) = split_reference(value) {
        text.push_str(before);
        match character(name) {
            Some(character) => text.push(character),
            None => text.extend(["&", name, ";"]),
        }
        value = after;
    }
    text + value
}
