//! Numbers as people and spreadsheets write them: `60,000`, `1.234,5`, `1 234,5`, `$12`, `4.5E+01`.
//!
//! Most cells can be read in one way only. `1,234` and `1.234` cannot, so a field gathers
//! [`Evidence`] from all its cells, and that decides its [`Notation`].
//!
//! ```
//! use termdist_io::numeral::{Evidence, Notation, Reading};
//!
//! let mut weights = Evidence::default();
//! for cell in ["1,250", "0,5", "NA"] {
//!     weights.observe(cell);
//! }
//! assert_eq!(weights.reading(None), Ok(Reading::Numbers(Notation::DecimalComma)));
//! assert_eq!(Notation::DecimalComma.parse("1,250"), Some(1.25));
//! ```

mod spelling;

use std::borrow::Cow;

use spelling::Numeral;

/// Whether a trimmed cell stands for a missing value in a field of any kind.
pub fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "?" | "NA" | "N/A" | "n/a" | "#N/A")
}

/// Whether a trimmed cell stands for a missing value among numbers. In other fields `-` or `None`
/// may well be a category.
pub fn is_missing_number(cell: &str) -> bool {
    const WORDS: [&str; 9] = ["nan", "null", "none", "na", "n.a.", "-", "--", "–", "."];
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    is_missing(cell)
        || WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
        || SPREADSHEET_ERRORS.contains(&cell)
}

/// A number to so many decimals, as the command and Python give scores.
pub fn to_decimals(number: impl Into<f64>, decimals: u8) -> f64 {
    let parts = 10_f64.powi(decimals.into());
    (number.into() * parts).round() / parts
}

/// How to read the cells that have two readings. All other numbers read the same under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// `1.234` is a fraction and `1,234` is whole.
    #[default]
    DecimalPoint,
    /// `1,234` is a fraction and `1.234` is whole.
    DecimalComma,
}

impl Notation {
    /// Both notations, with the names that options use.
    pub const NAMED: [(&str, Self); 2] =
        [("point", Self::DecimalPoint), ("comma", Self::DecimalComma)];

    /// The finite number in a cell, if it holds one.
    pub fn parse(self, cell: &str) -> Option<f64> {
        let is_bare = |byte: u8| byte.is_ascii_digit() || byte == b'-' || byte == b'.';
        if self == Self::DecimalPoint
            && cell.bytes().all(is_bare)
            && let Ok(number) = cell.parse::<f64>()
        {
            return number.is_finite().then_some(number);
        }
        self.plain(cell)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The number in a trimmed cell with a decimal point, no group marks and no unit. Every digit
    /// is kept, so `007` and long integers stay exact.
    pub fn plain(self, cell: &str) -> Option<Cow<'_, str>> {
        Numeral::scan(cell).map(|numeral| numeral.plain(self))
    }
}

/// What a field's cells turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Quantities. Up to a tenth of the cells may be text: see [`Evidence::first_text`].
    Numbers(Notation),
    /// Digits that name something, as leading zeros or more digits than an `f64` holds show.
    Codes,
    /// Words, or no values at all.
    Text,
}

/// A field of numbers whose cells do not show which mark is the decimal one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{cell}` is {} with a decimal point and {} with a decimal comma, and no other number shows which is meant",
    Notation::DecimalPoint.plain(cell).unwrap_or_default(),
    Notation::DecimalComma.plain(cell).unwrap_or_default()
)]
pub struct Ambiguous {
    /// The field's first cell that has two readings.
    pub cell: String,
}

/// What the cells of one field have shown so far, in constant memory.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    numbers: u64,
    texts: u64,
    first_text: Option<String>,
    first_unclear: Option<String>,
    unit: Option<char>,
    mixed_units: bool,
    codes: bool,
    fractions: bool,
    proves_point: bool,
    proves_comma: bool,
    /// A bare whole number from 100 to 999, which makes `1,200` look like the next step up.
    hundreds: bool,
    unclear_comma: bool,
    /// An unclear cell that does not end in 00, and so may be a fraction that needs its digits.
    unrounded: bool,
    /// The character between the cells of the field's table.
    separator: Option<char>,
}

