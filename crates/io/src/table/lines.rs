//! The lines of a stream, with a look at those ahead.

use crate::text::line_end;
use crate::{Result, TextReader, require};

/// The most that one line, or one row of a table, may hold.
pub(super) const MAX_MEGABYTES: usize = 64;

/// A line is handed over as soon as its end arrives, so a live pipe never lags.
pub(super) struct Lines {
    reader: TextReader,
    text: String,
    /// Where the next line starts in `text`.
    start: usize,
    line_end: u8,
    /// The lines and the bytes that have been passed.
    pub number: u64,
    pub offset: usize,
}

impl Lines {
    pub fn new(mut reader: TextReader) -> Result<Self> {
        // A few line ends show which kind the file has.
        let (mut text, mut counted, mut ends) = (String::new(), 0, 0);
        while ends < 4 && text.len() < 1 << 20 && reader.append_to(&mut text)? {
            ends += text[counted..].matches(['\n', '\r']).take(4).count();
            counted = text.len();
        }
        Ok(Self { reader, line_end: line_end(&text), text, start: 0, number: 0, offset: 0 })
    }

    pub fn name(&self) -> &str {
        self.reader.name()
    }

    /// The next `count` lines with their ends, or as many as there are.
    pub fn peek(&mut self, count: usize) -> Result<&str> {
        let (mut length, mut found, mut line_start) = (0, 0, 0);
        while found < count {
            let ahead = &self.text.as_bytes()[self.start..];
            if let Some(end) = memchr::memchr(self.line_end, &ahead[length..]) {
                (length, found) = (length + end + 1, found + 1);
                line_start = length;
                continue;
            }
            length = ahead.len();
            require!(
                length - line_start <= MAX_MEGABYTES << 20,
                "{}, line {}: a line may hold at most {MAX_MEGABYTES} MB",
                self.name(),
                self.number + found as u64 + 1
            );
            self.text.drain(..std::mem::take(&mut self.start));
            if !self.reader.append_to(&mut self.text)? {
                break;
            }
        }
        Ok(&self.text[self.start..][..length])
    }

    /// The next line, without its end.
    pub fn next(&mut self) -> Result<Option<&str>> {
        let length = self.peek(1)?.len();
        let line = &self.text[self.start..][..length];
        (self.start, self.offset) = (self.start + length, self.offset + length);
        self.number += u64::from(length > 0);
        Ok((length > 0).then(|| line.trim_end_matches(['\n', '\r'])))
    }
}
