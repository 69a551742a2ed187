//! Joins scored pairs into groups, by agglomerative clustering of the sparse graph.
//!
//! Two groups join if the records of the smaller one have, on average, a few good matches in the
//! larger. Unlike a chain of pairs, one false pair cannot join two groups. Unlike average linkage,
//! a large group does not need every pair of its records to have been compared.

use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::SCORE_STEPS;

/// How many matches in a group count as being matched with all of it.
const ENOUGH: u32 = 3;

/// Where a record ended up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    /// One record of its group, the same for all.
    pub root: u32,
    /// The linkage at which it first joined another record, or else the best that was refused.
    pub score: f64,
}

struct Group {
    parent: u32,
    size: u32,
    /// The sum of the scores of the pairs with each other group, in whole steps, so that the order
    /// of the sums cannot matter.
    sums: HashMap<u32, u64>,
}

/// Groups `records` by their scored `pairs`, down to a linkage of `cut`.
pub(super) fn group(records: usize, pairs: &[([u32; 2], f64)], cut: f64) -> Vec<Placement> {
    let reaches = |linkage: u64| linkage as f64 / SCORE_STEPS >= cut;
    let alone = |parent| Group { parent, size: 1, sums: HashMap::new() };
    let mut groups = Vec::from_iter((0..records as u32).map(alone));
    let mut queue = BinaryHeap::new();
    for &([first, second], score) in pairs {
        let sum = (score * SCORE_STEPS).round() as u64;
        groups[first as usize].sums.insert(second, sum);
        groups[second as usize].sums.insert(first, sum);
        queue.extend(reaches(sum).then_some((sum, first, second)));
    }
    let mut scores = vec![0; records];
    while let Some((queued, first, second)) = queue.pop() {
        let Some(current) = linkage(&groups, first, second).filter(|&current| reaches(current))
        else {
            continue;
        };
        // A linkage falls when a group grows, and is queued again only when its turn comes.
        if current < queued {
            queue.push((current, first, second));
            continue;
        }
        for record in
            [first, second].into_iter().filter(|&record| groups[record as usize].size == 1)
        {
            scores[record as usize] = current;
        }
        let (root, changed) = merge(&mut groups, first, second);
        queue.extend(changed.into_iter().filter_map(|other| {
            let linkage = linkage(&groups, root, other)?;
            reaches(linkage).then_some((linkage, root, other))
        }));
    }
    let place = |record: u32| {
        let mut root = record;
        while groups[root as usize].parent != root {
            root = groups[root as usize].parent;
        }
        let others =
            groups[record as usize].sums.keys().filter(|_| groups[root as usize].size == 1);
        let refused = others.filter_map(|&other| linkage(&groups, record, other)).max();
        Placement { root, score: refused.unwrap_or(scores[record as usize]) as f64 / SCORE_STEPS }
    };
    (0..records as u32).map(place).collect()
}

/// The linkage of two groups, if both still exist and share a pair.
fn linkage(groups: &[Group], first: u32, second: u32) -> Option<u64> {
    let sum = groups[first as usize].sums.get(&second)?;
    let sizes = [first, second].map(|group| groups[group as usize].size);
    let needed = u64::from(sizes[0].min(sizes[1])) * u64::from(sizes[0].max(sizes[1]).min(ENOUGH));
    Some(sum / needed)
}

/// Joins two groups. Returns the one that remains, and the groups whose sums with it grew.
fn merge(groups: &mut [Group], first: u32, second: u32) -> (u32, Vec<u32>) {
    let is_larger = groups[first as usize].size >= groups[second as usize].size;
    let (root, gone) = if is_larger { (first, second) } else { (second, first) };
    let mut sums = std::mem::take(&mut groups[gone as usize].sums);
    sums.remove(&root);
    groups[gone as usize].parent = root;
    groups[root as usize].size += groups[gone as usize].size;
    groups[root as usize].sums.remove(&gone);
    for (&other, &sum) in &sums {
        groups[other as usize].sums.remove(&gone);
        *groups[other as usize].sums.entry(root).or_default() += sum;
        *groups[root as usize].sums.entry(other).or_default() += sum;
    }
    (root, sums.into_keys().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Joins the two groups with the greatest linkage, worked out afresh, until none reaches `cut`.
    fn naive(records: u32, pairs: &[([u32; 2], f64)], cut: f64) -> Vec<u32> {
        let mut labels = Vec::from_iter(0..records);
        loop {
            let size = |label| labels.iter().filter(|&&other| other == label).count() as f64;
            let linkage = |[first, second]: [u32; 2]| {
                let is_between = |pair: &&([u32; 2], f64)| {
                    let ends = pair.0.map(|record| labels[record as usize]);
                    ends == [first, second] || ends == [second, first]
                };
                let sum: f64 = pairs.iter().filter(is_between).map(|pair| pair.1).sum();
                let (small, large) = (size(first).min(size(second)), size(first).max(size(second)));
                sum / (small * large.min(ENOUGH.into()))
            };
            let apart = pairs.iter().map(|pair| pair.0.map(|record| labels[record as usize]));
            let best = apart
                .filter(|ends| ends[0] != ends[1])
                .max_by(|&a, &b| linkage(a).total_cmp(&linkage(b)));
            let Some([kept, gone]) = best.filter(|&ends| linkage(ends) >= cut) else {
                return labels;
            };
            labels.iter_mut().filter(|label| **label == gone).for_each(|label| *label = kept);
        }
    }

    #[test]
    fn groups_are_those_of_the_definition() {
        let rng = &mut fastrand::Rng::with_seed(2);
        for _ in 0..100 {
            let mut pairs = Vec::from_iter(
                (0..14).flat_map(|second| (0..second).map(move |first| ([first, second], 0.0))),
            );
            pairs.retain(|_| rng.u8(..10) < 3);
            pairs.iter_mut().for_each(|pair| pair.1 = f64::from(rng.u16(..10_000)) / SCORE_STEPS);
            let (found, expected) = (group(14, &pairs, 0.3), naive(14, &pairs, 0.3));
            for (first, second) in
                (0..14).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                assert_eq!(
                    found[first].root == found[second].root,
                    expected[first] == expected[second]
                );
            }
        }
    }
}
