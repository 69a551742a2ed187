//! The page of `strings clones`: passages side by side, or pairs of files with theirs.

mod listing;

use std::path::PathBuf;

use anyhow::Result;
use pstring_core::clones::{CloneOptions, ClonePair, FilePair, PIECE_LENGTH, Source, find_clones};
use serde::Serialize;
use serde_json::value::RawValue;

use super::kit::budget;
use super::kit::histogram::Histogram;
use super::kit::page::{Page, Template};
use crate::context::Context;
use crate::output::Output;
use listing::Listing;

const TEMPLATE: Template = Template {
    heading: "Clones in",
    style: include_str!("style.css"),
    scripts: &[include_str!("cards.js"), include_str!("main.js")],
};

/// Each pair of files takes a search of its own for the passages to show.
const MOST_FILE_PAIRS: usize = 500;

/// What was searched, and how.
pub struct Search<'a> {
    pub inputs: &'a [PathBuf],
    pub sources: &'a [Source],
    pub options: &'a CloneOptions,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    is_summary: bool,
    files: usize,
    total: usize,
    scores: Histogram,
    entries: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    files: [&'a str; 2],
    bin: usize,
    /// Of a pair of files: the share of both, of the left and of the right.
    #[serde(skip_serializing_if = "Option::is_none")]
    shares: Option<[f64; 3]>,
    passages: Vec<Listing>,
}

impl Search<'_> {
    pub fn write_passages(
        &self,
        pairs: &[ClonePair],
        output: Output,
        context: &Context,
    ) -> Result<()> {
        let scores =
            Histogram::of_lengths(pairs.iter().map(ClonePair::length), self.options.min_length);
        let names = self.names();
        let entries = budget::fitting(pairs.iter().map(|pair| Entry {
            files: [names[pair.left.file], names[pair.right.file]],
            bin: scores.bin(pair.length() as f64),
            shares: None,
            passages: vec![Listing::new(pair, self.sources)],
        }))?;
        let data =
            Data { is_summary: false, files: names.len(), total: pairs.len(), scores, entries };
        self.write(data, "longest clones", output, context)
    }

    pub fn write_summary(
        &self,
        pairs: &[FilePair],
        output: Output,
        context: &Context,
    ) -> Result<()> {
        let scores = Histogram::of_scores(pairs.iter().map(|pair| pair.share), None);
        let options =
            self.options.clone().with_min_length(self.options.min_length.min(PIECE_LENGTH));
        let (names, mut failure) = (self.names(), None);
        let entries = budget::fitting(pairs.iter().take(MOST_FILE_PAIRS).map_while(|pair| {
            let sources = [pair.left, pair.right].map(|file| self.sources[file].clone());
            let found =
                find_clones(&sources, &options).map_err(|error| failure = Some(error)).ok()?;
            Some(Entry {
                files: [names[pair.left], names[pair.right]],
                bin: scores.bin(pair.share),
                shares: Some([pair.share, pair.left_share, pair.right_share]),
                passages: Listing::between(&found.pairs, &sources),
            })
        }))?;
        failure.map_or(Ok(()), Err)?;
        let data =
            Data { is_summary: true, files: names.len(), total: pairs.len(), scores, entries };
        self.write(data, "pairs of files with the highest shares", output, context)
    }

    fn write(&self, data: Data, which: &str, output: Output, context: &Context) -> Result<()> {
        let omissions = Vec::from_iter(budget::omission(data.entries.len(), data.total, which));
        // `.` has no name until it is made absolute.
        let absolute =
            |path: &PathBuf| std::path::absolute(path).unwrap_or_default().display().to_string();
        let paths = Vec::from_iter(self.inputs.iter().map(absolute));
        let inputs = paths.iter().map(String::as_str).collect();
        TEMPLATE.write(Page { inputs, omissions, data }, output, context)
    }

    /// The names of the sources, less the folder that holds them all.
    fn names(&self) -> Vec<&str> {
        let first = self.sources.first().map_or("", Source::name);
        let mut folders =
            first.rmatch_indices(std::path::is_separator).map(|(at, _)| &first[..=at]);
        let common = folders
            .find(|folder| self.sources.iter().all(|source| source.name().starts_with(folder)));
        self.sources.iter().map(|source| &source.name()[common.map_or(0, str::len)..]).collect()
    }
}
