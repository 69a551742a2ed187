//! `termdist streams watch`.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use termdist_signals::streams::{Evidence, Log, Sensor, Stamp, Watcher, Window};

use super::report::Report;
use super::{LogArgs, MethodArgs, rounded};
use crate::context::Context;
use crate::output::{Format, Table};

const COLUMNS: [&str; 10] = [
    "stream",
    "mate",
    "start_step",
    "end_step",
    "start_time",
    "end_time",
    "score",
    "alarm",
    "culprit",
    "evidence",
];

#[derive(Args)]
pub struct WatchArgs {
    /// A CSV or TSV file of readings, or - for standard input
    file: PathBuf,
    /// Learn from this many time steps at the start, in which all should be well
    #[arg(long, value_name = "N")]
    train_steps: usize,
    /// Print only the rows with an alarm
    #[arg(long)]
    alarms: bool,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: &WatchArgs, context: &Context) -> Result<()> {
    let options = args.method.options();
    options.check(args.train_steps)?;
    let format = context.format(&Format::tables_and(Format::Html))?;
    let mut log = Log::open(&args.file, &args.log.options(), args.train_steps, &context.input)?;
    let output = context.output()?;
    let mut report = (format == Format::Html).then(Report::default);

    let training =
        log.record(args.train_steps, |step| report.iter_mut().for_each(|it| it.step(step)))?;
    let too_few = |log: &Log, steps| {
        format!(
            "{} ends after {steps} time steps, which leaves none to watch; lower --train-steps",
            log.name()
        )
    };
    ensure!(training.steps() == args.train_steps, too_few(&log, training.steps()));
    let mut watcher = {
        let bar = context.progress("training");
        Watcher::train(training, &options, &bar.callback())
            .with_context(|| log.name().to_owned())?
    };
    for (sensor, mate) in log.sensors().iter().zip(watcher.mates()) {
        let name = &sensor.name;
        match mate {
            None => context
                .note(format!("{name} had nothing to compare in training, so it has no mate")),
            Some(mate) if mate.related => {}
            Some(_) => context
                .note(format!("{name} follows no other stream, so only its own motion is watched")),
        }
    }

    if let Some(mut report) = report {
        let watched = watch(&mut log, &mut watcher, Some(&mut report), |_, _, _| Ok(()))?;
        ensure!(watched, too_few(&log, args.train_steps));
        return report.write(&log, &watcher, args.train_steps, output);
    }
    let mut table = Table::new(output, format, &COLUMNS);
    let print = |window: &Window, times: [&Stamp; 2], sensors: &[Sensor]| {
        write_rows(&mut table, window, times, sensors, args.alarms)
    };
    ensure!(watch(&mut log, &mut watcher, None, print)?, too_few(&log, args.train_steps));
    table.finish()
}

/// Hands each window to `print` as it ends, with its first and last time. Says if there was any.
fn watch(
    log: &mut Log,
    watcher: &mut Watcher,
    mut report: Option<&mut Report>,
    mut print: impl FnMut(&Window, [&Stamp; 2], &[Sensor]) -> Result<()>,
) -> Result<bool> {
    // The times of the steps that no window has covered yet.
    let mut times: Vec<Stamp> = Vec::new();
    let mut watched = false;
    loop {
        let step = log.next_step()?;
        let window = match &step {
            Some(step) => {
                report.iter_mut().for_each(|report| report.step(step));
                times.push(step.stamp.clone());
                watcher.push(&step.values, step.skipped)
            }
            None => watcher.finish(),
        };
        if let Some(window) = window {
            let ends = [&times[0], &times[window.steps.len() - 1]];
            report.iter_mut().for_each(|report| report.window(&window, ends));
            print(&window, ends, log.sensors())?;
            times.drain(..window.steps.len());
            watched = true;
        }
        if step.is_none() {
            return Ok(watched);
        }
    }
}

fn write_rows(
    table: &mut Table,
    window: &Window,
    [start, end]: [&Stamp; 2],
    sensors: &[Sensor],
    only_alarms: bool,
) -> Result<()> {
    let name = |stream: usize| sensors[stream].name.as_str();
    for verdict in window.verdicts.iter().filter(|verdict| verdict.alarm() || !only_alarms) {
        let evidence = match verdict.evidence {
            Evidence::Enough => "enough",
            Evidence::Flat => "none: flat",
            Evidence::Missing => "none: missing",
        };
        table.row(&[
            name(verdict.stream).into(),
            verdict.mate.map(name).into(),
            (window.steps.start + 1).into(),
            window.steps.end.into(),
            start.as_deref().into(),
            end.as_deref().into(),
            rounded(verdict.score).into(),
            verdict.alarm().into(),
            verdict.culprit.map(name).into(),
            evidence.into(),
        ])?;
    }
    table.flush()
}
