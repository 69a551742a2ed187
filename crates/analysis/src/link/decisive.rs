//! The pairs that a grouping rests on: Kruskal's maximum spanning tree of each group.

use hashbrown::HashSet;

use super::{Duplicates, Match};
use crate::cluster::Unions;

impl Duplicates<'_> {
    /// Of the [`candidates`](Self::candidates), those worth a review, best first: the best that
    /// hold each group together, and the best between any two groups.
    pub fn decisive_pairs(&self) -> Vec<Match> {
        let mut pairs = self.candidates.clone();
        pairs.sort_by(|a, b| b.score.total_cmp(&a.score));
        let (mut connected, mut bridged) = (Unions::new(self.members.len()), HashSet::new());
        pairs.retain(|&Match { left, right, .. }| {
            let [a, b] = [left, right].map(|record| self.members[record].group);
            if a != b {
                return bridged.insert((a.min(b), a.max(b)));
            }
            let is_needed = connected.root(left) != connected.root(right);
            connected.join(left, right);
            is_needed
        });
        pairs
    }
}
