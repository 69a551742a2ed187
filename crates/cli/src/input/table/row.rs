//! Lines split into cells.
//!
//! The `csv` crate reads `a, "b, c"` as three cells, lets a stray quote swallow the rest of the
//! file, and needs the separator before the first line. People's files do all three things to it.

pub(super) const MAX_COLUMNS: usize = 1_000_000;

/// One row of a table. Its cells are trimmed and free of their quotes.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line of the file on which the row starts.
    pub line: u64,
    text: String,
    spans: Vec<(usize, usize)>,
    /// Where the cell starts in `text`, while its quote is open at the end of a line.
    open_cell: Option<usize>,
    has_quotes: bool,
}

/// What a row needs after one more line.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum State {
    Complete,
    InQuotes,
    /// A quote from an earlier line ends in the middle of a cell, so it opened no quoted cell.
    StrayQuote,
    TooWide,
}

impl Row {
    /// The cell in a column, counted from 0; empty where the row stops short of it.
    pub fn cell(&self, column: usize) -> &str {
        self.spans.get(column).map_or("", |&(start, end)| &self.text[start..end])
    }

    /// The cells, from left to right.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.spans.iter().map(|&(start, end)| &self.text[start..end])
    }

    pub(super) fn width(&self) -> usize {
        self.spans.len()
    }

    /// The width up to the last cell that holds something.
    pub(super) fn used_width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// Whether this is an empty row, or the code fence or the rule of a Markdown table.
    pub(super) fn is_blank(&self) -> bool {
        let is_rule = |cell: &str| cell.contains("---") && cell.trim_matches(['-', ':']).is_empty();
        match self.width() {
            1 => self.cell(0).is_empty() || self.cell(0).starts_with("```"),
            _ => self.cells().all(|cell| cell.is_empty() || is_rule(cell)),
        }
    }

    /// Whether the row starts as a comment does, and a hashtag or a colour does not.
    pub(super) fn is_comment(&self) -> bool {
        self.cell(0).strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    }

    pub(super) fn has_quotes(&self) -> bool {
        self.has_quotes
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn resize(&mut self, width: usize) {
        self.spans.resize(width, (0, 0));
    }

    pub(super) fn start(&mut self, line: u64) {
        self.line = line;
        self.text.clear();
        self.spans.clear();
        self.open_cell = None;
        self.has_quotes = false;
    }

    /// Adds the cells of a line that has no line end.
    pub(super) fn push_line(&mut self, line: &str, separator: char) -> State {
        let mut rest = Some(line);
        if let Some(start) = self.open_cell.take() {
            self.text.push('\n');
            let Some(after) = self.push_quoted(line, start) else { return State::InQuotes };
            let (tail, next) = split_cell(after, separator);
            if !tail.trim().is_empty() {
                return State::StrayQuote;
            }
            self.end_cell(start);
            rest = next;
        }
        while let Some(text) = rest {
            if self.width() == MAX_COLUMNS {
                return State::TooWide;
            }
            let start = self.text.len();
            let (mut cell, mut next) = split_cell(text, separator);
            if cell.trim_start().starts_with('"') {
                let Some(after) = self.push_quoted(&text.trim_start()[1..], start) else {
                    return State::InQuotes;
                };
                match split_cell(after, separator) {
                    (tail, after) if tail.trim().is_empty() => (cell, next) = ("", after),
                    // As in `"Hi," she said`, the quotes are part of the text.
                    _ => self.text.truncate(start),
                }
            }
            self.text.push_str(cell);
            self.end_cell(start);
            rest = next;
        }
        State::Complete
    }

    /// Copies quoted text, and returns what follows its closing quote if that is on this line.
    fn push_quoted<'a>(&mut self, mut text: &'a str, start: usize) -> Option<&'a str> {
        self.has_quotes = true;
        while let Some((inside, after)) = text.split_once('"') {
            self.text.push_str(inside);
            let Some(more) = after.strip_prefix('"') else { return Some(after) };
            self.text.push('"');
            text = more;
        }
        self.text.push_str(text);
        self.open_cell = Some(start);
        None
    }

    fn end_cell(&mut self, start: usize) {
        let cell = self.text[start..].trim_start();
        let start = self.text.len() - cell.len();
        self.spans.push((start, start + cell.trim_end().len()));
    }
}

/// The text up to the first separator and, if there is one, the text after it.
fn split_cell(text: &str, separator: char) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte == separator as u8) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}
