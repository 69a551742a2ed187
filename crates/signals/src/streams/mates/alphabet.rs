//! How a stream's values become symbols.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::statistics::mean;
use crate::streams::{Error, Kind};

/// The categories that a stream can tell apart. Later ones count as one more.
pub const MOST_CATEGORIES: usize = 64;

pub(crate) const MISSING: u8 = u8::MAX;

/// Whole numbers with no more different values than this may be codes, so each gets a symbol.
const MOST_CODES: usize = 24;

/// How values become symbols. Categories are their own symbols under all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// All of the others, each used where training shows that it holds.
    Auto,
    /// Levels of equal width.
    Width,
    /// Levels that are equally common.
    Quantiles,
    /// How far the value rose or fell, over 1, 8 and 32 steps.
    Changes,
}

impl Symbols {
    /// Each choice with its name.
    pub const NAMES: [(&str, Self); 4] = [
        ("auto", Self::Auto),
        ("width", Self::Width),
        ("quantiles", Self::Quantiles),
        ("changes", Self::Changes),
    ];

    pub(crate) fn views(self) -> &'static [View] {
        use View::{Changes, Quantiles, Width};
        const ALL: &[View] = &[Width, Quantiles, Changes(1), Changes(8), Changes(32)];
        match self {
            Self::Auto => ALL,
            Self::Width => &ALL[..1],
            Self::Quantiles => &ALL[1..2],
            Self::Changes => &ALL[2..],
        }
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().find(|(name, _)| *name == text).map(|&(_, symbols)| symbols);
        found.ok_or(Error::Option("the symbols must be auto, width, quantiles or changes"))
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

/// One way to spell every stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum View {
    Width,
    Quantiles,
    /// Over this many steps.
    Changes(usize),
}

impl View {
    /// The steps of `window` whose symbols owe nothing to earlier ones, so that a fault is not held
    /// against the window after it. None, if they would be too small a part.
    pub fn within(self, window: &Range<usize>) -> Range<usize> {
        let memory = match self {
            Self::Changes(span) => span + smoothing(span) - 1,
            _ => 0,
        };
        if 3 * memory > 2 * window.len() { 0..0 } else { window.start + memory..window.end }
    }

    pub fn is_known(self) -> bool {
        Symbols::Auto.views().contains(&self)
    }

    pub fn is_levels(self) -> bool {
        !matches!(self, Self::Changes(_))
    }
}

/// What some symbols stand for, in the sensor's own units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Values {
    /// These categories.
    Categories(Vec<usize>),
    /// Values in these ranges, each from its lowest to its highest.
    Levels(Vec<(f64, f64)>),
    /// Changes in these ranges, over so many steps.
    Changes(Vec<(f64, f64)>, usize),
}

/// One stream's symbols under one view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Alphabet {
    Categories {
        known: usize,
    },
    Ranges {
        /// The steps that a change spans, or `None` for levels.
        span: Option<usize>,
        /// Symbol `s` takes the values above `s` of these.
        edges: Vec<f64>,
        /// The lowest and highest value that each symbol took in training.
        seen: Vec<(f64, f64)>,
    },
}

impl Alphabet {
    pub fn learn(values: &[f64], kind: Kind, view: View, bins: usize) -> Self {
        let levels = sorted(values.iter().copied());
        if kind == Kind::Categorical {
            let last = levels.last().map_or(0, |&last| last as usize);
            return Self::Categories { known: last.min(MOST_CATEGORIES - 1) + 1 };
        }
        let mut distinct = levels.clone();
        distinct.dedup();
        let codes =
            distinct.len() <= MOST_CODES && distinct.iter().all(|value| value.fract() == 0.0);
        let (span, values, edges) = match view {
            // A switch has nothing to say but its state, which may well drive another's changes.
            View::Changes(span) if distinct.len() > 2 => {
                let changes = sorted(smooth_changes(values, span).into_iter());
                let edges = change_edges(&changes);
                (Some(span), changes, edges)
            }
            _ if codes || distinct.len() <= bins => {
                (None, levels, distinct.array_windows().map(|&[a, b]| a.midpoint(b)).collect())
            }
            _ => {
                let edges = level_edges(&levels, view, bins);
                (None, levels, edges)
            }
        };
        let (edges, seen) = occupied(&values, &edges);
        Self::Ranges { span, edges, seen }
    }

    /// The number of symbols.
    pub fn len(&self) -> usize {
        match self {
            Self::Categories { known } => known + 1,
            Self::Ranges { edges, .. } => edges.len() + 1,
        }
    }

