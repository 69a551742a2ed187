//! The values of several streams over the same time steps.

use std::ops::Range;

use super::SHORTEST_WINDOW;

/// More empty steps in a row than this are a gap. Fewer are just missing readings.
const BRIDGED: u64 = 3;

pub(super) fn is_gap(skipped: u64) -> bool {
    skipped > BRIDGED
}

pub(super) fn varies(values: &[f64]) -> bool {
    let mut known = values.iter().filter(|value| !value.is_nan());
    known.next().is_some_and(|first| known.any(|value| value != first))
}

/// What a stream's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Quantities.
    Numeric,
    /// Categories, numbered from 0.
    Categorical,
}

/// Streams side by side. NaN stands for a missing value.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(super) kinds: Vec<Kind>,
    /// With NaN for each skipped step too, so that a lag is a fixed offset.
    pub(super) columns: Vec<Vec<f64>>,
    /// Where each stretch after a gap starts.
    restarts: Vec<usize>,
    steps: usize,
}

impl Recording {
    /// One stream for each kind, with no steps yet.
    pub fn new(kinds: Vec<Kind>) -> Self {
        Self { columns: vec![Vec::new(); kinds.len()], kinds, restarts: Vec::new(), steps: 0 }
    }

    /// Adds a step that comes after `skipped` empty ones. Streams without a value are missing.
    pub fn push(&mut self, values: &[f64], skipped: u64) {
        let start = self.rows() + skipped.min(BRIDGED) as usize;
        for (stream, column) in self.columns.iter_mut().enumerate() {
            column.resize(start, f64::NAN);
            // Beyond this, sums and differences could overflow.
            let usable = |value: &f64| value.abs() < 1e150;
            column.push(values.get(stream).copied().filter(usable).unwrap_or(f64::NAN));
        }
        self.restarts.extend(is_gap(skipped).then_some(start));
        self.steps += 1;
    }

    /// The number of steps pushed.
    pub fn steps(&self) -> usize {
        self.steps
    }

    pub(super) fn rows(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// Forgets all but the last `rows`, and all that came before a gap.
    pub(super) fn keep_last(&mut self, rows: usize) {
        let start = self.rows().saturating_sub(rows).max(self.restarts.pop().unwrap_or(0));
        self.columns.iter_mut().for_each(|column| drop(column.drain(..start)));
        self.restarts.clear();
    }

    /// Overlapping windows that cross no gap. A stretch shorter than `length` is one window.
    pub(super) fn windows(&self, length: usize) -> Vec<Range<usize>> {
        let starts = [0].into_iter().chain(self.restarts.iter().copied());
        let ends = self.restarts.iter().copied().chain([self.rows()]);
        let stretches = starts.zip(ends).filter(|(start, end)| end - start >= SHORTEST_WINDOW);
        stretches
            .flat_map(|(start, end)| {
                let length = length.min(end - start);
                (start..=end - length).step_by(length / 4).map(move |start| start..start + length)
            })
            .collect()
    }
}
