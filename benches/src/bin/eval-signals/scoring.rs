//! Running the watcher on columns of numbers, and grading scores.

use anyhow::Result;
use termdist_signals::streams::{Kind, Model, Options, Recording, Results, Stream, Window};

pub type Columns = Vec<Vec<f64>>;

pub fn train(columns: &[Vec<f64>], kinds: Vec<Kind>, window: Option<usize>) -> Result<Model> {
    let recording = recording(Recording::new(kinds).streams(), columns)?;
    Ok(Model::train(&recording, &Options { window, ..Options::default() })?)
}

fn recording(streams: &[Stream], columns: &[Vec<f64>]) -> Result<Recording> {
    Ok(Recording::from_columns(streams.iter().cloned().zip(columns.iter().cloned()))?)
}

pub fn watch(model: &Model, columns: &[Vec<f64>]) -> Result<Results> {
    Ok(model.watch(&recording(model.streams(), columns)?)?)
}

pub fn whole_windows(model: &Model, columns: &[Vec<f64>]) -> Result<Vec<Window>> {
    let mut windows = watch(model, columns)?.windows;
    windows.retain(|window| window.steps.len() == model.window());
    Ok(windows)
}

/// The scores of faulty and of clean windows.
#[derive(Clone, Default)]
pub struct Scores {
    pub faulty: Vec<f64>,
    pub clean: Vec<f64>,
}

impl Scores {
    pub fn add(&mut self, faulty: bool, score: f64) {
        if faulty { &mut self.faulty } else { &mut self.clean }.push(score);
    }

    /// The chance that a faulty window outscores a clean one, ties counting half.
    pub fn auc(&self) -> f64 {
        let mut clean = self.clean.clone();
        clean.sort_by(f64::total_cmp);
        let beaten = |score: &f64| {
            let (below, up_to) =
                (clean.partition_point(|c| c < score), clean.partition_point(|c| c <= score));
            (below + up_to) as f64 / (2 * clean.len()) as f64
        };
        mean(self.faulty.iter().map(beaten))
    }
}

pub fn mean(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, n), value| (sum + value.into(), n + 1.0));
    sum / count
}

/// The mean and the standard deviation.
pub fn moments(values: &[f64]) -> (f64, f64) {
    let centre = mean(values.iter().copied());
    (centre, mean(values.iter().map(|value| (value - centre).powi(2))).sqrt())
}

/// A standard normal number.
pub fn normal(rng: &mut fastrand::Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}
