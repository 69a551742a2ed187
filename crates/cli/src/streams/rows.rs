//! The tables of `streams watch`: a row for each incident, or for each stream in each window.

use anyhow::Result;
use termdist_signals::streams::{Event, Results, Stream, Window};

use super::rounded;
use crate::output::{Format, Output, Table};

#[rustfmt::skip]
const WINDOW_COLUMNS: [&str; 10] = [
    "stream", "mate", "start_step", "end_step", "start_time", "end_time", "score", "alarm", "culprit",
    "evidence",
];
#[rustfmt::skip]
const EVENT_COLUMNS: [&str; 9] = [
    "start_step", "end_step", "start_time", "end_time", "score", "culprit", "reason", "kind", "streams",
];

/// Which rows to print.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Events,
    Windows,
    Alarms,
}

pub struct Rows {
    table: Table,
    shown: Shown,
}

impl Rows {
    pub fn new(output: Output, format: Format, shown: Shown) -> Self {
        let columns = if shown == Shown::Events { &EVENT_COLUMNS[..] } else { &WINDOW_COLUMNS };
        Self { table: Table::new(output, format, columns), shown }
    }

    /// Writes them at once, since the next may be long in coming.
    pub fn add(&mut self, results: &Results, streams: &[Stream]) -> Result<()> {
        if self.shown == Shown::Events {
            results.events.iter().try_for_each(|event| self.event(event, streams))
        } else {
            results.windows.iter().try_for_each(|window| self.window(window, streams))
        }
    }

    pub fn finish(self) -> Result<()> {
        self.table.finish()
    }

    fn event(&mut self, event: &Event, streams: &[Stream]) -> Result<()> {
        let names = event.streams.iter().map(|&stream| streams[stream].name.as_str());
        self.table.row(&[
            (event.steps.start + 1).into(),
            event.steps.end.into(),
            event.times[0].as_deref().into(),
            event.times[1].as_deref().into(),
            rounded(event.score).into(),
            streams[event.culprit].name.as_str().into(),
            event.description.as_str().into(),
            event.reason.kind().into(),
            Vec::from_iter(names).join(", ").into(),
        ])?;
        self.table.flush()
    }

    fn window(&mut self, window: &Window, streams: &[Stream]) -> Result<()> {
        let name = |stream: usize| streams[stream].name.as_str();
        for verdict in window.verdicts.iter().filter(|it| it.alarm() || self.shown != Shown::Alarms)
        {
            self.table.row(&[
                name(verdict.stream).into(),
                verdict.mate.map(name).into(),
                (window.steps.start + 1).into(),
                window.steps.end.into(),
                window.times[0].as_deref().into(),
                window.times[1].as_deref().into(),
                rounded(verdict.score).into(),
                verdict.alarm().into(),
                verdict.culprit.map(name).into(),
                verdict.evidence.name().into(),
            ])?;
        }
        self.table.flush()
    }
}
