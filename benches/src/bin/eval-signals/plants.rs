//! Real plants and servers with labelled faults, step by step, beside Hotelling's T².

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use termdist_benches::{Suite, Target};
use termdist_signals::Input;
use termdist_signals::streams::{Event, Log, LogOptions, Model, Options, Results, Watcher};

use crate::hotelling;
use crate::scoring::{Columns, mean};

/// A line of `plants/cases.jsonl`. Steps count from 1, and ranges include both ends.
#[derive(Deserialize)]
struct Case {
    set: String,
    file: String,
    train_steps: usize,
    steps: usize,
    faults: Vec<(usize, usize)>,
    culprits: Vec<Culprits>,
}

#[derive(Deserialize)]
struct Culprits {
    start: usize,
    end: usize,
    streams: Vec<String>,
}

/// Watched steps, by whether they are faulty and whether they are in alarm.
#[derive(Clone, Copy, Default)]
struct Confusion([[f64; 2]; 2]);

impl Confusion {
    fn add(&mut self, case: &Case, alarm: impl Fn(usize) -> bool) {
        for step in case.train_steps..case.steps {
            let faulty = case.faults.iter().any(|&(start, end)| (start - 1..end).contains(&step));
            self.0[usize::from(faulty)][usize::from(alarm(step))] += 1.0;
        }
    }

    fn f1(&self) -> f64 {
        let [[_, false_alarms], [missed, hits]] = self.0;
        2.0 * hits / (2.0 * hits + false_alarms + missed).max(1.0)
    }

    fn false_alarms(&self) -> f64 {
        self.0[0][1] / (self.0[0][0] + self.0[0][1])
    }
}

#[derive(Default)]
struct Tally {
    ours: Confusion,
    theirs: Confusion,
    caught: Vec<bool>,
    blamed: Vec<bool>,
}

pub fn all(suite: &Suite) -> Result<()> {
    grade(suite, |_, _| true)
}

/// The files that the constants were chosen on.
pub fn tuning(suite: &Suite) -> Result<()> {
    grade(suite, |set, place| !is_held_out(set, place))
}

pub fn held_out(suite: &Suite) -> Result<()> {
    grade(suite, is_held_out)
}

/// All of batadal, and every third file of the other sets, from the second.
fn is_held_out(set: &str, place: usize) -> bool {
    set == "batadal" || place % 3 == 1
}

fn grade(suite: &Suite, wanted: fn(&str, usize) -> bool) -> Result<()> {
    let mut sets: BTreeMap<String, Vec<Case>> = BTreeMap::new();
    for line in suite.read("plants/cases.jsonl")?.lines() {
        let case: Case = serde_json::from_str(line)?;
        sets.entry(case.set.clone()).or_default().push(case);
    }
    let mut faulty_sets = Vec::new();
    for (set, cases) in &sets {
        let mut tally = Tally::default();
        let mut cases = (0..).zip(cases).filter(|(place, _)| wanted(set, *place)).peekable();
        if cases.peek().is_none() {
            continue;
        }
        cases.try_for_each(|(_, case)| tally.add(suite, case))?;
        let Tally { ours, theirs, caught, blamed } = tally;
        let what =
            format!("{set}: share of clean steps in alarm (T² {:.3})", theirs.false_alarms());
        if caught.is_empty() {
            suite.check(what, ours.false_alarms(), Target::AtMost(0.05));
            continue;
        }
        suite.report(what, ours.false_alarms());
        suite.check(
            format!("  F1 (T² {:.3})", theirs.f1()),
            ours.f1(),
            Target::AtLeast(theirs.f1() - 0.03),
        );
        suite.report("  share of faults with an event", mean(caught));
        if !blamed.is_empty() {
            suite.report("  share of those with the right culprit", mean(blamed));
        }
        faulty_sets.push([ours, theirs]);
    }
    let means = |figure: fn(&Confusion) -> f64| {
        [0, 1].map(|method| mean(faulty_sets.iter().map(|set| figure(&set[method]))))
    };
    let [ours, theirs] = means(Confusion::f1);
    suite.check(format!("mean F1 (T² {theirs:.3})"), ours, Target::AtLeast(theirs));
    let [ours, theirs] = means(Confusion::false_alarms);
    suite.check(
        format!("mean share of clean steps in alarm (T² {theirs:.3})"),
        ours,
        Target::AtMost(0.07),
    );
    Ok(())
}

impl Tally {
    fn add(&mut self, suite: &Suite, case: &Case) -> Result<()> {
        let (path, input) = (suite.path(&format!("plants/{}", case.file)), Input::new());
        let mut log = Log::open(path, &LogOptions::default(), case.train_steps, &input)?;
        let training = log.record(case.train_steps)?;
        let mut watcher = Watcher::after(Model::train(&training, &Options::default())?, &training);
        let mut columns: Columns =
            (0..training.streams().len()).map(|it| training.values(it)).collect();
        let mut results = Results::default();
        while let Some(step) = log.feed(&mut watcher, &mut results)? {
            columns.iter_mut().zip(step.values).for_each(|(column, value)| column.push(value));
        }
        let events = results.events;

        self.ours.add(case, |step| events.iter().any(|event| event.steps.contains(&step)));
        let alarms = hotelling::alarms(&columns, case.train_steps);
        self.theirs.add(case, |step| alarms[step]);
        let strongest = |start: usize, end: usize| -> Option<&Event> {
            let during = events.iter().filter(|it| it.steps.start < end && it.steps.end >= start);
            during.max_by(|a, b| a.score.total_cmp(&b.score))
        };
        self.caught.extend(case.faults.iter().map(|&(start, end)| strongest(start, end).is_some()));
        self.blamed.extend(case.culprits.iter().filter_map(|known| {
            let culprit = &training.streams()[strongest(known.start, known.end)?.culprit];
            Some(known.streams.contains(&culprit.name))
        }));
        Ok(())
    }
}
