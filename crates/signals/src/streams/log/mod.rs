//! A logger's file or pipe as time steps.

mod columns;
mod entries;
mod labels;
mod layout;
mod options;
mod sensor;
mod times;

use std::collections::HashSet;
use std::path::Path;

use termdist_io::table::Table;
use termdist_io::{Input, Result, require};

use super::{Grid, Placed, Recording, Step};
use columns::Entry;
use entries::Entries;
use layout::Layout;
pub use options::LogOptions;
pub use sensor::Sensor;

/// A step's time as the file spells it, if it has times.
pub type Stamp = Option<Box<str>>;

/// A table of readings, wide or long, read as time steps. What it leaves out, it says in a note to
/// its [`Input`].
///
/// A file is read whole, and its rows may be in any order. A pipe is read as it comes, in constant
/// memory, and has to be in order of time.
pub struct Log {
    entries: Entries,
    layout: Layout,
    grid: Grid<Stamp>,
    input: Input,
    ended: bool,
    newest: f64,
    /// The remarks that only the first line of their kind gets, and the stream if it matters.
    noted: HashSet<(&'static str, Option<usize>)>,
    surplus: u64,
}

impl Log {
    /// Opens a file, or standard input for `-`. On a pipe, the first `steps` show what the streams
    /// are.
    pub fn open(
        path: impl AsRef<Path>,
        options: &LogOptions,
        steps: usize,
        input: &Input,
    ) -> Result<Self> {
        let source = input.open(path)?;
        let steps = if source.is_file { usize::MAX } else { steps };
        Self::of_table(input.table(source)?, options, steps, input)
    }

    /// Reads the first `steps` of a table at once, to see what the streams are and to sort them.
    pub fn of_table(
        table: Table,
        options: &LogOptions,
        steps: usize,
        input: &Input,
    ) -> Result<Self> {
        let entries = Entries::open(table, options, steps, input)?;
        let layout = Layout::learn(&entries, options, input)?;
        let grid = Grid::new(layout.step, layout.sensors.len());
        let (newest, noted) = (f64::NEG_INFINITY, HashSet::new());
        Ok(Self {
            entries,
            layout,
            grid,
            input: input.clone(),
            ended: false,
            newest,
            noted,
            surplus: 0,
        })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        self.entries.table.name()
    }

    /// One for each value of a step.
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

    /// The next step, or `None` at the end. On a pipe, it waits for one.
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
            self.input.note(format!("left out {} such rows in all", self.surplus));
        }
        if let blanks @ 2.. = self.entries.blanks {
            self.input.note(format!("skipped {blanks} rows with no time or no device in all"));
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
        require!(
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
            self.input.note(format!(
                "{}{}: {remark}",
                self.entries.place(entry.line),
                column.unwrap_or_default()
            ));
        }
    }
}
