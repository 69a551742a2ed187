//! The values of several streams over the same time steps.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Error;
use super::options::SHORTEST_WINDOW;

/// More empty steps in a row than this are a gap. Fewer are just missing readings.
const BRIDGED: u64 = 3;

pub(crate) fn is_gap(skipped: u64) -> bool {
    skipped > BRIDGED
}

/// NaN for a value so large that sums of squares could overflow.
pub(crate) fn usable(value: f64) -> f64 {
    if value.abs() < 1e150 { value } else { f64::NAN }
}

/// The values that are not missing.
pub(crate) fn readings(values: &[f64]) -> impl Iterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| !value.is_nan())
}

pub(crate) fn varies(values: &[f64]) -> bool {
    let mut known = readings(values);
    known.next().is_some_and(|first| known.any(|value| value != first))
}

/// What a stream's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Quantities.
    Numeric,
    /// Categories, numbered from 0.
    Categorical,
}

/// The name and kind of one stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stream {
    /// What results call it.
    pub name: String,
    /// What its values are.
    pub kind: Kind,
    /// The name of each category, by its number. Empty for quantities.
    pub categories: Vec<String>,
    /// What followed the readings in a log, such as `°C`. It may be empty.
    #[serde(default)]
    pub unit: String,
}

impl Stream {
    /// A stream of quantities.
    pub fn numeric(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: Kind::Numeric, categories: Vec::new(), unit: String::new() }
    }

    /// A stream whose values are places in `categories`.
    pub fn categorical(name: impl Into<String>, categories: Vec<String>) -> Self {
        Self { kind: Kind::Categorical, categories, ..Self::numeric(name) }
    }

    /// The number of the category `name`, which is added if it is new.
    fn category(&mut self, name: &str) -> usize {
        self.categories.iter().position(|known| known == name).unwrap_or_else(|| {
            self.categories.push(name.to_owned());
            self.categories.len() - 1
        })
    }

    /// A value as people would write it: the number, or its category's name.
    pub fn spell(&self, value: f64) -> String {
        match self.categories.get(value as usize) {
            Some(category) => category.clone(),
            None if self.categories.is_empty() => value.to_string(),
            None => "(other)".to_owned(),
        }
    }
}

/// Streams side by side. NaN stands for a missing value.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) streams: Vec<Stream>,
    /// A row for each step, and one of NaN for each skipped step, so that a lag is a fixed offset.
    pub(crate) columns: Vec<Vec<f64>>,
    /// The row of each step.
    pub(crate) rows: Vec<usize>,
    /// The steps that follow a gap.
    restarts: Vec<usize>,
    /// The time from one step to the next, if the log that it came from had times.
    pub(crate) interval: Option<f64>,
}

impl Recording {
    /// One stream for each kind, with no steps yet. They are called `stream 1` and so on.
    pub fn new(kinds: Vec<Kind>) -> Self {
        let stream =
            |(kind, number)| Stream { kind, ..Stream::numeric(format!("stream {number}")) };
        Self::of(kinds.into_iter().zip(1..).map(stream).collect())
    }

    /// These streams, with no steps yet.
    pub fn of(streams: Vec<Stream>) -> Self {
        let columns = vec![Vec::new(); streams.len()];
        Self { streams, columns, rows: Vec::new(), restarts: Vec::new(), interval: None }
    }

    /// From each stream's values at consecutive steps.
    pub fn from_columns(
        columns: impl IntoIterator<Item = (Stream, Vec<f64>)>,
    ) -> Result<Self, Error> {
        let (streams, mut columns): (Vec<Stream>, Vec<Vec<f64>>) = columns.into_iter().unzip();
        let steps = columns.first().map_or(0, Vec::len);
        if let Some(ragged) = columns.iter().position(|column| column.len() != steps) {
            return Err(Error::Ragged(streams[ragged].name.clone()));
        }
        columns.iter_mut().flatten().for_each(|value| *value = usable(*value));
        Ok(Self { columns, rows: (0..steps).collect(), ..Self::of(streams) })
    }

