//! Guesses at a distance that cost far less than the search, for deciding which pairs get one.

use crate::search::{self, Problem, Watch};
use crate::{Builtin, Cancelled, Options, Progress, Score, Sequence};

/// Two strings whose edit or LCS distance is to be guessed. No guess is a bound.
///
/// ```
/// use pstring_core::{Edit, Estimator, Options, Sequence, unwatched};
///
/// let left = Sequence::new("the rain in the valley had not let up for nine days");
/// let right = Sequence::new("THE_RAIN_IN_A_VALLEY_HAD_NOT_LET_UP_FOR_NINE_DAYS");
/// let pair = Estimator::new(&Edit, &left, &right, &Options::default()).unwrap();
/// assert!(pair.by_first_seed(&unwatched)? < pair.by_chance() / 2.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub struct Estimator<'a> {
    problem: Problem<'a>,
    effort: f64,
}

impl<'a> Estimator<'a> {
    /// `None` for an empty string, and for the other metrics.
    pub fn new<T: Ord>(
        metric: &'a Builtin,
        left: &'a Sequence<T>,
        right: &'a Sequence<T>,
        options: &Options<T>,
    ) -> Option<Self> {
        metric.edits().filter(|_| !left.is_empty() && !right.is_empty())?;
        let problem = Problem::new(metric, left, right, &options.rules);
        Some(Self { problem, effort: options.effort })
    }

    /// About the least normalised distance of unrelated strings with these lengths and
    /// frequencies. It takes a formula, and errs on the low side.
    pub fn by_chance(&self) -> f64 {
        self.normalized(search::chance_cost(&self.problem))
    }

    /// The normalised distance after the search's first step, which takes a few hundredths of its
    /// budget. Related strings get most of the way in it.
    pub fn by_first_seed(&self, progress: Progress) -> Result<f64, Cancelled> {
        Ok(self.normalized(search::first_seed_cost(&self.problem, &Watch::new(progress, None))?))
    }

    /// The search's budget, in units of about half a nanosecond. Unrelated strings use all of it.
    pub fn work(&self) -> u64 {
        search::whole_budget(&self.problem, self.effort)
    }

    fn normalized(&self, cost: f64) -> f64 {
        let lengths = self.problem.shapes().map(|shape| shape.len());
        Score::new(self.problem.metric, lengths, cost, 0.0).normalized
    }
}
