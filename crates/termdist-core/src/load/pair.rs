//! Records that are each given as a text of their own.

use std::path::Path;

use termdist_io::json::json_document;
use termdist_io::xml::{no_dtd, xml_document};
use termdist_io::{Input, Place, Result, Text, refuse};

use super::{Format, LoadOptions, Loaded, Loader};
use crate::prolog::{self, Clause};

/// One term or document.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// As text.
    Text(&'a str),
    /// In a file, or on standard input for `-`.
    File(&'a Path),
}

/// Two terms or documents, which messages call A and B unless they are files.
pub fn pair(operands: [Operand<'_>; 2], options: &LoadOptions, input: &Input) -> Result<Loaded> {
    let mut sides = Vec::new();
    for (name, operand) in ["A", "B"].into_iter().zip(operands) {
        let (text, path) = match operand {
            Operand::Text(text) => (Text::new(name, text), None),
            Operand::File(path) => (input.read_text(path)?, Some(path)),
        };
        let own = path.and_then(Format::of_name).unwrap_or(Format::of_term(text.text.as_bytes()));
        sides.push((text, path, Some(own).filter(|&own| own != Format::Plain)));
    }
    // `[]` and `1` pass for plain terms, so they follow the other side.
    let shown = sides.iter().find_map(|side| side.2);
    let mut loader = Loader::new(options, input);
    for (text, path, own) in &sides {
        let format = options.format.or(*own).or(shown).unwrap_or(Format::Plain);
        loader.add_text(&text.text, format, *path).map_err(|error| error.at(&text.name))?;
    }
    Ok(Loaded { source: "A and B".into(), ..loader.finish()? })
}

impl Loader<'_> {
    /// Adds one term or document. Unless the options give its format, its start does.
    pub fn push_text(&mut self, text: &str) -> Result<()> {
        self.add_text(text, self.options.format.unwrap_or(Format::of_term(text.as_bytes())), None)
    }

    fn add_text(&mut self, text: &str, format: Format, path: Option<&Path>) -> Result<()> {
        let input = self.input;
        let dtd =
            |name: &str| path.map_or_else(|| no_dtd(name), |path| input.dtd_beside(path, name));
        self.format = format;
        match format {
            Format::Json | Format::Jsonl => {
                self.add_document(json_document(text)?, Place::default(), None)
            }
            Format::Xml => self.add_document(xml_document(text, &dtd)?, Place::default(), None),
            Format::Prolog | Format::Plain => self.read_clauses(|terms| {
                let is_prolog = format == Format::Prolog;
                let term = if is_prolog { prolog::term(text, terms) } else { terms.parse(text) }?;
                Ok(vec![Clause { term, line: 0, bytes: (0, text.len()) }])
            }),
            _ => refuse!("this is a table; `terms explain FILE I J` compares two of its rows"),
        }
    }
}
