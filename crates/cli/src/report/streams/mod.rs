//! The page of `streams watch`: the incidents, and the readings around each.

mod slices;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use termdist_io::numeral::to_decimals;
use termdist_signals::streams::{Event, Log, Model, Results, Stamp, Step, THRESHOLD};

use super::kit::budget;
use super::kit::page::{Page, Template};
use crate::context::Context;
use crate::output::Output;
use slices::{Extent, MARGIN, Slices};

const TEMPLATE: Template = Template {
    heading: "Sensors in",
    style: include_str!("style.css"),
    scripts: &[
        include_str!("timeline.js"),
        include_str!("trace.js"),
        include_str!("paint.js"),
        include_str!("readout.js"),
        include_str!("plots.js"),
        include_str!("main.js"),
    ],
};

const MOST_INCIDENTS: usize = 5_000;

/// Gathers a log and its results as they come.
#[derive(Default)]
pub struct Report {
    slices: Slices,
    training: usize,
    events: Vec<Event>,
}

/// `steps`, `skipped`, `times`, `scores` and each stream's `readings` have an entry for each slice.
#[derive(Serialize)]
struct Data<'a> {
    total: usize,
    training: usize,
    threshold: f64,
    steps: Vec<usize>,
    skipped: Vec<u32>,
    times: Vec<Option<&'a str>>,
    scores: Vec<f64>,
    streams: Vec<Stream<'a>>,
    incidents: Vec<Value>,
    found: usize,
}

#[derive(Serialize)]
struct Stream<'a> {
    name: &'a str,
    categories: &'a [String],
    mate: Option<Value>,
    readings: Vec<Extent>,
}

impl Report {
    /// Takes a step that is learned from.
    pub fn train(&mut self, step: &Step<Stamp>) {
        self.slices.push(step);
        self.slices.score(f64::NAN);
        self.training += 1;
    }

    /// Takes a watched step, or none at the end, and the results that it settled.
    pub fn watch(&mut self, step: Option<&Step<Stamp>>, results: &Results) {
        step.into_iter().for_each(|step| self.slices.push(step));
        results.scores.iter().for_each(|score| self.slices.score(*score));
        self.events.extend_from_slice(&results.events);
    }

    pub fn write(
        mut self,
        log: &Log,
        model: &Model,
        output: Output,
        context: &Context,
    ) -> Result<()> {
        let found = self.events.len();
        self.events.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.events.truncate(MOST_INCIDENTS);
        self.events.sort_by_key(|event| event.steps.start);
        let slices = &self.slices.all;
        let streams = model.streams().iter().zip(model.mates()).enumerate().map(|(index, (stream, mate))| Stream {
            name: &stream.name,
            categories: &stream.categories,
            mate: mate.as_ref().filter(|mate| mate.related).map(|mate| {
                json!({ "stream": mate.stream, "lag": mate.lag, "schema": mate.describe(index, model.streams()) })
            }),
            readings: slices.iter().map(|slice| slice.readings[index]).collect(),
        });
        let data = Data {
            total: self.slices.steps,
            training: self.training,
            threshold: THRESHOLD,
            steps: slices.iter().map(|slice| slice.step).collect(),
            skipped: slices.iter().map(|slice| slice.skipped).collect(),
            times: slices.iter().map(|slice| slice.time.as_deref()).collect(),
            scores: slices.iter().map(|slice| to_decimals(slice.score, 3)).collect(),
            streams: streams.collect(),
            incidents: self.events.iter().map(incident).collect(),
            found,
        };
        let unlisted = budget::omission(self.events.len(), found, "incidents that score highest");
        let omissions = unlisted.into_iter().chain(self.thinning()).collect();
        TEMPLATE.write(Page { inputs: vec![log.name()], omissions, data }, output, context)
    }

    fn thinning(&self) -> Option<String> {
        let (width, spared) = (self.slices.width(), self.slices.spared_alarms());
        let mut sentence =
            format!("This page holds the lowest and highest reading of every {width} steps");
        if spared > 0 {
            sentence += &format!(
                ", and all readings within {MARGIN} steps of the start of the first {spared} alarms"
            );
        }
        (width > 1).then(|| sentence + ".")
    }
}

fn incident(event: &Event) -> Value {
    json!({
        "steps": event.steps,
        "times": event.times.each_ref().map(Option::as_deref),
        "score": to_decimals(event.score, 3),
        "culprit": event.culprit,
        "blamed": event.streams,
        "description": event.description,
    })
}
