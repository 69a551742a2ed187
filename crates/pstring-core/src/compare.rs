//! Compares two strings: under the best schema, or under a given one.

use std::time::Duration;

use crate::Progress;
use crate::grouping::Grouping;
use crate::limits::Limits;
use crate::search::{self, Plan, Problem, Solution};
use crate::{
    Alignment, Builtin, Error, Matches, Metric, Rules, Schema, Sequence, Step, Symbol, align,
    levenshtein,
};

/// The most symbols that a compared string may have. Time grows with the product of the lengths.
pub const MAX_LENGTH: usize = 1_000_000;

/// How to search.
#[derive(Clone, Debug, PartialEq)]
pub struct Options<T = Symbol> {
    /// Which schemas are valid.
    pub rules: Rules<T>,
    /// Scales the search's budget, which is counted in work and not in time. The default is 1.
    pub effort: f64,
    /// Goes on until the answer is proved, on all of rayon's threads. That can take very long.
    pub exact: bool,
    /// Stops the proof of `exact` after this long, with the best schema and lower bound so far.
    pub time_limit: Option<Duration>,
}

impl<T> Default for Options<T> {
    fn default() -> Self {
        Self { rules: Rules::default(), effort: 1.0, exact: false, time_limit: None }
    }
}

impl<T> Options<T> {
    /// Whether strings of these lengths can be compared, which is worth asking before a long job.
    pub fn check(&self, metric: &dyn Metric, left: usize, right: usize) -> Result<(), Error> {
        check_effort(self.effort)?;
        check_lengths(metric, left, right)
    }
}

/// A distance, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// A distance, and the reason for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison<T = Symbol> {
    /// The cost under `schema`.
    pub distance: f64,
    /// The distance divided by the metric's [scale](Metric::scale), or 0 for two empty strings.
    pub normalized: f64,
    /// Whether it is proved that no schema costs less.
    pub optimal: bool,
    /// No schema costs less than this.
    pub lower_bound: f64,
    /// The schema. A search leaves out the symbols that the alignment has no use for.
    pub schema: Schema<T>,
    /// An alignment that costs `distance`. Jaccard and users' metrics have none.
    pub alignment: Option<Alignment>,
}

/// The distance between two strings under the best schema, with that schema and the alignment.
///
/// ```
/// use pstring_core::{Edit, Options, compare};
///
/// let found = compare(&Edit, b"AABACCDC", b"11213343", &Options::default())?;
/// assert_eq!((found.distance, found.optimal), (0.0, true));
/// assert_eq!(found.schema.pairs().next(), Some((&b'A', &b'1')));
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn compare<T: Ord + Clone>(
    metric: &dyn Metric,
    left: &[T],
    right: &[T],
    options: &Options<T>,
) -> Result<Comparison<T>, Error> {
    compare_prepared(metric, &Sequence::new(left), &Sequence::new(right), options, &|_, _| true)
}

/// The same as [`compare`] for prepared strings. `progress` gets the work done and the work
/// planned, which starts again for a proof; it cancels by returning `false`.
///
/// ```
/// use pstring_core::{Lcs, Options, Sequence, compare_prepared};
///
/// let (left, right) = (Sequence::new(b"banana"), Sequence::new(b"XYXYX"));
/// let found = compare_prepared(&Lcs, &left, &right, &Options::default(), &|_, _| true)?;
/// assert_eq!(found.distance, 1.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn compare_prepared<T: Ord + Clone>(
    metric: &dyn Metric,
    left: &Sequence<T>,
    right: &Sequence<T>,
    options: &Options<T>,
    progress: Progress,
) -> Result<Comparison<T>, Error> {
    options.check(metric, left.len(), right.len())?;
    let problem = Problem::new(metric, left, right, &options.rules);
    let (solution, alignment) = solve(&problem, options, progress)?;
    let score = score(metric, left.len(), right.len(), solution.cost, solution.lower_bound);
    let mut alignment = alignment.or_else(|| search::alignment(&problem, &solution));
    let mut grouping = match &alignment {
        Some(alignment) => used_part(&problem, alignment),
        None => solution.grouping,
    };
    if problem.is_transposed {
        (grouping, alignment) = (grouping.transposed(), alignment.map(Alignment::transposed));
    }
    Ok(score.explained(grouping.to_schema(left.alphabet(), right.alphabet()), alignment))
}

/// The distance that [`compare`] gives, without the cost of explaining it.
///
/// ```
/// use pstring_core::{Edit, Options, Sequence, distance};
///
/// let words = [b"deed", b"noon", b"mama"].map(|word| Sequence::new(word));
/// let options = Options::default();
/// assert_eq!(distance(&Edit, &words[0], &words[1], &options)?.distance, 0.0);
/// assert_eq!(distance(&Edit, &words[0], &words[2], &options)?.normalized, 0.5);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn distance<T: Ord>(
    metric: &dyn Metric,
    left: &Sequence<T>,
    right: &Sequence<T>,
    options: &Options<T>,
) -> Result<Score, Error> {
    options.check(metric, left.len(), right.len())?;
    if let Some(cost) = without_search(metric, left, right, &options.rules) {
        return Ok(score(metric, left.len(), right.len(), cost, cost));
    }
    let problem = Problem::new(metric, left, right, &options.rules);
    let (solution, _) = solve(&problem, options, &|_, _| true)?;
    Ok(score(metric, left.len(), right.len(), solution.cost, solution.lower_bound))
}

