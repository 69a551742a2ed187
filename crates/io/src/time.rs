//! Dates and times as people write them: `2024-01-02T10:15Z`, `2/1/24 10:15 PM`, `02-Jan-2024`.
//!
//! `jiff` does the parsing: ISO 8601 first, and then `strptime` over a short table of formats.
//!
//! ```
//! use termdist_io::time::{DateOrder, TimeParser};
//!
//! let moment = TimeParser::new(DateOrder::Dmy).parse("01/02/1970 00:01").unwrap();
//! assert_eq!((moment.day, moment.seconds), (Some(31), Some(60.0)));
//! ```

use std::borrow::Cow;

use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::{DateTimeParser, Pieces};
use jiff::tz::{Offset, TimeZone};

/// The dates whose spelling shows their order. No country writes the month first with dots.
#[rustfmt::skip]
const DATES: [&str; 19] = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%d.%m.%Y", "%d-%b-%Y", "%d/%b/%Y", "%d %B %Y",
    "%d %b %Y", "%Y-%b-%d", "%B %d, %Y", "%b %d, %Y", "%B %d %Y", "%b %d %Y", "%Y%m%d", "%Y-%m", "%B %Y",
    "%b %Y", "%b %d",
];
#[rustfmt::skip]
const CLOCKS: [&str; 9] = [
    "%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M", "%I %p", "%H.%M.%S", "%H%M%S", "%H%M", "%H",
];
/// The first so many clocks cannot be taken for a number, so they need no date.
const LONE_CLOCKS: usize = 4;
/// How months and weekdays start.
const NAMES: &str = "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun";
const LONGEST: usize = 64;

/// Which part of a date such as 01/02/03 is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
    /// Year, month, day.
    Ymd,
}

impl DateOrder {
    /// Every order, with the names that options use.
    pub const NAMED: [(&str, Self); 3] =
        [("dmy", Self::Dmy), ("mdy", Self::Mdy), ("ymd", Self::Ymd)];

    fn dates(self) -> [&'static str; 2] {
        match self {
            Self::Dmy => ["%d/%m/%Y", "%d-%m-%Y"],
            Self::Mdy => ["%m/%d/%Y", "%m-%d-%Y"],
            Self::Ymd => ["%y/%m/%d", "%y-%m-%d"],
        }
    }
}

/// A date, a time of day, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The days since 1970. A month stands for its first day.
    pub day: Option<i64>,
    /// The seconds since midnight, less the zone's offset from UTC if it names one.
    pub seconds: Option<f64>,
}

impl Moment {
    /// The seconds since 1970, or since midnight if there is no date.
    pub fn unix_time(self) -> f64 {
        self.day.unwrap_or(0) as f64 * 86_400.0 + self.seconds.unwrap_or(0.0)
    }

    fn new(date: Option<Date>, time: Option<Time>, offset: Offset) -> Self {
        let since_midnight = |time: Time| time.duration_since(Time::midnight()).as_secs_f64();
        Self {
            day: date.map(|date| date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24),
            seconds: time.map(|time| since_midnight(time) - f64::from(offset.seconds())),
        }
    }
}

/// Reads the cells of one column. Digits such as `20240102` are a date, so rule out numbers first.
#[derive(Clone, Debug)]
pub struct TimeParser {
    order: DateOrder,
    format: Option<String>,
    /// The format of the last date that had a day and a year, which the next is likely to share.
    usual: Option<&'static str>,
}

impl TimeParser {
    /// For dates in `order`, where their spelling leaves that open.
    pub fn new(order: DateOrder) -> Self {
        Self { order, format: None, usual: None }
    }

    /// Reads only this `strptime` format, such as `%d.%m.%Y %Hh%M`.
    #[must_use]
    pub fn with_format(self, format: Option<String>) -> Self {
        Self { format, ..self }
    }

    /// The time in a trimmed cell, if that is all it holds.
    pub fn parse(&mut self, cell: &str) -> Option<Moment> {
        if let Some(format) = &self.format {
            return formatted(format, cell);
        }
        let starts_with =
            |name: &str| cell.get(..3).is_some_and(|it| it.eq_ignore_ascii_case(name));
        let is_plausible = cell.len() <= LONGEST
            && cell.bytes().any(|byte| byte.is_ascii_digit())
            && (!cell.starts_with(char::is_alphabetic) || NAMES.split(' ').any(starts_with));
        let is_counter = cell.bytes().all(|byte| byte.is_ascii_digit())
            && !(matches!(cell.len(), 8 | 12 | 14) && matches!(&cell[..2], "19" | "20"));
        if !is_plausible || is_counter {
            return None;
        }
        let by_iso = self.usual.is_none().then(|| iso(cell)).flatten();
        by_iso.or_else(|| self.by_table(&plain_spelling(cell))).or_else(|| iso(cell))
    }

