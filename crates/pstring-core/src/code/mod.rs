//! Source code as tokens: one table-driven lexer for many languages.
//!
//! Comments and white space are dropped. Keywords and punctuation are *constants*, which match
//! only themselves. Names, numbers and strings are *parameters*, which a copy may rename.
//!
//! ```
//! use pstring_core::code::Language;
//!
//! let python = Language::named("python").unwrap();
//! let tokens: Vec<_> = python.tokens("return 'a b' # done").collect();
//! assert_eq!((tokens[0].text, tokens[0].kind.is_constant()), ("return", true));
//! assert_eq!((tokens[1].text, tokens[1].kind.is_constant()), ("'a b'", false));
//! assert_eq!(tokens.len(), 2);
//! ```

mod forms;
mod keywords;
mod languages;
mod lexer;
mod special;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use languages::{GENERIC, LANGUAGES, Syntax};
use lexer::Lexer;

use crate::Error;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// A reserved word.
    Keyword,
    /// One character that is part of nothing else.
    Punctuation,
    /// An identifier.
    Name,
    /// A number, a string, a character or a regular expression.
    Literal,
}

impl TokenKind {
    /// Whether such a token matches only itself.
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Keyword | Self::Punctuation)
    }
}

/// One symbol of source code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// The token as written, but a keyword is in lower case if its language ignores case.
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
    /// What it is.
    pub kind: TokenKind,
}

/// The comments, literals and keywords of a programming language.
#[derive(Clone, Copy)]
pub struct Language(&'static Syntax);

impl Language {
    /// For code of no known language: what the C family, Python and the shells have in common.
    pub const GENERIC: Self = Self(&GENERIC);

    /// All the languages.
    pub fn all() -> impl Iterator<Item = Self> {
        LANGUAGES.iter().map(Self).chain([Self::GENERIC])
    }

    /// The language with this name or file extension, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|language| {
            let mut names = language.0.extensions.split(' ').chain([language.name()]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The language that a file's extension stands for. A final `.gz` does not count.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy();
        Self::named(name.trim_end_matches(".gz").rsplit_once('.')?.1)
    }

    /// The language of a file, by its extension or else by the interpreter after `#!`.
    pub fn of_file(path: impl AsRef<Path>, text: &str) -> Option<Self> {
        Self::of_path(path).or_else(|| {
            let mut words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
            words.find_map(|word| {
                let program = word.rsplit('/').next()?;
                Self::named(program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
            })
        })
    }

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The tokens of a text. Any text has some reading: a quote or a comment that is never closed
    /// is punctuation.
    pub fn tokens(self, text: &str) -> impl Iterator<Item = Token<'_>> {
        Lexer::new(self.0, text)
    }

    pub(crate) fn ignores_case(self) -> bool {
        self.0.ignores_case
    }

    /// The reserved words.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        self.0.keywords()
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| Error::UnknownLanguage(name.to_owned()))
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::GENERIC
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Language {}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
