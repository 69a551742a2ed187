//! The command itself on four real motes, two of which their makers held near hot water.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::Value;
use termdist_benches::{Suite, Target, json_lines, termdist};

use crate::scoring::mean;

pub fn events(suite: &Suite) -> Result<()> {
    let mut labelled: Vec<(String, u64)> = Vec::new();
    let mut last_steps = BTreeMap::new();
    for line in suite.read("sensors/motes.csv")?.lines().skip(1) {
        let cells: Vec<&str> = line.split(',').collect();
        let (mote, step) = (format!("{}/", cells[1]), cells[0].parse()?);
        labelled.extend(line.ends_with(",1").then(|| (mote.clone(), step)));
        last_steps.insert(mote, step);
    }
    let options =
        "--json --time reading --device mote_id --ignore label --ignore indoor --train-steps 2000";
    let mut command = termdist()?;
    let rows = json_lines(
        command
            .args(["streams", "watch"])
            .arg(suite.path("sensors/motes.csv"))
            .args(options.split(' ')),
    )?;
    let holds = |row: &Value, step: u64| {
        row["start_step"].as_u64() <= Some(step) && Some(step) <= row["end_step"].as_u64()
    };
    let names = |cell: &Value, mote: &str| cell.as_str().is_some_and(|name| name.starts_with(mote));

    let mut motes: Vec<&String> = labelled.iter().map(|(mote, _)| mote).collect();
    motes.dedup();
    for mote in motes {
        let during =
            |row: &&Value| labelled.iter().any(|(other, step)| other == mote && holds(row, *step));
        let alarms: Vec<&Value> = rows
            .iter()
            .filter(during)
            .filter(|row| row["alarm"] == true && names(&row["stream"], mote))
            .collect();
        suite.check(
            format!("alarms on {mote}* during its event"),
            alarms.len() as f64,
            Target::AtLeast(1.0),
        );
        suite.report(
            "  share that name it as the culprit",
            mean(alarms.iter().map(|row| names(&row["culprit"], mote))),
        );
    }
    // Two motes stop early. That is reported too, and is no false alarm.
    let is_over = |row: &Value| {
        let mut motes = last_steps.iter();
        motes.any(|(mote, &last)| {
            names(&row["stream"], mote) && row["end_step"].as_u64() > Some(last)
        })
    };
    let clean = rows.chunk_by(|a, b| a["start_step"] == b["start_step"]);
    let clean = clean.filter(|window| !labelled.iter().any(|(_, step)| holds(&window[0], *step)));
    let alarmed =
        clean.map(|window| window.iter().any(|row| row["alarm"] == true && !is_over(row)));
    suite.check(
        "share of clean windows with an alarm on any stream",
        mean(alarmed),
        Target::AtMost(0.05),
    );
    Ok(())
}
