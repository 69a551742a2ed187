//! Nearest-neighbour search under MDF: leader clustering, pruned by the triangle inequality.

use rayon::prelude::*;

use super::Point;
use super::geometry::{mean, separation};
use super::streamline::{Mdf, Probe, Streamline};

/// Rounding must never make a bound pass the MDF distance that it bounds.
const SLACK: f32 = 1e-3;

/// Streamlines such that every streamline has one of them nearby.
pub(super) struct Leaders {
    /// Their places among the streamlines.
    pub chosen: Vec<usize>,
    /// No streamline lies farther from its nearest leader.
    pub radius: f32,
}

impl Leaders {
    /// Takes each streamline that no earlier leader covers, and widens `radius` until `most` suffice.
    pub fn new(streamlines: &[&Streamline], mut radius: f32, most: usize) -> Self {
        loop {
            match Self::cover(streamlines, radius, most) {
                Some(chosen) => return Self { chosen, radius },
                None => radius = (radius * 1.25).max(1.0),
            }
        }
    }

    fn cover(streamlines: &[&Streamline], radius: f32, most: usize) -> Option<Vec<usize>> {
        let mut leaders: Vec<(Point, usize)> = Vec::new();
        for (index, &streamline) in streamlines.iter().enumerate() {
            let probe = Probe::new(streamline.clone());
            let covers = |&(centre, leader): &(Point, usize)| {
                probe.mdf_at_least(centre) <= radius
                    && probe.mdf(streamlines[leader]).millimetres <= radius
            };
            match leaders.iter().position(covers) {
                // Busy leaders drift to the front, where the next search starts.
                Some(found) => leaders.swap(found, found / 2),
                None if leaders.len() == most => return None,
                None => leaders.push((streamline.centre, index)),
            }
        }
        let mut chosen: Vec<usize> = leaders.into_iter().map(|(_, index)| index).collect();
        chosen.sort_unstable();
        Some(chosen)
    }
}

/// Streamlines grouped around leaders. MDF is a metric, so a far leader rules out its whole group.
pub(super) struct Index<'a> {
    streamlines: Vec<&'a Streamline>,
    groups: Vec<Group>,
    centre: Point,
    extent: f32,
}

struct Group {
    leader: Streamline,
    radius: f32,
    /// Each with its MDF distance to the leader.
    members: Vec<(usize, f32)>,
}

impl<'a> Index<'a> {
    pub fn new(streamlines: impl IntoIterator<Item = &'a Streamline>) -> Self {
        let streamlines: Vec<&Streamline> = streamlines.into_iter().collect();
        let leaders = Leaders::new(&streamlines, 4.0, 2 * streamlines.len().isqrt() + 1).chosen;
        let group = |leader: usize| Group {
            leader: streamlines[leader].clone(),
            radius: 0.0,
            members: Vec::new(),
        };
        let mut groups: Vec<Group> = leaders.into_iter().map(group).collect();
        let home = |streamline: &&Streamline| {
            let probe = Probe::new((*streamline).clone());
            groups.iter().enumerate().fold((0, f32::INFINITY), |best, (index, group)| {
                let possible = probe.mdf_at_least(group.leader.centre) < best.1;
                let mdf = if possible { probe.mdf(&group.leader).millimetres } else { best.1 };
                if mdf < best.1 { (index, mdf) } else { best }
            })
        };
        let homes: Vec<(usize, f32)> = streamlines.par_iter().with_min_len(256).map(home).collect();
        for (member, (home, mdf)) in homes.into_iter().enumerate() {
            groups[home].members.push((member, mdf));
            groups[home].radius = groups[home].radius.max(mdf);
        }
        let centre = mean(streamlines.iter().map(|streamline| streamline.centre));
        let extent = streamlines
            .iter()
            .map(|streamline| separation(streamline.centre, centre))
            .fold(0.0, f32::max);
        Self { streamlines, groups, centre, extent }
    }

