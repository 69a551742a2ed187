//! A call's keyword options.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyString};

use crate::errors::{invalid, within};

/// Each option is taken once, so whatever remains at the end is unknown. `None` means not given.
pub struct Keywords<'py> {
    given: Vec<(String, Bound<'py, PyAny>)>,
}

impl<'py> Keywords<'py> {
    pub fn new(options: &Bound<'py, PyDict>) -> PyResult<Self> {
        let given = options.iter().filter(|(_, value)| !value.is_none());
        let named = given.map(|(name, value)| Ok((name.extract()?, value)));
        Ok(Self { given: named.collect::<PyResult<_>>()? })
    }

    /// Converts an option, and puts its name in front of any complaint.
    pub fn with<T>(
        &mut self,
        name: &str,
        convert: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let place = self.given.iter().position(|given| given.0 == name);
        let value = place.map(|place| self.given.remove(place).1);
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

    /// A value that is spelled as on the command line.
    pub fn parsed<T: FromStr<Err: Display>>(&mut self, name: &str) -> PyResult<Option<T>> {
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

    /// The values of a flag that may be repeated: one, or any number in an iterable.
    pub fn list<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> PyResult<Vec<T>> {
        Ok(self.with(name, one_or_many)?.unwrap_or_default())
    }

    /// A mapping from names, in its own order.
    pub fn mapping<T>(
        &mut self,
        name: &str,
        convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Vec<(String, T)>> {
        let entry = |item: Bound<'py, PyAny>| {
            let (key, value) = item.extract::<(String, Bound<PyAny>)>()?;
            Ok((key, convert(&value)?))
        };
        let entries = |value: &Bound<'py, PyAny>| {
            value.cast::<PyMapping>()?.items()?.iter().map(entry).collect()
        };
        Ok(self.with(name, entries)?.unwrap_or_default())
    }

    /// Refuses the options that nothing has taken.
    pub fn finish(&self) -> PyResult<()> {
        let unknown = |name| Err(PyTypeError::new_err(format!("there is no option `{name}` here")));
        self.given.first().map_or(Ok(()), |given| unknown(&given.0))
    }
}

pub fn parse<T: FromStr<Err: Display>>(value: &Bound<PyAny>) -> PyResult<T> {
    value.str()?.to_str()?.parse().map_err(invalid)
}

pub fn one_or_many<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> PyResult<Vec<T>> {
    let extract = |item: PyResult<Bound<'py, PyAny>>| item?.extract().map_err(Into::into);
    value.extract().map(|one| vec![one]).or_else(|_| value.try_iter()?.map(extract).collect())
}
