//! One stream's cells as numbers or categories.

use termdist_io::numeral::{Evidence, Notation, Reading, is_missing, is_missing_number};
use termdist_io::{Error, Result, require, same_name};

use super::labels::Labels;
use crate::streams::{Kind, MOST_CATEGORIES, Stream};

/// One stream of a log.
pub struct Sensor {
    /// Its column, its device, or both.
    pub name: String,
    cells: Cells,
}

enum Cells {
    /// With the unit that may follow each.
    Numbers(Notation, String),
    Categories(Labels),
}

/// What one stream's cells have shown so far.
#[derive(Clone, Default)]
pub struct Survey {
    pub evidence: Evidence,
    /// Up to one more than can be categories.
    distinct: Vec<String>,
    /// The last cell, while each has been one more than the one before.
    count: Option<i64>,
    breaks_count: bool,
    /// That of the first number, which may be empty.
    unit: Option<String>,
}

impl Survey {
    pub fn new(evidence: Evidence) -> Self {
        Self { evidence, ..Self::default() }
    }

    pub fn observe(&mut self, cell: &str) {
        if self.unit.is_none()
            && cell.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
            && !is_missing(cell)
        {
            self.unit = Some(unit(cell).to_owned());
        }
        let cell = without_unit(cell, self.unit.as_deref().unwrap_or_default());
        self.evidence.observe(cell);
        if !self.breaks_count {
            let last = std::mem::replace(&mut self.count, cell.parse().ok());
            self.breaks_count = self
                .count
                .is_none_or(|now| last.is_some_and(|last| last.checked_add(1) != Some(now)));
        }
        if self.distinct.len() <= MOST_CATEGORIES
            && !is_missing(cell)
            && !self.distinct.iter().any(|seen| seen == cell)
        {
            self.distinct.push(cell.to_owned());
        }
    }

    /// The sensor, or why the column is none.
    pub fn sensor(
        &self,
        name: String,
        categorical: bool,
        hint: Option<Notation>,
    ) -> Result<Result<Sensor, String>> {
        let numbers =
            self.distinct.iter().filter_map(|cell| Notation::DecimalPoint.parse(cell)).count();
        let many = self.distinct.len() > MOST_CATEGORIES;
        let cells = match self.evidence.reading(hint) {
            _ if self.distinct.is_empty() => {
                return Ok(Err(format!("left out `{name}`, which has no readings")));
            }
            _ if categorical => Cells::Categories(Labels::default()),
            _ if many && !self.breaks_count => {
                return Ok(Err(format!("left out `{name}`, which only counts the rows")));
            }
            Ok(Reading::Numbers(_)) => self.numbers(&name, hint)?,
            // Zeros in front, or a word for a failed reading, leave a measurement a number.
            _ if numbers * 10 >= self.distinct.len() * 8 => self.numbers(&name, hint)?,
            _ if many => {
                return Ok(Err(format!(
                    "left out `{name}`, which has over {MOST_CATEGORIES} different texts, such as `{}`",
                    self.distinct[0]
                )));
            }
            _ => Cells::Categories(Labels::default()),
        };
        Ok(Ok(Sensor { name, cells }))
    }

    /// The sensor of a stream whose kind and categories are known.
    pub fn sensor_of(&self, stream: &Stream, hint: Option<Notation>) -> Result<Sensor> {
        let (name, trained, unit) =
            (&stream.name, &stream.unit, self.unit.as_deref().unwrap_or_default());
        require!(
            unit.is_empty() || trained.is_empty() || same_name(unit, trained),
            "`{name}` is in {unit}, and was in {trained} in training; convert it, or train again"
        );
        let cells = match stream.kind {
            Kind::Numeric => self.numbers(&stream.name, hint)?,
            Kind::Categorical => Cells::Categories(Labels::of(&stream.categories)),
        };
        Ok(Sensor { name: stream.name.clone(), cells })
    }

    fn numbers(&self, name: &str, hint: Option<Notation>) -> Result<Cells> {
        let notation = self.evidence.notation(hint).map_err(|error| {
            Error::Invalid(format!("in `{name}`, {error}; say which with --decimal point or comma"))
        })?;
        Ok(Cells::Numbers(notation, self.unit.clone().unwrap_or_default()))
    }
}

/// What follows the number in `21.5 °C`, `21.5°C` or `400 ppm`. Codes such as `2F` have none.
fn unit(cell: &str) -> &str {
    let end = cell.find(|c: char| !c.is_ascii_digit() && !"+-.,".contains(c));
    let (number, rest) = cell.split_at(end.unwrap_or(cell.len()));
    let stands_apart = rest.starts_with(|c: char| c.is_whitespace() || c == '°');
    let is_word = rest.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '°');
    let is_number = number.ends_with(|c: char| c.is_ascii_digit());
    if is_number && stands_apart && is_word { rest.trim_start() } else { "" }
}

fn without_unit<'a>(cell: &'a str, unit: &str) -> &'a str {
    cell.strip_suffix(unit).map_or(cell, str::trim_end)
}

impl Sensor {
    pub fn stream(&self) -> Stream {
        match &self.cells {
            Cells::Numbers(_, unit) => Stream { unit: unit.clone(), ..Stream::numeric(&self.name) },
            Cells::Categories(known) => Stream::categorical(&self.name, known.names().to_vec()),
        }
    }

    /// NaN for a missing value, and `None` for text among numbers.
    pub fn read(&mut self, cell: &str) -> Option<f64> {
        match &mut self.cells {
            Cells::Numbers(notation, unit) => {
                let cell = without_unit(cell, unit);
                notation.parse(cell).or(is_missing_number(cell).then_some(f64::NAN))
            }
            Cells::Categories(_) if is_missing(cell) => Some(f64::NAN),
            Cells::Categories(known) => Some(known.number(cell, MOST_CATEGORIES) as f64),
        }
    }

    /// The names of those that it has shown so far.
    pub fn categories(&self) -> &[String] {
        match &self.cells {
            Cells::Numbers(..) => &[],
            Cells::Categories(known) => known.names(),
        }
    }
}
