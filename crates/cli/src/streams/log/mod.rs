//! A logger's file or pipe as time steps.

mod columns;
mod entries;
mod labels;
mod layout;
mod sensor;
mod stamp;
mod times;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use termdist_core::numeral::Notation;
use termdist_signals::streams::{Grid, Placed, Recording, Step};

use crate::context::Context;
use crate::flags::named;
use columns::Entry;
use entries::Entries;
use layout::Layout;
pub use sensor::Sensor;
use stamp::DateOrder;
use termdist_io::table::Table;

/// A step's time as the file spells it, if it has times.
pub type Stamp = Option<Box<str>>;

#[derive(Args)]
pub struct LogArgs {
    /// A CSV or TSV file of readings, or - for standard input
    file: PathBuf,
    /// The column of times; give it twice for a date and a time of day [default: found by itself]
    #[arg(long, value_name = "COL")]
    time: Vec<String>,
    /// The column that names the device, where several share the file; give it twice for a device
    /// and a quantity
    #[arg(long, value_name = "COL")]
    device: Vec<String>,
    /// A column that is no sensor; may be repeated
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    /// A column of numbers that are codes, not quantities; may be repeated
    #[arg(long, value_name = "COL")]
    categorical: Vec<String>,
    /// How to read dates such as 01/02/2024, if the file does not show it
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// The decimal mark of numbers such as 1,234, if the file does not show it
    #[arg(long, value_name = "MARK", value_parser = named(Notation::NAMED))]
    decimal: Option<Notation>,
}

impl LogArgs {
    fn notation(&self, table: &Table) -> Option<Notation> {
        let mut evidence = table.evidence();
        evidence.observe("1,234");
        self.decimal.or(evidence.notation(None).ok())
    }
}

pub struct Log<'a> {
    entries: Entries<'a>,
    layout: Layout,
    grid: Grid<Stamp>,
    context: &'a Context,
    ended: bool,
    newest: f64,
    /// The remarks that only the first line of their kind gets, and the stream if it matters.
    noted: HashSet<(&'static str, Option<usize>)>,
    surplus: u64,
}

impl<'a> Log<'a> {
    /// On a pipe, the first `steps` show what the streams are.
    pub fn open(args: &LogArgs, steps: usize, context: &'a Context) -> Result<Self> {
        let entries = Entries::open(args, steps, context)?;
        let layout = Layout::learn(&entries, args, context)?;
        let grid = Grid::new(layout.step, layout.sensors.len());
        let (newest, noted) = (f64::NEG_INFINITY, HashSet::new());
        Ok(Self { entries, layout, grid, context, ended: false, newest, noted, surplus: 0 })
    }

    pub fn name(&self) -> &str {
        self.entries.table.name()
    }

    pub fn sensors(&self) -> &[Sensor] {
        &self.layout.sensors
    }

    /// The next `steps`, or as many as are left. `observe` sees each.
    pub fn record(
        &mut self,
        steps: usize,
        mut observe: impl FnMut(&Step<Stamp>),
    ) -> Result<Recording> {
        let mut recording = Recording::new(self.sensors().iter().map(Sensor::kind).collect());
        while recording.steps() < steps
            && let Some(step) = self.next_step()?
        {
            recording.push(&step.values, step.skipped);
            observe(&step);
        }
        Ok(recording)
    }

    pub fn next_step(&mut self) -> Result<Option<Step<Stamp>>> {
        loop {
            let step = self.grid.pop();
            if step.is_some() || self.ended {
                return Ok(step);
            }
            match self.entries.next()? {
                Some(entry) => self.place(&entry)?,
                None => self.end(),
            }
        }
    }

    fn end(&mut self) {
        self.grid.finish();
        self.ended = true;
        if self.surplus > 1 {
            self.context.note(format!("left out {} such rows in all", self.surplus));
        }
        if let blanks @ 2.. = self.entries.blanks {
            self.context.note(format!("skipped {blanks} rows with no time or no device in all"));
        }
    }

    fn place(&mut self, entry: &Entry) -> Result<()> {
        let Some(streams) = self.layout.streams.get(entry.device) else {
            return self.stranger(entry);
        };
        let (mut readings, mut unread) = (Vec::with_capacity(streams.len()), Vec::new());
        for (stream, cell) in streams.iter().zip(entry.readings()) {
            let Some(stream) = *stream else { continue };
            match self.layout.sensors[stream].read(cell) {
                Some(value) => readings.extend((!value.is_nan()).then_some((stream, value))),
                None => unread.push(stream),
            }
        }
        for stream in unread {
            self.note_once(entry, "text among the numbers counts as missing", Some(stream));
        }
        self.newest = self.newest.max(entry.time);
        let stamp = || Some(entry.stamp()).filter(|stamp| !stamp.is_empty()).map(Box::from);
        match self.grid.push(entry.device, entry.time, &readings, stamp) {
            Placed::Kept => {}
            Placed::Surplus => {
                self.surplus += 1;
                self.note_once(
                    entry,
                    "left out a row that came late, or second in its time step",
                    None,
                );
            }
            Placed::SetBack => {
                self.note_once(entry, "the time goes back, which counts as a gap", None)
            }
        }
        Ok(())
    }

    /// A device that first shows on a pipe after training.
    fn stranger(&mut self, entry: &Entry) -> Result<()> {
        ensure!(
            self.entries.columns.time.is_empty()
                || entry.time > self.newest - 20.0 * self.layout.step,
            "{}: a new device starts from an earlier time; sort the rows by time, or give the file's \
             name instead of a pipe",
            self.entries.place(entry.line)
        );
        self.note_once(entry, "left out a device that was not there in training", None);
        Ok(())
    }

    fn note_once(&mut self, entry: &Entry, remark: &'static str, stream: Option<usize>) {
        if self.noted.insert((remark, stream)) {
            let column = stream.map(|stream| format!(", `{}`", self.sensors()[stream].name));
            self.context.note(format!(
                "{}{}: {remark}",
                self.entries.place(entry.line),
                column.unwrap_or_default()
            ));
        }
    }
}
