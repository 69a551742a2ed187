//! Turns one window into a verdict on each stream.

use std::ops::Range;

use super::habits::{Habits, Motion};
use super::line::Line;
use super::mates::Survey;
use super::profile::{Profile, Sight};
use super::recording::varies;
use super::relation::{Link, Relation, delays, distance, pair_at};
use super::{Evidence, Kind, Recording, Verdict};

/// The score above which an alarm starts.
const ALARM: f64 = 1.0;

/// Odd motion that the mate shares still counts this much: one event may have hit both.
const EXCUSED: f64 = 0.5;

/// All that training showed.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    profiles: Vec<Profile>,
    /// The streams that varied.
    watched: Vec<Watched>,
    /// Best first, each with its line if it is straight.
    relations: Vec<(Relation, Option<Line>)>,
    /// The rows of the longest window of training.
    length: usize,
}

#[derive(Clone, Debug)]
struct Watched {
    stream: usize,
    /// The place of its relation with its mate, and its habits beside that mate.
    mate: Option<(usize, Habits)>,
}

/// One window, measured.
struct Hearing<'a> {
    judge: &'a Judge,
    recent: &'a Recording,
    window: &'a Range<usize>,
    sights: Vec<Sight>,
    /// For each relation, how far it is from its usual distance.
    strains: Vec<Option<f64>>,
}

impl Judge {
    pub fn new(training: &Recording, survey: Survey) -> Self {
        let Survey { spellings, windows, relations, ranked } = survey;
        let Recording { columns, kinds, .. } = training;
        let by_levels = spellings[0].iter().any(|spelling| spelling.view.is_levels());
        let profiles: Vec<Profile> = (columns.iter().zip(kinds).zip(spellings))
            .map(|((values, &kind), spellings)| Profile::learn(values, kind, spellings, &windows))
            .collect();

        // A stream's next best relation is kept too: it tells who is at fault when the best breaks.
        let mut kept: Vec<usize> =
            ranked.iter().flat_map(|places| places.iter().take(2)).copied().collect();
        kept.sort_unstable();
        kept.dedup();
        let prepare = |mut relation: Relation| {
            relation.links.retain(|link| link.holds);
            let numeric = relation.streams.iter().all(|&stream| kinds[stream] == Kind::Numeric);
            let values = relation.streams.map(|stream| &columns[stream][..]);
            let line = (numeric && by_levels).then(|| Line::learn(values, relation.lag, &windows));
            (relation, line.flatten())
        };
        let kept =
            kept.into_iter().map(|place| &relations[place]).filter(|relation| relation.holds());
        let relations: Vec<_> = kept.cloned().map(prepare).collect();

        let watch = |stream: usize| {
            let best =
                relations.iter().position(|(relation, _)| relation.streams.contains(&stream));
            let habits = |place: usize| {
                let both =
                    |window| motions(&profiles, training, &relations[place].0, stream, window);
                (place, Habits::learn(&Vec::from_iter(windows.iter().filter_map(both))))
            };
            Watched { stream, mate: best.map(habits) }
        };
        let watched =
            (0..columns.len()).filter(|&stream| varies(&columns[stream])).map(watch).collect();
        Self {
            profiles,
            watched,
            relations,
            length: windows.iter().map(Range::len).max().unwrap_or(1),
        }
    }

    /// How many rows before a window its verdicts depend on.
    pub fn look_back(&self) -> usize {
        let lags = self.relations.iter().map(|(relation, _)| relation.lag.unsigned_abs());
        lags.max().unwrap_or(0) + 1
    }

    pub fn verdicts(&self, recent: &Recording, window: &Range<usize>) -> Vec<Verdict> {
        let look = |(profile, values): (&Profile, &Vec<f64>)| profile.look(values, window);
        let sights = self.profiles.iter().zip(&recent.columns).map(look).collect();
        let mut hearing = Hearing { judge: self, recent, window, sights, strains: Vec::new() };
        hearing.strains = self
            .relations
            .iter()
            .map(|(relation, line)| hearing.strain(relation, line.as_ref()))
            .collect();
        self.watched.iter().map(|watched| hearing.verdict(watched)).collect()
    }
}

