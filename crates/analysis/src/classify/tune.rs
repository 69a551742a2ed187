//! Choosing a distance and k, with an accuracy that the choosing has not inflated.

use super::{Validation, labelled, voters, votes_right};
use crate::progress::staged;
use crate::{Error, Neighbor, Progress, Space, require};

const VOTERS: [usize; 5] = [1, 3, 5, 7, 9];
const FOLDS: usize = 10;

/// Enough neighbours to leave the largest k when a fold is taken out.
const SPARE_FACTOR: usize = 3;

/// More items than this tell little more, so only a seeded sample is tried. All of them vote.
const MOST_TESTED: usize = 3_000;

/// The best of the candidates, and how well choosing in this way does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// The number of the best candidate; of equals, the first.
    pub candidate: usize,
    /// The best number of voters.
    pub k: usize,
    /// Nested cross-validation: each tenth of the items is scored, leaving one out, under the
    /// choice that the other nine tenths make without it.
    pub validation: Validation,
}

/// Chooses one of `candidates` spaces over the same items, and k unless it is given. The spaces
/// are built one at a time.
///
/// ```
/// use termdist_analysis::{Error, from_fn, tune, unwatched};
///
/// // The label is an item's last digit, which only the second distance looks at.
/// let labels: Vec<_> = (0..60).map(|item| Some(item % 10)).collect();
/// let space = |candidate: usize| {
///     let part = move |item: usize| [item / 10, item % 10][candidate];
///     Ok::<_, Error>(from_fn(60, move |a, b| part(a).abs_diff(part(b)) as f64))
/// };
/// let tuning = tune(2, space, &labels, None, &unwatched)?;
/// assert_eq!((tuning.candidate, tuning.validation.accuracy()), (1, 1.0));
/// # Ok::<(), Error>(())
/// ```
pub fn tune<S: Space, E: From<Error>>(
    candidates: usize,
    mut space: impl FnMut(usize) -> Result<S, E>,
    labels: &[Option<usize>],
    k: Option<usize>,
    progress: Progress,
) -> Result<Tuning, E> {
    require(candidates > 0, || "there are no candidates to choose from".into())?;
    let folds = Folds::new(labels)?;
    let ks = k.as_ref().map_or(&VOTERS[..], std::slice::from_ref);
    let listed = ks[ks.len() - 1].saturating_mul(SPARE_FACTOR);
    let mut trials = Vec::new();
    for candidate in 0..candidates {
        let (space, progress) = (space(candidate)?, staged(candidate, candidates, progress));
        let lists = voters(&space, labels, folds.tested.clone(), listed, &progress)?;
        let lists = lists.collect::<Result<Vec<_>, _>>()?;
        trials.extend(ks.iter().map(|k| folds.trial(candidate, *k, &lists)));
    }
    let best = |score: &dyn Fn(&Trial) -> usize| {
        trials
            .iter()
            .fold(&trials[0], |best, next| if score(next) > score(best) { next } else { best })
    };
    let correct = (0..FOLDS).map(|fold| best(&|trial| trial.without[fold]).within[fold]).sum();
    let Trial { candidate, k, .. } = *best(&|trial| trial.within.iter().sum());
    Ok(Tuning { candidate, k, validation: Validation { correct, tested: folds.tested.len() } })
}

/// How many items one candidate and one k get right.
struct Trial {
    candidate: usize,
    k: usize,
    /// Among each fold's items.
    within: [usize; FOLDS],
    /// Among the other folds' items, when that fold does not vote.
    without: [usize; FOLDS],
}

struct Folds<'a> {
    labels: &'a [Option<usize>],
    tested: Vec<usize>,
    fold_of: Vec<Option<usize>>,
}

impl<'a> Folds<'a> {
    fn new(labels: &'a [Option<usize>]) -> Result<Self, Error> {
        let mut tested = labelled(labels)?;
        let mut rng = fastrand::Rng::with_seed(0);
        tested.sort_by_cached_key(|_| rng.u64(..));
        tested.truncate(MOST_TESTED);
        let mut fold_of = vec![None; labels.len()];
        for (place, item) in tested.iter().enumerate() {
            fold_of[*item] = Some(place % FOLDS);
        }
        Ok(Self { labels, tested, fold_of })
    }

    fn trial(&self, candidate: usize, k: usize, lists: &[Vec<Neighbor>]) -> Trial {
        let mut trial = Trial { candidate, k, within: [0; FOLDS], without: [0; FOLDS] };
        let mut voters = Vec::new();
        for (&item, list) in self.tested.iter().zip(lists) {
            for fold in 0..FOLDS {
                let own = self.fold_of[item] == Some(fold);
                let may_vote = |voter: &&Neighbor| own || self.fold_of[voter.item] != Some(fold);
                voters.clear();
                voters.extend(list.iter().filter(may_vote).take(k));
                let counts = if own { &mut trial.within } else { &mut trial.without };
                counts[fold] += usize::from(votes_right(self.labels, item, &voters));
            }
        }
        trial
    }
}
