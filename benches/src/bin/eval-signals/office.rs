//! Faults planted in a real office's sensors. Training is on one week, and the faults in the other.

use std::ops::Range;

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::{Suite, Target};
use termdist_signals::Input;
use termdist_signals::streams::{Kind, Log, LogOptions};

use crate::baselines::{BASELINES, Baseline};
use crate::scoring::{Columns, Scores, mean, moments, normal, train, whole_windows};

const FAULTS: [&str; 5] = ["stuck", "drifting", "replayed", "swapped", "noisy"];

/// Temperature, humidity, light and CO2. The other two columns are derived, or set by hand.
const SENSORS: usize = 4;

/// A fault lasts this many windows, and one is planted in every `PERIOD`.
const LASTS: usize = 3;
const PERIOD: usize = 8;

pub fn faults(suite: &Suite) -> Result<()> {
    let weeks = [read(suite, "office-1")?, read(suite, "office-2")?];
    for (columns, days, window) in [(6, 5, 120), (SENSORS, 5, 120), (6, 5, 360), (6, 2, 60)] {
        let mut rng = Rng::with_seed(suite.seed);
        let mut tally = Tally::default();
        for [training, test] in
            [[0, 1], [1, 0]].map(|order| order.map(|week| &weeks[week][..columns]))
        {
            let training: Columns =
                training.iter().map(|it| it[..days * 24 * 60].to_vec()).collect();
            tally.run(&training, test, window, &mut rng)?;
        }
        println!("{columns} columns, {days} days of training, windows of {window} minutes");
        println!("  AUC       ours   corr.  information");
        let auc =
            |fault: usize, method: usize| mean(tally.aucs[fault].iter().map(|aucs| aucs[method]));
        for (fault, name) in FAULTS.iter().enumerate() {
            println!(
                "  {name:<10}{:.3}  {:.3}  {:.3}",
                auc(fault, 0),
                auc(fault, 1),
                auc(fault, 2)
            );
        }
        let [ours, baselines @ ..] =
            [0, 1, 2].map(|method| mean((0..FAULTS.len()).map(|fault| auc(fault, method))));
        for ((name, _), baseline) in BASELINES.iter().zip(baselines) {
            suite.check(
                format!("  mean AUC, beside windowed {name}"),
                ours,
                Target::AtLeast(baseline),
            );
        }
        suite.report("  share of clean rows with an alarm", mean(tally.false_alarms));
        suite.report("  share of faulty rows with an alarm", mean(tally.alarms));
        suite.report("  share of those that name the right culprit", mean(tally.culprits));
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    /// For each fault and sensor: ours, and the two baselines'.
    aucs: [Vec<[f64; 3]>; FAULTS.len()],
    false_alarms: Vec<bool>,
    alarms: Vec<bool>,
    culprits: Vec<bool>,
}

impl Tally {
    fn run(
        &mut self,
        training: &[Vec<f64>],
        test: &[Vec<f64>],
        window: usize,
        rng: &mut Rng,
    ) -> Result<()> {
        let model = train(training, vec![Kind::Numeric; training.len()], Some(window))?;
        let clean = whole_windows(&model, test)?;
        self.false_alarms
            .extend(clean.iter().flat_map(|found| &found.verdicts).map(|it| it.alarm()));
        for sensor in 0..SENSORS {
            let baselines =
                BASELINES.map(|(_, measure)| Baseline::train(measure, training, sensor, 0));
            let add = |scores: &mut [Scores; 3], faulty, ours, columns: &[Vec<f64>], at: usize| {
                scores[0].add(faulty, ours);
                for (scores, baseline) in scores[1..].iter_mut().zip(&baselines) {
                    scores.add(faulty, baseline.score(columns, at * window..(at + 1) * window));
                }
            };
            for (fault, name) in FAULTS.iter().enumerate() {
                let mut scores: [Scores; 3] = Default::default();
                for (at, found) in clean.iter().enumerate() {
                    add(&mut scores, false, found.verdicts[sensor].score, test, at);
                }
                for phase in (0..PERIOD).step_by(2) {
                    let starts = (phase..=clean.len() - LASTS).step_by(PERIOD);
                    let mut broken = test.to_vec();
                    for start in starts.clone() {
                        let steps = start * window..(start + LASTS) * window;
                        broken[sensor]
                            .splice(steps.clone(), planted(name, test, sensor, steps, rng));
                    }
                    let windows = whole_windows(&model, &broken)?;
                    for at in starts.flat_map(|start| start..start + LASTS) {
                        let verdict = &windows[at].verdicts[sensor];
                        add(&mut scores, true, verdict.score, &broken, at);
                        self.alarms.push(verdict.alarm());
                        self.culprits.extend(verdict.culprit.map(|culprit| culprit == sensor));
                    }
                }
                self.aucs[fault].push(scores.map(|scores| scores.auc()));
            }
        }
        Ok(())
    }
}

/// What `sensor` reads during `steps` under a fault.
fn planted(
    fault: &str,
    columns: &[Vec<f64>],
    sensor: usize,
    steps: Range<usize>,
    rng: &mut Rng,
) -> Vec<f64> {
    let values = &columns[sensor];
    let (centre, spread) = moments(values);
    let slope = if rng.bool() { 2.0 } else { -2.0 } * spread / steps.len() as f64;
    let elsewhen = rng.usize(steps.len()..values.len() - steps.len());
    // The other sensor is put in this one's units, or the swap would be too easy to see.
    let other = &columns[(sensor + rng.usize(1..SENSORS)) % SENSORS];
    let (other_centre, other_spread) = moments(other);
    let reading = |step: usize| match fault {
        "stuck" => values[steps.start],
        "drifting" => values[step] + slope * (step - steps.start) as f64,
        "replayed" => values[(step + elsewhen) % values.len()],
        "swapped" => centre + (other[step] - other_centre) * spread / other_spread,
        _ => values[step] + 0.5 * spread * normal(rng),
    };
    steps.clone().map(reading).collect()
}

fn read(suite: &Suite, name: &str) -> Result<Columns> {
    let path = suite.path(&format!("sensors/{name}.csv"));
    let mut log = Log::open(path, &LogOptions::default(), usize::MAX, &Input::new())?;
    let recording = log.record(usize::MAX)?;
    Ok((0..recording.streams().len()).map(|stream| recording.values(stream)).collect())
}
