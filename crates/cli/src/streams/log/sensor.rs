//! One stream's cells as numbers or categories.

use anyhow::{Result, anyhow};
use termdist_core::numeral::{Evidence, Notation, Reading, is_missing, is_missing_number};
use termdist_signals::streams::{Kind, MOST_CATEGORIES};

pub struct Sensor {
    pub name: String,
    cells: Cells,
}

enum Cells {
    Numbers(Notation),
    /// In the order in which they first came.
    Categories(Vec<String>),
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
}

impl Survey {
    pub fn observe(&mut self, cell: &str) {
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
        let ambiguous =
            |error| anyhow!("in `{name}`, {error}; say which with --decimal point or comma");
        let numbers =
            self.distinct.iter().filter_map(|cell| Notation::DecimalPoint.parse(cell)).count();
        let many = self.distinct.len() > MOST_CATEGORIES;
        let cells = match self.evidence.reading(hint) {
            _ if self.distinct.is_empty() => {
                return Ok(Err(format!("left out `{name}`, which has no readings")));
            }
            _ if categorical => Cells::Categories(Vec::new()),
            _ if many && !self.breaks_count => {
                return Ok(Err(format!("left out `{name}`, which only counts the rows")));
            }
            Ok(Reading::Numbers(notation)) => Cells::Numbers(notation),
            // Zeros in front, or a word for a failed reading, leave a measurement a number.
            _ if numbers * 10 >= self.distinct.len() * 8 => {
                Cells::Numbers(self.evidence.notation(hint).map_err(ambiguous)?)
            }
            _ if many => {
                return Ok(Err(format!(
                    "left out `{name}`, which has over {MOST_CATEGORIES} different texts, such as `{}`",
                    self.distinct[0]
                )));
            }
            _ => Cells::Categories(Vec::new()),
        };
        Ok(Ok(Sensor { name, cells }))
    }
}

impl Sensor {
    pub fn kind(&self) -> Kind {
        match self.cells {
            Cells::Numbers(_) => Kind::Numeric,
            Cells::Categories(_) => Kind::Categorical,
        }
    }

    /// NaN for a missing value, and `None` for text among numbers.
    pub fn read(&mut self, cell: &str) -> Option<f64> {
        match &mut self.cells {
            Cells::Numbers(notation) => {
                notation.parse(cell).or(is_missing_number(cell).then_some(f64::NAN))
            }
            Cells::Categories(_) if is_missing(cell) => Some(f64::NAN),
            Cells::Categories(known) => {
                let category = known
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(cell))
                    .unwrap_or(known.len());
                if category == known.len() && category < MOST_CATEGORIES {
                    known.push(cell.to_owned());
                }
                Some(category as f64)
            }
        }
    }

    pub fn categories(&self) -> &[String] {
        match &self.cells {
            Cells::Numbers(_) => &[],
            Cells::Categories(known) => known,
        }
    }

    pub fn category(&self, category: usize) -> &str {
        self.categories().get(category).map_or("(other)", String::as_str)
    }
}
