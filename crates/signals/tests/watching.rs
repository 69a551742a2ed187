//! Seeded properties of the detector.

use std::ops::Range;

use fastrand::Rng;
use termdist_signals::streams::{
    Event, Evidence, Model, Options, Reason, Recording, Results, Stream, THRESHOLD, Watcher,
};

const TRAINING: usize = 600;
const STEPS: usize = 1200;

type Columns = Vec<Vec<f64>>;

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

/// Two streams that follow one driver, and then independent ones.
fn plant(streams: usize, steps: usize, rng: &mut Rng) -> Columns {
    let mut driver = 0.0;
    let mut columns = vec![Vec::new(); streams];
    for _ in 0..steps {
        driver = 0.8 * driver + 0.6 * normal(rng);
        for (stream, column) in columns.iter_mut().enumerate() {
            column.push(if stream < 2 { driver + 0.1 * normal(rng) } else { normal(rng) });
        }
    }
    columns
}

fn recording(columns: &[Vec<f64>], steps: Range<usize>) -> Recording {
    let column = |(at, values): (usize, &Vec<f64>)| {
        (Stream::numeric(format!("s{at}")), values[steps.clone()].to_vec())
    };
    Recording::from_columns(columns.iter().enumerate().map(column)).unwrap()
}

fn watch_with(columns: &[Vec<f64>], options: &Options) -> Results {
    let training = recording(columns, 0..TRAINING);
    let mut watcher = Watcher::after(Model::train(&training, options).unwrap(), &training);
    let mut results = Results::default();
    for step in TRAINING..columns[0].len() {
        watcher.push(&Vec::from_iter(columns.iter().map(|it| it[step])), 0, &mut results);
    }
    watcher.finish(&mut results);
    results
}

fn events(columns: &[Vec<f64>]) -> Vec<Event> {
    watch_with(columns, &Options::default().with_max_lag(8)).events
}

fn summary(events: &[Event]) -> Vec<(Range<usize>, usize, &'static str)> {
    events.iter().map(|it| (it.steps.clone(), it.culprit, it.reason.kind())).collect()
}

#[test]
fn a_clean_plant_is_quiet_however_many_streams_it_has() {
    for (seed, streams) in [1, 1, 2, 3, 8, 30, 90].into_iter().enumerate() {
        let columns = plant(streams, STEPS, &mut Rng::with_seed(seed as u64));
        assert_eq!(summary(&events(&columns)), [], "{streams} streams");
    }
}

#[test]
fn a_fault_is_one_event_with_its_steps_its_culprit_and_its_reason() {
    type Fault = fn(f64) -> f64;
    let faults: [(Fault, &str); 4] = [
        (|value| value + 30.0, "high"),
        (|value| value - 30.0, "low"),
        (|_| 0.25, "stuck"),
        (|_| f64::NAN, "dead"),
    ];
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let mut columns = plant(rng.usize(1..7), STEPS, &mut rng);
        let (culprit, start) = (rng.usize(..columns.len()), rng.usize(TRAINING..900));
        let (steps, (fault, kind)) = (start..start + rng.usize(20..300), faults[seed as usize % 4]);
        columns[culprit][steps.clone()].iter_mut().for_each(|value| *value = fault(*value));
        assert_eq!(summary(&events(&columns)), [(steps, culprit, kind)], "seed {seed}");
    }
}

#[test]
fn one_stream_that_jumps_is_seen_among_many_and_beside_a_dead_one() {
    let mut columns = plant(90, STEPS, &mut Rng::with_seed(1));
    columns[5][700..].fill(f64::NAN);
    columns[7][900..1000].iter_mut().for_each(|value| *value += 6.0);
    let found = summary(&events(&columns));
    assert_eq!((found.len(), &found[1]), (2, &(700..STEPS, 5, "dead")));
    assert!(found[0].1 == 7 && found[0].0.start.abs_diff(900) < 10, "{found:?}");
}

