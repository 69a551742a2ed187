//! `termdist streams watch`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail, ensure};
use clap::{ArgGroup, Args};
use termdist_signals::streams::{Log, Model, Options, Recording, Results, Stamp, Step, Watcher};

use super::rows::{Rows, Shown};
use super::{LogArgs, MethodArgs};
use crate::context::Context;
use crate::output::{Format, is_closed_pipe};
use crate::report::streams::Report;

/// The status of `--check` when there was an incident. Errors have 1 and 2.
const INCIDENT: u8 = 3;

#[derive(Args)]
#[command(group = ArgGroup::new("normal").args(["train_steps", "train", "model"]).multiple(true).required(true))]
pub struct WatchArgs {
    /// A table of readings, or - for standard input; not needed to --train and --save-model
    #[arg(required_unless_present_all = ["train", "save_model"])]
    file: Option<PathBuf>,
    /// Learn from this many time steps at the start, in which all should be well
    #[arg(long, value_name = "N")]
    train_steps: Option<usize>,
    /// Learn from another file, and watch all of this one
    #[arg(long, value_name = "FILE")]
    train: Option<PathBuf>,
    /// Save what was learned, for --model
    #[arg(long, value_name = "FILE")]
    save_model: Option<PathBuf>,
    /// Watch with a saved model, and learn nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["train_steps", "train", "accept_after", "MethodArgs"])]
    model: Option<PathBuf>,
    /// Print a row for each incident, with its culprit and the reason
    #[arg(long)]
    events: bool,
    /// Of the rows for each stream and window, print only those with an alarm
    #[arg(long, conflicts_with = "events")]
    alarms: bool,
    /// Exit with status 3 if there is an incident
    #[arg(long, requires = "file")]
    check: bool,
    /// Take a change that has held for this many steps as the new normal; 0 for never
    #[arg(long, value_name = "N", default_value_t = Options::default().accept_after)]
    accept_after: usize,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: &WatchArgs, context: &Context) -> Result<ExitCode> {
    match watch_and_print(args, context) {
        // Status 0 would say that all is well.
        Err(error) if args.check && is_closed_pipe(&error) => {
            bail!("the output was closed before the check ended")
        }
        other => other,
    }
}

fn watch_and_print(args: &WatchArgs, context: &Context) -> Result<ExitCode> {
    args.train_steps.map(|steps| args.options().check(steps)).transpose()?;
    let format = context.format(&Format::tables_and(Format::Html))?;
    let output = context.output()?;
    let mut report = (format == Format::Html).then(Report::default);
    let observe = |step: &Step<Stamp>| report.iter_mut().for_each(|report| report.train(step));
    let Some((mut log, mut watcher)) = args.start(context, observe)? else {
        return Ok(ExitCode::SUCCESS);
    };

    let incidents = match report {
        Some(mut report) => {
            let incidents = args.watch(&mut log, &mut watcher, context, |step, results, _| {
                report.watch(step, results);
                Ok(())
            })?;
            report.write(&log, watcher.model(), output, context)?;
            incidents
        }
        None => {
            let mut rows = Rows::new(output, format, args.shown());
            let incidents = args.watch(&mut log, &mut watcher, context, |_, results, model| {
                rows.add(results, model.streams())
            })?;
            rows.finish()?;
            incidents
        }
    };
    Ok(if args.check && incidents > 0 { INCIDENT.into() } else { ExitCode::SUCCESS })
}

impl WatchArgs {
    fn options(&self) -> Options {
        self.method.options().with_accept_after(self.accept_after)
    }

    fn shown(&self) -> Shown {
        match (self.events, self.alarms) {
            (true, _) => Shown::Events,
            (_, true) => Shown::Alarms,
            _ => Shown::Windows,
        }
    }

    /// The log to watch and its watcher. `observe` sees the steps of it that are training.
    /// `None` if a model was only to be saved.
    fn start(
        &self,
        context: &Context,
        observe: impl FnMut(&Step<Stamp>),
    ) -> Result<Option<(Log, Watcher)>> {
        let (input, reading) = (&context.input, self.log.options());
        let steps = self.train_steps.unwrap_or(usize::MAX);
        let model = match (&self.model, &self.train, &self.file) {
            (Some(path), ..) => {
                let model = Model::from_json(&input.read_text(path)?.text);
                model.with_context(|| path.display().to_string())?
            }
            (_, Some(path), _) => {
                let mut log = Log::open(path, &reading, steps, input)?;
                self.train(&log.record_training(self.train_steps, |_| ())?, &log, context)?
            }
            (.., file) => {
                let mut log =
                    Log::open(file.as_ref().context("name a file")?, &reading, steps, input)?;
                let training = log.record_training(self.train_steps, observe)?;
                let model = self.train(&training, &log, context)?;
                self.save(&model, context)?;
                return Ok(Some((log, Watcher::after(model, &training))));
            }
        };
        // Opened first, so that the model cannot be saved over it.
        let log = self
            .file
            .as_ref()
            .map(|file| Log::open_for(file, &reading, &model, input))
            .transpose()?;
        self.save(&model, context)?;
        Ok(log.map(|log| (log, Watcher::new(model))))
    }

    fn train(&self, training: &Recording, log: &Log, context: &Context) -> Result<Model> {
        let model = {
            let bar = context.progress("training");
            Model::train_watched(training, &self.options(), &bar.callback())
        };
        let model = model.with_context(|| log.name().to_owned())?;
        context.note_all(&model.notes());
        Ok(model)
    }

    fn save(&self, model: &Model, context: &Context) -> Result<()> {
        let Some(path) = &self.save_model else { return Ok(()) };
        let mut output = context.create(path)?;
        writeln!(output, "{}", model.to_json())?;
        output.finish()
    }

    /// Hands `show` each step with what it settles, and last the rest. Returns the incidents.
    fn watch(
        &self,
        log: &mut Log,
        watcher: &mut Watcher,
        context: &Context,
        mut show: impl FnMut(Option<&Step<Stamp>>, &Results, &Model) -> Result<()>,
    ) -> Result<usize> {
        let (mut results, mut blamed) = (Results::default(), Vec::new());
        let (mut steps, mut incidents) = (0_u64, 0);
        loop {
            let step = log.feed(watcher, &mut results)?;
            show(step.as_ref(), &results, watcher.model())?;
            incidents += results.events.len();
            // An incident's row waits for its end, which on a pipe may be long after it matters.
            if self.events && log.is_pipe() && !results.windows.is_empty() {
                let ongoing = watcher.ongoing();
                for event in ongoing.iter().filter(|event| !blamed.contains(&event.culprit)) {
                    context.note(format!(
                        "from step {}: {}",
                        event.steps.start + 1,
                        event.description
                    ));
                }
                blamed = ongoing.iter().map(|event| event.culprit).collect();
            }
            results.clear();
            let Some(_) = step else { break };
            steps += 1;
        }
        ensure!(
            steps > 0 || self.save_model.is_some(),
            "{} ends with training, which leaves no time steps to watch; lower --train-steps",
            log.name()
        );
        Ok(incidents)
    }
}
