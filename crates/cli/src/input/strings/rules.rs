//! The flags that say which symbols may match.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use pstring_core::{Alphabet, Rules, Symbol, Unit};

use crate::context::Context;

#[derive(Args)]
#[group(id = "rules")]
pub struct RulesArgs {
    /// The most symbols in a block of the schema: one number, or LEFT,RIGHT. 0 allows no schema
    /// [default: 1]
    #[arg(long, value_name = "N[,N]", value_parser = pi)]
    pi: Option<(usize, usize)>,
    /// Let equal symbols match besides the schema. With --pi 0, that is the plain metric
    #[arg(long)]
    identity: bool,
    /// Never match this left symbol with this right one. Repeat it, or list pairs with commas
    #[arg(long, value_name = "LEFT:RIGHT")]
    forbid: Vec<String>,
    /// The same from a file of two tab-separated symbols a line
    #[arg(long, value_name = "FILE")]
    forbid_file: Option<PathBuf>,
    /// Match these two besides the schema. Repeat it, or list pairs with commas
    #[arg(long, value_name = "LEFT:RIGHT")]
    known: Vec<String>,
    /// The same from a file of two tab-separated symbols a line
    #[arg(long, value_name = "FILE")]
    known_file: Option<PathBuf>,
    /// Symbols that match only themselves, split as the strings are
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    constants: Vec<String>,
    /// The same from a file, such as a list of keywords
    #[arg(long, value_name = "FILE")]
    constants_file: Option<PathBuf>,
}

type Pair = (Symbol, Symbol);

impl RulesArgs {
    pub fn rules(
        &self,
        alphabet: &mut Alphabet<String>,
        units: [Unit; 2],
        context: &Context,
    ) -> Result<Rules> {
        let (left, right) = self.pi.unwrap_or(Rules::<Symbol>::default().pi());
        let mut rules = Rules::new(left, right).with_identity(self.identity);
        let mut reader = PairReader { alphabet, units };
        let forbidden =
            reader.all("--forbid", &self.forbid, self.forbid_file.as_deref(), context)?;
        let known = reader.all("--known", &self.known, self.known_file.as_deref(), context)?;
        rules = forbidden.iter().fold(rules, |rules, &(a, b)| rules.forbid(a, b));
        let forbidden: HashSet<Pair> = forbidden.into_iter().collect();
        for (a, b) in known {
            ensure!(
                !forbidden.contains(&(a, b)),
                "{}:{} is both known and forbidden; drop one of the two",
                alphabet.symbol(a),
                alphabet.symbol(b)
            );
            rules = rules.know(a, b);
        }
        let file = self.constants_file.as_ref().map(|path| context.read_text(path)).transpose()?;
        let lines = file.iter().flat_map(|file| file.lines().map(|(_, line)| line.trim()));
        let unit = if units[0] == Unit::Graphemes { units[1] } else { units[0] };
        for list in self.constants.iter().map(String::as_str).chain(lines) {
            rules = alphabet.encode_text(list, unit).into_iter().fold(rules, Rules::constant);
        }
        Ok(rules)
    }
}

fn pi(text: &str) -> Result<(usize, usize), &'static str> {
    let (left, right) = text.split_once(',').unwrap_or((text, text));
    let bounds = left.trim().parse().ok().zip(right.trim().parse().ok());
    bounds.ok_or("use a whole number such as 2, or one for each side such as 1,7")
}

struct PairReader<'a> {
    alphabet: &'a mut Alphabet<String>,
    units: [Unit; 2],
}

impl PairReader<'_> {
    fn all(
        &mut self,
        flag: &str,
        lists: &[String],
        file: Option<&Path>,
        context: &Context,
    ) -> Result<Vec<Pair>> {
        let mut pairs = Vec::new();
        for list in lists {
            pairs.extend(self.list(list).with_context(|| {
                format!(
                    "{flag} takes one left and one right symbol, as in Q:K, and `{list}` is not \
                     that; words need --tokens, and tokens with a colon {flag}-file"
                )
            })?);
        }
        let Some(path) = file else { return Ok(pairs) };
        let text = context.read_text(path)?;
        for (line, content) in text.lines().filter(|(_, content)| !content.trim().is_empty()) {
            let words: Vec<_> = content.split_whitespace().collect();
            let pair = match words[..] {
                [left, right] => self.pair(left, right),
                // One of the symbols may be a space.
                _ => content.split_once('\t').and_then(|(left, right)| self.pair(left, right)),
            };
            let Some(pair) = pair else {
                bail!(
                    "{}, line {line}: expected one left symbol, a tab and one right symbol; words \
                     need --tokens",
                    text.name
                );
            };
            pairs.push(pair);
        }
        Ok(pairs)
    }

    /// One pair, or else pairs between commas.
    fn list(&mut self, list: &str) -> Option<Vec<Pair>> {
        if let Some(pair) = self.around_colon(list) {
            return Some(vec![pair]);
        }
        list.split(',')
            .map(|item| self.around_colon(item).or_else(|| self.around_colon(item.trim())))
            .collect()
    }

    /// The pair, if exactly one of the colons has a single symbol on each side.
    fn around_colon(&mut self, text: &str) -> Option<Pair> {
        let colons = text.match_indices(':');
        let mut pairs = colons.filter_map(|(at, _)| self.pair(&text[..at], &text[at + 1..]));
        pairs.next().filter(|_| pairs.next().is_none())
    }

    fn pair(&mut self, left: &str, right: &str) -> Option<Pair> {
        let mut only = |text, unit| match self.alphabet.encode_text(text, unit)[..] {
            [symbol] => Some(symbol),
            _ => None,
        };
        only(left, self.units[0]).zip(only(right, self.units[1]))
    }
}
