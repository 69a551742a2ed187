//! Snaps timed readings to evenly spaced steps.

use std::collections::VecDeque;
use std::sync::Arc;

use super::recording::is_gap;
use crate::statistics::{mean, median};

/// A step waits for late readings until one comes that is this many steps newer.
const PATIENCE: i64 = 3;

/// A reading that is older still means that the clock was set back.
const SET_BACK: i64 = 10;

/// How much of a reading's offset from its step moves the grid: enough to follow a clock that runs
/// fast or slow, too little to follow jitter.
const FOLLOW: f64 = 0.1;

/// The usual time between two readings of a stream, from a list of such intervals: their median,
/// made exact by averaging those near it. `None` if none is positive.
pub fn usual_step(intervals: &[f64]) -> Option<f64> {
    let median = median(intervals.iter().copied().filter(|&interval| interval > 0.0))?;
    let near = |interval: &f64| (interval - median).abs() <= 0.6 * median;
    Some(mean(intervals.iter().copied().filter(near)))
}

/// A step's time as its log spells it, if the log has times.
pub type Stamp = Option<Arc<str>>;

/// The readings of one time step.
#[derive(Clone, Debug, PartialEq)]
pub struct Step<T> {
    /// One for each stream, NaN where there was no reading.
    pub values: Vec<f64>,
    /// The empty steps before this one. `u64::MAX` if the clock was set back.
    pub skipped: u64,
    /// What came with the step's first reading, such as its time as written.
    pub stamp: T,
}

impl<T> Step<T> {
    /// Whether more than three steps were skipped, so that no window reaches across.
    pub fn follows_gap(&self) -> bool {
        is_gap(self.skipped)
    }
}

/// What became of a row of readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placed {
    /// It is part of a step.
    Kept,
    /// Its step already had these readings or was already handed out, so it was left out.
    Surplus,
    /// It lies far back in time. It was kept, and the steps start afresh from it.
    SetBack,
}

/// Gathers readings that come roughly in order of time into steps, in constant memory. Each device
/// may keep its own offset within the step.
///
/// ```
/// use termdist_signals::streams::Grid;
///
/// let mut grid = Grid::new(60.0, 2);
/// for (device, time, value) in [(0, 0.0, 1.0), (1, 21.0, 7.0), (0, 179.0, 2.0), (1, 202.0, 8.0)] {
///     grid.push(device, time, &[(device, value)], || ());
/// }
/// grid.finish();
/// assert_eq!(grid.pop().unwrap().values, [1.0, 7.0]);
/// assert_eq!(grid.pop().unwrap().skipped, 2);
/// ```
#[derive(Clone, Debug)]
pub struct Grid<T> {
    step: f64,
    streams: usize,
    /// The time of slot 0.
    origin: f64,
    /// How far into a step each device reads.
    phases: Vec<Option<f64>>,
    open: VecDeque<(i64, Step<T>)>,
    /// The slot of the last step that was closed.
    closed: Option<i64>,
    ready: VecDeque<Step<T>>,
}

impl<T> Grid<T> {
    /// For `streams` streams that are read every `step` units of time.
    pub fn new(step: f64, streams: usize) -> Self {
        let (open, ready) = Default::default();
        Self { step, streams, origin: f64::NAN, phases: Vec::new(), open, closed: None, ready }
    }

