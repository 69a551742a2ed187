//! Scores window after window against what training showed.

use std::ops::Range;

use super::judge::Judge;
use super::mates::Survey;
use super::recording::is_gap;
use super::{Error, Mate, Options, Recording};
use crate::Progress;

/// Whether a window had anything to judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It had.
    Enough,
    /// Neither the stream nor its mate moved, and their levels agree.
    Flat,
    /// The stream has too few readings.
    Missing,
}

/// What one window says about one stream.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The stream, from 0.
    pub stream: usize,
    /// Its mate, if training found a related one. Without one, only its own motion is watched.
    pub mate: Option<usize>,
    /// Higher is stranger: 0 is as in training, or no evidence, and above 1 is an alarm.
    pub score: f64,
    /// Whether there was anything to judge.
    pub evidence: Evidence,
    /// In an alarm, the likelier of the stream and its mate to be at fault. Otherwise `None`.
    pub culprit: Option<usize>,
}

impl Verdict {
    /// Whether the window raises an alarm for this stream.
    pub fn alarm(&self) -> bool {
        self.culprit.is_some()
    }
}

/// The verdicts on some consecutive steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// The steps, from 0 at the start of training.
    pub steps: Range<usize>,
    /// One for each stream that varied in training.
    pub verdicts: Vec<Verdict>,
}

/// Learns the streams' mates, then scores each window as its last step comes. Its memory does not
/// grow with the steps that it has seen.
///
/// ```
/// use termdist_signals::streams::{Kind, Options, Recording, Watcher};
///
/// let mut rng = fastrand::Rng::with_seed(1);
/// let mut training = Recording::new(vec![Kind::Numeric; 2]);
/// for _ in 0..1000 {
///     let angle = rng.f64() * 6.0;
///     training.push(&[angle, angle.cos()], 0);
/// }
/// let mut watcher = Watcher::train(training, &Options::default(), &|_, _| true)?;
///
/// // The second sensor freezes.
/// let window = (0..100).find_map(|_| watcher.push(&[rng.f64() * 6.0, 0.3], 0)).unwrap();
/// assert_eq!(window.steps, 1000..1100);
/// assert_eq!(window.verdicts[0].culprit, Some(1));
/// # Ok::<(), termdist_signals::streams::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    mates: Vec<Option<Mate>>,
    judge: Judge,
    length: usize,
    /// The open window, and before it as much as the lags look back.
    recent: Recording,
    /// The open window's first step, and its first row in `recent`.
    open: Option<(usize, usize)>,
}

impl Watcher {
    /// Learns from a recording in which all is well, and goes on from its last step.
    pub fn train(
        training: Recording,
        options: &Options,
        progress: Progress,
    ) -> Result<Self, Error> {
        let survey = Survey::new(&training, options, progress)?;
        Ok(Self {
            mates: (0..training.kinds.len()).map(|stream| survey.mate(stream)).collect(),
            length: options.window(training.steps()),
            judge: Judge::new(&training, survey),
            recent: training,
            open: None,
        })
    }

    /// What training found, as [`mates`](super::mates()) gives it.
    pub fn mates(&self) -> &[Option<Mate>] {
        &self.mates
    }

    /// Takes a step that comes after `skipped` empty ones. Returns the window that it completes,
    /// or the shorter one that a gap before it ends.
    pub fn push(&mut self, values: &[f64], skipped: u64) -> Option<Window> {
        let broken = if is_gap(skipped) { self.finish() } else { None };
        self.recent.push(values, skipped);
        if self.open.is_none() {
            self.recent.keep_last(self.judge.look_back() + 1);
            self.open = Some((self.recent.steps() - 1, self.recent.rows().saturating_sub(1)));
        }
        let full = self.open.is_some_and(|(first, _)| self.recent.steps() - first == self.length);
        if full { self.finish() } else { broken }
    }

    /// Ends the open window early, as at the end of a file.
    pub fn finish(&mut self) -> Option<Window> {
        let (first_step, first_row) = self.open.take()?;
        let verdicts = self.judge.verdicts(&self.recent, &(first_row..self.recent.rows()));
        Some(Window { steps: first_step..self.recent.steps(), verdicts })
    }
}
