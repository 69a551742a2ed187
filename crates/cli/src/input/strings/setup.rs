//! From the flags that every `strings` command shares to the library's options.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::{Args, ValueEnum};
use pstring_core::code::Language;
use pstring_core::{Builtin, Options, SavedSchema, Schema, Setup, Symbol, Unit};

use super::rules::RulesArgs;
use crate::context::Context;
use crate::flags::choice;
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
    /// Read source code: drop comments, and keep keywords and punctuation constant
    #[arg(long, conflicts_with = "tokens")]
    code: bool,
    /// The same in this language [default: by each file's extension, or else generic]
    #[arg(long, value_name = "NAME", conflicts_with = "tokens")]
    language: Option<Language>,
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

impl SchemaArgs {
    pub fn setup(&self, context: &Context) -> Result<Setup> {
        let asked = match self.tokens {
            Some(Sides::Left) => Some([Unit::Tokens, Unit::Graphemes]),
            Some(Sides::Right) => Some([Unit::Graphemes, Unit::Tokens]),
            Some(Sides::Both) => Some([Unit::Tokens; 2]),
            None => (self.code || self.language.is_some()).then_some([Unit::Code; 2]),
        };
        let setup = match &self.schema {
            Some(path) => {
                let saved = read_schema(path, context)?;
                Setup::from_saved(&SavedSchema { units: asked.unwrap_or(saved.units), ..saved })
            }
            None => self.rules.add_to(Setup::new(asked.unwrap_or_default()), context)?,
        };
        Ok(setup.with_metric(self.metric).with_effort(self.effort).with_language(self.language))
    }
}

pub fn read_schema(path: &Path, context: &Context) -> Result<SavedSchema> {
    let file = context.input.read_text(path)?;
    SavedSchema::from_json(&file.text).context(file.name)
}

pub fn save_schema(setup: &Setup, schema: &Schema, mut file: Output) -> Result<()> {
    file.write_all(setup.saved(schema).to_json().as_bytes())?;
    file.finish()
}

pub fn note_pitfalls<'a>(
    setup: &Setup,
    strings: impl IntoIterator<Item = &'a [Symbol]>,
    context: &Context,
) {
    setup.pitfalls(strings).iter().for_each(|pitfall| context.note(pitfall.to_string()));
}
