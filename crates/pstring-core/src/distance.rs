//! The distance between two strings, without the schema and the alignment that explain it.

use std::hash::Hash;

use crate::search::{self, Plan, Problem};
use crate::{
    Builtin, Edit, Error, Jaccard, Metric, Options, Progress, Rules, Sequence, Symbols,
    levenshtein, unwatched,
};

/// A distance, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The cost under the best schema found.
    pub distance: f64,
    /// The distance divided by the metric's [scale](Metric::scale), or 0 for two empty strings.
    pub normalized: f64,
    /// Whether it is proved that no schema costs less.
    pub optimal: bool,
    /// No schema costs less than this.
    pub lower_bound: f64,
}

impl Score {
    pub(crate) fn new(metric: &dyn Metric, lengths: [usize; 2], distance: f64, bound: f64) -> Self {
        let scale = metric.scale(lengths[0], lengths[1]);
        let normalized = if scale > 0.0 { distance / scale } else { 0.0 };
        Self { distance, normalized, optimal: bound >= distance, lower_bound: bound.min(distance) }
    }
}

/// The multi-parameterised edit distance (MPED): the fewest edits under a one-to-one renaming.
/// It is [`distance`] under [`Edit`] and the default options.
///
/// ```
/// assert_eq!(pstring_core::mped("абракадабра", "1231415123")?, 1);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn mped<T: Ord + Clone>(
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
) -> Result<usize, Error> {
    Ok(distance(Edit, left, right, &Options::default())?.distance as usize)
}

/// The multi-parameterised Jaccard distance (MPJD) of the two sets of symbols, from 0 to 1.
/// It is [`distance`] under [`Jaccard`] and the default options.
///
/// ```
/// assert_eq!(pstring_core::mpjd("абракадабра", "12314")?, 0.2);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn mpjd<T: Ord + Clone>(
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
) -> Result<f64, Error> {
    Ok(distance(Jaccard, left, right, &Options::default())?.distance)
}

/// The distance that [`compare`](crate::compare) gives, without the cost of explaining it.
///
/// ```
/// use pstring_core::{Edit, Options, Sequence, distance};
///
/// let words = ["deed", "noon", "mama"].map(Sequence::new);
/// let options = Options::default();
/// assert_eq!(distance(Edit, &words[0], &words[1], &options)?.distance, 0.0);
/// assert_eq!(distance(Edit, &words[0], &words[2], &options)?.normalized, 0.5);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn distance<T: Ord + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    options: &Options<T>,
) -> Result<Score, Error> {
    distance_watched(metric, left, right, options, &unwatched)
}

/// The same as [`distance`], for a caller who follows the progress or may cancel.
pub fn distance_watched<T: Ord + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    options: &Options<T>,
    progress: Progress,
) -> Result<Score, Error> {
    let (left, right) = (&*left.sequence(), &*right.sequence());
    options.check(&metric, left.len(), right.len())?;
    let (cost, bound) = match without_search(&metric, left, right, &options.rules) {
        Some(cost) => (cost, cost),
        None => {
            let problem = Problem::new(&metric, left, right, &options.rules);
            let (solution, _) = search::solve(&problem, &Plan::new(options, progress))?;
            (solution.cost, solution.lower_bound)
        }
    };
    Ok(Score::new(&metric, [left.len(), right.len()], cost, bound))
}

/// The same as [`distance`] if that is `cutoff` or less. Strings whose lengths or frequencies rule
/// that out get no search.
///
/// ```
/// use pstring_core::{Lcs, Options, distance_within};
///
/// let options = Options::default();
/// assert!(distance_within(Lcs, "banana", "XYXYX", 1.0, &options)?.is_some());
/// assert!(distance_within(Lcs, "banana", "XXXXX", 1.0, &options)?.is_none());
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn distance_within<T: Ord + Hash + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    cutoff: f64,
    options: &Options<T>,
) -> Result<Option<Score>, Error> {
    let (left, right) = (&*left.sequence(), &*right.sequence());
    options.check(&metric, left.len(), right.len())?;
    if search::lower_bound(&Problem::new(&metric, left, right, &options.rules)) > cutoff {
        return Ok(None);
    }
    Ok(Some(distance(metric, left, right, options)?).filter(|it| it.distance <= cutoff))
}

/// A floor under the normalised distance, from the lengths and the symbols' frequencies alone.
///
/// ```
/// use pstring_core::{Edit, Rules, normalized_lower_bound};
///
/// assert_eq!(normalized_lower_bound(Edit, "aaaa", "wxyz", &Rules::default()), 0.75);
/// ```
pub fn normalized_lower_bound<T: Ord + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    rules: &Rules<T>,
) -> f64 {
    let (left, right) = (&*left.sequence(), &*right.sequence());
    let bound = search::lower_bound(&Problem::new(&metric, left, right, rules));
    Score::new(&metric, [left.len(), right.len()], bound, bound).normalized
}

/// The distance where it takes no schema to know it. On short strings this is most of the time.
fn without_search<T: Ord>(
    metric: &dyn Metric,
    left: &Sequence<T>,
    right: &Sequence<T>,
    rules: &Rules<T>,
) -> Option<f64> {
    match metric.builtin()? {
        Builtin::Edit if rules.is_equality() && left.len() <= 64 => {
            Some(levenshtein(&left.shape.symbols, &right.numbered_as(left)) as f64)
        }
        Builtin::Jaccard if rules.is_plain() => {
            Some(search::lower_bound(&Problem::new(metric, left, right, rules)))
        }
        _ => None,
    }
}
