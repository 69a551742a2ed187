//! The libraries' errors as exceptions, and their notes as warnings.

use std::ffi::CString;
use std::fmt::Display;
use std::io::{self, ErrorKind};

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    termdist,
    Note,
    PyUserWarning,
    "Something was skipped, guessed or doubtful."
);

/// Shows a note at the line that called the package.
pub fn warn(py: Python, note: &str) -> PyResult<()> {
    let message = CString::new(with_keywords(note).replace('\0', " "))?;
    PyErr::warn(py, &py.get_type::<Note>(), &message, 2)
}

/// Bad input, which is all that the libraries fail on, files aside.
pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(with_keywords(&error.to_string()))
}

/// An `OSError` for a file that cannot be read, and else a `ValueError`.
pub fn exception(error: anyhow::Error) -> PyErr {
    match error.downcast_ref() {
        Some(termdist_io::Error::Io(cause)) if cause.kind() != ErrorKind::InvalidData => {
            io::Error::new(cause.kind(), cause.to_string()).into()
        }
        _ if error.downcast_ref() == Some(&termdist_analysis::Error::Ramon) => {
            invalid("ramon is a pair of numbers; use `distance` or `explain`")
        }
        _ => error.downcast().unwrap_or_else(|error| invalid(format_args!("{error:#}"))),
    }
}

/// The same complaint about `place`, if it is one about a type or a value.
pub fn within(place: impl Display, error: PyErr, py: Python) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyOverflowError>(py)
    {
        PyValueError::new_err(message)
    } else {
        error
    }
}

pub fn type_name(object: &Bound<PyAny>) -> String {
    object.get_type().name().map_or_else(|_| "object".into(), |name| name.to_string())
}

/// A message with the keyword `keep_na` for the flag `--keep-na`. Users' text, which messages put
/// between backticks, stays as it is.
fn with_keywords(message: &str) -> String {
    let keyword = |word: &str| match word.trim_start_matches('(').strip_prefix("--") {
        Some(flag) if flag.starts_with(char::is_lowercase) => {
            let name = flag.trim_end_matches(|last: char| !last.is_alphabetic());
            let keyword = match name {
                "records" => "record_path".to_owned(),
                "threads" => "workers".to_owned(),
                _ => name.replace('-', "_"),
            };
            word.replacen(&format!("--{name}"), &format!("`{keyword}`"), 1)
        }
        _ => word.to_owned(),
    };
    let parts = message.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => Vec::from_iter(part.split(' ').map(keyword)).join(" "),
        _ => part.to_owned(),
    });
    Vec::from_iter(parts).join("`")
}
