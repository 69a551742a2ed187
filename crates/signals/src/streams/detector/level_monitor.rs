//! Runs the charts of levels step by step, and accepts a change that lasts as a second normal.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::THRESHOLD;
use super::baseline::{Baseline, Tracker};
use super::episode::LAPSE;
use super::findings::Findings;
use super::hotelling::{Chart, Measure};
use super::levels::{Levels, SPAN};
use crate::statistics::mean;

/// The score at which one step alarms by itself.
const LONE_STEP: f64 = 2.0;

/// The time until a change is accepted is this many blocks, and the older half gives its level.
const BLOCKS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct LevelMonitor {
    accept_after: usize,
    trackers: Vec<Tracker>,
    /// The offsets of the last [`SPAN`] steps, with missing ones predicted.
    recent: VecDeque<Vec<f64>>,
    /// The score of the mean that ends at each of the last steps.
    trailing: VecDeque<f64>,
    /// The levels that a lasting change has made normal too.
    accepted: Option<Vec<f64>>,
    /// The sum of the offsets in each of the last blocks, and the steps in the newest.
    blocks: VecDeque<Vec<f64>>,
    in_block: usize,
    /// The blocks since the accepted levels were last needed.
    blocks_unused: usize,
    alarm_in_block: bool,
    /// Whether the last step was beyond the limit.
    was_out: bool,
    measure: Measure,
    spare: Measure,
}

impl LevelMonitor {
    pub fn new(levels: &Levels, accept_after: usize) -> Self {
        let columns = levels.baselines.len();
        Self {
            accept_after,
            trackers: vec![Tracker::default(); columns],
            recent: VecDeque::new(),
            trailing: VecDeque::new(),
            accepted: None,
            blocks: VecDeque::from([vec![0.0; columns]]),
            in_block: 0,
            blocks_unused: 0,
            alarm_in_block: false,
            was_out: false,
            measure: Measure::default(),
            spare: Measure::default(),
        }
    }

    /// After a gap, a stream that drifts may be anywhere.
    pub fn restart(&mut self) {
        self.trackers.fill(Tracker::default());
        self.recent.clear();
        self.trailing.clear();
        self.was_out = false;
    }

    /// A stream that is stuck or dead may come back anywhere.
    pub fn forget(&mut self, levels: &Levels, stream: usize) {
        if let Ok(column) = levels.baselines.binary_search_by_key(&stream, |it| it.stream) {
            self.trackers[column] = Tracker::afresh();
        }
    }

    /// Returns the score of this step, unless a finding gives it a higher one.
    pub fn push(
        &mut self,
        levels: &Levels,
        values: &[f64],
        step: usize,
        findings: &mut Findings,
    ) -> f64 {
        let offset = |(baseline, tracker): (&Baseline, &mut Tracker)| {
            baseline.offset(values[baseline.stream], tracker, self.accept_after)
        };
        let mut offsets: Vec<f64> =
            levels.baselines.iter().zip(&mut self.trackers).map(offset).collect();
        let missing: Vec<usize> = (0..offsets.len()).filter(|&at| offsets[at].is_nan()).collect();
        self.judge(&levels.steps, &offsets, &missing);
        let score = self.measure.score;
        // Skewed streams often stray for one step, so it takes two in a row or one far out.
        let follows = mem::replace(&mut self.was_out, score > THRESHOLD);
        if follows || score > LONE_STEP {
            self.report(levels, &levels.steps, step - usize::from(follows)..step + 1, findings);
        }
        missing.iter().for_each(|&column| offsets[column] = self.measure.filled[column]);
        self.remember(levels, &offsets);

        self.recent.push_back(offsets);
        if self.recent.len() == SPAN {
            self.push_mean(levels, &missing, step, findings);
        }
        score.min(THRESHOLD)
    }

