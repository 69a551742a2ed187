//! A collection as a user gives it: a path, a frame or any iterable.

use std::borrow::Cow;
use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use termdist_core::load::Loader;
use termdist_io::table::{Row, Table};
use termdist_io::{Input, Result, Value, refuse, require};

use crate::errors::{type_name, within};
use crate::rows::Form;
use crate::values::{Cursor, Values};

/// An argument, still in Python.
pub enum Given<'py> {
    Path(PathBuf),
    /// Each column's name and values.
    Frame(Vec<(String, Bound<'py, PyList>)>),
    Members(Bound<'py, PyAny>),
}

impl<'py> Given<'py> {
    pub fn new(name: &str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = object.py();
        if object.is_instance_of::<PyList>() {
            return Ok(Self::Members(object.clone()));
        } else if let Some(path) = path(object)? {
            return Ok(Self::Path(path));
        } else if object.is_instance_of::<PyString>() || object.is_instance_of::<PyDict>() {
            let given = type_name(object);
            let message =
                format!("{name}: give a list of items, a frame or a Path, not one {given}");
            return Err(PyTypeError::new_err(message));
        }
        let frames = py.import(intern!(py, "termdist._frames"))?;
        let columns =
            frames.call_method1("columns", (object,)).map_err(|it| within(name, it, py))?;
        Ok(match columns.extract()? {
            Some(columns) => Self::Frame(columns),
            None => Self::Members(frames.call_method1("members", (object,))?),
        })
    }
}

/// The path of an `os.PathLike`. A `str` is text, and never names a file of data.
pub fn path(object: &Bound<PyAny>) -> PyResult<Option<PathBuf>> {
    let is_path = !object.is_instance_of::<PyString>()
        && object.hasattr(intern!(object.py(), "__fspath__"))?;
    is_path.then(|| object.extract()).transpose()
}

/// Calls `visit` with each member, and names the member in any complaint.
pub fn for_each<'py>(
    name: &str,
    members: &Bound<'py, PyAny>,
    mut visit: impl FnMut(&Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let py = members.py();
    for (index, member) in members.try_iter().map_err(|it| within(name, it, py))?.enumerate() {
        py.check_signals()?;
        visit(&member?).map_err(|error| within(format_args!("{name}[{index}]"), error, py))?;
    }
    Ok(())
}

/// Records that have been copied out of Python, or their file.
pub struct Data {
    name: &'static str,
    path: Option<PathBuf>,
    values: Values,
    /// The keys of the records that are lists, as a frame's rows are.
    pub columns: Vec<String>,
}

impl Data {
    pub fn new(name: &'static str, object: &Bound<PyAny>) -> PyResult<Self> {
        Self::of(name, Given::new(name, object)?, &[])
    }

    /// The queries of a collection. If that is a frame with these `columns`, they are read as its
    /// rows, so that a row that was taken from it is still the same record.
    pub fn queries(object: &Bound<PyAny>, columns: &[String]) -> PyResult<Self> {
        Self::of("query", Given::new("query", object)?, columns)
    }

    pub fn of(name: &'static str, given: Given, columns: &[String]) -> PyResult<Self> {
        let values = Values::new(matches!(given, Given::Frame(_)) || !columns.is_empty());
        let mut data = Self { name, path: None, values, columns: columns.to_vec() };
        match given {
            Given::Path(path) => data.path = Some(path),
            Given::Members(members) => for_each(name, &members, |it| data.values.push(it))?,
            Given::Frame(frame) => data.copy_rows(&frame)?,
        }
        Ok(data)
    }

    fn copy_rows(&mut self, frame: &[(String, Bound<PyList>)]) -> PyResult<()> {
        self.columns = frame.iter().map(|column| column.0.clone()).collect();
        let Some((_, first)) = frame.first() else { return Ok(()) };
        let (py, name) = (first.py(), self.name);
        for row in 0..first.len() {
            py.check_signals()?;
            self.values.begin_list(frame.len());
            for (key, column) in frame {
                let locate = |error| within(format_args!("{name}[{row}], `{key}`"), error, py);
                self.values.push(&column.get_item(row)?).map_err(locate)?;
            }
        }
        Ok(())
    }

    pub fn load(&self, loader: &mut Loader) -> Result<()> {
        self.load_with(loader, push)
    }

    /// [`load`](Self::load), with another way to `push` the records that are in memory.
    pub fn load_with(
        &self,
        loader: &mut Loader,
        push: impl Fn(&mut Loader, Value) -> Result<()>,
    ) -> Result<()> {
        if let Some(path) = &self.path {
            return loader.read(path);
        }
        self.values.iter().enumerate().try_for_each(|(index, value)| {
            let pushed = self.keyed(value).and_then(|record| push(loader, record));
            pushed.map_err(|error| error.at(format_args!("{}[{index}]", self.name)))
        })
    }

    /// The file or the frame as a table.
    pub fn into_table(self, input: &Input) -> Result<Table> {
        let Self { name, path, values, columns } = self;
        if let Some(path) = path {
            return input.open_table(path);
        }
        require!(!columns.is_empty(), "{name}: give a frame or a Path");
        let mut cursor = Cursor::default();
        let fill = move |row: &mut Row| {
            let Some(Value::Array(cells)) = values.next(&mut cursor) else { return false };
            cells.into_iter().for_each(|cell| row.push_value(cell));
            true
        };
        Ok(Table::of_rows(name, &columns, fill, input))
    }

    /// What a field's values were in Python, by the first of them.
    pub fn form(&self, field: &Option<String>) -> Form {
        let Some(field) = field else { return Form::Text };
        Form::of(self.values.iter().filter_map(|value| self.keyed(value).ok()?.take(field)))
    }

    fn keyed<'a>(&'a self, record: Value<'a>) -> Result<Value<'a>> {
        let keys = self.columns.iter().map(|column| Cow::from(column.as_str()));
        Ok(match record {
            Value::Array(cells) if !self.columns.is_empty() => {
                let (len, width) = (cells.len(), keys.len());
                require!(len == width, "the row has {len} values, and the frame {width} columns");
                Value::Object(keys.zip(cells).collect())
            }
            Value::Object(mut entries) if entries.len() == keys.len() => {
                // A named tuple has `_2` for a name such as `unit price`.
                let is_numbered = |key: &str| {
                    key.strip_prefix('_').is_some_and(|it| it.parse::<u32>().is_ok())
                        && !self.columns.iter().any(|it| it == key)
                };
                let renamed =
                    entries.iter_mut().zip(keys).filter(|(entry, _)| is_numbered(&entry.0));
                renamed.for_each(|(entry, key)| entry.0 = key);
                Value::Object(entries)
            }
            Value::Number(_) | Value::Bool(_) if !self.columns.is_empty() => {
                refuse!("this is one value and no row; put a single row into a list")
            }
            other => other,
        })
    }
}

/// Adds a record. One that is a string holds a term, JSON or XML.
pub fn push(loader: &mut Loader, record: Value) -> Result<()> {
    match record {
        Value::Text(text) | Value::Cell(text) => loader.push_text(&text),
        document => loader.push(document),
    }
}
