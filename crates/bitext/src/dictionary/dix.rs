//! Apertium's bilingual dictionaries.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Dictionary, DictionaryError, Entry};
use crate::markup::Markup;

pub(super) fn parse(text: &str) -> Result<Dictionary, DictionaryError> {
    let mut reader = Reader::from_str(text);
    let mut parser = Parser::default();
    let error = |offset: u64, message: String| {
        let line = 1 + text.bytes().take(offset as usize).filter(|byte| *byte == b'\n').count();
        DictionaryError { line, message: format!("not a valid Apertium dictionary: {message}") }
    };
    loop {
        match reader.read_event() {
            Ok(Event::Eof) if parser.depth == 0 => {
                return Ok(Dictionary::from_entries(parser.entries));
            }
            Ok(Event::Eof) => {
                return Err(error(reader.buffer_position(), "the file is cut short".into()));
            }
            Ok(event) => parser
                .read(event)
                .map_err(|cause| error(reader.buffer_position(), cause.to_string()))?,
            Err(cause) => return Err(error(reader.error_position(), cause.to_string())),
        }
    }
}

#[derive(Default)]
struct Parser {
    entries: Vec<Entry>,
    depth: usize,
    /// Entries outside a section are the parts of paradigms.
    in_section: bool,
    /// The two sides of the entry being read, if it is a word pair.
    sides: Option<[String; 2]>,
    /// The sides that text now belongs to.
    writing: [bool; 2],
}

impl Markup for Parser {
    fn open(&mut self, tag: &BytesStart) -> Result<(), quick_xml::Error> {
        self.depth += 1;
        match tag.name().as_ref() {
            "section" => self.in_section = true,
            "e" => {
                let ignored = tag.try_get_attribute("i")?.is_some_and(|i| i.value == "yes");
                self.sides = (self.in_section && !ignored).then(Default::default);
            }
            "re" => self.sides = None,
            "l" => self.writing = [true, false],
            "r" => self.writing = [false, true],
            "i" | "ig" => self.writing = [true, true],
            "b" | "j" => self.write(" "),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.depth = self.depth.saturating_sub(1);
        match name {
            "section" => self.in_section = false,
            "l" | "r" | "i" | "ig" => self.writing = [false, false],
            "e" => {
                let sides = self.sides.take();
                self.entries.extend(sides.and_then(|[left, right]| Entry::new(&left, &right, 1.0)));
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        for (side, writing) in self.sides.iter_mut().flatten().zip(self.writing) {
            if writing {
                side.push_str(text);
            }
        }
    }
}
