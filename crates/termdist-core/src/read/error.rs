//! Why a file could not be read, and where.

use std::io;

use crate::SyntaxError;

/// A file that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text breaks its format's rules or a stated limit.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

/// A place in a text. Lines end with LF, CRLF or CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: u64,
    after_carriage_return: bool,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1, after_carriage_return: false };

    /// The position after `text`, which may start or stop in the middle of a character.
    pub(crate) fn after(mut self, text: &[u8]) -> Self {
        let mut line_start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text) {
            let follows_cr =
                end.checked_sub(1).map_or(self.after_carriage_return, |at| text[at] == b'\r');
            self.line += u64::from(!(text[end] == b'\n' && follows_cr));
            (self.column, line_start) = (1, end + 1);
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        self.column += text[line_start..].iter().filter(starts_character).count() as u64;
        self.after_carriage_return =
            text.last().map_or(self.after_carriage_return, |&b| b == b'\r');
        self
    }

    pub(crate) fn syntax_error(self, problem: impl Into<String>) -> SyntaxError {
        let (line, column) = (self.line as usize, self.column as usize);
        SyntaxError { line, column, message: problem.into() }
    }

    #[cfg(any(feature = "json", feature = "xml"))]
    pub(crate) fn error(self, problem: impl Into<String>) -> Error {
        self.syntax_error(problem).into()
    }
}
