//! What ends a search from outside: its caller, or the clock.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Cancelled, Progress};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Cancelled,
    Deadline,
}

/// A stop lasts, so work that was cut short is always followed by a report that fails.
pub(crate) struct Watch<'a> {
    progress: Progress<'a>,
    pub deadline: Option<Instant>,
    /// The work done and the work planned, as last reported.
    last: [AtomicU64; 2],
    is_cancelled: AtomicBool,
}

impl<'a> Watch<'a> {
    /// The time limit runs from now.
    pub fn new(progress: Progress<'a>, time_limit: Option<Duration>) -> Self {
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { progress, deadline, last: [0, 1].map(AtomicU64::new), is_cancelled: false.into() }
    }

    /// For the work that has to be done even after the deadline.
    pub fn without_deadline(&self) -> Self {
        let last = self.last.each_ref().map(|it| it.load(Relaxed).into());
        Self { last, is_cancelled: self.is_cancelled.load(Relaxed).into(), deadline: None, ..*self }
    }

    pub fn report(&self, done: u64, total: u64) -> Result<(), Stop> {
        self.last.iter().zip([done, total]).for_each(|(last, now)| last.store(now, Relaxed));
        if !(self.progress)(done, total) {
            self.is_cancelled.store(true, Relaxed);
        }
        self.stopped()
    }

    /// Reports again, from the middle of a long step.
    pub fn check(&self) -> Result<(), Stop> {
        self.report(self.last[0].load(Relaxed), self.last[1].load(Relaxed))
    }

    /// Whether a stop has come, without asking the caller again.
    pub fn stopped(&self) -> Result<(), Stop> {
        self.cancelled().or(Err(Stop::Cancelled))?;
        if has_passed(self.deadline) { Err(Stop::Deadline) } else { Ok(()) }
    }

    pub fn cancelled(&self) -> Result<(), Cancelled> {
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}

pub(crate) fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
