//! `termdist fibers`: bundles of white-matter fibres.

mod results;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use termdist_signals::fibers::{self, Atlas, ClusterOptions, LabelOptions, Subject, Transform};

use crate::context::Context;
use crate::output;
use results::{Bundles, Destination};

#[derive(Subcommand)]
pub enum Command {
    /// Give each fibre its bundle from an atlas, or none
    Label(LabelArgs),
    /// Find bundles without an atlas
    Cluster(ClusterArgs),
}

#[derive(Args)]
pub struct LabelArgs {
    /// A folder with one .trk, .tck or .trx file for each bundle, named after it; or a .trx file with
    /// a group for each
    #[arg(long, value_name = "DIR")]
    atlas: PathBuf,
    /// Let the subject be reflected, which swaps left and right
    #[arg(long)]
    allow_mirror: bool,
    /// Fit nothing: the subject is in the atlas's coordinates already
    #[arg(long, conflicts_with = "allow_mirror")]
    registered: bool,
    /// Label only fibres within this distance, in about millimetres [default: set for each bundle]
    #[arg(long, value_name = "D")]
    within: Option<f32>,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Args)]
pub struct ClusterArgs {
    /// Merge clusters whose fibres are on average within this distance, in about millimetres
    #[arg(long, value_name = "D", default_value_t = ClusterOptions::default().within)]
    within: f32,
    /// Make this many clusters instead
    #[arg(long, value_name = "K", conflicts_with = "within")]
    clusters: Option<usize>,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Args)]
struct CommonArgs {
    /// The .trk, .tck or .trx files of one subject
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a row for each bundle instead of each fibre: count, length and typical string
    #[arg(long)]
    summary: bool,
    /// Write each bundle to a file in this folder, with the subject's header
    #[arg(long, value_name = "DIR")]
    bundles: Option<PathBuf>,
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Label(args) => label(&args, context),
        Command::Cluster(args) => cluster(&args, context),
    }
}

fn label(args: &LabelArgs, context: &Context) -> Result<()> {
    ensure!(
        args.common.bundles.as_deref().map(output::destination)
            != Some(output::destination(&args.atlas)),
        "{} is also an input, and the subject's bundles would join the atlas; choose another \
         folder for --bundles",
        args.atlas.display()
    );
    let destination = Destination::open(&args.common, context)?;
    let atlas = Atlas::read(&args.atlas, &context.input)?;
    let subject = Subject::read(&args.common.files, &context.input)?;
    let LabelArgs { allow_mirror, registered, within, .. } = *args;
    let options = LabelOptions { allow_mirror, registered, within };
    let found = {
        let bar = context.progress("labelling");
        fibers::label_watched(&atlas.bundles, &subject.fibers, &options, &bar.callback())?
    };
    context.note_all(&found.notes());
    let (names, transform) = (Some(atlas.names), found.orientation.upright());
    destination.write(&Bundles::new(&subject, &found.fibers, names, transform))
}

fn cluster(args: &ClusterArgs, context: &Context) -> Result<()> {
    let destination = Destination::open(&args.common, context)?;
    let subject = Subject::read(&args.common.files, &context.input)?;
    let options = ClusterOptions { within: args.within, clusters: args.clusters };
    let found = {
        let bar = context.progress("clustering");
        fibers::cluster_watched(&subject.fibers, &options, &bar.callback())?
    };
    context.note_all(&found.notes(&options));
    destination.write(&Bundles::new(&subject, &found.fibers, None, Transform::IDENTITY))
}
