//! The page of `align`: the two texts side by side.

use std::ops::Range;

use anyhow::Result;
use serde::Serialize;
use serde_json::value::RawValue;
use termdist_bitext::{Alignment, Pair, Text};

use super::kit::budget;
use super::kit::histogram::Histogram;
use super::kit::page::{Page, Template};
use crate::context::Context;
use crate::output::{Output, file_name};

const TEMPLATE: Template = Template {
    heading: "Alignment of",
    style: include_str!("style.css"),
    scripts: &[include_str!("rows.js"), include_str!("overview.js"), include_str!("main.js")],
};

/// A pair, or a sentence that is in none.
struct Place<'a> {
    sides: [Range<usize>; 2],
    pair: Option<&'a Pair>,
}

#[derive(Serialize)]
struct Data {
    pairs: usize,
    unpaired: [usize; 2],
    scores: Histogram,
    rows: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Row<'a> {
    /// The sentences of each side: what the table calls each, and its text.
    sides: [Vec<(String, &'a str)>; 2],
    score: Option<f64>,
    bin: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    copy: bool,
}

/// `names` are those of the two `texts`.
pub fn write(
    alignment: &Alignment,
    texts: &[Text; 2],
    names: [&str; 2],
    output: Output,
    context: &Context,
) -> Result<()> {
    let scores = Histogram::of_scores(
        alignment.pairs.iter().map(|pair| pair.score),
        Some(alignment.threshold),
    );
    let row = |Place { sides, pair }: &Place| Row {
        sides: [0, 1]
            .map(|side| sides[side].clone().map(|at| sentence(&texts[side], at)).collect()),
        score: pair.map(|pair| pair.score),
        bin: pair.map(|pair| scores.bin(pair.score)),
        copy: pair.is_some_and(|pair| pair.copy),
    };
    let places = reading_order(alignment);
    let rows = budget::fitting(places.iter().map(row))?;
    let omissions =
        Vec::from_iter(budget::omission(rows.len(), places.len(), "rows that come first"));
    let (pairs, unpaired) = (alignment.pairs.len(), alignment.unpaired.each_ref().map(Vec::len));
    let data = Data { pairs, unpaired, scores, rows };
    TEMPLATE.write(Page { inputs: names.into(), omissions, data }, output, context)
}

fn sentence(text: &Text, index: usize) -> (String, &str) {
    let mut name = text.id(index).map_or_else(|| text.line(index).to_string(), str::to_owned);
    if text.documents().len() > 1 {
        name = format!("{}:{name}", file_name(&text.documents()[text.document_of(index)].name));
    }
    (name, &text.sentences()[index])
}

/// Where the texts are in order, an unpaired sentence follows the one before it in its own text.
/// Otherwise all pairs come first.
fn reading_order(Alignment { pairs, unpaired, in_order, .. }: &Alignment) -> Vec<Place<'_>> {
    let paired =
        pairs.iter().map(|pair| (pair.source, Place { sides: pair.sides(), pair: Some(pair) }));
    let sources =
        unpaired[0].iter().map(|&at| (at, Place { sides: [at..at + 1, 0..0], pair: None }));
    let mut by_target = Vec::from_iter(pairs);
    by_target.sort_by_key(|pair| pair.target);
    let targets = unpaired[1].iter().map(|&at| {
        let earlier = by_target[..by_target.partition_point(|pair| pair.target < at)].last();
        (earlier.map_or(0, |pair| pair.source + 1), Place { sides: [0..0, at..at + 1], pair: None })
    });
    let mut places = Vec::from_iter(paired.chain(sources).chain(targets));
    if *in_order {
        places.sort_by_key(|(source, place)| (*source, !place.sides[0].is_empty()));
    }
    places.into_iter().map(|(_, place)| place).collect()
}