    /// Takes what a device read at one time, as pairs of a stream and its value.
    pub fn push(
        &mut self,
        device: usize,
        time: f64,
        readings: &[(usize, f64)],
        stamp: impl FnOnce() -> T,
    ) -> Placed {
        let mut slot = self.slot(device, time);
        let mut placed = Placed::Kept;
        let newest = self.open.back().map(|open| open.0).or(self.closed);
        if newest.is_some_and(|newest| slot < newest - SET_BACK) {
            self.finish();
            (self.origin, self.closed, placed) = (f64::NAN, None, Placed::SetBack);
            self.phases.clear();
            slot = self.slot(device, time);
        } else if self.closed.is_some_and(|closed| slot <= closed) {
            return Placed::Surplus;
        }
        let place = self.open.partition_point(|open| open.0 < slot);
        if self.open.get(place).is_none_or(|open| open.0 != slot) {
            let skipped = if placed == Placed::SetBack { u64::MAX } else { 0 };
            let step = Step { values: vec![f64::NAN; self.streams], skipped, stamp: stamp() };
            self.open.insert(place, (slot, step));
        }
        for &(stream, value) in readings {
            match self.open[place].1.values.get_mut(stream) {
                Some(held) if held.is_nan() => *held = value,
                _ => placed = Placed::Surplus,
            }
        }
        while self.open.front().is_some_and(|(first, step)| {
            let next_in_line = self.closed.is_none_or(|closed| closed + 1 == *first);
            slot - first >= PATIENCE
                || next_in_line && !step.values.iter().any(|value| value.is_nan())
        }) {
            self.close_first();
        }
        placed
    }

    /// The next step that can get no more readings.
    pub fn pop(&mut self) -> Option<Step<T>> {
        self.ready.pop_front()
    }

    /// Says that no more readings will come, so that [`pop`](Self::pop) hands out the rest.
    pub fn finish(&mut self) {
        while !self.open.is_empty() {
            self.close_first();
        }
    }

    fn close_first(&mut self) {
        if let Some((slot, mut step)) = self.open.pop_front() {
            if let Some(closed) = self.closed.replace(slot) {
                step.skipped = slot.abs_diff(closed) - 1;
            }
            self.ready.push_back(step);
        }
    }

    fn slot(&mut self, device: usize, time: f64) -> i64 {
        if self.origin.is_nan() {
            self.origin = time;
        }
        self.phases.resize(self.phases.len().max(device + 1), None);
        let share = 1.0 / self.phases.len() as f64;
        let position = ((time - self.origin) / self.step).clamp(-1e15, 1e15);
        // A device that reads late in a round belongs to that round, not to the next.
        let phase = self.phases[device].get_or_insert_with(|| position - (position + 0.25).floor());
        let slot = (position - *phase).round();
        let offset = position - *phase - slot;
        *phase = (*phase + FOLLOW * offset * (1.0 - share)).clamp(-1.0, 1.0);
        self.origin += FOLLOW * offset * share * self.step;
        slot as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(mut grid: Grid<()>) -> Vec<(Vec<f64>, u64)> {
        grid.finish();
        std::iter::from_fn(|| grid.pop()).map(|step| (step.values, step.skipped)).collect()
    }

    #[test]
    fn jitter_and_offsets_lose_no_reading() {
        for seed in 0..20 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut at =
                |round: u16, phase: f64| 60.0 * (f64::from(round) + phase + 0.3 * rng.f64());
            let rounds: Vec<[f64; 2]> =
                (0..2000).map(|round| [at(round, 0.0), at(round, 0.4)]).collect();
            let intervals: Vec<f64> =
                rounds[..50].array_windows().map(|[a, b]| b[0] - a[0]).collect();
            let mut grid = Grid::new(usual_step(&intervals).unwrap(), 2);
            for (round, times) in rounds.iter().enumerate() {
                for (device, &time) in times.iter().enumerate() {
                    assert_eq!(
                        grid.push(device, time, &[(device, round as f64)], || ()),
                        Placed::Kept
                    );
                }
            }
            assert!(drain(grid).into_iter().eq((0..2000).map(|round| (vec![round.into(); 2], 0))));
        }
    }

    #[test]
    fn gaps_repeats_late_rows_and_a_clock_set_back() {
        let mut grid = Grid::new(1.0, 1);
        let times = [50.0, 52.0, 51.0, 52.0, 90.0, 3.0, 4.0];
        let placed = times.map(|time| grid.push(0, time, &[(0, time)], || ()));
        assert_eq!(placed[2..6], [Placed::Kept, Placed::Surplus, Placed::Kept, Placed::SetBack]);
        let expected = [(50.0, 0), (51.0, 0), (52.0, 0), (90.0, 37), (3.0, u64::MAX), (4.0, 0)];
        assert_eq!(drain(grid), expected.map(|(time, skipped)| (vec![time], skipped)));
    }
}
