//! Results as lists of dicts, under the command's column names.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_io::{Name, Names, Value};

pub type Row<'py> = Bound<'py, PyDict>;
pub type Rows<'py> = Vec<Row<'py>>;

/// A dict, written like a struct's fields. `row!(py, { a, b: 1 } in other)` adds to another.
macro_rules! row {
    ($py:expr, $fields:tt) => { row!($py, $fields in pyo3::types::PyDict::new($py)) };
    ($py:expr, { $($name:ident $(: $value:expr)?),* $(,)? } in $row:expr) => {{
        let row = $row;
        $(row.set_item(pyo3::intern!($py, stringify!($name)), row!(@ $name $($value)?))?;)*
        row
    }};
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}
pub(crate) use row;

/// A row for each item. Millions of them take seconds, so it listens for Ctrl-C.
pub fn rows<'py, T>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
    mut row: impl FnMut(T) -> PyResult<Row<'py>>,
) -> PyResult<Rows<'py>> {
    items.into_iter().map(|item| py.check_signals().and_then(|()| row(item))).collect()
}

/// What ids or labels were in Python. The libraries know them as text, and they go back as they
/// came, so that a result can be joined with its frame.
#[derive(Clone, Copy, Default)]
pub enum Form {
    #[default]
    Text,
    Number,
    Bool,
}

impl Form {
    pub fn of<'a>(mut values: impl Iterator<Item = Value<'a>>) -> Self {
        match values.find(|value| *value != Value::Null) {
            Some(Value::Number(_)) => Self::Number,
            Some(Value::Bool(_)) => Self::Bool,
            _ => Self::Text,
        }
    }

    pub fn restore<'py>(self, py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
        let restored = match self {
            Self::Text => None,
            Self::Number => (text.parse::<i128>().ok().map(|it| it.into_bound_py_any(py)))
                .or_else(|| text.parse::<f64>().ok().map(|it| it.into_bound_py_any(py))),
            Self::Bool => text.parse::<bool>().ok().map(|it| it.into_bound_py_any(py)),
        };
        restored.unwrap_or_else(|| text.into_bound_py_any(py))
    }

    /// A record's id, or else its place from 0.
    pub fn name<'py>(
        self,
        py: Python<'py>,
        names: &Names,
        record: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        match names.get(record) {
            Name::Id(id) => self.restore(py, id),
            Name::Number(number) => (number - 1).into_bound_py_any(py),
        }
    }
}
