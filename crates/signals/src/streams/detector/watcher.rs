//! Feeds a model's checks step by step, and hands over what they have settled.

use std::collections::VecDeque;

use super::episode::{Episode, Recent};
use super::findings::{Findings, Score, Scores};
use super::incidents::{Incidents, LONGEST_PAUSE};
use super::level_monitor::LevelMonitor;
use super::levels::SPAN;
use super::pair_monitor::PairMonitor;
use super::pairs::Pair;
use super::runs::RunMonitor;
use super::{Event, Evidence, Model, Results, Verdict, Window};
use crate::streams::mates::relation::FEWEST_PAIRS;
use crate::streams::recording::{is_gap, readings, usable, varies};
use crate::streams::{Recording, Stamp, Step};

/// Watches a feed with a [`Model`]. Its memory does not grow with the steps that it has seen, so
/// long as the caller empties the [`Results`].
///
/// ```
/// use termdist_signals::streams::{Kind, Model, Options, Recording, Results, Watcher};
///
/// let mut rng = fastrand::Rng::with_seed(1);
/// let mut training = Recording::new(vec![Kind::Numeric; 2]);
/// for _ in 0..1000 {
///     let angle = rng.f64() * 6.0;
///     training.push(&[angle, angle.cos()], 0);
/// }
/// let mut watcher = Watcher::new(Model::train(&training, &Options::default())?);
///
/// // The second sensor freezes.
/// let mut results = Results::default();
/// for _ in 0..100 {
///     watcher.push(&[rng.f64() * 6.0, 0.3], 0, &mut results);
/// }
/// assert_eq!(results.windows[0].verdicts[0].culprit, Some(1));
/// assert_eq!(watcher.ongoing()[0].description, "stream 2 is stuck at 0.3");
/// # Ok::<(), termdist_signals::streams::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    pub(crate) model: Model,
    levels: Option<LevelMonitor>,
    runs: Vec<RunMonitor>,
    noise: Vec<Episode>,
    pairs: PairMonitor,
    findings: Findings,
    incidents: Incidents,
    /// The open window, the one before, and as much more as the lags look back.
    recent: Recording,
    /// The next step.
    step: usize,
    /// The time and score of each step that a later finding may still reach back to.
    unsettled: VecDeque<(Stamp, f64)>,
    /// For each stream, when its pause and its silence began. They can reach back further.
    run_times: Vec<[Stamp; 2]>,
    /// The steps before this one are training.
    first_step: usize,
}

impl Watcher {
    /// Watches from step 0.
    pub fn new(model: Model) -> Self {
        let streams = model.streams.len();
        let accept_after = model.accept_after.unwrap_or(usize::MAX);
        Self {
            levels: model.levels.as_ref().map(|levels| LevelMonitor::new(levels, accept_after)),
            runs: vec![RunMonitor::default(); streams],
            noise: vec![Episode::default(); streams],
            pairs: PairMonitor::new(&model.pairs, streams),
            findings: Findings::new(streams, 0),
            incidents: Incidents::new(model.window),
            recent: Recording::of(model.streams.clone()),
            step: 0,
            unsettled: VecDeque::new(),
            run_times: vec![Default::default(); streams],
            first_step: 0,
            model,
        }
    }

    /// Goes on from the last step of the `training` that the model learned from.
    pub fn after(model: Model, training: &Recording) -> Self {
        let mut watcher = Self::new(model);
        let steps = training.steps();
        watcher.step = steps.saturating_sub(watcher.history().max(100));
        watcher.findings.window_start = watcher.step;
        for step in watcher.step..steps {
            let row = training.rows[step];
            let values: Vec<f64> = training.columns.iter().map(|column| column[row]).collect();
            watcher.push(&values, training.skipped(step), &mut Results::default());
        }
        let Self { model, levels, recent, .. } = watcher;
        let findings = Findings::new(model.streams.len(), steps);
        Self { levels, recent, findings, step: steps, first_step: steps, ..Self::new(model) }
    }

    /// What it watches with.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The incidents that have begun and may still go on, as they stand.
    pub fn ongoing(&self) -> Vec<Event> {
        self.incidents.open(&self.model.streams)
    }

    /// Takes a step that comes after `skipped` empty ones, with a value for each stream, and adds
    /// to `results` what that settles. A window is settled by its last step, and an incident or a
    /// score about two windows later.
    pub fn push(&mut self, values: &[f64], skipped: u64, results: &mut Results) {
        self.take(values, skipped, None, results);
    }

    /// [`push`](Self::push) for a step with a time, which the results then carry.
    pub fn push_step(&mut self, step: &Step<Stamp>, results: &mut Results) {
        self.take(&step.values, step.skipped, step.stamp.clone(), results);
    }

    /// Settles everything, as at the end of a file.
    pub fn finish(&mut self, results: &mut Results) {
        self.close_window(results);
        self.settle(0, results);
    }

