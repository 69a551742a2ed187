//! `termdist.streams`.

use anyhow::{Result, bail, ensure};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_io::Input;
use termdist_io::numeral::Notation;
use termdist_io::numeral::to_decimals;
use termdist_io::time::DateOrder;
use termdist_signals::Progress;
use termdist_signals::streams::{
    self, Event, Log, LogOptions, Model, Options, Results, Stream, Watcher, Window,
};

use crate::call::Call;
use crate::data::Data;
use crate::rows::{Rows, row, rows};

/// Further digits of a score or a strength mean nothing.
const DECIMALS: u8 = 3;

fn reading(call: &mut Call) -> PyResult<LogOptions> {
    Ok(LogOptions {
        time: call.list("time")?,
        device: call.list("device")?,
        ignore: call.list("ignore")?,
        categorical: call.list("categorical")?,
        date_order: call.word("date_order", &DateOrder::NAMED)?,
        time_format: call.get("time_format")?,
        decimal: call.word("decimal", &Notation::NAMED)?,
    })
}

fn comparing(call: &mut Call) -> PyResult<Options> {
    let defaults = Options::default();
    Ok(Options {
        symbols: call.parsed("symbols")?.unwrap_or(defaults.symbols),
        bins: call.get("bins")?.unwrap_or(defaults.bins),
        max_lag: call.get("max_lag")?,
        window: call.get("window")?,
        ..defaults
    })
}

#[pyfunction]
pub fn mates<'py>(log: &Bound<PyAny>, options: &Bound<'py, PyDict>) -> PyResult<Rows<'py>> {
    let (py, call) = (options.py(), &mut Call::new(options)?);
    let (reading, options, log) = (reading(call)?, comparing(call)?, Data::new("log", log)?);
    let (mates, streams) = call.run(move |input, progress| {
        let mut log = Log::of_table(log.into_table(input)?, &reading, None, input)?;
        let recording = log.record(usize::MAX)?;
        Ok((streams::mates(&recording, &options, progress)?, recording.streams().to_vec()))
    })?;
    rows(py, mates.iter().map(Option::as_ref).enumerate(), |(stream, mate)| {
        Ok(row!(py, {
            stream: &streams[stream].name,
            mate: mate.map(|mate| &streams[mate.stream].name),
            lag: mate.map(|mate| mate.lag),
            strength: mate.map_or(0.0, |mate| to_decimals(mate.strength, DECIMALS)),
            related: mate.is_some_and(|mate| mate.related),
            schema: mate.map(|mate| mate.describe(stream, &streams).join("; ")),
        }))
    })
}

/// What says which readings are normal.
struct Normal {
    model: Option<Model>,
    train: Option<Data>,
    steps: Option<usize>,
    options: Options,
}

impl Normal {
    fn new(call: &mut Call) -> PyResult<Self> {
        let model = call.saved("model", |json| Ok(Model::from_json(json)?))?;
        if model.is_some() {
            return Ok(Self { model, train: None, steps: None, options: Options::default() });
        }
        let mut options = comparing(call)?;
        options.accept_after = call.get("accept_after")?.unwrap_or(options.accept_after);
        let train = call.get("train")?.map(|log| Data::new("train", &log)).transpose()?;
        Ok(Self { model, train, steps: call.get("train_steps")?, options })
    }

    /// The log, standing at the first step to watch, and its watcher.
    fn start(
        self,
        log: Data,
        reading: &LogOptions,
        input: &Input,
        progress: Progress,
    ) -> Result<(Log, Watcher)> {
        let open = |log: Data, model| Log::of_table(log.into_table(input)?, reading, model, input);
        let train = |log: &mut Log| {
            let training = log.record_training(self.steps, |_| ())?;
            let model = Model::train_watched(&training, &self.options, progress)?;
            model.notes().iter().for_each(|note| input.note(note));
            anyhow::Ok((model, training))
        };
        let model = match (self.model, self.train, self.steps) {
            (Some(model), ..) => model,
            (_, Some(training), _) => train(&mut open(training, None)?)?.0,
            (.., Some(_)) => {
                let mut log = open(log, None)?;
                let (model, training) = train(&mut log)?;
                return Ok((log, Watcher::after(model, &training)));
            }
            _ => bail!("say what is normal, with `train_steps`, `train` or `model`"),
        };
        let log = Log::of_table(log.into_table(input)?, reading, Some(&model), input)?;
        Ok((log, Watcher::new(model)))
    }
}

#[pyfunction]
pub fn watch<'py>(log: &Bound<PyAny>, options: &Bound<'py, PyDict>) -> PyResult<Rows<'py>> {
    let (py, call) = (options.py(), &mut Call::new(options)?);
    let output = call.output("save_model")?;
    let (reading, normal, shows_events) =
        (reading(call)?, Normal::new(call)?, call.flag("events")?);
    let only_alarms = !shows_events && call.flag("alarms")?;
    let (log, is_saved) = (Data::new("log", log)?, output.is_some());
    let (results, watcher, saved) = call.run(move |input, progress| {
        let (mut log, mut watcher) = normal.start(log, &reading, input, progress)?;
        let (mut results, saved) =
            (Results::default(), is_saved.then(|| watcher.model().to_json()));
        while progress(0, 0) && log.feed(&mut watcher, &mut results)?.is_some() {}
        ensure!(
            is_saved || !results.scores.is_empty(),
            "the log ends with training, which leaves no time steps to watch; lower `train_steps`"
        );
        Ok((results, watcher, saved))
    })?;
    call.save(output, || saved.unwrap_or_default() + "\n")?;
    match shows_events {
        true => events(py, &results.events, watcher.model().streams()),
        false => windows(py, &results.windows, only_alarms, watcher.model().streams()),
    }
}

fn events<'py>(py: Python<'py>, events: &[Event], streams: &[Stream]) -> PyResult<Rows<'py>> {
    let name = |stream: usize| streams[stream].name.as_str();
    rows(py, events, |event| {
        Ok(row!(py, {
            start_step: event.steps.start,
            end_step: event.steps.end,
            start_time: event.times[0].as_deref(),
            end_time: event.times[1].as_deref(),
            score: to_decimals(event.score, DECIMALS),
            culprit: name(event.culprit),
            reason: &event.description,
            kind: event.reason.kind(),
            streams: Vec::from_iter(event.streams.iter().copied().map(name)).join(", "),
        }))
    })
}

fn windows<'py>(
    py: Python<'py>,
    windows: &[Window],
    only_alarms: bool,
    streams: &[Stream],
) -> PyResult<Rows<'py>> {
    let name = |stream: usize| streams[stream].name.as_str();
    let all = windows.iter().flat_map(|window| window.verdicts.iter().map(move |it| (window, it)));
    rows(py, all.filter(|(_, verdict)| verdict.alarm() || !only_alarms), |(window, verdict)| {
        Ok(row!(py, {
            stream: name(verdict.stream),
            mate: verdict.mate.map(name),
            start_step: window.steps.start,
            end_step: window.steps.end,
            start_time: window.times[0].as_deref(),
            end_time: window.times[1].as_deref(),
            score: to_decimals(verdict.score, DECIMALS),
            alarm: verdict.alarm(),
            culprit: verdict.culprit.map(name),
            evidence: verdict.evidence.name(),
        }))
    })
}
