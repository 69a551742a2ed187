//! The commands on whole collections, which `terms` and `strings` share.

mod classify;
mod cluster;
mod matrix;
mod search;
mod strings;
mod summary;

use std::path::Path;

use anyhow::Result;
use clap::{Args, Subcommand};
use termdist_analysis::{Items, RecordCollection};

use crate::context::Context;
use crate::input::records::RecordsArgs;
use crate::output::Cell;
pub use strings::StringsInput;

/// The arguments that name a collection and its distance.
pub trait Input: Args {
    /// Loads the collection and any queries.
    fn load_items(&self, query: Option<&Path>, context: &Context) -> Result<Box<dyn Items>>;
}

impl Input for RecordsArgs {
    fn load_items(&self, query: Option<&Path>, context: &Context) -> Result<Box<dyn Items>> {
        let (loaded, distance) = (self.load(query, context)?, &self.distance);
        let options = distance.options(context)?;
        let records = RecordCollection::new(loaded, options, distance.fixed(), &context.input)?;
        distance.save_profile(&records.collection, context)?;
        Ok(Box::new(records))
    }
}

#[derive(Subcommand)]
pub enum Command<I: Input> {
    /// Print the distances between all pairs
    Matrix(With<I, matrix::MatrixArgs>),
    /// List the nearest neighbours of each record, or of each query
    Nearest(With<I, search::NearestArgs>),
    /// List the pairs that are within a distance of each other
    Pairs(With<I, search::PairsArgs>),
    /// Label queries by their nearest neighbours, or measure how well that works
    Classify(With<I, classify::ClassifyArgs>),
    /// Divide a collection into clusters, or into groups of duplicates
    Cluster(With<I, cluster::ClusterArgs>),
}

#[derive(Args)]
pub struct With<I: Args, Job: Args> {
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    input: I,
}

pub fn run<I: Input>(command: &Command<I>, context: &Context) -> Result<()> {
    match command {
        Command::Matrix(With { job, input }) => matrix::run(job, input, context),
        Command::Nearest(With { job, input }) => search::nearest(job, input, context),
        Command::Pairs(With { job, input }) => search::pairs(job, input, context),
        Command::Classify(With { job, input }) => classify::run(job, input, context),
        Command::Cluster(With { job, input }) => cluster::run(job, input, context),
    }
}

/// The id of a record or a query, or its number in its own file.
fn name(items: &dyn Items, item: usize) -> Cell<'_> {
    items.names().get(item).into()
}

fn parse_distance(text: &str) -> Result<f64, &'static str> {
    let distance = text.parse().ok().filter(|distance| *distance >= 0.0);
    distance.ok_or("use a distance of 0 or more, such as 0.05")
}

fn parse_count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|count| *count > 0).ok_or("use a whole number of 1 or more")
}