impl Evidence {
    /// For a table with this separator. A comma is seldom the decimal mark as well, and a semicolon
    /// often stands in for it because it is.
    pub(crate) fn between(separator: char) -> Self {
        Self { separator: Some(separator), ..Self::default() }
    }

    /// Takes one trimmed cell into account.
    pub fn observe(&mut self, cell: &str) {
        let Some(numeral) = Numeral::scan(cell) else {
            if !is_missing_number(cell) {
                self.texts += 1;
                self.first_text.get_or_insert_with(|| cell.to_owned());
            }
            return;
        };
        self.numbers += 1;
        if let Some(unit) = numeral.unit {
            self.mixed_units |= *self.unit.get_or_insert(unit) != unit;
        }
        self.codes |= numeral.is_code();
        self.fractions |= numeral.has_fraction();
        self.hundreds |= numeral.is_hundreds();
        self.proves_point |= numeral.proves() == Some(Notation::DecimalPoint);
        self.proves_comma |= numeral.proves() == Some(Notation::DecimalComma);
        if let Some(mark) = numeral.unclear_mark() {
            self.first_unclear.get_or_insert_with(|| cell.to_owned());
            self.unclear_comma |= mark == ',';
            self.unrounded |= !numeral.is_round();
        }
    }

    /// The first cell that is neither a number nor a missing one.
    pub fn first_text(&self) -> Option<&str> {
        self.first_text.as_deref()
    }

