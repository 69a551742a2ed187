//! The paper's generalised metric function, and the four that are built in.

use std::fmt;
use std::str::FromStr;

use crate::alphabet::distinct;
use crate::kernel::{Band, Columns, Edits, Sweep};
use crate::{Alignment, Error, Matches, Symbol, overlap};

/// A distance that asks [`Matches`] wherever it would ask whether two symbols are equal.
///
/// Implement it, and [`compare`](crate::compare) searches the schemas for you.
///
/// ```
/// use pstring_core::{Matches, Metric, Options, Symbol, compare};
///
/// /// The symbols that are left once the matching prefix is removed.
/// struct Prefix;
///
/// impl Metric for Prefix {
///     fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
///         let common = left.iter().zip(right).take_while(|(a, b)| matches.contains(**a, **b));
///         (left.len().max(right.len()) - common.count()) as f64
///     }
///
///     fn is_monotone(&self) -> bool {
///         true
///     }
/// }
///
/// let found = compare(Prefix, "abacus", "XYXZZY", &Options::default())?;
/// assert_eq!(found.distance, 2.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub trait Metric: Sync {
    /// The cost under one relation: 0 or more, and not NaN.
    ///
    /// The search numbers each string's symbols apart, so only `matches` relates the two.
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64;

    /// What a normalised distance is divided by, for strings of these lengths.
    fn scale(&self, left_len: usize, right_len: usize) -> f64 {
        left_len.max(right_len) as f64
    }

    /// Whether more matches never cost more. If so, proofs can skip most schemas.
    fn is_monotone(&self) -> bool {
        false
    }

    /// The built-in metric that this one equals, whose fast paths the search then takes.
    fn builtin(&self) -> Option<Builtin> {
        None
    }
}

impl<M: Metric + ?Sized> Metric for &M {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        (**self).cost(left, right, matches)
    }

    fn scale(&self, left_len: usize, right_len: usize) -> f64 {
        (**self).scale(left_len, right_len)
    }

    fn is_monotone(&self) -> bool {
        (**self).is_monotone()
    }

    fn builtin(&self) -> Option<Builtin> {
        (**self).builtin()
    }
}

/// The metrics of the paper.
///
/// ```
/// use pstring_core::{Builtin, Lcs};
///
/// assert_eq!("lcs".parse::<Builtin>()?, Lcs);
/// # Ok::<(), pstring_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// Insertions, deletions and substitutions: the paper's MPED.
    #[default]
    Edit,
    /// Substitutions alone. Comparisons refuse unequal lengths, and their cost is infinite.
    Hamming,
    /// Insertions and deletions alone: both lengths less twice the longest common subsequence.
    Lcs,
    /// The share of the two sets of symbols that matches nothing: the paper's MPJD.
    Jaccard,
}

impl Builtin {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Edit, Self::Hamming, Self::Lcs, Self::Jaccard];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Hamming => "hamming",
            Self::Lcs => "lcs",
            Self::Jaccard => "jaccard",
        }
    }

    /// The kernel's recurrence, for the metrics that have one.
    pub(crate) fn edits(self) -> Option<Edits> {
        match self {
            Self::Edit => Some(Edits::All),
            Self::Lcs => Some(Edits::GapsOnly),
            Self::Hamming | Self::Jaccard => None,
        }
    }
}

impl Metric for Builtin {
    fn cost(&self, left: &[Symbol], right: &[Symbol], matches: &Matches) -> f64 {
        if let Some(edits) = self.edits() {
            let columns = Columns::new(right);
            let mut masks = columns.masks(left, |symbol| matches.partners(symbol).iter().copied());
            Sweep::new(edits).distance(&mut masks, left.len(), columns.symbols()) as f64
        } else if *self == Self::Jaccard {
            let set = |string: &[Symbol]| distinct(string.iter().copied());
            overlap(&set(left), &set(right), matches).distance()
        } else if left.len() == right.len() {
            left.iter().zip(right).filter(|(a, b)| !matches.contains(**a, **b)).count() as f64
        } else {
            f64::INFINITY
        }
    }

    fn scale(&self, left_len: usize, right_len: usize) -> f64 {
        match self {
            Self::Edit | Self::Hamming => left_len.max(right_len) as f64,
            Self::Lcs => (left_len + right_len) as f64,
            Self::Jaccard => 1.0,
        }
    }

    fn is_monotone(&self) -> bool {
        true
    }

    fn builtin(&self) -> Option<Builtin> {
        Some(*self)
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| Error::UnknownMetric(name.to_owned()))
    }
}

/// A cheapest [`Alignment`] under `matches`. Jaccard and users' metrics have none, nor has Hamming
/// on unequal lengths.
///
/// Among equal costs it prefers, from the end, a pair of symbols, then a deletion.
///
/// ```
/// use pstring_core::{Lcs, Matches, align};
///
/// let matches = Matches::from_pairs([(0, 0), (1, 1)]);
/// assert_eq!(align(Lcs, &[0, 1, 1], &[1, 1, 0], &matches).unwrap().cost(), 2);
/// ```
pub fn align(
    metric: impl Metric,
    left: &[Symbol],
    right: &[Symbol],
    matches: &Matches,
) -> Option<Alignment> {
    let metric = metric.builtin()?;
    let Some(edits) = metric.edits() else {
        let matched = left.iter().zip(right).map(|(a, b)| matches.contains(*a, *b));
        return (metric == Builtin::Hamming && left.len() == right.len())
            .then(|| Alignment::without_gaps(matched));
    };
    let columns = Columns::new(right);
    let mut masks = columns.masks(left, |symbol| matches.partners(symbol).iter().copied());
    let mut sweep = Sweep::new(edits);
    // On long strings, knowing the cost first narrows the band by more than it takes to find.
    let band = match left.len().min(right.len()) {
        ..1024 => Band::FULL,
        _ => Band::Within(sweep.distance(&mut masks, left.len(), columns.symbols())),
    };
    Some(sweep.align(&mut masks, left.len(), columns.symbols(), band))
}
