//! Choosing a distance and k, with an accuracy that the choosing has not inflated.

use super::{Validation, Vote, VoterGroup, Voters, for_each_vote, labelled};
use crate::order::spread;
use crate::{Progress, Result, Space, require};

const PLAIN_VOTERS: [usize; 5] = [1, 3, 5, 7, 9];
const WEIGHTED_VOTERS: [usize; 2] = [7, 15];
const FOLDS: usize = 10;

/// Enough neighbours to leave the largest k when a fold is taken out.
const SPARE_FACTOR: usize = 3;

/// More items than this tell little more, so only a sample is tried. All of them vote.
const MOST_TESTED: usize = 3_000;

/// The best of the candidates, and how well choosing in this way does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning<T> {
    /// The best candidate; of equals, the first.
    pub choice: T,
    /// The best number of voters.
    pub k: usize,
    /// Whether their votes are best [weighted](Vote::weighted).
    pub weighted: bool,
    /// Nested cross-validation: each tenth of the items is scored, leaving one out, under the
    /// choice that the other nine tenths make without it.
    pub validation: Validation,
}

impl<T> Tuning<T> {
    /// The best vote.
    pub fn vote(&self) -> Vote {
        Vote { k: self.k, weighted: self.weighted }
    }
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
    voters: Voters<'a>,
    /// The labelled items, and after the first offer those that are tried.
    tested: Vec<usize>,
    votes: Vec<Vote>,
    candidates: Vec<T>,
    trials: Vec<Trial>,
}

impl<'a, T> Tuner<'a, T> {
    /// Without a `k`, it tries 1, 3, 5, 7 and 9, and weighted votes of 7 and 15.
    pub fn new(labels: &'a [Option<usize>], k: Option<usize>) -> Result<Self> {
        let weighted = WEIGHTED_VOTERS.map(|k| Vote { k, weighted: true });
        let votes = k.map_or_else(
            || [&PLAIN_VOTERS.map(Vote::from)[..], &weighted].concat(),
            |k| vec![k.into()],
        );
        let (voters, tested) = (Voters::new(labels), labelled(labels)?);
        Ok(Self { voters, tested, votes, candidates: Vec::new(), trials: Vec::new() })
    }

    /// Tries `space`, which the result calls `candidate` if it wins.
    pub fn offer(&mut self, candidate: T, space: &dyn Space, progress: Progress) -> Result<()> {
        if self.candidates.is_empty() && space.len() == self.voters.labels.len() {
            self.deal_folds(space);
        }
        let Self { voters, tested, votes, .. } = self;
        let trial = |&vote: &Vote| Trial {
            candidate: self.candidates.len(),
            vote,
            within: [0; FOLDS],
            without: [0; FOLDS],
        };
        let mut trials: Vec<Trial> = votes.iter().map(trial).collect();
        let listed = votes[votes.len() - 1].reach().saturating_mul(SPARE_FACTOR);
        for_each_vote(space, voters, tested, listed, progress, |place, groups| {
            trials.iter_mut().for_each(|trial| trial.score(voters, tested[place], groups));
        })?;
        self.trials.extend(trials);
        self.candidates.push(candidate);
        Ok(())
    }

    /// Shuffles the items, by their content if the space knows it, and deals them out.
    fn deal_folds(&mut self, space: &dyn Space) {
        let (labels, mut rng) = (self.voters.labels, fastrand::Rng::with_seed(0));
        self.tested.sort_by_cached_key(|&item| {
            (space.fingerprint(item).unwrap_or_else(|| rng.u64(..)), labels[item])
        });
        self.tested = spread(&self.tested, MOST_TESTED);
        self.voters.folds = vec![None; labels.len()];
        for (item, fold) in self.tested.iter().zip((0..FOLDS as u8).cycle()) {
            self.voters.folds[*item] = Some(fold);
        }
    }

    /// The best of what was offered. The first candidate, with the first vote, stands unless it is
    /// beaten by half a standard error of its accuracy, since a smaller lead is mostly luck.
    pub fn finish(mut self) -> Result<Tuning<T>> {
        require(!self.trials.is_empty(), || "there are no candidates to choose from".into())?;
        let best = |score: &dyn Fn(&Trial) -> usize| {
            let better = |best, next| if score(next) > score(best) { next } else { best };
            let (first, leader) =
                (&self.trials[0], self.trials.iter().fold(&self.trials[0], better));
            let right = first.within.iter().sum::<usize>() as f64;
            let error = (right * (1.0 - right / self.tested.len() as f64)).sqrt();
            if (score(leader) - score(first)) as f64 > error / 2.0 { leader } else { first }
        };
        let correct = (0..FOLDS).map(|fold| best(&|trial| trial.without[fold]).within[fold]).sum();
        let validation = Validation { correct, tested: self.tested.len() };
        let Trial { candidate, vote: Vote { k, weighted }, .. } =
            *best(&|trial| trial.within.iter().sum());
        Ok(Tuning { choice: self.candidates.swap_remove(candidate), k, weighted, validation })
    }
}

/// How many items one candidate and one vote get right.
struct Trial {
    candidate: usize,
    vote: Vote,
    /// Among each fold's items.
    within: [usize; FOLDS],
    /// Among the other folds' items, when that fold does not vote.
    without: [usize; FOLDS],
}

impl Trial {
    fn score(&mut self, voters: &Voters, item: usize, groups: &[VoterGroup]) {
        for fold in 0..FOLDS as u8 {
            let is_own = voters.fold(item) == Some(fold);
            let prediction = voters.vote(item, groups, self.vote, (!is_own).then_some(fold));
            let counts = if is_own { &mut self.within } else { &mut self.without };
            counts[usize::from(fold)] +=
                usize::from(prediction.map(|it| it.label) == voters.labels[item]);
        }
    }
}
