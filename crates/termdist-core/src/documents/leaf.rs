//! What a single value means in its field.

use std::borrow::Cow;

use crate::numeral::{Notation, is_missing, is_missing_number};
use crate::{Sort, Value};

/// The symbol of every missing value.
pub(crate) const MISSING: &str = "null";

/// The variant of [`Value`] that a leaf came as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Null,
    Bool,
    Number,
    Text,
    Cell,
}

/// A single value as it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leaf<'a> {
    pub form: Form,
    pub text: &'a str,
}

impl<'a> Leaf<'a> {
    pub fn of(value: &'a Value) -> Option<Self> {
        let (form, text) = match value {
            Value::Null => (Form::Null, ""),
            Value::Bool(truth) => (Form::Bool, if *truth { "true" } else { "false" }),
            Value::Number(text) => (Form::Number, &**text),
            Value::Text(text) => (Form::Text, &**text),
            Value::Cell(text) => (Form::Cell, &**text),
            Value::Array(_) | Value::Object(_) => return None,
        };
        Some(Leaf { form, text })
    }

    pub fn value(self) -> Value<'a> {
        match self.form {
            Form::Null => Value::Null,
            Form::Bool => Value::Bool(self.text == "true"),
            Form::Number => Value::Number(self.text.into()),
            Form::Text => Value::Text(self.text.into()),
            Form::Cell => Value::Cell(self.text.into()),
        }
    }

    pub fn is_missing(self, among_numbers: bool) -> bool {
        match self.form {
            Form::Null => true,
            Form::Cell | Form::Text if among_numbers => is_missing_number(self.text.trim()),
            Form::Cell => is_missing(self.text),
            Form::Text => self.text.is_empty(),
            _ => false,
        }
    }

    pub fn number(self, notation: Notation) -> Option<f64> {
        match self.form {
            Form::Number => self.text.parse().ok().filter(|number: &f64| number.is_finite()),
            Form::Cell | Form::Text => notation.parse(self.text.trim()),
            Form::Null | Form::Bool => None,
        }
    }

    /// The symbol of a value that is no quantity, which is the same for every format.
    pub fn symbol(self) -> (Sort, &'a str) {
        let is_bare_number = || self.text.parse::<f64>().is_ok_and(f64::is_finite);
        match (self.form, self.text) {
            (Form::Null, _) => (Sort::Number, MISSING),
            (Form::Number, _) | (Form::Bool | Form::Cell, "true" | "false") => {
                (Sort::Number, self.text)
            }
            (Form::Cell, _) if is_bare_number() => (Sort::Number, self.text),
            (_, "true" | "false" | MISSING) => (Sort::Text, self.text),
            _ => (Sort::Name, self.text),
        }
    }

    /// The digits of a number that has more of them than a float holds.
    pub fn long_digits(self, notation: Notation) -> Option<Cow<'a, str>> {
        const EXACT_DIGITS: usize = 15;
        let text = Some(self.text.trim()).filter(|text| text.len() > EXACT_DIGITS)?;
        let digits = if self.form == Form::Number { text.into() } else { notation.plain(text)? };
        Some(canonical(digits))
            .filter(|digits| digits.trim_matches(['-', '0', '.']).len() > EXACT_DIGITS)
    }
}

/// One spelling for `1`, `1.0` and `1e0`, which keeps leading zeros and more digits than an `f64` has.
pub(super) fn canonical(digits: Cow<'_, str>) -> Cow<'_, str> {
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return digits;
    }
    if !digits.contains(['e', 'E']) {
        let trimmed = match digits.contains('.') {
            true => digits.trim_end_matches('0').trim_end_matches('.'),
            false => &digits,
        };
        return match trimmed.split_at(usize::from(trimmed.starts_with('-'))) {
            (_, "" | "0") => "0".into(),
            (sign, rest) if rest.starts_with('.') => format!("{sign}0{rest}").into(),
            _ if trimmed.len() == digits.len() => digits,
            _ => trimmed.to_owned().into(),
        };
    }
    match digits.parse::<f64>() {
        Ok(number) if number == 0.0 || (1e-30..1e30).contains(&number.abs()) => {
            (number + 0.0).to_string().into()
        }
        _ => digits,
    }
}

/// The counts of a histogram: a list of numbers, or one text that holds them.
pub(crate) fn bins(value: &Value) -> Option<Vec<f64>> {
    let count =
        |text: &str| text.parse().ok().filter(|count: &f64| count.is_finite() && *count >= 0.0);
    let bins: Option<Vec<f64>> = match value {
        Value::Array(items) => items.iter().map(|item| count(&item.to_text())).collect(),
        Value::Text(text) | Value::Cell(text) => {
            let parts = text.split([' ', ',', ';', '|', '[', ']']);
            parts.filter(|part| !part.is_empty()).map(count).collect()
        }
        _ => None,
    };
    bins.filter(|bins| !bins.is_empty())
}
