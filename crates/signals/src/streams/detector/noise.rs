//! The check of noise: how much a stream typically changes from step to step in a window, beside
//! the noisiest and the quietest window of training. All values here are logarithms.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Reason;
use super::episode::{Episode, Recent};
use super::findings::{Finding, Findings};
use crate::statistics::{mean, median};
use crate::streams::limit::{FOLDS, Limit, fold, plant_peak};
use crate::streams::mates::alphabet::changes;
use crate::streams::mates::relation::FEWEST_PAIRS;
use crate::streams::recording::readings;
use crate::streams::{Kind, Recording, Stream};

/// A score of 1 lies this factor beyond every window of training.
const FACTOR: f64 = 2.0;

/// The alarm lies at least this factor beyond them, on each side. Where one fold of training went
/// beyond the others, it lies this many times as far.
const LEAST_FACTORS: [f64; 2] = [2.5, 4.0];
const BEYOND_FOLDS: f64 = 5.0;

/// A stream that repeats more than this share of its readings often rests. The check of runs
/// knows how long it may.
const RESTS: f64 = 0.2;

/// The two sides, each with the sign that makes it an upper limit.
const SIDES: [(Reason, f64); 2] = [(Reason::Noisy, 1.0), (Reason::Quiet, -1.0)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Noise {
    /// Added to the typical change, so that stillness has a logarithm.
    least: f64,
    /// Whether being quiet is no alarm.
    rests: bool,
    /// For each side.
    limits: [Limit; 2],
    /// For each side, how much further out the plant as a whole puts the alarm.
    margins: [f64; 2],
}

/// The square root of the size of each change into `rows`. Roots keep one spike from counting much.
fn roots(values: &[f64], rows: &Range<usize>) -> Vec<f64> {
    let from = rows.start.saturating_sub(1);
    let roots = changes(&values[from..rows.end], 1).map(|change| change.abs().sqrt());
    roots.skip(rows.start - from).collect()
}

fn typical_change(values: &[f64], rows: &Range<usize>, least: f64) -> Option<f64> {
    let roots = roots(values, rows);
    let enough = readings(&roots).count() >= FEWEST_PAIRS;
    enough.then(|| libm::log(mean(readings(&roots)).powi(2) + least))
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NAN, f64::max)
}

impl Noise {
    /// One for each stream of quantities that varies.
    pub fn learn_all(training: &Recording, windows: &[Range<usize>]) -> Vec<Option<Self>> {
        let learn = |(stream, values): (&Stream, &Vec<f64>)| {
            (stream.kind == Kind::Numeric).then(|| Self::learn(values, windows)).flatten()
        };
        let learned: Vec<_> = training.streams.iter().zip(&training.columns).map(learn).collect();
        let margins = [0, 1].map(|side| {
            let excess = plant_peak(learned.iter().flatten().map(|(_, excess)| excess[side]));
            (BEYOND_FOLDS * excess).max(libm::log(LEAST_FACTORS[side])) - libm::log(FACTOR)
        });
        learned.into_iter().map(|it| it.map(|(noise, _)| Self { margins, ..noise })).collect()
    }

    /// With how far each fold went beyond the others, on each side.
    fn learn(values: &[f64], windows: &[Range<usize>]) -> Option<(Self, [[f64; FOLDS]; 2])> {
        let sizes = changes(values, 1).map(f64::abs).filter(|&size| size > 1e-300);
        let least = median(sizes)? / 10.0;
        let moves = changes(values, 1).filter(|change| !change.is_nan());
        let rests = mean(moves.map(|change| f64::from(change == 0.0))) > RESTS;
        let typical = windows.iter().filter_map(|rows| typical_change(values, rows, least));
        let sides = SIDES.map(|(_, sign)| Vec::from_iter(typical.clone().map(|it| sign * it)));
        let [noisy, quiet] = sides.each_ref().map(|side| {
            let usual = median(side.iter().copied())?;
            Some(Limit { usual, allowance: highest(side) - usual + libm::log(FACTOR) })
        });
        let excess = sides.each_ref().map(|side| {
            std::array::from_fn(|at| {
                let held = fold(at, side.len());
                let rest = highest(&side[..held.start]).max(highest(&side[held.end..]));
                (highest(&side[held]) - rest).max(0.0)
            })
        });
        Some((Self { least, rests, limits: [noisy?, quiet?], margins: [0.0; 2] }, excess))
    }

    /// Judges a window that has `share` of the usual length.
    pub fn judge(
        &self,
        stream: usize,
        recent: &Recent,
        share: f64,
        episode: &mut Episode,
        findings: &mut Findings,
    ) {
        let values = &recent.recording.columns[stream];
        let typical = typical_change(values, &recent.window, self.least);
        let typical = typical.unwrap_or(self.limits[0].usual);
        let side = usize::from(typical < self.limits[0].usual);
        let (limit, (reason, sign)) = (self.limits[side], SIDES[side]);
        // A measure over fewer steps than usual is less sure, so it counts for less.
        let score = |limit: Limit| limit.score(sign * typical) * share.min(1.0).sqrt();
        let (value, score) = (score(limit), score(limit.widened(self.margins[side])));
        let score = if self.rests && reason == Reason::Quiet { 0.0 } else { score };
        let alarm = episode.alarms(score, recent).then(|| Finding {
            steps: 0..0,
            score,
            suspects: vec![stream],
            reason,
        });
        findings.scores[stream].noise.raise(value, alarm.as_ref().map(Finding::culprit));

        findings.list.extend(episode.locate(alarm, recent, |finding| {
            let side = usize::from(finding.reason == Reason::Quiet);
            let (limit, sign) = (self.limits[side].widened(self.margins[side]), SIDES[side].1);
            let halfway = limit.usual + finding.score * limit.allowance / 2.0;
            let weigh = |root: f64| match root.is_nan() {
                true => 0.0,
                false => (sign * libm::log(root * root + self.least) - halfway).clamp(-1.0, 1.0),
            };
            roots(values, &recent.two_windows).into_iter().map(weigh).collect()
        }));
    }
}
