//! Reporting progress, and stopping when asked to.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Error, Result};

/// Hears how much of the work is done, and how much there is. Returning `false` cancels it.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> bool + Sync);

/// The [`Progress`] of a caller who neither watches nor cancels.
pub fn unwatched(_done: u64, _total: u64) -> bool {
    true
}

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

    pub fn advance(&self, work: usize) -> Result<()> {
        let done = self.done.fetch_add(work as u64, Ordering::Relaxed) + work as u64;
        if (self.progress)(done, self.total) { Ok(()) } else { Err(Error::Cancelled) }
    }
}
