//! A column of times as numbers that run on across midnight and the end of summer time.

use termdist_io::numeral::{Evidence, Notation};
use termdist_io::time::{DateOrder, Moment, TimeParser};
use termdist_io::{Error, Result, refuse};

use super::LogOptions;

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;

pub struct Times {
    spelling: Spelling,
    devices: Vec<Device>,
}

enum Spelling {
    /// Each of a device's rows is its next step.
    Rows,
    /// In any unit: counters, Unix time, a spreadsheet's days.
    Numbers(Notation),
    Calendar(Calendar),
}

struct Calendar {
    /// A parser for each order of dates that nothing has ruled out, with the last day that it read.
    orders: Vec<(TimeParser, Option<i64>)>,
    /// The last time of day, and the days from the first date to the last.
    seconds: Option<f64>,
    days: i64,
}

#[derive(Clone, Default)]
struct Device {
    last: Option<f64>,
    interval: f64,
    /// Whether the last interval was longer than the one before, as when two rows are swapped.
    skipped: bool,
    correction: f64,
}

impl Times {
    pub fn rows() -> Self {
        Self { spelling: Spelling::Rows, devices: Vec::new() }
    }

    /// Learns the spelling from the cells that are at hand.
    pub fn learn<'a>(
        cells: impl Iterator<Item = &'a str> + Clone,
        options: &LogOptions,
        mut evidence: Evidence,
    ) -> Result<Self> {
        let mut calendar = Calendar::new(options);
        // A counter can pass through 20240131, but does not stay a date for long.
        let first = cells.clone().next().unwrap_or_default();
        let is_number =
            Notation::DecimalPoint.parse(first).is_some() && options.time_format.is_none();
        let mut parser = calendar.orders[0].0.clone();
        let spelling = if is_number && cells.clone().any(|cell| parser.parse(cell).is_none()) {
            cells.for_each(|cell| evidence.observe(cell));
            let ambiguous = |error| Error::Invalid(format!("{error}; say which with --decimal"));
            Spelling::Numbers(evidence.notation(options.decimal).map_err(ambiguous)?)
        } else {
            calendar.rule_out(cells);
            Spelling::Calendar(calendar)
        };
        Ok(Self { spelling, devices: Vec::new() })
    }

    pub fn read(&mut self, cell: &str, device: usize) -> Result<f64> {
        self.devices.resize(self.devices.len().max(device + 1), Device::default());
        let device = &mut self.devices[device];
        let time = match &mut self.spelling {
            Spelling::Rows => device.last.map_or(0.0, |last| last + 1.0),
            Spelling::Numbers(notation) => notation.parse(cell).ok_or_else(|| unreadable(cell))?,
            Spelling::Calendar(calendar) => {
                let Moment { day, seconds, .. } = calendar.read(cell)?;
                device.corrected(calendar.days as f64 * DAY + seconds.unwrap_or(0.0), day.is_some())
            }
        };
        let interval = time - device.last.replace(time).unwrap_or(time);
        device.skipped = device.interval > 0.0 && interval > 1.5 * device.interval;
        device.interval = interval;
        Ok(time)
    }
}

fn unreadable(cell: &str) -> Error {
    Error::Invalid(format!(
        "`{cell}` is not a time like the others; correct the row, give the spelling with \
         --time-format, or name another column with --time"
    ))
}

impl Calendar {
    fn new(options: &LogOptions) -> Self {
        let orders = DateOrder::NAMED.into_iter().map(|(_, order)| order);
        let orders = orders.filter(|&order| options.date_order.is_none_or(|given| given == order));
        let parser =
            |order| (TimeParser::new(order).with_format(options.time_format.clone()), None);
        Self { orders: orders.map(parser).collect(), seconds: None, days: 0 }
    }

