//! Generated plants: clean ones, which hold nothing to find, and ones with a single planted fault.

use std::f64::consts::TAU;
use std::ops::Range;

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::{Suite, Target};
use termdist_signals::streams::{Event, Kind};

use crate::hotelling;
use crate::scoring::{Columns, mean, moments, normal, train, watch};

const TRAINING: usize = 1000;
const STEPS: usize = 3000;
const FAULT: Range<usize> = 1433..1633;

type Plant = fn(usize, &mut Rng) -> Columns;

const PLANTS: [(&str, Plant); 8] = [
    ("white noise", |streams, rng| each(streams, || autoregressive(0.0, rng))),
    ("slow noise", |streams, rng| each(streams, || autoregressive(0.97, rng))),
    ("random walks", |streams, rng| each(streams, || walk(rng))),
    ("trends", |streams, rng| {
        each(streams, || {
            let slope = 0.01 * normal(rng);
            (0..STEPS).map(|step| slope * step as f64 + normal(rng)).collect()
        })
    }),
    ("rounded", |streams, rng| {
        each(streams, || autoregressive(0.95, rng).iter().map(|it| (2.0 * it).round()).collect())
    }),
    ("one cycle", |streams, rng| {
        let cycle = (0..STEPS).map(|step| (TAU * step as f64 / 137.3).sin()).collect();
        followers(streams, cycle, 0, rng)
    }),
    ("one driver, lagged", |streams, rng| followers(streams, autoregressive(0.9, rng), 20, rng)),
    ("one random walk", |streams, rng| followers(streams, walk(rng), 0, rng)),
];

fn each(streams: usize, stream: impl FnMut() -> Vec<f64>) -> Columns {
    std::iter::repeat_with(stream).take(streams).collect()
}

fn autoregressive(memory: f64, rng: &mut Rng) -> Vec<f64> {
    let mut state = normal(rng);
    let step = |_| {
        state = memory * state + (1.0 - memory * memory).sqrt() * normal(rng);
        state
    };
    (0..STEPS).map(step).collect()
}

fn walk(rng: &mut Rng) -> Vec<f64> {
    let step = |state: &mut f64, _| {
        *state += 0.1 * normal(rng);
        Some(*state)
    };
    (0..STEPS).scan(0.0, step).collect()
}

fn followers(streams: usize, driver: Vec<f64>, most_lag: usize, rng: &mut Rng) -> Columns {
    each(streams, || {
        let (gain, lag) = (0.5 + rng.f64(), rng.usize(..=most_lag));
        (0..STEPS).map(|step| gain * driver[step.saturating_sub(lag)] + 0.1 * normal(rng)).collect()
    })
}

/// With steps counted from the start of training.
fn events(columns: &[Vec<f64>]) -> Result<Vec<Event>> {
    let (training, test): (Columns, Columns) =
        columns.iter().map(|it| (it[..TRAINING].to_vec(), it[TRAINING..].to_vec())).unzip();
    let mut events =
        watch(&train(&training, vec![Kind::Numeric; columns.len()], None)?, &test)?.events;
    events.iter_mut().for_each(|it| it.steps = it.steps.start + TRAINING..it.steps.end + TRAINING);
    Ok(events)
}

pub fn clean(suite: &Suite) -> Result<()> {
    let mut rng = Rng::with_seed(suite.seed);
    let mut all = Vec::new();
    for (name, plant) in PLANTS {
        let mut shares = [Vec::new(), Vec::new()];
        for (streams, runs) in [(1, 10), (4, 5), (16, 2), (64, 1)] {
            for _ in 0..runs {
                let columns = plant(streams, &mut rng);
                let events = events(&columns)?;
                let alarmed = |step| events.iter().any(|event| event.steps.contains(&step));
                shares[0].push(mean((TRAINING..STEPS).map(alarmed)));
                shares[1].push(mean(hotelling::alarms(&columns, TRAINING).split_off(TRAINING)));
            }
        }
        let quiet = mean(shares[0].iter().map(|&share| share == 0.0));
        let [ours, theirs] = shares.map(mean);
        suite.check(
            format!("{name}: share of steps in alarm (T² {theirs:.3})"),
            ours,
            Target::AtMost(0.05),
        );
        suite.report("  share of runs with no event", quiet);
        all.push(ours);
    }
    suite.report("mean share of steps in alarm", mean(all));
    Ok(())
}

/// The reading at a step of the fault, from the clean stream, its deviation in training and chance.
type Fault = fn(&[f64], usize, f64, &mut Rng) -> f64;

const FAULTS: [(&str, Fault); 7] = [
    ("a jump of 30 deviations", |values, step, spread, _| values[step] + 30.0 * spread),
    ("a jump of 4 deviations", |values, step, spread, _| values[step] + 4.0 * spread),
    ("a slow drift to 4 deviations", |values, step, spread, _| {
        values[step] + 4.0 * spread * (step - FAULT.start) as f64 / FAULT.len() as f64
    }),
    ("stuck", |values, _, _, _| values[FAULT.start]),
    ("dead", |_, _, _, _| f64::NAN),
    ("noisy by 3 deviations", |values, step, spread, rng| {
        values[step] + 3.0 * spread * normal(rng)
    }),
    ("replayed", |values, step, _, _| values[step - 750]),
];

pub fn faults(suite: &Suite) -> Result<()> {
    let mut rng = Rng::with_seed(suite.seed);
    for (name, fault) in FAULTS {
        let [mut found, mut single, mut blamed, mut bounded] = [const { Vec::new() }; 4];
        // These show only beside another stream.
        let plants =
            if name == "replayed" || name.contains("drift") { &PLANTS[5..] } else { &PLANTS[..] };
        for (_, plant) in plants {
            for streams in [2, 3, 8] {
                let mut columns = plant(streams, &mut rng);
                let culprit = rng.usize(..streams);
                let (clean, spread) =
                    (columns[culprit].clone(), moments(&columns[culprit][..TRAINING]).1);
                FAULT.for_each(|step| {
                    columns[culprit][step] = fault(&clean, step, spread, &mut rng)
                });
                let mut events = events(&columns)?;
                events.retain(|it| it.steps.start < FAULT.end + 30 && FAULT.start < it.steps.end);
                found.push(!events.is_empty());
                let Some(event) = events.iter().max_by(|a, b| a.score.total_cmp(&b.score)) else {
                    continue;
                };
                single.push(events.len() == 1);
                blamed.push(event.culprit == culprit);
                let Range { start, end } = event.steps;
                bounded.push(start.abs_diff(FAULT.start).max(end.abs_diff(FAULT.end)) <= 5);
            }
        }
        suite.report(format!("{name}: share found"), mean(found));
        suite.report("  of those, as one event", mean(single));
        suite.report("  with the right culprit", mean(blamed));
        suite.report("  with both bounds within 5 steps", mean(bounded));
    }
    Ok(())
}
