//! One time as written: `2024-01-02T10:15:00Z`, `2/1/24 10:15 PM`, `Tue Jan 2 10:15:00 2024`.

use clap::ValueEnum;
use jiff::civil::Date;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Which part of a date such as 01/02/03 is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written {
    pub date: Option<WrittenDate>,
    /// Since midnight, less the offset from UTC if there is one.
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenDate {
    parts: [i16; 3],
    /// The order, where the spelling shows it.
    order: Option<DateOrder>,
}

impl WrittenDate {
    pub fn is_unclear(self) -> bool {
        self.order.is_none()
    }

    /// The days since 1970, if this is a date when read in that order.
    pub fn day(self, order: DateOrder) -> Option<i64> {
        let [a, b, c] = self.parts;
        let (year, month, day) = match self.order.unwrap_or(order) {
            DateOrder::Dmy => (c, b, a),
            DateOrder::Mdy => (c, a, b),
            DateOrder::Ymd => (a, b, c),
        };
        let year = year + if year < 70 { 2000 } else { 1900 * i16::from(year < 100) };
        let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        Some(date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24)
    }
}

impl Written {
    pub fn parse(text: &str) -> Option<Self> {
        let written = match text.find(':') {
            Some(colon) => with_colons(text, colon)?,
            None => without_colons(text)?,
        };
        let is_real = |date: WrittenDate| {
            DateOrder::value_variants().iter().any(|&order| date.day(order).is_some())
        };
        written.date.is_none_or(is_real).then_some(written)
    }
}

fn runs(text: &str, of: fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |character| !of(character)).filter(|run| !run.is_empty())
}

fn digits(text: &str) -> impl Iterator<Item = &str> {
    runs(text, |character| character.is_ascii_digit())
}

fn with_colons(text: &str, colon: usize) -> Option<Written> {
    let before = text[..colon].trim_end_matches(|character: char| character.is_ascii_digit());
    let rest = &text[before.len()..];
    let in_clock = |character: char| character.is_ascii_digit() || ":.,".contains(character);
    let (clock, after) =
        rest.split_at(rest.find(|character| !in_clock(character)).unwrap_or(rest.len()));
    let mut parts = clock.splitn(3, ':');
    let mut hours: u32 = parts.next()?.parse().ok()?;
    let minutes: u32 = parts.next()?.parse().ok().filter(|&minutes| minutes < 60)?;
    let seconds =
        parts.next().map_or(Some(0.0), |part| part.replace([',', ':'], ".").parse().ok())?;

    let (after, offset) = match after.find(['+', '-']) {
        Some(sign) => (&after[..sign], offset(&after[sign..])?),
        None => (after, 0.0),
    };
    match after.trim_start().replace('.', "").get(..2).map(str::to_ascii_lowercase).as_deref() {
        Some("am") => hours %= 12,
        Some("pm") => hours = hours % 12 + 12,
        _ => {}
    }
    // Some spellings put the year, or the whole date, after the time.
    let date = match (digits(before).next(), digits(after).next()) {
        (None, None) if before.is_empty() => None,
        (_, None) => Some(date(before)?),
        (_, Some(_)) => Some(date(&format!("{before} {after}"))?),
    };
    let since_midnight = f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0 + seconds - offset;
    (seconds < 61.0).then_some(Written { date, seconds: Some(since_midnight) })
}

/// The seconds of `+02:00`, `-0530` or `+02`.
fn offset(text: &str) -> Option<f64> {
    let all: String = digits(text).collect();
    let (hours, minutes) = match all.len() {
        1 | 2 => (&all[..], "0"),
        3 | 4 => all.split_at(all.len() - 2),
        _ => return None,
    };
    let seconds = 3600.0 * hours.parse::<f64>().ok()? + 60.0 * minutes.parse::<f64>().ok()?;
    Some(if text.starts_with('-') { -seconds } else { seconds })
}

/// A date alone, `20240102T101500`, or `02/01/2024 10.15.00`.
fn without_colons(text: &str) -> Option<Written> {
    let groups: Vec<&str> = digits(text).collect();
    let (day, clock) = match groups[..] {
        [all] if matches!(all.len(), 12 | 14) && all == text => (&all[..8], all[8..].to_owned()),
        [day, clock] if day.len() == 8 && !text.contains(['.', ',']) => (day, clock.to_owned()),
        [_, _, _, hours, ref rest @ ..] if !rest.is_empty() => {
            let start = hours.as_ptr().addr() - text.as_ptr().addr();
            (&text[..start], format!("{hours:0>2}{}", rest.concat()))
        }
        _ => return Some(Written { date: Some(date(text)?), seconds: None }),
    };
    let part =
        |at: usize, below: f64| clock.get(at..at + 2)?.parse().ok().filter(|&part| part < below);
    let seconds =
        if clock.len() == 4 { 0.0 } else { part(4, 61.0).filter(|_| clock.len() == 6)? };
    Some(Written {
        date: Some(date(day)?),
        seconds: Some(part(0, 24.0)? * 3600.0 + part(2, 60.0)? * 60.0 + seconds),
    })
}

