//! All that training learns.

use serde::{Deserialize, Serialize};

use super::levels::Levels;
use super::noise::Noise;
use super::pairs::Pair;
use super::runs::Runs;
use super::{Results, Watcher};
use crate::Progress;
use crate::streams::mates::Survey;
use crate::streams::{Error, Mate, Options, Recording, Stream};

/// What is normal for some streams.
///
/// ```
/// use termdist_signals::streams::{Model, Options, Recording, Stream};
///
/// let mut rng = fastrand::Rng::with_seed(1);
/// let mut pressure: Vec<f64> = (0..1300).map(|_| 4.0 + rng.f64()).collect();
/// pressure[1100..1200].iter_mut().for_each(|value| *value += 3.0);
/// let recording = |values: &[f64]| {
///     Recording::from_columns([(Stream::numeric("pressure"), values.to_vec())])
/// };
///
/// let model = Model::train(&recording(&pressure[..1000])?, &Options::default())?;
/// let results = model.watch(&recording(&pressure[1000..])?)?;
/// assert_eq!(results.events[0].steps, 100..200);
/// assert_eq!(results.events[0].description, "pressure is higher than usual");
/// # Ok::<(), termdist_signals::streams::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(crate) streams: Vec<Stream>,
    pub(super) mates: Vec<Option<Mate>>,
    pub(crate) interval: Option<f64>,
    pub(super) window: usize,
    /// The rows of the longest window of training, which gaps may have kept short.
    pub(super) trained_window: usize,
    pub(super) accept_after: Option<usize>,
    pub(super) levels: Option<Levels>,
    pub(super) runs: Vec<Runs>,
    pub(super) noise: Vec<Option<Noise>>,
    pub(super) pairs: Vec<Pair>,
}

impl Model {
    /// Learns from a recording in which all is well.
    pub fn train(training: &Recording, options: &Options) -> Result<Self, Error> {
        Self::train_watched(training, options, &crate::unwatched)
    }

    /// [`train`](Self::train), with progress and a way to cancel.
    pub fn train_watched(
        training: &Recording,
        options: &Options,
        progress: Progress,
    ) -> Result<Self, Error> {
        let survey = Survey::new(training, options, progress)?;
        let streams = training.streams.iter().enumerate();
        let runs = streams.map(|(at, it)| Runs::learn(&training.values(at), it.kind));
        let runs: Vec<Runs> = runs.collect();
        if !runs.iter().any(Runs::is_watched) {
            return Err(Error::NoReadings);
        }
        let levels = Levels::learn(training);
        let drifting = levels.as_ref().map_or_else(Vec::new, Levels::drifting);
        Ok(Self {
            streams: training.streams.clone(),
            mates: survey.mates(),
            interval: training.interval,
            window: options.window(training.steps()),
            trained_window: survey.windows.iter().map(|rows| rows.len()).max().unwrap_or(1),
            accept_after: Some(options.accept_after).filter(|&steps| steps > 0),
            levels,
            runs,
            noise: Noise::learn_all(training, &survey.windows),
            pairs: Pair::learn_all(training, &survey, &drifting),
        })
    }

    /// Watches a whole recording, whose streams are matched with the model's by name. For a
    /// feed that has no end, use a [`Watcher`].
    pub fn watch(&self, recording: &Recording) -> Result<Results, Error> {
        self.watch_watched(recording, &crate::unwatched)
    }

    /// [`watch`](Self::watch), with progress and a way to cancel.
    pub fn watch_watched(
        &self,
        recording: &Recording,
        progress: Progress,
    ) -> Result<Results, Error> {
        let mut watcher = Watcher::new(self.clone());
        let columns = recording.columns_of(&mut watcher.model.streams)?;
        let (mut results, mut values) = (Results::default(), Vec::new());
        for (step, &row) in recording.rows.iter().enumerate() {
            if step % 1024 == 0 {
                crate::Cancelled::check(progress, step as u64, recording.steps() as u64)?;
            }
            values.clear();
            values.extend(columns.iter().map(|column| column[row]));
            watcher.push(&values, recording.skipped(step), &mut results);
        }
        watcher.finish(&mut results);
        Ok(results)
    }

    /// The streams, in the order in which results number them.
    pub fn streams(&self) -> &[Stream] {
        &self.streams
    }

    /// Each stream's mate, as [`Recording::mates`] gives it.
    pub fn mates(&self) -> &[Option<Mate>] {
        &self.mates
    }

    /// The steps in a window.
    pub fn window(&self) -> usize {
        self.window
    }

    /// What a user should know about how the streams are watched.
    pub fn notes(&self) -> Vec<String> {
        let drifting = self.levels.as_ref().map_or_else(Vec::new, Levels::drifting);
        let streams = |test: fn(&Runs) -> bool| -> Vec<usize> {
            (0..self.runs.len()).filter(|&stream| test(&self.runs[stream])).collect()
        };
        let groups = [
            (streams(|runs| !runs.is_watched()), "no readings in training, so not watched"),
            (streams(Runs::is_constant), "constant in training, so any other value is an alarm"),
            (drifting, "drifting in training, so a slow change alarms only against a mate"),
        ];
        let note = |(streams, what): (Vec<usize>, &str)| {
            let names: Vec<&str> = streams.iter().map(|&it| &*self.streams[it].name).collect();
            (!names.is_empty()).then(|| format!("{what}: {}", names.join(", ")))
        };
        groups.into_iter().filter_map(note).collect()
    }
}
