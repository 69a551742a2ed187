//! The page of `terms link` and `terms dedupe`: pairs of records side by side, doubtful ones first.

use anyhow::Result;
use serde::Serialize;
use serde_json::value::RawValue;
use termdist_analysis::link::{Duplicates, Links, Match, Reason};
use termdist_core::load::Loaded;
use termdist_io::numeral::to_decimals;

use super::kit::budget;
use super::kit::histogram::Histogram;
use super::kit::page::{Page, Template};
use crate::context::Context;
use crate::output::Output;

const LINKS: Template = Template {
    heading: "Links between",
    style: include_str!("style.css"),
    scripts: &[include_str!("marks.js"), include_str!("cards.js"), include_str!("main.js")],
};
const DUPLICATES: Template = Template { heading: "Duplicates in", ..LINKS };

#[derive(Serialize)]
struct Data {
    /// The number of records in each file.
    records: Vec<usize>,
    /// The number of links, or of records that repeat another.
    found: usize,
    scores: Histogram,
    pairs: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Entry {
    names: [String; 2],
    score: f64,
    bin: usize,
    #[serde(flatten)]
    verdict: Verdict,
    values: Vec<Values>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Verdict {
    is_match: bool,
    /// The number and size of the group of duplicates that both records are in.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<[usize; 2]>,
}

/// The field and text of the left record and of the right, their agreement, and its bits.
type Values = (Option<[String; 2]>, Option<[String; 2]>, String, f64);

/// A result of either command.
struct Judged<'a> {
    files: &'a [&'a Loaded],
    pairs: Vec<(&'a Match, Verdict)>,
    cut: f64,
    found: usize,
    explain: &'a dyn Fn(usize, usize) -> Vec<Reason>,
}

pub fn write_links(
    links: &Links,
    files: [&Loaded; 2],
    output: Output,
    context: &Context,
) -> Result<()> {
    let judged = |is_match| move |pair| (pair, Verdict { is_match, group: None });
    let pairs = links
        .matches
        .iter()
        .map(judged(true))
        .chain(links.doubtful.iter().map(judged(false)))
        .collect();
    let explain = &|left, right| links.explain(left, right);
    let judged =
        Judged { files: &files, pairs, cut: links.cut, found: links.matches.len(), explain };
    LINKS.write(judged.page()?, output, context)
}

pub fn write_duplicates(
    duplicates: &Duplicates,
    file: &Loaded,
    output: Output,
    context: &Context,
) -> Result<()> {
    let (members, mut sizes) = (&duplicates.members, vec![0; duplicates.groups]);
    members.iter().for_each(|member| sizes[member.group] += 1);
    let verdict = |pair: &Match| {
        let group =
            Some(members[pair.left].group).filter(|group| *group == members[pair.right].group);
        Verdict { is_match: group.is_some(), group: group.map(|group| [group + 1, sizes[group]]) }
    };
    let decisive = duplicates.decisive_pairs();
    let pairs = decisive.iter().map(|pair| (pair, verdict(pair))).collect();
    let explain = &|left, right| duplicates.explain(left, right);
    let found = members.len() - duplicates.groups;
    let judged = Judged { files: &[file], pairs, cut: duplicates.cut, found, explain };
    DUPLICATES.write(judged.page()?, output, context)
}

impl<'a> Judged<'a> {
    fn page(self) -> Result<Page<'a, Data>> {
        let Self { files, mut pairs, cut, found, explain } = self;
        let scores = Histogram::of_scores(pairs.iter().map(|(pair, _)| pair.score), Some(cut));
        pairs.sort_by(|(a, _), (b, _)| (a.score - cut).abs().total_cmp(&(b.score - cut).abs()));
        let (left, right) = (&files[0].names, &files[files.len() - 1].names);
        let entries = budget::fitting(pairs.iter().map(|&(pair, verdict)| Entry {
            names: [left.get(pair.left).to_string(), right.get(pair.right).to_string()],
            score: to_decimals(pair.score, 4),
            bin: scores.bin(pair.score),
            verdict,
            values: explain(pair.left, pair.right).into_iter().map(values).collect(),
        }))?;
        let omission =
            budget::omission(entries.len(), pairs.len(), "pairs that score nearest the cut");
        let records = files.iter().map(|file| file.names.len()).collect();
        Ok(Page {
            inputs: files.iter().map(|file| file.source.as_str()).collect(),
            omissions: omission.into_iter().collect(),
            data: Data { records, found, scores, pairs: entries },
        })
    }
}

fn values(Reason { left, right, agreement, bits, .. }: Reason) -> Values {
    let [left, right] = [left, right].map(|entry| entry.map(|entry| [entry.field, entry.text]));
    (left, right, agreement.to_string(), to_decimals(bits, 1))
}
