//! The native half of the Python package: conversions around the library crates.

mod batch;
mod keywords;
mod sentences;
mod strings;
mod terms;
mod value;
mod workers;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::{cdist, nearest, pdist};
    #[pymodule_export]
    use crate::sentences::align;
    #[pymodule_export]
    use crate::strings::{strings_distance, strings_explain};
    #[pymodule_export]
    use crate::terms::{terms_distance, terms_explain, terms_profile};

    #[pymodule_init]
    fn constants(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("DEFAULT_NEIGHBORS", termdist_analysis::DEFAULT_NEIGHBORS)
    }
}

/// A dict that holds each of these variables under its name.
macro_rules! record {
    ($py:expr, $($field:ident),*) => {{
        let dict = pyo3::types::PyDict::new($py);
        Ok(())$(.and_then(|()| dict.set_item(pyo3::intern!($py, stringify!($field)), $field)))*
            .map(|()| dict)
    }};
}
use record;

/// A library's error: bad input, since the libraries fail on nothing else.
fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn type_name(object: &Bound<PyAny>) -> String {
    object.get_type().name().map_or_else(|_| "object".into(), |name| name.to_string())
}
