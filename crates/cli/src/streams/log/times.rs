//! A column of times as numbers that run on across midnight and the end of summer time.

use anyhow::{Context as _, Result, bail, ensure};
use clap::ValueEnum;
use termdist_core::numeral::{Evidence, Notation};

use super::stamp::{DateOrder, Written, WrittenDate};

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
    /// The orders that nothing has ruled out yet.
    orders: Vec<DateOrder>,
    /// The last date, its time of day, and the days from the first date to it.
    last: Option<(WrittenDate, Option<f64>, i64)>,
}

#[derive(Clone, Default)]
struct Device {
    last: Option<f64>,
    interval: f64,
    correction: f64,
}

impl Times {
    pub fn rows() -> Self {
        Self { spelling: Spelling::Rows, devices: Vec::new() }
    }

    /// Learns the spelling from the cells that are at hand.
    pub fn learn<'a>(
        cells: impl Iterator<Item = &'a str> + Clone,
        order: Option<DateOrder>,
        hint: Option<Notation>,
    ) -> Result<Self> {
        // A counter can pass through 20240131, but does not stay a date for long.
        let first = cells.clone().next().unwrap_or_default();
        let is_number = Notation::DecimalPoint.parse(first).is_some();
        let spelling = if is_number && cells.clone().any(|cell| Written::parse(cell).is_none()) {
            let mut evidence = Evidence::default();
            cells.for_each(|cell| evidence.observe(cell));
            Spelling::Numbers(evidence.notation(hint)?)
        } else {
            let mut orders =
                order.map_or(DateOrder::value_variants().to_vec(), |order| vec![order]);
            let mut dates = cells.filter_map(|cell| Written::parse(cell)?.date);
            while orders.len() > 1
                && let Some(date) = dates.next().filter(|date| date.is_unclear())
            {
                orders.retain(|&order| date.day(order).is_some());
            }
            Spelling::Calendar(Calendar { orders, last: None })
        };
        Ok(Self { spelling, devices: Vec::new() })
    }

    pub fn read(&mut self, cell: &str, device: usize) -> Result<f64> {
        self.devices.resize(self.devices.len().max(device + 1), Device::default());
        let device = &mut self.devices[device];
        let unreadable = || {
            format!(
                "`{cell}` is not a time like the others; correct the row, or name another column with --time"
            )
        };
        let time = match &mut self.spelling {
            Spelling::Rows => device.last.map_or(0.0, |last| last + 1.0),
            Spelling::Numbers(notation) => notation.parse(cell).with_context(unreadable)?,
            Spelling::Calendar(calendar) => {
                let written = Written::parse(cell).with_context(unreadable)?;
                let day =
                    written.date.map_or(Ok(0), |date| calendar.day(date, written.seconds, cell))?;
                device.corrected(
                    day as f64 * DAY + written.seconds.unwrap_or(0.0),
                    written.date.is_some(),
                )
            }
        };
        device.interval = time - device.last.replace(time).unwrap_or(time);
        Ok(time)
    }
}

impl Calendar {
    fn day(&mut self, date: WrittenDate, seconds: Option<f64>, cell: &str) -> Result<i64> {
        let (last, last_seconds, days) = self.last.unwrap_or((date, seconds, 0));
        let elapsed = |order: DateOrder| Some(date.day(order)? - last.day(order)?);
        self.orders.retain(|&order| elapsed(order).is_some());
        ensure!(
            !self.orders.is_empty(),
            "`{cell}` is no date in the order that the other dates have"
        );
        let agreed =
            |orders: &[DateOrder]| orders.iter().all(|&order| elapsed(order) == elapsed(orders[0]));
        if !agreed(&self.orders) {
            // Readings that run through midnight go on the next day, not the next month.
            self.orders
                .retain(|&order| seconds != last_seconds && matches!(elapsed(order), Some(1 | -1)));
        }
        let Some(elapsed) = self.orders.first().and_then(|&order| elapsed(order)) else {
            bail!(
                "`{cell}` may have the day or the month first; say which with --date-order dmy or mdy"
            );
        };
        self.last = Some((date, seconds, days + elapsed));
        Ok(days + elapsed)
    }
}

impl Device {
    fn corrected(&mut self, time: f64, has_date: bool) -> f64 {
        let back = self.last.map_or(0.0, |last| last - time - self.correction);
        if !has_date && back.abs() > DAY / 2.0 {
            self.correction += DAY * back.signum();
        } else if back > 0.0 && (back + self.interval - HOUR).abs() < self.interval / 2.0 {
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
        let mut times = Times::learn(cells.iter().copied(), None, None)?;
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
            ["202401022330", "202401022350", "202401030010"],
            ["20240101", "20241301", "20242501"],
        ] {
            assert_eq!(minutes(&cells).unwrap(), [20.0; 2], "{cells:?}");
        }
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
