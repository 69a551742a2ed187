//! Where a pattern occurs in a long text, up to renaming.
//!
//! An occurrence with `k` errors has one of `k + 1` [`pieces`] of the pattern intact. Each place
//! where a piece occurs [`renamed`] fixes a part of the schema, and [`grow`] settles the rest.
//! Where there is no schema to choose, the search is [`direct`].

mod direct;
mod draft;
mod grow;
mod pieces;
mod renamed;
mod scan;
#[cfg(test)]
mod tests;
mod variants;
mod waves;

use crate::limits::{LEFT, Limits, RIGHT};
use crate::{
    Builtin, Error, Matches, Metric, Progress, Rules, Schema, Sequence, Symbol, Symbols, unwatched,
};
use grow::{Hit, Hits};
use renamed::Gap;

/// The most errors that [`find`] allows. Its memory grows with their square.
const MAX_ERRORS: usize = 2_000;
/// The most symbols that a text may have, so that a position fits in 31 bits.
const MAX_TEXT: usize = 1_000_000_000;

/// The budget at an effort of 1, in pairs of symbols looked at.
const BASE_WORK: f64 = 4e8;
const WORK_A_SYMBOL: f64 = 2e3;

/// What counts as an occurrence. The default is an exact one under a one-to-one renaming.
#[derive(Clone, Debug, PartialEq)]
pub struct FindOptions<T = Symbol> {
    /// Which schemas are valid. The pattern is the left string, and the text the right one.
    pub rules: Rules<T>,
    /// The largest distance, which has to be less than the pattern's length.
    pub max_errors: usize,
    /// Scales the budget, which is counted in work and not in time. The default is 1.
    pub effort: f64,
}

impl<T> Default for FindOptions<T> {
    fn default() -> Self {
        Self { rules: Rules::default(), max_errors: 0, effort: 1.0 }
    }
}

impl<T> FindOptions<T> {
    /// Sets [`rules`](Self::rules).
    #[must_use]
    pub fn with_rules(self, rules: Rules<T>) -> Self {
        Self { rules, ..self }
    }

    /// Sets [`max_errors`](Self::max_errors).
    #[must_use]
    pub fn with_max_errors(self, max_errors: usize) -> Self {
        Self { max_errors, ..self }
    }

    /// Sets [`effort`](Self::effort).
    #[must_use]
    pub fn with_effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }
}

/// A part of the text that matches the pattern under a schema of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occurrence<T = Symbol> {
    /// Its positions in the text, from 0.
    pub span: std::ops::Range<usize>,
    /// Its distance from the pattern under `schema`.
    pub distance: usize,
    /// The pattern's symbols on the left, and the text's on the right.
    pub schema: Schema<T>,
}

/// The answer of [`find`].
#[derive(Clone, Debug)]
pub struct Occurrences<T = Symbol> {
    /// No occurrence with this many errors or fewer was missed. It is below `max_errors` only if
    /// the budget ran out, and the occurrences with more errors are then those found in time.
    pub complete_up_to: usize,
    hits: Vec<(usize, Hit)>,
    alphabets: [Vec<T>; 2],
}

impl<T: Clone> Occurrences<T> {
    /// The occurrences, in the order that they start.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Occurrence<T>> {
        self.hits.iter().map(|(end, hit)| Occurrence {
            span: hit.start..*end,
            distance: hit.distance,
            schema: hit.schema.to_schema(&self.alphabets[LEFT], &self.alphabets[RIGHT]),
        })
    }
}

/// Every place where `pattern` occurs in `text` under some schema, within `max_errors`.
///
/// Exact occurrences are all reported, overlapping or not, and under one-to-one rules with or
/// without constants they take linear time. An inexact one is left out if it ends within half the
/// pattern's length of one that is reported and is at least as close: it is the same occurrence
/// with a little more or less of the text.
///
/// ```
/// use pstring_core::{Edit, FindOptions, Rules, find};
///
/// let rules = Rules::default().constant(b'=').constant(b'+').constant(b';');
/// let options = FindOptions::default().with_rules(rules);
/// let found = find(Edit, b"x=x+y;", b"a=b+c;n=n+k;", &options)?;
/// assert_eq!(found.iter().map(|it| it.span).collect::<Vec<_>>(), [6..12]);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn find<T: Ord + Clone>(
    metric: impl Metric,
    pattern: &(impl Symbols<Symbol = T> + ?Sized),
    text: &(impl Symbols<Symbol = T> + ?Sized),
    options: &FindOptions<T>,
) -> Result<Occurrences<T>, Error> {
    find_watched(metric, pattern, text, options, &unwatched)
}

