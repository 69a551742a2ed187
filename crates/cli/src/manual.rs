//! `completions` and `man`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Command};

use crate::context::Context;

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

#[derive(Args)]
pub struct ManArgs {
    /// Write a page for every command into this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, mut command: Command, context: &Context) -> Result<()> {
    // `generate` panics on a failed write, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "termdist", &mut script);
    let mut output = context.output()?;
    output.write_all(&script)?;
    output.finish()
}

pub fn man(args: &ManArgs, command: Command, context: &Context) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let Some(folder) = &args.dir else {
        let mut output = context.output()?;
        clap_mangen::Man::new(command).render(&mut output)?;
        return output.finish();
    };
    context.create_folder(folder)?;
    write_pages(&command, folder, context)
}

fn write_pages(command: &Command, folder: &Path, context: &Context) -> Result<()> {
    let page = clap_mangen::Man::new(command.clone());
    let mut file = context.create(&folder.join(page.get_filename()))?;
    page.render(&mut file)?;
    file.finish()?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder, context))
}