impl Hearing<'_> {
    /// That of the worst view. Beyond the trained levels, changes still hold.
    fn strain(&self, relation: &Relation, line: Option<&Line>) -> Option<f64> {
        let sights = relation.streams.map(|stream| &self.sights[stream]);
        let (drifted, flat) = (Sight::have_drifted(sights), sights.iter().all(|sight| sight.flat));
        let usable = |link: &&Link| if link.view.is_levels() { !drifted } else { !flat };
        let score = |link: &Link| {
            let strings = sights.map(|sight| &sight.strings[link.place][..]);
            let pair = |step| pair_at(strings, delays(relation.lag), step);
            let (distance, pairs) =
                distance(link.view.within(self.window).filter_map(pair), &link.matches)?;
            Some(link.normal.score(distance) * trust(pairs / link.pairs))
        };
        let columns = relation.streams.map(|stream| &self.recent.columns[stream][..]);
        let off_line = line.and_then(|line| line.score(columns, self.window));
        relation.links.iter().filter(usable).filter_map(score).chain(off_line).reduce(f64::max)
    }

    fn verdict(&self, &Watched { stream, mate: ref beside }: &Watched) -> Verdict {
        let (profiles, sight) = (&self.judge.profiles, &self.sights[stream]);
        let (mut mate, mut strain) = (None, 0.0);
        let (mut flat, mut oddness) = (sight.flat, sight.oddness.unwrap_or(0.0));
        if let Some((place, habits)) = beside {
            let relation = &self.judge.relations[*place].0;
            let other = *mate.insert(relation.other(stream));
            if let Some((own, its)) = motions(profiles, self.recent, relation, stream, self.window)
            {
                // A mate at its usual rest does not excuse a stream that never rests.
                flat &=
                    self.sights[other].flat && (profiles[stream].rests || !profiles[other].rests);
                oddness = if flat { 0.0 } else { habits.score(own, its).max(EXCUSED * oddness) };
            }
            strain = self.strains[*place].unwrap_or(0.0);
        }
        let score =
            strain.max(oddness * trust(self.window.len() as f64 / self.judge.length as f64));
        let (score, evidence) = match sight.oddness {
            None => (0.0, Evidence::Missing),
            Some(_) if flat && score <= ALARM => (0.0, Evidence::Flat),
            Some(_) => (score, Evidence::Enough),
        };
        let likelier = || mate.filter(|&mate| self.blame(mate, stream) > self.blame(stream, mate));
        let culprit = (score > ALARM).then(|| likelier().unwrap_or(stream));
        Verdict { stream, mate, score, evidence, culprit }
    }

    /// Higher for a stream that is odd by itself, or at odds with a third stream too.
    fn blame(&self, stream: usize, accuser: usize) -> Option<f64> {
        let with_third = |((relation, _), strain): (&(Relation, _), &Option<f64>)| {
            strain
                .filter(|_| relation.streams.contains(&stream) && relation.other(stream) != accuser)
        };
        let elsewhere = self.judge.relations.iter().zip(&self.strains).find_map(with_third);
        let elsewhere = elsewhere.map_or(ALARM / 2.0, |strain| strain.clamp(0.0, 2.0 * ALARM));
        Some(self.sights[stream].oddness? + self.sights[stream].outside + elsewhere)
    }
}

/// A measure on this share of the usual readings is noisier, so it counts for less.
fn trust(share: f64) -> f64 {
    share.min(1.0).sqrt()
}

/// The motion of `stream` and of the other in `relation`, each at its side of the lag.
fn motions(
    profiles: &[Profile],
    recording: &Recording,
    relation: &Relation,
    stream: usize,
    window: &Range<usize>,
) -> Option<(Motion, Motion)> {
    let motion = |stream: usize| {
        let delay = delays(relation.lag)[usize::from(relation.streams[1] == stream)];
        profiles[stream].gauge.motion(&recording.columns[stream], window, delay)
    };
    motion(stream).zip(motion(relation.other(stream)))
}
