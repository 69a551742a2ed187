//! What distance two strings would have by chance.

use std::cmp::Reverse;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use rayon::prelude::*;

use crate::alphabet::distinct;
use crate::{
    Builtin, Cancelled, Error, Metric, Options, Progress, Rules, Sequence, Symbol, Symbols,
    distance_watched, unwatched,
};

/// How many shuffles [`significance`] needs for a p-value as low as 0.01.
pub const DEFAULT_SHUFFLES: usize = 99;

/// Once this many shuffles do as well as the real strings, more would not make the p-value small
/// (Besag and Clifford, 1991).
const ENOUGH_TIES: usize = 10;
/// The fewest pieces that make a good shuffle.
const FEWEST_PIECES: usize = 24;
/// Strings with more pieces than this keep neighbouring ones together.
const MANY_PIECES: usize = 128;

/// How a distance compares with chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Significance {
    /// The mean distance of the shuffled strings.
    pub chance: f64,
    /// How likely unrelated strings are to come this close.
    pub p_value: f64,
    /// How many shuffles were compared. Clearly unrelated strings need few.
    pub shuffles: usize,
}

/// Compares the strings' distance with that of up to `shuffles` shuffled copies.
///
/// A shuffle keeps a string's runs, how often each symbol follows each other, and in prose its
/// words. The real strings and the copies get the same search, without `exact`, which could not
/// finish on unrelated strings.
///
/// ```
/// use pstring_core::{Edit, Options, significance};
///
/// let plain = b"the rain in the valley had not let up for nine days and the river was rising";
/// let cipher = plain.map(|letter| letter ^ 0x55);
/// let found = significance(Edit, plain, &cipher, 19, &Options::default())?;
/// assert!(found.p_value <= 0.05 && found.chance > 30.0);
/// # Ok::<(), pstring_core::Error>(())
/// ```
pub fn significance<T: Ord + Hash + Clone + Sync>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    shuffles: usize,
    options: &Options<T>,
) -> Result<Significance, Error> {
    significance_watched(metric, left, right, shuffles, options, &unwatched)
}

/// The same as [`significance`], for a caller who follows the progress or may cancel.
pub fn significance_watched<T: Ord + Hash + Clone + Sync>(
    metric: impl Metric,
    left: &(impl Symbols<Symbol = T> + ?Sized),
    right: &(impl Symbols<Symbol = T> + ?Sized),
    shuffles: usize,
    options: &Options<T>,
    progress: Progress,
) -> Result<Significance, Error> {
    let (left, right) = (&*left.sequence(), &*right.sequence());
    if metric.builtin() == Some(Builtin::Jaccard) {
        return Err(Error::Orderless("say whether a distance is due to chance"));
    }
    let options = options.clone().with_exact(false).with_time_limit(None);
    let (shuffles, done) = (shuffles.max(1), AtomicU64::new(0));
    let report = |_, _| progress(done.load(Ordering::Relaxed), shuffles as u64);
    let observed = distance_watched(&metric, left, right, &options, &report)?.distance;
    let by_chance = |seed: usize| -> Result<f64, Error> {
        let mut rng = Rng::with_seed(seed as u64);
        let [left, right] = [left, right].map(|string| {
            let named = |id: Symbol| &string.alphabet()[id as usize];
            Sequence::from_iter(shuffled(string, &mut rng).into_iter().map(named))
        });
        let score = distance_watched(&metric, &left, &right, &options, &report)?;
        Cancelled::check(progress, done.fetch_add(1, Ordering::Relaxed) + 1, shuffles as u64)?;
        Ok(score.distance)
    };
    let (mut total, mut tried, mut ties) = (0.0, 0, 0);
    while tried < shuffles && ties < ENOUGH_TIES {
        // No more than could be needed, so that nothing is wasted.
        let batch = tried..shuffles.min(tried + ENOUGH_TIES - ties);
        let found: Vec<f64> = batch.into_par_iter().map(by_chance).collect::<Result<_, _>>()?;
        total += found.iter().sum::<f64>();
        tried += found.len();
        ties += found.iter().filter(|distance| **distance <= observed).count();
    }
    let own = usize::from(ties < ENOUGH_TIES);
    let p_value = (ties + own) as f64 / (tried + own) as f64;
    Ok(Significance { chance: total / tried as f64, p_value, shuffles: tried })
}

