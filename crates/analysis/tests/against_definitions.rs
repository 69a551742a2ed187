//! Every analysis against a plain reading of its definition, on distances full of ties.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use termdist_analysis::*;

/// Points on a small grid. It hides distances above the cut-off, and can pose as an index.
struct Grid {
    points: Vec<[u32; 2]>,
    len: usize,
    grain: usize,
    indexed: bool,
}

impl Space for Grid {
    fn len(&self) -> usize {
        self.len
    }

    fn queries(&self) -> Range<usize> {
        self.len..self.points.len()
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        (0..2).map(|axis| f64::from(self.points[a][axis].abs_diff(self.points[b][axis]))).sum()
    }

    fn fill_row(
        &self,
        item: usize,
        start: usize,
        cutoff: f64,
        row: &mut [f64],
        _: KeepGoing,
    ) -> Result<(), Cancelled> {
        for (other, slot) in (start..).zip(row) {
            *slot = Some(self.distance(item, other)).filter(|d| *d <= cutoff).unwrap_or(1e9);
        }
        Ok(())
    }

    fn zero_means_same(&self) -> bool {
        true
    }

    /// Some collide, as digests may.
    fn fingerprint(&self, item: usize) -> Option<u64> {
        Some(u64::from(self.points[item][0] * 7 + self.points[item][1]))
    }

    fn grain(&self) -> usize {
        self.grain
    }

    fn search(&self, item: usize, k: usize, radius: f64) -> Option<Vec<Neighbor>> {
        let close = ranked(self, item).into_iter().filter(|found| found.distance <= radius);
        self.indexed.then(|| close.take(k).collect())
    }
}

fn ranked(space: &dyn Space, item: usize) -> Vec<Neighbor> {
    let neighbor = |other| Neighbor { item: other, distance: space.distance(item, other) };
    let mut all: Vec<Neighbor> = (0..space.len()).map(neighbor).collect();
    all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    all
}

fn grids() -> impl Iterator<Item = (Grid, fastrand::Rng)> {
    (0..200).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (len, side) = (rng.usize(..45), rng.u32(1..12));
        let points = (0..len + 3).map(|_| [rng.u32(..side), rng.u32(..side)]).collect();
        (Grid { points, len, grain: rng.usize(1..40), indexed: rng.bool() }, rng)
    })
}

#[test]
fn matrices_hold_every_distance() {
    for (grid, _) in grids() {
        let row = |a| (0..grid.len).map(|b| grid.distance(a, b)).collect::<Vec<_>>();
        let all = matrix(&grid, &unwatched).unwrap();
        let above: Vec<f64> = (0..grid.len).flat_map(|a| row(a).split_off(a + 1)).collect();
        assert_eq!(all.condensed(), above);
        let mut square = Vec::new();
        let Ok(()) = all.try_for_each_row(|_, values| {
            square.push(values.to_vec());
            Ok::<_, std::convert::Infallible>(())
        });
        assert_eq!(square, (0..grid.len).map(row).collect::<Vec<_>>());
        let queried: Vec<f64> = grid.queries().flat_map(row).collect();
        let mut values = vec![-1.0; queried.len()];
        cross(&grid, grid.queries(), &mut values, &unwatched).unwrap();
        assert_eq!(values, queried);
    }
}

#[test]
fn searches_equal_a_full_scan() {
    for (grid, mut rng) in grids() {
        let (k, radius) = (rng.usize(1..8), f64::from(rng.u32(..5)));
        for items in [0..grid.len, grid.queries()] {
            let mut near = nearest(&grid, items.clone(), k, &unwatched);
            let mut close = pairs(&grid, items.clone(), radius, &unwatched);
            for item in items {
                let mut all = ranked(&grid, item);
                all.retain(|found| found.item != item);
                assert_eq!(near.next(), Some(Ok((item, all[..k.min(all.len())].to_vec()))));
                all.retain(|n| n.distance <= radius && (n.item > item || item >= grid.len));
                all.sort_by_key(|found| found.item);
                assert_eq!(close.next(), Some(Ok((item, all))));
            }
            assert_eq!((near.next(), close.next()), (None, None));
        }
    }
}

