//! The part of a stream that is being parsed. It grows only to hold one whole record.

use std::io::BufRead;

use super::parser::{Parser, Stop};
use crate::{Error, MAX_DEPTH, Position, TextReader};

pub(super) struct Window<R> {
    source: TextReader<R>,
    text: String,
    /// Where the text that is still to be parsed starts, in `text` and in the file.
    start: usize,
    pub position: Position,
    is_last: bool,
    chunk: usize,
}

impl<R: BufRead> Window<R> {
    pub fn new(source: TextReader<R>, chunk: usize) -> Self {
        let (text, position) = (String::new(), Position::START);
        Self { source, text, start: 0, position, is_last: false, chunk }
    }

    /// Runs `parse` on the coming text, again with more text if it runs short, and moves past what
    /// it took.
    pub fn step<T>(
        &mut self,
        mut parse: impl FnMut(&mut Parser<'_>) -> Result<T, Stop>,
    ) -> Result<T, Error> {
        loop {
            let text = &self.text[self.start..];
            let mut parser = Parser::new(text, self.is_last);
            let (result, taken) = (parse(&mut parser), parser.offset);
            drop(parser);
            match result {
                Ok(parsed) => {
                    self.position = self.position.after(&text.as_bytes()[..taken]);
                    self.start += taken;
                    return Ok(parsed);
                }
                Err(Stop::Short(_)) if !self.is_last => self.read_more()?,
                Err(stop) => return Err(error(self.position, text, taken, &stop)),
            }
        }
    }

    /// At least doubles the text, so that parsing a long record again and again stays linear.
    fn read_more(&mut self) -> Result<(), Error> {
        self.text.drain(..self.start);
        self.start = 0;
        let wanted = self.text.len() + self.chunk.max(self.text.len());
        while self.text.len() < wanted && !self.is_last {
            self.is_last = !self.source.append_to(&mut self.text)?;
        }
        Ok(())
    }
}

/// The error for a parser that stopped at `offset` in `text`, which starts at `position`.
pub(super) fn error(position: Position, text: &str, offset: usize, stop: &Stop) -> Error {
    let found = text[offset..].chars().take_while(|c| !c.is_whitespace()).take(20);
    let problem = match (stop, found.collect::<String>()) {
        (Stop::TooDeep, _) => format!("a record may nest at most {MAX_DEPTH} levels deep"),
        (Stop::Expected(due), found) if !found.is_empty() => {
            format!("expected {due}, found `{found}`")
        }
        (Stop::Expected(due) | Stop::Short(due), _) if offset < text.len() => {
            format!("expected {due}")
        }
        (Stop::Expected(due) | Stop::Short(due), _) => {
            format!("expected {due}, but the text ends here; is it cut short?")
        }
    };
    position.after(&text.as_bytes()[..offset]).error(problem)
}
