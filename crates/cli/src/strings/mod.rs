//! The `strings` commands: strings over different alphabets.

mod clones;
mod compare;
mod decode;
mod fields;
mod find;
mod fit;
mod operand;
mod show;

use anyhow::Result;
use clap::Subcommand;

use crate::collection;
use crate::context::Context;

#[derive(Subcommand)]
pub enum Command {
    /// The distance between two strings under the best matching of their symbols
    Compare(compare::CompareArgs),
    /// One matching of symbols for two collections, paired by line or in any order
    Fit(fit::FitArgs),
    /// A text in the other alphabet of a saved schema
    Decode(decode::DecodeArgs),
    /// Where a pattern occurs in a text, up to renaming
    Find(find::FindArgs),
    /// Source code that was copied, even if it was renamed
    Clones(clones::ClonesArgs),
    #[command(flatten)]
    Collection(collection::Command<collection::StringsInput>),
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Compare(args) => compare::run(&args, context),
        Command::Fit(args) => fit::run(&args, context),
        Command::Decode(args) => decode::run(&args, context),
        Command::Find(args) => find::run(&args, context),
        Command::Clones(args) => clones::run(&args, context),
        Command::Collection(command) => collection::run(&command, context),
    }
}
