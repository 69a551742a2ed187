//! The lines of a stream, with a few read ahead.

use std::collections::VecDeque;
use std::io::BufRead;

use anyhow::{Result, ensure};

use crate::input::TextReader;

/// The most that one line, or one row of a table, may hold.
pub const MAX_MEGABYTES: usize = 64;

/// A line is handed over as soon as its LF, CRLF or CR arrives, so a live pipe never lags.
pub struct Lines {
    reader: TextReader,
    pub ahead: VecDeque<String>,
    /// The number of the line that [`next`](Self::next) gave last.
    pub number: u64,
    bytes: Vec<u8>,
    after_carriage_return: bool,
}

impl Lines {
    pub fn new(reader: TextReader) -> Self {
        let (ahead, bytes) = Default::default();
        Self { reader, ahead, number: 0, bytes, after_carriage_return: false }
    }

    pub fn name(&self) -> &str {
        self.reader.name()
    }

    pub fn next(&mut self) -> Result<Option<&str>> {
        if let Some(line) = self.ahead.pop_front() {
            self.bytes = line.into_bytes();
        } else if !self.read()? {
            return Ok(None);
        }
        self.number += 1;
        Ok(Some(str::from_utf8(&self.bytes)?))
    }

    /// Adds a line to `ahead`, unless the stream has ended.
    pub fn look_ahead(&mut self) -> Result<bool> {
        let found = self.read()?;
        if found {
            self.ahead.push_back(str::from_utf8(&self.bytes)?.to_owned());
        }
        Ok(found)
    }

    fn read(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok(!self.bytes.is_empty());
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            ensure!(
                self.bytes.len() <= MAX_MEGABYTES << 20,
                "{}, line {}: a line may hold at most {MAX_MEGABYTES} MB",
                self.name(),
                self.number + self.ahead.len() as u64 + 1
            );
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
