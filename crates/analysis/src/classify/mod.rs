//! Classification by the vote of the nearest labelled items.
//!
//! Labels are numbers, one for each item of the collection; an item without one never votes.

mod classes;
#[cfg(feature = "load")]
mod classifier;
mod tune;
mod vote;

use std::ops::Range;

pub use classes::Classes;
#[cfg(feature = "load")]
pub use classifier::Classifier;
pub use tune::{Tuner, Tuning};
pub use vote::Vote;
use vote::{VoterGroup, Voters};

use crate::order::copies;
use crate::search::{Scope, Search, check_items};
use crate::{Neighbor, Progress, Result, Space, require};

/// How many neighbours vote when the user does not say.
pub const DEFAULT_VOTERS: usize = 1;

/// The label that an item's neighbours give it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The label with most votes. Of tied labels it is the one with the nearest voter, then the
    /// most common in the collection, and then the lowest.
    pub label: usize,
    /// The share of the votes that it has.
    pub share: f64,
    /// The nearest voter that has it.
    pub neighbor: Neighbor,
}

/// How many items got their own label back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Validation {
    /// The items that did.
    pub correct: usize,
    /// The items that were tried.
    pub tested: usize,
}

impl Validation {
    /// The share of items that got their own label.
    pub fn accuracy(&self) -> f64 {
        self.correct as f64 / self.tested as f64
    }
}

/// The label that the nearest labelled others give each of `items`.
///
/// ```
/// use termdist_analysis::{classify, from_fn, unwatched};
///
/// let grams = [20_u32, 25, 4_000, 3_500];
/// let animals = from_fn(4, |a, b| grams[a].abs_diff(grams[b]).into());
/// let (mouse, cat) = (Some(0), Some(1));
/// assert_eq!(classify(&animals, &[mouse, mouse, cat, None], 3..4, 1, &unwatched)?[0].label, 1);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn classify(
    space: &dyn Space,
    labels: &[Option<usize>],
    items: Range<usize>,
    vote: impl Into<Vote>,
    progress: Progress,
) -> Result<Vec<Prediction>> {
    predict(space, labels, &Vec::from_iter(items), vote.into(), progress)
}

/// The leave-one-out accuracy of [`classify`].
///
/// ```
/// use termdist_analysis::{cross_validate, from_fn, unwatched};
///
/// let grams = [20_u32, 25, 4_000, 900];
/// let animals = from_fn(4, |a, b| grams[a].abs_diff(grams[b]).into());
/// let labels = [0, 0, 1, 1].map(Some);
/// assert_eq!(cross_validate(&animals, &labels, 1, &unwatched)?.accuracy(), 0.75);
/// # Ok::<(), termdist_analysis::Error>(())
/// ```
pub fn cross_validate(
    space: &dyn Space,
    labels: &[Option<usize>],
    vote: impl Into<Vote>,
    progress: Progress,
) -> Result<Validation> {
    let items = labelled(labels)?;
    let predictions = predict(space, labels, &items, vote.into(), progress)?;
    let is_right =
        |(item, prediction): &(&usize, Prediction)| labels[**item] == Some(prediction.label);
    Ok(Validation {
        correct: items.iter().zip(predictions).filter(is_right).count(),
        tested: items.len(),
    })
}

fn predict(
    space: &dyn Space,
    labels: &[Option<usize>],
    items: &[usize],
    vote: Vote,
    progress: Progress,
) -> Result<Vec<Prediction>> {
    require(vote.k > 0, || "k has to be 1 or more".into())?;
    let (voters, mut predictions) = (Voters::new(labels), vec![None; items.len()]);
    for_each_vote(space, &voters, items, vote.reach(), progress, |place, groups| {
        predictions[place] = voters.vote(items[place], groups, vote, None);
    })?;
    predictions.into_iter().collect::<Option<_>>().ok_or_else(too_few_labels)
}

/// The items that have a label, of which a validation needs two.
fn labelled(labels: &[Option<usize>]) -> Result<Vec<usize>> {
    let items: Vec<usize> = (0..labels.len()).filter(|item| labels[*item].is_some()).collect();
    if items.len() < 2 { Err(too_few_labels()) } else { Ok(items) }
}

fn too_few_labels() -> crate::Error {
    crate::Error::Argument("too few records have a label to learn from".into())
}

/// Calls `visit` with each place in `items`, and the groups of that item's `k` nearest labelled
/// neighbours. Copies share one search, since they may be so many that they all tie.
fn for_each_vote(
    space: &dyn Space,
    voters: &Voters,
    items: &[usize],
    k: usize,
    progress: Progress,
    mut visit: impl FnMut(usize, &[VoterGroup]),
) -> Result<()> {
    let (given, len) = (voters.labels.len(), space.len());
    require(given == len, || format!("there are {given} labels for {len} items"))?;
    check_items(space, items.iter().max().map_or(0, |last| last + 1))?;
    let copies = copies(space, items);
    let search = Search { space, k, radius: f64::INFINITY, scope: Scope::Labelled(voters.labels) };
    // A labelled copy needs k neighbours beside itself, so one of those stands for the set.
    let original = |places: &Vec<usize>| {
        let mut set = places.iter().map(|place| items[*place]);
        set.find(|item| voters.label(*item).is_some()).unwrap_or(items[places[0]])
    };
    let originals = copies.iter().map(original).collect();
    for (found, places) in search.run(originals, progress).zip(&copies) {
        let (original, neighbors) = found?;
        let groups = voters.groups(original, &neighbors);
        places.iter().for_each(|place| visit(*place, &groups));
    }
    Ok(())
}