#[test]
fn all_tied_neighbours_vote() {
    for (grid, mut rng) in grids().filter(|(grid, _)| grid.len > 2) {
        let mut label = |item| (item < 2 || rng.bool()).then(|| rng.usize(..3));
        let labels: Vec<Option<usize>> = (0..grid.len).map(&mut label).collect();
        let vote = Vote { k: rng.usize(1..6), weighted: rng.bool() };
        let predictions = classify(&grid, &labels, 0..grid.len + 3, vote, &unwatched).unwrap();
        for (item, prediction) in predictions.iter().enumerate() {
            let mut others = ranked(&grid, item);
            others.retain(|found| found.item != item && labels[found.item].is_some());
            let [last, beyond] =
                [vote.k - 1, vote.k].map(|at| others[at.min(others.len() - 1)].distance);
            let (others, labels) = (&others, &labels);
            let voters = |label| {
                others
                    .iter()
                    .filter(move |it| it.distance <= last && labels[it.item] == Some(label))
            };
            let rank = |&label: &usize| {
                let weight: f64 =
                    voters(label).filter(|_| vote.weighted).map(|it| beyond - it.distance).sum();
                let nearness = voters(label).next().map(|it| -it.distance as i64);
                let frequency = labels.iter().filter(|it| **it == Some(label)).count();
                (weight as u64, voters(label).count(), nearness, frequency, 2 - label)
            };
            assert_eq!(Some(prediction.label), (0..3).max_by_key(rank));
            assert_eq!(Some(&prediction.neighbor), voters(prediction.label).next());
        }
        let correct = predictions.iter().zip(&labels).filter(|(p, l)| Some(p.label) == **l).count();
        assert_eq!(cross_validate(&grid, &labels, vote, &unwatched).unwrap().correct, correct);
    }
}

#[test]
fn tuning_on_noise_reports_chance() {
    let mut mean = 0.0;
    for seed in 0..10 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let labels: Vec<_> = (0..100).map(|item| Some(item % 2)).collect();
        let mut tuner = Tuner::new(&labels, None).unwrap();
        for _ in 0..30 {
            let places: Vec<f64> = (0..100).map(|_| rng.f64()).collect();
            let noise = from_fn(100, |a, b| (places[a] - places[b]).abs());
            tuner.offer((), &noise, &unwatched).unwrap();
        }
        mean += tuner.finish().unwrap().validation.accuracy() / 10.0;
    }
    // The best of these 210 trials scores about 0.63 on the items that chose it.
    assert!((0.42..0.56).contains(&mean), "{mean}");
}

fn silhouette(space: &dyn Space, partition: &Partition) -> f64 {
    let members = partition.members();
    let score = |(item, &own): (usize, &usize)| {
        let total = |c: usize| members[c].iter().map(|o| space.distance(item, *o)).sum::<f64>();
        let others = (0..members.len()).filter(|cluster| *cluster != own);
        let b = others.map(|c| total(c) / members[c].len() as f64).fold(f64::INFINITY, f64::min);
        let a = total(own) / (members[own].len() - 1) as f64;
        if members[own].len() == 1 || a == b { 0.0 } else { (b - a) / a.max(b) }
    };
    partition.labels().iter().enumerate().map(score).sum::<f64>() / space.len() as f64
}

#[test]
fn the_chosen_count_has_the_best_silhouette() {
    for (grid, mut rng) in grids() {
        let all = matrix(&grid, &unwatched).unwrap();
        let method = Method::NAMED[rng.usize(..5)].1;
        let run = |clusters| cluster(&all, &ClusterOptions { method, clusters }, &unwatched);
        let chosen = run(None).unwrap();
        let Some(best) = chosen.silhouette else {
            assert_eq!(chosen.partition.count(), grid.len.min(1));
            continue;
        };
        assert!((best - silhouette(&grid, &chosen.partition)).abs() < 1e-9);
        for count in 2..grid.len.min(13) {
            let fixed = run(Some(count)).unwrap().partition;
            assert_eq!(fixed.count(), count);
            assert!(method == Method::Medoids || silhouette(&grid, &fixed) < best + 1e-9);
        }
    }
}

