//! `cluster`.

use anyhow::Result;
use clap::Args;
use rayon::prelude::*;
use termdist_analysis::{
    ClusterOptions, Dendrogram, Matrix, Method, Partition, Space, TABULATED, cluster, group_within,
    medoid,
};

use super::{Input, Items, matrix, name, parse_count, parse_distance, summary};
use crate::context::Context;
use crate::flags::choice;
use crate::output::{Format, Output, Table, printable, shorten};
use crate::report::clusters::Clusters;

#[derive(Args)]
pub struct ClusterArgs {
    /// How many clusters to form [default: the number with the best silhouette]
    #[arg(long, value_name = "K", value_parser = parse_count)]
    clusters: Option<usize>,
    /// Group the records that chains of distances up to D connect: near-duplicates
    #[arg(long, value_name = "D", value_parser = parse_distance, allow_negative_numbers = true,
        conflicts_with_all = ["clusters", "method"])]
    within: Option<f64>,
    /// Hierarchical clustering with this linkage, or k-medoids
    #[arg(long, default_value_t)]
    #[arg(value_parser = choice::<Method, _>(Method::NAMED.map(|named| named.0)))]
    method: Method,
    /// Print one row a cluster, with its size, its medoid and its template
    #[arg(long)]
    summary: bool,
}

/// How many clusters the notes describe, and in how many characters each.
const NOTED_CLUSTERS: usize = 8;
const NOTED_LENGTH: usize = 160;

pub fn run(args: &ClusterArgs, input: &impl Input, context: &Context) -> Result<()> {
    let format = context.format(&Format::tables_and(Format::Html))?;
    let items = &*input.load_items(None, context)?;
    let output = context.output()?;
    let found = match args.within {
        Some(radius) => Found::within(items, radius, format == Format::Html, context)?,
        None => {
            let options = ClusterOptions { method: args.method, clusters: args.clusters };
            Found::by_method(items, &options, context)?
        }
    };
    match format {
        Format::Html => return found.write_report(items, output, context),
        _ if args.summary => found.write_summary(items, output, format)?,
        _ => found.write_records(items, output, format, context)?,
    }
    context.note_all(&items.notes());
    Ok(())
}

/// Clusters, and what their report draws on.
pub struct Found {
    partition: Partition,
    matrix: Option<Matrix>,
    tree: Option<Dendrogram>,
}

struct Cluster {
    members: Vec<usize>,
    medoid: usize,
}

impl Found {
    pub fn by_method(
        items: &dyn Items,
        options: &ClusterOptions,
        context: &Context,
    ) -> Result<Self> {
        options.check(items.space().len())?;
        // Up to this size a matrix is small, and spares computing distances again for the medoids.
        let is_tabulated = items.space().len() <= TABULATED;
        let matrix = is_tabulated.then(|| matrix::compute(items, context)).transpose()?;
        let space = fastest(&matrix, items);
        if !is_tabulated {
            summary::note_all_pairs(space, context);
        }
        let found = cluster(space, options, &context.progress("clustering").callback())?;
        let (count, method) = (found.partition.count(), options.method);
        let mut description = format!("{} records, clusters: {count} ({method}", space.len());
        description.extend(found.sample.map(|size| format!(", on a sample of {size}")));
        description += &found.silhouette.map_or(")".into(), |silhouette| {
            format!("; chosen for its silhouette of {silhouette:.2})")
        });
        context.note(description);
        let (partition, tree) = (found.partition, found.dendrogram);
        Ok(Self { partition, matrix, tree })
    }

    fn within(items: &dyn Items, radius: f64, drawn: bool, context: &Context) -> Result<Self> {
        let is_tabulated = drawn && items.space().len() <= TABULATED;
        let matrix = is_tabulated.then(|| matrix::compute(items, context)).transpose()?;
        let space = fastest(&matrix, items);
        let partition = group_within(space, radius, &context.progress("grouping").callback())?;
        if !is_tabulated {
            summary::note_all_pairs(space, context);
        }
        let alone = partition.members().iter().filter(|members| members.len() == 1).count();
        let (len, groups) = (space.len(), partition.count() - alone);
        context.note(format!("{len} records, groups within {radius}: {groups}, alone: {alone}"));
        Ok(Self { partition, matrix, tree: None })
    }

    fn clusters(&self, items: &dyn Items) -> Vec<Cluster> {
        let space = fastest(&self.matrix, items);
        let describe =
            |members: Vec<usize>| Some(Cluster { medoid: medoid(space, &members)?, members });
        self.partition.members().into_par_iter().filter_map(describe).collect()
    }

    fn write_records(
        &self,
        items: &dyn Items,
        output: Output,
        format: Format,
        context: &Context,
    ) -> Result<()> {
        let clusters = self.clusters(items);
        let mut table = Table::new(output, format, &["record", "cluster", "medoid"]);
        for (item, label) in self.partition.labels().iter().enumerate() {
            let medoid = name(items, clusters[*label].medoid);
            table.row(&[name(items, item), (label + 1).into(), medoid])?;
        }
        table.finish()?;
        let mut groups = (1..).zip(&clusters).filter(|(_, cluster)| cluster.members.len() > 1);
        for (number, Cluster { members, medoid }) in groups.by_ref().take(NOTED_CLUSTERS) {
            let shape = items.template(members, *medoid);
            let (size, medoid) = (members.len(), name(items, *medoid));
            let line = format!("cluster {number}, {size} records around {medoid}: {shape}");
            context.note(printable(&shorten(&line, NOTED_LENGTH)));
        }
        if groups.next().is_some() {
            context.note("--summary, or -o report.html, describes every cluster");
        }
        Ok(())
    }

    fn write_summary(&self, items: &dyn Items, output: Output, format: Format) -> Result<()> {
        let mut table = Table::new(output, format, &["cluster", "size", "medoid", "template"]);
        for (number, Cluster { members, medoid }) in (1_usize..).zip(self.clusters(items)) {
            let shape = items.template(&members, medoid);
            table.row(&[number.into(), members.len().into(), name(items, medoid), shape.into()])?;
        }
        table.finish()
    }

    pub fn write_report(&self, items: &dyn Items, output: Output, context: &Context) -> Result<()> {
        let (space, tree) = (fastest(&self.matrix, items), self.tree.as_ref());
        Clusters { items, space, partition: &self.partition, tree }.write(output, context)
    }
}

fn fastest<'a>(matrix: &'a Option<Matrix>, items: &'a dyn Items) -> &'a dyn Space {
    matrix.as_ref().map_or(items.space(), |matrix| matrix)
}
