//! The lexer: one pass, which tries a language's forms and then names, numbers and punctuation.

use hashbrown::HashSet;
use unicode_normalization::char::is_combining_mark;

use super::forms::{Cursor, Reading};
use super::languages::Syntax;
use super::{Token, TokenKind};

/// The longest prefix of a string, as in `rb"…"`.
const MAX_PREFIX: usize = 2;

/// What the lexer looks up, built once for each language that is used.
pub struct Tables {
    keywords: HashSet<&'static str>,
    /// Whether a byte can start a form.
    opens: [bool; 256],
    /// Whether a byte is an ASCII character of names.
    in_names: [bool; 256],
}

impl Tables {
    fn new(syntax: &Syntax) -> Self {
        let opens = |byte| syntax.forms.iter().any(|form| form.opening().as_bytes()[0] == byte);
        let in_names = |byte: u8| {
            byte.is_ascii_alphanumeric() || byte == b'_' || syntax.name_marks.contains(&byte)
        };
        Self {
            keywords: syntax.keywords().collect(),
            opens: std::array::from_fn(|byte| opens(byte as u8)),
            in_names: std::array::from_fn(|byte| in_names(byte as u8)),
        }
    }
}

/// The replacement character stands for a bad byte, which was most likely a letter.
fn is_in_names(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || c == char::REPLACEMENT_CHARACTER
}

pub struct Lexer<'a> {
    syntax: &'static Syntax,
    tables: &'static Tables,
    cursor: Cursor<'a>,
    /// For each form, how far it is known to have no end. Not searching there again keeps the
    /// time linear.
    unclosed_until: Vec<usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(syntax: &'static Syntax, text: &'a str) -> Self {
        Self {
            syntax,
            tables: syntax.tables.get_or_init(|| Tables::new(syntax)),
            cursor: Cursor { text, at: 0, previous: None, depth: 0 },
            unclosed_until: vec![0; syntax.forms.len()],
        }
    }

    /// The comment or literal that starts at `at`.
    fn form(&mut self, at: usize) -> Option<Reading> {
        let cursor = Cursor { at, ..self.cursor };
        for (form, unclosed_until) in self.syntax.forms.iter().zip(&mut self.unclosed_until) {
            if at >= *unclosed_until && cursor.rest().starts_with(form.opening()) {
                match form.read(&cursor) {
                    Some(Reading::Unclosed(end)) => *unclosed_until = end,
                    Some(reading) => return Some(reading),
                    None => {}
                }
            }
        }
        None
    }

    /// Where the characters of a name that follow `at` end.
    fn word_end(&self, mut at: usize) -> usize {
        let text = self.cursor.text;
        loop {
            let rest = text.as_bytes()[at..].iter();
            at += rest.take_while(|byte| self.tables.in_names[usize::from(**byte)]).count();
            match text[at..].chars().next() {
                Some(c) if !c.is_ascii() && is_in_names(c) => {
                    at += c.len_utf8();
                }
                _ => return at,
            }
        }
    }

    /// A number goes on through a point or the sign of an exponent, if a digit follows.
    fn number_end(&self, start: usize) -> usize {
        let bytes = self.cursor.text.as_bytes();
        let is_hex = matches!(bytes[start..], [b'0', b'x' | b'X', ..]);
        let mut end = self.word_end(start);
        loop {
            match bytes[end - 1..] {
                [_, b'.' | b'\'', b'0'..=b'9', ..] => {}
                [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] if !is_hex => {}
                _ => return end,
            }
            end = self.word_end(end + 1);
        }
    }

    fn keyword(&self, word: &str) -> Option<&'static str> {
        let keywords = &self.tables.keywords;
        match self.syntax.ignores_case {
            true => keywords.get(word.to_ascii_lowercase().as_str()).copied(),
            false => keywords.get(word).copied(),
        }
    }

    /// Reads what starts at the cursor, which is a token unless it is a comment or a space.
    fn read(&mut self, first: u8) -> Option<Token<'a>> {
        let Cursor { text, at: start, .. } = self.cursor;
        if self.tables.opens[usize::from(first)]
            && let Some(reading) = self.form(start)
        {
            return self.take_form(reading);
        }
        if first.is_ascii_digit() {
            return Some(self.take(TokenKind::Literal, self.number_end(start)));
        }
        let end = self.word_end(start);
        if end == start {
            let mark = self.cursor.rest().chars().next()?;
            let end = start + mark.len_utf8();
            if mark.is_whitespace() || mark.is_control() || mark == '\u{feff}' {
                self.cursor.at = end;
                return None;
            }
            match mark {
                '(' | '[' | '{' => self.cursor.depth += 1,
                ')' | ']' | '}' => self.cursor.depth = self.cursor.depth.saturating_sub(1),
                _ => {}
            }
            return Some(self.take(TokenKind::Punctuation, end));
        }
        if let Some(keyword) = self.keyword(&text[start..end]) {
            return Some(Token { text: keyword, ..self.take(TokenKind::Keyword, end) });
        }
        if end - start <= MAX_PREFIX
            && text[end..].starts_with(['"', '\''])
            && let Some(reading) = self.form(end)
        {
            return self.take_form(reading);
        }
        Some(self.take(TokenKind::Name, end))
    }

    fn take_form(&mut self, reading: Reading) -> Option<Token<'a>> {
        match reading {
            Reading::Literal(end) => return Some(self.take(TokenKind::Literal, end)),
            Reading::Name(end) => return Some(self.take(TokenKind::Name, end)),
            Reading::Comment(end) | Reading::Unclosed(end) => self.cursor.at = end,
        }
        None
    }

    fn take(&mut self, kind: TokenKind, end: usize) -> Token<'a> {
        let start = std::mem::replace(&mut self.cursor.at, end);
        Token { text: &self.cursor.text[start..end], start, kind }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let first = *self.cursor.text.as_bytes().get(self.cursor.at)?;
            if first.is_ascii_whitespace() {
                self.cursor.at += 1;
            } else if let Some(token) = self.read(first) {
                self.cursor.previous = Some(token);
                return Some(token);
            }
        }
    }
}
