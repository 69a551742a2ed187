//! Lines of text as one string of symbols, which remembers where each came from.

use std::ops::Range;

use super::{Setup, Side};
use crate::{Sequence, Symbol, Unit};

/// What a line end is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnds {
    /// One space, together with the white space around it, as in wrapped prose.
    Space,
    /// Nothing, as in a wrapped sequence.
    Skip,
    /// A symbol of its own.
    Keep,
}

impl LineEnds {
    /// The choices with their names.
    pub const NAMED: [(&str, Self); 3] =
        [("space", Self::Space), ("skip", Self::Skip), ("keep", Self::Keep)];

    /// Text that has no spaces between words can only have been wrapped in the middle of one.
    pub fn suiting(lines: &[(usize, &str)]) -> Self {
        let has_words = lines.iter().any(|(_, line)| line.trim().contains(' '));
        if has_words { Self::Space } else { Self::Skip }
    }
}

/// Where a symbol is, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its line.
    pub line: usize,
    /// Among the symbols of its line.
    pub column: usize,
    /// Among all the symbols of the lines, the ones that were skipped included.
    pub position: usize,
}

/// Lines of text as one string, in which a pattern can be [found](crate::find) across line ends.
#[derive(Clone, Debug)]
pub struct Passage {
    /// The string.
    pub symbols: Sequence,
    /// The index of each line's first symbol, and its place.
    lines: Vec<(usize, Place)>,
}

impl Passage {
    /// Joins numbered lines. `ends` is `None` where line ends are only layout, and take no position either.
    pub fn new(
        lines: &[(usize, &str)],
        ends: Option<LineEnds>,
        setup: &mut Setup,
        side: Side,
    ) -> Self {
        let ends = ends.filter(|_| !setup.is_tokens(side));
        let joint = match ends {
            Some(LineEnds::Space) => setup.encode(side, " "),
            Some(LineEnds::Keep) => setup.encode(side, "\n"),
            Some(LineEnds::Skip) | None => Vec::new(),
        };
        let most = lines.iter().map(|(_, line)| line.len() + 1).sum();
        let mut joined = Vec::with_capacity(if setup.is_tokens(side) { 0 } else { most });
        let (mut starts, mut before) = (Vec::with_capacity(lines.len()), 0);
        // A comment or a string may span lines, so code is split as a whole.
        let mut code = (setup.unit(side) == Unit::Code).then(|| {
            let text = Vec::from_iter(lines.iter().map(|line| line.1)).join("\n");
            setup.encode_code_lines(side, &text).into_iter()
        });
        for (index, &(line, content)) in lines.iter().enumerate() {
            let symbols = match (&mut code, ends) {
                (Some(code), _) => code.next().unwrap_or_default(),
                (None, Some(_)) => setup.encode(side, content),
                (None, None) => setup.encode_without_spaces(side, content),
            };
            let (is_first, is_last) = (index == 0, index + 1 == lines.len());
            let is_padding =
                |it: &&Symbol| ends != Some(LineEnds::Keep) && setup.name(**it).trim().is_empty();
            let start = if is_first { 0 } else { symbols.iter().take_while(is_padding).count() };
            let padding = if is_last {
                0
            } else {
                symbols[start..].iter().rev().take_while(is_padding).count()
            };
            let kept = &symbols[start..symbols.len() - padding];
            if !kept.is_empty() || is_first || ends == Some(LineEnds::Keep) {
                let place = Place { line, column: start + 1, position: before + start + 1 };
                starts.push((joined.len(), place));
                joined.extend_from_slice(kept);
                joined.extend_from_slice(if is_last { &[] } else { &joint });
            }
            before += symbols.len() + usize::from(ends.is_some());
        }
        Self { symbols: Sequence::renumbered(joined, setup.alphabet.len()), lines: starts }
    }

    /// The symbols in a span.
    pub fn span(&self, span: Range<usize>) -> impl Iterator<Item = &Symbol> {
        self.symbols.numbers()[span].iter().map(|it| &self.symbols.alphabet()[*it as usize])
    }

    /// Where the symbol with this index came from.
    ///
    /// # Panics
    /// If there were no lines.
    pub fn place(&self, index: usize) -> Place {
        let (first, place) = self.lines[self.lines.partition_point(|line| line.0 <= index) - 1];
        let along = index - first;
        Place { column: place.column + along, position: place.position + along, ..place }
    }
}
