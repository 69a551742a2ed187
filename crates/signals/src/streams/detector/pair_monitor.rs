//! Judges all pairs window by window, and picks the culprit of a broken one.

use pstring_core::Matches;

use super::Reason;
use super::episode::{Episode, Recent};
use super::findings::{Finding, Findings};
use super::pairs::{Measure, Pair};

#[derive(Clone, Debug)]
pub(super) struct PairMonitor {
    /// For each stream, the places of the pairs that hold it. The first has its mate.
    of_stream: Vec<Vec<usize>>,
    states: Vec<State>,
}

#[derive(Clone, Debug)]
struct State {
    matches: Vec<Matches>,
    episode: Episode,
    /// The place of the schema that last raised an alarm.
    broken: usize,
}

impl PairMonitor {
    pub fn new(pairs: &[Pair], streams: usize) -> Self {
        let mut of_stream = vec![Vec::new(); streams];
        for (place, pair) in pairs.iter().enumerate() {
            pair.streams.iter().for_each(|&stream| of_stream[stream].push(place));
        }
        let state =
            |pair: &Pair| State { matches: pair.matches(), episode: Episode::default(), broken: 0 };
        Self { of_stream, states: pairs.iter().map(state).collect() }
    }

    pub fn judge(&mut self, pairs: &[Pair], recent: &Recent, findings: &mut Findings) {
        let measure = |(pair, state): (&Pair, &State)| {
            pair.measure(&state.matches, recent.recording, &recent.window)
        };
        let measures: Vec<Measure> = pairs.iter().zip(&self.states).map(measure).collect();
        for (place, (pair, state)) in pairs.iter().zip(&mut self.states).enumerate() {
            let Measure { score: value, alarm: (score, schema), outside } = measures[place];
            // Higher for a stream that is strange by itself, or at odds with a third stream too.
            let blame = |side: usize| {
                let stream = pair.streams[side];
                let mut others = self.of_stream[stream].iter().filter(|&&other| other != place);
                let elsewhere = others.find_map(|&other| measures[other].score);
                let elsewhere = elsewhere.map_or(0.5, |score| score.clamp(0.0, 2.0));
                findings.scores[stream].strangeness() + outside[side] + elsewhere
            };
            let alarm = state.episode.alarms(score, recent).then(|| {
                let order = findings.by_last_jump(pair.streams).then(blame(1).total_cmp(&blame(0)));
                let mut suspects = pair.streams.to_vec();
                suspects.rotate_left(order.is_gt().into());
                state.broken = schema;
                let reason = Reason::Unrelated { mate: suspects[1] };
                Finding { steps: 0..0, score, suspects, reason }
            });
            for stream in pair.streams.into_iter().filter(|&it| self.of_stream[it][0] == place) {
                let culprit = alarm.as_ref().map(Finding::culprit);
                findings.scores[stream].relation.raise(value.unwrap_or(0.0), culprit);
            }
            let schema = (state.broken, &state.matches[..]);
            let evidence =
                |_: &Finding| pair.evidence(schema, recent.recording, &recent.two_windows);
            findings.list.extend(state.episode.locate(alarm, recent, evidence));
        }
    }
}