    fn by_table(&mut self, mut text: &str) -> Option<Moment> {
        let rest = &mut text;
        // A format that fails costs `jiff` an error, so those that cannot fit are not tried.
        if rest.starts_with(char::is_alphabetic) {
            ["%A", "%a"].into_iter().find_map(|weekday| take(weekday, rest, Some));
        }
        let clock = |formats: &[&str], rest: &mut &str| {
            let has_meridiem = rest.contains(['m', 'M']);
            let mut formats = formats.iter().filter(|it| has_meridiem || !it.ends_with("%p"));
            formats.find_map(|format| take(format, rest, |time| time.to_time().ok()))
        };
        let starts_with_clock = rest.bytes().take(3).any(|byte| byte == b':');
        let lone_clocks = if starts_with_clock { LONE_CLOCKS } else { 0 };
        let (mut date, time) = match clock(&CLOCKS[..lone_clocks], rest) {
            Some(time) => ((!rest.is_empty()).then(|| self.date(rest)).flatten(), Some(time)),
            None => (Some(self.date(rest)?), clock(&CLOCKS, rest)),
        };
        // As in `Tue Jan 2 10:15:00 2024`.
        if let (Some(day), Some(_), Ok(year @ 1000..)) = (&mut date, time, rest.parse::<i16>()) {
            (*day, *rest) = (day.with().year(year).build().ok()?, "");
        }
        let offset = match time {
            _ if rest.is_empty() => Offset::UTC,
            Some(_) => offset_in(&zone(rest)?, date, time),
            None => return None,
        };
        Some(Moment::new(date, time, offset))
    }

    fn date(&mut self, rest: &mut &str) -> Option<Date> {
        let text = *rest;
        let has_long_year = text.bytes().take_while(u8::is_ascii_digit).count() >= 4;
        let formats = self.usual.into_iter().chain(self.order.dates()).chain(DATES);
        formats.filter(|format| format.starts_with("%Y") == has_long_year).find_map(|format| {
            let mut after = text;
            let found = take(format, &mut after, Some)?;
            let taken =
                text[..text.len() - after.len()].trim_end_matches(|c: char| !c.is_numeric());
            let year_digits = taken.bytes().rev().take_while(u8::is_ascii_digit).count();
            let year = match (found.year(), found.day()) {
                // Without a year, take one that has every day.
                (None, _) if after.contains(':') => 2000,
                (Some(year @ 1000..), _) => year,
                // `Jan 2 10:15` has no year, and `1.2.3` is no date.
                (Some(year), Some(_))
                    if year_digits == 2 && !text[taken.len()..].starts_with(':') =>
                {
                    year + if year < 69 { 2000 } else { 1900 }
                }
                _ => return None,
            };
            if found.day().is_none() && !after.is_empty() {
                return None;
            }
            let date = Date::new(year, found.month()?, found.day().unwrap_or(1)).ok()?;
            self.usual = found.day().and(found.year()).map(|_| format);
            *rest = after;
            Some(date)
        })
    }
}

/// `10:15:00,5 p.m.` as `10:15:00.5 pm`, with an ordinary space.
fn plain_spelling(cell: &str) -> Cow<'_, str> {
    if cell.is_ascii() && !cell.contains([',', 'm']) {
        return cell.into();
    }
    let text = cell.replace(['\u{a0}', '\u{202f}'], " ").replace(".m.", "m");
    match text.rsplit_once(':') {
        Some((before, seconds)) if before.contains(':') && !seconds.contains(", ") => {
            format!("{before}:{}", seconds.replacen(',', ".", 1)).into()
        }
        _ => text.into(),
    }
}

/// Reads `format` at the start of `rest` and, if `accept` takes it, steps to the next part.
fn take<T>(
    format: &str,
    rest: &mut &str,
    accept: impl FnOnce(BrokenDownTime) -> Option<T>,
) -> Option<T> {
    let (found, length) = BrokenDownTime::parse_prefix(format, rest.as_bytes()).ok()?;
    let (taken, after) = rest.split_at_checked(length)?;
    // The `Am` of `America` is no morning.
    if taken.ends_with(char::is_alphabetic) && after.starts_with(char::is_lowercase) {
        return None;
    }
    let accepted = accept(found)?;
    let after = after.trim_start_matches([' ', ',', '_', ':']);
    *rest = after.strip_prefix('T').filter(|it| it.starts_with(char::is_numeric)).unwrap_or(after);
    Some(accepted)
}

fn iso(text: &str) -> Option<Moment> {
    let pieces = Pieces::parse(text).ok()?;
    let offset = match (pieces.to_numeric_offset(), pieces.to_time_zone().ok()?) {
        (None, Some(zone)) => offset_in(&zone, Some(pieces.date()), pieces.time()),
        (offset, _) => offset.unwrap_or(Offset::UTC),
    };
    Some(Moment::new(Some(pieces.date()), pieces.time(), offset))
}

fn formatted(format: &str, text: &str) -> Option<Moment> {
    let found = BrokenDownTime::parse(format, text).ok()?;
    if let Some(instant) = found.timestamp() {
        let civil = Offset::UTC.to_datetime(instant);
        return Some(Moment::new(Some(civil.date()), Some(civil.time()), Offset::UTC));
    }
    let month = || Date::new(found.year()?, found.month().unwrap_or(1), 1).ok();
    let date = if found.day().is_some() || found.day_of_year().is_some() {
        Some(found.to_date().ok()?)
    } else {
        found.to_date().ok().or_else(month)
    };
    let time = found.hour().and(found.to_time().ok());
    let named = found.iana_time_zone().map(TimeZone::get).transpose().ok()?;
    let offset = found.offset().or(named.map(|zone| offset_in(&zone, date, time)));
    date.map(drop)
        .or(time.map(drop))
        .map(|()| Moment::new(date, time, offset.unwrap_or(Offset::UTC)))
}

