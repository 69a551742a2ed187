//! The page of `streams watch`: streams, scores and alarms, gathered in bounded memory.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use termdist_signals::streams::{Evidence, Log, Model, Results, Stamp, Step};

use super::rounded;
use crate::output::Output;
use crate::report::Page;

/// When there are this many slices, neighbours merge.
const MOST_SLICES: usize = 2048;
const MOST_ALARMS: usize = 500;

#[derive(Default)]
pub struct Report {
    steps: usize,
    /// A slice covers 2 to this power steps.
    halvings: u32,
    slices: Vec<Slice>,
    alarms: Vec<Alarm>,
    alarmed_windows: usize,
    windows: usize,
}

/// What the streams did in one narrow column of the plot.
#[derive(Serialize)]
struct Slice {
    time: Option<String>,
    gap: bool,
    marks: Vec<Mark>,
}

/// Lowest value, highest value, highest score, and 1 if the stream was blamed. NaN if unknown.
type Mark = [f64; 4];

/// One incident.
#[derive(Serialize)]
struct Alarm {
    culprit: usize,
    steps: [usize; 2],
    times: [Option<String>; 2],
    score: f64,
}

fn widen(mark: &mut Mark, other: Mark) {
    *mark = [
        mark[0].min(other[0]),
        mark[1].max(other[1]),
        mark[2].max(other[2]),
        mark[3].max(other[3]),
    ];
}

impl Report {
    pub fn step(&mut self, step: &Step<Stamp>) {
        if self.steps >> self.halvings == MOST_SLICES {
            self.halve();
        }
        let at = self.steps >> self.halvings;
        if at == self.slices.len() {
            let marks = vec![[f64::NAN; 4]; step.values.len()];
            self.slices.push(Slice {
                time: step.stamp.as_deref().map(String::from),
                gap: false,
                marks,
            });
        }
        self.slices[at].gap |= step.follows_gap();
        for (mark, &value) in self.slices[at].marks.iter_mut().zip(&step.values) {
            widen(mark, [value, value, f64::NAN, 0.0]);
        }
        self.steps += 1;
    }

    fn halve(&mut self) {
        let mut slices = std::mem::take(&mut self.slices).into_iter();
        while let (Some(mut first), Some(second)) = (slices.next(), slices.next()) {
            first.gap |= second.gap;
            first.marks.iter_mut().zip(second.marks).for_each(|(mark, other)| widen(mark, other));
            self.slices.push(first);
        }
        self.halvings += 1;
    }

    pub fn add(&mut self, results: &Results) {
        for window in &results.windows {
            let steps = &window.steps;
            let slices = steps.start >> self.halvings..=(steps.end - 1) >> self.halvings;
            self.windows += 1;
            self.alarmed_windows += usize::from(window.verdicts.iter().any(|it| it.alarm()));
            for verdict in window.verdicts.iter().filter(|it| it.evidence == Evidence::Enough) {
                let score = rounded(verdict.score);
                for slice in &mut self.slices[slices.clone()] {
                    widen(&mut slice.marks[verdict.stream], [f64::NAN, f64::NAN, score, 0.0]);
                    verdict.culprit.inspect(|&culprit| slice.marks[culprit][3] = 1.0);
                }
            }
        }
        let events = results.events.iter().take(MOST_ALARMS - self.alarms.len());
        self.alarms.extend(events.map(|event| Alarm {
            culprit: event.culprit,
            steps: [event.steps.start + 1, event.steps.end],
            times: event.times.each_ref().map(|time| time.as_deref().map(String::from)),
            score: rounded(event.score),
        }));
    }

    pub fn write(&self, log: &Log, model: &Model, training: usize, output: Output) -> Result<()> {
        let streams = model.streams().iter().zip(model.mates()).enumerate().map(|(at, (stream, mate))| {
            let mate = mate.as_ref().filter(|mate| mate.related).map(|mate| {
                let schema = mate.describe(at, model.streams());
                json!({ "stream": mate.stream, "lag": mate.lag, "strength": mate.strength, "schema": schema })
            });
            json!({ "name": stream.name, "mate": mate, "categories": stream.categories })
        });
        let Self { steps, windows, alarmed_windows, .. } = self;
        let page = Page {
            title: log.name(),
            summary: &format!(
                "{steps} time steps, the first {training} for training. Alarms in {alarmed_windows} of {windows} windows."
            ),
            body: include_str!("report.html"),
            data: json!({
                "streams": Vec::from_iter(streams),
                "slices": self.slices,
                "stepsInSlice": 1_u64 << self.halvings,
                "training": training,
                "alarms": self.alarms,
                "alarmsCut": self.alarms.len() == MOST_ALARMS,
            }),
            script: include_str!("report.js"),
        };
        page.write(output)
    }
}
