//! One JSON value, borrowed from its text.
//!
//! `serde_json` rounds long numbers, and refuses the comments, final commas and `NaN` that editors
//! and Python leave in files. None of them is ambiguous, so this parser takes them.

use std::borrow::Cow;

use crate::MAX_DEPTH;
use crate::Value;

/// Why parsing stopped, at the parser's offset.
pub(super) enum Stop {
    /// The text ran out where this was due. More text may cure that.
    Short(&'static str),
    Expected(&'static str),
    TooDeep,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    pub offset: usize,
    /// Whether no more text will follow, so that a number or a comment can end with it.
    pub is_last: bool,
    /// The children of all open containers, so that each container allocates once.
    items: Vec<Value<'a>>,
    entries: Vec<(Cow<'a, str>, Value<'a>)>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, is_last: bool) -> Self {
        Self { text, offset: 0, is_last, items: Vec::new(), entries: Vec::new() }
    }

    /// The next byte after space and comments, or `None` at the end of the input.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            match self.text.as_bytes().get(self.offset) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.offset += 1,
                Some(b'/') => self.comment()?,
                Some(&byte) => return Ok(Some(byte)),
                None if self.is_last => return Ok(None),
                None => return Err(Stop::Short("more text")),
            }
        }
    }

    #[cold]
    fn comment(&mut self) -> Result<(), Stop> {
        let rest = &self.text[self.offset..];
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find(['\n', '\r']).or(self.is_last.then_some(rest.len())),
            Some(b'*') => rest[2..].find("*/").map(|end| end + 4),
            Some(_) => return Err(Stop::Expected("`//` or `/*`")),
            None => None,
        };
        self.offset += length.ok_or(Stop::Short("the end of this comment"))?;
        Ok(())
    }

    /// Steps over `byte` if it comes next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> Result<bool, Stop> {
        let found = self.peek()? == Some(byte);
        self.offset += usize::from(found);
        Ok(found)
    }

    /// Steps to a container's next child, or over its `close` if there is none.
    #[inline]
    pub fn has_child(&mut self, close: u8, is_first: bool) -> Result<bool, Stop> {
        let separated = is_first || self.eat(b',')?;
        if self.eat(close)? {
            Ok(false)
        } else if separated {
            Ok(true)
        } else {
            Err(Stop::Expected(if close == b']' { "`,` or `]`" } else { "`,` or `}`" }))
        }
    }

    /// A key and its colon.
    #[inline]
    pub fn key(&mut self) -> Result<Cow<'a, str>, Stop> {
        if self.peek()? != Some(b'"') {
            return Err(Stop::Expected("a key in double quotes"));
        }
        let key = self.string()?;
        if self.eat(b':')? { Ok(key) } else { Err(Stop::Expected("`:`")) }
    }

    /// A value inside `depth` containers.
    pub fn value(&mut self, depth: usize) -> Result<Value<'a>, Stop> {
        match self.peek()? {
            Some(b'"') => self.string().map(Value::Text),
            Some(b'[' | b'{') if depth >= MAX_DEPTH => Err(Stop::TooDeep),
            Some(b'[') => {
                self.offset += 1;
                let first = self.items.len();
                while self.has_child(b']', self.items.len() == first)? {
                    let item = self.value(depth + 1)?;
                    self.items.push(item);
                }
                Ok(Value::Array(self.items.drain(first..).collect()))
            }
            Some(b'{') => {
                self.offset += 1;
                let first = self.entries.len();
                while self.has_child(b'}', self.entries.len() == first)? {
                    let entry = (self.key()?, self.value(depth + 1)?);
                    self.entries.push(entry);
                }
                Ok(Value::Object(self.entries.drain(first..).collect()))
            }
            _ => self.word(),
        }
    }

    fn word(&mut self) -> Result<Value<'a>, Stop> {
        let rest = &self.text[self.offset..];
        let ends = |byte: u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'+' | b'-' | b'.');
        let length = rest.bytes().position(ends).or(self.is_last.then_some(rest.len()));
        let word = &rest[..length.ok_or(Stop::Short("a value"))?];
        let value = match word {
            "null" | "NaN" => Value::Null,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "Infinity" | "-Infinity" => Value::Text(word.into()),
            _ if is_number(word) => Value::Number(word.into()),
            _ => return Err(Stop::Expected("a JSON value (text goes in double quotes)")),
        };
        self.offset += word.len();
        Ok(value)
    }

    #[inline]
    fn string(&mut self) -> Result<Cow<'a, str>, Stop> {
        let start = self.offset + 1;
        let end = self.plain_text_end(start)?;
        if self.text.as_bytes()[end] == b'"' {
            self.offset = end + 1;
            return Ok(self.text[start..end].into());
        }
        self.escaped_string(start).map(Cow::Owned)
    }

    /// The offset of the next quote or backslash.
    #[inline]
    fn plain_text_end(&self, start: usize) -> Result<usize, Stop> {
        const CLOSING_QUOTE: &str = "this text to be closed by `\"` on the same line";
        let rest = &self.text.as_bytes()[start..];
        match rest.iter().position(|byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\r')) {
            Some(length) if matches!(rest[length], b'"' | b'\\') => Ok(start + length),
            Some(_) => Err(Stop::Expected(CLOSING_QUOTE)),
            None => Err(Stop::Short(CLOSING_QUOTE)),
        }
    }

    fn escaped_string(&mut self, mut start: usize) -> Result<String, Stop> {
        let mut text = String::new();
        // Consecutive `\u` escapes, which pair up as UTF-16.
        let mut units = Vec::new();
        loop {
            let end = self.plain_text_end(start)?;
            if !units.is_empty() && (end > start || !self.text[end..].starts_with("\\u")) {
                text.push_str(&String::from_utf16_lossy(&units));
                units.clear();
            }
            text.push_str(&self.text[start..end]);
            if self.text.as_bytes()[end] == b'"' {
                self.offset = end + 1;
                return Ok(text);
            }
            let escape = &self.text[end + 1..];
            if escape.len() < "u0000".len() && !self.is_last {
                return Err(Stop::Short("an escape"));
            }
            if let Some(unit) = utf16_unit(escape) {
                units.push(unit);
                start = end + "\\u0000".len();
            } else if let Some(character) = escaped_character(escape) {
                text.push(character);
                start = end + 2;
            } else {
                self.offset = end;
                return Err(Stop::Expected("an escape such as `\\n`, or `\\\\` for a backslash"));
            }
        }
    }
}

fn utf16_unit(escape: &str) -> Option<u16> {
    let digits = escape.strip_prefix('u')?.get(..4).filter(|digits| !digits.starts_with('+'))?;
    u16::from_str_radix(digits, 16).ok()
}

fn escaped_character(escape: &str) -> Option<char> {
    Some(match escape.chars().next()? {
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        same @ ('"' | '\\' | '/') => same,
        _ => return None,
    })
}

fn is_number(word: &str) -> bool {
    fn after_digits(text: &str) -> Option<&str> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then(|| &text[digits..])
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    unsigned
        .strip_prefix('0')
        .or_else(|| after_digits(unsigned))
        .and_then(|rest| rest.strip_prefix('.').map_or(Some(rest), after_digits))
        .and_then(|rest| match rest.strip_prefix(['e', 'E']) {
            Some(exponent) => after_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)),
            None => Some(rest),
        })
        .is_some_and(str::is_empty)
}
