//! Prolog text as tokens.

use std::borrow::Cow;

use crate::SyntaxError;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Name(Cow<'a, str>),
    Variable(&'a str),
    /// Without a sign, and in one spelling for each value.
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// Text in back quotes, which stands for the list of its characters' codes.
    Codes(Cow<'a, str>),
    /// A bracket, a comma or a bar.
    Mark(char),
    FullStop,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub start: usize,
    pub end: usize,
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    offset: usize,
}

fn is_symbol(c: char) -> bool {
    "+-*/\\^<>=~:.?@#&$".contains(c) || !c.is_ascii() && !is_letter(c) && !c.is_whitespace()
}

fn is_letter(c: char) -> bool {
    let combining_accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_alphanumeric() || c == '_' || combining_accent
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let script_line = if text.starts_with("#!") { text.find(['\n', '\r']) } else { None };
        Self { text, offset: script_line.unwrap_or(0) }
    }

    pub fn token(&mut self) -> Result<Token<'a>, SyntaxError> {
        self.skip_layout()?;
        let start = self.offset;
        let kind = match self.rest().chars().next() {
            None => Kind::End,
            Some('0'..='9') => Kind::Number(self.number()?),
            Some(c) if c == '_' || c.is_uppercase() => Kind::Variable(self.take_while(is_letter)),
            Some(c) if is_letter(c) => Kind::Name(self.take_while(is_letter).into()),
            Some('\'') => Kind::Name(self.quoted('\'')?),
            Some('"') => Kind::Text(self.quoted('"')?),
            Some('`') => Kind::Codes(self.quoted('`')?),
            Some('!' | ';') => Kind::Name(self.take(1).into()),
            Some(mark @ ('(' | ')' | '[' | ']' | '{' | '}' | ',' | '|')) => {
                self.take(1);
                Kind::Mark(mark)
            }
            Some(c) if is_symbol(c) => match self.take_while(is_symbol) {
                "." if self.rest().chars().next().is_none_or(|c| c.is_whitespace() || c == '%') => {
                    Kind::FullStop
                }
                symbols => Kind::Name(symbols.into()),
            },
            Some(other) => {
                return Err(self.error(start, format!("{other:?} may only stand in quotes")));
            }
        };
        Ok(Token { kind, start, end: self.offset })
    }

    pub fn error(&self, offset: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError::at(self.text, offset, message)
    }

    fn skip_layout(&mut self) -> Result<(), SyntaxError> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with('%') {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if let Some(comment) = self.rest().strip_prefix("/*") {
                let unclosed = || self.error(self.offset, "this comment is never closed by `*/`");
                self.offset += comment.find("*/").ok_or_else(unclosed)? + "/**/".len();
            } else {
                return Ok(());
            }
        }
    }

    fn number(&mut self) -> Result<Cow<'a, str>, SyntaxError> {
        let start = self.offset;
        let digits = self.take_while(|c| c.is_ascii_digit());
        let radix = match (digits, self.rest().chars().next()) {
            ("0", Some('\'')) => return self.character_code(start),
            ("0", Some('x')) => Some(16),
            ("0", Some('o')) => Some(8),
            ("0", Some('b')) => Some(2),
            (_, Some('\'')) => digits.parse().ok().filter(|radix| (2..=36).contains(radix)),
            _ => None,
        };
        if let Some(radix) =
            radix.filter(|&radix| self.eat_before_digit(&["x", "o", "b", "'"], radix))
        {
            let number = u128::from_str_radix(self.take_while(|c| c.is_digit(radix)), radix);
            let too_long = |_| self.error(start, "write a number of over 128 bits in decimal");
            return Ok(number.map_err(too_long)?.to_string().into());
        }
        let mut is_float = false;
        for marks in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
            is_float |= self.eat_before_digit(marks, 10);
            self.take_while(|c| c.is_ascii_digit());
        }
        if is_float {
            return match self.text[start..self.offset].parse::<f64>() {
                Ok(number) if number.is_finite() => Ok(format!("{number:?}").into()),
                _ => Err(self.error(start, "this number is too large for a float")),
            };
        }
        while self.eat_before_digit(&["_"], 10) {
            self.take_while(|c| c.is_ascii_digit());
        }
        Ok(match self.text[start..self.offset].trim_start_matches(['0', '_']) {
            "" => "0".into(),
            grouped if grouped.contains('_') => grouped.replace('_', "").into(),
            plain => plain.into(),
        })
    }

    /// The number that `0'c` stands for.
    fn character_code(&mut self, start: usize) -> Result<Cow<'a, str>, SyntaxError> {
        self.take(1);
        if self.rest().starts_with("''") {
            self.take(1);
        }
        let character = match self.next_char() {
            Some('\\') => self.escape()?,
            other => other,
        };
        let code = character.ok_or_else(|| self.error(start, "expected a character after `0'`"))?;
        Ok(u32::from(code).to_string().into())
    }

    fn quoted(&mut self, quote: char) -> Result<Cow<'a, str>, SyntaxError> {
        let start = self.offset;
        self.take(1);
        let is_plain = |c: char| c != quote && c != '\\' && c != '\r';
        let mut text = Cow::Borrowed(self.take_while(is_plain));
        loop {
            let character = match self.next_char() {
                None => return Err(self.error(start, format!("this {quote} is never closed"))),
                Some('\\') => self.escape()?,
                Some('\r') => (!self.rest().starts_with('\n')).then_some('\n'),
                Some(_) if self.rest().starts_with(quote) => self.next_char(),
                Some(_) => return Ok(text),
            };
            text.to_mut().extend(character);
            text.to_mut().push_str(self.take_while(is_plain));
        }
    }

    /// The character after a backslash, or none where the backslash joins two lines.
    fn escape(&mut self) -> Result<Option<char>, SyntaxError> {
        let start = self.offset - 1;
        let from_code =
            |digits: &str, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
        let character = match self.next_char() {
            Some('\n') => return Ok(None),
            Some('\r') => {
                self.eat('\n');
                return Ok(None);
            }
            Some('c') => {
                self.take_while(char::is_whitespace);
                return Ok(None);
            }
            Some(first @ ('x' | '0'..='7')) => {
                let radix = if first == 'x' { 16 } else { 8 };
                self.offset -= usize::from(radix == 8);
                let digits = self.take_while(|c| c.is_digit(radix));
                self.eat('\\');
                from_code(digits, radix)
            }
            Some(letter @ ('u' | 'U')) => {
                let digits = self.rest().get(..if letter == 'u' { 4 } else { 8 });
                digits.and_then(|digits| from_code(self.take(digits.len()), 16))
            }
            Some(same @ ('\\' | '\'' | '"' | '`')) => Some(same),
            Some(letter) => {
                "abefnrstv".find(letter).map(|at| char::from(b"\x07\x08\x1b\x0c\n\r \t\x0b"[at]))
            }
            None => None,
        };
        character
            .map(Some)
            .ok_or_else(|| self.error(start, "unknown escape; write `\\\\` for a backslash"))
    }

    /// Steps over one of `marks` if a digit follows it.
    fn eat_before_digit(&mut self, marks: &[&str], radix: u32) -> bool {
        let rest = self.rest();
        let before_digit = |mark: &&&str| {
            rest.strip_prefix(**mark)
                .is_some_and(|after| after.starts_with(|c: char| c.is_digit(radix)))
        };
        marks.iter().find(before_digit).map(|mark| self.take(mark.len())).is_some()
    }

    fn eat(&mut self, character: char) {
        if self.rest().starts_with(character) {
            self.next_char();
        }
    }

    fn next_char(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.offset += c.len_utf8())
    }

    fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !holds(c)).unwrap_or(self.rest().len()))
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.offset += length;
        &self.text[self.offset - length..self.offset]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }
}