#[test]
fn two_medoids_are_close_to_the_best_two() {
    for (grid, _) in grids().filter(|(grid, _)| grid.len > 1) {
        let options = ClusterOptions { method: Method::Medoids, clusters: Some(2) };
        let found = cluster(&matrix(&grid, &unwatched).unwrap(), &options, &unwatched).unwrap();
        let centres: Vec<_> = found.partition.members().iter().map(|m| medoid(&grid, m)).collect();
        let total =
            |a, b| (0..grid.len).map(|i| grid.distance(i, a).min(grid.distance(i, b))).sum();
        let cost: f64 = total(centres[0].unwrap(), centres[1].unwrap());
        let all = (0..grid.len).flat_map(|a| (0..a).map(move |b| (a, b)));
        let best = all.map(|(a, b)| total(a, b)).fold(f64::INFINITY, f64::min);
        assert!(cost <= 1.25 * best, "{cost} against {best}");
    }
}

#[test]
fn groups_within_a_radius_are_single_linkage() {
    for (grid, mut rng) in grids() {
        let radius = f64::from(rng.u32(..3));
        let tree = Dendrogram::new(&matrix(&grid, &unwatched).unwrap(), Method::Single).unwrap();
        let joined = tree.merges().iter().filter(|merge| merge.height <= radius).count();
        let groups = group_within(&grid, radius, &unwatched).unwrap();
        assert_eq!(groups, tree.cut(grid.len - joined));
        let leaves = tree.leaves();
        let runs = leaves.chunk_by(|a, b| groups.labels()[*a] == groups.labels()[*b]).count();
        assert_eq!((leaves.len(), runs), (grid.len, groups.count()));
    }
}

#[test]
fn faults_are_errors() {
    let line = from_fn(300, |a, b| a.abs_diff(b) as f64);
    assert_eq!(matrix(&line, &|_, _| false), Err(Error::Cancelled(termdist_analysis::Cancelled)));
    assert_eq!(
        nearest(&line, 0..300, 1, &|_, _| false).collect::<Vec<_>>(),
        [Err(Error::Cancelled(termdist_analysis::Cancelled))]
    );
    assert!(matches!(nearest(&line, 0..301, 1, &unwatched).next(), Some(Err(Error::Argument(_)))));
    assert!(matches!(
        pairs(&line, 0..1, f64::NAN, &unwatched).next(),
        Some(Err(Error::Argument(_)))
    ));
    assert_eq!(matrix(&from_fn(2, |_, _| -1.0), &unwatched), Err(Error::Distance(-1.0)));
    let huge = matrix(&from_fn(92_683, |_, _| unreachable!()), &unwatched);
    assert!(matches!(huge, Err(Error::TooLarge { .. })));
}

#[test]
fn copies_cost_linear_time_and_change_no_answer() {
    struct Line(Vec<u32>, AtomicUsize);

    impl Space for Line {
        fn len(&self) -> usize {
            self.0.len()
        }

        fn distance(&self, a: usize, b: usize) -> f64 {
            self.1.fetch_add(1, Ordering::Relaxed);
            self.0[a].abs_diff(self.0[b]).into()
        }

        fn zero_means_same(&self) -> bool {
            true
        }
    }

    let mut random = fastrand::Rng::with_seed(3);
    let line = Line((0..6000).map(|_| random.u32(..9).pow(2)).collect(), AtomicUsize::new(0));
    let groups = group_within(&line, 7.0, &unwatched).unwrap();
    let medoids: Vec<_> = groups.members().iter().map(|members| medoid(&line, members)).collect();
    assert!(line.1.load(Ordering::Relaxed) < 1000 * line.len());
    let plain = from_fn(line.len(), |a, b| line.0[a].abs_diff(line.0[b]).into());
    assert_eq!(groups, group_within(&plain, 7.0, &unwatched).unwrap());
    assert!(groups.members().iter().map(|members| medoid(&plain, members)).eq(medoids));
}
