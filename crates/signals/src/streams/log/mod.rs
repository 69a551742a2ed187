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
use std::sync::Arc;

use termdist_io::table::Table;
use termdist_io::{Input, Result, require};

use super::{Grid, Model, Placed, Recording, Results, Stamp, Step, Stream, Watcher};
use columns::Entry;
use entries::Entries;
use layout::Layout;
pub use options::LogOptions;
use sensor::Sensor;

/// A table of readings, wide or long, read as time steps. What it leaves out, it says in a note to
/// its [`Input`].
///
/// A file is read whole, and its rows may be in any order. A pipe is read as it comes, in constant
/// memory, and has to be in order of time.
///
/// ```
/// use termdist_signals::Input;
/// use termdist_signals::streams::{Log, LogOptions, Model, Options, Results, Watcher};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/greenhouse.csv");
/// let mut log = Log::open(path, &LogOptions::default(), 200, &Input::new())?;
/// let training = log.record(200)?;
/// let mut watcher = Watcher::after(Model::train(&training, &Options::default())?, &training);
/// let mut results = Results::default();
/// while log.feed(&mut watcher, &mut results)?.is_some() {}
/// assert_eq!(results.events[0].reason.kind(), "stuck");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Log {
    entries: Entries,
    layout: Layout,
    grid: Grid<Stamp>,
    input: Input,
    is_pipe: bool,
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
        Self::of_file(path.as_ref(), options, steps, None, input)
    }

    /// Opens a log to be watched with `model`. Its streams are the model's, found by name.
    pub fn open_for(
        path: impl AsRef<Path>,
        options: &LogOptions,
        model: &Model,
        input: &Input,
    ) -> Result<Self> {
        Self::of_file(path.as_ref(), options, model.window(), Some(model), input)
    }

    /// Reads all of a table that is already open, with the streams of `model` if there is one.
    pub fn of_table(
        table: Table,
        options: &LogOptions,
        model: Option<&Model>,
        input: &Input,
    ) -> Result<Self> {
        Self::new(table, options, usize::MAX, model, input)
    }

    fn of_file(
        path: &Path,
        options: &LogOptions,
        steps: usize,
        model: Option<&Model>,
        input: &Input,
    ) -> Result<Self> {
        let source = input.open(path)?;
        let steps = if source.is_file { usize::MAX } else { steps };
        Self::new(input.table(source)?, options, steps, model, input)
    }

    fn new(
        table: Table,
        options: &LogOptions,
        steps: usize,
        model: Option<&Model>,
        input: &Input,
    ) -> Result<Self> {
        let mut entries = Entries::open(table, options, steps, input)?;
        let layout = match model {
            Some(model) => Layout::of_model(&mut entries, model, options, input)?,
            None => Layout::learn(&entries, options, input)?,
        };
        Ok(Self {
            grid: Grid::new(layout.step, layout.sensors.len()),
            entries,
            layout,
            input: input.clone(),
            is_pipe: steps < usize::MAX,
            ended: false,
            newest: f64::NEG_INFINITY,
            noted: HashSet::new(),
            surplus: 0,
        })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        self.entries.table.name()
    }

    /// Whether its steps are read as they come.
    pub fn is_pipe(&self) -> bool {
        self.is_pipe
    }

    /// One for each value of a step, with the categories that have come so far.
    pub fn streams(&self) -> Vec<Stream> {
        self.layout.sensors.iter().map(Sensor::stream).collect()
    }

    /// The next `steps`, or as many as are left.
    pub fn record(&mut self, steps: usize) -> Result<Recording> {
        self.record_with(steps, |_| ())
    }

    /// [`record`](Self::record), which also shows each step with its time to `observe`.
    pub fn record_with(
        &mut self,
        steps: usize,
        mut observe: impl FnMut(&Step<Stamp>),
    ) -> Result<Recording> {
        let mut recording = Recording::of(self.streams());
        while recording.steps() < steps
            && let Some(step) = self.next_step()?
        {
            recording.push(&step.values, step.skipped);
            observe(&step);
        }
        recording.streams = self.streams();
        recording.interval = self.entries.has_times().then_some(self.layout.step);
        Ok(recording)
    }

    /// [`record_with`](Self::record_with) for training: exactly so many `steps`, or else all.
    pub fn record_training(
        &mut self,
        steps: Option<usize>,
        observe: impl FnMut(&Step<Stamp>),
    ) -> Result<Recording> {
        let training = self.record_with(steps.unwrap_or(usize::MAX), observe)?;
        require!(
            steps.is_none_or(|wanted| wanted == training.steps()),
            "{} ends after {} time steps; lower --train-steps",
            self.name(),
            training.steps()
        );
        Ok(training)
    }

    /// Gives `watcher` the next step, and returns it. At the end, finishes the watcher instead.
    pub fn feed(
        &mut self,
        watcher: &mut Watcher,
        results: &mut Results,
    ) -> Result<Option<Step<Stamp>>> {
        let step = self.next_step()?;
        for (stream, sensor) in watcher.model.streams.iter_mut().zip(&self.layout.sensors) {
            let new = sensor.categories().get(stream.categories.len()..).unwrap_or_default();
            stream.categories.extend_from_slice(new);
        }
        match &step {
            Some(step) => watcher.push_step(step, results),
            None => watcher.finish(results),
        }
        Ok(step)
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
        let stamp = || Some(entry.stamp()).filter(|stamp| !stamp.is_empty()).map(Arc::from);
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
            !self.entries.has_times() || entry.time > self.newest - 20.0 * self.layout.step,
            "{}: a new device starts from an earlier time; sort the rows by time, or give the file's \
             name instead of a pipe",
            self.entries.place(entry.line)
        );
        self.note_once(entry, "left out a device that was not there in training", None);
        Ok(())
    }

    fn note_once(&mut self, entry: &Entry, remark: &'static str, stream: Option<usize>) {
        if self.noted.insert((remark, stream)) {
            let column = stream.map(|stream| format!(", `{}`", self.layout.sensors[stream].name));
            self.input.note(format!(
                "{}{}: {remark}",
                self.entries.place(entry.line),
                column.unwrap_or_default()
            ));
        }
    }
}
