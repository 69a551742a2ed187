//! Places in a text, and errors at them.

use std::ops::Range;

/// Where and why a text breaks its format's rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct SyntaxError {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What was expected there.
    pub message: String,
}

impl SyntaxError {
    /// An error at a byte of `text`.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        Position::START.after(before.as_bytes()).syntax_error(message)
    }
}

/// Where a record lies in the text of its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its bytes, in UTF-8.
    pub bytes: Range<usize>,
}

/// A place in a text. Lines end with LF, CRLF or CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: u64,
    /// The bytes before it.
    pub offset: usize,
    after_carriage_return: bool,
}

impl Position {
    /// Before the first character.
    pub const START: Self = Self { line: 1, column: 1, offset: 0, after_carriage_return: false };

    /// The position after `text`, which may start or stop in the middle of a character.
    #[must_use]
    pub fn after(mut self, text: &[u8]) -> Self {
        self.offset += text.len();
        let mut line_start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text) {
            let follows_cr =
                end.checked_sub(1).map_or(self.after_carriage_return, |at| text[at] == b'\r');
            self.line += u64::from(!(text[end] == b'\n' && follows_cr));
            (self.column, line_start) = (1, end + 1);
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        let line = &text[line_start..];
        let characters =
            if line.is_ascii() { line.len() } else { line.iter().filter(starts_character).count() };
        self.column += characters as u64;
        self.after_carriage_return =
            text.last().map_or(self.after_carriage_return, |&b| b == b'\r');
        self
    }

    pub(crate) fn syntax_error(self, problem: impl Into<String>) -> SyntaxError {
        let (line, column) = (self.line as usize, self.column as usize);
        SyntaxError { line, column, message: problem.into() }
    }

    #[cfg(any(feature = "json", feature = "xml"))]
    pub(crate) fn error(self, problem: impl Into<String>) -> crate::Error {
        self.syntax_error(problem).into()
    }
}
