//! Python objects as documents that other threads can read without the GIL.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple,
};
use termdist_core::{Error, MAX_DEPTH, Value};

use crate::errors::{invalid, type_name};

/// One step through a document. Each number is a length: in bytes of text, or in items.
#[derive(Clone, Copy)]
enum Token {
    Null,
    Bool(bool),
    Number(usize),
    Text(usize),
    Array(usize),
    /// A text and a value follow for each entry.
    Object(usize),
}

/// Documents end to end, which spares an allocation for each of their parts.
#[derive(Default)]
pub struct Values {
    tokens: Vec<Token>,
    text: String,
    /// Whether they are read as a frame's are: a string may be a number or `NA`, and 3.0 is 3,
    /// because one gap turns a column of integers into floats.
    are_cells: bool,
}

/// Where the next document starts.
#[derive(Default)]
pub struct Cursor {
    token: usize,
    byte: usize,
}

impl Values {
    pub fn new(are_cells: bool) -> Self {
        Self { are_cells, ..Self::default() }
    }

    /// About how many bytes the documents would take in a file.
    pub fn size(&self) -> usize {
        self.tokens.len() + self.text.len()
    }

    pub fn push(&mut self, document: &Bound<PyAny>) -> PyResult<()> {
        self.write(document, MAX_DEPTH + 1)
    }

    /// Starts a list, whose items are the next `len` to be pushed.
    pub fn begin_list(&mut self, len: usize) {
        self.tokens.push(Token::Array(len));
    }

