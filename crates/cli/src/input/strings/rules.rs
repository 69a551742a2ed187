//! The flags that say which symbols may match.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::Args;
use pstring_core::{Setup, Symbol};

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

impl RulesArgs {
    pub fn add_to(&self, mut setup: Setup, context: &Context) -> Result<Setup> {
        let mut read = |flag, lists, file: &Option<PathBuf>| {
            pairs(flag, lists, file.as_deref(), &mut setup, context)
        };
        let forbidden = read("--forbid", &self.forbid, &self.forbid_file)?;
        let known = read("--known", &self.known, &self.known_file)?;
        setup.restrict(&forbidden, &known)?;
        let file =
            self.constants_file.as_ref().map(|path| context.input.read_text(path)).transpose()?;
        let lines = file.iter().flat_map(|file| file.lines().map(|(_, line)| line.trim()));
        for list in self.constants.iter().map(String::as_str).chain(lines) {
            let constants = setup.encode(setup.side_of_constants(), list);
            setup.add_constants(&constants);
        }
        if let Some((left, right)) = self.pi {
            setup = setup.with_pi(left, right);
        }
        Ok(setup.with_identity(self.identity))
    }
}

fn pi(text: &str) -> Result<(usize, usize), &'static str> {
    let (left, right) = text.split_once(',').unwrap_or((text, text));
    let bounds = left.trim().parse().ok().zip(right.trim().parse().ok());
    bounds.ok_or("use a whole number such as 2, or one for each side such as 1,7")
}

fn pairs(
    flag: &str,
    lists: &[String],
    file: Option<&Path>,
    setup: &mut Setup,
    context: &Context,
) -> Result<Vec<(Symbol, Symbol)>> {
    let mut pairs = Vec::new();
    for list in lists {
        pairs.extend(setup.parse_pairs(list).with_context(|| {
            format!(
                "{flag} takes one left and one right symbol, as in Q:K, and `{list}` is not that; \
                 words need --tokens, and tokens with a colon {flag}-file"
            )
        })?);
    }
    let Some(path) = file else { return Ok(pairs) };
    let text = context.input.read_text(path)?;
    for (line, content) in text.lines().filter(|(_, content)| !content.trim().is_empty()) {
        pairs.push(setup.parse_pair_line(content).with_context(|| {
            format!(
                "{}, line {line}: expected one left symbol, a tab and one right symbol; words need \
                 --tokens",
                text.name
            )
        })?);
    }
    Ok(pairs)
}
