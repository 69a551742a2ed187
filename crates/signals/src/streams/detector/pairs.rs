//! The check of pairs: the edit distance between a stream and its mate under their learned schemas.

use std::ops::Range;

use pstring_core::Matches;
use serde::{Deserialize, Serialize};

use super::THRESHOLD;
use super::line::Line;
use crate::statistics::{correlation, mean};
use crate::streams::limit::{Limit, plant_peak};
use crate::streams::mates::Survey;
use crate::streams::mates::alphabet::{Alphabet, MISSING, View};
use crate::streams::mates::relation::{Link, Relation, delays, distance};
use crate::streams::mates::schema::Blocks;
use crate::streams::options::LONGEST_LAG;
use crate::streams::recording::{readings, varies};
use crate::streams::{Kind, Recording};

/// The alarm lies this many times as high as the plant's pairs scored in held-out training.
const BEYOND_FOLDS: f64 = 1.8;

/// A relation is broken only when its distance has gone this share of the way to that of chance.
const BROKEN: f64 = 0.6;

/// The weakest correlation of a straight relation.
const STRAIGHT: f64 = 0.9;

/// A stream has left its trained range when this share of a window lies outside it.
const LEFT_RANGE: f64 = 0.1;

/// Two related streams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pair {
    pub streams: [usize; 2],
    /// The steps by which the second follows the first.
    lag: isize,
    /// Each stream's lowest and highest value in training.
    ranges: [(f64, f64); 2],
    /// One for each view that holds.
    schemas: Vec<Schema>,
    /// If they drift together in a straight line: that, and the score above which it alarms.
    line: Option<(Line, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Schema {
    view: View,
    alphabets: [Alphabet; 2],
    blocks: Blocks,
    limit: Limit,
    /// The score above which it alarms, if it ever does.
    margin: Option<f64>,
    /// The share of pairs that match in training, and by chance.
    matched: [f64; 2],
    /// The pairs of readings in a usual window.
    pairs: f64,
}

/// What a pair's schemas make of one window.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measure {
    /// The highest score of any, or `None` if there was nothing to compare.
    pub score: Option<f64>,
    /// The highest as a share of its margin, and the place of that schema. The line comes last.
    pub alarm: (f64, usize),
    /// The share of each stream's values outside its trained range.
    pub outside: [f64; 2],
}

impl Pair {
    /// Each stream with its mate, best first.
    pub fn learn_all(training: &Recording, survey: &Survey, drifting: &[usize]) -> Vec<Self> {
        let mut best: Vec<usize> =
            survey.ranked.iter().filter_map(|it| it.first()).copied().collect();
        best.sort_unstable();
        best.dedup();
        let relations = best.iter().map(|&place| &survey.relations[place]).filter(|it| it.holds());
        let certain = relations.clone().flat_map(|it| &it.links).filter(|link| link.certain);
        let margin = (BEYOND_FOLDS * plant_peak(certain.map(|link| link.peaks))).max(THRESHOLD);
        relations
            .map(|relation| Self::learn(relation, training, survey, drifting, margin))
            .collect()
    }

    fn learn(
        relation: &Relation,
        training: &Recording,
        survey: &Survey,
        drifting: &[usize],
        margin: f64,
    ) -> Self {
        let Relation { streams, lag, .. } = *relation;
        let range = |stream: usize| {
            let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
            readings(&training.columns[stream]).fold((f64::MAX, f64::MIN), widen)
        };
        let pair =
            Self { streams, lag, ranges: streams.map(range), schemas: Vec::new(), line: None };
        let values = pair.aligned(training, &(0..training.height()));
        let straight = streams.iter().all(|&it| training.streams[it].kind == Kind::Numeric)
            && correlation(values).abs() >= STRAIGHT;
        // The check of levels watches straight relations, but for their lag. Unlike a schema, it
        // does not take a shift of one bin for a fault.
        let alarms =
            |link: &Link| link.certain && (!straight || lag != 0 && !link.view.is_levels());
        let schema = |link: &Link| Schema {
            view: link.view,
            alphabets: streams.map(|stream| survey.spellings[stream][link.place].alphabet.clone()),
            blocks: link.schema.clone(),
            limit: link.limit,
            margin: alarms(link).then(|| margin.max(BROKEN * link.gain / link.limit.allowance)),
            matched: link.matched,
            pairs: link.pairs,
        };
        // Any two trends make a line, and may part for good reasons. These share their changes too.
        let drift_together = straight
            && streams.iter().any(|stream| drifting.contains(stream))
            && relation.links.iter().any(|link| link.certain && !link.view.is_levels());
        let line = drift_together.then(|| Line::learn(values, survey.windows[0].len())).flatten();
        Self {
            line: line.map(|line| (line, margin)),
            schemas: relation.links.iter().filter(|it| it.holds).map(schema).collect(),
            ..pair
        }
    }

