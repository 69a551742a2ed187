//! The `terms` commands: first-order terms, and records read as terms.

mod compare;
mod explanation;
mod inspect;
mod link;

use anyhow::Result;
use clap::Subcommand;

use crate::collection;
use crate::context::Context;
use crate::input::records::RecordsArgs;

#[derive(Subcommand)]
pub enum Command {
    /// The distance between two terms or documents, and the differences that make it up
    Compare(compare::CompareArgs),
    /// The same for two records of a collection
    Explain(compare::ExplainArgs),
    /// Print each record as the term that is compared
    Show(RecordsArgs),
    /// List each field's path, kind and weight
    Fields(RecordsArgs),
    /// Find the records of two files that are the same thing
    Link(link::LinkArgs),
    /// Group the records of one file that are the same thing
    Dedupe(link::DedupeArgs),
    #[command(flatten)]
    Collection(collection::Command<RecordsArgs>),
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Compare(args) => compare::compare(&args, context),
        Command::Explain(args) => compare::explain(&args, context),
        Command::Show(args) => inspect::show(&args, context),
        Command::Fields(args) => inspect::fields(&args, context),
        Command::Link(args) => link::link(&args, context),
        Command::Dedupe(args) => link::dedupe(&args, context),
        Command::Collection(command) => collection::run(&command, context),
    }
}