/// Whether the rules leave so many different symbols free that almost any string of this length
/// would match, as `dog` matches `cat`.
///
/// ```
/// use pstring_core::{Rules, hardly_repeats};
///
/// assert!(hardly_repeats(b"cat", &Rules::default()));
/// assert!(!hardly_repeats(b"banana", &Rules::default()));
/// assert!(!hardly_repeats(b"cat", &Rules::new(0, 0).with_identity(true)));
/// ```
pub fn hardly_repeats<T: Ord>(string: &[T], rules: &Rules<T>) -> bool {
    let mut free = std::collections::BTreeSet::new();
    free.extend(string.iter().filter(|symbol| !rules.is_constant(symbol)));
    rules.pi().0.min(rules.pi().1) > 0 && 4 * free.len() > 3 * string.len()
}

/// The string with its pieces in a random order.
///
/// Pieces are cut where a run of one chosen symbol starts. They all start alike, so they fit
/// together in any order without a new pair of neighbours. The symbol with the most runs goes
/// first, and others follow if it gives too few pieces.
fn shuffled<T>(string: &Sequence<T>, rng: &mut Rng) -> Vec<Symbol> {
    let mut symbols = string.shape.symbols.to_vec();
    let mut runs: Vec<&[Symbol]> = string.shape.symbols.chunk_by(Symbol::eq).collect();
    if runs.len() < 2 * string.alphabet().len() {
        // Most neighbours occur once, so keeping them would keep the whole string.
        rng.shuffle(&mut runs);
        return runs.concat();
    }
    let mut counts = vec![0; string.alphabet().len()];
    runs.iter().for_each(|run| counts[run[0] as usize] += 1);
    let mut order = distinct(runs.iter().map(|run| run[0]));
    order.sort_by_key(|symbol| Reverse(counts[*symbol as usize]));
    let mut pieces = 0;
    for symbol in order.into_iter().take(FEWEST_PIECES) {
        let starts_run =
            |at: &usize| symbols[*at] == symbol && (*at == 0 || symbols[at - 1] != symbol);
        let together = (counts[symbol as usize] / MANY_PIECES).max(1);
        let cuts: Vec<usize> = (0..symbols.len()).filter(starts_run).step_by(together).collect();
        let mut inner: Vec<_> = cuts.windows(2).map(|cut| &symbols[cut[0]..cut[1]]).collect();
        pieces += inner.len();
        rng.shuffle(&mut inner);
        let inner = inner.concat();
        symbols[cuts[0]..][..inner.len()].copy_from_slice(&inner);
        if pieces >= FEWEST_PIECES {
            break;
        }
    }
    symbols
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edit;

    /// A walk over eight levels that lingers on each.
    fn walk(rng: &mut Rng) -> Vec<u8> {
        let mut level = 0;
        let step = |_| {
            level = (level + rng.choice([1, 7]).unwrap()) % 8;
            vec![level; rng.usize(1..6)]
        };
        (0..50).flat_map(step).collect()
    }

    #[test]
    fn a_shuffle_keeps_runs_and_neighbours() {
        let string = Sequence::new(&walk(&mut Rng::with_seed(1)));
        let structure = |symbols: &[Symbol]| {
            let runs: Vec<_> = symbols.chunk_by(Symbol::eq).collect();
            let mut steps: Vec<_> = runs.windows(2).map(|it| (it[0].to_vec(), it[1][0])).collect();
            steps.sort();
            steps
        };
        let copy = shuffled(&string, &mut Rng::with_seed(2));
        assert_ne!(copy[..], string.shape.symbols[..]);
        assert_eq!(structure(&copy), structure(&string.shape.symbols));
    }

    #[test]
    fn only_related_strings_are_significant() {
        let options = Options { effort: 0.05, ..Options::default() };
        let p_value = |left: &[u8], right: &[u8]| {
            significance(Edit, left, right, 19, &options).unwrap().p_value
        };
        let rng = &mut Rng::with_seed(3);
        let false_alarms = (0..20).filter(|_| p_value(&walk(rng), &walk(rng)) <= 0.05).count();
        assert!(false_alarms <= 3, "{false_alarms}");
        let string = walk(rng);
        let renamed: Vec<u8> = string.iter().skip(10).map(|level| 7 - level).collect();
        assert_eq!(p_value(&string, &renamed), 0.05);
        assert_eq!(p_value(b"", b"aaa"), 1.0);
    }
}