    /// The notation that a file's fields of numbers prove, unless they disagree. It is the `hint`
    /// for the fields that prove none.
    pub fn shared_notation<'a>(fields: impl IntoIterator<Item = &'a Self>) -> Option<Notation> {
        let mut proved = fields.into_iter().filter(|f| f.is_numeric()).filter_map(Self::proved);
        let first = proved.next()?;
        proved.all(|notation| notation == first).then_some(first)
    }

    /// Decides what the field holds. `hint` counts only where its own cells prove no notation.
    ///
    /// # Errors
    /// If the field holds numbers that have two readings, and nothing speaks for either.
    pub fn reading(&self, hint: Option<Notation>) -> Result<Reading, Ambiguous> {
        if !self.is_numeric() {
            Ok(Reading::Text)
        } else if self.codes && !self.fractions {
            Ok(Reading::Codes)
        } else {
            self.notation(hint).map(Reading::Numbers)
        }
    }

    /// The notation of the field's numbers, however few they are.
    ///
    /// # Errors
    /// As for [`Evidence::reading`].
    pub fn notation(&self, hint: Option<Notation>) -> Result<Notation, Ambiguous> {
        let usual = (self.separator == Some(',')).then_some(Notation::DecimalPoint);
        if let Some(notation) = self.proved().or(hint).or(usual) {
            return Ok(notation);
        }
        let Some(cell) = &self.first_unclear else { return Ok(Notation::DecimalPoint) };
        // Whole hundreds or round endings are the look of thousands, as in `950`, `60,000`. That
        // settles a comma; a point, which is nearly always decimal, it only puts in doubt.
        let point_is_safe = match self.unclear_comma {
            true => self.hundreds || !self.unrounded && self.separator != Some(';'),
            false => !self.hundreds,
        };
        if point_is_safe && !self.proves_comma {
            Ok(Notation::DecimalPoint)
        } else {
            Err(Ambiguous { cell: cell.clone() })
        }
    }

    fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.texts * 9 <= self.numbers && !self.mixed_units
    }

    fn proved(&self) -> Option<Notation> {
        match (self.proves_point, self.proves_comma) {
            (true, false) => Some(Notation::DecimalPoint),
            (false, true) => Some(Notation::DecimalComma),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Notation::{DecimalComma, DecimalPoint};
    use super::*;

    fn evidence(cells: &[&str]) -> Evidence {
        let mut evidence = Evidence::default();
        cells.iter().for_each(|cell| evidence.observe(cell));
        evidence
    }

    fn numbers(cells: &[&str]) -> Vec<f64> {
        let Ok(Reading::Numbers(notation)) = evidence(cells).reading(None) else {
            panic!("{cells:?} are not read as numbers");
        };
        cells.iter().filter_map(|cell| notation.parse(cell)).collect()
    }

    #[test]
    fn a_cell_with_one_reading_has_it_under_both_notations() {
        for (cell, number) in [
            ("-12.5", -12.5),
            ("+12,5", 12.5),
            ("(1,234.50)", -1234.5),
            ("($12)", -12.0),
            ("−3", -3.0),
            (".5", 0.5),
            ("0,125", 0.125),
            ("1234,567", 1234.567),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1\u{a0}234,567", 1234.567),
            ("1'234.5", 1234.5),
            ("1,234,567", 1_234_567.0),
            ("12,34,567", 1_234_567.0),
            ("4.593E+01", 45.93),
            ("4,593e1", 45.93),
            ("-$1,200.50", -1200.5),
            ("12,5 €", 12.5),
            ("45%", 45.0),
            (" $45 ", 45.0),
            ("1.234.567.890", 1_234_567_890.0),
            ("４５．９", 45.9),
        ] {
            assert_eq!(DecimalPoint.parse(cell), Some(number), "{cell}");
            assert_eq!(DecimalComma.parse(cell), Some(number), "{cell}");
        }
    }

    #[test]
    fn what_only_resembles_a_number_is_none() {
        for cell in [
            "",
            "-",
            ".",
            "e5",
            "1e",
            "1e999",
            "inf",
            "1.2.3",
            "1,2,3",
            "(1,2)",
            "(3)",
            "()",
            "10.0.0.1",
            "90-100",
            "1 2",
            "10.20.30.255",
            "192.168.100.200",
            "2024-01-02",
            "1,234,56",
            "1.234.5",
            "0x1F",
            "$5%",
            "1,",
            "--1",
        ] {
            assert_eq!(DecimalPoint.parse(cell), None, "{cell}");
        }
    }

    #[test]
    fn the_field_decides_the_cells_with_two_readings() {
        assert_eq!(numbers(&["60,000"]), [60000.0]);
        assert_eq!(numbers(&["950", "1,234"]), [950.0, 1234.0]);
        assert_eq!(numbers(&["1,234", "2,5"]), [1.234, 2.5]);
        assert_eq!(numbers(&["1.234", "2,5"]), [1234.0, 2.5]);
        assert_eq!(numbers(&["-1.246", "2.300", "?", "NaN", "#DIV/0!"]), [-1.246, 2.3]);
    }

    #[test]
    fn a_field_that_shows_nothing_needs_a_hint() {
        for cells in [&["1,234", "5,678"][..], &["999", "1.001"], &["1.5", "2,5", "1.234"]] {
            assert!(evidence(cells).reading(None).is_err(), "{cells:?}");
            let hint = Evidence::shared_notation([&evidence(cells), &evidence(&["0,5"])]);
            assert_eq!(evidence(cells).reading(hint), Ok(Reading::Numbers(DecimalComma)));
        }
        let message = evidence(&["1,234"]).reading(None).unwrap_err().to_string();
        assert!(message.starts_with("`1,234` is 1234 with a decimal point and 1.234 with"));
    }

    #[test]
    fn a_separator_counts_only_where_no_number_shows_the_mark() {
        let read = |separator, hint| {
            let mut evidence = Evidence::between(separator);
            evidence.observe("2,500");
            evidence.notation(hint).ok()
        };
        assert_eq!([read(',', None), read('\t', None)], [Some(DecimalPoint); 2]);
        assert_eq!([read(';', None), read(',', Some(DecimalComma))], [None, Some(DecimalComma)]);
        assert!(evidence(&["1,250", "3,750"]).reading(None).is_err());
    }

    #[test]
    fn codes_and_words_are_not_quantities() {
        assert_eq!(evidence(&["02139", "10001"]).reading(None), Ok(Reading::Codes));
        assert_eq!(evidence(&["9007199254740993"]).reading(None), Ok(Reading::Codes));
        assert_eq!(evidence(&["1", "two"]).reading(None), Ok(Reading::Text));
        assert_eq!(evidence(&["$5", "€5"]).reading(None), Ok(Reading::Text));
        assert_eq!(DecimalPoint.plain("007").as_deref(), Some("007"));
    }
}
