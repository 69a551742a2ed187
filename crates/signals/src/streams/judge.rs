//! Turns one window into a verdict on each stream.

use std::ops::Range;

use super::alphabet::{Alphabet, LONGEST_SPAN};
use super::habits::{Gauge, Habits, Motion};
use super::mates::{Survey, varies};
use super::relation::{Link, Relation, delays, distance, pair_at};
use super::{Evidence, Kind, Recording, Verdict};
use crate::statistics::mean;

/// The score above which an alarm starts.
const ALARM: f64 = 1.0;

/// A stream has left its trained range when this share of a window lies outside it.
const LEFT_RANGE: f64 = 0.1;

/// A stream rests if more than this share of its windows in training are flat.
const RESTS: f64 = 0.05;

/// Odd motion that the mate shares still counts this much: one event may have hit both.
const EXCUSED: f64 = 0.5;

/// All that training showed.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    /// `None` for a stream that never varied.
    streams: Vec<Option<Profile>>,
    relations: Vec<Relation>,
}

#[derive(Clone, Debug)]
struct Profile {
    alphabets: Vec<Alphabet>,
    range: (f64, f64),
    /// Whether it often held still for a whole window.
    rests: bool,
    /// Whether it was already leaving its range in training, so that more of that is no news.
    wanders: bool,
    gauge: Gauge,
    alone: Habits,
    /// Its relation with its mate, and its habits beside it.
    mate: Option<(usize, Habits)>,
    /// Its next best relation, which tells who is at fault when the first breaks.
    witness: Option<usize>,
}

/// What a window shows of one stream by itself.
struct Sight {
    strings: Vec<Vec<u8>>,
    flat: bool,
    /// The share of its values outside the trained range.
    outside: f64,
    wandered: bool,
    /// How strange its motion is, if it has enough readings.
    oddness: Option<f64>,
}

impl Judge {
    pub fn new(training: &Recording, survey: Survey) -> Self {
        let Survey { spellings, windows, mut relations, ranked } = survey;
        relations.iter_mut().for_each(|relation| relation.links.retain(|link| link.holds));
        let Recording { columns, kinds, .. } = training;
        let gauges: Vec<Gauge> =
            columns.iter().zip(kinds).map(|(values, &kind)| Gauge::learn(values, kind)).collect();

        let mut kept = Vec::new();
        let mut streams = Vec::new();
        for (stream, spellings) in spellings.into_iter().enumerate() {
            let (values, gauge) = (&columns[stream], &gauges[stream]);
            let mut holding = ranked[stream].iter().filter(|&&place| relations[place].holds());
            let mut keep = |&place: &usize| {
                kept.iter().position(|&other| other == place).unwrap_or_else(|| {
                    kept.push(place);
                    kept.len() - 1
                })
            };
            let beside = |relation: &Relation| {
                let gauges = [gauge, &gauges[relation.other(stream)]];
                let both = |window| motions(training, relation, stream, gauges, window);
                Habits::learn(&Vec::from_iter(windows.iter().filter_map(both)))
            };
            let own = windows.iter().filter_map(|window| gauge.motion(values, window, 0));

            streams.push(varies(values).then(|| Profile {
                alphabets: spellings.into_iter().map(|spelling| spelling.alphabet).collect(),
                range: match kinds[stream] {
                    Kind::Numeric => range(values),
                    Kind::Categorical => (f64::NEG_INFINITY, f64::INFINITY),
                },
                rests: mean(windows.iter().map(|it| f64::from(!varies(&values[it.clone()]))))
                    > RESTS,
                wanders: kinds[stream] == Kind::Numeric && wanders(values),
                gauge: gauge.clone(),
                alone: Habits::learn(&Vec::from_iter(own.map(|own| (own, Motion::default())))),
                mate: holding.next().map(|place| (keep(place), beside(&relations[*place]))),
                witness: holding.next().map(&mut keep),
            }));
        }
        Self {
            streams,
            relations: kept.into_iter().map(|place| relations[place].clone()).collect(),
        }
    }

    /// How many rows before a window its verdicts depend on.
    pub fn look_back(&self) -> usize {
        let lags = self.relations.iter().map(|relation| relation.lag.unsigned_abs());
        lags.max().unwrap_or(0) + LONGEST_SPAN
    }

