//! What the checks report: the steps at fault, and scores for each stream in the open window.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Reason, THRESHOLD};

/// Steps that one check holds against some streams.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub steps: Range<usize>,
    /// Above [`THRESHOLD`].
    pub score: f64,
    /// The likeliest first, and never empty.
    pub suspects: Vec<usize>,
    pub reason: Reason,
}

impl Finding {
    pub fn culprit(&self) -> usize {
        self.suspects[0]
    }
}

/// What one check makes of one stream in the open window.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub value: f64,
    /// In an alarm, for which a value above [`THRESHOLD`] is not always enough.
    pub culprit: Option<usize>,
}

impl Score {
    pub fn raise(&mut self, value: f64, culprit: Option<usize>) {
        if value > self.value {
            *self = Self { value, culprit: culprit.or(self.culprit) };
        }
    }
}

/// One stream's scores in the open window.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scores {
    pub runs: Score,
    pub noise: Score,
    pub relation: Score,
    /// Only alarms count here.
    pub level: Score,
    /// The sum and the number of its residuals, as shares of the limit.
    pub residuals: (f64, f64),
}

impl Scores {
    /// How strange the stream is, its mate aside.
    pub fn strangeness(&self) -> f64 {
        self.runs.value + self.noise.value + self.level.value.max(self.bias())
    }

    /// A residual that keeps its sign for a whole window is strange well short of the limit.
    fn bias(&self) -> f64 {
        2.0 * self.residuals.0.abs() / self.residuals.1.max(1.0)
    }

    /// All checks together. The value is above [`THRESHOLD`] just if there is an alarm.
    pub fn total(&self) -> Score {
        let Self { runs, noise, relation, level, .. } = *self;
        let culprit = [runs, noise, relation, level].iter().find_map(|check| check.culprit);
        let others = libm::hypot(libm::hypot(runs.value, noise.value), relation.value);
        let value = if level.culprit.is_some() {
            // A level can be off by any amount, and must not drown what the other checks say.
            2.0 * THRESHOLD - 1.0 / level.value + others
        } else if culprit.is_some() {
            others
        } else {
            let all = libm::hypot(others, self.bias());
            all / libm::hypot(all, THRESHOLD)
        };
        Score { value, culprit }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Findings {
    /// Those that the incidents have not yet taken.
    pub list: Vec<Finding>,
    /// The first step of the open window, and each stream's scores in it.
    pub window_start: usize,
    pub scores: Vec<Scores>,
    /// For each stream, the last step at which it jumped, while that is recent.
    pub jumps: Vec<Option<usize>>,
}

impl Findings {
    pub fn new(streams: usize, window_start: usize) -> Self {
        let (scores, jumps) = (vec![Scores::default(); streams], vec![None; streams]);
        Self { list: Vec::new(), window_start, scores, jumps }
    }

    /// Of two streams that disagree, the one that jumped last is the likelier culprit, and first.
    pub fn by_last_jump(&self, [a, b]: [usize; 2]) -> Ordering {
        self.jumps[b].cmp(&self.jumps[a])
    }
}
