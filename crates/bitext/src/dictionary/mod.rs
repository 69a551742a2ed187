//! Bilingual dictionaries, and how they fit two texts.

mod cedict;
mod dix;
mod lines;

use std::fmt;
use std::path::Path;

use hashbrown::HashSet;
use termdist_io::Input;
use termdist_io::table::TableFormat;

use crate::rows::{Rows, plain};
use crate::tokens::tokenize;

/// The first line of a saved lexicon, before its version.
const LEXICON_HEADER: &str = "# termdist lexicon ";
const LEXICON_VERSION: &str = "1";

/// Pairs of words or short phrases that translate each other.
///
/// Collect one from pairs, or parse one. It prints as a lexicon file, which parses again.
///
/// ```
/// use termdist_bitext::Dictionary;
///
/// let dictionary = Dictionary::parse("casa @ house\ngatto @ cat")?;
/// assert_eq!(dictionary, [("house", "casa"), ("cat", "gatto")].into_iter().collect());
/// assert_eq!(Dictionary::parse(&dictionary.to_string())?, dictionary);
/// # Ok::<(), termdist_bitext::DictionaryError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dictionary {
    entries: Vec<Entry>,
    skipped_lines: Vec<usize>,
    name: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<S = String> {
    pub source: S,
    pub target: S,
    /// How often the pair was seen; 1 in a plain dictionary.
    pub weight: f32,
}

/// Why a text is not a dictionary.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct DictionaryError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there, and what to do.
    pub message: String,
}

impl Dictionary {
    /// Reads any of these, told apart by their content:
    ///
    /// - two columns separated by tabs, commas or semicolons;
    /// - two words a line (MUSE);
    /// - `target @ source` (hunalign);
    /// - CC-CEDICT;
    /// - Apertium's bilingual `.dix`;
    /// - a lexicon that this crate printed.
    pub fn parse(text: &str) -> Result<Self, DictionaryError> {
        let text = text.trim_start_matches('\u{FEFF}');
        let is_xml =
            ["<?xml", "<!", "<dictionary"].iter().any(|start| text.trim_start().starts_with(start));
        let dictionary = if is_xml { dix::parse(text)? } else { lines::parse(text)? };
        if dictionary.is_empty() && !text.starts_with(LEXICON_HEADER) {
            let message = "no word pairs; write a word, a tab and its translation on each line";
            return Err(DictionaryError { line: 1, message: message.into() });
        }
        Ok(dictionary)
    }

    /// Reads a file in any format that [`Dictionary::parse`] knows, or a workbook. The lines that
    /// are skipped get a note to `input`.
    pub fn read(path: impl AsRef<Path>, input: &Input) -> termdist_io::Result<Self> {
        let source = input.open(path)?;
        let name = source.name.clone();
        let parsed = match TableFormat::of_name(&name) {
            Some(TableFormat::Workbook) => {
                lines::of_rows(Rows::of_table(plain(input).table(source)?)?)
            }
            _ => Self::parse(&input.text(source)?.into_text()?.text),
        };
        let dictionary =
            parsed.map_err(|error| termdist_io::Error::Invalid(format!("{name}: {error}")))?;
        if let skipped @ [first, ..] = dictionary.skipped_lines() {
            let count = skipped.len();
            input.note(format_args!(
                "{name}: skipped lines that hold no word pair: {count}, from line {first}"
            ));
        }
        Ok(dictionary.with_name(name))
    }

    pub(crate) fn from_entries(entries: Vec<Entry>) -> Self {
        Dictionary { entries, ..Dictionary::default() }
    }

    /// Gives it a name, such as its path, for notes to call it by.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Dictionary { name: Some(name.into()), ..self }
    }

    /// What notes call it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("the dictionary")
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Each entry's source, target and weight: how often it was seen, or 1 in a plain dictionary.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str, f32)> {
        self.entries.iter().map(|entry| (&*entry.source, &*entry.target, entry.weight))
    }

    /// The lines of the parsed text that held no pair: titles, and words without a translation.
    pub fn skipped_lines(&self) -> &[usize] {
        &self.skipped_lines
    }
}

impl<A: AsRef<str>, B: AsRef<str>> FromIterator<(A, B)> for Dictionary {
    fn from_iter<I: IntoIterator<Item = (A, B)>>(pairs: I) -> Self {
        let entries =
            pairs.into_iter().filter_map(|(a, b)| Entry::new(a.as_ref(), b.as_ref(), 1.0));
        Dictionary::from_entries(entries.collect())
    }
}

impl Entry {
    /// `None` if a side is blank.
    fn new(source: &str, target: &str, weight: f32) -> Option<Self> {
        let tidy = |side: &str| {
            let side = side.split_whitespace().collect::<Vec<_>>().join(" ");
            (!side.is_empty()).then_some(side)
        };
        Some(Entry { source: tidy(source)?, target: tidy(target)?, weight })
    }
}

impl fmt::Display for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{LEXICON_HEADER}{LEXICON_VERSION}")?;
        self.entries()
            .try_for_each(|(source, target, weight)| writeln!(f, "{source}\t{target}\t{weight:.2}"))
    }
}

/// How a dictionary fits two texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Whether it goes from the target's language to the source's, and was turned round.
    pub reversed: bool,
    /// The number of entries with a word of each text, exactly as spelled.
    pub entries_seen: usize,
}

/// The entries of all dictionaries, each turned the way that fits the texts better.
pub(crate) fn orient<'a>(
    dictionaries: &'a [Dictionary],
    texts: [&[&str]; 2],
) -> (Vec<Entry<&'a str>>, Vec<Coverage>) {
    let (mut entries, mut coverage) = (Vec::new(), Vec::new());
    if dictionaries.is_empty() {
        return (entries, coverage);
    }
    let vocabularies = texts.map(|text| {
        text.iter()
            .flat_map(|sentence| tokenize(sentence))
            .map(|token| token.form)
            .collect::<HashSet<_>>()
    });
    let is_in = |phrase: &str| {
        let first = tokenize(phrase).next().map(|token| token.form).unwrap_or_default();
        vocabularies.each_ref().map(|vocabulary| vocabulary.contains(&*first))
    };
    for dictionary in dictionaries {
        // For either way round, the entries with at least one word seen, and with both.
        let (mut some, mut both) = ([0; 2], [0; 2]);
        for (source, target, _) in dictionary.entries() {
            let (source, target) = (is_in(source), is_in(target));
            for way in 0..2 {
                some[way] += usize::from(source[way] || target[1 - way]);
                both[way] += usize::from(source[way] && target[1 - way]);
            }
        }
        let reversed = some[1] + both[1] > some[0] + both[0];
        coverage.push(Coverage { reversed, entries_seen: both[usize::from(reversed)] });
        entries.extend(dictionary.entries().map(|(a, b, weight)| {
            let (source, target) = if reversed { (b, a) } else { (a, b) };
            Entry { source, target, weight }
        }));
    }
    (entries, coverage)
}
