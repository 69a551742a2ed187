//! The true pairs of two texts, to measure an alignment by.

use std::path::Path;

use hashbrown::HashMap;
use termdist_io::{Input, Result, refuse, require};

use crate::rows::Rows;
use crate::{Accuracy, Pair, Text};

/// Pairs of sentences that are known to translate each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gold(Vec<(usize, usize)>);

impl Gold {
    /// Reads a file with two line numbers, or two ids, on each line. They are the first two
    /// columns, unless a header names `source` and `target`.
    pub fn read(path: impl AsRef<Path>, texts: &[Text; 2], input: &Input) -> Result<Self> {
        let file = input.read_text(path)?;
        let name = &file.name;
        require!(!file.text.trim().is_empty(), "{name} has no pairs");
        let finders = texts.each_ref().map(Finder::new);
        let (mut pairs, mut header) = (Vec::new(), None);
        for (line, mut cells) in Rows::of_text(&file)?.rows {
            cells.retain(|cell| !cell.is_empty());
            let columns = header.as_ref().map_or([0, 1], |it: &Header| it.columns(cells.len()));
            let [source, target] = columns.map(|at| cells.get(at).map_or("", String::as_str));
            let is_title = target.is_empty()
                || !source.contains(char::is_numeric) && !target.starts_with(char::is_numeric);
            match finders[0].find(source).and_then(|it| Ok((it, finders[1].find(target)?))) {
                Ok(pair) => pairs.push(pair),
                Err(_) if pairs.is_empty() && is_title => {
                    header = Header::of(&cells).or(header);
                    continue;
                }
                Err(error) => return Err(error.at(format_args!("{name}: line {line}"))),
            }
            require!(
                header.is_some() || cells.get(2).is_none_or(|third| third.parse::<u64>().is_err()),
                "{name}: line {line}: of three numbers, any two may be the pair; keep two, or name \
                 the columns `source` and `target` in a header"
            );
        }
        require!(
            !pairs.is_empty(),
            "{name} has no pairs; write two line numbers or ids on each line"
        );
        Ok(Gold(pairs))
    }

    /// How well some pairs of the texts agree. A group counts as each of its source sentences with
    /// each of its target sentences.
    pub fn accuracy(&self, pairs: &[Pair], texts: &[Text; 2]) -> Accuracy {
        let firsts = |side: usize, pair: &Pair| {
            let text = &texts[side];
            pair.sides()[side]
                .clone()
                .filter(|it| !text.sentences()[*it].is_empty())
                .map(|it| first_on_line(text, it))
        };
        let found = pairs.iter().flat_map(|pair| {
            firsts(0, pair)
                .flat_map(move |source| firsts(1, pair).map(move |target| (source, target)))
        });
        Accuracy::new(found, self.0.iter().copied())
    }
}

/// A line number stands for all the sentences that start on that line.
fn first_on_line(text: &Text, sentence: usize) -> usize {
    let start = text.documents()[text.document_of(sentence)].sentences.start;
    sentence
        - (start..sentence).rev().take_while(|it| text.line(*it) == text.line(sentence)).count()
}

/// Finds a sentence by its id, or in a single document by its line.
struct Finder<'a> {
    text: &'a Text,
    by_id: HashMap<&'a str, usize>,
    by_line: HashMap<usize, usize>,
}

impl<'a> Finder<'a> {
    fn new(text: &'a Text) -> Self {
        let all = (0..text.sentences().len()).rev();
        let by_id = all.clone().filter_map(|it| Some((text.id(it)?, it))).collect();
        let by_line =
            all.filter(|_| text.documents().len() == 1).map(|it| (text.line(it), it)).collect();
        Finder { text, by_id, by_line }
    }

    fn find(&self, cell: &str) -> Result<usize> {
        // A spreadsheet may write a line as 1.0 or 1E+00.
        let line = cell.parse::<f64>().ok().filter(|line| line.fract() == 0.0);
        let by_line = || self.by_line.get(&(line? as usize));
        match (self.by_id.get(cell).or_else(by_line), self.text.documents()) {
            (Some(sentence), _) => Ok(*sentence),
            (None, [only]) => {
                refuse!("{cell:?} is neither a line number, from 1, nor an id of {}", only.name)
            }
            (None, _) => {
                refuse!("{cell:?} is no id, and line numbers do not tell a folder's files apart")
            }
        }
    }
}

/// Where a header has the source's and the target's column, and how many it names.
struct Header {
    columns: [usize; 2],
    width: usize,
}

impl Header {
    fn of(cells: &[String]) -> Option<Self> {
        let find = |starts: &[&str]| {
            let is_named = |cell: String| starts.iter().any(|start| cell.starts_with(start));
            cells.iter().map(|cell| cell.trim_matches('"').to_lowercase()).position(is_named)
        };
        let columns = [find(&["source", "src"])?, find(&["target", "tgt", "trg"])?];
        Some(Self { columns, width: cells.len() })
    }

    /// R and pandas start each row with a number that the header has no name for.
    fn columns(&self, width: usize) -> [usize; 2] {
        self.columns.map(|at| at + usize::from(width == self.width + 1))
    }
}
