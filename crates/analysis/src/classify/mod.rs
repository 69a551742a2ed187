//! Classification by the vote of the nearest labelled items.
//!
//! Labels are numbers, one for each item of the collection; an item without one never votes.

mod tune;

use std::ops::Range;

pub use tune::{Tuner, Tuning};

use crate::search::{Scope, Search};
use crate::{Neighbor, Progress, Result, Space, require};

/// How many neighbours vote when the user does not say.
pub const DEFAULT_VOTERS: usize = 1;

/// The label that an item's neighbours give it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The most common label among the voters; of tied labels, the one with the nearest voter.
    pub label: usize,
    /// The share of the voters that have it.
    pub share: f64,
    /// The nearest of them.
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

/// The label that the `k` nearest labelled others give each of `items`.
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
    k: usize,
    progress: Progress,
) -> Result<Vec<Prediction>> {
    let voters = voters(space, labels, items.collect(), k, progress)?;
    voters.map(|voters| vote(labels, &voters?).ok_or_else(too_few_labels)).collect()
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
    k: usize,
    progress: Progress,
) -> Result<Validation> {
    let items = labelled(labels)?;
    let mut correct = 0;
    for (item, voters) in items.iter().zip(voters(space, labels, items.clone(), k, progress)?) {
        correct += usize::from(votes_right(labels, *item, &voters?));
    }
    Ok(Validation { correct, tested: items.len() })
}

/// The items that have a label, of which a validation needs two.
fn labelled(labels: &[Option<usize>]) -> Result<Vec<usize>> {
    let items: Vec<usize> = (0..labels.len()).filter(|item| labels[*item].is_some()).collect();
    if items.len() < 2 { Err(too_few_labels()) } else { Ok(items) }
}

fn too_few_labels() -> crate::Error {
    crate::Error::Argument("too few records have a label to learn from".into())
}

fn voters<'a>(
    space: &'a dyn Space,
    labels: &'a [Option<usize>],
    items: Vec<usize>,
    k: usize,
    progress: Progress<'a>,
) -> Result<impl Iterator<Item = Result<Vec<Neighbor>>> + 'a> {
    let (given, len) = (labels.len(), space.len());
    require(given == len, || format!("there are {given} labels for {len} items"))?;
    let search = Search { space, k, radius: f64::INFINITY, scope: Scope::Labelled(labels) };
    Ok(search.run(items, progress).map(|found| Ok(found?.1)))
}

fn vote(labels: &[Option<usize>], voters: &[Neighbor]) -> Option<Prediction> {
    let mut tally: Vec<(usize, usize, Neighbor)> = Vec::new();
    for voter in voters {
        let label = labels[voter.item]?;
        match tally.iter_mut().find(|entry| entry.0 == label) {
            Some(entry) => entry.1 += 1,
            None => tally.push((label, 1, *voter)),
        }
    }
    let (label, votes, neighbor) = tally.into_iter().rev().max_by_key(|entry| entry.1)?;
    Some(Prediction { label, share: votes as f64 / voters.len() as f64, neighbor })
}

fn votes_right(labels: &[Option<usize>], item: usize, voters: &[Neighbor]) -> bool {
    vote(labels, voters).map(|prediction| prediction.label) == labels[item]
}
