//! The search's own form of a schema, which is quick to copy and to change.

use crate::limits::{LEFT, Limits, RIGHT};
use crate::{Block, Schema, Symbol};

/// Names a group. There are as many as there are symbols on both sides together.
pub(crate) type Label = u32;

/// A label for every symbol. A left and a right symbol match when their labels are equal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Grouping {
    /// The left symbols' labels, then the right symbols'.
    labels: Vec<Label>,
    lefts: usize,
}

impl Clone for Grouping {
    fn clone(&self) -> Self {
        Self { labels: self.labels.clone(), lefts: self.lefts }
    }

    fn clone_from(&mut self, source: &Self) {
        self.labels.clone_from(&source.labels);
        self.lefts = source.lefts;
    }
}

impl Grouping {
    /// The empty schema: every symbol in a group of its own.
    pub fn apart([lefts, rights]: [usize; 2]) -> Self {
        Self { labels: (0..(lefts + rights) as Label).collect(), lefts }
    }

    pub fn from_labels(labels: Vec<Label>, lefts: usize) -> Self {
        Self { labels, lefts }
    }

    /// Joins the groups of each pair in turn, skipping those that would break the limits.
    pub fn joining(limits: &Limits, pairs: impl IntoIterator<Item = (Symbol, Symbol)>) -> Self {
        let mut grouping = Self::apart(limits.sizes);
        let mut groups = grouping.groups();
        for (a, b) in pairs {
            let mut labels = [grouping.side(LEFT)[a as usize], grouping.side(RIGHT)[b as usize]];
            // The smaller group moves, which keeps huge blocks from taking quadratic time.
            let size =
                |label: Label| groups[label as usize].iter().map(|it| it.len()).sum::<usize>();
            if size(labels[0]) < size(labels[1]) {
                labels.reverse();
            }
            let Ok([kept, merged]) = groups.get_disjoint_mut(labels.map(|it| it as usize)) else {
                continue;
            };
            let clash = |lefts: &[Symbol], rights: &[Symbol]| {
                !limits.forbidden.is_empty()
                    && lefts.iter().any(|a| rights.iter().any(|b| limits.forbids(*a, *b)))
            };
            if (0..2).any(|side| kept[side].len() + merged[side].len() > limits.pi[side])
                || clash(&kept[LEFT], &merged[RIGHT])
                || clash(&merged[LEFT], &kept[RIGHT])
            {
                continue;
            }
            for side in [LEFT, RIGHT] {
                for symbol in merged[side].drain(..) {
                    grouping.side_mut(side)[symbol as usize] = labels[0];
                    kept[side].push(symbol);
                }
            }
        }
        grouping
    }

    pub fn label_count(&self) -> usize {
        self.labels.len()
    }

    pub fn side(&self, side: usize) -> &[Label] {
        if side == LEFT { &self.labels[..self.lefts] } else { &self.labels[self.lefts..] }
    }

    pub fn side_mut(&mut self, side: usize) -> &mut [Label] {
        if side == LEFT { &mut self.labels[..self.lefts] } else { &mut self.labels[self.lefts..] }
    }

    pub fn joins(&self, a: Symbol, b: Symbol) -> bool {
        self.labels[a as usize] == self.labels[self.lefts + b as usize]
    }

    /// The symbols of one side that have this label.
    pub fn members(&self, side: usize, label: Label) -> impl Iterator<Item = Symbol> {
        self.side(side).iter().zip(0..).filter(move |(it, _)| **it == label).map(|(_, id)| id)
    }

    /// The left and right members of each label.
    pub fn groups(&self) -> Vec<[Members; 2]> {
        let mut groups = vec![<[Members; 2]>::default(); self.label_count()];
        for side in [LEFT, RIGHT] {
            for (&label, symbol) in self.side(side).iter().zip(0..) {
                groups[label as usize][side].push(symbol);
            }
        }
        groups
    }

    /// The same grouping with the sides exchanged.
    pub fn transposed(mut self) -> Self {
        self.labels.rotate_left(self.lefts);
        self.lefts = self.labels.len() - self.lefts;
        self
    }

    /// The schema in the symbols' own names, with its blocks in the order of the left alphabet.
    pub fn to_schema<T: Clone>(&self, left: &[T], right: &[T]) -> Schema<T> {
        let mut groups = self.groups();
        groups.retain(|group| group.iter().all(|members| !members.is_empty()));
        groups.sort_by_key(|group| group[LEFT][0]);
        let named = |ids: &[Symbol], names: &[T]| {
            ids.iter().map(|id| names[*id as usize].clone()).collect()
        };
        let block = |[a, b]: &[Members; 2]| Block { left: named(a, left), right: named(b, right) };
        Schema::from_valid(groups.iter().map(block).collect())
    }
}

/// The symbols of one side of a group.
pub(crate) type Members = smallvec::SmallVec<[Symbol; 4]>;
