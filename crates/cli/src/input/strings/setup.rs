//! From the flags that every `strings` command shares to the library's options.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::{Args, ValueEnum};
use pstring_core::{
    Alphabet, Builtin, Options, Rules, SavedSchema, Schema, Symbol, Unit, hardly_repeats,
};

use super::rules::RulesArgs;
use crate::args::choice;
use crate::context::Context;
use crate::output::Output;

#[derive(Args)]
#[command(next_help_heading = "Metric and schema")]
pub struct SchemaArgs {
    /// What a difference costs
    #[arg(long, default_value_t, ignore_case = true)]
    #[arg(value_parser = choice::<Builtin, _>(Builtin::ALL.map(Builtin::name)))]
    metric: Builtin,
    /// Split this side at white space, and not into characters
    #[arg(long, value_name = "SIDE")]
    tokens: Option<Sides>,
    /// Split source code into names and punctuation, and keep the punctuation constant
    #[arg(long, conflicts_with = "tokens")]
    code: bool,
    #[command(flatten)]
    rules: RulesArgs,
    /// Apply a file from --save-schema, with its rules and its way of splitting, and do not search
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    schema: Option<PathBuf>,
    /// Scale the search's budget of work
    #[arg(long, value_name = "FACTOR", default_value_t = Options::<Symbol>::default().effort)]
    effort: f64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sides {
    Left,
    Right,
    Both,
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// Turns text into symbols and back, and gives the options in those symbols.
pub struct Setup {
    pub metric: Builtin,
    /// The schema to apply, if there is to be no search.
    pub given: Option<Schema>,
    alphabet: Alphabet<String>,
    units: [Unit; 2],
    rules: Rules,
    effort: f64,
}

impl SchemaArgs {
    pub fn setup(&self, context: &Context) -> Result<Setup> {
        let asked = match self.tokens {
            Some(Sides::Left) => Some([Unit::Tokens, Unit::Graphemes]),
            Some(Sides::Right) => Some([Unit::Graphemes, Unit::Tokens]),
            Some(Sides::Both) => Some([Unit::Tokens; 2]),
            None => self.code.then_some([Unit::Code; 2]),
        };
        let mut alphabet = Alphabet::new();
        let (given, rules, units) = if let Some(path) = &self.schema {
            let file = context.read_text(path)?;
            let saved = SavedSchema::from_json(&file.text).context(file.name)?;
            let mut intern = |name: &String| alphabet.intern(name.clone());
            (
                Some(saved.schema.map(&mut intern)),
                saved.rules.map(intern),
                asked.unwrap_or(saved.units),
            )
        } else {
            let units = asked.unwrap_or_default();
            (None, self.rules.rules(&mut alphabet, units, context)?, units)
        };
        Ok(Setup { metric: self.metric, given, alphabet, units, rules, effort: self.effort })
    }
}

impl Setup {
    pub fn encode(&mut self, side: Side, text: &str) -> Vec<Symbol> {
        self.alphabet.encode_text(text, self.units[side as usize])
    }

    /// For text whose white space is only layout. It still ends a token.
    pub fn encode_without_spaces(&mut self, side: Side, text: &str) -> Vec<Symbol> {
        text.split_whitespace().flat_map(|word| self.encode(side, word)).collect()
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.alphabet.symbol(symbol)
    }

    pub fn is_tokens(&self, side: Side) -> bool {
        self.units[side as usize] != Unit::Graphemes
    }

    pub fn splits_both_alike(&self) -> bool {
        self.units[0] == self.units[1]
    }

    /// The rules for the text that has been encoded so far.
    pub fn rules(&self) -> Rules {
        let is_code = self.units.contains(&Unit::Code);
        let symbols = (0..).zip(self.alphabet.symbols());
        let punctuation = symbols.filter(|(_, name)| is_code && !Unit::is_word(name));
        punctuation.fold(self.rules.clone(), |rules, (symbol, _)| rules.constant(symbol))
    }

    /// The options for the text that has been encoded so far. They leave a given schema no rival.
    pub fn options(&self) -> Options {
        let rules = self.given.iter().fold(self.rules(), Rules::fixed_to);
        Options { rules, effort: self.effort, ..Options::default() }
    }

    pub fn save(&self, schema: &Schema, mut file: Output) -> Result<()> {
        let name = |symbol: &Symbol| self.name(*symbol).to_owned();
        let saved = SavedSchema {
            schema: schema.map(name),
            rules: self.rules().map(name),
            units: self.units,
        };
        file.write_all(saved.to_json().as_bytes())?;
        file.finish()
    }

    /// Says what about these strings could make their distances mislead.
    pub fn note_pitfalls<'a>(
        &self,
        strings: impl IntoIterator<Item = &'a [Symbol]>,
        context: &Context,
    ) {
        let rules = self.options().rules;
        let verdicts: Vec<bool> =
            strings.into_iter().take(1_000).map(|it| hardly_repeats(it, &rules)).collect();
        if 2 * verdicts.iter().filter(|verdict| **verdict).count() > verdicts.len() {
            context.note(
                "the symbols hardly repeat, so almost any schema fits; --pi 0 --identity compares \
                 the symbols themselves",
            );
        }
        if self.alphabet.get("\u{a0}").is_some() && self.alphabet.get(" ").is_some() {
            context.note("the text has no-break spaces, which are not the same symbol as a space");
        }
    }
}
