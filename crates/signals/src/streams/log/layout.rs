//! The streams of a log and their common step, from the rows read ahead.

use termdist_io::numeral::{Evidence, is_missing};
use termdist_io::{Input, Result, require};

use super::LogOptions;
use super::entries::Entries;
use super::sensor::{Sensor, Survey};
use crate::streams::{MOST_STREAMS, usual_step};

pub struct Layout {
    pub sensors: Vec<Sensor>,
    /// For each device and each of its readings, the stream.
    pub streams: Vec<Vec<Option<usize>>>,
    pub step: f64,
}

impl Layout {
    pub fn learn(entries: &Entries, options: &LogOptions, input: &Input) -> Result<Self> {
        let (table, columns) = (&entries.table, &entries.columns.sensors);
        let mut devices: Vec<(&String, usize)> = entries.devices.names().iter().zip(0..).collect();
        // Shorter names first puts numbers in order, and the rows' own order makes no difference.
        devices.sort_by_key(|&(name, _)| (name.len(), name));
        require!(
            devices.len() <= MOST_STREAMS,
            "{} names {} devices, and the limit is {MOST_STREAMS} streams; is --device the right column?",
            table.name(),
            devices.len()
        );
        let mut surveys = vec![vec![Survey::new(table.evidence()); columns.len()]; devices.len()];
        for entry in &entries.ahead {
            surveys[entry.device]
                .iter_mut()
                .zip(entry.readings())
                .for_each(|(survey, cell)| survey.observe(cell));
        }
        let shown =
            || Evidence::shared_notation(surveys.iter().flatten().map(|survey| &survey.evidence));
        let hint = options.decimal.or_else(shown);
        let categorical: Vec<usize> =
            options.categorical.iter().map(|name| table.column(name)).collect::<Result<_, _>>()?;

        let mut sensors = Vec::new();
        let mut streams = vec![vec![None; columns.len()]; devices.len()];
        for (device_name, device) in devices {
            for (place, (&column, survey)) in columns.iter().zip(&surveys[device]).enumerate() {
                let name = match (entries.columns.device.first(), &table.columns()[column]) {
                    (None, column) => column.clone(),
                    (Some(_), _) if columns.len() == 1 => device_name.clone(),
                    (Some(_), column) => format!("{device_name}/{column}"),
                };
                let sensor = survey.sensor(name, categorical.contains(&column), hint);
                match sensor.map_err(|error| error.at(table.name()))? {
                    Ok(sensor) => {
                        streams[device][place] = Some(sensors.len());
                        sensors.push(sensor);
                    }
                    Err(reason) => input.note(reason),
                }
            }
        }
        let step = step(entries, &streams, sensors.len())?;
        Ok(Self { sensors, streams, step })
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
