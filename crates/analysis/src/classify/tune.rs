//! Choosing a distance and k, with an accuracy that the choosing has not inflated.

use super::{Validation, labelled, voters, votes_right};
use crate::{Neighbor, Progress, Result, Space, require};

const VOTERS: [usize; 5] = [1, 3, 5, 7, 9];
const FOLDS: usize = 10;

/// Enough neighbours to leave the largest k when a fold is taken out.
const SPARE_FACTOR: usize = 3;

/// More items than this tell little more, so only a seeded sample is tried. All of them vote.
const MOST_TESTED: usize = 3_000;

/// The best of the candidates, and how well choosing in this way does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning<T> {
    /// The best candidate; of equals, the first.
    pub choice: T,
    /// The best number of voters.
    pub k: usize,
    /// Nested cross-validation: each tenth of the items is scored, leaving one out, under the
    /// choice that the other nine tenths make without it.
    pub validation: Validation,
}

/// Chooses among spaces over the same items, which it sees one at a time, and chooses k.
///
/// ```
/// use termdist_analysis::{Tuner, from_fn, unwatched};
///
/// // The label is an item's last digit, which only the second distance looks at.
/// let labels: Vec<_> = (0..60).map(|item| Some(item % 10)).collect();
/// let mut tuner = Tuner::new(&labels, None)?;
/// tuner.offer("tens", &from_fn(60, |a, b| (a / 10).abs_diff(b / 10) as f64), &unwatched)?;
/// tuner.offer("ones", &from_fn(60, |a, b| (a % 10).abs_diff(b % 10) as f64), &unwatched)?;
/// let tuning = tuner.finish()?;
/// assert_eq!((tuning.choice, tuning.validation.accuracy()), ("ones", 1.0));
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub struct Tuner<'a, T> {
    folds: Folds<'a>,
    ks: Vec<usize>,
    candidates: Vec<T>,
    trials: Vec<Trial>,
}

impl<'a, T> Tuner<'a, T> {
    /// Without a `k`, it tries 1, 3, 5, 7 and 9.
    pub fn new(labels: &'a [Option<usize>], k: Option<usize>) -> Result<Self> {
        let ks = k.map_or(VOTERS.to_vec(), |k| vec![k]);
        Ok(Self { folds: Folds::new(labels)?, ks, candidates: Vec::new(), trials: Vec::new() })
    }

    /// Tries `space`, which the result calls `candidate` if it wins.
    pub fn offer(&mut self, candidate: T, space: &dyn Space, progress: Progress) -> Result<()> {
        let listed = self.ks[self.ks.len() - 1].saturating_mul(SPARE_FACTOR);
        let lists = voters(space, self.folds.labels, self.folds.tested.clone(), listed, progress)?;
        let (lists, number) = (lists.collect::<Result<Vec<_>>>()?, self.candidates.len());
        self.trials.extend(self.ks.iter().map(|k| self.folds.trial(number, *k, &lists)));
        self.candidates.push(candidate);
        Ok(())
    }

    /// The best of what was offered.
    pub fn finish(mut self) -> Result<Tuning<T>> {
        require(!self.trials.is_empty(), || "there are no candidates to choose from".into())?;
        let best = |score: &dyn Fn(&Trial) -> usize| {
            let better = |best, next| if score(next) > score(best) { next } else { best };
            self.trials.iter().fold(&self.trials[0], better)
        };
        let correct = (0..FOLDS).map(|fold| best(&|trial| trial.without[fold]).within[fold]).sum();
        let validation = Validation { correct, tested: self.folds.tested.len() };
        let Trial { candidate, k, .. } = *best(&|trial| trial.within.iter().sum());
        Ok(Tuning { choice: self.candidates.swap_remove(candidate), k, validation })
    }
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
    fn new(labels: &'a [Option<usize>]) -> Result<Self> {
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