    /// How many steps before a window its score depends on.
    pub fn look_back(&self) -> usize {
        self.lag.unsigned_abs()
    }

    pub fn fits(&self, streams: usize) -> bool {
        let sound = |it: &Schema| it.view.is_known() && it.alphabets.iter().all(Alphabet::is_sound);
        self.streams.iter().all(|&stream| stream < streams)
            && self.look_back() <= LONGEST_LAG
            && !self.schemas.is_empty()
            && self.schemas.iter().all(sound)
    }

    /// The symbols that match under each schema, which the other methods need.
    pub fn matches(&self) -> Vec<Matches> {
        self.schemas.iter().map(|schema| schema.blocks.matches()).collect()
    }

    pub fn measure(
        &self,
        matches: &[Matches],
        recording: &Recording,
        rows: &Range<usize>,
    ) -> Measure {
        let values = self.aligned(recording, rows);
        let outside = [0, 1].map(|side| {
            let (low, high) = self.ranges[side];
            mean(readings(values[side]).map(|value| f64::from(value < low || value > high)))
        });
        let left_range = outside.iter().filter(|&&share| share > LEFT_RANGE).count();
        let flat = !values.into_iter().any(varies);
        let mut measure = Measure { outside, ..Measure::default() };
        for (place, (schema, matches)) in self.schemas.iter().zip(matches).enumerate() {
            // A schema of levels says little of those that training never saw.
            let levels = schema.view.is_levels();
            let blind = if levels { left_range == 2 } else { flat };
            let Some(score) = (!blind).then(|| schema.score(values, matches)).flatten() else {
                continue;
            };
            measure.score = Some(measure.score.map_or(score, |highest| highest.max(score)));
            if let Some(margin) = schema.margin.filter(|_| !levels || left_range == 0)
                && score / margin > measure.alarm.0
            {
                measure.alarm = (score / margin, place);
            }
        }
        if let Some((line, margin)) = &self.line
            && let Some(score) = line.score(values)
        {
            measure.score = Some(measure.score.map_or(score, |highest| highest.max(score)));
            if score / margin > measure.alarm.0 {
                measure.alarm = (score / margin, self.schemas.len());
            }
        }
        measure
    }

    /// For each of the `rows`, the log-likelihood ratio that one schema is broken there.
    pub fn evidence(
        &self,
        (place, matches): (usize, &[Matches]),
        recording: &Recording,
        rows: &Range<usize>,
    ) -> Vec<f64> {
        let values = self.aligned(recording, rows);
        let mut weights = vec![0.0; rows.len() - values[0].len()];
        let Some(schema) = self.schemas.get(place) else {
            weights.extend(self.line.iter().flat_map(|(line, _)| line.evidence(values)));
            return weights;
        };
        let [whole, broken] = schema.matched.map(|share| share.clamp(0.02, 0.98));
        let ratios = [(1.0 - broken) / (1.0 - whole), broken / whole].map(libm::log);
        let weigh =
            |(a, b): (u8, u8)| ratios[usize::from(matches[place].contains(a.into(), b.into()))];
        weights.extend(schema.symbols(values).map(|pair| pair.map_or(0.0, weigh)));
        weights
    }

    /// Each stream's values that go together at `rows`, less those that the lag puts out of reach.
    fn aligned<'a>(&self, recording: &'a Recording, rows: &Range<usize>) -> [&'a [f64]; 2] {
        let start = rows.start.max(self.look_back());
        [0, 1].map(|side| {
            let (values, delay) = (&recording.columns[self.streams[side]], delays(self.lag)[side]);
            if start < rows.end { &values[start - delay..rows.end - delay] } else { &[] }
        })
    }
}

impl Schema {
    /// The two symbols at each of the aligned steps, where both are there.
    fn symbols(&self, values: [&[f64]; 2]) -> impl Iterator<Item = Option<(u8, u8)>> + use<> {
        let [left, right] = [0, 1].map(|side| self.alphabets[side].spell(values[side]));
        left.into_iter().zip(right).map(|(a, b)| (a != MISSING && b != MISSING).then_some((a, b)))
    }

    fn score(&self, values: [&[f64]; 2], matches: &Matches) -> Option<f64> {
        let usable = self.view.within(&(0..values[0].len()));
        let symbols = self.symbols(values).take(usable.end).skip(usable.start).flatten();
        let (distance, pairs) = distance(symbols, matches)?;
        // A distance over fewer pairs than usual is noisier, so it counts for less.
        Some(self.limit.score(distance) * (pairs / self.pairs).min(1.0).sqrt())
    }
}
