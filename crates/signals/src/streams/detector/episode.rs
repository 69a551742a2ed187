//! From alarms on whole windows to the steps at fault.

use std::ops::Range;

use super::THRESHOLD;
use super::findings::Finding;
use crate::streams::Recording;

/// An accepted change lapses when it has been gone for this many times as long as it took to accept.
pub(super) const LAPSE: usize = 2;

/// Tells a fault from a change that has lasted so long that it is the new normal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Acceptance {
    /// The steps in alarm, less those out of it since.
    balance: usize,
    accepted: bool,
}

impl Acceptance {
    /// Takes so many `steps`, and says whether they are in an alarm that is not yet accepted.
    pub fn is_news(&mut self, alarm: bool, steps: usize, accept_after: usize) -> bool {
        self.accepted = self.balance >= accept_after || self.accepted && self.balance > 0;
        self.balance = match (alarm, self.accepted) {
            (true, false) => self.balance + steps,
            (true, true) => accept_after.saturating_mul(LAPSE),
            (false, _) => self.balance.saturating_sub(steps),
        };
        alarm && !self.accepted
    }
}

/// The last steps, which end with the window that is being judged.
pub(super) struct Recent<'a> {
    pub recording: &'a Recording,
    /// The rows of that window, and those of it and the one before.
    pub window: Range<usize>,
    pub two_windows: Range<usize>,
    /// The number of the recording's first step.
    pub first_step: usize,
    pub accept_after: usize,
}

impl Recent<'_> {
    fn steps(&self, rows: &Range<usize>) -> Range<usize> {
        let step = |row| self.first_step + self.recording.rows.partition_point(|&it| it < row);
        step(rows.start)..step(rows.end)
    }
}

/// One measure's alarms from window to window.
#[derive(Clone, Debug, Default)]
pub(super) struct Episode {
    acceptance: Acceptance,
    /// What the window before found.
    last: Option<Finding>,
}

impl Episode {
    /// Whether a window with this score raises an alarm.
    pub fn alarms(&mut self, score: f64, recent: &Recent) -> bool {
        self.acceptance.is_news(score > THRESHOLD, recent.window.len(), recent.accept_after)
    }

    /// Narrows an alarm to its steps. A fault may begin in the window before its first alarm and
    /// end in the one after its last, so `evidence` weighs each row of two windows: above zero for
    /// a fault.
    pub fn locate(
        &mut self,
        alarm: Option<Finding>,
        recent: &Recent,
        evidence: impl FnOnce(&Finding) -> Vec<f64>,
    ) -> Option<Finding> {
        let before = std::mem::replace(&mut self.last, alarm.clone());
        let whole = alarm.is_some().then(|| recent.window.clone());
        let finding = alarm.or(before)?;
        let start = recent.two_windows.start;
        let found = heaviest_run(&evidence(&finding)).map(|run| start + run.start..start + run.end);
        let steps = recent.steps(&found.or(whole)?);
        (!steps.is_empty()).then_some(Finding { steps, ..finding })
    }
}

/// The consecutive weights with the greatest sum, if that is positive (Kadane's algorithm). With
/// log-likelihood ratios as weights, these are the likeliest bounds of a change.
fn heaviest_run(weights: &[f64]) -> Option<Range<usize>> {
    let (mut best, mut most) = (None, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (at, weight) in weights.iter().enumerate() {
        if sum <= 0.0 {
            (start, sum) = (at, 0.0);
        }
        sum += weight;
        if sum > most {
            (best, most) = (Some(start..at + 1), sum);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_run_is_heavier_than_the_one_found() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in (0..12).cycle().take(300) {
            let weights: Vec<f64> = (0..length).map(|_| rng.i8(-3..3).into()).collect();
            let weigh = |run: Range<usize>| weights[run].iter().sum::<f64>();
            let runs = (0..length).flat_map(|start| (start..=length).map(move |end| start..end));
            assert_eq!(
                heaviest_run(&weights).map_or(0.0, weigh),
                runs.map(weigh).fold(0.0, f64::max)
            );
        }
    }
}
