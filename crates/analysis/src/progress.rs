//! Reporting progress, and stopping when asked to.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Cancelled, Progress, Result};

/// Adds up the work that threads have done.
pub(crate) struct Ticker<'a> {
    done: AtomicU64,
    total: u64,
    progress: Progress<'a>,
}

impl<'a> Ticker<'a> {
    pub fn new(total: u64, progress: Progress<'a>) -> Self {
        Self { done: AtomicU64::new(0), total, progress }
    }

    pub fn keep_going(&self) -> bool {
        self.advance(0).is_ok()
    }

    pub fn advance(&self, work: usize) -> Result<()> {
        let done = self.done.fetch_add(work as u64, Ordering::Relaxed) + work as u64;
        Ok(Cancelled::check(self.progress, done, self.total)?)
    }
}
