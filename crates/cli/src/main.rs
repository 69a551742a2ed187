//! The `termdist` command: arguments, files, output and reports over the library crates.

mod align;
mod args;
mod collection;
mod context;
mod fibers;
mod input;
mod manual;
mod output;
mod progress;
mod report;
mod streams;
mod strings;
mod terms;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};
use crate::context::Context;

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let context = &Context::new(cli.globals)?;
    match cli.command {
        Command::Terms(command) => terms::run(command, context),
        Command::Strings(command) => strings::run(command, context),
        Command::Streams(command) => streams::run(command, context),
        Command::Fibers(command) => fibers::run(command, context),
        Command::Align(args) => align::run(&args, context),
        Command::Completions(args) => manual::completions(&args, context),
        Command::Man(args) => manual::man(&args, context),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
