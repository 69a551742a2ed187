//! The check of levels: T² charts of single steps, for sharp changes, and of moving means, for
//! small ones.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Reason;
use super::baseline::Baseline;
use super::findings::{Finding, Findings};
use super::hotelling::{Chart, Column, Measure, NEAR_TIE};
use crate::statistics::sample;
use crate::streams::{Kind, Recording};

/// The steps in a moving mean.
pub(super) const SPAN: usize = 10;

/// How far each chart's limit lies out in its tail. Single steps have the heavier one.
const STEP_TAIL: f64 = 3.0;
const MEAN_TAIL: f64 = 1.5;

/// The steps of training that a chart learns from.
const MOST_ROWS: usize = 30_000;

/// In training, a missing value is the last reading. After this many steps that says little.
const STALE: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Levels {
    /// One for each column of the charts.
    pub baselines: Vec<Baseline>,
    pub steps: Chart,
    pub means: Chart,
}

impl Levels {
    /// `None` if no stream is a quantity that varies.
    pub fn learn(training: &Recording) -> Option<Self> {
        let steps: Vec<usize> = (0..training.steps()).collect();
        let learn = |stream: usize| {
            let follows_gap = |step| training.skipped(step) == u64::MAX;
            let (baseline, mut offsets) =
                Baseline::learn(stream, training.values(stream), follows_gap)?;
            let stale = fill_forward(&mut offsets) as f64;
            let column = |span: usize| {
                let ending = |&last: &usize| {
                    offsets[(last + 1).saturating_sub(span)..=last].iter().sum::<f64>()
                        / span as f64
                };
                Column {
                    values: sample(&steps, MOST_ROWS).map(ending).collect(),
                    centred: baseline.drifts(),
                    unseen: stale / (steps.len() as f64 - stale),
                }
            };
            Some(((column(1), column(SPAN)), baseline))
        };
        let numeric = |&stream: &usize| training.streams[stream].kind == Kind::Numeric;
        let streams = (0..training.streams.len()).into_par_iter().filter(numeric);
        let ((steps, means), baselines): ((Vec<_>, Vec<_>), _) = streams.filter_map(learn).unzip();
        Some(Self {
            baselines,
            steps: Chart::learn(steps, STEP_TAIL)?,
            means: Chart::learn(means, MEAN_TAIL)?,
        })
    }

    /// The streams that are measured from their recent readings.
    pub fn drifting(&self) -> Vec<usize> {
        self.baselines.iter().filter(|it| it.drifts()).map(|it| it.stream).collect()
    }

    pub fn fits(&self, streams: usize) -> bool {
        self.baselines.iter().all(|baseline| baseline.stream < streams)
            && [&self.steps, &self.means].iter().all(|chart| chart.fits(self.baselines.len()))
    }

    /// Names the suspects of a measure that is an alarm, and the reason.
    pub fn finding(
        &self,
        chart: &Chart,
        measure: &Measure,
        steps: Range<usize>,
        findings: &Findings,
    ) -> Finding {
        let Measure { score, scores, filled, .. } = measure;
        let mut suspects: Vec<usize> =
            (0..scores.len()).filter(|&column| scores[column] >= NEAR_TIE * score).collect();
        let stream = |column: usize| self.baselines[column].stream;
        suspects.sort_by(|&a, &b| {
            findings.by_last_jump([stream(a), stream(b)]).then(scores[b].total_cmp(&scores[a]))
        });
        let culprit = suspects[0];
        let reason = match chart.partner(culprit) {
            Some(partner) if chart.has_seen(culprit, filled[culprit]) => {
                Reason::Disagrees { with: stream(partner) }
            }
            _ if filled[culprit] > 0.0 => Reason::High,
            _ => Reason::Low,
        };
        let suspects = suspects.into_iter().map(stream).collect();
        Finding { steps, score: *score, suspects, reason }
    }
}

/// Replaces each missing value by the last reading, and returns how many of those were stale.
fn fill_forward(values: &mut [f64]) -> usize {
    let (mut last, mut age, mut stale) = (0.0, 0, 0);
    for value in values {
        (last, age) = if value.is_nan() { (last, age + 1) } else { (*value, 0) };
        stale += usize::from(age > STALE);
        *value = last;
    }
    stale
}
