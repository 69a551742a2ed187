//! The forms of comments and literals that most languages share.

use memchr::{memchr2, memmem};

use super::{Token, TokenKind};

/// The most bytes of code inside a string, as in `${…}`.
const MAX_INTERPOLATION: usize = 4_096;

/// A place in a text, and what came before it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    pub previous: Option<Token<'a>>,
    /// How many brackets are open.
    pub depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The character just before the cursor.
    pub fn before(&self) -> Option<char> {
        self.text[..self.at].chars().next_back()
    }

    pub fn line_end(&self) -> usize {
        memchr2(b'\n', b'\r', self.rest().as_bytes()).map_or(self.text.len(), |end| self.at + end)
    }

    /// Whether no token comes before this one on its line.
    pub fn starts_line(&self) -> bool {
        let gap = |token: Token| &self.text[token.start + token.text.len()..self.at];
        self.previous.is_none_or(|token| gap(token).contains(['\n', '\r']))
    }

    /// Whether a value has just ended, so that an operator may follow.
    pub fn follows_value(&self) -> bool {
        self.previous.is_some_and(|token| match token.kind {
            TokenKind::Name | TokenKind::Literal => true,
            TokenKind::Keyword => matches!(token.text, "this" | "self" | "end"),
            TokenKind::Punctuation => matches!(token.text, ")" | "]" | "}"),
        })
    }

    /// Reads up to the first `close` that starts `skip` bytes or more ahead.
    pub fn through(&self, skip: usize, close: &str, reading: fn(usize) -> Reading) -> Reading {
        let from = self.at + skip;
        match memmem::find(&self.text.as_bytes()[from..], close.as_bytes()) {
            Some(found) => reading(from + found + close.len()),
            None => Reading::Unclosed(self.text.len()),
        }
    }

    /// Reads up to the `close` that balances the `open` at the cursor.
    pub fn balanced(&self, open: &str, close: &str, reading: fn(usize) -> Reading) -> Reading {
        let (bytes, mut at, mut depth) = (self.text.as_bytes(), self.at + open.len(), 1);
        while depth > 0 {
            match &bytes[at..] {
                [] => return Reading::Unclosed(at),
                rest if rest.starts_with(close.as_bytes()) => {
                    (at, depth) = (at + close.len(), depth - 1);
                }
                rest if rest.starts_with(open.as_bytes()) => {
                    (at, depth) = (at + open.len(), depth + 1);
                }
                _ => at += 1,
            }
        }
        reading(at)
    }
}

/// What a form turned out to be, and where it ends.
#[derive(Clone, Copy)]
pub enum Reading {
    Comment(usize),
    Literal(usize),
    Name(usize),
    /// The search for its end stopped here.
    Unclosed(usize),
}

/// A kind of comment or literal. Each starts with its first string.
#[derive(Clone, Copy)]
pub enum Form {
    /// A comment to the end of the line.
    Line(&'static str),
    /// A comment between two marks.
    Block(&'static str, &'static str),
    /// The same, and it may hold others.
    Nested(&'static str, &'static str),
    /// A string on one line, with backslash escapes.
    Quoted(&'static str),
    /// The same on any number of lines.
    Multiline(&'static str),
    /// The same, and it may hold code from the second mark to a closing brace.
    Template(&'static str, &'static str),
    /// A string without escapes, in which a doubled quote stands for one.
    Raw(&'static str, &'static str),
    /// A form with a reader of its own, which may decline.
    Special(&'static str, fn(&Cursor) -> Option<Reading>),
}

impl Form {
    pub fn opening(&self) -> &'static str {
        match *self {
            Self::Line(open) | Self::Quoted(open) | Self::Multiline(open) => open,
            Self::Block(open, _) | Self::Nested(open, _) | Self::Special(open, _) => open,
            Self::Template(open, _) | Self::Raw(open, _) => open,
        }
    }

    pub fn read(&self, cursor: &Cursor) -> Option<Reading> {
        let bytes = cursor.text.as_bytes();
        let inside = cursor.at + self.opening().len();
        Some(match *self {
            Self::Line(_) => Reading::Comment(cursor.line_end()),
            Self::Block(open, close) => cursor.through(open.len(), close, Reading::Comment),
            Self::Nested(open, close) => cursor.balanced(open, close, Reading::Comment),
            Self::Quoted(quote) => escaped(bytes, inside, quote, false),
            Self::Multiline(quote) => escaped(bytes, inside, quote, true),
            Self::Template(quote, hole) => template_end(bytes, inside, quote, hole)
                .map_or_else(|| escaped(bytes, inside, quote, true), Reading::Literal),
            Self::Raw(open, close) => raw(cursor, open, close),
            Self::Special(_, read) => return read(cursor),
        })
    }
}

/// Reads from inside a string to its closing quote.
pub fn escaped(bytes: &[u8], mut at: usize, quote: &str, is_multiline: bool) -> Reading {
    let quote = quote.as_bytes();
    loop {
        match &bytes[at..] {
            [] => return Reading::Unclosed(at),
            [b'\n' | b'\r', ..] if !is_multiline => return Reading::Unclosed(at),
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', _, ..] => at += 2,
            rest if rest[0] == quote[0] && rest.starts_with(quote) => {
                return Reading::Literal(at + quote.len());
            }
            _ => at += 1,
        }
    }
}

fn raw(cursor: &Cursor, open: &str, close: &str) -> Reading {
    let mut skip = open.len();
    loop {
        match cursor.through(skip, close, Reading::Literal) {
            Reading::Literal(end) if cursor.text[end..].starts_with(close) => {
                skip = end + close.len() - cursor.at;
            }
            reading => return reading,
        }
    }
}

/// The end of a string whose holes hold code, and so may hold strings.
fn template_end(bytes: &[u8], mut at: usize, quote: &str, hole: &str) -> Option<usize> {
    let (quote, hole) = (quote.as_bytes()[0], hole.as_bytes());
    // What has to be closed inside the string: braces and quotes.
    let mut open = Vec::new();
    let mut last_outside = at;
    loop {
        let (byte, close) = (*bytes.get(at)?, open.last().copied().unwrap_or(quote));
        if open.is_empty() {
            last_outside = at;
        } else if at - last_outside > MAX_INTERPOLATION {
            return None;
        }
        if byte == b'\\' {
            at += 1;
        } else if byte == close {
            if open.pop().is_none() {
                return Some(at + 1);
            }
        } else if close == b'}' && matches!(byte, b'{' | b'"' | b'\'' | b'`') {
            open.push(if byte == b'{' { b'}' } else { byte });
        } else if close == quote && bytes[at..].starts_with(hole) {
            open.push(b'}');
            at += hole.len() - 1;
        }
        at += 1;
    }
}
