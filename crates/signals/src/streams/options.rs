//! The settings of finding mates and of training a model.

use super::{Error, Symbols};

const FEWEST_STEPS: usize = 40;
pub(crate) const SHORTEST_WINDOW: usize = 8;
pub(crate) const LONGEST_LAG: usize = 10_000;

/// How to find mates and watch streams.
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
    /// A change that has held for this many steps becomes the new normal, and its alarm ends.
    /// With 0, none ever does.
    pub accept_after: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { symbols: Symbols::Auto, bins: 8, max_lag: None, window: None, accept_after: 1000 }
    }
}

impl Options {
    /// Sets [`symbols`](Self::symbols).
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Sets [`bins`](Self::bins).
    pub fn with_bins(self, bins: usize) -> Self {
        Self { bins, ..self }
    }

    /// Sets the longest lag.
    pub fn with_max_lag(self, steps: usize) -> Self {
        Self { max_lag: Some(steps), ..self }
    }

    /// Sets the steps in a window.
    pub fn with_window(self, steps: usize) -> Self {
        Self { window: Some(steps), ..self }
    }

    /// Sets [`accept_after`](Self::accept_after).
    pub fn with_accept_after(self, steps: usize) -> Self {
        Self { accept_after: steps, ..self }
    }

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
        } else if (1..FEWEST_STEPS).contains(&self.accept_after) {
            Err(Error::Option("a change can be accepted after 40 steps or more, or never with 0"))
        } else if steps < needed {
            Err(Error::TooShort { steps, needed })
        } else {
            Ok(())
        }
    }

    pub(crate) fn window(&self, steps: usize) -> usize {
        self.window.unwrap_or((steps / 10).clamp(10, 120))
    }

    pub(crate) fn max_lag(&self, steps: usize) -> usize {
        self.max_lag.map_or((steps / 8).min(100), |lag| lag.min(steps / 2))
    }
}
