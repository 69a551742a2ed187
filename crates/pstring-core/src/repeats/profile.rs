//! The log-odds of each gap at each position of a string, and local alignment with them.

use fearless_simd::{Level, dispatch, i8x64, i16x32, prelude::*};

use super::{Class, DEPTH, Gaps, Repeats};

/// Scores are log-odds in units of a quarter nat.
const NAT: f32 = 4.0;
/// The chance that a gap is still there in a related string. It is low, for blocks and heavy edits.
const KEPT: f32 = 0.25;
/// The chance that a kept gap moves to one given neighbouring class.
const DRIFT: f32 = 0.25;
/// The other string is aligned this many positions at a time, which shift by up to two columns.
pub(super) const BLOCK: usize = 4;
/// The price of each column of such a shift, and that of going on anywhere else.
pub(super) const SHIFT: i16 = 5;
pub(super) const JUMP: i32 = 60;

/// A long string is represented by this many evenly spaced pieces of this length.
const PIECES: usize = 8;
const PIECE: usize = 256;
/// The other string is aligned in windows of this length.
pub(super) const WINDOW: usize = 4096;

const VECTOR: usize = 64;
/// Room beside each row, so that no load has to check for an edge.
pub(super) const MARGIN: usize = 32;
const CLASSES: usize = Class::MAX as usize + 3;

/// One string's [`Repeats`], prepared to be compared with those of many others.
///
/// ```
/// use pstring_core::{Profile, Repeats, Sequence};
///
/// let repeats = |text: &str| Repeats::new(&Sequence::new(text));
/// let mut profile = Profile::new(&repeats("the rain in the valley had not let up for nine days"));
/// let excerpt = profile.score(&repeats("IN_THE_VALLEY_HAD_NOT_LET_UP_FOR"));
/// assert!(excerpt > 2.0 * profile.score(&repeats("A_QUITE_DIFFERENT_LINE_OF_WORDS_")));
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    pub(super) level: Level,
    /// The position in the string of each column.
    pub(super) positions: Vec<usize>,
    /// The length of a row, in `odds` and in `cells`.
    pub(super) stride: usize,
    /// A row for each class, and a last one for all the longer gaps.
    odds: Vec<i8>,
    /// The last alignment's table, with a row above the first block. Each row is stored as its
    /// height above the floor, which is the score of a jump, so that 16 bits always do.
    pub(super) cells: Vec<i16>,
    pub(super) floors: Vec<i32>,
    pub(super) peaks: Vec<i32>,
}

impl Profile {
    /// Prepares a string's repeats.
    pub fn new(repeats: &Repeats) -> Self {
        let positions = sample(repeats.0.len());
        let stride = positions.len().next_multiple_of(VECTOR) + MARGIN;
        let mut counts = [0.0; CLASSES];
        let gaps = || positions.iter().map(|at| repeats.0[*at].map(usize::from));
        gaps().flatten().for_each(|class| counts[class] += 1.0);
        counts[0] = 0.0;
        let classes = counts.iter().rposition(|count| *count > 0.0).unwrap_or(0) + 3;
        let log_odds = |ratio: f32| (NAT * libm::logf(1.0 - KEPT + KEPT * ratio)).round() as i8;
        let (mut exact, mut near) = ([0; CLASSES], [0; CLASSES]);
        for class in 2..classes {
            let neighbours = counts[class - 2] + counts.get(class + 2).unwrap_or(&0.0);
            let count = (1.0 - 2.0 * DRIFT) * counts[class] + DRIFT * neighbours;
            let rarity = (positions.len() as f32 + 1.0) / (count + 1.0);
            exact[class] = log_odds((1.0 - 2.0 * DRIFT) * rarity);
            near[class] = log_odds(DRIFT * rarity);
        }
        let mut odds = vec![log_odds(0.0); (classes + 1) * stride];
        odds[..stride].fill(0);
        for (column, gaps) in gaps().enumerate() {
            for class in gaps.into_iter().filter(|class| *class > 0) {
                for (row, scores) in [(class - 2, &near), (class, &exact), (class + 2, &near)] {
                    let cell = &mut odds[row * stride + column];
                    *cell = scores[row].max(*cell);
                }
            }
        }
        let (cells, floors, peaks) = Default::default();
        Self { level: Level::new(), positions, stride, odds, cells, floors, peaks }
    }