#[test]
fn a_replay_is_seen_whether_the_relation_is_straight_lagged_or_bent() {
    type Law = fn(f64) -> f64;
    let laws: [(usize, Law); 3] = [(0, |x| x), (6, |x| x), (3, |x| (3.0 * x).cos())];
    for (seed, (lag, law)) in (0..6).zip(laws.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let driver = plant(1, STEPS, &mut rng).remove(0);
        let source =
            |step: usize| step.saturating_sub(if (810..1030).contains(&step) { 500 } else { *lag });
        let follower = (0..STEPS).map(|step| law(driver[source(step)]) + 0.05 * normal(&mut rng));
        let found = summary(&events(&[driver.clone(), follower.collect()]));
        let [(steps, ..)] = &found[..] else { panic!("seed {seed}: {found:?}") };
        assert!(steps.start.abs_diff(810).max(steps.end.abs_diff(1030)) <= 40, "{found:?}");
    }
}

#[test]
fn noise_is_seen_when_it_grows_and_when_it_goes() {
    for (gain, kind) in [(8.0, "noisy"), (0.001, "quiet")] {
        let mut columns = plant(3, STEPS, &mut Rng::with_seed(2));
        columns[2][800..1000].iter_mut().for_each(|value| *value *= gain);
        let found = summary(&events(&columns));
        let [(steps, 2, reason)] = &found[..] else { panic!("{found:?}") };
        assert!(*reason == kind && steps.start.abs_diff(800).max(steps.end.abs_diff(1000)) <= 10);
    }
}

#[test]
fn a_stream_that_drifts_alarms_only_when_it_jumps() {
    for seed in 0..6 {
        let mut columns = plant(3, STEPS, &mut Rng::with_seed(seed));
        columns[2].iter_mut().zip(0..).for_each(|(value, step)| *value += 0.02 * f64::from(step));
        assert_eq!(summary(&events(&columns)), []);
        columns[2][900..1000].iter_mut().for_each(|value| *value += 100.0);
        assert_eq!(summary(&events(&columns)), [(900..1000, 2, "high")]);
    }
}

#[test]
fn of_two_streams_that_drift_together_one_cannot_slowly_leave_the_other() {
    for seed in 0..4 {
        let mut columns = plant(2, STEPS, &mut Rng::with_seed(seed));
        for column in &mut columns {
            column.iter_mut().zip(0..).for_each(|(value, step)| *value += 0.01 * f64::from(step));
        }
        columns[1][TRAINING..].iter_mut().for_each(|value| *value += 0.2);
        assert_eq!(summary(&events(&columns)), []);
        columns[1][800..]
            .iter_mut()
            .zip(0..)
            .for_each(|(value, step)| *value += 0.008 * f64::from(step));
        let found = summary(&events(&columns));
        assert!(found.last().is_some_and(|it| it.0.end == STEPS && it.0.start > 790), "{found:?}");
    }
}

#[test]
fn a_lasting_change_is_reported_and_then_accepted_unless_that_is_turned_off() {
    let mut columns = plant(3, 3000, &mut Rng::with_seed(3));
    columns[2][700..].iter_mut().for_each(|value| *value += 20.0);
    columns[0][2500..2550].iter_mut().for_each(|value| *value += 20.0);
    let found = summary(&watch_with(&columns, &Options::default().with_accept_after(400)).events);
    assert!(found[0].0.start == 700 && (1000..=1200).contains(&found[0].0.end), "{found:?}");
    assert_eq!(found[1..], [(2500..2550, 0, "high")]);
    let found = watch_with(&columns, &Options::default().with_accept_after(0)).events;
    assert_eq!((found.len(), &found[0].steps, &found[0].streams), (1, &(700..3000), &vec![0, 2]));
}

#[test]
fn a_constant_stream_is_flat_until_it_changes() {
    let mut flag = vec![0.0; STEPS];
    flag[1000..1003].fill(1.0);
    let results = watch_with(&[flag, vec![f64::NAN; STEPS]], &Options::default());
    assert_eq!(summary(&results.events), [(1000..1003, 0, "new")]);
    assert_eq!(results.events[0].reason, Reason::NewValue { value: 1.0 });
    let evidence = results.windows[0].verdicts.iter().map(|verdict| verdict.evidence);
    assert!(evidence.eq([Evidence::Flat, Evidence::Missing]));
}

#[test]
fn units_the_order_of_streams_and_a_loggers_code_in_training_change_no_event() {
    for seed in 0..4 {
        let mut columns = plant(4, STEPS, &mut Rng::with_seed(seed));
        columns[3][800..900].iter_mut().for_each(|value| *value += 30.0);
        columns[3][17] = -9999.0;
        columns[3].iter_mut().for_each(|value| *value = 1e6 + *value * 1e-3);
        columns.reverse();
        assert_eq!(summary(&events(&columns)), [(800..900, 0, "high")]);
    }
}