    /// A quick lower bound of the MDF distance to every streamline.
    pub fn mdf_at_least(&self, probe: &Probe) -> f32 {
        probe.mdf_at_least(self.centre) - self.extent - SLACK
    }

    /// Whether a streamline whose place is `wanted` is nearer than `limit`.
    pub fn any_within(&self, probe: &Probe, limit: f32, wanted: impl Fn(usize) -> bool) -> bool {
        let is_near = |&(member, _): &(usize, f32)| {
            wanted(member) && probe.is_within(self.streamlines[member], limit)
        };
        let possible =
            |group: &&Group| probe.is_within(&group.leader, limit + group.radius + SLACK);
        limit > 0.0
            && self.groups.iter().filter(possible).any(|group| group.members.iter().any(is_near))
    }

    /// The nearest streamline that is nearer than `limit`.
    pub fn nearest(&self, probe: &Probe, mut limit: f32) -> Option<(usize, Mdf)> {
        let possible =
            |group: &&Group| probe.mdf_at_least(group.leader.centre) - group.radius - SLACK < limit;
        let measured = |group: &Group| probe.mdf(&group.leader).millimetres;
        let mut groups: Vec<(f32, &Group)> =
            self.groups.iter().filter(possible).map(|group| (measured(group), group)).collect();
        // Starting with the nearest leader tightens the limit at once.
        let first = (0..groups.len()).min_by(|&a, &b| groups[a].0.total_cmp(&groups[b].0))?;
        groups.swap(0, first);

        let mut best = None;
        for (to_leader, group) in groups {
            if to_leader - group.radius - SLACK >= limit {
                continue;
            }
            for &(member, from_leader) in &group.members {
                let streamline = self.streamlines[member];
                if (to_leader - from_leader).abs() - SLACK < limit
                    && probe.mdf_at_least(streamline.centre) - SLACK < limit
                {
                    let mdf = probe.mdf(streamline);
                    if mdf.millimetres < limit {
                        (best, limit) = (Some((member, mdf)), mdf.millimetres);
                    }
                    if limit == 0.0 {
                        return best;
                    }
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    fn wandering(rng: &mut fastrand::Rng) -> Streamline {
        let (start, step): (Point, Point) =
            (from_fn(|_| rng.f32() * 20.0), from_fn(|_| rng.f32() * 2.0 - 1.0));
        Streamline::new(from_fn(|i| {
            from_fn(|axis| start[axis] + step[axis] * i as f32 + rng.f32())
        }))
    }

    #[test]
    fn the_index_finds_what_a_full_scan_finds() {
        let mut rng = fastrand::Rng::with_seed(2);
        for count in [0, 1, 7, 400] {
            let streamlines: Vec<Streamline> = (0..count).map(|_| wandering(&mut rng)).collect();
            let index = Index::new(&streamlines);
            for limit in [4.0, 7.0, f32::INFINITY].repeat(30) {
                let probe = Probe::new(wandering(&mut rng));
                let distances =
                    streamlines.iter().map(|streamline| probe.mdf(streamline).millimetres);
                let least = distances.filter(|&mdf| mdf < limit).min_by(f32::total_cmp);
                assert_eq!(index.nearest(&probe, limit).map(|found| found.1.millimetres), least);
                assert_eq!(index.any_within(&probe, limit, |_| true), least.is_some());
                assert!(least.is_none_or(|least| index.mdf_at_least(&probe) <= least));
            }
        }
    }

    #[test]
    fn leaders_are_few_and_cover_every_course() {
        let mut rng = fastrand::Rng::with_seed(3);
        let streamlines: Vec<Streamline> = (0..300).map(|_| wandering(&mut rng)).collect();
        let Leaders { chosen, radius } = Leaders::new(&Vec::from_iter(&streamlines), 0.0, 20);
        assert!(chosen.len() <= 20);
        for streamline in &streamlines {
            let probe = Probe::new(streamline.clone());
            assert!(
                chosen.iter().any(|&leader| probe.mdf(&streamlines[leader]).millimetres <= radius)
            );
        }
    }
}