fn date(text: &str) -> Option<WrittenDate> {
    let named = |word: &str| {
        let starts = |month: &&str| {
            month.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        MONTHS.iter().position(starts).filter(|_| word.len() >= 3).map(|month| month as i16 + 1)
    };
    let month = runs(text, char::is_alphabetic).find_map(named);
    let number = |group: &str| group.parse::<i16>().ok().filter(|_| group.len() <= 4);
    let groups: Vec<&str> = digits(text).collect();
    let (parts, order) = match (month, &groups[..]) {
        (None, [all]) if all.len() == 8 && matches!(&all[..2], "19" | "20") => {
            ([number(&all[..4])?, number(&all[4..6])?, number(&all[6..])?], Some(DateOrder::Ymd))
        }
        (None, &[a, b, c]) if a.len() == 4 => {
            ([number(a)?, number(b)?, number(c)?], Some(DateOrder::Ymd))
        }
        (None, &[a, b, c]) if a.len() <= 2 && matches!(c.len(), 2 | 4) => {
            // No country writes the month first with dots.
            ([number(a)?, number(b)?, number(c)?], text.contains('.').then_some(DateOrder::Dmy))
        }
        (Some(month), &[year, day]) if year.len() == 4 => {
            ([number(day)?, month, number(year)?], Some(DateOrder::Dmy))
        }
        (Some(month), &[year]) if year.len() == 4 => {
            ([1, month, number(year)?], Some(DateOrder::Dmy))
        }
        (Some(month), &[day, year]) => ([number(day)?, month, number(year)?], Some(DateOrder::Dmy)),
        // Without a year, take one that has every day.
        (Some(month), &[day]) => ([number(day)?, month, 2000], Some(DateOrder::Dmy)),
        _ => return None,
    };
    Some(WrittenDate { parts, order })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_of_one_moment() {
        for text in [
            "2024-01-02 22:15:00",
            "2024-01-02T22:15:00.000Z",
            "2024-01-03T00:15:00+02:00",
            "2024-01-02 16:45:00 -0530",
            "2024/1/2 22:15",
            "02.01.2024 22:15:00,0",
            "2/1/24 10:15 PM",
            "2/1/2024, 10:15:00\u{202f}p.m.",
            "02/01/2024 22.15.00",
            "02-Jan-2024 22:15 UTC",
            "January 2, 2024 10:15pm",
            "Tue Jan  2 22:15:00 2024",
            "22:15:00 02.01.2024",
            "2024年1月2日 22:15",
            "20240102T221500Z",
            "20240102 22:15",
            "202401022215",
        ] {
            let written = Written::parse(text).unwrap_or_else(|| panic!("{text}"));
            let day = written.date.unwrap().day(DateOrder::Dmy).unwrap();
            assert_eq!(day as f64 * 86400.0 + written.seconds.unwrap(), 1_704_233_700.0, "{text}");
        }
    }

    #[test]
    fn what_is_no_time() {
        for text in [
            "",
            "21.5",
            "1704233700",
            "1704233700000",
            "1.2.3",
            "10:75",
            "2024-13-45",
            "a:b",
            "10.0.0.1",
        ] {
            assert_eq!(Written::parse(text), None, "{text}");
        }
    }

    #[test]
    fn mutated_times_are_finite_or_refused() {
        let mut rng = fastrand::Rng::with_seed(5);
        let pool: Vec<char> = "0123456789:.,/-+ TZé年pm".chars().collect();
        for seed in
            ["2024-01-02T22:15:00.5+02:00", "2 Jan 24 10:15 PM", "20240102 221500"].repeat(5000)
        {
            let mut text: Vec<char> = seed.chars().collect();
            for _ in 0..rng.usize(1..5) {
                let at = rng.usize(..text.len());
                text.splice(
                    at..at + rng.usize(..2),
                    (0..rng.usize(..3)).map(|_| pool[rng.usize(..pool.len())]),
                );
            }
            let seconds =
                Written::parse(&String::from_iter(text)).and_then(|written| written.seconds);
            assert!(seconds.is_none_or(f64::is_finite));
        }
    }
}
