//! The `termdist` command: flags, output and reports over the library crates.

mod align;
mod collection;
mod context;
mod fibers;
mod flags;
mod input;
mod manual;
mod output;
mod progress;
mod report;
mod streams;
mod strings;
mod terms;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::context::Context;
use crate::flags::Globals;

/// Compare things by their structure when their labels or layout differ.
#[derive(Parser)]
#[command(name = "termdist", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Subcommand)]
enum Command {
    /// Compare first-order terms, and records in JSON, XML, CSV or Prolog
    #[command(subcommand)]
    Terms(terms::Command),
    /// Compare strings over different alphabets, and find patterns up to renaming
    #[command(subcommand)]
    Strings(strings::Command),
    /// Find the sentences of two texts that translate each other
    Align(align::AlignArgs),
    /// Find sensors that follow each other, and watch them for faults
    #[command(subcommand)]
    Streams(streams::Command),
    /// Sort white-matter fibres into bundles
    #[command(subcommand)]
    Fibers(fibers::Command),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page, or write one for every command
    Man(manual::ManArgs),
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let context = &Context::new(cli.globals)?;
    match cli.command {
        Command::Terms(command) => terms::run(command, context),
        Command::Strings(command) => strings::run(command, context),
        Command::Streams(command) => return streams::run(command, context),
        Command::Fibers(command) => fibers::run(command, context),
        Command::Align(args) => align::run(&args, context),
        Command::Completions(args) => manual::completions(&args, Cli::command(), context),
        Command::Man(args) => manual::man(&args, Cli::command(), context),
    }?;
    Ok(ExitCode::SUCCESS)
}
