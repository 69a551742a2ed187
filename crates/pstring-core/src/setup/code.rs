//! Text that is split as source code: its language, and the constants that the lexer finds.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Setup, Side};
use crate::alphabet::composed;
use crate::code::Language;
use crate::{Rules, Symbol};

#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    /// The user's choice, which overrides the files'.
    chosen: Option<Language>,
    /// That of the latest file on each side.
    of_files: [Option<Language>; 2],
    /// The keywords and punctuation so far.
    constants: BTreeSet<Symbol>,
}

impl Setup {
    /// Sets the language of [`Unit::Code`](crate::Unit::Code), whatever the files are called.
    #[must_use]
    pub fn with_language(mut self, language: Option<Language>) -> Self {
        self.code.chosen = language;
        self
    }

    /// The language that was chosen for all files.
    pub fn chosen_language(&self) -> Option<Language> {
        self.code.chosen
    }

    /// Says which file a side's next texts come from, so that code is read in that file's language.
    pub fn expect_file(&mut self, side: Side, path: impl AsRef<Path>, text: &str) {
        self.code.of_files[side as usize] = Language::of_file(path, text);
    }

    /// The language of a side's code. A side that has none takes the other's, or the generic one.
    pub fn language(&self, side: Side) -> Language {
        let Code { chosen, of_files, .. } = self.code;
        chosen.or(of_files[side as usize]).or(of_files[1 - side as usize]).unwrap_or_default()
    }

    /// The symbols that start on each line of a text that is read as code.
    pub fn encode_code_lines(&mut self, side: Side, text: &str) -> Vec<Vec<Symbol>> {
        let text = composed(text);
        let mut tokens = self.language(side).tokens(&text).peekable();
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
        let mut line = |end| {
            let mut symbols = Vec::new();
            while let Some(token) = tokens.next_if(|token| token.start < end) {
                let symbol = self.alphabet.intern_composed(token.text);
                self.code.constants.extend(token.kind.is_constant().then_some(symbol));
                symbols.push(symbol);
            }
            symbols
        };
        ends.map(&mut line).collect()
    }

    /// Adds the code's constants, but for any that a given schema renames.
    pub(super) fn with_code_constants(&self, rules: Rules) -> Rules {
        let renamed = self.given.iter().flat_map(|schema| schema.pairs());
        let renamed = renamed.flat_map(|(left, right)| [*left, *right]).collect();
        self.code.constants.difference(&renamed).copied().fold(rules, Rules::constant)
    }
}