/// The same as [`find`], for a caller who follows the progress or may cancel.
pub fn find_watched<T: Ord + Clone>(
    metric: impl Metric,
    pattern: &(impl Symbols<Symbol = T> + ?Sized),
    text: &(impl Symbols<Symbol = T> + ?Sized),
    options: &FindOptions<T>,
    progress: Progress,
) -> Result<Occurrences<T>, Error> {
    let &FindOptions { max_errors, effort, .. } = options;
    let metric = metric
        .builtin()
        .ok_or_else(|| Error::Find("only the built-in metrics can locate a pattern".into()))?;
    let (pattern, text) = (pattern.sequence(), text.sequence());
    check(metric, pattern.len(), text.len(), max_errors)?;
    crate::options::check_effort(effort)?;
    let haystack = Haystack::new(metric, &pattern, &text, &options.rules);
    let (hits, complete_up_to) = match direct::hits(&haystack, max_errors, progress)? {
        Some(hits) => (hits, max_errors),
        None => by_pieces(&haystack, max_errors, effort, progress)?,
    };
    let mut hits: Vec<_> = hits.into_iter().collect();
    hits.sort_by_key(|(end, hit)| (hit.start, *end));
    let alphabets = [&pattern, &text].map(|string| string.alphabet().to_vec());
    Ok(Occurrences { complete_up_to, hits, alphabets })
}

/// The occurrences to report, and the number of errors up to which they are complete.
fn by_pieces(
    haystack: &Haystack,
    max_errors: usize,
    effort: f64,
    progress: Progress,
) -> Result<(Hits, usize), Error> {
    let budget = (effort * (BASE_WORK + WORK_A_SYMBOL * haystack.text.len() as f64)) as u64;
    let mut stretches = scan::stretches(haystack, max_errors);
    scan::scan(haystack, &mut stretches, 0, u64::MAX, progress)?;
    // Doubling costs little, and leaves the closest occurrences complete if the budget runs out.
    let mut complete_up_to = 0;
    for halvings in (0..max_errors.checked_ilog2().map_or(0, |log| log + 1)).rev() {
        if !scan::scan(haystack, &mut stretches, max_errors >> halvings, budget, progress)? {
            break;
        }
        complete_up_to = max_errors >> halvings;
    }
    let hits = stretches.into_iter().flat_map(|stretch| stretch.hits);
    Ok((variants::without_variants(hits, haystack.pattern.len()), complete_up_to))
}

fn check(metric: Builtin, pattern: usize, text: usize, max_errors: usize) -> Result<(), Error> {
    let fault = if metric == Builtin::Jaccard {
        return Err(Error::Orderless("locate a pattern"));
    } else if pattern == 0 {
        "the pattern is empty".into()
    } else if max_errors >= pattern {
        format!(
            "{max_errors} errors let a pattern of {pattern} symbols match anywhere; allow fewer"
        )
    } else if max_errors > MAX_ERRORS {
        format!("the limit is {MAX_ERRORS} errors; search for a part of the pattern")
    } else if pattern.max(text) > MAX_TEXT {
        format!("the limit is {MAX_TEXT} symbols; search the text in parts")
    } else {
        return Ok(());
    };
    Err(Error::Find(fault))
}

/// The pattern and the text with their symbols numbered, and the rules in those numbers.
struct Haystack<'a> {
    metric: Builtin,
    pattern: &'a [Symbol],
    text: &'a [Symbol],
    limits: Limits,
    held: Matches,
    /// Those of the pattern and of the text, if the rules are one-to-one.
    gaps: Option<[Vec<Gap>; 2]>,
}

impl<'a> Haystack<'a> {
    fn new<T: Ord>(
        metric: Builtin,
        pattern: &'a Sequence<T>,
        text: &'a Sequence<T>,
        rules: &Rules<T>,
    ) -> Self {
        let limits = Limits::new(rules, pattern.alphabet(), text.alphabet());
        let held = Matches::from_pairs(limits.held.iter().copied());
        let one_to_one = limits.pi.iter().all(|pi| *pi <= 1)
            && limits.held.iter().all(|(a, _)| limits.is_constant(LEFT, *a));
        let absent = text.alphabet().len() as Symbol;
        let in_text = |a| held.partners(a).first().copied().unwrap_or(absent);
        let gaps = one_to_one.then(|| {
            [
                Gap::of(&pattern.shape, |a| limits.is_constant(LEFT, a).then(|| in_text(a))),
                Gap::of(&text.shape, |b| limits.is_constant(RIGHT, b).then_some(b)),
            ]
        });
        let (pattern, text) = (&pattern.shape.symbols, &text.shape.symbols);
        Self { metric, pattern, text, limits, held, gaps }
    }
}