    /// The log-odds, in nats, that some part of the other string is a renamed and edited copy of
    /// some part of this one. It ranks strings; it is no bound on their distance.
    pub fn score(&mut self, other: &Repeats) -> f64 {
        let best = other.0.chunks(WINDOW).map(|window| self.fill(window)).max();
        f64::from(best.unwrap_or(0)) / f64::from(NAT)
    }

    /// How many positions of the string take part.
    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    /// Fills in the table, and returns its highest cell.
    pub(super) fn fill(&mut self, window: &[Gaps]) -> i32 {
        dispatch!(self.level, simd => self.fill_with(simd, window))
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, window: &[Gaps]) -> i32 {
        let (stride, last_class) = (self.stride, self.odds.len() / self.stride - 1);
        self.cells.resize((window.len().div_ceil(BLOCK) + 1) * stride, 0);
        for scores in [&mut self.floors, &mut self.peaks] {
            scores.clear();
            scores.push(0);
        }
        let mut best = 0;
        for (block, gaps) in window.chunks(BLOCK).enumerate() {
            let mut rows = [&self.odds[..stride - BLOCK]; BLOCK * 2 * DEPTH];
            for (nth, (row, &class)) in rows.iter_mut().zip(gaps.as_flattened()).enumerate() {
                let start = last_class.min(class.into()) * stride + nth / (2 * DEPTH);
                *row = &self.odds[start..][..stride - BLOCK];
            }
            let (above, here) = self.cells[block * stride..][..2 * stride].split_at_mut(stride);
            let floor = (best - JUMP).max(0);
            let (lift, zero) = ((floor - self.floors[block]) as i16, i16x32::splat(simd, 0));
            let mut peak = zero;
            for column in (0..stride - MARGIN).step_by(VECTOR) {
                let mut sums = [i8x64::splat(simd, 0); 2];
                for (nth, row) in rows.iter().enumerate() {
                    let odds = i8x64::from_slice(simd, &row[column..][..VECTOR]);
                    sums[nth % 2] = sums[nth % 2].saturating_add(odds);
                }
                let (low, high) = sums[0].saturating_add(sums[1]).widen();
                for (at, odds) in [(MARGIN + column, low), (MARGIN + column + VECTOR / 2, high)] {
                    let before = (best_way(simd, &above[at - BLOCK - 2..][..36]) - lift).max(zero);
                    let cells = before + odds;
                    cells.store_slice(&mut here[at..][..VECTOR / 2]);
                    peak = peak.max(cells);
                }
            }
            let peak = floor + i32::from(peak.reduce_max());
            self.floors.push(floor);
            self.peaks.push(peak);
            best = best.max(peak);
        }
        best
    }

    #[cfg(test)]
    pub(super) fn odds(&self, class: Class, column: usize) -> i8 {
        self.odds[(self.odds.len() / self.stride - 1).min(class.into()) * self.stride + column]
    }
}

/// For 32 cells, the best of the five cells above that lead to each.
#[inline(always)]
fn best_way<S: Simd>(simd: S, above: &[i16]) -> i16x32<S> {
    let one = i16x32::from_slice(simd, &above[1..33]).max(i16x32::from_slice(simd, &above[3..35]));
    let two = i16x32::from_slice(simd, &above[..32]).max(i16x32::from_slice(simd, &above[4..36]));
    i16x32::from_slice(simd, &above[2..34]).max(one.max(two - SHIFT) - SHIFT)
}

fn sample(length: usize) -> Vec<usize> {
    if length <= PIECES * PIECE {
        return (0..length).collect();
    }
    let starts = (0..PIECES).map(|piece| piece * (length - PIECE) / (PIECES - 1));
    starts.flat_map(|start| start..start + PIECE).collect()
}
