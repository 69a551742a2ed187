//! Generated pairs of streams whose relation is lagged, not monotone, or between categories.
//!
//! In a fault the follower obeys a hidden driver of the same kind, so by itself it looks as ever.

use anyhow::Result;
use fastrand::Rng;
use termdist_benches::{Suite, Target};
use termdist_signals::streams::Kind::{self, Categorical, Numeric};

use crate::baselines::{BASELINES, Baseline};
use crate::scoring::{Columns, Scores, mean, normal, train, whole_windows};

const TRAINING: usize = 3000;
const WINDOW: usize = 120;
const WINDOWS: usize = 40;
const LONGEST_LAG: usize = 30;

/// How much of its last value a driver keeps, from white noise to a slow wander.
const MEMORIES: [f64; 4] = [0.0, 0.8, 0.95, 0.99];

struct Law {
    name: &'static str,
    kinds: [Kind; 2],
    follow: fn(f64) -> f64,
    /// Added to both after training, for each step.
    drift: f64,
}

const LAWS: [Law; 7] = [
    Law { name: "lagged", kinds: [Numeric; 2], follow: |x| x, drift: 0.0 },
    Law {
        name: "lagged, both drifting out of range",
        kinds: [Numeric; 2],
        follow: |x| x,
        drift: 0.01,
    },
    Law { name: "square", kinds: [Numeric; 2], follow: |x| x * x, drift: 0.0 },
    Law { name: "cosine", kinds: [Numeric; 2], follow: |x| 1.4 * (2.5 * x).cos(), drift: 0.0 },
    Law {
        name: "renamed categories",
        kinds: [Categorical; 2],
        follow: |x| (x * 2.0 + 3.0) % 5.0,
        drift: 0.0,
    },
    Law {
        name: "category to level",
        kinds: [Categorical, Numeric],
        follow: |x| (x * 3.0) % 5.0,
        drift: 0.0,
    },
    Law {
        name: "level to category",
        kinds: [Numeric, Categorical],
        follow: |x| (x.abs() * 2.0).floor().min(3.0),
        drift: 0.0,
    },
];

fn is_faulty(window: usize) -> bool {
    window % 5 >= 3
}

pub fn relations(suite: &Suite) -> Result<()> {
    grade(suite, &MEMORIES.repeat(2), Some(0.95))
}

/// Drivers so slow that training sees only a part of their range, and a window little movement.
pub fn wandering(suite: &Suite) -> Result<()> {
    grade(suite, &[0.9995; 4], None)
}

fn grade(suite: &Suite, memories: &[f64], target: Option<f64>) -> Result<()> {
    let mut rng = Rng::with_seed(suite.seed);
    let mut aucs = vec![Vec::new(); LAWS.len()];
    let [mut mates, mut lags, mut loners, mut alarms, mut false_alarms] = [const { Vec::new() }; 5];
    for &memory in memories {
        let planted: Vec<usize> = LAWS.iter().map(|_| rng.usize(..=LONGEST_LAG)).collect();
        let mut columns: Columns = LAWS
            .iter()
            .zip(&planted)
            .flat_map(|(law, &lag)| pair(law, lag, memory, &mut rng))
            .collect();
        columns.push(driver(Numeric, memory, &mut rng));
        let kinds = LAWS.iter().flat_map(|law| law.kinds).chain([Numeric]).collect();
        let (training, test): (Columns, Columns) = columns
            .iter()
            .map(|column| (column[..TRAINING].to_vec(), column[TRAINING..].to_vec()))
            .unzip();
        let model = train(&training, kinds, None)?;
        let windows = whole_windows(&model, &test)?;
        loners.push(model.mates()[2 * LAWS.len()].as_ref().is_some_and(|mate| mate.related));

        for (law, lag) in planted.into_iter().enumerate() {
            let (leader, follower) = (2 * law, 2 * law + 1);
            let mate = |stream: usize| model.mates()[stream].as_ref();
            mates.extend(
                [leader, follower]
                    .map(|stream| mate(stream).is_some_and(|mate| mate.stream == stream ^ 1)),
            );
            lags.push(mate(leader).is_some_and(|mate| mate.lag == lag as isize));
            // The baselines are told the right mate, and search for the lag.
            let baselines = BASELINES.map(|(_, measure)| {
                Baseline::train(measure, &training[leader..=follower], 1, LONGEST_LAG as isize)
            });
            let mut scores: [Scores; 3] = Default::default();
            for (at, window) in windows.iter().enumerate() {
                let (verdict, steps) = (&window.verdicts[follower], at * WINDOW..(at + 1) * WINDOW);
                if is_faulty(at) { &mut alarms } else { &mut false_alarms }.push(verdict.alarm());
                scores[0].add(is_faulty(at), verdict.score);
                for (scores, baseline) in scores[1..].iter_mut().zip(&baselines) {
                    scores.add(
                        is_faulty(at),
                        baseline.score(&test[leader..=follower], steps.clone()),
                    );
                }
            }
            aucs[law].push(scores.map(|scores| scores.auc()));
        }
    }
    let show = |what: &str, figure, target: Option<f64>| match target {
        Some(target) => suite.check(what, figure, Target::AtLeast(target)),
        None => suite.report(what, figure),
    };
    for (law, aucs) in LAWS.iter().zip(&aucs) {
        let [ours, correlation, information] =
            [0, 1, 2].map(|method| mean(aucs.iter().map(|auc| auc[method])));
        let what = format!(
            "AUC, {} (correlation {correlation:.3}, information {information:.3})",
            law.name
        );
        show(&what, ours, target);
    }
    show("share of streams with the right mate", mean(mates), target.and(Some(1.0)));
    suite.report("share of pairs with exactly the right lag", mean(lags));
    suite.report("share of lone streams called related", mean(loners));
    suite.report("share of faulty windows with an alarm", mean(alarms));
    suite.report("share of clean windows with an alarm", mean(false_alarms));
    Ok(())
}

fn driver(kind: Kind, memory: f64, rng: &mut Rng) -> Vec<f64> {
    let mut state = 0.0;
    (0..TRAINING + WINDOWS * WINDOW)
        .map(|_| {
            state = match kind {
                Numeric => memory * state + (1.0 - memory * memory).sqrt() * normal(rng),
                Categorical if rng.f64() < memory.min(0.97) => state,
                Categorical => rng.u8(..5).into(),
            };
            state
        })
        .collect()
}

fn pair(law: &Law, lag: usize, memory: f64, rng: &mut Rng) -> [Vec<f64>; 2] {
    let (mut leader, hidden) =
        (driver(law.kinds[0], memory, rng), driver(law.kinds[0], memory, rng));
    let mut follower: Vec<f64> = (0..leader.len())
        .map(|step| {
            let faulty = step.checked_sub(TRAINING).is_some_and(|since| is_faulty(since / WINDOW));
            let value =
                (law.follow)(if faulty { &hidden } else { &leader }[step.saturating_sub(lag)]);
            match law.kinds[1] {
                Numeric => value + 0.2 * normal(rng),
                Categorical if rng.f64() < 0.1 => rng.u8(..4).into(),
                Categorical => value,
            }
        })
        .collect();
    for stream in [&mut leader, &mut follower] {
        stream[TRAINING..]
            .iter_mut()
            .zip(0..)
            .for_each(|(value, since)| *value += law.drift * f64::from(since));
    }
    [leader, follower]
}
