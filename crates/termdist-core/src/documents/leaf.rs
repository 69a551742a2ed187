//! What a single value means in its field.

use std::borrow::Cow;

use super::store::{Form, Leaf};
use crate::numeral::{Notation, is_missing, is_missing_number};
use crate::{Sort, Value};

/// The symbol of every missing value.
pub(crate) const MISSING: &str = "null";

impl<'a> Leaf<'a> {
    pub fn is_missing(self, among_numbers: bool) -> bool {
        match self.form {
            Form::Null => true,
            Form::Cell | Form::Text if among_numbers => is_missing_number(self.text),
            Form::Cell => is_missing(self.text),
            _ => false,
        }
    }

    pub fn number(self, notation: Notation) -> Option<f64> {
        match self.form {
            Form::Number => self.text.parse().ok().filter(|number: &f64| number.is_finite()),
            Form::Cell | Form::Text => notation.parse(self.text),
            Form::Null | Form::Bool => None,
        }
    }

    /// The symbol, which is the same for every spelling of a number and for every format. Cells
    /// are respelled only if their field has a `notation`.
    pub fn symbol(self, notation: Option<Notation>) -> (Sort, Cow<'a, str>) {
        let plain = || notation.filter(|_| self.form == Form::Cell)?.plain(self.text);
        let bare_number = || self.text.parse::<f64>().is_ok_and(f64::is_finite);
        match (self.form, self.text) {
            (Form::Null, _) => (Sort::Number, MISSING.into()),
            (Form::Number, digits) => (Sort::Number, canonical(digits.into())),
            _ if let Some(digits) = plain() => (Sort::Number, canonical(digits)),
            (Form::Bool | Form::Cell, "true" | "false") => (Sort::Number, self.text.into()),
            (Form::Cell, _) if bare_number() => (Sort::Number, self.text.into()),
            (_, "true" | "false" | MISSING) => (Sort::Text, self.text.into()),
            _ => (Sort::Name, self.text.into()),
        }
    }
}

/// One spelling for `1`, `1.0` and `1e0`, which keeps leading zeros and more digits than an `f64` has.
fn canonical(digits: Cow<'_, str>) -> Cow<'_, str> {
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