    /// Drops the orders under which some cell is no date, though it is one under another.
    fn rule_out<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        let (mut last, mut agreed) = (None, 0);
        for cell in cells {
            // Two dates that read the same in every order show their own.
            if self.orders.len() == 1 || agreed == 2 && self.orders.len() == 3 {
                break;
            }
            let day = self.orders[0].0.parse(cell).map(|moment| moment.day);
            if day.is_some() && day == std::mem::replace(&mut last, day) {
                continue;
            }
            let days = Vec::from_iter(self.orders.iter_mut().map(|it| Some(it.0.parse(cell)?.day)));
            if days.iter().any(Option::is_some) {
                agreed += usize::from(days.iter().all(|&other| other == day));
                let mut days = days.iter();
                self.orders.retain(|_| days.next().is_some_and(Option::is_some));
            }
        }
    }

    /// Reads the next cell, and moves [`days`](Self::days) on to its date.
    fn read(&mut self, cell: &str) -> Result<Moment> {
        let (first, last_day) = &mut self.orders[0];
        let moment = match first.parse(cell) {
            Some(moment) if moment.day.is_none() || moment.day == *last_day => moment,
            _ => self.read_new_date(cell)?,
        };
        self.seconds = moment.seconds;
        Ok(moment)
    }

    fn read_new_date(&mut self, cell: &str) -> Result<Moment> {
        let read = |(parser, last_day): &(TimeParser, Option<i64>)| {
            let mut parser = parser.clone();
            let moment = parser.parse(cell)?;
            let elapsed =
                moment.day.zip(*last_day).map_or(0, |(day, last)| days_between(last, day));
            Some((parser, moment, elapsed))
        };
        let mut readings: Vec<(TimeParser, Moment, i64)> =
            self.orders.iter().filter_map(read).collect();
        let first = readings.first().ok_or_else(|| unreadable(cell))?.2;
        if readings.iter().any(|reading| reading.2 != first) {
            // Readings that run through midnight go on the next day, not the next month.
            readings.retain(|(_, moment, elapsed)| {
                moment.seconds != self.seconds && elapsed.abs() == 1
            });
        }
        let Some(&(_, moment, elapsed)) = readings.first() else {
            refuse!(
                "`{cell}` may have the day or the month first; say which with --date-order dmy or mdy"
            );
        };
        self.days += elapsed;
        self.orders =
            readings.into_iter().map(|(parser, moment, _)| (parser, moment.day)).collect();
        Ok(moment)
    }
}

/// A date without a year is read in 2000, where the year never turns and February has 29 days.
fn days_between(last: i64, day: i64) -> i64 {
    const JANUARY_1: i64 = 10_957;
    match (last - JANUARY_1, day - JANUARY_1) {
        (335..=365, 0..=30) => day - last + 366,
        (58, 60) => 1,
        _ => day - last,
    }
}

impl Device {
    fn corrected(&mut self, time: f64, has_date: bool) -> f64 {
        let back = self.last.map_or(0.0, |last| last - time - self.correction);
        if !has_date && back.abs() > DAY / 2.0 {
            self.correction += DAY * back.signum();
        } else if back > 0.0
            && !self.skipped
            && (back + self.interval - HOUR).abs() < self.interval / 2.0
        {
            // The reading came on time, by a clock that has just left summer time.
            self.correction += HOUR;
        }
        time + self.correction
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minutes(cells: &[&str]) -> Result<Vec<f64>> {
        let mut times =
            Times::learn(cells.iter().copied(), &LogOptions::default(), Evidence::default())?;
        let read: Vec<f64> = cells.iter().map(|cell| times.read(cell, 0)).collect::<Result<_>>()?;
        Ok(read.array_windows().map(|[a, b]| (b - a) / 60.0).collect())
    }

    #[test]
    fn time_runs_on() {
        for cells in [
            ["23:30", "23:50", "00:10"],
            ["01/02/2024 23:30", "01/02/2024 23:50", "02/02/2024 00:10"],
            ["01/02/2024 23:30", "01/02/2024 23:50", "01/03/2024 00:10"],
            ["2024-10-27 02:30", "2024-10-27 02:50", "2024-10-27 02:10"],
            ["Dec 31 23:30", "Dec 31 23:50", "Jan 1 00:10"],
            ["Feb 28 23:30", "Feb 28 23:50", "Mar 1 00:10"],
            ["202401022330", "202401022350", "202401030010"],
            [
                "2024-01-02 11:50:00 America/New_York",
                "2024-01-02 12:10:00 America/New_York",
                "2024-01-02 17:30:00 UTC",
            ],
            ["20240102T235000+0100", "20240103T001000+0100", "20240102T233000Z"],
            ["20240101", "20241301", "20242501"],
        ] {
            assert_eq!(minutes(&cells).unwrap(), [20.0; 2], "{cells:?}");
        }
    }

    #[test]
    fn swapped_rows_are_not_the_end_of_summer_time() {
        let cells = ["10:00", "10:20", "11:00", "10:40", "11:20"];
        assert_eq!(minutes(&cells).unwrap(), [20.0, 40.0, -20.0, 40.0]);
    }

    #[test]
    fn the_order_of_a_date_is_never_guessed() {
        let message = minutes(&["01/02/2024", "01/03/2024"]).unwrap_err().to_string();
        assert!(message.contains("--date-order"), "{message}");
        assert_eq!(
            minutes(&["01/02/2024", "01/03/2024", "01/13/2024"]).unwrap(),
            [1440.0, 14400.0]
        );
    }
}
