//! Finds the nearest of many courses without measuring the gap to each.

use rayon::prelude::*;

use super::Point;
use super::course::{Course, Gap, Probe};
use super::geometry::{mean, separation};

/// Rounding must never make a bound pass the gap that it bounds.
const SLACK: f32 = 1e-3;

/// Courses such that every course has one of them nearby.
pub(super) struct Leaders {
    /// Their places among the courses.
    pub chosen: Vec<usize>,
    /// No course lies farther from its nearest leader.
    pub radius: f32,
}

impl Leaders {
    /// Takes each course that no earlier leader covers, and widens `radius` until `most` suffice.
    pub fn new(courses: &[&Course], mut radius: f32, most: usize) -> Self {
        loop {
            match Self::cover(courses, radius, most) {
                Some(chosen) => return Self { chosen, radius },
                None => radius = (radius * 1.25).max(1.0),
            }
        }
    }

    fn cover(courses: &[&Course], radius: f32, most: usize) -> Option<Vec<usize>> {
        let mut leaders: Vec<(Point, usize)> = Vec::new();
        for (index, &course) in courses.iter().enumerate() {
            let probe = Probe::new(course.clone());
            let covers = |&(centre, leader): &(Point, usize)| {
                probe.gap_at_least(centre) <= radius
                    && probe.gap(courses[leader]).millimetres <= radius
            };
            match leaders.iter().position(covers) {
                // Busy leaders drift to the front, where the next search starts.
                Some(found) => leaders.swap(found, found / 2),
                None if leaders.len() == most => return None,
                None => leaders.push((course.centre, index)),
            }
        }
        let mut chosen: Vec<usize> = leaders.into_iter().map(|(_, index)| index).collect();
        chosen.sort_unstable();
        Some(chosen)
    }
}

/// Courses grouped around leaders. The gap is a metric, so a far leader rules out its whole group.
pub(super) struct Index<'a> {
    courses: Vec<&'a Course>,
    groups: Vec<Group>,
    centre: Point,
    extent: f32,
}

struct Group {
    leader: Course,
    radius: f32,
    /// Each with its gap to the leader.
    members: Vec<(usize, f32)>,
}

impl<'a> Index<'a> {
    pub fn new(courses: impl IntoIterator<Item = &'a Course>) -> Self {
        let courses: Vec<&Course> = courses.into_iter().collect();
        let leaders = Leaders::new(&courses, 4.0, 2 * courses.len().isqrt() + 1).chosen;
        let group = |leader: usize| Group {
            leader: courses[leader].clone(),
            radius: 0.0,
            members: Vec::new(),
        };
        let mut groups: Vec<Group> = leaders.into_iter().map(group).collect();
        let home = |course: &&Course| {
            let probe = Probe::new((*course).clone());
            groups.iter().enumerate().fold((0, f32::INFINITY), |best, (index, group)| {
                let possible = probe.gap_at_least(group.leader.centre) < best.1;
                let gap = if possible { probe.gap(&group.leader).millimetres } else { best.1 };
                if gap < best.1 { (index, gap) } else { best }
            })
        };
        let homes: Vec<(usize, f32)> = courses.par_iter().with_min_len(256).map(home).collect();
        for (member, (home, gap)) in homes.into_iter().enumerate() {
            groups[home].members.push((member, gap));
            groups[home].radius = groups[home].radius.max(gap);
        }
        let centre = mean(courses.iter().map(|course| course.centre));
        let extent =
            courses.iter().map(|course| separation(course.centre, centre)).fold(0.0, f32::max);
        Self { courses, groups, centre, extent }
    }

    /// A quick lower bound of the gap to every course.
    pub fn gap_at_least(&self, probe: &Probe) -> f32 {
        probe.gap_at_least(self.centre) - self.extent - SLACK
    }

    /// The nearest course that is nearer than `limit`.
    pub fn nearest(&self, probe: &Probe, mut limit: f32) -> Option<(usize, Gap)> {
        let possible =
            |group: &&Group| probe.gap_at_least(group.leader.centre) - group.radius - SLACK < limit;
        let measured = |group: &Group| probe.gap(&group.leader).millimetres;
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
                let course = self.courses[member];
                if (to_leader - from_leader).abs() - SLACK < limit
                    && probe.gap_at_least(course.centre) - SLACK < limit
                {
                    let gap = probe.gap(course);
                    if gap.millimetres < limit {
                        (best, limit) = (Some((member, gap)), gap.millimetres);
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

    fn wandering(rng: &mut fastrand::Rng) -> Course {
        let (start, step): (Point, Point) =
            (from_fn(|_| rng.f32() * 20.0), from_fn(|_| rng.f32() * 2.0 - 1.0));
        Course::new(from_fn(|i| from_fn(|axis| start[axis] + step[axis] * i as f32 + rng.f32())))
    }

    #[test]
    fn the_index_finds_what_a_full_scan_finds() {
        let mut rng = fastrand::Rng::with_seed(2);
        for count in [0, 1, 7, 400] {
            let courses: Vec<Course> = (0..count).map(|_| wandering(&mut rng)).collect();
            let index = Index::new(&courses);
            for limit in [4.0, 7.0, f32::INFINITY].repeat(30) {
                let probe = Probe::new(wandering(&mut rng));
                let gaps = courses.iter().map(|course| probe.gap(course).millimetres);
                let least = gaps.filter(|&gap| gap < limit).min_by(f32::total_cmp);
                assert_eq!(index.nearest(&probe, limit).map(|found| found.1.millimetres), least);
                assert!(least.is_none_or(|least| index.gap_at_least(&probe) <= least));
            }
        }
    }

    #[test]
    fn leaders_are_few_and_cover_every_course() {
        let mut rng = fastrand::Rng::with_seed(3);
        let courses: Vec<Course> = (0..300).map(|_| wandering(&mut rng)).collect();
        let Leaders { chosen, radius } = Leaders::new(&Vec::from_iter(&courses), 0.0, 20);
        assert!(chosen.len() <= 20);
        for course in &courses {
            let probe = Probe::new(course.clone());
            assert!(chosen.iter().any(|&leader| probe.gap(&courses[leader]).millimetres <= radius));
        }
    }
}
