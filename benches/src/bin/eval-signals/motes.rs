//! Four real motes, two of which their makers held near hot water.

use std::collections::BTreeMap;

use anyhow::Result;
use termdist_benches::{Suite, Target};
use termdist_signals::Input;
use termdist_signals::streams::{Log, LogOptions, Model, Options, Results, Watcher, Window};

use crate::scoring::mean;

const TRAINING: usize = 2000;

pub fn events(suite: &Suite) -> Result<()> {
    // For each mote, the steps of its event and its last step, from 0.
    let mut motes: BTreeMap<String, (Vec<usize>, usize)> = BTreeMap::new();
    for line in suite.read("sensors/motes.csv")?.lines().skip(1) {
        let cells: Vec<&str> = line.split(',').collect();
        let (labelled, last) = motes.entry(format!("{}/", cells[1])).or_default();
        *last = cells[0].parse::<usize>()? - 1;
        labelled.extend(line.ends_with(",1").then_some(*last));
    }
    let options = LogOptions::default()
        .with_time(["reading"])
        .with_device(["mote_id"])
        .with_ignore(["label", "indoor"]);
    let mut log = Log::open(suite.path("sensors/motes.csv"), &options, TRAINING, &Input::new())?;
    let training = log.record(TRAINING)?;
    let mut watcher = Watcher::after(Model::train(&training, &Options::default())?, &training);
    let mut results = Results::default();
    while log.feed(&mut watcher, &mut results)?.is_some() {}

    let is_of = |mote: &str, stream: usize| training.streams()[stream].name.starts_with(mote);
    let holds = |window: &Window, steps: &[usize]| steps.iter().any(|it| window.steps.contains(it));
    for (mote, (labelled, _)) in motes.iter().filter(|(_, (labelled, _))| !labelled.is_empty()) {
        let during = results.windows.iter().filter(|window| holds(window, labelled));
        let own = during.flat_map(|window| &window.verdicts).filter(|it| is_of(mote, it.stream));
        let named: Vec<bool> = own.filter_map(|it| Some(is_of(mote, it.culprit?))).collect();
        suite.check(
            format!("alarms on {mote}* during its event"),
            named.len() as f64,
            Target::AtLeast(1.0),
        );
        suite.report("  share that name it as the culprit", mean(named));
    }
    // Two motes stop early. That is reported too, and is no false alarm.
    let has_false_alarm = |window: &Window| {
        let mut running = motes.iter().filter(|(_, (_, last))| window.steps.end <= last + 1);
        running
            .any(|(mote, _)| window.verdicts.iter().any(|it| it.alarm() && is_of(mote, it.stream)))
    };
    let clean =
        results.windows.iter().filter(|window| !motes.values().any(|it| holds(window, &it.0)));
    suite.check(
        "share of clean windows with an alarm on any stream",
        mean(clean.map(has_false_alarm)),
        Target::AtMost(0.02),
    );
    Ok(())
}