    pub fn iter(&self) -> impl Iterator<Item = Value<'_>> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.next(&mut cursor))
    }

    pub fn next(&self, at: &mut Cursor) -> Option<Value<'_>> {
        (at.token < self.tokens.len()).then(|| self.read(at))
    }

    fn read(&self, at: &mut Cursor) -> Value<'_> {
        match self.tokens[at.token] {
            Token::Number(_) => return Value::Number(self.read_text(at).into()),
            Token::Text(_) if self.are_cells => {
                return Value::Cell(self.read_text(at).trim().into());
            }
            Token::Text(_) => return Value::Text(self.read_text(at).into()),
            _ => at.token += 1,
        }
        match self.tokens[at.token - 1] {
            Token::Bool(truth) => Value::Bool(truth),
            Token::Array(len) => Value::Array((0..len).map(|_| self.read(at)).collect()),
            Token::Object(len) => Value::Object(
                (0..len).map(|_| (self.read_text(at).into(), self.read(at))).collect(),
            ),
            _ => Value::Null,
        }
    }

    fn read_text(&self, at: &mut Cursor) -> &str {
        let (Token::Number(len) | Token::Text(len)) = self.tokens[at.token] else { return "" };
        (at.token, at.byte) = (at.token + 1, at.byte + len);
        &self.text[at.byte - len..at.byte]
    }

    fn write(&mut self, object: &Bound<PyAny>, levels: usize) -> PyResult<()> {
        // This also ends a list that contains itself.
        let levels = levels.checked_sub(1).ok_or_else(|| invalid(Error::TooDeep))?;
        if let Ok(text) = object.cast::<PyString>() {
            self.write_text(Token::Text, text.to_str()?);
        } else if let Ok(dict) = object.cast::<PyDict>() {
            self.write_entries(dict.iter(), levels)?;
        } else if let Ok(truth) = object.cast::<PyBool>() {
            self.tokens.push(Token::Bool(truth.is_true()));
        } else if object.is_instance_of::<PyInt>() {
            match object.extract::<i64>() {
                Ok(number) => self.write_text(Token::Number, itoa::Buffer::new().format(number)),
                Err(_) => self.write_spelling(Token::Number, object)?,
            }
        } else if let Ok(list) = object.cast::<PyList>() {
            self.write_items(list.iter(), levels)?;
        } else if object.is_none() {
            self.tokens.push(Token::Null);
        } else if let Ok(number) = object.cast::<PyFloat>() {
            self.write_float(number.value());
        } else if let Ok(tuple) = object.cast::<PyTuple>() {
            self.write_tuple(tuple, levels)?;
        } else {
            self.write_foreign(object, levels)?;
        }
        Ok(())
    }

    /// A named tuple keeps its keys, but for the index that `DataFrame.itertuples` adds.
    fn write_tuple(&mut self, tuple: &Bound<PyTuple>, levels: usize) -> PyResult<()> {
        let Some(keys) = tuple.getattr_opt(intern!(tuple.py(), "_fields"))? else {
            return self.write_items(tuple.iter(), levels);
        };
        let keys = keys.cast_into::<PyTuple>()?;
        let has_index = type_name(tuple) == "Pandas"
            && keys.iter().next().is_some_and(|first| first.to_string() == "Index");
        self.write_entries(keys.iter().zip(tuple).skip(has_index.into()), levels)
    }

    /// The types of NumPy, pandas, Arrow and the standard library, without importing them.
    fn write_foreign(&mut self, object: &Bound<PyAny>, levels: usize) -> PyResult<()> {
        let (py, name) = (object.py(), type_name(object));
        match name.as_str() {
            "Decimal" if object.call_method0("is_finite")?.is_truthy()? => {
                self.write_spelling(Token::Number, &object.call_method1("__format__", ("f",))?)?;
            }
            "Decimal" => self.write_float(object.extract()?),
            "NAType" | "NaTType" => self.tokens.push(Token::Null),
            "datetime64" | "timedelta64" if object.ne(object)? => self.tokens.push(Token::Null),
            "datetime64" | "timedelta64" | "Timedelta" | "timedelta" | "Period" | "Interval"
            | "UUID" => self.write_spelling(Token::Text, object)?,
            _ if object.hasattr(intern!(py, "isoformat"))? => {
                self.write_spelling(Token::Text, object)?;
            }
            _ if object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>() => {
                let mut items = object.try_iter()?.collect::<PyResult<Vec<_>>>()?;
                items.sort_by_cached_key(Bound::to_string);
                self.write_items(items.into_iter(), levels)?;
            }
            "DataFrame" => {
                return Err(PyTypeError::new_err("a record is one row, and not a frame"));
            }
            // A mapping, or a frame's row.
            _ if object.is_instance_of::<PyMapping>() || object.hasattr(intern!(py, "iloc"))? => {
                let entries = object.call_method0("items")?.try_iter()?;
                let entries =
                    entries.map(|entry| entry?.extract()).collect::<PyResult<Vec<_>>>()?;
                self.write_entries(entries.into_iter(), levels)?;
            }
            _ if object.hasattr(intern!(py, "tolist"))? => {
                self.write(&object.call_method0(intern!(py, "tolist"))?, levels)?;
            }
            _ if object.hasattr("as_py")? => self.write(&object.call_method0("as_py")?, levels)?,
            _ => {
                let message = format!("a record holds dicts, lists, text and numbers, not {name}");
                return Err(PyTypeError::new_err(message));
            }
        }
        Ok(())
    }

    fn write_items<'py>(
        &mut self,
        items: impl Iterator<Item = Bound<'py, PyAny>>,
        levels: usize,
    ) -> PyResult<()> {
        let (start, mut len) = (self.tokens.len(), 0);
        self.tokens.push(Token::Null);
        for item in items {
            self.write(&item, levels)?;
            len += 1;
        }
        self.tokens[start] = Token::Array(len);
        Ok(())
    }

    fn write_entries<'py>(
        &mut self,
        entries: impl Iterator<Item = (Bound<'py, PyAny>, Bound<'py, PyAny>)>,
        levels: usize,
    ) -> PyResult<()> {
        let (start, mut len) = (self.tokens.len(), 0);
        self.tokens.push(Token::Null);
        for (key, value) in entries {
            match key.cast_exact::<PyString>() {
                Ok(key) => self.write_text(Token::Text, key.to_str()?),
                Err(_) => self.write_spelling(Token::Text, &key)?,
            }
            self.write(&value, levels)?;
            len += 1;
        }
        self.tokens[start] = Token::Object(len);
        Ok(())
    }

    fn write_float(&mut self, number: f64) {
        const GREATEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        if number.is_nan() {
            self.tokens.push(Token::Null);
        } else if number.is_infinite() {
            self.write_text(Token::Text, &number.to_string());
        } else if self.are_cells && number.fract() == 0.0 && number.abs() <= GREATEST_EXACT {
            self.write_text(Token::Number, itoa::Buffer::new().format(number as i64));
        } else {
            self.write_text(Token::Number, zmij::Buffer::new().format_finite(number));
        }
    }

    fn write_spelling(&mut self, token: fn(usize) -> Token, object: &Bound<PyAny>) -> PyResult<()> {
        self.write_text(token, object.str()?.to_str()?);
        Ok(())
    }

    #[inline]
    fn write_text(&mut self, token: fn(usize) -> Token, text: &str) {
        self.tokens.push(token(text.len()));
        self.text.push_str(text);
    }
}