    /// Whether [`learn`](Self::learn) could have made it.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Categories { known } => *known <= MOST_CATEGORIES,
            Self::Ranges { span, edges, .. } => {
                edges.len() < MISSING.into() && span.is_none_or(|it| View::Changes(it).is_known())
            }
        }
    }

    pub fn spell(&self, values: &[f64]) -> Vec<u8> {
        let symbol = |value: f64| match self {
            _ if value.is_nan() => MISSING,
            Self::Categories { known } => (value as usize).min(*known) as u8,
            Self::Ranges { edges, .. } => edges.iter().filter(|&&edge| value > edge).count() as u8,
        };
        match self {
            Self::Ranges { span: Some(span), .. } => {
                smooth_changes(values, *span).into_iter().map(symbol).collect()
            }
            _ => values.iter().copied().map(symbol).collect(),
        }
    }

    /// What `symbols`, in rising order, stand for. Neighbouring ranges are joined.
    pub fn describe(&self, symbols: &[usize]) -> Values {
        let Self::Ranges { span, seen, .. } = self else {
            return Values::Categories(symbols.to_vec());
        };
        let runs = symbols.chunk_by(|a, b| a + 1 == *b);
        let ranges = runs.map(|run| (seen[run[0]].0, seen[run[run.len() - 1]].1)).collect();
        match span {
            Some(span) => Values::Changes(ranges, *span),
            None => Values::Levels(ranges),
        }
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Each value less the last one known `span` steps before it.
pub(crate) fn changes(values: &[f64], span: usize) -> impl Iterator<Item = f64> {
    let mut earlier = f64::NAN;
    values.iter().enumerate().map(move |(step, value)| {
        if step >= span && !values[step - span].is_nan() {
            earlier = values[step - span];
        }
        value - earlier
    })
}

fn smoothing(span: usize) -> usize {
    span.div_ceil(4)
}

/// Changes averaged over a quarter of their span, so that noise does not drown a slow movement.
fn smooth_changes(values: &[f64], span: usize) -> Vec<f64> {
    let raw: Vec<f64> = changes(values, span).collect();
    let smooth = |(step, change): (usize, &f64)| {
        let last = &raw[(step + 1).saturating_sub(smoothing(span))..=step];
        if change.is_nan() {
            f64::NAN
        } else {
            mean(last.iter().copied().filter(|it| !it.is_nan()))
        }
    };
    raw.iter().enumerate().map(smooth).collect()
}

fn at_share(sorted: &[f64], share: f64) -> f64 {
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

fn level_edges(sorted: &[f64], view: View, bins: usize) -> Vec<f64> {
    // A few spikes must not squeeze everything else into one bin.
    let (low, high) = (at_share(sorted, 0.01), at_share(sorted, 0.99));
    let shares = (1..bins).map(|bin| bin as f64 / bins as f64);
    match view {
        View::Quantiles => shares.map(|share| at_share(sorted, share)).collect(),
        _ => shares.map(|share| low + share * (high - low)).collect(),
    }
}

/// Still, and three sizes of rise and of fall.
fn change_edges(changes: &[f64]) -> Vec<f64> {
    let sizes = sorted(changes.iter().map(|change| change.abs()).filter(|&size| size > 0.0));
    if sizes.is_empty() {
        return Vec::new();
    }
    // A sensor's readings move in whole quanta, whose rounding errors must not straddle an edge.
    let edges = [0.25, 0.6, 0.88].map(|share| at_share(&sizes, share) * (1.0 - 1e-6));
    sorted(edges.into_iter().flat_map(|edge| [-edge, edge]))
}

/// The edges between the bins that hold any of the values, and the range held by each.
fn occupied(sorted: &[f64], edges: &[f64]) -> (Vec<f64>, Vec<(f64, f64)>) {
    let mut rest = sorted;
    let mut seen = Vec::new();
    for &edge in edges.iter().chain(&[f64::INFINITY]) {
        let held;
        (held, rest) = rest.split_at(rest.partition_point(|&value| value <= edge));
        seen.extend(held.first().copied().zip(held.last().copied()));
    }
    (seen.array_windows().map(|[below, above]| below.1.midpoint(above.0)).collect(), seen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_view_spells_the_same_values_its_own_way() {
        let values = [0.5, 1.5, 2.5, f64::NAN, 3.5, 20.5, 20.5, 19.5];
        let spell = |view| Alphabet::learn(&values, Kind::Numeric, view, 2).spell(&values);
        assert_eq!(spell(View::Width), [0, 0, 0, MISSING, 0, 1, 1, 1]);
        assert_eq!(spell(View::Changes(1)), [MISSING, 2, 2, MISSING, 2, 3, 1, 0]);
        let squares: Vec<f64> = (0..9).map(|root| f64::from(root * root) + 0.5).collect();
        let halves = Alphabet::learn(&squares, Kind::Numeric, View::Quantiles, 2);
        assert_eq!(halves.describe(&[0]), Values::Levels(vec![(0.5, 16.5)]));
        assert_eq!(halves.describe(&[0, 1]), Values::Levels(vec![(0.5, 64.5)]));
    }

    #[test]
    fn a_new_category_is_a_symbol_of_its_own() {
        let alphabet = Alphabet::learn(&[0.0, 1.0], Kind::Categorical, View::Changes(1), 8);
        assert_eq!(alphabet.spell(&[1.0, 0.0, 2.0, 900.0]), [1, 0, 2, 2]);
    }
}
