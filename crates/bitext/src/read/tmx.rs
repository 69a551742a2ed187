//! Translation memories in TMX.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use termdist_io::{Position, Result, refuse};

use crate::markup::Markup;

/// The line of each translation unit, and its text in two languages.
pub(super) fn units(
    file: &termdist_io::Text,
    wanted: Option<[&str; 2]>,
) -> Result<Vec<(usize, [String; 2])>> {
    let (mut reader, mut parser) = (Reader::from_str(&file.text), Parser::default());
    let mut position = Position::START;
    loop {
        let reached = file.text.len().min(reader.buffer_position() as usize);
        position = position.after(&file.text.as_bytes()[position.offset..reached]);
        let line = position.line as usize;
        parser.line = line;
        match reader.read_event() {
            Ok(Event::Eof) if parser.depth == 0 => break,
            Ok(Event::Eof) => refuse!("{}: line {line}: the file is cut short", file.name),
            event => {
                if let Err(cause) = event.and_then(|event| parser.read(event)) {
                    refuse!("{}: line {line}: not valid TMX: {cause}", file.name);
                }
            }
        }
    }
    let languages = parser.choose(wanted).map_err(|error| error.at(&file.name))?;
    let sides = |(line, texts): (usize, Vec<(usize, String)>)| {
        let text =
            |language| texts.iter().find(|text| text.0 == language).map_or("", |text| &text.1);
        (line, languages.map(|it| text(it).split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    Ok(parser.units.into_iter().map(sides).collect())
}

#[derive(Default)]
struct Parser {
    /// In lower case: the header's source language, and then the others as they appear.
    languages: Vec<String>,
    /// Each unit's line, and its segments with their languages.
    units: Vec<(usize, Vec<(usize, String)>)>,
    /// The line of the event being read.
    line: usize,
    depth: usize,
    in_segment: bool,
    /// How many elements are open that hold the original's formatting codes.
    codes: usize,
}

impl Markup for Parser {
    fn open(&mut self, tag: &BytesStart) -> Result<(), quick_xml::Error> {
        self.depth += 1;
        match tag.name().as_ref() {
            "header" => {
                let source = tag.try_get_attribute("srclang")?.map(|it| it.value.to_lowercase());
                self.languages.extend(source);
            }
            "tu" => self.units.push((self.line, Vec::new())),
            "tuv" => {
                // TMX 1.1 has `lang`.
                let code = tag.try_get_attribute("xml:lang")?.or(tag.try_get_attribute("lang")?);
                let code = code.map(|it| it.value.to_lowercase()).unwrap_or_default();
                let known = self.languages.iter().position(|it| *it == code);
                let language = known.unwrap_or(self.languages.len());
                self.languages.extend(known.is_none().then_some(code));
                self.units
                    .last_mut()
                    .into_iter()
                    .for_each(|unit| unit.1.push((language, String::new())));
            }
            "seg" => self.in_segment = true,
            name => self.codes += usize::from(is_code(name)),
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.depth = self.depth.saturating_sub(1);
        self.in_segment &= name != "seg";
        self.codes = self.codes.saturating_sub(is_code(name).into());
    }

    fn write(&mut self, text: &str) {
        let segment = self.units.last_mut().and_then(|unit| unit.1.last_mut());
        if let Some((_, segment)) = segment.filter(|_| self.in_segment && self.codes == 0) {
            segment.push_str(text);
        }
    }
}

impl Parser {
    /// The two languages to read. `en` stands for `en-GB` too.
    fn choose(&self, wanted: Option<[&str; 2]>) -> Result<[usize; 2]> {
        let is_used =
            |it: &usize| self.units.iter().flat_map(|unit| &unit.1).any(|text| text.0 == *it);
        let used: Vec<usize> = (0..self.languages.len()).filter(is_used).collect();
        let find = |code: &str| {
            let (code, mut used) = (code.to_lowercase(), used.iter().copied());
            let exact = used.clone().find(|it| self.languages[*it] == code);
            exact.or_else(|| {
                used.find(|it| self.languages[*it].split(['-', '_']).next() == Some(&code))
            })
        };
        match (wanted.map(|codes| codes.map(find)), &used[..]) {
            (Some([Some(source), Some(target)]), _) | (None, &[source, target]) => {
                Ok([source, target])
            }
            _ => {
                let names: Vec<&str> = used.iter().map(|it| &*self.languages[*it]).collect();
                refuse!("its languages are [{}]; name two of them with --langs", names.join(", "))
            }
        }
    }
}

fn is_code(name: &str) -> bool {
    matches!(name, "bpt" | "ept" | "it" | "ph" | "ut")
}