    fn take(&mut self, values: &[f64], skipped: u64, time: Stamp, results: &mut Results) {
        if is_gap(skipped) {
            self.close_window(results);
            self.levels.iter_mut().for_each(LevelMonitor::restart);
        }
        self.recent.push(values, skipped);
        if self.step == self.findings.window_start {
            self.recent.keep_last(self.history());
        }
        let (step, accept_after) = (self.step, self.model.accept_after.unwrap_or(usize::MAX));
        let mut trusted = Vec::with_capacity(self.runs.len());
        for (stream, (monitor, runs)) in self.runs.iter_mut().zip(&self.model.runs).enumerate() {
            let value = values.get(stream).copied().map_or(f64::NAN, usable);
            let failed =
                monitor.push(runs, (stream, step, value), accept_after, &mut self.findings);
            trusted.push(if failed { f64::NAN } else { value });
            if failed
                && let Some((monitor, levels)) =
                    self.levels.as_mut().zip(self.model.levels.as_ref())
            {
                monitor.forget(levels, stream);
            }
            for (start, began) in monitor.starts().into_iter().zip(&mut self.run_times[stream]) {
                if start == step {
                    began.clone_from(&time);
                }
            }
        }
        let levels = self.levels.as_mut().zip(self.model.levels.as_ref());
        let score = levels.map_or(0.0, |(monitor, levels)| {
            monitor.push(levels, &trusted, step, &mut self.findings)
        });
        self.unsettled.push_back((time, score));
        self.step += 1;
        self.gather();
        if self.step - self.findings.window_start == self.model.window {
            self.close_window(results);
        }
        self.settle(2 * self.model.window + SPAN + LONGEST_PAUSE, results);
    }

    /// The steps before a window that its findings depend on.
    fn history(&self) -> usize {
        self.model.window + 2 + self.model.pairs.iter().map(Pair::look_back).max().unwrap_or(0)
    }

    fn time(&self, step: usize) -> Option<Stamp> {
        let place = (step + self.unsettled.len()).checked_sub(self.step)?;
        Some(self.unsettled.get(place)?.0.clone())
    }

    /// Moves the new findings into the steps' scores and the incidents.
    fn gather(&mut self) {
        for mut finding in std::mem::take(&mut self.findings.list) {
            finding.steps.start = finding.steps.start.max(self.first_step);
            let Some(last) = finding.steps.clone().last() else { continue };
            // A run is found again at each step, and a long one need not score all its steps again.
            let steps = Some(finding.steps.len()).filter(|&it| it <= self.unsettled.len());
            let back = self.unsettled.iter_mut().rev().skip(self.step - finding.steps.end);
            for (_, score) in back.take(steps.unwrap_or(1)) {
                *score = score.max(finding.score);
            }
            let first = self.time(finding.steps.start).unwrap_or_else(|| {
                let is_dead = finding.reason == super::Reason::Dead;
                self.run_times[finding.culprit()][usize::from(is_dead)].clone()
            });
            self.incidents.add(finding, [first, self.time(last).flatten()]);
        }
    }

    /// Hands over all that lies more than `steps` back.
    fn settle(&mut self, steps: usize, results: &mut Results) {
        let settled = self.unsettled.len().saturating_sub(steps);
        results.scores.extend(self.unsettled.drain(..settled).map(|(_, score)| score));
        let before = (self.step + 1).saturating_sub(steps);
        self.incidents.close(before, &self.model.streams, &mut results.events);
    }

    fn close_window(&mut self, results: &mut Results) {
        let steps = self.findings.window_start..self.step;
        if steps.is_empty() {
            return;
        }
        let (model, recording) = (&self.model, &self.recent);
        let rows = |steps: usize| {
            recording.rows[recording.steps().saturating_sub(steps)]..recording.height()
        };
        let recent = Recent {
            recording,
            window: rows(steps.len()),
            two_windows: rows(steps.len() + model.window),
            first_step: self.step - recording.steps(),
            accept_after: model.accept_after.unwrap_or(usize::MAX),
        };
        let share = recent.window.len() as f64 / model.trained_window as f64;
        for (stream, (noise, episode)) in model.noise.iter().zip(&mut self.noise).enumerate() {
            noise
                .iter()
                .for_each(|it| it.judge(stream, &recent, share, episode, &mut self.findings));
        }
        self.pairs.judge(&model.pairs, &recent, &mut self.findings);

        let values = |stream: usize| &recording.columns[stream][recent.window.clone()];
        let verdict = |stream: usize| {
            let mate = model.mates[stream].as_ref().filter(|it| it.related).map(|it| it.stream);
            let Score { value: score, culprit } = self.findings.scores[stream].total();
            let (score, evidence) = if culprit.is_some() {
                (score, Evidence::Enough)
            } else if readings(values(stream)).count() < FEWEST_PAIRS {
                (0.0, Evidence::Missing)
            } else if self.findings.scores[stream].runs.value == 0.0
                && !mate.into_iter().chain([stream]).any(|it| varies(values(it)))
            {
                (0.0, Evidence::Flat)
            } else {
                (score, Evidence::Enough)
            };
            Verdict { stream, mate, score, evidence, culprit }
        };
        let verdicts = (0..model.streams.len()).map(verdict).collect();
        let times = [steps.start, steps.end - 1].map(|step| self.time(step).flatten());
        results.windows.push(Window { steps, times, verdicts });
        self.gather();
        self.findings.window_start = self.step;
        self.findings.scores.fill(Scores::default());
    }
}
