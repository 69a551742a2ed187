//! How to search.

use std::time::Duration;

use crate::{Builtin, Error, Metric, Rules, Symbol};

/// The most symbols that a compared string may have. Time grows with the product of the lengths.
pub const MAX_LENGTH: usize = 1_000_000;

/// How to search. The default is the command's: one-to-one matching, at an effort of 1.
///
/// ```
/// use pstring_core::{Edit, Options, distance};
///
/// let options = Options::default().with_pi(2, 1).with_exact(true);
/// assert_eq!(distance(Edit, "abab", "XXXX", &options)?.distance, 0.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Options<T = Symbol> {
    /// Which schemas are valid.
    pub rules: Rules<T>,
    /// Scales the search's budget, which is counted in work and not in time.
    pub effort: f64,
    /// Goes on until the answer is proved, on all of rayon's threads. That can take very long.
    pub exact: bool,
    /// Searches as `exact` does, but stops after this long with the best schema and bound so far.
    pub time_limit: Option<Duration>,
}

impl<T> Default for Options<T> {
    fn default() -> Self {
        Self { rules: Rules::default(), effort: 1.0, exact: false, time_limit: None }
    }
}

impl<T> Options<T> {
    /// Sets [`rules`](Self::rules).
    #[must_use]
    pub fn with_rules(self, rules: Rules<T>) -> Self {
        Self { rules, ..self }
    }

    /// Sets the largest left and right blocks of the rules.
    #[must_use]
    pub fn with_pi(self, pi1: usize, pi2: usize) -> Self {
        Self { rules: self.rules.with_pi(pi1, pi2), ..self }
    }

    /// Sets whether the rules make equal symbols match besides the schema.
    #[must_use]
    pub fn with_identity(self, identity: bool) -> Self {
        Self { rules: self.rules.with_identity(identity), ..self }
    }

    /// Sets [`effort`](Self::effort).
    #[must_use]
    pub fn with_effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Sets [`exact`](Self::exact).
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Sets [`time_limit`](Self::time_limit).
    #[must_use]
    pub fn with_time_limit(self, time_limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: time_limit.into(), ..self }
    }

    /// Whether the search goes on to a proof, as `exact` and `time_limit` both ask.
    pub fn seeks_proof(&self) -> bool {
        self.exact || self.time_limit.is_some()
    }

    /// Whether strings of these lengths can be compared, which is worth asking before a long job.
    pub fn check(&self, metric: impl Metric, left: usize, right: usize) -> Result<(), Error> {
        check_effort(self.effort)?;
        check_lengths(&metric, left, right)
    }
}

pub(crate) fn check_effort(effort: f64) -> Result<(), Error> {
    if effort.is_finite() && effort >= 0.0 { Ok(()) } else { Err(Error::Effort(effort)) }
}

pub(crate) fn check_lengths(metric: &dyn Metric, left: usize, right: usize) -> Result<(), Error> {
    if left.max(right) > MAX_LENGTH {
        Err(Error::TooLong(left.max(right)))
    } else if metric.builtin() == Some(Builtin::Hamming) && left != right {
        Err(Error::UnequalLengths { left, right })
    } else {
        Ok(())
    }
}
