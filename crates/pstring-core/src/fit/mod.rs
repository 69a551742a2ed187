//! One schema for two collections of strings: equations 6 and 7 of the paper.

mod fitter;
mod matrix;
mod objective;
mod profiles;
mod starts;
#[cfg(test)]
mod tests;
mod votes;

use std::collections::BTreeMap;
use std::hash::Hash;

use crate::options::{check_effort, check_lengths};
use crate::search::Plan;
use crate::{Error, Metric, Options, Progress, Schema, Sequence, Symbol, Symbols, unwatched};
use fitter::Fitter;
use objective::{Objective, cut_like};

/// The most pairs that [`Pairing::Unordered`] chooses among. Each takes 24 bytes.
pub(crate) const MAX_CHOICES: usize = 25_000_000;

/// Which strings of two collections are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pairing {
    /// The first with the first, and so on: equation 6.
    #[default]
    InOrder,
    /// Those of the cheapest matching that covers the smaller collection: equation 7.
    Unordered,
}

/// Two strings that are paired, by their indices from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FitPair {
    /// In the left collection.
    pub left: usize,
    /// In the right collection.
    pub right: usize,
    /// Their cost under the shared schema.
    pub distance: f64,
}

/// The answer of [`fit`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit<T = Symbol> {
    /// The mean distance of the pairs.
    pub distance: f64,
    /// The sum of their distances.
    pub total: f64,
    /// The total divided by the sum of the pairs' [scales](Metric::scale).
    pub normalized: f64,
    /// Whether it is proved that no schema costs less.
    pub optimal: bool,
    /// No schema gives a mean below this.
    pub lower_bound: f64,
    /// The schema that all pairs share.
    pub schema: Schema<T>,
    /// The pairs, by left string.
    pub pairs: Vec<FitPair>,
}

/// The one schema under which two collections are closest, and with [`Pairing::Unordered`] also
/// which of their strings belong together.
///
/// ```
/// use pstring_core::{Edit, Options, Pairing, fit};
///
/// let words = ["seed", "desert", "tree", "street"];
/// let coded = ["1233", "412331", "4335", "534321"];
/// let found = fit(Edit, &words, &coded, Pairing::Unordered, &Options::default())?;
/// assert_eq!(found.distance, 0.0);
/// assert_eq!(found.pairs.iter().map(|pair| pair.right).collect::<Vec<_>>(), [2, 3, 0, 1]);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn fit<T: Ord + Hash + Clone>(
    metric: impl Metric,
    left: &[impl Symbols<Symbol = T>],
    right: &[impl Symbols<Symbol = T>],
    pairing: Pairing,
    options: &Options<T>,
) -> Result<Fit<T>, Error> {
    fit_watched(metric, left, right, pairing, options, &unwatched)
}

/// The same as [`fit`], for a caller who follows the progress or may cancel.
pub fn fit_watched<T: Ord + Hash + Clone>(
    metric: impl Metric,
    left: &[impl Symbols<Symbol = T>],
    right: &[impl Symbols<Symbol = T>],
    pairing: Pairing,
    options: &Options<T>,
    progress: Progress,
) -> Result<Fit<T>, Error> {
    let metric: &dyn Metric = &metric;
    let lefts: Vec<_> = left.iter().map(Symbols::sequence).collect();
    let rights: Vec<_> = right.iter().map(Symbols::sequence).collect();
    let [left, right] =
        [&lefts, &rights].map(|side| Vec::from_iter(side.iter().map(|it| &it.shape.symbols[..])));
    check(metric, &left, &right, pairing)?;
    let &Options { effort, exact, time_limit, .. } = options;
    check_effort(effort)?;

    let all: Sequence<T> = lefts.iter().chain(&rights).flat_map(|string| string.iter()).collect();
    let numbers: BTreeMap<&T, Symbol> = all.alphabet().iter().zip(0..).collect();
    let unused = numbers.len() as Symbol;
    let rules = options.rules.map(|symbol| numbers.get(symbol).copied().unwrap_or(unused));
    let (lefts, rights) = all.shape.symbols.split_at(left.iter().map(|it| it.len()).sum());
    let whole = &Objective {
        metric,
        pairing,
        left: cut_like(lefts, &left),
        right: cut_like(rights, &right),
    };
    let options = &Options { rules, effort, exact, time_limit };
    let (alphabet_len, plan) = (numbers.len(), Plan::new(options, progress));
    let (best, bound) = Fitter { whole, options, alphabet_len, progress, plan }.run()?;

    let scale = |pair: &FitPair| metric.scale(left[pair.left].len(), right[pair.right].len());
    let (scale, count) = (best.pairs.iter().map(scale).sum::<f64>(), best.pairs.len() as f64);
    Ok(Fit {
        distance: best.total / count,
        total: best.total,
        normalized: if scale > 0.0 { best.total / scale } else { 0.0 },
        optimal: bound >= best.total,
        lower_bound: bound.min(best.total) / count,
        schema: best.schema.map(|number| all.alphabet()[*number as usize].clone()),
        pairs: best.pairs,
    })
}

fn check<T>(
    metric: &dyn Metric,
    left: &[&[T]],
    right: &[&[T]],
    pairing: Pairing,
) -> Result<(), Error> {
    let counts = (left.len(), right.len());
    match pairing {
        _ if left.is_empty() || right.is_empty() => Err(Error::EmptyCollection),
        Pairing::InOrder if left.len() != right.len() => {
            Err(Error::UnequalCounts(counts.0, counts.1))
        }
        Pairing::InOrder => left.iter().zip(right).enumerate().try_for_each(|(index, (a, b))| {
            check_lengths(metric, a.len(), b.len())
                .map_err(|cause| Error::InPair(index, cause.into()))
        }),
        Pairing::Unordered if left.len().saturating_mul(right.len()) > MAX_CHOICES => {
            Err(Error::TooManyChoices(counts.0, counts.1))
        }
        Pairing::Unordered => {
            left.iter().chain(right).try_for_each(|it| check_lengths(metric, it.len(), it.len()))
        }
    }
}
