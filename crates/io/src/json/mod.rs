//! JSON: an array of records, JSON Lines, or one document.

mod parser;
#[cfg(test)]
mod tests;
mod window;

use std::io::{BufRead, BufReader, Read};

use crate::{Error, Place, Position, TextReader, Value};
use parser::{Parser, Stop};
use window::Window;

const CHUNK: usize = 1 << 18;
/// A first array that runs on for longer than this is the whole file, and not one of its lines.
const LONGEST_FIRST_LINE: usize = 1 << 20;

/// Which values of a JSON file are its records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JsonRecords<'a> {
    /// The items of an array that is the whole file; otherwise each value at the top level.
    #[default]
    Items,
    /// Each value at the top level, as in JSON Lines. Only an array of objects that is the whole
    /// file is taken apart.
    Lines,
    /// Each value at the top level, whatever it is.
    Documents,
    /// The values under a dotted path of keys, such as `data.users`; of an array, its items. A
    /// last key of `*` gives each value of an object, and those that are objects gain a `#key`.
    At(&'a str),
}

/// Calls `record` with each record of a JSON text, and the line on which it starts.
///
/// Repeated keys are all kept, and numbers keep their digits. Comments and final commas are
/// allowed, and `NaN` is a missing value.
///
/// ```
/// use termdist_io::json::{JsonRecords, json};
///
/// let mut lines = Vec::new();
/// json(&b"[\n{\"a\": 1},\n{\"a\": 2}\n]"[..], JsonRecords::Items, |_record, line| {
///     lines.push(line);
///     Ok::<_, termdist_io::Error>(())
/// })?;
/// assert_eq!(lines, [2, 3]);
/// # Ok::<_, termdist_io::Error>(())
/// ```
///
/// # Errors
/// If the source fails, the text is not JSON or nests too deeply, or `record` fails.
pub fn json<E: From<Error>>(
    source: impl Read,
    records: JsonRecords<'_>,
    mut record: impl FnMut(Value<'_>, u64) -> Result<(), E>,
) -> Result<(), E> {
    let text = TextReader::new("the JSON text".into(), BufReader::new(source), None)?;
    json_records(text, records, |value, place| record(value, place.line))
}

/// As [`json`], for text in any encoding, and with each record's whole place.
pub fn json_records<E: From<Error>>(
    text: TextReader<impl BufRead>,
    records: JsonRecords<'_>,
    record: impl FnMut(Value<'_>, Place) -> Result<(), E>,
) -> Result<(), E> {
    Reader { window: Window::new(text, CHUNK), record }.file(records)
}

/// The one value that a JSON text holds.
///
/// ```
/// use termdist_io::{Value, json::json_document};
///
/// assert_eq!(json_document("[null]")?, Value::Array(vec![Value::Null]));
/// # Ok::<_, termdist_io::Error>(())
/// ```
///
/// # Errors
/// If the text is not exactly one JSON value, or nests too deeply.
pub fn json_document(text: &str) -> Result<Value<'_>, Error> {
    let mut parser = Parser::new(text, true);
    let document = parser.value(0).and_then(|value| match parser.peek()? {
        None => Ok(value),
        Some(_) => Err(Stop::Expected("nothing after the document")),
    });
    document.map_err(|stop| window::error(Position::START, text, parser.offset, &stop))
}

struct Reader<R, F> {
    window: Window<R>,
    record: F,
}

impl<R: BufRead, E: From<Error>, F: FnMut(Value<'_>, Place) -> Result<(), E>> Reader<R, F> {
    fn file(&mut self, records: JsonRecords<'_>) -> Result<(), E> {
        let is_array = self.peek()? == Some(b'[');
        if is_array
            && matches!(records, JsonRecords::Items | JsonRecords::Lines)
            && self.is_whole_file(records)?
        {
            self.children(b']', Self::record)?;
            return match self.peek()? {
                None => Ok(()),
                Some(_) => Err(self.window.position.error(MORE_AFTER_ARRAY).into()),
            };
        }
        while self.peek()?.is_some() {
            match records {
                JsonRecords::At(path) => self.search(path, 0)?,
                _ => self.record()?,
            }
            self.window.step(|parser| parser.eat(b','))?;
        }
        Ok(())
    }

    /// Looks ahead to see whether the array that opens the file holds its records.
    fn is_whole_file(&mut self, records: JsonRecords<'_>) -> Result<bool, Error> {
        self.window.step(|parser| {
            let first = parser.value(0).and_then(|array| Ok((array, parser.peek()?)));
            let too_long = parser.offset > LONGEST_FIRST_LINE && records == JsonRecords::Items;
            parser.offset = 0;
            match first {
                Err(short @ Stop::Short(_)) if !too_long && !parser.is_last => Err(short),
                // Reading the items will find any fault again, after the records before it.
                Err(_) => Ok(true),
                Ok((Value::Array(items), None)) if records == JsonRecords::Lines => {
                    Ok(items.iter().all(|item| matches!(item, Value::Object(_))))
                }
                Ok((_, next)) => Ok(next.is_none()),
            }
        })
    }

    /// Reads a value, and hands over what lies at `path` in it. `depth` arrays enclose it.
    fn search(&mut self, path: &str, depth: usize) -> Result<(), E> {
        match self.peek()? {
            Some(b'[') if depth < crate::MAX_DEPTH => {
                self.children(b']', |reader| reader.search(path, depth + 1))
            }
            Some(b'{') if path == "*" => self.children(b'}', Self::keyed_record),
            Some(b'{') => self.children(b'}', |reader| {
                let rest = reader.window.step(|parser| Ok(path.strip_prefix(&*parser.key()?)))?;
                match (rest, rest.and_then(|rest| rest.strip_prefix('.'))) {
                    (Some(""), _) if reader.peek()? == Some(b'[') => {
                        reader.children(b']', Self::record)
                    }
                    (Some(""), _) => reader.record(),
                    (_, Some(deeper)) => reader.search(deeper, depth),
                    _ => reader.skip(depth),
                }
            }),
            _ => self.skip(depth),
        }
    }

    /// Steps into the container that comes next, and lets `child` read each of its children.
    fn children(
        &mut self,
        close: u8,
        mut child: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.window.step(|parser| parser.eat(if close == b']' { b'[' } else { b'{' }))?;
        let mut is_first = true;
        while self.window.step(|parser| parser.has_child(close, is_first))? {
            child(self)?;
            is_first = false;
        }
        Ok(())
    }

    /// Hands over the value that starts right here.
    fn record(&mut self) -> Result<(), E> {
        let Position { line, offset, .. } = self.window.position;
        self.window.step(|parser| {
            let value = parser.value(0)?;
            Ok((self.record)(value, Place { line, bytes: offset..offset + parser.offset }))
        })?
    }

    /// Hands over the value of the entry that starts right here, with its key.
    fn keyed_record(&mut self) -> Result<(), E> {
        let start = self.window.position.offset;
        let key = self.window.step(|parser| Ok(parser.key()?.into_owned()))?;
        self.peek()?;
        let Position { line, offset, .. } = self.window.position;
        self.window.step(|parser| {
            let mut value = parser.value(0)?;
            if let Value::Object(entries) = &mut value {
                entries.insert(0, ("#key".into(), Value::Text(key.clone().into())));
            }
            Ok((self.record)(value, Place { line, bytes: start..offset + parser.offset }))
        })?
    }

    fn skip(&mut self, depth: usize) -> Result<(), E> {
        Ok(self.window.step(|parser| parser.value(depth).map(drop))?)
    }

    fn peek(&mut self) -> Result<Option<u8>, Error> {
        self.window.step(|parser| parser.peek())
    }
}

const MORE_AFTER_ARRAY: &str =
    "more follows the array of records; if each line is one record, read the file as JSON Lines";
