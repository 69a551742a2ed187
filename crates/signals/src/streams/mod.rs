//! Sensor streams as strings of levels and changes.
//!
//! A [`Grid`] snaps timed readings to steps, and a [`Recording`] collects them. [`mates`] finds
//! which streams follow each other, and a [`Watcher`] raises an alarm when they stop.

mod alphabet;
mod blocks;
mod grid;
mod habits;
mod judge;
mod lag;
mod line;
mod log;
mod mates;
mod normal;
mod profile;
mod recording;
mod relation;
mod watch;

pub use alphabet::{MOST_CATEGORIES, Symbols, Values};
pub use grid::{Grid, Placed, Step, usual_step};
pub use log::{Log, LogOptions, Sensor, Stamp};
pub use mates::{Mate, mates};
pub use recording::{Kind, Recording};
pub use watch::{Evidence, Verdict, Watcher, Window};

/// The most streams in one recording. Every pair of them is compared.
pub const MOST_STREAMS: usize = 1000;

const FEWEST_STEPS: usize = 40;
const SHORTEST_WINDOW: usize = 8;
const LONGEST_LAG: usize = 10_000;

/// How to find mates and watch them.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// How values become symbols.
    pub symbols: Symbols,
    /// The number of levels, from 2 to 32.
    pub bins: usize,
    /// The longest lag to try, in steps. By default 100, or an eighth of a shorter recording.
    pub max_lag: Option<usize>,
    /// The steps in a window. By default a tenth of the recording, from 10 to 120.
    pub window: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self { symbols: Symbols::Auto, bins: 8, max_lag: None, window: None }
    }
}

impl Options {
    /// Whether these options suit a recording of so many steps, to ask before it is all there.
    pub fn check(&self, steps: usize) -> Result<(), Error> {
        let window = self.window(steps);
        let needed = FEWEST_STEPS.max(window.saturating_mul(2));
        if !(2..=32).contains(&self.bins) {
            Err(Error::Option("the number of bins must be from 2 to 32"))
        } else if window < SHORTEST_WINDOW {
            Err(Error::Option("a window must have at least 8 steps"))
        } else if self.max_lag.is_some_and(|lag| lag > LONGEST_LAG) {
            Err(Error::Option("the longest lag must be at most 10000 steps"))
        } else if steps < needed {
            Err(Error::TooShort { steps, needed })
        } else {
            Ok(())
        }
    }

    fn window(&self, steps: usize) -> usize {
        self.window.unwrap_or((steps / 10).clamp(10, 120))
    }

    fn max_lag(&self, steps: usize) -> usize {
        self.max_lag.map_or((steps / 8).min(100), |lag| lag.min(steps / 2))
    }
}

/// Why streams could not be compared.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is too little to learn from.
    #[error(
        "{steps} time steps are too few to learn from: it takes {needed} (at least 40, and two windows)"
    )]
    TooShort {
        /// The steps given.
        steps: usize,
        /// The fewest that would do.
        needed: usize,
    },
    /// There is no pair to compare.
    #[error("it takes two streams whose values vary, and there are {0}")]
    TooFewStreams(usize),
    /// There are more than [`MOST_STREAMS`].
    #[error("{0} streams are more than the limit of {MOST_STREAMS}; ignore some or split the file")]
    TooManyStreams(usize),
    /// Gaps leave no window whole enough to learn from.
    #[error("gaps cut the time steps into pieces that are too short to learn from")]
    Fragments,
    /// An option is out of range.
    #[error("{0}")]
    Option(&'static str),
    /// The progress callback asked to stop.
    #[error(transparent)]
    Cancelled(#[from] crate::Cancelled),
}