    pub fn verdicts(&self, recent: &Recording, window: &Range<usize>) -> Vec<Verdict> {
        let sights: Vec<Option<Sight>> = (self.streams.iter().zip(&recent.columns))
            .map(|(profile, values)| Some(profile.as_ref()?.look(values, window)))
            .collect();
        let seen = |stream: usize| self.streams[stream].as_ref().zip(sights[stream].as_ref());
        let strain = |relation: &Relation| {
            let [left, right] = relation.streams.map(|stream| sights[stream].as_ref());
            strain(relation, [left?, right?], window)
        };
        let strains: Vec<Option<f64>> = self.relations.iter().map(strain).collect();

        // A stream that is odd by itself, or at odds with a third stream too, is the likelier.
        let blame = |stream: usize, accuser: usize| {
            let (profile, sight) = seen(stream)?;
            let relations = profile.mate.iter().map(|(place, _)| *place).chain(profile.witness);
            let mut others =
                relations.filter(|&place| self.relations[place].other(stream) != accuser);
            let elsewhere = others.find_map(|place| strains[place]).unwrap_or(ALARM / 2.0);
            Some(sight.oddness? + elsewhere.min(2.0 * ALARM) + sight.outside)
        };
        let verdict = |stream: usize| {
            let (profile, sight) = seen(stream)?;
            let (mut mate, mut flat) = (None, sight.flat);
            let (mut oddness, mut strain) = (sight.oddness, None);
            if let Some((place, habits)) = &profile.mate {
                let relation = &self.relations[*place];
                let (mates_profile, mates_sight) = seen(*mate.insert(relation.other(stream)))?;
                let gauges = [&profile.gauge, &mates_profile.gauge];
                if let Some((own, mates)) = motions(recent, relation, stream, gauges, window) {
                    // A mate at its usual rest does not excuse a stream that never rests.
                    flat &= mates_sight.flat && (profile.rests || !mates_profile.rests);
                    let excused = oddness.unwrap_or(0.0) * EXCUSED;
                    oddness = Some(if flat { 0.0 } else { habits.score(own, mates).max(excused) });
                }
                strain = strains[*place];
            }
            let score = strain.unwrap_or(0.0).max(oddness.unwrap_or(0.0));
            let (score, evidence) = match sight.oddness {
                None => (0.0, Evidence::Missing),
                Some(_) if flat && score <= ALARM => (0.0, Evidence::Flat),
                Some(_) => (score, Evidence::Enough),
            };
            let likelier = || mate.filter(|&mate| blame(mate, stream) > blame(stream, mate));
            let culprit = (score > ALARM).then(|| likelier().unwrap_or(stream));
            Some(Verdict { stream, mate, score, evidence, culprit })
        };
        (0..self.streams.len()).filter_map(verdict).collect()
    }
}

impl Profile {
    fn look(&self, values: &[f64], window: &Range<usize>) -> Sight {
        let outside = outside(&values[window.clone()], self.range);
        let motion = self.gauge.motion(values, window, 0);
        Sight {
            strings: self.alphabets.iter().map(|alphabet| alphabet.spell(values)).collect(),
            flat: !varies(&values[window.clone()]),
            outside,
            wandered: self.wanders && outside > LEFT_RANGE,
            oddness: motion.map(|own| self.alone.score(own, Motion::default())),
        }
    }
}

fn range(values: &[f64]) -> (f64, f64) {
    values
        .iter()
        .fold((f64::NAN, f64::NAN), |(low, high), &value| (low.min(value), high.max(value)))
}

fn outside(values: &[f64], (low, high): (f64, f64)) -> f64 {
    let known = values.iter().filter(|value| !value.is_nan());
    mean(known.map(|value| f64::from(!(low..=high).contains(value))))
}

/// Whether much of the first or the last third lies outside the range of the rest.
fn wanders(values: &[f64]) -> bool {
    let (first, after) = values.split_at(values.len() / 3);
    let (before, last) = values.split_at(values.len() - first.len());
    outside(first, range(after)).max(outside(last, range(before))) > 2.0 * LEFT_RANGE
}

/// The motion of `stream` and of the other in `relation`, each at its side of the lag.
fn motions(
    recording: &Recording,
    relation: &Relation,
    stream: usize,
    [own, other]: [&Gauge; 2],
    window: &Range<usize>,
) -> Option<(Motion, Motion)> {
    let motion = |gauge: &Gauge, stream: usize| {
        let delay = delays(relation.lag)[usize::from(relation.streams[1] == stream)];
        gauge.motion(&recording.columns[stream], window, delay)
    };
    motion(own, stream).zip(motion(other, relation.other(stream)))
}

/// How far the worst view of a relation is from its usual distance.
fn strain(relation: &Relation, sights: [&Sight; 2], window: &Range<usize>) -> Option<f64> {
    // After a drift, training never saw which levels go together, but changes still hold. A steady
    // stream that leaves its range alone has not drifted: it has broken with its mate.
    let drifted = sights.iter().all(|sight| sight.outside > LEFT_RANGE)
        || sights.iter().any(|sight| sight.wandered);
    let flat = sights.iter().all(|sight| sight.flat);
    let usable = |link: &&Link| if link.view.is_levels() { !drifted } else { !flat };
    let score = |link: &Link| {
        let strings = sights.map(|sight| &sight.strings[link.place][..]);
        let pairs = window.clone().filter_map(|step| pair_at(strings, delays(relation.lag), step));
        let (distance, pairs) = distance(pairs, &link.matches)?;
        Some(link.normal.score(distance).max(0.0) * (pairs / link.pairs).min(1.0).sqrt())
    };
    relation.links.iter().filter(usable).filter_map(score).reduce(f64::max)
}
