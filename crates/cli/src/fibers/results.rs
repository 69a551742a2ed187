//! Bundles as tables, as files of fibres and as a page.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use termdist_io::numeral::to_decimals;
use termdist_signals::fibers::{
    Fiber, Format as FiberFormat, Membership, Subject, Summary, Tractogram, Transform,
};

use super::CommonArgs;
use crate::context::Context;
use crate::output::{Cell, Format, Output, Table};
use crate::report;

/// The bundles that the notes describe.
const MOST_NOTES: usize = 100;

pub struct Bundles<'a> {
    subject: &'a Subject,
    memberships: &'a [Membership],
    /// Clusters have numbers instead.
    names: Option<Vec<String>>,
    transform: Transform,
    /// The fibres of each bundle, and last those of none.
    members: Vec<Vec<&'a Fiber>>,
}

impl<'a> Bundles<'a> {
    pub fn new(
        subject: &'a Subject,
        memberships: &'a [Membership],
        names: Option<Vec<String>>,
        transform: Transform,
    ) -> Self {
        let used =
            || memberships.iter().filter_map(|it| it.bundle).max().map_or(0, |last| last + 1);
        let count = names.as_ref().map_or_else(used, Vec::len);
        let mut members = vec![Vec::new(); count + 1];
        for (fiber, membership) in subject.fibers.iter().zip(memberships) {
            members[membership.bundle.unwrap_or(count)].push(fiber);
        }
        Self { subject, memberships, names, transform, members }
    }

    fn count(&self) -> usize {
        self.members.len() - 1
    }

    fn column(&self) -> &'static str {
        if self.names.is_some() { "label" } else { "cluster" }
    }

    fn cell(&self, bundle: usize) -> Cell<'_> {
        self.names
            .as_ref()
            .map_or((bundle + 1).into(), |names| names.get(bundle).map(String::as_str).into())
    }

    fn name(&self, bundle: usize) -> String {
        match &self.names {
            Some(names) => names.get(bundle).map_or("no label", String::as_str).to_owned(),
            None => format!("cluster-{}", bundle + 1),
        }
    }

    /// Of each bundle that has fibres.
    fn summaries(&self) -> impl Iterator<Item = (usize, Summary)> {
        let summary =
            |bundle: usize| Some((bundle, Summary::new(&self.members[bundle], &self.transform)?));
        (0..self.members.len()).filter_map(summary)
    }

    fn write_fibers(&self, table: &mut Table) -> Result<()> {
        for ((file, fiber), membership) in self.subject.origins().zip(self.memberships) {
            let (file, bundle) =
                (&self.subject.files[file].0, membership.bundle.unwrap_or(self.count()));
            let distance = to_decimals(membership.distance, 2);
            table.row(&[
                file.as_str().into(),
                (fiber + 1).into(),
                self.cell(bundle),
                distance.into(),
            ])?;
        }
        Ok(())
    }

    /// A bundle that was not found has a row too.
    fn write_summaries(&self, table: &mut Table) -> Result<()> {
        let listed = self.count() + usize::from(!self.members[self.count()].is_empty());
        self.members[..listed].iter().enumerate().try_for_each(|(bundle, fibers)| {
            let summary = Summary::new(fibers, &self.transform);
            table.row(&[
                self.cell(bundle),
                fibers.len().into(),
                summary.as_ref().map(|it| to_decimals(it.length, 1)).into(),
                summary.as_ref().map(|it| it.string.as_str()).into(),
            ])
        })
    }

    fn note_summaries(&self, context: &Context) {
        for (bundle, Summary { count, length, string, .. }) in self.summaries().take(MOST_NOTES) {
            let shape = if bundle < self.count() {
                format!(", {length:.0} mm, {string}")
            } else {
                String::new()
            };
            let plural = if count == 1 { "" } else { "s" };
            context.note(format!("{}: {count} fibre{plural}{shape}", self.name(bundle)));
        }
        if self.count() > MOST_NOTES {
            context.note("--summary lists every bundle");
        }
    }

    /// An empty bundle gets its file too, so that none is left over from an earlier run.
    fn write_files(&self, folder: &Path, context: &Context) -> Result<()> {
        let files = &self.subject.files;
        let mut chosen = vec![vec![Vec::new(); files.len()]; self.count()];
        for ((file, fiber), membership) in self.subject.origins().zip(self.memberships) {
            if let Some(bundle) = membership.bundle {
                chosen[bundle][file].push(fiber);
            }
        }
        let contents = chosen.iter().enumerate().flat_map(|(bundle, chosen)| {
            let parts: Vec<_> =
                files.iter().zip(chosen).map(|((_, file), fibers)| (file, &fibers[..])).collect();
            Tractogram::join(&parts).into_iter().zip(1..).map(move |part| (bundle, part))
        });
        let mut written = HashSet::new();
        Output::finish_together(contents.map(|(bundle, (bytes, part))| {
            let part = if part == 1 { String::new() } else { format!(".{part}") };
            let extension = FiberFormat::of(&bytes).map_or("", FiberFormat::extension);
            let path = folder.join(format!("{}{part}.{extension}", self.name(bundle)));
            let mut output = context.create(&path)?;
            output.write_all(&bytes)?;
            written.insert(path);
            Ok(output)
        }))?;
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        if let Some(other) = paths
            .filter(|it| {
                FiberFormat::of_name(it).is_some() && it.is_file() && !written.contains(it)
            })
            .min()
        {
            context.note(format!(
                "the folder also holds fibres that are not from this run, such as {}",
                other.display()
            ));
        }
        Ok(())
    }

    fn write_page(&self, output: Output, context: &Context) -> Result<()> {
        let bundles =
            self.members.iter().enumerate().map(|(bundle, fibers)| report::fibers::Bundle {
                name: self.name(bundle),
                is_labelled: bundle < self.count(),
                fibers,
            });
        let inputs = self.subject.files.iter().map(|(name, _)| name.as_str()).collect();
        report::fibers::write(bundles.collect(), &self.transform, inputs, output, context)
    }
}

/// Where the results go. It is settled before the work, so that a bad `-o` fails early.
pub struct Destination<'a> {
    args: &'a CommonArgs,
    format: Format,
    output: Output,
    context: &'a Context,
}

impl<'a> Destination<'a> {
    pub(super) fn open(args: &'a CommonArgs, context: &'a Context) -> Result<Self> {
        let format = context.format(&Format::tables_and(Format::Html))?;
        // The result may be meant for the same folder.
        args.bundles.iter().try_for_each(|folder| context.create_folder(folder))?;
        Ok(Self { args, format, output: context.output()?, context })
    }

    pub fn write(self, bundles: &Bundles) -> Result<()> {
        let Self { args, format, output, context } = self;
        if let Some(folder) = &args.bundles {
            bundles.write_files(folder, context)?;
        }
        if format == Format::Html {
            return bundles.write_page(output, context);
        }
        if !args.summary {
            bundles.note_summaries(context);
        }
        let mut table;
        if args.summary {
            table = Table::new(output, format, &[bundles.column(), "count", "length", "string"]);
            bundles.write_summaries(&mut table)?;
        } else {
            table = Table::new(output, format, &["file", "fiber", bundles.column(), "distance"]);
            bundles.write_fibers(&mut table)?;
        }
        table.finish()
    }
}