    /// Adds a step that comes after `skipped` empty ones. Streams without a value are missing.
    pub fn push(&mut self, values: &[f64], skipped: u64) {
        let row = self.height() + skipped.min(BRIDGED) as usize;
        for (stream, column) in self.columns.iter_mut().enumerate() {
            column.resize(row, f64::NAN);
            column.push(values.get(stream).copied().map_or(f64::NAN, usable));
        }
        self.restarts.extend(is_gap(skipped).then_some(self.steps()));
        self.rows.push(row);
    }

    /// The streams, in the order of a step's values.
    pub fn streams(&self) -> &[Stream] {
        &self.streams
    }

    /// The number of steps.
    pub fn steps(&self) -> usize {
        self.rows.len()
    }

    /// One stream's value at each step. Empty if there is no such stream.
    pub fn values(&self, stream: usize) -> Vec<f64> {
        let at_steps = |column: &Vec<f64>| self.rows.iter().map(|&row| column[row]).collect();
        self.columns.get(stream).map_or_else(Vec::new, at_steps)
    }

    /// The column of each of the `wanted` streams, by name. Categories take the numbers that
    /// `wanted` gives them, and new ones are added to it.
    pub(crate) fn columns_of(&self, wanted: &mut [Stream]) -> Result<Vec<Cow<'_, [f64]>>, Error> {
        let column = |(place, wanted): (usize, &mut Stream)| {
            let is_it = |at: &usize| self.streams.get(*at).is_some_and(|it| it.name == wanted.name);
            // Its own place comes first, in case two streams share a name.
            let found = [place].into_iter().chain(0..self.streams.len()).find(is_it);
            let found = found.ok_or_else(|| Error::MissingStream(wanted.name.clone()))?;
            let (names, column) = (&self.streams[found].categories, &self.columns[found]);
            if names.is_empty() || wanted.categories.is_empty() {
                return Ok(Cow::from(column));
            }
            let numbers: Vec<f64> = names.iter().map(|name| wanted.category(name) as f64).collect();
            let other = wanted.categories.len() as f64;
            let renumber = |&value: &f64| match value.is_nan() {
                true => value,
                false => numbers.get(value as usize).copied().unwrap_or(other),
            };
            Ok(column.iter().map(renumber).collect())
        };
        wanted.iter_mut().enumerate().map(column).collect()
    }

    /// The number of rows.
    pub(crate) fn height(&self) -> usize {
        self.rows.last().map_or(0, |last| last + 1)
    }

    /// The empty steps before `step`, as [`push`](Self::push) would need them.
    pub(crate) fn skipped(&self, step: usize) -> u64 {
        if self.restarts.binary_search(&step).is_ok() {
            return u64::MAX;
        }
        step.checked_sub(1).map_or(0, |before| (self.rows[step] - self.rows[before] - 1) as u64)
    }

    /// Forgets all but the last `steps`, and all that came before a gap.
    pub(crate) fn keep_last(&mut self, steps: usize) {
        let first = self.steps().saturating_sub(steps).max(self.restarts.pop().unwrap_or(0));
        let dropped = self.rows.get(first).copied().unwrap_or(self.height());
        self.columns.iter_mut().for_each(|column| drop(column.drain(..dropped)));
        self.rows.drain(..first);
        self.rows.iter_mut().for_each(|row| *row -= dropped);
        self.restarts.clear();
    }

    /// Overlapping ranges of rows that cross no gap. A stretch shorter than `length` is one window.
    pub(crate) fn windows(&self, length: usize) -> Vec<Range<usize>> {
        let restarts = || self.restarts.iter().map(|&step| self.rows[step]);
        let (starts, ends) = ([0].into_iter().chain(restarts()), restarts().chain([self.height()]));
        let stretches = starts.zip(ends).filter(|(start, end)| end - start >= SHORTEST_WINDOW);
        stretches
            .flat_map(|(start, end)| {
                let length = length.min(end - start);
                (start..=end - length).step_by(length / 4).map(move |start| start..start + length)
            })
            .collect()
    }
}
