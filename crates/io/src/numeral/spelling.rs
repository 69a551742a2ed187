//! The grammar of one written number.

use std::borrow::Cow;

use super::Notation;

const UNITS: [char; 6] = ['$', '€', '£', '¥', '₹', '%'];
const MARKS: [char; 2] = ['.', ','];
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];
/// Every whole number of this many digits is exact in an `f64`.
const EXACT_DIGITS: usize = 15;

/// A cell that is a number.
pub(super) struct Numeral<'a> {
    pub unit: Option<char>,
    negative: bool,
    /// Digits, marks and exponent, without the sign and the unit.
    body: Cow<'a, str>,
    marks: Marks,
}

#[derive(Clone, Copy, PartialEq)]
enum Marks {
    /// Nothing but digits.
    None,
    /// One mark before exactly three digits, which may be of either kind.
    Unclear(char),
    Clear {
        decimal: Option<char>,
        group: Option<char>,
    },
}

impl<'a> Numeral<'a> {
    pub fn scan(cell: &'a str) -> Option<Self> {
        let cell = cell.trim();
        if cell.as_bytes().first()?.is_ascii_alphabetic() {
            return None;
        }
        if cell.starts_with(|c| narrow(c) != c) {
            let cell: String = cell.chars().map(narrow).collect();
            let Numeral { unit, negative, body, marks } = Numeral::scan(&cell)?;
            return Some(Numeral { unit, negative, body: body.into_owned().into(), marks });
        }
        if let Some(inner) = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            // Accounts bracket their negative amounts; `(1,2)` and `(3)` may be other things.
            let amount = Self::signed(inner).filter(|amount| !amount.negative)?;
            let has_point = matches!(amount.marks, Marks::Clear { decimal: Some('.'), .. });
            return (has_point || amount.unit.is_some())
                .then_some(Self { negative: true, ..amount });
        }
        Self::signed(cell)
    }

    fn signed(cell: &'a str) -> Option<Self> {
        let (mut sign, mut body) = strip_sign(cell);
        let mut unit = body.chars().next().filter(|c| UNITS.contains(c));
        if let Some(unit) = unit {
            body = body[unit.len_utf8()..].trim_start();
            if sign.is_none() {
                (sign, body) = strip_sign(body);
            }
        } else if let Some(rest) = body.strip_suffix(UNITS) {
            unit = body.chars().next_back();
            body = rest.trim_end();
        }
        Some(Self { unit, negative: sign == Some('-'), marks: marks(body)?, body: body.into() })
    }

    pub fn plain(self, notation: Notation) -> Cow<'a, str> {
        let decimal = match (self.marks, notation) {
            (Marks::None, _) => None,
            (Marks::Unclear(_), Notation::DecimalPoint) => Some('.'),
            (Marks::Unclear(_), Notation::DecimalComma) => Some(','),
            (Marks::Clear { decimal, .. }, _) => decimal,
        };
        let respell = |c: char| match c {
            _ if Some(c) == decimal => Some('.'),
            _ if MARKS.contains(&c) || SPACERS.contains(&c) => None,
            _ => Some(c),
        };
        if !self.negative && self.body.chars().all(|c| respell(c) == Some(c)) {
            return self.body;
        }
        let sign = self.negative.then_some('-');
        sign.into_iter().chain(self.body.chars().filter_map(respell)).collect()
    }

    pub fn proves(&self) -> Option<Notation> {
        let Marks::Clear { decimal, group } = self.marks else { return None };
        match (decimal, group) {
            (Some('.'), _) | (_, Some(',')) => Some(Notation::DecimalPoint),
            (Some(','), _) | (_, Some('.')) => Some(Notation::DecimalComma),
            _ => None,
        }
    }

    pub fn unclear_mark(&self) -> Option<char> {
        if let Marks::Unclear(mark) = self.marks { Some(mark) } else { None }
    }

    pub fn has_fraction(&self) -> bool {
        matches!(self.marks, Marks::Clear { decimal: Some(_), .. })
    }

    pub fn is_code(&self) -> bool {
        let padded = self.body.len() > 1 && self.body.starts_with('0');
        self.marks == Marks::None && (padded || self.body.len() > EXACT_DIGITS)
    }

    pub fn is_hundreds(&self) -> bool {
        self.marks == Marks::None && self.body.len() == 3
    }

    pub fn is_round(&self) -> bool {
        self.body.ends_with("00")
    }
}

/// The ASCII form of a full-width character.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    }
}

fn strip_sign(text: &str) -> (Option<char>, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (Some('-'), rest),
        None => text.strip_prefix('+').map_or((None, text), |rest| (Some('+'), rest)),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

/// The role of each mark in an unsigned number, or `None` if it is no number.
fn marks(body: &str) -> Option<Marks> {
    if is_digits(body) {
        return Some(Marks::None);
    }
    if body.parse::<std::net::Ipv4Addr>().is_ok() {
        return None;
    }
    let (mantissa, exponent) =
        body.split_once(['e', 'E']).map_or((body, None), |(m, e)| (m, Some(e)));
    if exponent.is_some_and(|e| !is_digits(e.strip_prefix(['+', '-']).unwrap_or(e))) {
        return None;
    }
    let whole = |group| Marks::Clear { decimal: None, group };
    if is_digits(mantissa) {
        return Some(whole(None));
    }
    let grouped = group_mark(mantissa).filter(|_| exponent.is_none());
    let fraction = mantissa.rfind(MARKS).and_then(|at| {
        let (before, after) = (&mantissa[..at], &mantissa[at + 1..]);
        let decimal = char::from(mantissa.as_bytes()[at]);
        let group = match before.is_empty() || is_digits(before) {
            true => None,
            false => Some(group_mark(before).filter(|&mark| mark != decimal)?),
        };
        let bare_point = after.is_empty() && decimal == '.' && !before.is_empty();
        (is_digits(after) || bare_point).then_some(Marks::Clear { decimal: Some(decimal), group })
    });
    match (grouped, fraction) {
        (Some(mark), Some(_)) => Some(Marks::Unclear(mark)),
        (Some(mark), None) => Some(whole(Some(mark))),
        (None, fraction) => fraction,
    }
}

/// The mark that groups these digits in threes or, for a comma, in India's twos and a last three.
fn group_mark(digits: &str) -> Option<char> {
    let mark = digits.chars().find(|c| !c.is_ascii_digit())?;
    let (first, rest) = digits.split_once(mark)?;
    let mut groups = rest.rsplit(mark);
    let all_of = |width: usize| groups.clone().skip(1).all(|g| g.len() == width && is_digits(g));
    let grouped = (MARKS.contains(&mark) || SPACERS.contains(&mark))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (all_of(3) || mark == ',' && first.len() < 3 && all_of(2))
        && groups.next().is_some_and(|last| last.len() == 3 && is_digits(last));
    grouped.then_some(mark)
}
