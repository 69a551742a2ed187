//! The kernel at every vector level of this machine, against plain dynamic programming.

use fastrand::Rng;
use fearless_simd::Level;

use super::*;
use crate::{Alignment, Matches, Step, Symbol};

const SYMBOLS: Symbol = 5;
const LENGTHS: [usize; 12] = [0, 1, 7, 63, 64, 65, 127, 128, 129, 200, 330, 600];

pub(crate) fn levels() -> Vec<Level> {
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
    crate::definitions::edits(left, right, substitution, |a, b| matches.contains(*a, *b))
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

/// Each pair of strips' masks, for strings that match by equality.
struct Equality(Vec<Vec<Twin>>);

impl TwinMasks for Equality {
    fn twins(&mut self, index: usize) -> &[Twin] {
        &self.0[index]
    }
}

#[test]
fn every_layout_gives_each_lane_its_own_cost() {
    let mut rng = Rng::with_seed(3);
    let equality = Matches::from_pairs((0..SYMBOLS).map(|symbol| (symbol, symbol)));
    for longest in [0, 8, 9, 16, 32, 33, 64, 65, 128, 200, 330] {
        let layout = Layout::holding(longest);
        let mut string =
            |least| Vec::from_iter((0..rng.usize(least..=longest)).map(|_| rng.u32(..SYMBOLS)));
        let (right, lefts) = (
            string(0),
            Vec::from_iter((0..layout.lanes()).map(|lane| string(longest * (lane % 2)))),
        );
        let mut masks = Equality(vec![vec![Twin::default(); SYMBOLS as usize]; 3]);
        let mut heights = Twin::default();
        for (lane, left) in lefts.iter().enumerate() {
            for (row, &symbol) in left.iter().enumerate() {
                let (word, shift) = layout.place(lane, row / STRIP);
                let bit = 1 << (shift + row % STRIP);
                masks.0[row / (2 * STRIP)][symbol as usize][word / LANES].0[word % LANES] |= bit;
                match layout {
                    Layout::Short(_) => heights[word / LANES].0[word % LANES] |= bit,
                    Layout::Long => heights[0].0[lane] += 1,
                }
            }
        }
        for edits in [Edits::All, Edits::GapsOnly] {
            let truth = Vec::from_iter(
                lefts.iter().map(|left| naive(edits, left, &right, &equality) as u32),
            );
            for level in levels() {
                let (mut sweep, mut costs) = (Sweep::new(edits), [0; _]);
                sweep.level = level;
                sweep.run_unbanded(layout, &mut masks, &heights, &right, &mut costs);
                assert_eq!(costs[..truth.len()], truth, "{level:?} {layout:?}");
            }
        }
    }
}

#[test]
fn a_scan_finds_every_end_within_the_errors() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let Case { left: pattern, right: text, relations, .. } = Case::random(&mut rng);
        let Some(most) = pattern.len().checked_sub(1) else { continue };
        let max_errors = rng.usize(..=most) >> rng.usize(..4);
        // Copies, whole or cut, give each lane its own ends and its own number of strips.
        let cuts = (0..rng.usize(1..12)).map(|_| rng.usize(..=text.len()) * rng.usize(..2));
        let text = Vec::from_iter(cuts.flat_map(|cut| &text[cut..]).copied());
        let mut column = Vec::from_iter(0..=pattern.len());
        let mut truth = Vec::new();
        for (end, &b) in (1..).zip(&text) {
            let mut diagonal = 0;
            for (row, &a) in pattern.iter().enumerate() {
                let paired = diagonal + usize::from(!relations[0].contains(a, b));
                diagonal = column[row + 1];
                column[row + 1] = paired.min(diagonal + 1).min(column[row] + 1);
            }
            truth.extend(Some((end, column[pattern.len()])).filter(|it| it.1 <= max_errors));
        }
        let scanner = Scanner::new(&pattern, &relations[0], SYMBOLS as usize).unwrap();
        assert_eq!(scanner.ends(&text, max_errors), truth);
    }
}
