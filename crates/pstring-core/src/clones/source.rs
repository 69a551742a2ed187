//! A file of code, split into tokens.

use std::ops::Range;

use crate::Error;
use crate::alphabet::composed;
use crate::code::{Language, Token, TokenKind};

/// The largest source file.
pub const MAX_SOURCE_BYTES: usize = 100_000_000;

/// A token without its text, in 8 bytes.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    /// The length, and in the two lowest bits an index into `KINDS`.
    length_and_kind: u32,
}

const KINDS: [TokenKind; 4] =
    [TokenKind::Keyword, TokenKind::Punctuation, TokenKind::Name, TokenKind::Literal];

impl Span {
    fn new(token: Token) -> Self {
        let length_and_kind = (token.text.len() as u32) << 2 | token.kind as u32;
        Self { start: token.start as u32, length_and_kind }
    }
}

/// A named text of code, split into tokens once.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    language: Language,
    spans: Box<[Span]>,
    /// The offset of each line.
    line_starts: Vec<u32>,
}

impl Source {
    /// A source in the language that its name or its `#!` line tells, or else the generic one.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Result<Self, Error> {
        let (name, text) = (name.into(), text.into());
        let language = Language::of_file(&name, &text).unwrap_or_default();
        Self::in_language(name, text, language)
    }

    /// A source in a given language.
    pub fn in_language(
        name: impl Into<String>,
        text: impl Into<String>,
        language: Language,
    ) -> Result<Self, Error> {
        let mut text: String = text.into();
        if text.len() > MAX_SOURCE_BYTES {
            return Err(Error::SourceTooLarge(text.len()));
        }
        if !text.is_ascii() {
            text = composed(&text).into_owned();
        }
        if text.contains('\r') {
            let lone_return = if text.contains('\n') { "\r" } else { "\n" };
            text = text.replace("\r\n", "\n").replace('\r', lone_return);
        }
        let spans = language.tokens(&text).map(Span::new).collect();
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
        let line_starts = [0].into_iter().chain(line_ends.map(|at| at as u32 + 1)).collect();
        Ok(Self { name: name.into(), line_starts, text, language, spans })
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, in Unicode's composed form and with LF for line ends. Offsets count in this.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The language that it was read in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether there is nothing but comments and white space.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The tokens with these indices, as they are written.
    ///
    /// # Panics
    /// If the range goes past [`len`](Self::len).
    pub fn tokens(&self, indices: Range<usize>) -> impl ExactSizeIterator<Item = Token<'_>> {
        self.spans[indices].iter().map(|span| {
            let (start, length) = (span.start as usize, (span.length_and_kind >> 2) as usize);
            let kind = KINDS[span.length_and_kind as usize & 3];
            Token { text: &self.text[start..start + length], start, kind }
        })
    }

    /// The line of the byte at this offset, from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start as usize <= offset)
    }
}

/// One side of a clone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// The index of its source.
    pub file: usize,
    /// The indices of its tokens.
    pub tokens: Range<usize>,
    /// Where it lies in [`Source::text`].
    pub bytes: Range<usize>,
    /// Its first line, from 1.
    pub line: usize,
    /// Its last line.
    pub end_line: usize,
    /// Where it starts in its first line, in bytes from 1.
    pub column: usize,
}

impl Passage {
    pub(super) fn new(sources: &[Source], file: usize, tokens: Range<usize>) -> Self {
        let source = &sources[file];
        let (first, last) = (source.spans[tokens.start], source.spans[tokens.end - 1]);
        let bytes = first.start as usize..(last.start + (last.length_and_kind >> 2)) as usize;
        let (line, end_line) = (source.line_of(bytes.start), source.line_of(bytes.end - 1));
        let column = 1 + bytes.start - source.line_starts[line - 1] as usize;
        Self { file, tokens, bytes, line, end_line, column }
    }
}
