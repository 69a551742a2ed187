//! The true pairs that `--gold` names, and how the result compares with them.

use std::collections::HashMap;

use anyhow::{Result, anyhow, ensure};
use termdist_bitext::{Accuracy, Pair};

use super::read::Sentences;
use crate::context::Context;
use crate::output::{Format, Output, Table};
use termdist_io::Text;

/// Pairs of line numbers.
pub struct Gold(Vec<(usize, usize)>);

/// Where a header has the source's and the target's column, and how many it names.
struct Header {
    columns: [usize; 2],
    width: usize,
}

impl Header {
    fn of(fields: &[&str]) -> Option<Self> {
        let find = |starts: &[&str]| {
            let is_named = |field: String| starts.iter().any(|start| field.starts_with(start));
            fields.iter().map(|field| field.to_lowercase()).position(is_named)
        };
        let columns = [find(&["source", "src"])?, find(&["target", "tgt", "trg"])?];
        Some(Self { columns, width: fields.len() })
    }

    /// R and pandas start each row with a number that the header has no name for.
    fn columns(&self, width: usize) -> [usize; 2] {
        self.columns.map(|at| at + usize::from(width == self.width + 1))
    }
}

/// The fields that hold something, between the first kind of separator that the line has.
fn fields(line: &str) -> Vec<&str> {
    let separator = ['\t', ';', ','].into_iter().find(|&it| line.trim().contains(it));
    let fields = line.split(separator.unwrap_or(' ')).map(|field| field.trim().trim_matches('"'));
    fields.filter(|field| !field.is_empty()).collect()
}

impl Gold {
    pub fn read(file: &Text, texts: &[Sentences; 2]) -> Result<Self> {
        let lines_by_id = texts.each_ref().map(|text| {
            text.ids
                .iter()
                .flatten()
                .map(String::as_str)
                .zip(text.lines.iter().copied())
                .collect::<HashMap<_, _>>()
        });
        let find = |side: usize, field: &str| {
            let number = || {
                field
                    .trim_end_matches(".0")
                    .parse()
                    .ok()
                    .filter(|line| texts[side].lines.binary_search(line).is_ok())
            };
            let unknown = || {
                anyhow!(
                    "{field:?} is neither a line number, from 1, nor an id of {}",
                    texts[side].name
                )
            };
            lines_by_id[side].get(field).copied().or_else(number).ok_or_else(unknown)
        };
        let (mut pairs, mut header) = (Vec::new(), None);
        for (line, text) in file.lines() {
            let fields = fields(text);
            let is_number = |field: &&str| field.starts_with(char::is_numeric);
            let place = || format!("{}: line {line}", file.name);
            let columns = header.as_ref().map_or([0, 1], |it: &Header| it.columns(fields.len()));
            let [source, target] = columns.map(|at| fields.get(at).copied().unwrap_or_default());
            match find(0, source).and_then(|source| Ok((source, find(1, target)?))) {
                Ok(pair) => pairs.push(pair),
                Err(_) if fields.is_empty() => {}
                // A title or a header.
                Err(_)
                    if pairs.is_empty()
                        && !is_number(&target)
                        && !source.contains(char::is_numeric) =>
                {
                    header = Header::of(&fields).or(header);
                    continue;
                }
                Err(error) => return Err(error.context(place())),
            }
            ensure!(
                header.is_some() || fields.get(2).is_none_or(|third| third.parse::<u64>().is_err()),
                "{}: of three numbers, any two may be the pair; keep two, or name the columns \
                 `source` and `target` in a header",
                place()
            );
        }
        ensure!(
            !pairs.is_empty(),
            "{} has no pairs; write two line numbers or ids on each line",
            file.name
        );
        Ok(Gold(pairs))
    }

    /// Prints to standard output, which leaves `-o` to the pairs.
    pub fn report(
        self,
        pairs: &[Pair],
        [source, target]: &[Sentences; 2],
        context: &Context,
    ) -> Result<()> {
        let found = pairs.iter().map(|pair| (source.lines[pair.source], target.lines[pair.target]));
        let accuracy = Accuracy::new(found, self.0);
        let format = if context.wants_json() { Format::JsonLines } else { Format::Plain };
        let columns = ["precision", "recall", "f1", "found", "gold", "right"];
        let mut table = Table::new(Output::stdout(), format, &columns);
        let shares = [accuracy.precision(), accuracy.recall(), accuracy.f1()]
            .map(|share| ((share * 1e4).round() / 1e4).into());
        table.row(
            &[shares, [accuracy.found, accuracy.gold, accuracy.right].map(Into::into)].concat(),
        )?;
        table.finish()
    }
}