/// An offset, a zone's name, or an abbreviation such as `CET`. Those are not unique, so they shift
/// nothing.
fn zone(text: &str) -> Option<TimeZone> {
    let is_abbreviation =
        |text: &str| text.len() <= 5 && text.bytes().all(|b| b.is_ascii_uppercase());
    let text = text.trim_start_matches("UTC").trim_start_matches("GMT");
    match text.split(' ').collect::<Vec<_>>()[..] {
        [name] if is_abbreviation(name) => (!matches!(name, "AM" | "PM")).then_some(TimeZone::UTC),
        [zone] => DateTimeParser::new().parse_time_zone(zone).ok(),
        [offset, name] if is_abbreviation(name) => {
            DateTimeParser::new().parse_time_zone(offset).ok()
        }
        _ => None,
    }
}

/// In the hour that repeats when summer time ends, the earlier of the two offsets.
fn offset_in(zone: &TimeZone, date: Option<Date>, time: Option<Time>) -> Offset {
    let civil = date.unwrap_or_default().to_datetime(time.unwrap_or_default());
    zone.to_timestamp(civil).map_or(Offset::UTC, |instant| zone.to_offset(instant))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unix_time(text: &str) -> Option<f64> {
        TimeParser::new(DateOrder::Dmy).parse(text).map(Moment::unix_time)
    }

    #[test]
    fn the_usual_spellings_of_one_moment_in_any_order() {
        let mut one_column = TimeParser::new(DateOrder::Dmy);
        for text in [
            "2024-01-02 22:15:00",
            "2024-01-02T22:15:00.000Z",
            "2024-01-03T00:15:00+02:00",
            "2024-01-02 16:45:00 -0530",
            "2024-01-02 17:15:00 America/New_York",
            "2024-01-02T23:15[Europe/Rome]",
            "2024-01-02 10:15 pm",
            "2024/1/2 22:15",
            "02.01.2024 22:15:00.0",
            "02.01.2024 22:15:00,0",
            "2/1/24 10:15 PM",
            "2/1/2024, 10:15:00\u{202f}p.m.",
            "02/01/2024 22.15.00",
            "02-Jan-2024 22:15 UTC",
            "02/Jan/2024:23:15:00 +0100",
            "Tue, 02 Jan 2024 22:15:00 GMT",
            "January 2, 2024 10:15pm",
            "Tue Jan  2 22:15:00 2024",
            "22:15:00 02.01.2024",
            "2024年1月2日 22:15",
            "20240102T221500Z",
            "20240102T231500+0100",
            "20240102 22:15",
            "202401022215",
        ] {
            assert_eq!(unix_time(text), Some(1_704_233_700.0), "{text}");
            assert_eq!(one_column.parse(text).map(Moment::unix_time), unix_time(text), "{text}");
        }
    }

    #[test]
    fn a_part_of_a_time_is_a_time() {
        for (text, days) in [("1970-02", 31.0), ("Feb 1970", 31.0), ("02/01/70 12", 1.5)] {
            assert_eq!(unix_time(text), Some(days * 86_400.0), "{text}");
        }
        assert_eq!(unix_time("6:00 PM"), Some(64_800.0));
        let mut own = TimeParser::new(DateOrder::Dmy).with_format(Some("%j of %Y, %Hh".into()));
        assert_eq!(own.parse("002 of 1970, 12h").map(Moment::unix_time), Some(129_600.0));
    }

    #[test]
    fn what_is_no_time() {
        let texts = "|21.5|1704233700|1704233700000|1.2.3|10:75|2024-13-45|a:b|10.0.0.1|12|\
                     3 Market Street|May 5|1990-12-1234|10:15 to go|12345678|2024-01-02 soon";
        for text in texts.split('|') {
            assert_eq!(unix_time(text), None, "{text}");
        }
    }

    #[test]
    fn mutated_times_are_finite_or_refused() {
        let mut rng = fastrand::Rng::with_seed(5);
        let pool: Vec<char> = "0123456789:.,/-+ TZé年pm".chars().collect();
        let seeds = ["2024-01-02T22:15:00.5+02:00", "2 Jan 24 10:15 PM", "20240102 221500"];
        for seed in seeds.repeat(2000) {
            let mut text: Vec<char> = seed.chars().collect();
            for _ in 0..rng.usize(1..5) {
                let at = rng.usize(..text.len());
                let removed = at..at + rng.usize(..2);
                text.splice(removed, (0..rng.usize(..3)).map(|_| pool[rng.usize(..pool.len())]));
            }
            assert!(unix_time(&String::from_iter(text)).is_none_or(f64::is_finite));
        }
    }
}
