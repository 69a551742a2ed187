//! What watching gives: incidents, a score for each step, and a verdict on each stream by window.

use std::ops::Range;

use super::Reason;
use crate::streams::Stamp;

/// What a [`Watcher`](super::Watcher) has settled. Steps and streams are numbered from 0.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// The incidents that have ended, in the order in which they did.
    pub events: Vec<Event>,
    /// The windows that have ended, in order.
    pub windows: Vec<Window>,
    /// The whole plant's score at each watched step, in order: the highest that any check gave it.
    /// Above [`THRESHOLD`](super::THRESHOLD), that is an alarm.
    pub scores: Vec<f64>,
}

impl Results {
    /// Forgets all, as a caller does who has dealt with them.
    pub fn clear(&mut self) {
        self.events.clear();
        self.windows.clear();
        self.scores.clear();
    }
}

/// One incident.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// From its first step to just after its last.
    pub steps: Range<usize>,
    /// The times of its first and last step, if the steps came with times.
    pub times: [Stamp; 2],
    /// The highest score in it.
    pub score: f64,
    /// The stream that is likeliest to be at fault.
    pub culprit: usize,
    /// What is wrong with the culprit.
    pub reason: Reason,
    /// That in words, such as "temperature is stuck at 21.3".
    pub description: String,
    /// Every stream that was blamed at some step of it, in order, the culprit among them.
    pub streams: Vec<usize>,
}

/// The verdicts on some consecutive steps.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// From its first step to just after its last.
    pub steps: Range<usize>,
    /// The times of its first and last step, if the steps came with times.
    pub times: [Stamp; 2],
    /// One for each stream.
    pub verdicts: Vec<Verdict>,
}

/// What one window says about one stream.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The stream.
    pub stream: usize,
    /// Its mate, if training found a related one.
    pub mate: Option<usize>,
    /// Higher is stranger: 0 is as in training, or no evidence, and above 1 is an alarm.
    pub score: f64,
    /// Whether there was anything to judge.
    pub evidence: Evidence,
    /// In an alarm, the stream that is likeliest to be at fault. Otherwise `None`.
    pub culprit: Option<usize>,
}

impl Verdict {
    /// Whether the window raises an alarm for this stream.
    pub fn alarm(&self) -> bool {
        self.culprit.is_some()
    }
}

/// Whether a window had anything to judge. An alarm always has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// It had.
    Enough,
    /// Neither the stream nor its mate moved.
    Flat,
    /// The stream has too few readings.
    Missing,
}

impl Evidence {
    /// As the command prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enough => "enough",
            Self::Flat => "none: flat",
            Self::Missing => "none: missing",
        }
    }
}