/// A floor under the normalised distance, from the lengths and the symbols' frequencies alone.
///
/// ```
/// use pstring_core::{Edit, Rules, Sequence, normalized_lower_bound};
///
/// let (left, right) = (Sequence::new(b"aaaa"), Sequence::new(b"wxyz"));
/// assert_eq!(normalized_lower_bound(Edit, &left, &right, &Rules::default()), 0.75);
/// ```
pub fn normalized_lower_bound<T: Ord>(
    metric: Builtin,
    left: &Sequence<T>,
    right: &Sequence<T>,
    rules: &Rules<T>,
) -> f64 {
    let bound = search::lower_bound(&Problem::new(&metric, left, right, rules));
    score(&metric, left.len(), right.len(), bound, bound).normalized
}

/// The cost and the alignment under a given schema, which must keep to `rules`.
///
/// ```
/// use pstring_core::{Edit, Options, apply, compare};
///
/// let options = Options::default();
/// let learned = compare(&Edit, b"abba", b"XYYX", &options)?.schema;
/// assert_eq!(apply(&Edit, b"aab", b"XYY", &learned, &options.rules)?.distance, 1.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn apply<T: Ord + Clone>(
    metric: &dyn Metric,
    left: &[T],
    right: &[T],
    schema: &Schema<T>,
    rules: &Rules<T>,
) -> Result<Comparison<T>, Error> {
    check_lengths(metric, left.len(), right.len())?;
    schema.check(rules)?;
    let (left, right) = (Sequence::new(left), Sequence::new(right));
    let as_rules =
        schema.pairs().fold(Rules::default(), |all, (a, b)| all.know(a.clone(), b.clone()));
    let held = |rules| Limits::new(rules, left.alphabet(), right.alphabet()).held;
    let matches = Matches::from_pairs([held(rules), held(&as_rules)].concat());
    let (a, b) = (&left.shape.symbols, &right.shape.symbols);
    let alignment = metric.builtin().and_then(|metric| align(metric, a, b, &matches));
    let cost =
        alignment.as_ref().map_or_else(|| metric.cost(a, b, &matches), |it| it.cost() as f64);
    if cost.is_nan() {
        return Err(Error::NotANumber);
    }
    let problem = Problem::new(metric, &left, &right, rules);
    let bound =
        if problem.limits.leaves_no_choice() { cost } else { search::lower_bound(&problem) };
    Ok(score(metric, a.len(), b.len(), cost, bound).explained(schema.clone(), alignment))
}

fn solve<T>(
    problem: &Problem,
    options: &Options<T>,
    progress: Progress,
) -> Result<(Solution, Option<Alignment>), Error> {
    let &Options { effort, exact, time_limit, .. } = options;
    let solved = search::solve(problem, &Plan { effort, exact, time_limit, progress })?;
    if solved.0.cost.is_nan() { Err(Error::NotANumber) } else { Ok(solved) }
}

/// The distance where it takes no schema to know it. On short strings this is most of the time.
fn without_search<T: Ord>(
    metric: &dyn Metric,
    left: &Sequence<T>,
    right: &Sequence<T>,
    rules: &Rules<T>,
) -> Option<f64> {
    match metric.builtin()? {
        Builtin::Edit if rules.is_equality() && left.alphabet().len() <= 64 => {
            Some(levenshtein(&left.shape.symbols, &right.numbered_as(left)) as f64)
        }
        Builtin::Jaccard if rules.is_plain() => {
            Some(search::lower_bound(&Problem::new(metric, left, right, rules)))
        }
        _ => None,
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

/// The smallest schema that has all of an alignment's matches.
fn used_part(problem: &Problem, alignment: &Alignment) -> Grouping {
    let matched = alignment.walk().filter(|(step, ..)| *step == Step::Match);
    let pairs = matched.map(|(_, i, j)| (problem.left.symbols[i], problem.right.symbols[j]));
    Grouping::joining(&problem.limits, pairs.filter(|&(a, b)| !problem.limits.holds(a, b)))
}

fn score(metric: &dyn Metric, left: usize, right: usize, distance: f64, bound: f64) -> Score {
    let scale = metric.scale(left, right);
    let normalized = if scale > 0.0 { distance / scale } else { 0.0 };
    Score { distance, normalized, optimal: bound >= distance, lower_bound: bound.min(distance) }
}

impl Score {
    fn explained<T>(self, schema: Schema<T>, alignment: Option<Alignment>) -> Comparison<T> {
        let Self { distance, normalized, optimal, lower_bound } = self;
        Comparison { distance, normalized, optimal, lower_bound, schema, alignment }
    }
}
