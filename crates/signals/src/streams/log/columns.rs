//! Which columns hold the time, the device and the sensors.

use termdist_io::numeral::{Notation, is_missing};
use termdist_io::table::{Row, Table};
use termdist_io::time::{DateOrder, TimeParser};
use termdist_io::{Input, Result, require, same_name};

use super::LogOptions;

/// Without `--time`, a column of numbers is the time if it has one of these names, with or without a unit.
const TIME_NAMES: [&str; 10] = [
    "time",
    "timestamp",
    "datetime",
    "date",
    "epoch",
    "unixtime",
    "ts",
    "step",
    "seconds",
    "millis",
];

pub struct Columns {
    /// None, one, or a date and a time of day.
    pub time: Vec<usize>,
    /// The columns that together name the device.
    pub device: Vec<usize>,
    pub sensors: Vec<usize>,
}

/// One row, with its time, device and readings taken out.
pub struct Entry {
    pub line: u64,
    pub device: usize,
    pub time: f64,
    /// The time as written, then each reading, with NUL between: text never holds one.
    text: Box<str>,
}

impl Entry {
    pub fn stamp(&self) -> &str {
        self.text.split('\0').next().unwrap_or_default()
    }

    pub fn readings(&self) -> impl Iterator<Item = &str> {
        self.text.split('\0').skip(1)
    }
}

impl Columns {
    pub fn choose(
        table: &Table,
        first: &[Row],
        options: &LogOptions,
        input: &Input,
    ) -> Result<Self> {
        let find = |names: &[String]| {
            names.iter().map(|name| table.column(name)).collect::<Result<Vec<_>, _>>()
        };
        let (mut time, ignored) = (find(&options.time)?, find(&options.ignore)?);
        let device = find(&options.device)?;
        let names = table.columns();
        let free: Vec<usize> =
            (0..names.len()).filter(|at| !ignored.contains(at) && !device.contains(at)).collect();

        let cell = |at: usize| {
            first.iter().map(|row| row.cell(at)).find(|cell| !is_missing(cell)).unwrap_or_default()
        };
        let is_number = |at: usize| Notation::DecimalPoint.parse(cell(at)).is_some();
        let written = |at: usize| {
            let parser = |order| TimeParser::new(order);
            let given = parser(DateOrder::Dmy).with_format(options.time_format.clone());
            let mut parsers = [given].into_iter().chain(DateOrder::NAMED.map(|it| parser(it.1)));
            parsers.find_map(|mut parser| parser.parse(cell(at))).filter(|_| !is_number(at))
        };
        let parts = |at: usize| written(at).map(|it| (it.day.is_some(), it.seconds.is_some()));
        let with = |wanted| free.iter().copied().find(|&at| parts(at) == Some(wanted));
        let (date, clock) = (with((true, false)), with((false, true)));
        if time.is_empty() {
            let named =
                || free.iter().copied().find(|&at| is_number(at) && is_time_name(&names[at]));
            time.extend(with((true, true)).or(clock).or_else(named).or(date));
        }
        if let (Some(date), Some(clock), &[one]) = (date, clock, &time[..])
            && (one == date || one == clock)
        {
            time = vec![date, clock];
        }
        if options.time.is_empty() && !time.is_empty() {
            let chosen: Vec<&str> = time.iter().map(|&at| &names[at][..]).collect();
            input.note(format!("took the time from `{}`", chosen.join("` and `")));
        }

        let mut sensors = free.clone();
        sensors.retain(|&at| !(time.contains(&at) || at == 0 && table.has_row_names()));
        for at in sensors.extract_if(.., |at| written(*at).is_some_and(|it| it.seconds.is_some())) {
            input.note(format!("left out `{}`, which holds more times", names[at]));
        }
        require!(!sensors.is_empty(), "{} has no column left for sensors", table.name());
        Ok(Self { time, device, sensors })
    }

    /// `None` for a row without a time, or without a device, where the file has such a column.
    pub fn entry(&self, row: &Row, device: impl FnOnce(&str) -> usize) -> Option<Entry> {
        let name = Vec::from_iter(self.device.iter().map(|&at| row.cell(at)));
        if name.contains(&"") || self.time.iter().any(|&at| is_missing(row.cell(at))) {
            return None;
        }
        let mut text = Vec::from_iter(self.time.iter().map(|&at| row.cell(at))).join(" ");
        text.extend(self.sensors.iter().flat_map(|&at| ["\0", row.cell(at)]));
        Some(Entry {
            line: row.line,
            device: device(&name.join("/")),
            time: 0.0,
            text: text.into(),
        })
    }
}

fn is_time_name(name: &str) -> bool {
    let plain = name.split(['(', '[']).next().unwrap_or_default();
    let plain =
        ["_s", "_ms", "_utc"].iter().find_map(|unit| plain.strip_suffix(unit)).unwrap_or(plain);
    TIME_NAMES.iter().any(|word| same_name(plain, word))
}