/// Streams of every awkward sort, with gaps.
fn awkward(streams: usize, steps: usize, rng: &mut Rng) -> Recording {
    let sorts: Vec<u8> = (0..streams).map(|_| rng.u8(..6)).collect();
    let stream = |(at, &sort): (usize, &u8)| match sort {
        0 => Stream::categorical(at.to_string(), vec!["on".into(), "off".into()]),
        _ => Stream::numeric(at.to_string()),
    };
    let mut recording = Recording::of(sorts.iter().enumerate().map(stream).collect());
    for step in 0..steps {
        let shared = normal(rng);
        let value = |&sort: &u8| match sort {
            _ if rng.u8(..20) == 0 => f64::NAN,
            0 => f64::from(shared > 0.0),
            1 => (step / 50) as f64,
            2 => rng.choice([0.0, 1e149, -1e-300, f64::INFINITY]).unwrap(),
            3 if step % 7 > 0 => f64::NAN,
            _ => shared * if step > 300 { 9.0 } else { 1.0 },
        };
        let values: Vec<f64> = sorts.iter().map(value).collect();
        recording.push(&values, if rng.u8(..60) == 0 { rng.u64(..8) } else { 0 });
    }
    recording
}

#[test]
fn results_hang_together_on_awkward_streams_and_survive_saving() {
    for seed in 0..60 {
        let streams = 1 + seed as usize % 5;
        let make = |steps| awkward(streams, steps, &mut Rng::with_seed(seed));
        let model = Model::train(&make(40 + 4 * seed as usize), &Options::default()).unwrap();
        assert_eq!(Model::from_json(&model.to_json()).as_ref(), Ok(&model), "seed {seed}");
        let Results { events, windows, scores, .. } = model.watch(&make(500)).unwrap();

        assert!(windows.iter().flat_map(|window| window.steps.clone()).eq(0..500));
        for verdict in windows.iter().flat_map(|window| &window.verdicts) {
            assert!(verdict.score.is_finite() && verdict.score >= 0.0, "seed {seed}");
            assert_eq!(verdict.alarm(), verdict.score > THRESHOLD, "seed {seed}");
        }
        assert!(scores.len() == 500 && scores.iter().all(|score| score.is_finite()));
        for event in &events {
            let highest = scores[event.steps.clone()].iter().copied().fold(0.0, f64::max);
            assert!(highest > THRESHOLD && event.streams.contains(&event.culprit), "seed {seed}");
        }
    }
}

#[test]
fn a_damaged_model_is_refused_or_still_runs() {
    let make = |steps| awkward(5, steps, &mut Rng::with_seed(4));
    let saved = Model::train(&make(250), &Options::default()).unwrap().to_json();
    assert!(saved.contains("\"blocks\""));
    let numbers: Vec<usize> = saved.match_indices([':', '[']).map(|(at, _)| at + 1).collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..600 {
        let mut text = saved.clone();
        let insert = rng.choice(["9", "-", "0,", "99999999999", "null,"]).unwrap();
        text.insert_str(numbers[rng.usize(..numbers.len())], insert);
        if let Some(results) = Model::from_json(&text).ok().and_then(|it| it.watch(&make(90)).ok())
        {
            assert_eq!(results.scores.len(), 90);
        }
    }
    let newer = Model::from_json(&saved.replace("\"version\":1", "\"version\":2"));
    assert!(newer.unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_recording_is_matched_with_the_model_by_names() {
    let mode = |names: [&str; 2], values| {
        (Stream::categorical("mode", names.map(String::from).into()), values)
    };
    let alternating: Vec<f64> = (0..100).map(|step| f64::from(step % 3 == 0)).collect();
    let training = Recording::from_columns([mode(["on", "off"], alternating.clone())]).unwrap();
    let model = Model::train(&training, &Options::default()).unwrap();
    let watch = |names| {
        let spare = (Stream::numeric("spare"), alternating.clone());
        model.watch(&Recording::from_columns([spare, mode(names, alternating.clone())]).unwrap())
    };
    assert_eq!(watch(["off", "on"]).unwrap().events, []);
    assert!(watch(["on", "fault"]).unwrap().events[0].description.starts_with("mode reads fault"));
    assert!(model.watch(&recording(&[vec![0.0]], 0..1)).is_err());
}
