//! A call's keyword options.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::invalid;

/// Each option is taken once, so whatever remains at the end is unknown. `None` means not given.
pub struct Keywords<'py> {
    given: Vec<(String, Bound<'py, PyAny>)>,
}

impl<'py> Keywords<'py> {
    pub fn new(options: &Bound<'py, PyDict>) -> PyResult<Self> {
        let named = options.iter().map(|(name, value)| Ok((name.extract()?, value)));
        Ok(Self { given: named.collect::<PyResult<_>>()? })
    }

    /// Converts an option, and puts its name in front of any complaint.
    pub fn with<T>(
        &mut self,
        name: &str,
        convert: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let place = self.given.iter().position(|given| given.0 == name);
        let value = place.map(|place| self.given.remove(place).1).filter(|value| !value.is_none());
        value
            .map(|value| convert(&value).map_err(|error| within(name, error, value.py())))
            .transpose()
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.with(name, |value| value.extract().map_err(Into::into))
    }

    pub fn flag(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    pub fn choice<T: FromStr<Err: Display>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.with(name, parse)
    }

    /// One of a few words, each with its meaning.
    pub fn word<T: Copy>(&mut self, name: &str, words: &[(&str, T)]) -> PyResult<Option<T>> {
        self.with(name, |value| {
            let given = value.cast::<PyString>()?.to_str()?;
            let meaning = words.iter().find(|word| word.0 == given).map(|word| word.1);
            let all = || words.iter().map(|word| word.0).collect::<Vec<_>>().join(", ");
            meaning.ok_or_else(|| invalid(format!("`{given}` is not one of {}", all())))
        })
    }

    /// A mapping from names, in its own order.
    pub fn mapping<T>(
        &mut self,
        name: &str,
        convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Vec<(String, T)>> {
        let entry = |(key, value): (Bound<PyAny>, _)| Ok((key.extract()?, convert(&value)?));
        let entries = self.with(name, |value| value.cast::<PyDict>()?.iter().map(entry).collect());
        Ok(entries?.unwrap_or_default())
    }

    pub fn finish(self) -> PyResult<()> {
        let unknown = |name| Err(PyTypeError::new_err(format!("there is no option `{name}` here")));
        self.given.first().map_or(Ok(()), |given| unknown(&given.0))
    }
}

pub fn parse<T: FromStr<Err: Display>>(value: &Bound<PyAny>) -> PyResult<T> {
    value.cast::<PyString>()?.to_str()?.parse().map_err(invalid)
}

/// The same complaint about `place`, as a `TypeError` or a `ValueError`.
pub fn within(place: impl Display, error: PyErr, py: Python) -> PyErr {
    use pyo3::exceptions::{PyOverflowError, PyValueError};

    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyOverflowError>(py)
    {
        invalid(message)
    } else {
        error
    }
}
