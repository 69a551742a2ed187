//! The streams of a log and their common step, from the rows read ahead.

use termdist_io::numeral::{Evidence, Notation, is_missing};
use termdist_io::{Input, Result, refuse, require, same_name};

use super::LogOptions;
use super::entries::Entries;
use super::sensor::{Sensor, Survey};
use crate::streams::{MOST_STREAMS, Model, Stream, usual_step};

/// How many streams a message names.
const LISTED: usize = 20;

pub struct Layout {
    pub sensors: Vec<Sensor>,
    /// For each device and each of its readings, the stream.
    pub streams: Vec<Vec<Option<usize>>>,
    pub step: f64,
}

/// One device's column, which may be a stream.
struct Candidate {
    name: String,
    device: usize,
    /// Among the columns of sensors.
    place: usize,
    survey: Survey,
}

impl Layout {
    pub fn learn(entries: &Entries, options: &LogOptions, input: &Input) -> Result<Self> {
        let table = &entries.table;
        let categorical: Vec<usize> =
            options.categorical.iter().map(|name| table.column(name)).collect::<Result<_>>()?;
        let (candidates, hint) = survey(entries, options)?;
        let mut chosen = Vec::new();
        for candidate in &candidates {
            let is_categorical = categorical.contains(&entries.columns.sensors[candidate.place]);
            let sensor = candidate.survey.sensor(candidate.name.clone(), is_categorical, hint);
            match sensor.map_err(|error| error.at(table.name()))? {
                Ok(sensor) => chosen.push((candidate, sensor)),
                Err(reason) => input.note(reason),
            }
        }
        Self::new(entries, chosen)
    }

    /// The streams that `model` knows, in its order.
    pub fn of_model(
        entries: &mut Entries,
        model: &Model,
        options: &LogOptions,
        input: &Input,
    ) -> Result<Self> {
        add_devices(entries, model.streams());
        let (candidates, hint) = survey(entries, options)?;
        let (file, mut left) = (entries.table.name(), Vec::from_iter(&candidates));
        let mut chosen = Vec::new();
        for stream in model.streams() {
            let exact = left.iter().position(|it| it.name == stream.name);
            let alike = || left.iter().position(|it| same_name(&it.name, &stream.name));
            let Some(found) = exact.or_else(alike) else {
                let found = Vec::from_iter(candidates.iter().take(LISTED).map(|it| &*it.name));
                refuse!(
                    "{file} has no stream `{}`, which the model was trained on; it has {}. Give \
                     it its header and the same options as then, or train again without that stream",
                    stream.name,
                    found.join(", ")
                );
            };
            let candidate = left.remove(found);
            let sensor =
                candidate.survey.sensor_of(stream, hint).map_err(|error| error.at(file))?;
            chosen.push((candidate, sensor));
        }
        for candidate in left {
            input
                .note(format!("left out `{}`, which the model was not trained on", candidate.name));
        }
        let layout = Self::new(entries, chosen)?;
        let has_interval =
            entries.has_times() && entries.ahead.len() > entries.devices.names().len();
        if let Some(trained) = model.interval.filter(|_| has_interval)
            && !(0.8..1.25).contains(&(layout.step / trained))
        {
            input.note(format!(
                "the steps of {file} are {:.2} times as long as those of training, so lags and \
                 noise may not fit the model",
                layout.step / trained
            ));
        }
        Ok(layout)
    }

    fn new(entries: &Entries, chosen: Vec<(&Candidate, Sensor)>) -> Result<Self> {
        let mut streams =
            vec![vec![None; entries.columns.sensors.len()]; entries.devices.names().len()];
        for (stream, (candidate, _)) in chosen.iter().enumerate() {
            streams[candidate.device][candidate.place] = Some(stream);
        }
        let step = step(entries, &streams, chosen.len())?;
        Ok(Self { sensors: chosen.into_iter().map(|(_, sensor)| sensor).collect(), streams, step })
    }
}

/// Every column of every device with what its cells show, and the log's decimal mark if it has one.
fn survey(entries: &Entries, options: &LogOptions) -> Result<(Vec<Candidate>, Option<Notation>)> {
    let (table, columns, devices) =
        (&entries.table, &entries.columns.sensors, entries.devices.names());
    require!(
        devices.len() <= MOST_STREAMS,
        "{} names {} devices, and the limit is {MOST_STREAMS} streams; is --device the right column?",
        table.name(),
        devices.len()
    );
    let candidate = |at: usize| {
        let (device, place) = (at / columns.len(), at % columns.len());
        let name = match (entries.columns.device.first(), &table.columns()[columns[place]]) {
            (None, column) => column.clone(),
            (Some(_), _) if columns.len() == 1 => devices[device].clone(),
            (Some(_), column) => format!("{}/{column}", devices[device]),
        };
        Candidate { name, device, place, survey: Survey::new(table.evidence()) }
    };
    let mut candidates: Vec<Candidate> =
        (0..devices.len() * columns.len()).map(candidate).collect();
    for entry in &entries.ahead {
        let cells = candidates[entry.device * columns.len()..].iter_mut().zip(entry.readings());
        cells.for_each(|(candidate, cell)| candidate.survey.observe(cell));
    }
    // Shorter names first puts numbers in order, and the rows' own order makes no difference.
    candidates.sort_by_key(|it| (devices[it.device].len(), &devices[it.device]));
    let shown = || Evidence::shared_notation(candidates.iter().map(|it| &it.survey.evidence));
    let hint = options.decimal.or_else(shown);
    Ok((candidates, hint))
}

/// A device of training that is silent so far is a dead one, and may yet come back.
fn add_devices(entries: &mut Entries, streams: &[Stream]) {
    let Entries { table, columns, devices, .. } = entries;
    for stream in streams.iter().filter(|_| !columns.device.is_empty()) {
        let without =
            |&column: &usize| stream.name.strip_suffix(&table.columns()[column])?.strip_suffix('/');
        let device = match columns.sensors[..] {
            [_] => Some(&*stream.name),
            _ => columns.sensors.iter().find_map(without),
        };
        if let Some(device) = device {
            devices.number(device, usize::MAX);
        }
    }
}

fn step(entries: &Entries, streams: &[Vec<Option<usize>>], count: usize) -> Result<f64> {
    const ENOUGH: usize = 1 << 20;
    let mut last = vec![None; count];
    let mut intervals = Vec::new();
    for entry in entries.ahead.iter().take(ENOUGH / count.max(1) * streams.len()) {
        let read = streams[entry.device]
            .iter()
            .zip(entry.readings())
            .filter(|(_, cell)| !is_missing(cell));
        let before = read.filter_map(|(stream, _)| last[(*stream)?].replace(entry.time));
        intervals.extend(before.map(|before| entry.time - before));
    }
    let repeats = intervals.iter().filter(|&&interval| interval == 0.0).count();
    require!(
        repeats * 3 <= intervals.len(),
        "in {}, many rows share a time. If a column says which device or quantity each is of, name it with \
         --device; if the times are too coarse, --ignore them to take each row as a step",
        entries.table.name()
    );
    Ok(usual_step(&intervals).unwrap_or(1.0))
}
