//! Gathers the findings of all checks into incidents.

use std::collections::BTreeSet;
use std::ops::Range;

use super::findings::Finding;
use super::{Event, Reason};
use crate::streams::{Stamp, Stream};

/// An incident goes on across a pause of half its length so far, within these bounds.
const SHORTEST_PAUSE: usize = 3;
pub(super) const LONGEST_PAUSE: usize = 20;

/// A schema of changes still sees a fault this many steps after its end.
const LONGEST_MEMORY: usize = 50;

/// Steps, with the times of the first and the last.
#[derive(Clone, Debug)]
struct Span {
    steps: Range<usize>,
    times: [Stamp; 2],
}

impl Span {
    fn join(mut self, other: Self) -> Self {
        let [first, last] = other.times;
        if other.steps.start < self.steps.start {
            (self.steps.start, self.times[0]) = (other.steps.start, first);
        }
        if other.steps.end > self.steps.end {
            (self.steps.end, self.times[1]) = (other.steps.end, last);
        }
        self
    }
}

#[derive(Clone, Debug)]
struct Incident {
    /// Of all its findings, and of those that are exact to the step.
    span: Span,
    exact: Option<Span>,
    score: f64,
    /// The finding that gives the culprit and the reason.
    lead: Finding,
    /// The step after its last finding on levels.
    levels_end: Option<usize>,
    blamed: BTreeSet<usize>,
    noisy: BTreeSet<usize>,
}

impl Incident {
    fn new(finding: Finding, times: [Stamp; 2]) -> Self {
        let span = Span { steps: finding.steps.clone(), times };
        Self {
            exact: (!matches!(finding.reason, Reason::Quiet | Reason::Unrelated { .. }))
                .then(|| span.clone()),
            span,
            score: finding.score,
            levels_end: finding.reason.is_of_level().then_some(finding.steps.end),
            blamed: [finding.culprit()].into(),
            noisy: (finding.reason == Reason::Noisy)
                .then(|| finding.culprit())
                .into_iter()
                .collect(),
            lead: finding,
        }
    }

    /// Whether a finding is near in time, and has a suspect or a cause in common with this.
    fn takes(&self, finding: &Finding) -> bool {
        let steps = &self.span.steps;
        let length = steps.len().max(finding.steps.len());
        let pause = (SHORTEST_PAUSE + length / 2).min(LONGEST_PAUSE);
        let reaches = |end: usize| finding.steps.start <= end + pause;
        let same_suspect = || finding.suspects.iter().any(|it| self.lead.suspects.contains(it));
        // The levels are judged as a whole, and the sensors of one device die together.
        let same_cause = || match finding.reason.is_of_level() || finding.reason.is_symptom() {
            true => self.levels_end.is_some_and(reaches),
            false => {
                finding.reason.kind() == self.lead.reason.kind()
                    && finding.steps.start == self.lead.steps.start
            }
        };
        reaches(steps.end)
            && steps.start <= finding.steps.end + pause
            && (same_suspect() || same_cause())
    }

    fn absorb(mut self, other: Self) -> Self {
        self.span = self.span.join(other.span);
        self.exact = self.exact.into_iter().chain(other.exact).reduce(Span::join);
        let rank = |it: &Finding| (it.reason.specificity(), it.score);
        if rank(&other.lead) > rank(&self.lead) {
            self.lead = other.lead;
        }
        self.score = self.score.max(other.score);
        self.levels_end = self.levels_end.max(other.levels_end);
        self.noisy.extend(other.noisy);
        self.blamed.extend(other.blamed);
        self
    }

    /// The exact findings give the bounds, where the others only blur them by less than a window.
    fn bounds(&self, window: usize) -> &Span {
        let all = &self.span.steps;
        let explains = |exact: &&Span| {
            let blur = (exact.steps.start - all.start).max(all.end - exact.steps.end);
            matches!(self.lead.reason, Reason::Stuck { .. } | Reason::Dead)
                || blur <= window.min(exact.steps.len().max(LONGEST_MEMORY))
        };
        self.exact.as_ref().filter(explains).unwrap_or(&self.span)
    }

    fn event(&self, window: usize, streams: &[Stream]) -> Event {
        let (culprit, reason) = (self.lead.culprit(), self.lead.reason);
        let reason = if reason.is_of_level() && self.noisy.contains(&culprit) {
            Reason::Noisy
        } else {
            reason
        };
        let Span { steps, times } = self.bounds(window).clone();
        Event {
            steps,
            times,
            score: self.score,
            culprit,
            reason,
            description: reason.describe(culprit, streams),
            streams: self.blamed.iter().copied().collect(),
        }
    }
}

/// The incidents that may still grow.
#[derive(Clone, Debug)]
pub(super) struct Incidents {
    open: Vec<Incident>,
    window: usize,
}

impl Incidents {
    pub fn new(window: usize) -> Self {
        Self { open: Vec::new(), window }
    }

    /// Takes a finding, with the times of its first and last step.
    pub fn add(&mut self, finding: Finding, times: [Stamp; 2]) {
        let joined = self.open.extract_if(.., |open| open.takes(&finding)).reduce(Incident::absorb);
        let new = Incident::new(finding, times);
        self.open.push(match joined {
            Some(joined) => joined.absorb(new),
            None => new,
        });
    }

    /// Hands over those that ended before `step`, in order of their start.
    pub fn close(&mut self, step: usize, streams: &[Stream], events: &mut Vec<Event>) {
        let known = events.len();
        let ended = self.open.extract_if(.., |open| open.span.steps.end < step);
        events.extend(ended.map(|incident| incident.event(self.window, streams)));
        events[known..].sort_by_key(|event| (event.steps.start, event.culprit));
    }

    pub fn open(&self, streams: &[Stream]) -> Vec<Event> {
        self.open.iter().map(|incident| incident.event(self.window, streams)).collect()
    }
}
