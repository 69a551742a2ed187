//! A log of any length in bounded memory. Every step is kept while they fit. After that, steps
//! merge into slices with their lowest and highest readings, except around the start of an alarm.

use std::ops::Range;

use serde::{Serialize, Serializer};
use termdist_signals::streams::{Stamp, Step, THRESHOLD};

/// The most readings on a page, and how many readings a slice's time, step and score count for.
const MOST_READINGS: usize = 2_000_000;
const SLICE_OVERHEAD: usize = 5;
/// The steps before and after the start of an alarm that never merge.
pub const MARGIN: usize = 150;

/// One step, or several that follow each other.
pub struct Slice {
    pub step: usize,
    /// The empty steps before it.
    pub skipped: u32,
    pub time: Stamp,
    /// The highest. NaN in training.
    pub score: f64,
    pub readings: Box<[Extent]>,
}

/// The lowest and highest reading, or NaN for none. It is written as one number if they are equal.
#[derive(Clone, Copy)]
pub struct Extent(f64, f64);

impl Serialize for Extent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(low, high) = *self;
        if low < high { [low, high].serialize(serializer) } else { low.serialize(serializer) }
    }
}

#[derive(Default)]
pub struct Slices {
    pub all: Vec<Slice>,
    pub steps: usize,
    /// The steps whose score is known, or that have none.
    scored: usize,
    was_alarm: bool,
    /// In rising order.
    spared: Vec<Range<usize>>,
    /// A slice has at most 2 to this power steps.
    halvings: u32,
    /// How many slices the last merging left.
    merged_len: usize,
}

impl Slices {
    pub fn push(&mut self, step: &Step<Stamp>) {
        self.all.push(Slice {
            step: self.steps,
            // A clock that was set back skipped nothing, but parts the steps as a gap does.
            skipped: step.skipped.try_into().unwrap_or(MARGIN as u32),
            time: step.stamp.clone(),
            score: f64::NAN,
            readings: step.values.iter().map(|value| Extent(*value, *value)).collect(),
        });
        self.steps += 1;
        if self.all.len() > self.capacity().max(2 * self.merged_len) {
            self.merge();
            while self.all.len() > self.capacity() / 2 && self.width() < self.steps {
                self.halvings += 1;
                self.merge();
            }
            self.merged_len = self.all.len();
        }
    }

    /// Gives the first step that has no score yet its own, which is NaN in training.
    pub fn score(&mut self, score: f64) {
        let step = self.scored;
        let at = self.all.len().saturating_sub(self.steps - step);
        self.all[at].score = score;
        let has_room = (self.spared.len() + 1) * 2 * MARGIN <= self.capacity() / 4;
        let is_spared = self.spared.last().is_some_and(|last| last.contains(&step));
        if score > THRESHOLD && !self.was_alarm && !is_spared && has_room {
            self.spared.push(step.saturating_sub(MARGIN)..step + MARGIN);
        }
        (self.scored, self.was_alarm) = (step + 1, score > THRESHOLD);
    }

    /// The most steps in a slice.
    pub fn width(&self) -> usize {
        1 << self.halvings
    }

    /// How many alarms have every step around their start.
    pub fn spared_alarms(&self) -> usize {
        self.spared.len()
    }

    fn capacity(&self) -> usize {
        MOST_READINGS / (SLICE_OVERHEAD + self.all.first().map_or(0, |slice| slice.readings.len()))
    }

    fn merge(&mut self) {
        let (width, spared, scored) = (self.width(), &self.spared, self.scored);
        // A step that waits for its score may yet turn out to be near an alarm.
        let is_spared = |step: usize| {
            let next = spared.get(spared.partition_point(|steps| steps.end <= step));
            step + MARGIN >= scored || next.is_some_and(|steps| steps.contains(&step))
        };
        self.all.dedup_by(|later, slice| {
            let is_near =
                slice.step / width == later.step / width && (later.skipped as usize) < width;
            let merges = is_near && !is_spared(slice.step) && !is_spared(later.step);
            if merges {
                slice.score = slice.score.max(later.score);
                for (extent, other) in slice.readings.iter_mut().zip(&later.readings) {
                    *extent = Extent(extent.0.min(other.0), extent.1.max(other.1));
                }
            }
            merges
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_log_keeps_its_extremes_and_every_step_around_an_alarm() {
        let (mut slices, steps, alarm, spike) = (Slices::default(), 60_000_usize, 20_011, 7_003);
        for step in 0..steps {
            let values = vec![if step == spike { -9999.0 } else { step as f64 }; 95];
            slices.push(&Step { values, skipped: 0, stamp: None });
            if let Some(settled) = step.checked_sub(100) {
                slices.score(if settled == alarm { 3.0 } else { 0.0 });
            }
        }
        assert!(slices.all.len() <= slices.capacity() && slices.width() > 1);
        let holding =
            |step| &slices.all[slices.all.partition_point(|slice| slice.step <= step) - 1];
        assert_eq!(holding(spike).readings[0].0, -9999.0);
        assert_eq!(holding(alarm).score, 3.0);
        for step in alarm - MARGIN..alarm + MARGIN {
            let Extent(low, high) = holding(step).readings[0];
            assert_eq!((low, high), (step as f64, step as f64));
        }
    }
}
