//! The two passages of a clone, cut into rows that line up.

use std::ops::Range;

use pstring_core::clones::{ClonePair, Passage, Source};
use serde::Serialize;

/// The most passages that are shown for one pair of files.
const MOST_PASSAGES: usize = 100;
/// A passage is shown with the rest of its first and last line, unless that is longer than this.
const MOST_CONTEXT: usize = 200;

#[derive(Serialize)]
pub struct Listing {
    length: usize,
    /// The first and last line of each side.
    lines: [[usize; 2]; 2],
    renaming: Vec<[String; 2]>,
    /// What each side's first line has before the passage, and its last line after it.
    context: [[String; 2]; 2],
    /// A row starts wherever both sides start a line with the same token. In each side of a row,
    /// unchanged text and renamed tokens alternate.
    rows: Vec<[Vec<String>; 2]>,
}

impl Listing {
    pub fn new(pair: &ClonePair, sources: &[Source]) -> Self {
        let passages = [&pair.left, &pair.right];
        let texts = passages.map(|passage| sources[passage.file].text());
        let mut renamed = pair.renamed_tokens(sources).map(|(left, _)| left.start).peekable();
        let [left, right] =
            passages.map(|passage| sources[passage.file].tokens(passage.tokens.clone()));
        let mut cutters = [0, 1].map(|side| Cutter::new(texts[side], passages[side].bytes.start));
        let mut rows = Vec::new();
        for tokens in left.zip(right).map(<[_; 2]>::from) {
            if let [Some(left), Some(right)] =
                [0, 1].map(|side| cutters[side].line_end_before(tokens[side].start))
            {
                rows.push([cutters[0].end_row(left), cutters[1].end_row(right)]);
            }
            let is_renamed = renamed.next_if_eq(&tokens[0].start).is_some();
            for (cutter, token) in cutters.iter_mut().zip(tokens) {
                cutter.pass(token.start..token.start + token.text.len(), is_renamed);
            }
        }
        rows.push([0, 1].map(|side| cutters[side].end_row(passages[side].bytes.end)));
        Self {
            length: pair.length(),
            lines: passages.map(|passage| [passage.line, passage.end_line]),
            renaming: pair
                .renaming(sources)
                .into_iter()
                .map(|(left, right)| [left.into(), right.into()])
                .collect(),
            context: [0, 1].map(|side| context(texts[side], passages[side])),
            rows,
        }
    }

    /// Of the clones in two sources, the longest between them that each show something new, in the
    /// order of the left source.
    pub fn between(clones: &[ClonePair], sources: &[Source; 2]) -> Vec<Self> {
        let mut chosen: Vec<&ClonePair> = Vec::new();
        for clone in clones.iter().filter(|clone| clone.left.file != clone.right.file) {
            let is_shown = |other: &&ClonePair| {
                lies_in(&clone.left, &other.left) || lies_in(&clone.right, &other.right)
            };
            if chosen.len() < MOST_PASSAGES && !chosen.iter().any(is_shown) {
                chosen.push(clone);
            }
        }
        chosen.sort_by_key(|clone| clone.left.tokens.start);
        chosen.into_iter().map(|clone| Self::new(clone, sources)).collect()
    }
}

/// Whether the middle of one passage lies in another.
fn lies_in(inner: &Passage, outer: &Passage) -> bool {
    outer.tokens.contains(&inner.tokens.start.midpoint(inner.tokens.end))
}

fn context(text: &str, Passage { bytes, .. }: &Passage) -> [String; 2] {
    let rests = [text[..bytes.start].rsplit('\n').next(), text[bytes.end..].split('\n').next()];
    rests.map(|rest| rest.filter(|rest| rest.len() <= MOST_CONTEXT).unwrap_or("…").to_owned())
}

/// Cuts one side into pieces, token by token.
struct Cutter<'a> {
    text: &'a str,
    pieces: Vec<String>,
    /// Where the text starts that is in no piece yet.
    uncut: usize,
    token_end: usize,
}

impl<'a> Cutter<'a> {
    fn new(text: &'a str, start: usize) -> Self {
        Self { text, pieces: Vec::new(), uncut: start, token_end: start }
    }

    /// The last line end between the token before and the one at `start`.
    fn line_end_before(&self, start: usize) -> Option<usize> {
        self.text[self.token_end..start].rfind('\n').map(|offset| self.token_end + offset)
    }

    fn pass(&mut self, token: Range<usize>, is_renamed: bool) {
        self.token_end = token.end;
        if is_renamed {
            self.pieces
                .extend([self.uncut..token.start, token].map(|piece| self.text[piece].to_owned()));
            self.uncut = self.token_end;
        }
    }

    /// The pieces up to `end`. The line end there belongs to no row.
    fn end_row(&mut self, end: usize) -> Vec<String> {
        self.pieces.push(self.text[self.uncut..end].to_owned());
        self.uncut = end + 1;
        std::mem::take(&mut self.pieces)
    }
}
