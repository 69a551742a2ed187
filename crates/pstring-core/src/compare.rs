//! Compares two strings and explains the distance: under the best schema, or under a given one.

use crate::grouping::Grouping;
use crate::limits::Limits;
use crate::options::check_lengths;
use crate::search::{self, Plan, Problem};
use crate::{
    Alignment, Error, Matches, Metric, Options, Progress, Rules, Schema, Score, Step, Symbol,
    Symbols, align, unwatched,
};

/// A distance, and the reason for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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

impl<T> Comparison<T> {
    fn new(score: Score, schema: Schema<T>, alignment: Option<Alignment>) -> Self {
        let Score { distance, normalized, optimal, lower_bound } = score;
        Self { distance, normalized, optimal, lower_bound, schema, alignment }
    }
}

/// The distance between two strings under the best schema, with that schema and the alignment.
///
/// ```
/// use pstring_core::{Edit, Options, compare};
///
/// let found = compare(Edit, "AABACCDC", "11213343", &Options::default())?;
/// assert_eq!((found.distance, found.optimal), (0.0, true));
/// assert_eq!(found.schema.blocks()[0].right, ["1"]);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn compare<T: Ord + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    options: &Options<T>,
) -> Result<Comparison<T>, Error> {
    compare_watched(metric, left, right, options, &unwatched)
}

/// The same as [`compare`]. `progress` gets the work done and the work planned, which starts again
/// for a proof; it cancels by returning `false`.
pub fn compare_watched<T: Ord + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    options: &Options<T>,
    progress: Progress,
) -> Result<Comparison<T>, Error> {
    let (left, right) = (&*left.sequence(), &*right.sequence());
    options.check(&metric, left.len(), right.len())?;
    let problem = Problem::new(&metric, left, right, &options.rules);
    let plan = Plan::new(options, progress);
    let (solution, alignment) = search::solve(&problem, &plan)?;
    let score = Score::new(&metric, [left.len(), right.len()], solution.cost, solution.lower_bound);
    let mut alignment = match alignment {
        None => search::alignment(&problem, &solution, &plan)?,
        found => found,
    };
    let mut grouping = match &alignment {
        Some(alignment) => used_part(&problem, alignment),
        None => solution.grouping,
    };
    if problem.is_transposed {
        (grouping, alignment) = (grouping.transposed(), alignment.map(Alignment::transposed));
    }
    Ok(Comparison::new(score, grouping.to_schema(left.alphabet(), right.alphabet()), alignment))
}

/// The cost and the alignment under a given schema, which must keep to `rules`.
///
/// ```
/// use pstring_core::{Edit, Options, apply, compare};
///
/// let options = Options::default();
/// let learned = compare(Edit, "abba", "XYYX", &options)?.schema;
/// assert_eq!(apply(Edit, "aab", "XYY", &learned, &options.rules)?.distance, 1.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn apply<T: Ord + Clone>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    schema: &Schema<T>,
    rules: &Rules<T>,
) -> Result<Comparison<T>, Error> {
    let (left, right) = (&*left.sequence(), &*right.sequence());
    check_lengths(&metric, left.len(), right.len())?;
    schema.check(rules)?;
    let held = |rules| Limits::new(rules, left.alphabet(), right.alphabet()).held;
    let as_rules = Rules::default().fixed_to(schema);
    let matches = Matches::from_pairs([held(rules), held(&as_rules)].concat());
    let (a, b) = (&left.shape.symbols, &right.shape.symbols);
    let alignment = align(&metric, a, b, &matches);
    let cost =
        alignment.as_ref().map_or_else(|| metric.cost(a, b, &matches), |it| it.cost() as f64);
    if cost.is_nan() {
        return Err(Error::NotANumber);
    }
    let problem = Problem::new(&metric, left, right, rules);
    let bound =
        if problem.limits.leaves_no_choice() { cost } else { search::lower_bound(&problem) };
    let score = Score::new(&metric, [a.len(), b.len()], cost, bound);
    Ok(Comparison::new(score, schema.clone(), alignment))
}

/// The smallest schema that has all of an alignment's matches.
fn used_part(problem: &Problem, alignment: &Alignment) -> Grouping {
    let matched = alignment.walk().filter(|(step, ..)| *step == Step::Match);
    let pairs = matched.map(|(_, i, j)| (problem.left.symbols[i], problem.right.symbols[j]));
    Grouping::joining(&problem.limits, pairs.filter(|&(a, b)| !problem.limits.holds(a, b)))
}