    fn push_mean(
        &mut self,
        levels: &Levels,
        missing: &[usize],
        step: usize,
        findings: &mut Findings,
    ) {
        let mean_of = |column: usize| mean(self.recent.iter().map(|step| step[column]));
        let means: Vec<f64> = (0..self.trackers.len()).map(mean_of).collect();
        self.recent.pop_front();
        self.judge(&levels.means, &means, missing);
        for (column, baseline) in levels.baselines.iter().enumerate() {
            // A slow stream that the others do not predict is off its mean for whole windows anyway.
            let weight = levels.means.explained(column).powi(3).max(0.1);
            let residual = weight * self.measure.residuals[column] / levels.means.limit.allowance;
            let (sum, count) = &mut findings.scores[baseline.stream].residuals;
            (*sum, *count) = (*sum + residual, *count + 1.0);
        }

        // A step is held to the lower of the mean that starts at it and the one that ends at it, so
        // that a sharp change is not smeared over its neighbours.
        self.trailing.push_back(self.measure.score);
        let ending = if self.trailing.len() == SPAN { self.trailing.pop_front() } else { None };
        let Some(ending) = ending else { return };
        if ending < self.measure.score {
            let share = ending / self.measure.score;
            self.measure.scores.iter_mut().for_each(|score| *score *= share);
            self.measure.score = ending;
        }
        self.report(levels, &levels.means, step + 1 - SPAN..step + 2 - SPAN, findings);
    }

    /// Measures from the trained levels or from the accepted ones, whichever are nearer.
    fn judge(&mut self, chart: &Chart, offsets: &[f64], missing: &[usize]) {
        chart.measure(offsets, missing, &mut self.measure);
        if let Some(accepted) = self.accepted.as_ref().filter(|_| self.measure.score > THRESHOLD) {
            self.blocks_unused = 0;
            let moved: Vec<f64> = offsets.iter().zip(accepted).map(|(a, b)| a - b).collect();
            chart.measure(&moved, missing, &mut self.spare);
            if self.spare.score < self.measure.score {
                missing.iter().for_each(|&column| self.spare.filled[column] += accepted[column]);
                mem::swap(&mut self.measure, &mut self.spare);
            }
        }
    }

    /// Reports the last measure as that of `steps`.
    fn report(
        &mut self,
        levels: &Levels,
        chart: &Chart,
        steps: Range<usize>,
        findings: &mut Findings,
    ) {
        if self.measure.score <= THRESHOLD {
            return;
        }
        self.alarm_in_block = true;
        let in_window = steps.end > findings.window_start;
        let finding = levels.finding(chart, &self.measure, steps, findings);
        for (baseline, &score) in levels.baselines.iter().zip(&self.measure.scores) {
            if in_window && score > THRESHOLD {
                findings.scores[baseline.stream].level.raise(score, Some(finding.culprit()));
            }
        }
        findings.list.push(finding);
    }

    /// Only a block with an alarm moves the accepted levels, so no change goes unreported.
    fn remember(&mut self, levels: &Levels, offsets: &[f64]) {
        let length = self.accept_after / BLOCKS;
        let sums = self.blocks.back_mut().into_iter().flatten();
        sums.zip(offsets).for_each(|(sum, offset)| *sum += offset);
        self.in_block += 1;
        if self.in_block < length {
            return;
        }
        self.blocks_unused += 1;
        if self.blocks_unused > LAPSE * BLOCKS {
            self.accepted = None;
        }
        if self.blocks.len() == BLOCKS {
            let level = |(column, baseline): (usize, &Baseline)| {
                let older = self.blocks.iter().take(BLOCKS / 2).map(|block| block[column]);
                if baseline.drifts() { 0.0 } else { mean(older) / length as f64 }
            };
            if self.alarm_in_block {
                self.blocks_unused = 0;
                self.accepted = Some(levels.baselines.iter().enumerate().map(level).collect());
            }
            self.blocks.pop_front();
        }
        self.blocks.push_back(vec![0.0; offsets.len()]);
        (self.in_block, self.alarm_in_block) = (0, false);
    }
}
