//! The vote of an item's nearest neighbours. No step of it looks at the order of the items.

use std::cmp::Reverse;

use super::Prediction;
use crate::Neighbor;

/// Who votes on a label, and with what weight. A number converts to a plain vote of that many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vote {
    /// How many neighbours vote. Any that are as near as the last of them vote too.
    pub k: usize,
    /// Whether a vote weighs as much as its neighbour is nearer than the next after the k-th, as
    /// in Dudani's rule.
    pub weighted: bool,
}

impl From<usize> for Vote {
    fn from(k: usize) -> Self {
        Vote { k, weighted: false }
    }
}

impl Default for Vote {
    fn default() -> Self {
        super::DEFAULT_VOTERS.into()
    }
}

impl Vote {
    /// Sets [`k`](Self::k).
    #[must_use]
    pub fn with_k(self, k: usize) -> Self {
        Self { k, ..self }
    }

    /// Sets [`weighted`](Self::weighted).
    #[must_use]
    pub fn with_weighted(self, weighted: bool) -> Self {
        Self { weighted, ..self }
    }

    /// How many neighbours it has to know.
    pub(super) fn reach(self) -> usize {
        self.k.saturating_add(usize::from(self.weighted))
    }
}

/// The labels of a collection, and the fold of each item if there are folds.
pub(super) struct Voters<'a> {
    pub labels: &'a [Option<usize>],
    pub folds: Vec<Option<u8>>,
    /// The labels in order, as often as they occur.
    sorted: Vec<usize>,
}

/// Neighbours that share a distance, a label and a fold.
#[derive(Clone, Copy)]
pub(super) struct VoterGroup {
    distance: f64,
    label: usize,
    fold: Option<u8>,
    size: usize,
    /// The first two, so that there is one beside the item that is voted on.
    first: [usize; 2],
}

/// The votes for one label.
struct Tally {
    label: usize,
    weight: f64,
    votes: usize,
    nearest: Neighbor,
}

impl<'a> Voters<'a> {
    pub fn new(labels: &'a [Option<usize>]) -> Self {
        let mut sorted: Vec<usize> = labels.iter().flatten().copied().collect();
        sorted.sort_unstable();
        Voters { labels, folds: Vec::new(), sorted }
    }

    pub fn fold(&self, item: usize) -> Option<u8> {
        *self.folds.get(item)?
    }

    pub fn label(&self, item: usize) -> Option<usize> {
        *self.labels.get(item)?
    }

    fn frequency(&self, label: usize) -> usize {
        self.sorted.partition_point(|it| *it <= label)
            - self.sorted.partition_point(|it| *it < label)
    }

    /// The groups of `item` itself and its `neighbors`, nearest first. They serve all its copies.
    pub fn groups(&self, item: usize, neighbors: &[Neighbor]) -> Vec<VoterGroup> {
        let all = neighbors.iter().copied().chain([Neighbor { item, distance: 0.0 }]);
        let group = |Neighbor { item, distance }| {
            Some(VoterGroup {
                distance,
                label: self.label(item)?,
                fold: self.fold(item),
                size: 1,
                first: [item; 2],
            })
        };
        let mut groups: Vec<VoterGroup> = all.filter_map(group).collect();
        let key = |group: &VoterGroup| (group.distance.abs().to_bits(), group.label, group.fold);
        groups.sort_unstable_by_key(|group| (key(group), group.first[0]));
        groups.dedup_by(|next, kept| {
            let is_alike = key(next) == key(kept);
            if is_alike {
                kept.first[1] = if kept.size == 1 { next.first[0] } else { kept.first[1] };
                kept.size += 1;
            }
            is_alike
        });
        groups.shrink_to_fit();
        groups
    }

    /// The vote on `item`, in which neither it nor the fold `absent` takes part.
    pub fn vote(
        &self,
        item: usize,
        groups: &[VoterGroup],
        vote: Vote,
        absent: Option<u8>,
    ) -> Option<Prediction> {
        let own = (0.0, self.label(item), self.fold(item));
        let present = groups.iter().filter(|group| absent.is_none() || group.fold != absent);
        let sized = present.map(|group| {
            (
                group,
                group.size - usize::from((group.distance, Some(group.label), group.fold) == own),
            )
        });
        let others = sized.filter(|(_, size)| *size > 0);
        let distance_of = |rank: usize| {
            let before = |seen: &mut usize, (group, size): (&VoterGroup, usize)| {
                (std::mem::replace(seen, *seen + size) < rank).then_some(group.distance)
            };
            others.clone().scan(0, before).last()
        };
        let (last, beyond) = (distance_of(vote.k)?, distance_of(vote.reach())?);
        let mut tallies: Vec<Tally> = Vec::new();
        for (group, votes) in others.take_while(|(group, _)| group.distance <= last) {
            let weight = if vote.weighted { votes as f64 * (beyond - group.distance) } else { 0.0 };
            let nearest = Neighbor {
                item: group.first[usize::from(group.first[0] == item)],
                distance: group.distance,
            };
            match tallies.iter_mut().find(|tally| tally.label == group.label) {
                Some(tally) => {
                    (tally.weight, tally.votes) = (tally.weight + weight, tally.votes + votes)
                }
                None => tallies.push(Tally { label: group.label, weight, votes, nearest }),
            }
        }
        let rank = |tally: &&Tally| {
            let nearness = Reverse(tally.nearest.distance.abs().to_bits());
            (
                tally.weight.to_bits(),
                tally.votes,
                nearness,
                self.frequency(tally.label),
                Reverse(tally.label),
            )
        };
        let winner = tallies.iter().max_by_key(rank)?;
        let share = match winner.weight > 0.0 {
            true => winner.weight / tallies.iter().map(|tally| tally.weight).sum::<f64>(),
            false => {
                winner.votes as f64 / tallies.iter().map(|tally| tally.votes).sum::<usize>() as f64
            }
        };
        Some(Prediction { label: winner.label, share, neighbor: winner.nearest })
    }
}
