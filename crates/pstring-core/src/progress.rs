//! How long work reports its progress, and how it is stopped.

/// Hears how much of the work is done, and how much there is. Returning `false` cancels it.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> bool + Sync);

/// The [`Progress`] of a caller who neither watches nor cancels.
pub fn unwatched(_done: u64, _total: u64) -> bool {
    true
}

/// The work was stopped by its [`Progress`], and has no result. Every error type of termdist that
/// can be cancelled holds this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Cancelled {
    /// Reports to `progress`.
    ///
    /// # Errors
    /// If it wants no more.
    pub fn check(progress: Progress, done: u64, total: u64) -> Result<(), Self> {
        if progress(done, total) { Ok(()) } else { Err(Self) }
    }
}
