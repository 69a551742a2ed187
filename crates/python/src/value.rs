//! Python objects as documents.

use std::borrow::Cow;

use bumpalo::Bump;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple,
};
use termdist_core::{Error, MAX_DEPTH, Value};

use crate::{invalid, type_name};

/// What a Python string is to the records around it.
#[derive(Clone, Copy)]
pub enum Strings {
    /// Text, as in JSON.
    Text,
    /// A table's cell, which may be a number or `NA`.
    Cells,
}

/// Converts one record. Its text goes into `texts`, which spares an allocation for each piece.
#[derive(Clone, Copy)]
pub struct Converter<'a> {
    pub strings: Strings,
    pub texts: &'a Bump,
}

impl<'a> Converter<'a> {
    pub fn document(self, object: &Bound<PyAny>) -> PyResult<Value<'a>> {
        self.convert(object, MAX_DEPTH + 1)
    }

    fn convert(self, object: &Bound<PyAny>, levels: usize) -> PyResult<Value<'a>> {
        // This also ends a list that contains itself.
        let levels = levels.checked_sub(1).ok_or_else(|| invalid(Error::TooDeep))?;
        let entry = |(key, value): (Bound<PyAny>, Bound<PyAny>)| {
            Ok((self.spelling(&key)?, self.convert(&value, levels)?))
        };
        let items = || -> PyResult<Vec<_>> {
            object.try_iter()?.map(|item| self.convert(&item?, levels)).collect()
        };
        Ok(if let Ok(text) = object.cast::<PyString>() {
            match self.strings {
                Strings::Text => Value::Text(self.keep(text.to_str()?)),
                Strings::Cells => Value::Cell(self.keep(text.to_str()?.trim())),
            }
        } else if let Ok(dict) = object.cast::<PyDict>() {
            let mut entries = Vec::with_capacity(dict.len());
            for pair in dict {
                entries.push(entry(pair)?);
            }
            Value::Object(entries)
        } else if let Ok(truth) = object.cast::<PyBool>() {
            Value::Bool(truth.is_true())
        } else if object.is_instance_of::<PyInt>() {
            let small =
                object.extract::<i64>().map(|number| self.keep(itoa::Buffer::new().format(number)));
            Value::Number(small.or_else(|_| self.spelling(object))?)
        } else if let Ok(number) = object.cast::<PyFloat>() {
            self.float(number.value())
        } else if object.is_none() {
            Value::Null
        } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
            Value::Array(items()?)
        } else if object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>() {
            let mut items = items()?;
            items.sort_by_cached_key(|item| item.to_text().into_owned());
            Value::Array(items)
        } else if let Ok(mapping) = object.cast::<PyMapping>() {
            let entries = mapping.items()?.iter().map(|item| entry(item.extract()?));
            Value::Object(entries.collect::<PyResult<_>>()?)
        } else {
            self.convert_foreign(object, levels)?
        })
    }

    /// The types of NumPy, pandas, `datetime`, `decimal` and `uuid`, without importing them.
    fn convert_foreign(self, object: &Bound<PyAny>, levels: usize) -> PyResult<Value<'a>> {
        Ok(match type_name(object).as_str() {
            "NAType" | "NaTType" => Value::Null,
            "Decimal" => Value::Cell(self.spelling(object)?),
            "UUID" | "Timedelta" | "timedelta" | "datetime64" => {
                Value::Text(self.spelling(object)?)
            }
            _ if object.hasattr("isoformat")? => Value::Text(self.spelling(object)?),
            _ if object.hasattr("tolist")? => {
                self.convert(&object.call_method0("tolist")?, levels)?
            }
            name => {
                let message = format!("a record holds dicts, lists, text and numbers, not {name}");
                return Err(PyTypeError::new_err(message));
            }
        })
    }

    fn keep(self, text: &str) -> Cow<'a, str> {
        Cow::Borrowed(self.texts.alloc_str(text))
    }

    fn spelling(self, object: &Bound<PyAny>) -> PyResult<Cow<'a, str>> {
        Ok(self.keep(object.str()?.to_str()?))
    }

    fn float(self, number: f64) -> Value<'a> {
        match serde_json::Number::from_f64(number) {
            Some(finite) => Value::Number(finite.to_string().into()),
            None if number.is_nan() => Value::Null,
            None => Value::Text(number.to_string().into()),
        }
    }
}

/// Calls `visit` with each member of a collection: a frame's rows, or an iterable's items.
pub fn for_each_member<'py>(
    name: &str,
    collection: &Bound<'py, PyAny>,
    mut visit: impl FnMut(&Bound<'py, PyAny>, Strings) -> PyResult<()>,
) -> PyResult<()> {
    let py = collection.py();
    if collection.is_instance_of::<PyString>() || collection.is_instance_of::<PyDict>() {
        let message = format!("{name}: give a list of items, not one {}", type_name(collection));
        return Err(PyTypeError::new_err(message));
    }
    let (members, strings) = if collection.hasattr("columns")? && collection.hasattr("iloc")? {
        if !collection.getattr("columns")?.getattr("is_unique")?.is_truthy()? {
            return Err(invalid(format!("{name}: two columns have the same name")));
        }
        (collection.call_method1("to_dict", ("records",))?, Strings::Cells)
    } else {
        (collection.clone(), Strings::Text)
    };
    let members = members.try_iter().map_err(|error| crate::keywords::within(name, error, py))?;
    for (index, member) in members.enumerate() {
        py.check_signals()?;
        let locate = |error| crate::keywords::within(format_args!("{name}[{index}]"), error, py);
        visit(&member?, strings).map_err(locate)?;
    }
    Ok(())
}
