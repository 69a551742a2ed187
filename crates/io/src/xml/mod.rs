//! XML: the root's children, the elements of one name, or the whole document.

mod element;
mod entities;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{NamespaceResolver, QName, ResolveResult};

use crate::{Error, MAX_DEPTH, Place, Position, Value};
use element::{Element, cell, local_name};
use entities::{Entities, Replacement};

/// Which elements of an XML file are its records. Unless they are chosen by name, each has its
/// name under the key `#tag`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum XmlRecords<'a> {
    /// The children of the root.
    #[default]
    Children,
    /// The outermost elements of this name, at any depth, with or without a prefix.
    Named(&'a str),
    /// The root.
    Root,
}

/// Gives the text of the DTD that a DOCTYPE names. It is called only when an entity needs it.
pub type Dtd<'a> = &'a dyn Fn(&str) -> io::Result<String>;

/// The [`Dtd`] for a document that has no folder to look in.
///
/// # Errors
/// Always.
pub fn no_dtd(_name: &str) -> io::Result<String> {
    Err(io::Error::other("there is no folder to read it from"))
}

/// Calls `record` with each record of an XML text, and the line on which it starts.
///
/// An element that holds only text is a [`Value::Cell`]. Any other is an object of its
/// `@attributes`, its children and its `#text`.
///
/// ```
/// use termdist_io::{Value, xml::{XmlRecords, no_dtd, xml}};
///
/// let text = "<cars><car><power> 250 </power></car></cars>";
/// xml(text.as_bytes(), XmlRecords::Named("car"), &no_dtd, |car, _line| {
///     assert_eq!(car, Value::Object(vec![("power".into(), Value::Cell("250".into()))]));
///     Ok::<_, termdist_io::Error>(())
/// })?;
/// # Ok::<_, termdist_io::Error>(())
/// ```
///
/// # Errors
/// If the source fails, the text is not XML, it breaks a limit on nesting or on the growth of
/// entities, text stands between the root's children, or `record` fails.
pub fn xml<E: From<Error>>(
    source: impl BufRead,
    records: XmlRecords<'_>,
    dtd: Dtd<'_>,
    mut record: impl FnMut(Value<'static>, u64) -> Result<(), E>,
) -> Result<(), E> {
    xml_records(source, records, dtd, |value, place| record(value, place.line))
}

/// As [`xml`], with each record's whole place.
pub fn xml_records<E: From<Error>>(
    source: impl BufRead,
    records: XmlRecords<'_>,
    dtd: Dtd<'_>,
    mut record: impl FnMut(Value<'static>, Place) -> Result<(), E>,
) -> Result<(), E> {
    let mut reader = events(Tracked { source, position: Position::START });
    let mut builder = Builder {
        records,
        entities: Entities::new(dtd),
        outer_depth: 0,
        open: Vec::new(),
        text: String::new(),
        namespaces: NamespaceResolver::default(),
        position: Position::START,
        record_start: Position::START,
        finished: Vec::new(),
    };
    let mut buffer = Vec::new();
    loop {
        let position = reader.get_ref().position;
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match error {
            quick_xml::Error::Io(error) => Error::Io(io::Error::new(error.kind(), error)),
            error => position.error(cause(&error)),
        })?;
        (builder.position, builder.entities.bytes_read) = (position, reader.buffer_position());
        builder.take(&event, 0).map_err(|problem| {
            // Text is at fault from its first word on.
            let text = if let Event::Text(text) = &event { text } else { "" };
            position.after(&text.as_bytes()[..text.len() - text.trim_start().len()]).error(problem)
        })?;
        for (value, start) in builder.finished.drain(..) {
            let bytes = start.offset..reader.get_ref().position.offset;
            record(value, Place { line: start.line, bytes })?;
        }
        if event == Event::Eof {
            return match builder.outer_depth + builder.open.len() {
                0 => Ok(()),
                _ => {
                    Err(position.error("the text ends inside an element; is it cut short?").into())
                }
            };
        }
    }
}

/// The root of an XML text, as one value.
///
/// ```
/// use termdist_io::xml::{no_dtd, xml_document};
///
/// assert_eq!(xml_document("<a>x &amp; y</a>", &no_dtd)?, xml_document("<a> x &#38; y </a>", &no_dtd)?);
/// # Ok::<_, termdist_io::Error>(())
/// ```
///
/// # Errors
/// As for [`xml`], and unless the text has exactly one root.
pub fn xml_document(text: &str, dtd: Dtd<'_>) -> Result<Value<'static>, Error> {
    let mut root = None;
    xml(text.as_bytes(), XmlRecords::Root, dtd, |value, line| match root.replace(value) {
        None => Ok(()),
        Some(_) => {
            let mut position = Position::START;
            position.line = line;
            Err(position.error("a document has one root, and this is a second"))
        }
    })?;
    root.ok_or_else(|| Position::START.error("there is no element"))
}

fn events<R>(source: R) -> quick_xml::Reader<R> {
    let mut reader = quick_xml::Reader::from_reader(source);
    reader.config_mut().expand_empty_elements = true;
    // As typed in `AT&T`.
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// The error itself names only its category.
fn cause(error: &quick_xml::Error) -> String {
    std::error::Error::source(error).unwrap_or(error).to_string()
}

/// Turns events into records.
struct Builder<'a> {
    records: XmlRecords<'a>,
    entities: Entities<'a>,
    /// The open elements around the records, and those of the current record.
    outer_depth: usize,
    open: Vec<Element>,
    text: String,
    namespaces: NamespaceResolver,
    position: Position,
    record_start: Position,
    finished: Vec<(Value<'static>, Position)>,
}

impl Builder<'_> {
    /// Takes an event that stands inside `nesting` entities.
    fn take(&mut self, event: &Event<'_>, nesting: usize) -> Result<(), String> {
        match event {
            Event::Start(tag) => self.start(tag, nesting)?,
            Event::End(tag) => self.end(tag),
            Event::Text(text) => self.push_text(text)?,
            Event::CData(text) => self.push_text(text)?,
            Event::GeneralRef(name) => match self.entities.resolve(name, nesting)? {
                Replacement::Character(c) => self.push_text(c.encode_utf8(&mut [0; 4]))?,
                Replacement::Markup(text) => self.take_entity(name, &text, nesting + 1)?,
            },
            Event::DocType(doctype) => self.entities.read_doctype(doctype),
            _ => {}
        }
        Ok(())
    }

    fn take_entity(&mut self, name: &str, text: &str, nesting: usize) -> Result<(), String> {
        let depth = self.outer_depth + self.open.len();
        let mut reader = events(text.as_bytes());
        loop {
            match reader
                .read_event()
                .map_err(|error| format!("in `&{name};`: {}", cause(&error)))?
            {
                Event::Eof if depth == self.outer_depth + self.open.len() => return Ok(()),
                Event::Eof => return Err(format!("`&{name};` leaves an element open")),
                event => self.take(&event, nesting)?,
            }
        }
    }

    fn start(&mut self, tag: &BytesStart<'_>, nesting: usize) -> Result<(), String> {
        let name = tag.name().0;
        self.namespaces.push(tag).map_err(|error| error.to_string())?;
        let mut element = Element::default();
        if self.open.is_empty() {
            let is_record = match self.records {
                XmlRecords::Children => self.outer_depth == 1,
                XmlRecords::Named(wanted) => name == wanted || local_name(name) == wanted,
                XmlRecords::Root => true,
            };
            if !is_record {
                self.outer_depth += 1;
                return Ok(());
            }
            if !matches!(self.records, XmlRecords::Named(_)) {
                element
                    .entries
                    .push(("#tag".into(), Value::Text(local_name(name).to_owned().into())));
            }
            self.record_start = self.position;
            self.text.clear();
        } else if self.open.len() >= MAX_DEPTH {
            return Err(format!("a record may nest at most {MAX_DEPTH} levels deep"));
        }
        // Like a repeated key, a repeated attribute keeps both values.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute
                .map_err(|_| format!("write each attribute of `<{name}>` as name=\"value\""))?;
            let key = attribute.key.0;
            if self.is_nil(attribute.key) {
                element.is_nil = matches!(&*attribute.value, "true" | "1");
            } else if attribute.key.as_namespace_binding().is_none() {
                let mut value = String::new();
                self.entities.expand(&attribute.value, nesting, &mut value)?;
                element.entries.push((["@", key].concat().into(), cell(&value)));
            }
        }
        element.text_start = self.text.len();
        self.open.push(element);
        Ok(())
    }

    /// Whether an attribute is XML Schema's `nil`. Its usual prefix often goes undeclared.
    fn is_nil(&self, key: QName<'_>) -> bool {
        key.0.ends_with(":nil")
            && match self.namespaces.resolve_attribute(key).0 {
                ResolveResult::Bound(namespace) => namespace.0.ends_with("/XMLSchema-instance"),
                _ => key.0 == "xsi:nil",
            }
    }

    fn end(&mut self, name: &str) {
        self.namespaces.pop();
        let Some(element) = self.open.pop() else {
            self.outer_depth -= 1;
            return;
        };
        let value = element.into_value(&self.text);
        match self.open.last_mut() {
            Some(parent) => parent.entries.push((name.to_owned().into(), value)),
            None => self.finished.push((value, self.record_start)),
        }
    }

    fn push_text(&mut self, text: &str) -> Result<(), String> {
        let is_blank = text.trim().is_empty();
        if let Some(element) = self.open.last_mut() {
            element.has_own_text |= !is_blank;
            self.text.push_str(text);
        } else if !is_blank && self.outer_depth == 0 {
            return Err("this text lies outside the root element; is the file XML?".to_owned());
        } else if !is_blank && self.records == XmlRecords::Children {
            return Err(
                "this text belongs to no record; remove it, or name the records' tag".to_owned()
            );
        }
        Ok(())
    }
}

/// A source that knows the position of its next byte.
struct Tracked<R> {
    source: R,
    position: Position,
}

impl<R: BufRead> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.position = self.position.after(&buffer[..length]);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for Tracked<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.source.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        // The bytes to consume are in the buffer already, so asking for it reads nothing.
        if length > 0
            && let Ok(buffer) = self.source.fill_buf()
        {
            self.position = self.position.after(&buffer[..length.min(buffer.len())]);
        }
        self.source.consume(length);
    }
}
