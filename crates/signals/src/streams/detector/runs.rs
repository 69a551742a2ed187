//! The check of runs: a stream that repeats one value or is silent for much longer than it ever
//! was in training, or that takes a value which it cannot.

use serde::{Deserialize, Serialize};

use super::episode::Acceptance;
use super::findings::{Finding, Findings};
use super::{Reason, THRESHOLD};
use crate::streams::Kind;
use crate::streams::recording::{readings, varies};

/// A run alarms at this many times the longest of training, and at no fewer steps than this.
const BEYOND_TRAINING: usize = 4;
const SHORTEST: usize = 10;

/// A pause that fills more than this share of training says nothing of how long one can be.
const TELLING: f64 = 0.1;

/// A jump is this many times the largest change in training. It is a clue to the culprit for so
/// many steps.
const JUMP: f64 = 1.5;
const CLUE: usize = 500;

/// The score of a new value, and the highest of a run.
const CERTAIN: f64 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Runs {
    /// The steps without a reading at which it is dead. `None` if training had no reading.
    dead_after: Option<usize>,
    /// The floor or ceiling at which it has its longest pause, such as a lamp's 0 at night.
    rest: Option<f64>,
    /// A change of more than this from one reading to the next is a jump.
    jump: f64,
    /// The equal readings at which it is stuck: at rest, and at any other value.
    stuck_after: [Option<usize>; 2],
    /// All that a constant stream or one of categories can read, in order.
    allowed: Option<Vec<f64>>,
}

impl Runs {
    pub fn learn(values: &[f64], kind: Kind) -> Self {
        let known: Vec<f64> = readings(values).collect();
        let limit = |longest: usize| (BEYOND_TRAINING * longest).max(SHORTEST);
        let silence = values.split(|value| !value.is_nan()).map(<[f64]>::len).max().unwrap_or(0);
        let pauses = || known.chunk_by(|a, b| a == b);
        let rest = pauses().max_by_key(|pause| pause.len()).map(|pause| pause[0]);
        let rest = rest
            .filter(|rest| known.iter().all(|it| it >= rest) || known.iter().all(|it| it <= rest));
        let jump = JUMP * known.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f64::max);
        let stuck_after = [true, false].map(|resting| {
            let pauses = || pauses().filter(|pause| (Some(pause[0]) == rest) == resting);
            let longest = pauses().map(<[f64]>::len).max()?;
            let seen = if resting { known.len() } else { pauses().map(<[f64]>::len).sum() };
            (longest as f64 <= TELLING * seen as f64).then(|| limit(longest))
        });
        let allowed =
            (!known.is_empty() && (kind == Kind::Categorical || !varies(&known))).then(|| {
                let mut allowed: Vec<f64> = pauses().map(|pause| pause[0]).collect();
                allowed.sort_unstable_by(f64::total_cmp);
                allowed.dedup();
                allowed
            });
        Self {
            dead_after: (!known.is_empty()).then(|| limit(silence)),
            rest,
            jump,
            stuck_after,
            allowed,
        }
    }

    pub fn is_watched(&self) -> bool {
        self.dead_after.is_some()
    }

    pub fn is_constant(&self) -> bool {
        self.allowed.as_ref().is_some_and(|allowed| allowed.len() == 1)
    }
}

/// Consecutive readings that are equal, or steps that have none.
#[derive(Clone, Debug, Default)]
struct Run {
    start: usize,
    length: usize,
}

impl Run {
    fn extend(&mut self, step: usize) {
        if self.length == 0 {
            self.start = step;
        }
        self.length += 1;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RunMonitor {
    last: Option<f64>,
    pause: Run,
    silence: Run,
    novelty: Acceptance,
}

impl RunMonitor {
    /// Returns whether the sensor is stuck or dead, so that the levels should do without it.
    pub fn push(
        &mut self,
        runs: &Runs,
        (stream, step, value): (usize, usize, f64),
        accept_after: usize,
        findings: &mut Findings,
    ) -> bool {
        let jumped = self.last.is_some_and(|last| (value - last).abs() > runs.jump);
        let jump = &mut findings.jumps[stream];
        *jump = if jumped { Some(step) } else { jump.filter(|at| step - at < CLUE) };
        let mut report = |start: usize, score: f64, reason: Reason| {
            findings.scores[stream]
                .runs
                .raise(score.min(CERTAIN), (score > THRESHOLD).then_some(stream));
            if score > THRESHOLD {
                let (steps, suspects) = (start..step + 1, vec![stream]);
                findings.list.push(Finding { steps, score: score.min(CERTAIN), suspects, reason });
            }
        };
        let score = |run: &Run, limit: Option<usize>| {
            // 0 for a run of one step, and just above 1 at the limit.
            limit.map_or(0.0, |limit| (run.length - 1) as f64 / (limit as f64 - 1.5))
        };
        if value.is_nan() {
            self.silence.extend(step);
            let dead = score(&self.silence, runs.dead_after);
            report(self.silence.start, dead, Reason::Dead);
            return dead > THRESHOLD;
        }
        self.silence.length = 0;
        if self.last.replace(value) != Some(value) {
            self.pause.length = 0;
        }
        self.pause.extend(step);

        let is_new = runs.allowed.as_ref().is_some_and(|allowed| !allowed.contains(&value));
        if self.novelty.is_news(is_new, 1, accept_after) {
            report(step, CERTAIN, Reason::NewValue { value });
        }
        let stuck = score(&self.pause, runs.stuck_after[usize::from(Some(value) != runs.rest)]);
        if !is_new && self.pause.length <= accept_after {
            report(self.pause.start, stuck, Reason::Stuck { value });
        }
        stuck > THRESHOLD
    }

    /// The first step of a run that may yet turn into an incident.
    pub fn starts(&self) -> [usize; 2] {
        [self.pause.start, self.silence.start]
    }
}
