//! The true pairs that `--gold` names, and how the result compares with them.

use std::collections::HashMap;

use anyhow::{Result, anyhow, ensure};
use termdist_bitext::{Accuracy, Pair};

use super::read::Sentences;
use crate::context::Context;
use crate::input::Text;
use crate::output::{Format, Output, Table};

/// Pairs of line numbers.
pub struct Gold(Vec<(usize, usize)>);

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
        let mut pairs = Vec::new();
        for (line, text) in file.lines() {
            let fields =
                text.split(['\t', ' ', ',', ';']).map(|field| field.trim().trim_matches('"'));
            let mut fields = fields.filter(|field| !field.is_empty());
            let Some(source) = fields.next() else { continue };
            let target = fields.next().unwrap_or_default();
            match find(0, source).and_then(|source| Ok((source, find(1, target)?))) {
                Ok(pair) => pairs.push(pair),
                // A title or a header.
                Err(_)
                    if pairs.is_empty()
                        && !target.starts_with(char::is_numeric)
                        && !source.contains(char::is_numeric) => {}
                Err(error) => return Err(error.context(format!("{}: line {line}", file.name))),
            }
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
