//! The kernel at every vector level of this machine, against plain dynamic programming.

use fastrand::Rng;
use fearless_simd::Level;

use super::*;
use crate::{Alignment, Matches, Step, Symbol};

const SYMBOLS: Symbol = 5;
const LENGTHS: [usize; 12] = [0, 1, 7, 63, 64, 65, 127, 128, 129, 200, 330, 600];

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        best.as_avx2().map(Level::Avx2).into_iter().chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

fn naive(edits: Edits, left: &[Symbol], right: &[Symbol], matches: &Matches) -> usize {
    let substitution = if edits == Edits::All { 1 } else { 2 };
    let mut row: Vec<usize> = (0..=right.len()).collect();
    for (i, &a) in left.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, &b) in right.iter().enumerate() {
            let paired = diagonal + if matches.contains(a, b) { 0 } else { substitution };
            diagonal = row[j + 1];
            row[j + 1] = paired.min(row[j] + 1).min(diagonal + 1);
        }
    }
    row[right.len()]
}

struct Case {
    edits: Edits,
    left: Vec<Symbol>,
    right: Vec<Symbol>,
    relations: Vec<Matches>,
    table: Vec<Lanes>,
}

impl Case {
    /// Half of the cases are near copies, which keeps the band narrow.
    fn random(rng: &mut Rng) -> Self {
        let mut string = || {
            let length = LENGTHS[rng.usize(..LENGTHS.len())];
            (0..length).map(|_| rng.u32(..SYMBOLS)).collect::<Vec<_>>()
        };
        let (left, mut right) = (string(), string());
        if rng.bool() {
            right.clone_from(&left);
            for _ in 0..rng.usize(..6) {
                let start = rng.usize(..=right.len());
                let end = right.len().min(start + rng.usize(..40));
                right.splice(start..end, (0..rng.usize(..40)).map(|_| rng.u32(..SYMBOLS)));
            }
        }
        let relation = |_| {
            let all = (0..SYMBOLS).flat_map(|a| (0..SYMBOLS).map(move |b| (a, b)));
            Matches::from_pairs(all.filter(|(a, b)| (a == b) != (rng.u32(..20) == 0)))
        };
        let relations = (0..LANES).map(relation).collect();
        let edits = if rng.bool() { Edits::All } else { Edits::GapsOnly };
        Self { edits, left, right, relations, table: Vec::new() }
    }

    /// The cost of an alignment, once it is checked against the strings and the first relation.
    fn replay(&self, alignment: &Alignment) -> usize {
        assert!(alignment.columns().filter_map(|it| it.1).eq(0..self.left.len()));
        assert!(alignment.columns().filter_map(|it| it.2).eq(0..self.right.len()));
        for (step, i, j) in alignment.columns() {
            let Some((i, j)) = i.zip(j) else { continue };
            assert_eq!(
                step == Step::Match,
                self.relations[0].contains(self.left[i], self.right[j])
            );
            assert!(step == Step::Match || self.edits == Edits::All);
        }
        alignment.cost()
    }
}

impl Masks<Lanes> for Case {
    fn strip(&mut self, index: usize) -> &[Lanes] {
        let rows = self.left[index * STRIP..].iter().take(STRIP).enumerate();
        let mask = |b, lane: usize| {
            let matched = rows.clone().filter(|(_, a)| self.relations[lane].contains(**a, b));
            matched.map(|(row, _)| 1 << row).sum()
        };
        self.table = (0..SYMBOLS).map(|b| Lanes::from_fn(|lane| mask(b, lane))).collect();
        &self.table
    }
}

#[test]
fn a_cutoff_equals_filtering_afterwards_in_every_lane() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let mut case = Case::random(&mut rng);
        let (right, heights) = (case.right.clone(), Lanes::splat(case.left.len() as u64));
        let truth: Vec<_> =
            case.relations.iter().map(|it| naive(case.edits, &case.left, &right, it)).collect();
        let least = *truth.iter().min().unwrap();
        for level in levels() {
            let mut sweep = Sweep::new(case.edits);
            sweep.level = level;
            for cutoff in [usize::MAX, truth[0], least, least.saturating_sub(1), least / 2] {
                let found = sweep.run(&mut case, heights, &right, Band::Within(cutoff));
                let kept = |cost: usize| (cost <= cutoff).then_some(cost);
                let found = found.0.map(|cost| kept(cost as usize));
                assert!(truth.iter().map(|cost| kept(*cost)).eq(found), "{level:?} {cutoff}");
            }
        }
    }
}

#[test]
fn alignments_replay_to_the_cost_in_every_band() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let case = Case::random(&mut rng);
        let (rows, right, matches) = (case.left.len(), &case.right, &case.relations[0]);
        let truth = naive(case.edits, &case.left, right, matches);
        let columns = Columns::new(right);
        let mut masks = columns.masks(&case.left, |a| matches.partners(a).iter().copied());
        let mut sweep = Sweep::new(case.edits);
        let best = sweep.align(&mut masks, rows, right, Band::FULL);
        let around = Corridor::around(&best, rows, right.len(), rng.usize(..9));
        for band in [Band::FULL, Band::Within(truth), Band::Along(&around)] {
            assert_eq!(sweep.run(&mut masks, rows as u64, right, band), truth as u64);
            assert_eq!(case.replay(&sweep.align(&mut masks, rows, right, band)), truth);
        }
        let astray = Corridor::new(rows, right.len(), |row| row as isize / 2..row as isize / 2 + 9);
        let detour = case.replay(&sweep.align(&mut masks, rows, right, Band::Along(&astray)));
        assert!(detour >= truth);
        assert_eq!(sweep.run(&mut masks, rows as u64, right, Band::Along(&astray)), detour as u64);
    }
}
